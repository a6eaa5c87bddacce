//! The `Engine` trait, through which the solver queries the search for any kind of game.

use super::budget::Budget;
use super::request::Request;
use super::steps::RawProof;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// The result with best play of a position in progress, and a move that achieves it.
#[derive(Clone, Copy)]
pub(super) struct Value {
    /// The side that wins with best play, or `None` for a draw.
    pub(super) winner: Option<Player>,
    /// A move that preserves the result. It is `None` if the side to move has no move, which
    /// happens only in a morris puzzle.
    pub(super) best: Option<Move>,
}

impl Value {
    pub(super) fn verdict(self) -> Verdict {
        self.winner.map_or(Verdict::Draw, Verdict::win)
    }
}

/// A search that solves the positions of one game. Its queries return `None` if the budget runs
/// out.
pub(super) trait Engine: Send {
    /// Clears all search results and installs a new budget. If `request` asks for a proof,
    /// [`Self::prove`] may later be called for the first position that is solved.
    fn restart(&mut self, budget: Budget, request: &Request);

    fn budget(&mut self) -> &mut Budget;

    fn value(&mut self, position: &Position, mover: Player) -> Option<Value> {
        // The side to move is more likely to win than its opponent.
        self.value_favouring(position, mover, mover)
    }

    /// Solves `position` like [`Self::value`], but spends most of the budget on looking for a win
    /// for `favourite`.
    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value>;

    /// Returns how many moves `winner` needs against the best defence, and the move with which
    /// `mover` wins fastest or loses slowest.
    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)>;

    /// Returns the most promising move that the search cannot show to lose, other than the
    /// `excluded` moves. This is the fallback for a position that could not be solved.
    fn unrefuted_move(
        &mut self,
        position: &Position,
        mover: Player,
        excluded: &[Move],
    ) -> Option<Move>;

    /// Returns the moves that are known to give the same result as `step` in the same number of
    /// moves, including `step` itself.
    fn equivalent_moves(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move>;

    /// Returns the strategies that prove the result already found: a win for `winner`, or a draw if
    /// `winner` is `None`. If they do not fit in memory, the budget's `has_dropped_proof` is set.
    fn prove(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Option<Player>,
    ) -> Option<RawProof>;
}

/// Returns the result of `position` with best play, which for a finished game is its verdict.
/// Returns `None` if the budget runs out.
pub(super) fn value_of(engine: &mut dyn Engine, position: &Position) -> Option<Verdict> {
    match position.to_move() {
        Some(mover) => Some(engine.value(position, mover)?.verdict()),
        None => Some(position.verdict()),
    }
}

/// Returns the sides whose strategies a proof must contain: the winner, or both sides for a draw.
pub(super) fn provers(winner: Option<Player>) -> impl Iterator<Item = Player> {
    Player::BOTH.into_iter().filter(move |&player| winner.is_none_or(|winner| winner == player))
}
