//! Runs down columns and diagonals.
//!
//! Every such run of m crosses one of every m-th rows: an anchor. The stones of an anchor are
//! carried down and then up, all three ways at once, and each is dropped where its line breaks.
//! On most boards none survives for long, so most rows are never looked at.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::{Found, run_through};
use crate::board::{Board, Word, low_bits, set_bits};
use crate::geometry::{Direction, Point};
use crate::player::Player;

const DIRECTIONS: [Direction; 3] =
    [Direction::Column, Direction::Diagonal, Direction::Antidiagonal];

/// Columns in a vector: two words of both players.
const STRIP: usize = 128;

/// For each direction, some of the anchor's stones in one strip.
pub(super) type Marks = [[u64; 4]; 3];

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    trail: &mut Vec<Marks>,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    if length > rows {
        return ControlFlow::Continue(());
    }
    if trail.len() < length {
        trail.resize(length, Marks::default());
    }
    let steps = DIRECTIONS.map(|direction| direction.bit_step(board.stride()));
    let mut corner = Point::new(length, 1);
    while corner.row <= rows {
        let width = cols + 1 - corner.col;
        let hits =
            carry(simd, board.words(), board.bit(corner), width, steps, &mut trail[..length]);
        if any(hits) {
            report(board, corner, hits.map(Into::into), length, found)?;
        }
        corner = if width > STRIP {
            Point::new(corner.row, corner.col + STRIP)
        } else {
            Point::new(corner.row + length, 1)
        };
    }
    ControlFlow::Continue(())
}

/// Which of the `width` points from `anchor` on lie in a run as long as `trail`.
#[inline(always)]
fn carry<S: Simd>(
    simd: S,
    words: &[Word],
    anchor: usize,
    width: usize,
    steps: [usize; 3],
    trail: &mut [Marks],
) -> [u64x4<S>; 3] {
    let (low, high) = (low_bits(width), low_bits(width.saturating_sub(64)));
    let stones = window(simd, words, anchor) & u64x4::simd_from(simd, [low, low, high, high]);

    // `trail[k]` holds the stones that have k more below them. Past `depth` there are none.
    let mut depth = 0;
    let (mut alive, mut bits) = ([stones; 3], [anchor; 3]);
    while depth < trail.len() && any(alive) {
        for way in 0..3 {
            trail[depth][way] = alive[way].into();
            bits[way] += steps[way];
            alive[way] &= window(simd, words, bits[way]);
        }
        depth += 1;
    }

    // Each stone above needs one fewer below.
    let mut hits = [u64x4::splat(simd, 0); 3];
    let (mut alive, mut bits) = ([stones; 3], [anchor; 3]);
    for below in (0..trail.len()).rev() {
        for way in 0..3 {
            if below < depth {
                hits[way] |= alive[way] & u64x4::simd_from(simd, trail[below][way]);
            }
            bits[way] = bits[way].wrapping_sub(steps[way]);
            alive[way] &= window(simd, words, bits[way]);
        }
        if !any(alive) {
            break;
        }
    }
    hits
}

/// The 128 points from `bit` on. Beyond the margins, on either side, they are empty.
#[inline(always)]
fn window<S: Simd>(simd: S, words: &[Word], bit: usize) -> u64x4<S> {
    let Some(words) = words.get(bit / 64..bit / 64 + 3) else {
        return u64x4::splat(simd, 0);
    };
    let (lanes, offset) = (words.as_flattened(), (bit % 64) as u32);
    u64x4::from_slice(simd, &lanes[..4]) >> offset
        | u64x4::from_slice(simd, &lanes[2..]) << 1 << (63 - offset)
}

#[inline(always)]
fn any<S: Simd>([a, b, c]: [u64x4<S>; 3]) -> bool {
    !(a | b | c).simd_eq(0).all_true()
}

/// Reports the runs through `hits`, but for those that also cross the anchor above.
fn report(
    board: &Board,
    corner: Point,
    hits: Marks,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    for (direction, lanes) in DIRECTIONS.into_iter().zip(hits) {
        for (lane, stones) in lanes.into_iter().enumerate() {
            let player = Player::BOTH[lane % 2];
            for bit in set_bits(stones) {
                let point = Point::new(corner.row, corner.col + lane / 2 * 64 + bit);
                let step_back = direction.bit_step(board.stride()).wrapping_neg();
                if super::stones_along(board, player, board.bit(point), step_back)
                    .take(length)
                    .count()
                    < length
                {
                    found(run_through(board, player, point, direction))?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}
