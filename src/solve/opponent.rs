//! Chooses a move for the computer opponent and for hints. The move is proved best if the budget
//! allows, and is otherwise chosen by the search's move ordering.

use super::answer::{obvious_move, pick_seeded};
use super::engine::{Engine, value_of};
use super::request::Request;
use super::solver::{Solver, TooBig};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::judge::ruling::Verdict;

/// A move that the solver recommends, with the result that it leads to if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The recommended move.
    pub step: Move,
    /// The result with best play, if it was proved. The recommended move then preserves that
    /// result.
    pub value: Option<Verdict>,
}

impl Solver {
    /// Recommends a move in `position` within the limits of `request`, or returns `None` if the
    /// game is over. `seed` chooses among equally good moves.
    ///
    /// # Errors
    ///
    /// Fails if the game is in progress and the board has more than [`Self::MAX_CELLS`] cells.
    pub fn advise(
        &mut self,
        position: &Position,
        request: &Request,
        seed: u64,
    ) -> Result<Option<Advice>, TooBig> {
        let Some(mover) = position.to_move() else {
            return Ok(None);
        };
        // Four fifths of the budget go to solving the position. If that fails, the last fifth goes
        // to finding a move that the search cannot refute.
        let share = |fifths: u32| {
            (
                request.time.map(|time| time / 5 * fifths),
                request.nodes.map(|nodes| nodes.div_ceil(5) * u64::from(fifths)),
            )
        };
        let (time, nodes) = share(4);
        let (fallback_time, fallback_nodes) = share(1);
        let choose = |engine: &mut dyn Engine| {
            let (step, value) = match engine.value(position, mover) {
                Some(value) => (value.best?, Some(value.verdict())),
                None => {
                    engine.budget().renew(fallback_time, fallback_nodes);
                    (engine.unrefuted_move(position, mover, &[])?, None)
                }
            };
            let pick = |moves: Vec<Move>| pick_seeded(&moves, position, seed);
            // For variety in a drawn position, a non-zero seed also picks a random legal move. That
            // move is played if it is proved to draw too.
            let other = pick(position.legal_moves().collect());
            let mut after = position.clone();
            let is_equal = seed != 0
                && value == Some(Verdict::Draw)
                && after.play(other).is_ok()
                && value_of(engine, &after) == value;
            let step =
                if is_equal { other } else { pick(engine.equivalent_moves(position, mover, step)) };
            Some(Advice { step, value: position.unless_repetition_may_draw(value) })
        };
        let request = Request { time, nodes, proof: false, ..request.clone() };
        let without_memory = || Some(Advice { step: obvious_move(position)?, value: None });
        Ok(self.with_engine(position, &request, choose)?.unwrap_or_else(without_memory))
    }
}
