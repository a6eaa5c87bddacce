//! Computes everything that a `Request` asks about one position, within a single budget.
//!
//! The solver first finds the result with best play, and a line of play. It then takes turns
//! working on the proof, the shortest win and the results of the other moves, because any one of
//! them may be far more expensive than the rest.

use std::time::Duration;

use super::engine::{Engine, Value, value_of};
use super::proof::{Proof, as_stated};
use super::random::random_bits;
use super::request::{Request, Solution};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// Tasks such as building the proof and finding the shortest win take turns. This is the number of
/// nodes that a task may search in its first turn. Each later turn is [`SLICE_GROWTH`] times as
/// long as the one before.
const FIRST_SLICE_NODES: u64 = 64;
const SLICE_GROWTH: u64 = 8;

/// If a position is not solved, the solver gets a small extra budget to guess a move. That budget
/// is the requested one divided by this number.
const GUESS_DIVISOR: u32 = 20;

/// The time limit for guessing a move in an unsolved position. By default, a hint in `inarow play`
/// spends the same time on that choice.
const MAX_GUESS_TIME: Duration = Duration::from_millis(200);

/// An optional part of a solution, which is computed only if the request asks for it.
enum Extra {
    Proof(Value),
    /// The length of the shortest win for the given player, who is known to win.
    Shortest(Player),
    Options,
}

/// Solves `position` with `engine`, and computes every optional result that `request` asks for. The
/// position must be in progress with `mover` to move, and must have an empty move history.
pub(super) fn answer(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Solution {
    let mut solution = Solution::default();
    let mut extras = Vec::new();
    if let Some(value @ Value { winner, best }) = engine.value(position, mover) {
        solution.value = Some(value.verdict());
        solution.best = best;
        if request.line {
            solution.line = play_out(engine, position, best, value_keeping_move).moves().to_vec();
        }
        extras.extend(request.proof.then_some(Extra::Proof(value)));
        extras.extend(winner.filter(|_| request.shortest).map(Extra::Shortest));
    }
    if request.options {
        solution.options = known_options(position, mover, &solution);
        extras.push(Extra::Options);
    }
    run_in_slices(engine, extras, |engine, extra| match *extra {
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
    solution.was_short_of_memory = engine.budget().was_short_of_memory || solution.out_of_memory;
    solution
}

/// Returns the fallback solution for when the engine does not fit in memory. It proves nothing, but
/// can still list the legal moves and guess one.
pub(super) fn answer_without_engine(
    position: &Position,
    mover: Player,
    request: &Request,
) -> Solution {
    let mut solution =
        Solution { out_of_memory: true, was_short_of_memory: true, ..Solution::default() };
    if request.options {
        solution.options = known_options(position, mover, &solution);
    }
    if request.guess {
        solution.guess = obvious_move(position);
    }
    solution
}

/// Runs `tasks` round-robin in growing time slices, until all are finished or the budget is spent.
/// `attempt` works on one task and returns whether the task is finished. Little work is repeated,
/// because the transposition table keeps most results between slices.
fn run_in_slices<T>(
    engine: &mut dyn Engine,
    mut tasks: Vec<T>,
    mut attempt: impl FnMut(&mut dyn Engine, &mut T) -> bool,
) {
    let mut nodes = FIRST_SLICE_NODES;
    loop {
        let slice_nodes = if tasks.len() == 1 { u64::MAX } else { nodes };
        tasks.retain_mut(|task| {
            let node_limit = engine.budget().limit_nodes(slice_nodes);
            // If a task fails before it has used up its nodes, more nodes would not help, so it is
            // not tried again.
            let is_over = attempt(engine, task) || !engine.budget().is_spent();
            engine.budget().restore_node_limit(node_limit);
            !is_over
        });
        if tasks.is_empty() || engine.budget().is_spent() {
            return;
        }
        nodes = nodes.saturating_mul(SLICE_GROWTH);
    }
}

fn prove(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    value: Value,
) -> Option<Proof> {
    let raw_proof = engine.prove(position, mover, value.winner)?;
    let proof = Proof::new(as_stated(position)?, value.verdict(), raw_proof);
    // `Proof::new` fails only if it runs out of memory.
    engine.budget().has_dropped_proof |= proof.is_none();
    proof
}

/// Stores the length of `winner`'s shortest win in `solution`, and replaces the best move and the
/// line of play with ones of that length. Returns `false` if the search stopped before it found
/// everything that was requested.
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
    solution.moves_to_win = Some(moves);
    solution.best = Some(best);
    if request.line {
        let end =
            play_out(engine, position, Some(best), |engine, game| Some(shortest(engine, game)?.1));
        if end.to_move().is_none() {
            solution.line = end.moves().to_vec();
            solution.is_line_shortest = true;
        }
    }
    solution.is_line_shortest || !request.line
}

fn value_keeping_move(engine: &mut dyn Engine, game: &Position) -> Option<Move> {
    engine.value(game, game.to_move()?)?.best
}

/// Plays `first` and then each move that `choose` returns, until `choose` returns `None`. Returns
/// the final position.
fn play_out(
    engine: &mut dyn Engine,
    position: &Position,
    first: Option<Move>,
    choose: impl Fn(&mut dyn Engine, &Position) -> Option<Move>,
) -> Position {
    let mut game = position.clone();
    let mut next = first;
    while let Some(step) = next
        && game.play(step).is_ok()
    {
        next = choose(engine, &game);
    }
    game
}

/// Lists each legal move, with the result after that move if `solution` already implies it.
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

/// Solves the position after each move in `options` whose result is still unknown. Returns whether
/// every move then has a result.
fn solve_options(
    engine: &mut dyn Engine,
    position: &Position,
    options: &mut [(Move, Option<Verdict>)],
) -> bool {
    let mut game = position.clone();
    let unknown = options.iter_mut().filter(|it| it.1.is_none());
    run_in_slices(engine, unknown.collect(), |engine, (step, value)| {
        let _ = game.play(*step);
        *value = value_of(engine, &game);
        game.undo();
        value.is_some()
    });
    options.iter().all(|(_, value)| value.is_some())
}

/// Chooses a plausible move in a position that could not be solved, using a small extra budget.
fn guess(
    engine: &mut dyn Engine,
    position: &Position,
    mover: Player,
    request: &Request,
) -> Option<Move> {
    // The request may have no limits at all, if the search was stopped by cancelling it. So if it
    // has no node limit, the guess is limited to a fraction of the nodes already searched.
    let time = request.time.map(|time| MAX_GUESS_TIME.min(time / GUESS_DIVISOR));
    let nodes = request.nodes.unwrap_or(engine.budget().nodes).div_ceil(GUESS_DIVISOR.into());
    engine.budget().renew(time, Some(nodes));
    let step = engine.unrefuted_move(position, mover, &[])?;
    Some(pick_seeded(&engine.equivalent_moves(position, mover, step), position, 0))
}

/// Chooses a move without an engine. It prefers an immediate win, then a block of the opponent's
/// immediate win, then any move that is not a foul.
pub(super) fn obvious_move(position: &Position) -> Option<Move> {
    let winning_move = |position: &Position| {
        let win = Verdict::win(position.to_move()?);
        let mut game = position.clone();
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

/// Picks one of `moves` pseudo-randomly, based on `seed` and the number of moves played so far.
/// `moves` must not be empty.
pub(super) fn pick_seeded(moves: &[Move], position: &Position, seed: u64) -> Move {
    let random =
        random_bits(seed as u32 as usize) ^ random_bits(position.moves().len()).rotate_left(64);
    moves[(random % moves.len() as u128) as usize]
}
