//! Generates training samples from self-play games in which X is the attacker.
//!
//! In each position a few moves are *probed*: each gets a short search, which estimates the cost of
//! proving a win after that move. Costs are measured in evaluations of the neural network.

use std::sync::Arc;

use super::openings;
use super::rng::Rng;
use crate::games::variant::Variant;
use crate::grid::player::Player::{self, O, X};
use crate::solve::budget::Budget;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::best_first::{VCF_TRIES, undiscounted};
use crate::solve::placing::network::weights::WeightPair;
use crate::solve::placing::search::Search;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::request::Request;

/// The cap on the cost of proving a win, in network evaluations. A position that costs this much is
/// treated as not winnable.
const MAX_COST: f32 = (1 << 23) as f32;

/// The number of the network's top-ranked moves that get a short search in each position.
const TOP_MOVES_PROBED: usize = 4;
/// Besides the network's top-ranked moves, a few random moves get a short search, one for each
/// entry here. A move's chance of being drawn is proportional to the probability that the network
/// gives it, raised to the power of that entry.
const RANDOM_PROBE_EXPONENTS: [f32; 3] = [1.0, 1.0, 0.4];

/// A training sample: a position, and the outputs that the network should give for it.
pub(super) struct Sample {
    /// The index of the sample's game variant in the list that is being trained on.
    pub(super) game: usize,
    pub(super) stones: [Cells<4>; 2],
    pub(super) mover: Player,
    pub(super) log_cost: f32,
    /// The probability that the network should learn to give each move that was searched. The list
    /// is empty if the sample trains only the estimate of the cost of proving a win.
    pub(super) move_targets: Vec<(Cell, f32)>,
    /// The moves that were not searched, and that training ignores. The network learns to give a
    /// probability of 0 to any move that is neither here nor in `move_targets`.
    pub(super) untried: Cells<4>,
}

pub(super) struct SampleGenerator {
    game: usize,
    cols: usize,
    search: Search<4>,
    /// The number of network evaluations allowed for the short search of one move.
    probe_evaluations: u64,
}

/// The moves of one position, and the results of the short searches of some of them.
struct Probes {
    /// The moves, each with its unnormalised probability under the network. The searched moves come
    /// first.
    moves: Vec<(Cell, f32)>,
    /// The estimated cost of proving a win after each of the first `costs.len()` moves.
    costs: Vec<f32>,
}

impl SampleGenerator {
    pub(super) fn new(
        game: usize,
        variant: &Variant,
        weights: &WeightPair,
        probe_evaluations: u64,
    ) -> Self {
        let mut search = Search::new(variant);
        search.network.weights[X as usize] = Arc::new(weights.clone());
        Self { game, cols: variant.sides().stacked().cols(), search, probe_evaluations }
    }

    pub(super) fn play_game(&mut self, rng: &mut Rng, samples: &mut Vec<Sample>) {
        self.restart_search();
        let mut next = openings::set_up(&mut self.search.board, self.cols, rng);
        while let Some(mover) = self.play_forced_moves(next) {
            let studied = if mover == X {
                self.sample_attack(rng, samples)
            } else {
                self.sample_defence(rng, samples)
            };
            let Some((sample, cell)) = studied else { return };
            // Abandon the self-play game at random. The more a win is estimated to cost, the more
            // likely the game is to be abandoned.
            let goes_on = sample.log_cost < 14.0 + rng.below(20) as f32;
            samples.push(sample);
            if !goes_on {
                return;
            }
            self.search.board.play(cell, mover);
            next = mover.opponent();
        }
    }

    /// Plays forced blocks until a side has a free choice of move, and returns that side. Returns
    /// `None` if the game is already decided or the board is full.
    fn play_forced_moves(&mut self, mut mover: Player) -> Option<Player> {
        let search = &mut self.search;
        loop {
            if search.board.free.is_empty() || !search.board.winning_cells(mover).is_empty() {
                return None;
            }
            let Some(parries) = search.board.parries_to(mover.opponent()) else { break };
            let parry = *parries.first()?;
            if search.foul_ruling(parry, mover).ok()?.is_foul {
                return None;
            }
            search.board.play(parry, mover);
            mover = mover.opponent();
        }
        (mover == O || search.find_vcf(u8::MAX, VCF_TRIES).ok()?.is_none()).then_some(mover)
    }

    /// Builds the training sample for a position with the attacker to move, and picks the move with
    /// which the game continues. A move's target probability is inversely proportional to the cost
    /// of proving a win after it.
    fn sample_attack(
        &mut self,
        rng: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Option<(Sample, Cell)> {
        let probes = self.probe_moves(X, Cells::ALL, rng, samples);
        let least = probes.costs.iter().copied().reduce(f32::min)?;
        let sample = Sample {
            move_targets: probes.shares(|cost| least / cost),
            ..self.sample(X, 1.0 + least)
        };
        Some((sample, rng.pick(&probes.shares(|cost| (least / cost).powf(0.7)))))
    }

    /// Builds the training sample for a position with the defender to move, and picks the move with
    /// which the game continues. The harder a reply is to refute, compared with a pass, the higher
    /// the probability that the network should learn to give it.
    fn sample_defence(
        &mut self,
        rng: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Option<(Sample, Cell)> {
        let (pass, relevant) = self.probe(X, 3 * self.probe_evaluations);
        let probes = self.probe_moves(O, relevant, rng, samples);
        let pass = pass.min(probes.costs.iter().copied().reduce(f32::min)?);
        let (probed, others) = probes.moves.split_at(probes.costs.len());
        let weight = |moves: &[(Cell, f32)]| moves.iter().map(|&(_, weight)| weight).sum::<f32>();
        let scale = (1.0 + weight(others) / weight(probed)).min(8.0);
        let mut cost = 1.0 + pass + scale * probes.costs.iter().sum::<f32>();
        // So far, `cost` is pieced together from short searches of the replies. If it is low, a
        // search of the position itself will probably finish, and measure the cost more accurately.
        if cost < 12.0 * self.probe_evaluations as f32 {
            (cost, _) = self.probe(O, 12 * self.probe_evaluations);
        }
        let move_targets = probes.shares(|cost| cost - 0.8 * pass);
        let untried = others.iter().map(|it| it.0).collect();
        Some((
            Sample { move_targets, untried, ..self.sample(O, cost) },
            rng.pick(&probes.shares(f32::sqrt)),
        ))
    }

    /// Runs a short search after some of `mover`'s moves on `cells`. A few of the resulting
    /// positions are also added to `samples`, because a real search meets bad moves as well as good
    /// ones.
    fn probe_moves(
        &mut self,
        mover: Player,
        cells: Cells<4>,
        rng: &mut Rng,
        samples: &mut Vec<Sample>,
    ) -> Probes {
        let activations = self.search.network.evaluate(&self.search.board, X, mover == X);
        let top = activations.top_logit;
        let weights = activations.logits.iter().map(|logit| (logit - top).max(-30.0).exp2());
        let mut moves = Vec::from_iter(activations.cells.iter().copied().zip(weights));
        moves.retain(|&(cell, _)| {
            cells.has(cell) && self.search.foul_ruling(cell, mover).is_ok_and(|it| !it.is_foul)
        });
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (index, power) in (TOP_MOVES_PROBED..moves.len()).zip(RANDOM_PROBE_EXPONENTS) {
            let chances = Vec::from_iter(
                (index..moves.len()).map(|other| (other, moves[other].1.powf(power))),
            );
            moves.swap(index, rng.pick(&chances));
        }
        let stones = self.search.board.stones;
        let mut costs = Vec::new();
        for &(cell, _) in moves.iter().take(TOP_MOVES_PROBED + RANDOM_PROBE_EXPONENTS.len()) {
            self.search.board.play(cell, mover);
            let (cost, _) = self.probe(mover.opponent(), self.probe_evaluations);
            costs.push(cost);
            if rng.below(4) == 0
                && let Some(mover) = self.play_forced_moves(mover.opponent())
            {
                samples.push(self.sample(mover, cost));
            }
            self.search.board.set_stones(stones);
        }
        Probes { moves, costs }
    }

    /// Searches the current position for about `evaluations` network evaluations. Returns the total
    /// cost of proving a win: the evaluations used, plus an estimate of those still needed. Also
    /// returns the cells on which a stone of the defender could spoil the win, or all cells if no
    /// win was found.
    fn probe(&mut self, mover: Player, evaluations: u64) -> (f32, Cells<4>) {
        self.restart_search();
        let (left, replies) = match self.search.search_best_first(mover, evaluations) {
            // Many wins are found without any network evaluation, and would all cost 0. Add a small
            // cost for the win's length, so that a shorter win scores better.
            Ok(Won(win)) => (0.2 + 0.1 * f32::from(win.length), win.zone.uncovered_replies()),
            // The search scales down the network's high estimates. Undo that here, or each round of
            // training would scale them down again.
            Ok(NotWon(estimate)) => (undiscounted(estimate.log2()).exp2(), Cells::ALL),
            Err(_) => (MAX_COST, Cells::ALL),
        };
        ((self.search.evaluations as f32 + left).min(MAX_COST), replies)
    }

    fn restart_search(&mut self) {
        let mut budget = Budget::default();
        budget.start(None, None, usize::MAX);
        self.search.restart(budget, &Request { forces_all_techniques: true, ..Request::default() });
    }

    /// Returns a training sample that teaches the network that proving a win in the current
    /// position costs `cost`. It teaches nothing about the moves.
    fn sample(&self, mover: Player, cost: f32) -> Sample {
        let game = self.game;
        let stones = self.search.board.stones;
        let log_cost = cost.min(MAX_COST).log2();
        Sample { game, stones, mover, log_cost, move_targets: Vec::new(), untried: Cells::NONE }
    }
}

impl Probes {
    /// Returns a probability for each searched move, proportional to `weight` applied to the move's
    /// proof cost.
    fn shares(&self, weight: impl Fn(f32) -> f32) -> Vec<(Cell, f32)> {
        let total: f32 = self.costs.iter().copied().map(&weight).sum();
        self.moves
            .iter()
            .zip(&self.costs)
            .map(|(&(cell, _), &cost)| (cell, weight(cost) / total))
            .collect()
    }
}
