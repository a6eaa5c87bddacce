//! Solves each position of a played game for a review, from the last position back to the first.
//!
//! One transposition table serves the whole game, so the results for later positions help to solve
//! earlier ones. Positions that are far from any solved position get only a fraction of the budget.

use std::time::Duration;

use super::engine::Engine;
use super::request::Request;
use super::timeline::Timeline;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// A review works backwards through the game, and halves its budget after each position that it
/// fails to solve. This is the maximum number of halvings in a row.
const MAX_HALVINGS: u32 = 4;

/// When a review reduces the budget for a position, it does not go below this time or `MIN_NODES`
/// nodes. A budget that is already smaller stays as it is.
const MIN_TIME: Duration = Duration::from_millis(50);
const MIN_NODES: u64 = 50_000;

/// The maximum number of alternatives that are tried for a move that lost the game.
const MAX_DEFENCES: usize = 4;

/// When a played move loses, the review runs a short search to pick another move to try. That
/// search gets the budget for one position divided by this number.
const CHOICE_DIVISOR: u32 = 8;

/// The outcome of analysing one position of a game.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    /// The position is solved. `value` is its result with best play, and `best` is a move that
    /// preserves the result, if one is known.
    Proved { value: Verdict, best: Option<Move> },
    /// The position is unsolved, but the move that was played in it is proved to lose. The payload
    /// is another move, which the search could not refute.
    Defended(Move),
    /// The position is unsolved after a search with the full budget.
    Undecided,
    /// The position is unsolved, but was searched with only a fraction of the budget.
    PartlySearched,
}

impl Finding {
    /// Returns what is known about each position of `game` without any search. All positions are
    /// undecided, except the last one if the game is over.
    pub(super) fn all_without_search(game: &mut Timeline) -> Vec<Self> {
        let mut findings = vec![Self::Undecided; game.last()];
        findings.push(Self::without_search(game.position(game.last())));
        findings
    }

    fn without_search(position: &Position) -> Self {
        match position.to_move() {
            None => Self::Proved { value: position.verdict(), best: None },
            Some(_) => Self::Undecided,
        }
    }

    /// Returns the finding for a position that an engine solved as `value`. Engines ignore earlier
    /// moves, so a win becomes undecided if a draw by repetition could prevent it.
    fn of(position: &Position, value: Verdict, best: Option<Move>) -> Self {
        position
            .unless_repetition_may_draw(Some(value))
            .map_or(Self::Undecided, |value| Self::Proved { value, best })
    }

    pub(super) fn value(self) -> Option<Verdict> {
        if let Self::Proved { value, .. } = self { Some(value) } else { None }
    }

    pub(super) fn best(self) -> Option<Move> {
        if let Self::Proved { best, .. } = self { best } else { None }
    }

    pub(super) fn winner(self) -> Option<Player> {
        Player::BOTH.into_iter().find(|&it| self.value() == Some(Verdict::win(it)))
    }
}

pub(super) struct BackwardAnalysis<'a> {
    engine: &'a mut dyn Engine,
    /// The limits for solving a single position of the game.
    request: &'a Request,
}

impl<'a> BackwardAnalysis<'a> {
    pub(super) fn new(engine: &'a mut dyn Engine, request: &'a Request) -> Self {
        Self { engine, request }
    }

    /// Analyses every position of `game`, and returns the findings in the order of play.
    pub(super) fn find_values(&mut self, game: &mut Timeline) -> Vec<Finding> {
        let mut findings = Finding::all_without_search(game);
        let mut halvings = 0;
        for index in (0..=game.last()).rev() {
            let winner_after = findings.get(index + 1).and_then(|later| later.winner());
            let played = game.played(index);
            let position = game.position(index);
            findings[index] = self.find_value(position, played, winner_after, 1 << halvings);
            halvings =
                if findings[index].value().is_some() { 0 } else { MAX_HALVINGS.min(halvings + 1) };
        }
        self.carry_forward(game, &mut findings);
        findings
    }

    /// Analyses one position, using the budget for a position divided by `divisor`. `played` is the
    /// move that was made there, and `winner_after` is the side with a proved win after that move.
    fn find_value(
        &mut self,
        position: &Position,
        played: Option<Move>,
        winner_after: Option<Player>,
        divisor: u32,
    ) -> Finding {
        let Some(mover) = position.to_move() else { return Finding::without_search(position) };
        if winner_after == Some(mover) {
            return Finding::Proved { value: Verdict::win(mover), best: played };
        }
        let finding = self.solve(position, mover, divisor);
        // In morris a position is undecided only because of a possible draw by repetition, which
        // further search cannot resolve.
        let is_settled = finding.value().is_some() || position.variant().moving().is_some();
        match (played, winner_after) {
            (Some(played), Some(_)) if !is_settled => self.find_defence(position, mover, played),
            _ => finding,
        }
    }

    /// Goes through the game once more, from its start, and revisits each unsolved position that
    /// follows a solved one. Its result may follow from the earlier result. If not, and if it had
    /// only a fraction of the budget, it is searched again with the full budget.
    fn carry_forward(&mut self, game: &mut Timeline, findings: &mut [Finding]) {
        for index in 1..=game.last() {
            let earlier = findings[index - 1];
            let position = game.position(index);
            let Some((value, mover)) = earlier.value().zip(position.to_move()) else { continue };
            findings[index] = match findings[index] {
                proved @ Finding::Proved { .. } => proved,
                // `mover` had a proved win one move earlier, when the opponent was to move. No move
                // of the opponent's can have changed that.
                _ if value == Verdict::win(mover) => Finding::of(position, value, None),
                Finding::PartlySearched => self.solve(position, mover, 1),
                undecided => undecided,
            };
        }
    }

    /// Looks for an alternative to the losing move `played` that the search cannot refute. If every
    /// alternative tried is refuted, tries to prove that the position was already lost.
    fn find_defence(&mut self, position: &Position, mover: Player, played: Move) -> Finding {
        let mut refuted = vec![played];
        let attacker = mover.opponent();
        while refuted.len() <= MAX_DEFENCES {
            self.renew(CHOICE_DIVISOR);
            let Some(defence) = self.engine.unrefuted_move(position, mover, &refuted) else {
                break;
            };
            let mut after = position.clone();
            if after.play(defence).is_err() {
                break;
            }
            match self.solve(&after, attacker, 1).winner() {
                Some(winner) if winner == attacker => refuted.push(defence),
                Some(_) => return Finding::of(position, Verdict::win(mover), Some(defence)),
                None => return Finding::Defended(defence),
            }
        }
        self.solve(position, attacker, 1)
    }

    /// Returns a line of play in which `winner` wins, starting with `first` if that is given. The
    /// line stops before the end of the game if the budget runs out.
    pub(super) fn winning_line(
        &mut self,
        position: &Position,
        winner: Player,
        mut first: Option<Move>,
    ) -> Vec<Move> {
        self.renew(1);
        let mut game = position.without_history();
        while let Some(mover) = game.to_move() {
            let search = || self.engine.value_favouring(&game, mover, winner)?.best;
            let Some(step) = first.take().or_else(search) else { break };
            if game.play(step).is_err() {
                break;
            }
        }
        game.moves().to_vec()
    }

    /// Solves `position` with the budget for one position divided by `divisor`. Most of the effort
    /// goes to looking for a win for `favourite`.
    fn solve(&mut self, position: &Position, favourite: Player, divisor: u32) -> Finding {
        let Some(mover) = position.to_move() else { return Finding::without_search(position) };
        self.renew(divisor);
        match self.engine.value_favouring(position, mover, favourite) {
            Some(found) => Finding::of(position, found.verdict(), found.best),
            None if divisor > 1 => Finding::PartlySearched,
            None => Finding::Undecided,
        }
    }

    /// Gives the engine a fresh budget: the limits for one position, divided by `divisor`.
    fn renew(&mut self, divisor: u32) {
        let Request { time, nodes, .. } = *self.request;
        let time = time.map(|time| (time / divisor).max(MIN_TIME.min(time)));
        let nodes = nodes.map(|nodes| (nodes / u64::from(divisor)).max(MIN_NODES.min(nodes)));
        self.engine.budget().renew(time, nodes);
    }
}
