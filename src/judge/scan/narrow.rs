//! Finds vertical and diagonal runs on boards whose rows fit in one SIMD vector. `anchor.rs`
//! describes the algorithm.
//!
//! The scan follows lines of stones from row to row, and keeps a mask of the unbroken lines for
//! each direction. It shifts the two diagonal masks by one column at each step, so a single load of
//! each row serves all three directions.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::anchor::{DOWNWARD, RowSegment, report_stretches};
use super::stretch::OnRun;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

/// Returns whether this module's `find_runs` can handle `board`. A row must fit in one SIMD vector,
/// and `length` must be at most 64, because the scan shifts 64-bit lanes by up to `length - 1`.
pub(super) fn applies(board: &Board, length: usize) -> bool {
    board.size().cols() <= 128 && length <= 64
}

/// Reports the vertical and diagonal runs of at least `length` stones. [`applies`] must be true for
/// the board.
#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    scratch: &mut [u64],
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    debug_assert!(applies(board, length));
    let size = board.size();
    let words = board.words();
    let stride = board.stride();
    let upward: &mut [[[u64; 4]; 3]] = &mut scratch.as_chunks_mut().0.as_chunks_mut().0[..length];
    let on_board = u64x4::first_columns(simd, size.cols());
    let mut row = 0;
    while row + length <= size.rows() {
        row += length;
        let anchor_bit = board.bit(Point::new(row, 1));
        let Some(stones) = u64x4::load(simd, words, anchor_bit) else { continue };
        let stones = stones & on_board;

        // Follow the column and both diagonals upward from each stone in `row`, for as long as they
        // hold the same player's stones. For each direction, `upward[k]` marks the top ends of the
        // lines that would reach `length` with k more stones below `row`. Only
        // `upward[min_below..]` is filled in.
        let mut unbroken = [stones; 3];
        let mut bit = anchor_bit;
        let mut min_below = length - 1;
        upward[min_below] = [stones.into(); 3];
        for entry in upward[..min_below].iter_mut().rev() {
            bit -= stride;
            let Some(row_above) = u64x4::load(simd, words, bit) else { break };
            unbroken = and_each(shift_up_lines(simd, unbroken, 1), [row_above; 3]);
            if !(unbroken[0] | unbroken[1] | unbroken[2]).any_set() {
                break;
            }
            *entry = [unbroken[0].into(), unbroken[1].into(), unbroken[2].into()];
            min_below -= 1;
        }
        if row + min_below > size.rows() {
            continue;
        }

        // Now follow the same three directions downward from each stone in `row`. A line has
        // `length` stones if it continues for `below` rows down, and `upward[below]` shows that it
        // has the remaining stones above `row`.
        let mut unbroken = [stones; 3];
        let mut bit = anchor_bit;
        for (below, &[column, diagonal, antidiagonal]) in upward.iter().enumerate() {
            if below >= min_below {
                let upper_parts = [
                    column.simd_into(simd),
                    diagonal.simd_into(simd),
                    antidiagonal.simd_into(simd),
                ];
                let starts =
                    and_each(shift_up_lines(simd, unbroken, length as u32 - 1), upper_parts);
                if (starts[0] | starts[1] | starts[2]).any_set() {
                    let origin = bit - (length - 1) * stride;
                    report_stretches(board, origin, starts[0], DOWNWARD[0], length, on_run)?;
                    report_stretches(board, origin, starts[1], DOWNWARD[1], length, on_run)?;
                    report_stretches(board, origin, starts[2], DOWNWARD[2], length, on_run)?;
                }
            }
            if below + 1 == length {
                break;
            }
            bit += stride;
            let Some(next_row) = u64x4::load(simd, words, bit) else { break };
            unbroken = and_each(
                [unbroken[0], shift_right(simd, unbroken[1], 1), shift_left(simd, unbroken[2], 1)],
                [next_row; 3],
            );
            if !(unbroken[0] | unbroken[1] | unbroken[2]).any_set() {
                break;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Takes one mask of cells for each of the column, diagonal and antidiagonal directions, and moves
/// each cell `rows` steps up along that direction. Only the cells' columns are stored, so the first
/// mask stays as it is, and the other two shift sideways.
#[inline(always)]
fn shift_up_lines<S: Simd>(
    simd: S,
    [column, diagonal, antidiagonal]: [u64x4<S>; 3],
    rows: u32,
) -> [u64x4<S>; 3] {
    [column, shift_left(simd, diagonal, rows), shift_right(simd, antidiagonal, rows)]
}

/// Shifts both players' bits toward column 1 by `columns`, which must be less than 64.
///
/// The lanes are `[X 0..64, O 0..64, X 64..128, O 64..128]`, so sliding the vector by two lanes
/// lines up each player's high word with the low word:
/// `low = low >> columns | high << (64 - columns)`.
#[inline(always)]
fn shift_left<S: Simd>(simd: S, bits: u64x4<S>, columns: u32) -> u64x4<S> {
    bits >> columns | bits.slide::<2>(u64x4::splat(simd, 0)) << 1 << (63 - columns)
}

/// Shifts both players' bits away from column 1 by `columns`, which must be less than 64. Bits
/// carry from each player's low word into the high word:
/// `high = high << columns | low >> (64 - columns)`.
#[inline(always)]
fn shift_right<S: Simd>(simd: S, bits: u64x4<S>, columns: u32) -> u64x4<S> {
    bits << columns | u64x4::splat(simd, 0).slide::<2>(bits) >> 1 >> (63 - columns)
}

#[inline(always)]
fn and_each<S: Simd>(a: [u64x4<S>; 3], b: [u64x4<S>; 3]) -> [u64x4<S>; 3] {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2]]
}
