//! Gravity, as in Connect Four: a stone falls to the lowest free point of its column.

use super::judgment::{Judgment, Obstacle};
use super::move_error::MoveError;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

/// The most floating stones that a judgment lists. A board may have millions.
const MAX_LISTED: usize = 100;

/// Returns the point where a stone dropped into `col` lands, or `None` if the column is full.
pub(crate) fn landing(board: &Board, col: usize) -> Option<Point> {
    let mut upwards = (1..=board.size().rows()).rev().map(|row| Point::new(row, col));
    upwards.find(|&point| board.get(point).is_none())
}

/// Checks that a stone dropped into the column of `point` lands exactly on `point`, which must be
/// on the board.
pub(super) fn check(board: &Board, point: Point) -> Result<(), MoveError> {
    match landing(board, point.col) {
        None => Err(MoveError::ColumnFull),
        Some(landing) if point.row > landing.row => Err(MoveError::PointTaken),
        Some(landing) if point.row < landing.row => Err(MoveError::Floating),
        Some(_) => Ok(()),
    }
}

/// Returns the `floating-stone` judgment for `board`, which must have a stone with an empty cell
/// below it.
pub(super) fn judgment_of_floating_stones(board: &Board) -> Judgment {
    let stones = board.floating_stones().take(MAX_LISTED).collect();
    Judgment::impossible(Obstacle::Floating(stones), Vec::new())
}
