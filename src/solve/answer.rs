//! Finds all that a request asks about one position.
//!
//! The parts share one budget. The value and its line come first. Any of the other parts may be far dearer than
//! the rest, so they take turns, and none takes back what another has found.

use std::time::Duration;

use super::engine::{Engine, Value, value_of};
use super::proof::{Proof, as_stated};
use super::random::random_bits;
use super::request::{Request, Solution};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// The nodes of a task's first turn. Each later turn has [`TURN_GROWTH`] times as many.
const FIRST_TURN: u64 = 64;
const TURN_GROWTH: u64 = 8;

/// A guess gets the budget divided by this, once that is spent.
const GUESS_DIVISOR: u32 = 20;

/// A guess needs no more time than a hint gives to the same choice.
const MAX_GUESS_TIME: Duration = Duration::from_millis(200);

/// A part of a solution that only comes when it is asked for.
enum Extra {
    Proof(Value),
    /// With the winner.
    Shortest(Player),
    Options,
}

/// `position` must be in progress with `mover` to move, and have no moves to take back.
pub(super) fn answer(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Solution {
    let (mut solution, mut extras) = (Solution::default(), Vec::new());
    if let Some(value @ Value { winner, best }) = engine.value(position, mover) {
        (solution.value, solution.best) = (Some(value.verdict()), best);
        if request.line {
            solution.line = play_on(engine, position, best, keep_value).moves().to_vec();
        }
        extras.extend(request.proof.then_some(Extra::Proof(value)));
        extras.extend(winner.filter(|_| request.shortest).map(Extra::Shortest));
    }
    if request.options {
        solution.options = known_options(position, mover, &solution);
        extras.push(Extra::Options);
    }
    take_turns(engine, extras, |engine, extra| match *extra {
        Extra::Proof(value) => {
            solution.proof = prove(engine, position, mover, value);
            solution.proof.is_some() || engine.budget().has_dropped_proof
        }
        Extra::Shortest(winner) => add_shortest(engine, position, winner, request, &mut solution),
        Extra::Options => solve_options(engine, position, &mut solution.options),
    });
    let budget = engine.budget();
    solution.nodes = budget.nodes;
    solution.out_of_memory = solution.value.is_some() && budget.has_dropped_proof;
    if request.guess && solution.value.is_none() {
        solution.guess = guess(engine, position, mover, request);
    }
    solution.was_cramped = engine.budget().is_cramped || solution.out_of_memory;
    solution
}

/// The solution for a position whose engine does not fit in memory. It proves nothing.
pub(super) fn answer_without_engine(
    position: &Position,
    mover: Player,
    request: &Request,
) -> Solution {
    let mut solution = Solution { out_of_memory: true, was_cramped: true, ..Solution::default() };
    if request.options {
        solution.options = known_options(position, mover, &solution);
    }
    if request.guess {
        solution.guess = obvious_move(position);
    }
    solution
}

/// Gives each of the `tasks` ever longer turns, until all are finished or the budget is spent. `attempt` says
/// whether it has finished its task. The transposition table keeps most of what an earlier turn has found.
fn take_turns<T>(
    engine: &mut dyn Engine,
    mut tasks: Vec<T>,
    mut attempt: impl FnMut(&mut dyn Engine, &mut T) -> bool,
) {
    let mut nodes = FIRST_TURN;
    loop {
        let turn = if tasks.len() == 1 { u64::MAX } else { nodes };
        tasks.retain_mut(|task| {
            let whole = engine.budget().narrow(turn);
            // A task that fails though it has nodes left would gain nothing from more.
            let is_over = attempt(engine, task) || !engine.budget().is_spent();
            engine.budget().widen(whole);
            !is_over
        });
        if tasks.is_empty() || engine.budget().is_spent() {
            return;
        }
        nodes = nodes.saturating_mul(TURN_GROWTH);
    }
}

fn prove(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    value: Value,
) -> Option<Proof> {
    let argument = engine.prove(position, mover, value.winner)?;
    let proof = Proof::new(as_stated(position)?, value.verdict(), argument);
    // Numbering the steps fails only for lack of memory.
    engine.budget().has_dropped_proof |= proof.is_none();
    proof
}

/// Adds the length of the win of `winner`, and replaces the move and the line with ones of that length. It says
/// whether it found all of that.
fn add_shortest(
    engine: &mut dyn Engine,
    position: &Position,
    winner: Player,
    request: &Request,
    solution: &mut Solution,
) -> bool {
    let shortest =
        |engine: &mut dyn Engine, game: &Position| engine.shortest(game, game.to_move()?, winner);
    let Some((moves, best)) = shortest(engine, position) else { return false };
    (solution.moves_to_win, solution.best) = (Some(moves), Some(best));
    if request.line {
        let end =
            play_on(engine, position, Some(best), |engine, game| Some(shortest(engine, game)?.1));
        if end.to_move().is_none() {
            (solution.line, solution.is_line_shortest) = (end.moves().to_vec(), true);
        }
    }
    solution.is_line_shortest || !request.line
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

/// Each legal move, with its value if that follows from `solution`.
fn known_options(
    position: &Position,
    mover: Player,
    solution: &Solution,
) -> Vec<(Move, Option<Verdict>)> {
    // In a lost position every move loses.
    let is_lost = solution.value == Some(Verdict::win(mover.opponent()));
    let option = |step| (step, solution.value.filter(|_| is_lost || solution.best == Some(step)));
    position.legal_moves().map(option).collect()
}

/// Looks for the values that `options` lack, and says whether it found them all.
fn solve_options(
    engine: &mut dyn Engine,
    position: &Position,
    options: &mut [(Move, Option<Verdict>)],
) -> bool {
    let (mut game, unknown) = (position.clone(), options.iter_mut().filter(|it| it.1.is_none()));
    take_turns(engine, unknown.collect(), |engine, (step, value)| {
        let _ = game.play(*step);
        *value = value_of(engine, &game);
        game.undo();
        value.is_some()
    });
    options.iter().all(|(_, value)| value.is_some())
}

/// Chooses a move as a hint does when it has proved nothing.
fn guess(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Option<Move> {
    // A search that was cancelled may have had neither limit.
    let time = request.time.map(|time| MAX_GUESS_TIME.min(time / GUESS_DIVISOR));
    let nodes = request.nodes.unwrap_or(engine.budget().nodes).div_ceil(GUESS_DIVISOR.into());
    engine.budget().renew(time, Some(nodes));
    let step = engine.unrefuted_move(position, mover, &[])?;
    Some(pick_by_lot(&engine.equivalent_moves(position, mover, step), position, 0))
}

/// A move for which no engine is needed: one that wins at once, or else one that blocks such a move, or else
/// any that is no foul.
pub(super) fn obvious_move(position: &Position) -> Option<Move> {
    let winning_move = |position: &Position| {
        let (win, mut game) = (Verdict::win(position.to_move()?), position.clone());
        position.legal_moves().find(|&step| {
            let wins = game.play(step).is_ok() && game.verdict() == win;
            game.undo();
            wins
        })
    };
    let any = position.legal_moves().min_by_key(|&step| position.is_foul(step))?;
    let mut after = position.clone();
    let block = after.play(any).ok().and_then(|()| winning_move(&after));
    winning_move(position).or(block.filter(|&step| !position.is_foul(step))).or(Some(any))
}

/// One of `moves`, which must not be empty. The choice depends on `seed`, and on how long the game is.
pub(super) fn pick_by_lot(moves: &[Move], position: &Position, seed: u64) -> Move {
    let lot =
        random_bits(seed as u32 as usize) ^ random_bits(position.moves().len()).rotate_left(64);
    moves[(lot % moves.len() as u128) as usize]
}
