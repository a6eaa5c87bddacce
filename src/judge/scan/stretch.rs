//! Helpers that all scans share, for finding a stretch (exactly m stones in a line) and extending
//! it to its maximal run.

use std::ops::ControlFlow;

use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;

/// A callback that receives each run that a scan finds. It returns `Break` to stop the scan.
pub(crate) type OnRun<'a> = dyn FnMut(Run) -> ControlFlow<()> + 'a;

/// Returns the maximal run of `player` through `point` in `direction`. `point` is counted as one of
/// the player's stones, whatever it holds.
pub(crate) fn run_through(
    board: &Board,
    player: Player,
    point: Point,
    direction: Direction,
) -> Run {
    let bit = board.bit(point);
    let step = direction.bit_step(board.stride());
    let before = stones_along(board, player, bit, step.wrapping_neg()).count();
    let after = stones_along(board, player, bit, step).count();
    let from = point.step(direction, -(before as isize));
    Run { player, from, direction, length: before + 1 + after }
}

/// Given `length` stones of `player` in a line that start at bit index `start`, calls `on_run` with
/// the whole run that they begin. Does nothing if the run begins before `start`, so a long run is
/// reported only once.
#[inline(never)]
pub(super) fn report_stretch(
    board: &Board,
    player: Player,
    start: usize,
    direction: Direction,
    length: usize,
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    let step = direction.bit_step(board.stride());
    if stones_along(board, player, start, step.wrapping_neg()).next().is_some() {
        return ControlFlow::Continue(());
    }
    let extra_stones = stones_along(board, player, start + (length - 1) * step, step).count();
    on_run(Run { player, from: board.point(start), direction, length: length + extra_stones })
}

/// Returns the bit indexes of the consecutive stones of `player` at `bit + step`, `bit + 2 * step`
/// and so on. To walk backward, pass a step that was negated with `wrapping_neg`.
#[inline]
fn stones_along(
    board: &Board,
    player: Player,
    mut bit: usize,
    step: usize,
) -> impl Iterator<Item = usize> {
    let words = board.words();
    std::iter::from_fn(move || {
        bit = bit.wrapping_add(step);
        (words.get(bit / 64)?[player as usize] >> (bit % 64) & 1 == 1).then_some(bit)
    })
}

/// Returns the shift distances, in cells, that find `length` stones in a row. Applying
/// `plane &= plane >> shift` for each distance leaves only the bits at which such a stretch starts.
/// Each shift but the last doubles the length that is covered.
///
/// ```text
/// length 5: shifts 1, 2, 1     stones           0 1 1 1 1 1 1 0 1 1 1 0     (lowest bit first)
///                              2 in a row start 0 1 1 1 1 1 0 0 1 1 0 0
///                              4 in a row start 0 1 1 1 0 0 0 0 0 0 0 0
///                              5 in a row start 0 1 1 0 0 0 0 0 0 0 0 0
/// ```
pub(super) fn doubling_shifts(length: usize) -> impl Iterator<Item = usize> {
    debug_assert!(length > 0);
    let mut covered = 1;
    std::iter::from_fn(move || {
        let shift = covered.min(length - covered);
        covered += shift;
        (shift > 0).then_some(shift)
    })
}
