//! Finds all that a request asks about one position.
//!
//! The parts share one budget. They are found from the cheapest to the dearest, and none takes back what an
//! earlier one has found.

use std::time::Duration;

use super::engine::{Engine, Value, value_of};
use super::proof::{Proof, as_stated};
use super::random::random_bits;
use super::request::{Request, Solution};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// A guess gets the budget divided by this, once that is spent.
const GUESS_DIVISOR: u32 = 20;

/// A guess needs no more time than a hint gives to the same choice.
const MAX_GUESS_TIME: Duration = Duration::from_millis(200);

/// `position` must be in progress with `mover` to move, and have no moves to take back.
pub(super) fn answer(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Solution {
    let mut solution = Solution::default();
    if let Some(value @ Value { winner, best }) = engine.value(position, mover) {
        (solution.value, solution.best) = (Some(value.verdict()), best);
        if request.line {
            solution.line = play_on(engine, position, best, keep_value).moves().to_vec();
        }
        if request.proof {
            solution.proof = prove(engine, position, mover, value);
            solution.out_of_memory = solution.proof.is_none() && !engine.budget().is_spent();
        }
        if let Some(winner) = winner.filter(|_| request.shortest) {
            add_shortest(engine, position, winner, request, &mut solution);
        }
    }
    if request.options {
        solution.options = options(engine, position, mover, &solution);
    }
    (solution.nodes, solution.out_of_memory) =
        (engine.budget().nodes, solution.out_of_memory || engine.budget().out_of_memory);
    if request.guess && solution.value.is_none() {
        solution.guess = guess(engine, position, mover, request);
    }
    solution
}

fn prove(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    value: Value,
) -> Option<Proof> {
    let argument = engine.prove(position, mover, value.winner)?;
    Proof::new(as_stated(position)?, value.verdict(), argument)
}

/// Adds the length of the win of `winner`, and replaces the move and the line with ones of that length.
fn add_shortest(
    engine: &mut dyn Engine,
    position: &Position,
    winner: Player,
    request: &Request,
    solution: &mut Solution,
) {
    let shortest =
        |engine: &mut dyn Engine, game: &Position| engine.shortest(game, game.to_move()?, winner);
    let Some((moves, best)) = shortest(engine, position) else { return };
    (solution.moves_to_win, solution.best) = (Some(moves), Some(best));
    if request.line {
        let end =
            play_on(engine, position, Some(best), |engine, game| Some(shortest(engine, game)?.1));
        if end.to_move().is_none() {
            (solution.line, solution.is_line_shortest) = (end.moves().to_vec(), true);
        }
    }
}

fn keep_value(engine: &mut dyn Engine, game: &Position) -> Option<Move> {
    engine.value(game, game.to_move()?)?.best
}

/// Plays `first`, and then the moves that `choose` gives, until it gives none.
fn play_on(
    engine: &mut dyn Engine,
    position: &Position,
    first: Option<Move>,
    choose: impl Fn(&mut dyn Engine, &Position) -> Option<Move>,
) -> Position {
    let (mut game, mut next) = (position.clone(), first);
    while let Some(step) = next
        && game.play(step).is_ok()
    {
        next = choose(engine, &game);
    }
    game
}

/// Each legal move with its value, given what `solution` has found so far.
fn options(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    solution: &Solution,
) -> Vec<(Move, Option<Verdict>)> {
    // In a lost position every move loses.
    let is_lost = solution.value == Some(Verdict::win(mover.opponent()));
    let mut game = position.clone();
    let option = |step: Move| {
        if is_lost || solution.best == Some(step) {
            return (step, solution.value);
        }
        let _ = game.play(step);
        let value = value_of(engine, &game);
        game.undo();
        (step, value)
    };
    position.legal_moves().map(option).collect()
}

/// Chooses a move as a hint does when it has proved nothing.
fn guess(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Option<Move> {
    // A search that ran out of memory may have had neither limit.
    let time = request.time.map(|time| MAX_GUESS_TIME.min(time / GUESS_DIVISOR));
    let nodes = request.nodes.unwrap_or(engine.budget().nodes).div_ceil(GUESS_DIVISOR.into());
    engine.budget().renew(time, Some(nodes));
    let step = engine.unrefuted_move(position, mover, &[])?;
    Some(pick_by_lot(&engine.equivalent_moves(position, mover, step), position, 0))
}

/// One of `moves`, which must not be empty. The choice depends on `seed`, and on how long the game is.
pub(super) fn pick_by_lot(moves: &[Move], position: &Position, seed: u64) -> Move {
    let lot =
        random_bits(seed as u32 as usize) ^ random_bits(position.moves().len()).rotate_left(64);
    moves[(lot % moves.len() as u128) as usize]
}
