//! What the two scans for columns and diagonals share.
//!
//! Every such run of m crosses one of every m-th rows: an anchor. The stones of an anchor are
//! carried up and then down, and each is dropped where its line breaks. A stone that lasts j rows up
//! and m - 1 - j rows down lies in a stretch of m. On most boards none lasts long, so most rows are
//! never looked at.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::{Found, stones_along};
use crate::board::{Board, Word, low_bits, set_bits};
use crate::geometry::Direction;
use crate::player::Player;
use crate::run::Run;

pub(super) const DESCENDING: [Direction; 3] =
    [Direction::Column, Direction::Diagonal, Direction::Antidiagonal];

/// Columns in a vector: two words of both players.
pub(super) const STRIP: usize = 128;

/// Some of the stones of one strip of a row, out of a vector.
pub(super) type Marks = [u64; 4];

/// The [`STRIP`] points from `bit` on, unless they are all beyond a margin, and so empty.
#[inline(always)]
pub(super) fn window<S: Simd>(simd: S, words: &[Word], bit: usize) -> Option<u64x4<S>> {
    let (lanes, offset) = (words.get(bit / 64..bit / 64 + 3)?.as_flattened(), (bit % 64) as u32);
    Some(
        u64x4::from_slice(simd, &lanes[..4]) >> offset
            | u64x4::from_slice(simd, &lanes[2..]) << 1 << (63 - offset),
    )
}

/// The stones on the `width` points from `bit` on, as far as a strip goes.
#[inline(always)]
pub(super) fn stones<S: Simd>(
    simd: S,
    words: &[Word],
    bit: usize,
    width: usize,
) -> Option<u64x4<S>> {
    let (low, high) = (low_bits(width), low_bits(width.saturating_sub(64)));
    Some(window(simd, words, bit)? & u64x4::simd_from(simd, [low, low, high, high]))
}

#[inline(always)]
pub(super) fn any<S: Simd>(marks: u64x4<S>) -> bool {
    !marks.simd_eq(0).all_true()
}

/// Stretches of `length` start at `tops`, whose first point is bit `origin`, perhaps wrapped below 0.
/// Reports the runs that they begin: each run has one such stretch, however many anchors it crosses.
#[inline(always)]
pub(super) fn report<S: Simd>(
    board: &Board,
    origin: usize,
    tops: u64x4<S>,
    direction: Direction,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let step = direction.bit_step(board.stride());
    for lane in set_bits(tops.simd_ne(0).to_bitmask()) {
        let player = Player::BOTH[lane % 2];
        for top in set_bits(tops[lane]).map(|bit| origin.wrapping_add(lane / 2 * 64 + bit)) {
            if stones_along(board, player, top, step.wrapping_neg()).next().is_none() {
                let more = stones_along(board, player, top + (length - 1) * step, step).count();
                found(Run { player, from: board.point(top), direction, length: length + more })?;
            }
        }
    }
    ControlFlow::Continue(())
}
