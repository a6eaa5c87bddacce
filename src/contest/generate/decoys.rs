//! Near misses: stones that a careless program takes for a win.

use super::canvas::Canvas;
use super::dice::Dice;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;

/// Adds a few, as far as they fit.
pub(super) fn plant(dice: &mut Dice, canvas: &mut Canvas) {
    if canvas.m() < 2 || canvas.m() > canvas.size().cells() {
        return;
    }
    for _ in 0..dice.within(0..=3) {
        let player = dice.pick(&Player::BOTH);
        let points =
            if dice.one_in(2) { broken(dice, canvas, player) } else { wrapped(dice, canvas) };
        points.into_iter().for_each(|point| canvas.place_decoy(point, player));
    }
}

/// A winning line, or one stone more, with one missing: at an end, that leaves a run of m - 1.
fn broken(dice: &mut Dice, canvas: &Canvas, player: Player) -> Vec<Point> {
    let length = canvas.m() + dice.below(2);
    let gap = dice.edgy(0..=length - 1);
    let line =
        canvas.any_run(dice, player, length).into_iter().flat_map(|run| run.points().enumerate());
    line.filter(|&(index, _)| index != gap).map(|(_, point)| point).collect()
}

/// A line that runs off one edge and on at the other: as on a torus, or as in a flat array.
fn wrapped(dice: &mut Dice, canvas: &Canvas) -> Vec<Point> {
    let (rows, cols, m) =
        (canvas.size().rows() as isize, canvas.size().cols() as isize, canvas.m());
    let (down, right) = dice.pick(&Direction::ALL).delta();
    // The first point past the edge, counted from 0.
    let (row, col) = if right == 0 || (down != 0 && dice.one_in(3)) {
        (rows, dice.below(cols as usize) as isize)
    } else {
        (dice.below(rows as usize) as isize, if right > 0 { cols } else { -1 })
    };
    let (before, flat) = (dice.within(1..=m - 1) as isize, dice.one_in(2));
    let point = |steps: isize| {
        let (row, col) = (row + down * steps, col + right * steps);
        let row = if flat { row + col.div_euclid(cols) } else { row };
        Point::new(row.rem_euclid(rows) as usize + 1, col.rem_euclid(cols) as usize + 1)
    };
    (-before..m as isize - before).map(point).collect()
}
