//! Columns and diagonals where a row fits one vector. The carried stones can then move along their
//! diagonals, so that one read of each row serves all three directions.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::anchor::{DESCENDING, Strip, report};
use super::stretch::Found;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

/// Whether this scan can take the board. Its shifts must stay under a word.
pub(super) fn applies(board: &Board, length: usize) -> bool {
    board.size().cols() <= 128 && length <= 64
}

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    trail: &mut [u64],
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    debug_assert!(applies(board, length));
    let (size, words, stride) = (board.size(), board.words(), board.stride());
    let trail: &mut [[[u64; 4]; 3]] = &mut trail.as_chunks_mut().0.as_chunks_mut().0[..length];
    let (mask, mut row) = (u64x4::mask(simd, size.cols()), 0);
    while row + length <= size.rows() {
        row += length;
        let anchor = board.bit(Point::new(row, 1));
        let Some(stones) = u64x4::at(simd, words, anchor) else { continue };
        let stones = stones & mask;

        // `trail[k]` holds the tops of the lines that lack only k more below. None lacks fewer than
        // `least`.
        let (mut alive, mut bit, mut least) = ([stones; 3], anchor, length - 1);
        trail[least] = [stones.into(); 3];
        for marks in trail[..least].iter_mut().rev() {
            bit -= stride;
            let Some(above) = u64x4::at(simd, words, bit) else { break };
            alive = and(up(simd, alive, 1), [above; 3]);
            if !(alive[0] | alive[1] | alive[2]).any() {
                break;
            }
            (*marks, least) = ([alive[0].into(), alive[1].into(), alive[2].into()], least - 1);
        }
        if row + least > size.rows() {
            continue;
        }

        let (mut alive, mut bit) = ([stones; 3], anchor);
        for (below, &[column, diagonal, antidiagonal]) in trail.iter().enumerate() {
            if below >= least {
                let marks = [
                    column.simd_into(simd),
                    diagonal.simd_into(simd),
                    antidiagonal.simd_into(simd),
                ];
                let tops = and(up(simd, alive, length as u32 - 1), marks);
                if (tops[0] | tops[1] | tops[2]).any() {
                    let origin = bit - (length - 1) * stride;
                    report(board, origin, tops[0], DESCENDING[0], length, found)?;
                    report(board, origin, tops[1], DESCENDING[1], length, found)?;
                    report(board, origin, tops[2], DESCENDING[2], length, found)?;
                }
            }
            if below + 1 == length {
                break;
            }
            bit += stride;
            let Some(next) = u64x4::at(simd, words, bit) else { break };
            alive = and([alive[0], right(simd, alive[1], 1), left(simd, alive[2], 1)], [next; 3]);
            if !(alive[0] | alive[1] | alive[2]).any() {
                break;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Where the marks of each direction stand, `rows` further up their lines.
#[inline(always)]
fn up<S: Simd>(
    simd: S,
    [column, diagonal, antidiagonal]: [u64x4<S>; 3],
    rows: u32,
) -> [u64x4<S>; 3] {
    [column, left(simd, diagonal, rows), right(simd, antidiagonal, rows)]
}

/// Moves both players' marks toward column 1. The lanes are `[X 0..64, O 0..64, X 64..128,
/// O 64..128]`, so a slide by two lanes brings each word the bits that leave its neighbour:
/// `low = low >> columns | high << (64 - columns)`.
#[inline(always)]
fn left<S: Simd>(simd: S, marks: u64x4<S>, columns: u32) -> u64x4<S> {
    marks >> columns | marks.slide::<2>(u64x4::splat(simd, 0)) << 1 << (63 - columns)
}

/// The reverse of [`left`]: `high = high << columns | low >> (64 - columns)`.
#[inline(always)]
fn right<S: Simd>(simd: S, marks: u64x4<S>, columns: u32) -> u64x4<S> {
    marks << columns | u64x4::splat(simd, 0).slide::<2>(marks) >> 1 >> (63 - columns)
}

#[inline(always)]
fn and<S: Simd>(a: [u64x4<S>; 3], b: [u64x4<S>; 3]) -> [u64x4<S>; 3] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2]]
}
