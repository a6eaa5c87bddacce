//! Adds the winning runs that a test board needs to be of a given kind, such as `both-win`, and
//! chooses its stone counts. Boards that only just satisfy or only just break a rule are favoured.

use super::builder::BoardBuilder;
use super::kind::Kind;
use super::rng::SeededRng;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::Reason;

/// Adds the winning runs that a board of `kind` needs, and returns how many more stones X must have
/// than O, given that X starts. Returns `None` if this attempt fails.
pub(super) fn add_for_kind(
    rng: &mut SeededRng,
    builder: &mut BoardBuilder,
    kind: Kind,
) -> Option<isize> {
    let lead_after = |mover: Player| isize::from(mover == Player::X);
    let player = rng.pick(&Player::BOTH);
    let m = builder.m();
    let reason = match kind {
        Kind::Won(winner) => {
            return add_runs_with_common_stone(rng, builder, winner).map(|_| lead_after(winner));
        }
        Kind::Draw => return Some(builder.size().cells() as isize % 2),
        Kind::InProgress => return Some(lead_after(player)),
        Kind::Impossible(reason) => reason,
    };
    builder.allows_extra_runs =
        matches!(reason, Reason::TooMany(_) | Reason::BothWin) && rng.one_in(3);
    match reason {
        Reason::TooMany(ahead) => {
            // Half of the boards with impossible stone counts also get a winning run if it fits, to
            // catch solutions that report a win without checking the counts.
            if rng.one_in(2) {
                add_runs_with_common_stone(rng, builder, player);
            }
            let excess = if builder.allows_extra_runs && rng.one_in(2) {
                // A difference in stone counts this large fills a small board with one colour, and
                // overflows an 8-bit or 16-bit counter on a large board.
                rng.pick(&[255, 256, 65_535, 65_536])
            } else {
                rng.pick(&[1, 1, 1, 1, 2, 3])
            };
            Some(if ahead == Player::X { 1 + excess } else { -excess })
        }
        Reason::WrongSize | Reason::FloatingStone | Reason::NoMoveOrder => None,
        Reason::BothWin => {
            add_runs_with_common_stone(rng, builder, player)?;
            builder.add_run(builder.random_run(rng, player.opponent(), m)?)?;
            Some(lead_after(rng.pick(&Player::BOTH)))
        }
        Reason::MovedAfterWin => {
            add_runs_with_common_stone(rng, builder, player).map(|_| lead_after(player.opponent()))
        }
        Reason::RunTooLong => {
            let length = rng.pick(&[2 * m, 2 * m, 2 * m, 2 * m + 1, 3 * m]);
            let run = builder
                .random_run(rng, player, length)
                .or_else(|| builder.random_run(rng, player, 2 * m))?;
            builder.add_run(run).map(|_| lead_after(player))
        }
        Reason::NoCommonMove => {
            if rng.one_in(4) {
                add_triangle(rng, builder, player)?
            } else {
                add_runs_without_common_stone(rng, builder, player)?
            }
            Some(lead_after(player))
        }
    }
}

/// Adds one to four winning runs that a single stone completes. Returns the first run and that
/// stone.
fn add_runs_with_common_stone(
    rng: &mut SeededRng,
    builder: &mut BoardBuilder,
    player: Player,
) -> Option<(Run, Point)> {
    let m = builder.m();
    let length = if rng.one_in(2) { m } else { rng.within_favouring_ends(m..=2 * m - 1) };
    let run =
        builder.random_run(rng, player, length).or_else(|| builder.random_run(rng, player, m))?;
    builder.add_run(run)?;
    let last_stone = random_stone(rng, builder.rules.completing_stones(run)?);
    let chance_in_three = rng.pick(&[0, 0, 1, 1, 3]);
    for direction in Direction::ALL {
        if direction != run.direction && rng.below(3) < chance_in_three {
            let spare = rng.pick(&[0, 0, m]);
            if let Some(crossing) =
                random_run_completed_by(rng, builder, player, last_stone, direction, spare)
            {
                builder.add_run(crossing);
            }
        }
    }
    Some((run, last_stone))
}

/// Adds winning runs for a board that is impossible by `no-common-move`. It first adds runs that a
/// single stone completes, and then one more run that should win without that stone. That run is
/// placed at random and may miss this aim, so the caller must judge the board.
fn add_runs_without_common_stone(
    rng: &mut SeededRng,
    builder: &mut BoardBuilder,
    player: Player,
) -> Option<()> {
    let (run, last_stone) = add_runs_with_common_stone(rng, builder, player)?;
    let m = builder.m() as isize;
    let direction = rng.pick(&Direction::ALL);
    let sign = rng.pick(&[-1, 1]);
    let through = match rng.below(6) {
        // This case puts one more winning run through a neighbour of `last_stone`, the stone that
        // completes the existing runs. The new run may lie beside one of those, touch it, or cross
        // it without sharing a stone.
        0 => last_stone.step(rng.pick(&Direction::ALL), sign),
        // This case puts one more winning run through a random stone of the existing winning `run`.
        1 => random_stone(rng, run),
        // This case puts one more winning run on the same line as the existing winning `run`, with
        // a gap of one cell between them.
        2 => {
            let from = run
                .from
                .step(run.direction, if sign > 0 { run.length as isize + 1 } else { -m - 1 });
            return add_run_if_on_board(builder, Run { from, length: m as usize, ..run });
        }
        // This case adds a run of m + 1 stones that ends at `last_stone`, the stone that completes
        // the existing winning runs. The new run wins even without that stone.
        3 => {
            let from = last_stone.step(direction, if sign > 0 { 0 } else { -m });
            return add_run_if_on_board(
                builder,
                Run { player, from, direction, length: m as usize + 1 },
            );
        }
        _ => return builder.add_run(builder.random_run(rng, player, m as usize)?).map(drop),
    };
    builder.add_run(random_run_completed_by(rng, builder, player, through, direction, 0)?).map(drop)
}

/// Adds three winning runs that form a triangle: every two share a stone, but no stone is in all
/// three.
fn add_triangle(rng: &mut SeededRng, builder: &mut BoardBuilder, player: Player) -> Option<()> {
    const ATTEMPTS: usize = 40;
    let sides = (0..ATTEMPTS).find_map(|_| {
        let first = builder.random_run(rng, player, builder.m())?;
        let [second, third] = [(); 2].map(|()| {
            let corner = random_stone(rng, first);
            let direction = rng.pick(&Direction::ALL);
            random_run_completed_by(rng, builder, player, corner, direction, 0)
                .filter(|_| direction != first.direction)
        });
        let apex = second?.crossing(third?)?;
        (!first.contains(apex.from)).then_some([first, second?, third?])
    })?;
    sides.into_iter().try_for_each(|side| builder.add_run(side).map(drop))
}

/// Picks a winning run along `direction` that a stone at `point` completes, with at most `spare`
/// stones more than the win length. Returns `None` if no such run fits.
fn random_run_completed_by(
    rng: &mut SeededRng,
    builder: &BoardBuilder,
    player: Player,
    point: Point,
    direction: Direction,
    spare: usize,
) -> Option<Run> {
    let other_stones = builder.m() - 1;
    let [room_before, room_after] =
        builder.distances_to_edges(point, direction).map(|room| room.min(other_stones));
    if !builder.size().contains(point) || room_before + room_after < other_stones {
        return None;
    }
    let before = rng.within_favouring_ends(other_stones - room_after..=room_before);
    let after = rng.within_favouring_ends(
        other_stones - before..=room_after.min(other_stones - before + spare),
    );
    Some(Run {
        player,
        from: point.step(direction, -(before as isize)),
        direction,
        length: before + 1 + after,
    })
}

fn add_run_if_on_board(builder: &mut BoardBuilder, run: Run) -> Option<()> {
    let fits = builder.size().contains(run.from) && builder.size().contains(run.to());
    builder.add_run(fits.then_some(run)?).map(drop)
}

fn random_stone(rng: &mut SeededRng, run: Run) -> Point {
    run.from.step(run.direction, rng.within_favouring_ends(0..=run.length - 1) as isize)
}
