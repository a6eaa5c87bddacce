//! The winning runs and the counts that make a board its kind, at the edge of each rule.

use super::canvas::Canvas;
use super::dice::Dice;
use super::kind::Kind;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::Reason;

/// Plants the runs of `kind`, and returns by how many stones X must lead. X has started.
pub(super) fn plant(dice: &mut Dice, canvas: &mut Canvas, kind: Kind) -> Option<isize> {
    let lead_after = |mover: Player| isize::from(mover == Player::X);
    let (player, m) = (dice.pick(&Player::BOTH), canvas.m());
    let reason = match kind {
        Kind::Won(winner) => return star(dice, canvas, winner).map(|_| lead_after(winner)),
        Kind::Draw => return Some(canvas.size().cells() as isize % 2),
        Kind::InProgress => return Some(lead_after(player)),
        Kind::Impossible(reason) => reason,
    };
    canvas.runs_allowed = matches!(reason, Reason::TooMany(_) | Reason::BothWin) && dice.one_in(3);
    match reason {
        Reason::TooMany(ahead) => {
            // A run must not hide the counts, so there may be one, if it fits.
            if dice.one_in(2) {
                star(dice, canvas, player);
            }
            let excess = if canvas.runs_allowed && dice.one_in(2) {
                // A solid board, or a lead that overflows a small counter.
                dice.pick(&[255, 256, 65_535, 65_536])
            } else {
                dice.pick(&[1, 1, 1, 1, 2, 3])
            };
            Some(if ahead == Player::X { 1 + excess } else { -excess })
        }
        Reason::WrongSize | Reason::FloatingStone | Reason::NoMoveOrder => None,
        Reason::BothWin => {
            star(dice, canvas, player)?;
            canvas.plant(canvas.any_run(dice, player.opponent(), m)?)?;
            Some(lead_after(dice.pick(&Player::BOTH)))
        }
        Reason::MovedAfterWin => star(dice, canvas, player).map(|_| lead_after(player.opponent())),
        Reason::RunTooLong => {
            let length = dice.pick(&[2 * m, 2 * m, 2 * m, 2 * m + 1, 3 * m]);
            let run = canvas
                .any_run(dice, player, length)
                .or_else(|| canvas.any_run(dice, player, 2 * m))?;
            canvas.plant(run).map(|_| lead_after(player))
        }
        Reason::NoCommonMove => {
            if dice.one_in(4) {
                triangle(dice, canvas, player)?
            } else {
                spoilt_star(dice, canvas, player)?
            }
            Some(lead_after(player))
        }
    }
}

/// One to four runs that one stone completes. Returns the first run and that stone.
fn star(dice: &mut Dice, canvas: &mut Canvas, player: Player) -> Option<(Run, Point)> {
    let m = canvas.m();
    let length = if dice.one_in(2) { m } else { dice.edgy(m..=2 * m - 1) };
    let run = canvas.any_run(dice, player, length).or_else(|| canvas.any_run(dice, player, m))?;
    let pivot = any_stone(dice, canvas.rules.completing_stones(canvas.plant(run)?)?);
    let chance = dice.pick(&[0, 0, 1, 1, 3]);
    for direction in Direction::ALL {
        if direction != run.direction && dice.below(3) < chance {
            let spare = dice.pick(&[0, 0, m]);
            if let Some(arm) = arm(dice, canvas, player, pivot, direction, spare) {
                canvas.plant(arm);
            }
        }
    }
    Some((run, pivot))
}

/// A star, and one more run that just misses its stone.
fn spoilt_star(dice: &mut Dice, canvas: &mut Canvas, player: Player) -> Option<()> {
    let (run, pivot) = star(dice, canvas, player)?;
    let (m, direction) = (canvas.m() as isize, dice.pick(&Direction::ALL));
    let sense = dice.pick(&[-1, 1]);
    let through = match dice.below(6) {
        // Parallel, touching, or crossing between cells.
        0 => pivot.step(dice.pick(&Direction::ALL), sense),
        // Crossing at another stone.
        1 => any_stone(dice, run),
        // On the same line, after a gap.
        2 => {
            let from = run
                .from
                .step(run.direction, if sense > 0 { run.length as isize + 1 } else { -m - 1 });
            return plant_if_on_board(canvas, Run { from, length: m as usize, ..run });
        }
        // Through the stone, but a win without it.
        3 => {
            let from = pivot.step(direction, if sense > 0 { 0 } else { -m });
            return plant_if_on_board(
                canvas,
                Run { player, from, direction, length: m as usize + 1 },
            );
        }
        _ => return canvas.plant(canvas.any_run(dice, player, m as usize)?).map(drop),
    };
    canvas.plant(arm(dice, canvas, player, through, direction, 0)?).map(drop)
}

/// Three runs that meet in pairs, each pair at another stone.
fn triangle(dice: &mut Dice, canvas: &mut Canvas, player: Player) -> Option<()> {
    const ATTEMPTS: usize = 40;
    let sides = (0..ATTEMPTS).find_map(|_| {
        let first = canvas.any_run(dice, player, canvas.m())?;
        let [second, third] = [(); 2].map(|()| {
            let (corner, direction) = (any_stone(dice, first), dice.pick(&Direction::ALL));
            arm(dice, canvas, player, corner, direction, 0).filter(|_| direction != first.direction)
        });
        let apex = second?.crossing(third?)?;
        (!first.contains(apex.from)).then_some([first, second?, third?])
    })?;
    sides.into_iter().try_for_each(|side| canvas.plant(side).map(drop))
}

/// A winning run that `point` completes, with at most `spare` stones more than it needs.
fn arm(
    dice: &mut Dice,
    canvas: &Canvas,
    player: Player,
    point: Point,
    direction: Direction,
    spare: usize,
) -> Option<Run> {
    let others = canvas.m() - 1;
    let [back, forth] = canvas.room(point, direction).map(|room| room.min(others));
    if !canvas.size().contains(point) || back + forth < others {
        return None;
    }
    let before = dice.edgy(others - forth..=back);
    let after = dice.edgy(others - before..=forth.min(others - before + spare));
    Some(Run {
        player,
        from: point.step(direction, -(before as isize)),
        direction,
        length: before + 1 + after,
    })
}

fn plant_if_on_board(canvas: &mut Canvas, run: Run) -> Option<()> {
    let fits = canvas.size().contains(run.from) && canvas.size().contains(run.to());
    canvas.plant(fits.then_some(run)?).map(drop)
}

fn any_stone(dice: &mut Dice, run: Run) -> Point {
    run.from.step(run.direction, dice.edgy(0..=run.length - 1) as isize)
}
