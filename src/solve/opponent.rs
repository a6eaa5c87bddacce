//! Chooses a move: a proved one where the budget allows, and else one by the search's own ordering.

use super::answer::{obvious_move, pick_by_lot};
use super::engine::{Engine, value_of};
use super::request::Request;
use super::solver::{Solver, TooBig};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::judge::ruling::Verdict;

/// A move to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub step: Move,
    /// The result with best play, if it was proved. The move then keeps it.
    pub value: Option<Verdict>,
}

impl Solver {
    /// A move in `position`, unless the game is over.
    /// It keeps within the budgets of `request`, and `seed` chooses among equal moves.
    ///
    /// # Errors
    ///
    /// If the board is too big.
    pub fn advise(
        &mut self,
        position: &Position,
        request: &Request,
        seed: u64,
    ) -> Result<Option<Advice>, TooBig> {
        let Some(mover) = position.to_move() else {
            return Ok(None);
        };
        // Most of the budget goes to the proof, and the rest to a move that is not refuted.
        let share = |fifths: u32| {
            (
                request.time.map(|time| time / 5 * fifths),
                request.nodes.map(|nodes| nodes.div_ceil(5) * u64::from(fifths)),
            )
        };
        let ((time, nodes), rest) = (share(4), share(1));
        let choose = |engine: &mut dyn Engine| {
            let (step, value) = match engine.value(position, mover) {
                Some(value) => (value.best?, Some(value.verdict())),
                None => {
                    engine.budget().renew(rest.0, rest.1);
                    (engine.unrefuted_move(position, mover, &[])?, None)
                }
            };
            let draw = |moves: Vec<Move>| pick_by_lot(&moves, position, seed);
            // With a seed, any move that is proved to draw is an equal.
            let (other, mut after) = (draw(position.legal_moves().collect()), position.clone());
            let is_equal = seed != 0
                && value == Some(Verdict::Draw)
                && after.play(other).is_ok()
                && value_of(engine, &after) == value;
            let step =
                if is_equal { other } else { draw(engine.equivalent_moves(position, mover, step)) };
            Some(Advice { step, value: position.despite_history(value) })
        };
        let request = Request { time, nodes, proof: false, ..request.clone() };
        let without_memory = || Some(Advice { step: obvious_move(position)?, value: None });
        Ok(self.with_engine(position, &request, choose)?.unwrap_or_else(without_memory))
    }
}
