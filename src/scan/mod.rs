//! The run-length scanner: from boards to their whole runs of a given length or more.

mod anchor;
mod batch;
mod narrow;
mod rows;
mod wide;

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

pub(crate) use batch::{BatchScanner, Tally};

use crate::board::Board;
use crate::geometry::{Direction, Point};
use crate::player::Player;
use crate::run::Run;

/// Takes each run as it is found, and says whether to go on.
pub(crate) type Found<'a> = dyn FnMut(Run) -> ControlFlow<()> + 'a;

/// Scans one board after another with the same scratch memory.
pub(crate) struct Scanner {
    level: Level,
    /// For the stones carried up from an anchor: up to 12 lanes for each row.
    trail: Vec<u64>,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Scanner {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, trail: Vec::new() }
    }

    /// Reports each whole run of `length` or more once. One player's runs come in the same order at
    /// every vector level and stride.
    pub(crate) fn find_runs(
        &mut self,
        board: &Board,
        length: usize,
        found: &mut Found<'_>,
    ) -> ControlFlow<()> {
        if length == 1 {
            self.find_runs(board, 2, found)?;
            return lone_stones(board).try_for_each(found);
        }
        if Player::BOTH.iter().all(|&player| board.count(player) < length) {
            return ControlFlow::Continue(());
        }
        dispatch!(self.level, simd => rows::find_runs(simd, board, length, found))?;
        if length > board.size().rows() {
            return ControlFlow::Continue(());
        }
        if self.trail.len() < 12 * length {
            self.trail.resize(12 * length, 0);
        }
        let trail = &mut self.trail;
        if narrow::applies(board, length) {
            dispatch!(self.level, simd => narrow::find_runs(simd, board, length, trail, found))
        } else {
            dispatch!(self.level, simd => wide::find_runs(simd, board, length, trail, found))
        }
    }
}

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
#[inline]
fn report_stretch(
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

/// The stones that touch none of their own colour. Each is one run, not one in every direction.
fn lone_stones(board: &Board) -> impl Iterator<Item = Run> {
    Player::BOTH.into_iter().flat_map(move |player| {
        board.stones(player).filter_map(move |point| {
            let runs = Direction::ALL.map(|direction| run_through(board, player, point, direction));
            runs.iter().all(|run| run.length == 1).then_some(runs[0])
        })
    })
}

/// The shifts, in steps, that turn a plane of stones into a plane of the places where `length` in a
/// row start: `plane &= plane >> shift` for each. The length covered doubles each time.
fn doubling(length: usize) -> impl Iterator<Item = usize> {
    let mut covered = 1;
    std::iter::from_fn(move || {
        let shift = covered.min(length - covered);
        covered += shift;
        (shift > 0).then_some(shift)
    })
}
