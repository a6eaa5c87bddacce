//! What all scans share: finding stretches of the win length, and following one to its whole run.

use std::ops::ControlFlow;

use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;

/// Takes each run as it is found, and says whether to go on.
pub(crate) type Found<'a> = dyn FnMut(Run) -> ControlFlow<()> + 'a;

/// The whole run in `direction` through the stone that `player` has at `point`.
pub(crate) fn run_through(
    board: &Board,
    player: Player,
    point: Point,
    direction: Direction,
) -> Run {
    let (bit, step) = (board.bit(point), direction.bit_step(board.stride()));
    let before = stones_along(board, player, bit, step.wrapping_neg()).count();
    let after = stones_along(board, player, bit, step).count();
    let from = point.step(direction, -(before as isize));
    Run { player, from, direction, length: before + 1 + after }
}

/// Reports the run that a stretch of `length` from bit `top` begins, if it begins one. So each run
/// is reported once, however many stretches it holds.
#[inline(never)]
pub(super) fn report_stretch(
    board: &Board,
    player: Player,
    top: usize,
    direction: Direction,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let step = direction.bit_step(board.stride());
    if stones_along(board, player, top, step.wrapping_neg()).next().is_some() {
        return ControlFlow::Continue(());
    }
    let more = stones_along(board, player, top + (length - 1) * step, step).count();
    found(Run { player, from: board.point(top), direction, length: length + more })
}

/// The stones of `player` that follow `bit` without a gap, `step` bits apart. The step may wrap.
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

/// The shifts, in steps, that turn a plane of stones into a plane of the places where `length` in a
/// row start: `plane &= plane >> shift` for each. The length covered doubles each time.
///
/// ```text
/// length 5: shifts 1, 2, 1     stones           0 1 1 1 1 1 1 0 1 1 1 0     (lowest bit first)
///                              2 in a row start 0 1 1 1 1 1 0 0 1 1 0 0
///                              4 in a row start 0 1 1 1 0 0 0 0 0 0 0 0
///                              5 in a row start 0 1 1 0 0 0 0 0 0 0 0 0
/// ```
pub(super) fn doubling(length: usize) -> impl Iterator<Item = usize> {
    debug_assert!(length > 0);
    let mut covered = 1;
    std::iter::from_fn(move || {
        let shift = covered.min(length - covered);
        covered += shift;
        (shift > 0).then_some(shift)
    })
}
