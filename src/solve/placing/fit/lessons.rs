//! Plays games in which X attacks, and makes a lesson of each position by *probing* a few of its moves: each gets a
//! short search, which says how much work a win after it takes.

use std::sync::Arc;

use super::dice::Dice;
use super::openings;
use crate::games::variant::Variant;
use crate::grid::player::Player::{self, O, X};
use crate::solve::budget::Budget;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::best_first::{THREAT_TRIES, undiscounted};
use crate::solve::placing::network::weights::WeightPair;
use crate::solve::placing::search::Search;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::request::Request;

/// More work than this is as good as no win.
const MOST_WORK: f32 = (1 << 23) as f32;

/// The network's best moves are probed, and then some that are drawn. Each of those has a chance in proportion to
/// this power of its weight.
const BEST_PROBED: usize = 4;
const DRAWN_POWERS: [f32; 3] = [1.0, 1.0, 0.4];

/// What the network should have said of a position.
pub(super) struct Lesson {
    /// Its place among the games that are fitted to.
    pub(super) game: usize,
    pub(super) stones: [Cells<4>; 2],
    pub(super) mover: Player,
    pub(super) log_work: f32,
    /// The share of the weight that these moves should get. There are none if only the work is known.
    pub(super) shares: Vec<(Cell, f32)>,
    /// The moves that the lesson says nothing about. Any other should get no weight.
    pub(super) untried: Cells<4>,
}

pub(super) struct Teacher {
    game: usize,
    cols: usize,
    search: Search<4>,
    /// The work that one probe may spend.
    probe_work: u64,
}

/// The moves of one position, each with the network's weight. The first have been probed.
struct Probes {
    moves: Vec<(Cell, f32)>,
    works: Vec<f32>,
}

impl Teacher {
    pub(super) fn new(
        game: usize,
        variant: &Variant,
        weights: &WeightPair,
        probe_work: u64,
    ) -> Self {
        let mut search = Search::new(variant);
        search.network.weights[X as usize] = Arc::new(weights.clone());
        Self { game, cols: variant.sides().stacked().cols(), search, probe_work }
    }

    pub(super) fn play_game(&mut self, dice: &mut Dice, lessons: &mut Vec<Lesson>) {
        self.forget();
        let mut next = openings::set_up(&mut self.search.board, self.cols, dice);
        while let Some(mover) = self.play_forced_moves(next) {
            let studied = if mover == X {
                self.study_attack(dice, lessons)
            } else {
                self.study_defence(dice, lessons)
            };
            let Some((lesson, cell)) = studied else { return };
            // The more hopeless a game is, the sooner it is given up.
            let goes_on = lesson.log_work < 14.0 + dice.below(20) as f32;
            lessons.push(lesson);
            if !goes_on {
                return;
            }
            self.search.board.play(cell, mover);
            next = mover.opponent();
        }
    }

    /// Parries each threat, and says who then has a free choice, unless the game is as good as over.
    fn play_forced_moves(&mut self, mut mover: Player) -> Option<Player> {
        let search = &mut self.search;
        loop {
            if search.board.free.is_empty() || !search.board.winning_cells(mover).is_empty() {
                return None;
            }
            let Some(parries) = search.board.parries_to(mover.opponent()) else { break };
            let parry = *parries.first()?;
            if search.ruling(parry, mover).ok()?.is_foul {
                return None;
            }
            search.board.play(parry, mover);
            mover = mover.opponent();
        }
        (mover == O || search.forced_win(u8::MAX, THREAT_TRIES).ok()?.is_none()).then_some(mover)
    }

    /// The lesson of a position in which the attacker moves, and a move to go on with. A move is better the less
    /// work it leaves.
    fn study_attack(
        &mut self,
        dice: &mut Dice,
        lessons: &mut Vec<Lesson>,
    ) -> Option<(Lesson, Cell)> {
        let probes = self.probe_moves(X, Cells::ALL, dice, lessons);
        let least = probes.works.iter().copied().reduce(f32::min)?;
        let lesson =
            Lesson { shares: probes.shares(|work| least / work), ..self.lesson(X, 1.0 + least) };
        Some((lesson, dice.pick(&probes.shares(|work| (least / work).powf(0.7)))))
    }

    /// The same for the defender. A reply weighs by how much work it adds to the win after a pass.
    fn study_defence(
        &mut self,
        dice: &mut Dice,
        lessons: &mut Vec<Lesson>,
    ) -> Option<(Lesson, Cell)> {
        let (pass, relevant) = self.probe(X, 3 * self.probe_work);
        let probes = self.probe_moves(O, relevant, dice, lessons);
        let pass = pass.min(probes.works.iter().copied().reduce(f32::min)?);
        let (probed, others) = probes.moves.split_at(probes.works.len());
        let weight = |moves: &[(Cell, f32)]| moves.iter().map(|&(_, weight)| weight).sum::<f32>();
        let scale = (1.0 + weight(others) / weight(probed)).min(8.0);
        let mut work = 1.0 + pass + scale * probes.works.iter().sum::<f32>();
        // A longer probe of the position itself is more exact, where it is likely to finish.
        if work < 12.0 * self.probe_work as f32 {
            (work, _) = self.probe(O, 12 * self.probe_work);
        }
        let (shares, untried) =
            (probes.shares(|work| work - 0.8 * pass), others.iter().map(|it| it.0).collect());
        Some((
            Lesson { shares, untried, ..self.lesson(O, work) },
            dice.pick(&probes.shares(f32::sqrt)),
        ))
    }

    /// Probes some moves of `mover` on `cells`. A few of the positions after them become `lessons` too, since a
    /// search meets bad moves as well as good ones.
    fn probe_moves(
        &mut self,
        mover: Player,
        cells: Cells<4>,
        dice: &mut Dice,
        lessons: &mut Vec<Lesson>,
    ) -> Probes {
        let found = self.search.network.evaluate(&self.search.board, X, mover == X);
        let top = found.top_logit;
        let weights = found.logits.iter().map(|logit| (logit - top).max(-30.0).exp2());
        let mut moves = Vec::from_iter(found.cells.iter().copied().zip(weights));
        moves.retain(|&(cell, _)| {
            cells.has(cell) && self.search.ruling(cell, mover).is_ok_and(|it| !it.is_foul)
        });
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (place, power) in (BEST_PROBED..moves.len()).zip(DRAWN_POWERS) {
            let chances = Vec::from_iter(
                (place..moves.len()).map(|other| (other, moves[other].1.powf(power))),
            );
            moves.swap(place, dice.pick(&chances));
        }
        let (stones, mut works) = (self.search.board.stones, Vec::new());
        for &(cell, _) in moves.iter().take(BEST_PROBED + DRAWN_POWERS.len()) {
            self.search.board.play(cell, mover);
            let (work, _) = self.probe(mover.opponent(), self.probe_work);
            works.push(work);
            if dice.below(4) == 0
                && let Some(mover) = self.play_forced_moves(mover.opponent())
            {
                lessons.push(self.lesson(mover, work));
            }
            self.search.board.set_stones(stones);
        }
        Probes { moves, works }
    }

    /// The work that a search of so much `work` spends, and expects to be left. With it come the replies that a win
    /// from here would not answer.
    fn probe(&mut self, mover: Player, work: u64) -> (f32, Cells<4>) {
        self.forget();
        let (left, replies) = match self.search.search_best_first(mover, work) {
            // A forced win takes no call of the network, but a shorter one is still better.
            Ok(Won(win)) => (0.2 + 0.1 * f32::from(win.length), win.zone.replies()),
            // The search has discounted the network's high estimates. If a lesson kept that, each round would
            // discount them once more.
            Ok(NotWon(estimate)) => (undiscounted(estimate.log2()).exp2(), Cells::ALL),
            Err(_) => (MOST_WORK, Cells::ALL),
        };
        ((self.search.work as f32 + left).min(MOST_WORK), replies)
    }

    fn forget(&mut self) {
        let mut budget = Budget::default();
        budget.start(None, None, usize::MAX);
        self.search.restart(budget, &Request { skips_warm_up: true, ..Request::default() });
    }

    /// The lesson that the position on the board takes so much `work`.
    fn lesson(&self, mover: Player, work: f32) -> Lesson {
        let (game, stones, log_work) =
            (self.game, self.search.board.stones, work.min(MOST_WORK).log2());
        Lesson { game, stones, mover, log_work, shares: Vec::new(), untried: Cells::NONE }
    }
}

impl Probes {
    /// Each probed move with a share in proportion to the `weight` of its work.
    fn shares(&self, weight: impl Fn(f32) -> f32) -> Vec<(Cell, f32)> {
        let total: f32 = self.works.iter().copied().map(&weight).sum();
        self.moves
            .iter()
            .zip(&self.works)
            .map(|(&(cell, _), &work)| (cell, weight(work) / total))
            .collect()
    }
}
