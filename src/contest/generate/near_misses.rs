//! Generates near misses: groups of stones that do not win, but that a buggy program may count as a
//! winning run.

use super::builder::BoardBuilder;
use super::rng::SeededRng;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;

/// Adds up to three near misses, which are lines that have a gap or wrap around an edge. Stones
/// that land on an occupied point or would really win are left out.
pub(super) fn add(rng: &mut SeededRng, builder: &mut BoardBuilder) {
    if builder.m() < 2 || builder.m() > builder.size().cells() {
        return;
    }
    for _ in 0..rng.within(0..=3) {
        let player = rng.pick(&Player::BOTH);
        let points = if rng.one_in(2) {
            random_line_with_gap(rng, builder, player)
        } else {
            random_wrapped_line(rng, builder)
        };
        points.into_iter().for_each(|point| builder.place_near_miss_stone(point, player));
    }
}

/// Returns the points of a random line of m or m + 1 cells with one point left out, often at an
/// end.
fn random_line_with_gap(rng: &mut SeededRng, builder: &BoardBuilder, player: Player) -> Vec<Point> {
    let length = builder.m() + rng.below(2);
    let gap = rng.within_favouring_ends(0..=length - 1);
    let line = builder
        .random_run(rng, player, length)
        .into_iter()
        .flat_map(|run| run.points().enumerate());
    line.filter(|&(index, _)| index != gap).map(|(_, point)| point).collect()
}

/// Returns the points of a random line that leaves the board at one edge and continues at the
/// opposite edge.
fn random_wrapped_line(rng: &mut SeededRng, builder: &BoardBuilder) -> Vec<Point> {
    let size = builder.size();
    let m = builder.m();
    let direction = rng.pick(&Direction::ALL);
    let (down, right) = direction.delta();
    let exit = if right == 0 || (down != 0 && rng.one_in(3)) {
        (size.rows() as isize, rng.below(size.cols()) as isize)
    } else {
        (rng.below(size.rows()) as isize, if right > 0 { size.cols() as isize } else { -1 })
    };
    wrapped_line(size, m, direction, exit, rng.within(1..=m - 1), rng.one_in(2))
}

/// Returns the `m` points of a line that leaves the board at an edge and wraps around.
///
/// The first `before` points lie before the edge. `exit` is the zero-based row and column that the
/// next point would have if the line did not wrap. The line wraps as on a torus, or, if
/// `is_flat_array` is set, as in a row-major array where each row continues into the next.
pub(super) fn wrapped_line(
    size: Size,
    m: usize,
    direction: Direction,
    exit: (isize, isize),
    before: usize,
    is_flat_array: bool,
) -> Vec<Point> {
    let (rows, cols) = (size.rows() as isize, size.cols() as isize);
    let (down, right) = direction.delta();
    let point = |steps: isize| {
        let (row, col) = (exit.0 + down * steps, exit.1 + right * steps);
        let row = if is_flat_array { row + col.div_euclid(cols) } else { row };
        Point::new(row.rem_euclid(rows) as usize + 1, col.rem_euclid(cols) as usize + 1)
    };
    (0..m as isize).map(|index| point(index - before as isize)).collect()
}
