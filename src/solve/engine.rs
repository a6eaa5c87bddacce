//! The questions that the solver asks about a position, whatever its game.

use super::budget::Budget;
use super::request::Request;
use super::steps::Argument;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// The result of a position in progress.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) winner: Option<Player>,
    /// A move that keeps it. Only a puzzle of morris can leave a side with no move.
    pub(super) best: Option<Move>,
}

impl Value {
    pub(super) fn verdict(self) -> Verdict {
        self.winner.map_or(Verdict::Draw, Verdict::win)
    }
}

/// Solves the positions of one game. Each answer is none if the budget runs out.
pub(super) trait Engine: Send {
    /// Forgets all that was found. If `request` asks for a proof, [`Self::prove`] may be asked about the first
    /// position whose value is found.
    fn restart(&mut self, budget: Budget, request: &Request);

    fn budget(&mut self) -> &mut Budget;

    fn value(&mut self, position: &Position, mover: Player) -> Option<Value> {
        // The side to move is the likelier to win.
        self.value_favouring(position, mover, mover)
    }

    /// As [`Self::value`], where a win of `favourite` gets most of the budget.
    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value>;

    /// How many moves `winner` needs, and the move of `mover` that wins fastest or loses slowest.
    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)>;

    /// The most promising move that is not refuted, where the value is not known. It is none of `excluded`.
    fn unrefuted_move(
        &mut self,
        position: &Position,
        mover: Player,
        excluded: &[Move],
    ) -> Option<Move>;

    /// The moves that are known to be as good as `step`, and as quick. It is one of them.
    fn equivalent_moves(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move>;

    /// The strategies that show the value which was found: a win for `winner`, or else a draw. The
    /// budget notes if they do not fit in memory.
    fn prove(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Option<Player>,
    ) -> Option<Argument>;
}

/// The result of `position` with best play, whether or not the game is over.
pub(super) fn value_of(engine: &mut dyn Engine, position: &Position) -> Option<Verdict> {
    match position.to_move() {
        Some(mover) => Some(engine.value(position, mover)?.verdict()),
        None => Some(position.verdict()),
    }
}

/// The sides whose strategies a proof needs: the `winner`, or both for a draw.
pub(super) fn provers(winner: Option<Player>) -> impl Iterator<Item = Player> {
    Player::BOTH.into_iter().filter(move |&player| winner.is_none_or(|winner| winner == player))
}
