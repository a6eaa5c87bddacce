//! What the two scans for columns and diagonals share.
//!
//! Every such run of m crosses one of every m-th rows: an anchor. The stones of an anchor are
//! carried up and then down, and each is dropped where its line breaks. A stone that lasts j rows
//! up and m - 1 - j rows down lies in a stretch of m. On most boards none lasts long, so most rows
//! are never looked at.
//!
//! ```text
//! for each anchor row, and each direction:
//!     up[0] = down[0] = the anchor's stones
//!     up[j]   = up[j - 1]   & the row j above, slanted      stop when none is left
//!     down[k] = down[k - 1] & the row k below, slanted      likewise
//!     stretches = up[m - 1 - k] & down[k], for each k
//! ```

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u64x4, u64x8};

use super::stretch::{Found, report_stretch};
use crate::grid::board::{Board, Word, low_bits, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;

pub(super) const DESCENDING: [Direction; 3] =
    [Direction::Column, Direction::Diagonal, Direction::Antidiagonal];

/// A vector of some words of both players: a strip of one row.
pub(super) trait Strip<S: Simd>: SimdInt<S, Element = u64> {
    const WORDS: usize = Self::LEN / 2;
    const COLUMNS: usize = Self::WORDS * 64;

    /// The points from `bit` on, unless they are all beyond a margin, and so empty.
    #[inline(always)]
    fn at(simd: S, words: &[Word], bit: usize) -> Option<Self> {
        let lanes = words.get(bit / 64..bit / 64 + Self::WORDS + 1)?.as_flattened();
        let (low, high) =
            (Self::from_slice(simd, &lanes[..Self::LEN]), Self::from_slice(simd, &lanes[2..]));
        // Each lane is `(high:low) >> offset`. Two shifts, since one by 64 would overflow.
        let offset = (bit % 64) as u32;
        Some(low >> offset | high << 1 << (63 - offset))
    }

    /// The first `width` points.
    #[inline(always)]
    fn mask(simd: S, width: usize) -> Self {
        Self::from_fn(simd, |lane| low_bits(width.saturating_sub(lane / 2 * 64)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        !self.simd_eq(0).all_true()
    }
}

impl<S: Simd> Strip<S> for u64x4<S> {}
impl<S: Simd> Strip<S> for u64x8<S> {}

/// Reports the runs that begin with a stretch at one of `tops`, whose first point is bit `origin`,
/// perhaps wrapped below 0.
#[inline(always)]
pub(super) fn report<S: Simd>(
    board: &Board,
    origin: usize,
    tops: impl Strip<S>,
    direction: Direction,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    for lane in set_bits(tops.simd_ne(0).to_bitmask()) {
        for top in set_bits(tops[lane]).map(|bit| origin.wrapping_add(lane / 2 * 64 + bit)) {
            report_stretch(board, Player::BOTH[lane % 2], top, direction, length, found)?;
        }
    }
    ControlFlow::Continue(())
}
