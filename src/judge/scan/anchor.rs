//! The algorithm and the SIMD helpers shared by `narrow` and `wide`, the two scans that find runs
//! in columns and diagonals.
//!
//! Call every m-th row an *anchor row*. A vertical or diagonal run of m stones must cross an anchor
//! row. So the scans start from the stones of each anchor row and follow their lines, first upward
//! and then downward, dropping each line at its first gap. If a stone's line continues for j rows
//! up and m - 1 - j rows down, the stone lies in a *stretch*: exactly m stones in a line. On most
//! boards all lines end quickly, so most rows are never read.
//!
//! ```text
//! for each anchor row, and each direction:
//!     up[0] = down[0] = the stones of the anchor row
//!     up[j]   = up[j - 1]   & the cells j steps up the line       (stop when empty)
//!     down[k] = down[k - 1] & the cells k steps down the line     (stop when empty)
//!     stretches = up[m - 1 - k] & down[k], for each k
//! ```

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

use super::stretch::{OnRun, report_stretch};
use crate::grid::board::{Board, Word, low_bits, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;

/// The three directions that lead from one row to the next. The code in `narrow.rs` relies on this
/// order.
pub(super) const DOWNWARD: [Direction; 3] =
    [Direction::Column, Direction::Diagonal, Direction::Antidiagonal];

/// A SIMD vector that holds consecutive cells of one row, for both players. Even lanes hold X's
/// bits and odd lanes hold O's bits, 64 cells to a lane.
pub(super) trait RowSegment<S: Simd>: SimdInt<S, Element = u64> {
    const WORDS: usize = Self::LEN / 2;
    const COLUMNS: usize = Self::WORDS * 64;

    /// Loads one vector of cells from the bitboards `words`, starting at bit index `bit`, which
    /// need not be aligned. Returns `None` if the load would reach outside `words`, which happens
    /// only when all of those cells are off the board.
    #[inline(always)]
    fn load(simd: S, words: &[Word], bit: usize) -> Option<Self> {
        let lanes = words.get(bit / 64..bit / 64 + Self::WORDS + 1)?.as_flattened();
        let low = Self::from_slice(simd, &lanes[..Self::LEN]);
        let high = Self::from_slice(simd, &lanes[2..]);
        // Each lane becomes the low 64 bits of `(high:low) >> offset`. `high` is shifted in two
        // steps, because a single shift by 64 would overflow when `offset` is 0.
        let offset = (bit % 64) as u32;
        Some(low >> offset | high << 1 << (63 - offset))
    }

    /// Returns a mask that selects the first `width` cells for both players.
    #[inline(always)]
    fn first_columns(simd: S, width: usize) -> Self {
        Self::from_fn(simd, |lane| low_bits(width.saturating_sub(lane / 2 * 64)))
    }

    #[inline(always)]
    fn any_set(self) -> bool {
        !self.simd_eq(0).all_true()
    }
}

impl<S: Simd> RowSegment<S> for u64x4<S> {}
impl<S: Simd> RowSegment<S> for u64x8<S> {}

/// Calls `on_run` for each run that begins at a set bit of `starts`. Each set bit must mark the
/// first of `length` stones in a line along `direction`. Bit 0 of `starts` stands for the board's
/// bit index `origin`. That index may have wrapped below 0, so it needs wrapping addition.
#[inline(always)]
pub(super) fn report_stretches<S: Simd>(
    board: &Board,
    origin: usize,
    starts: impl RowSegment<S>,
    direction: Direction,
    length: usize,
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    for lane in set_bits(starts.simd_ne(0).to_bitmask()) {
        for start in set_bits(starts[lane]).map(|bit| origin.wrapping_add(lane / 2 * 64 + bit)) {
            report_stretch(board, Player::BOTH[lane % 2], start, direction, length, on_run)?;
        }
    }
    ControlFlow::Continue(())
}
