//! Finds vertical and diagonal runs on boards whose rows fit in one SIMD vector. `anchor.rs`
//! describes the algorithm.
//!
//! The masks of unbroken diagonals are shifted by one column at each step, so a single load of each
//! row serves all three directions.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::anchor::{DOWNWARD, RowSegment, report_stretches};
use super::stretch::OnRun;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

/// Returns whether the narrow scan can handle `board`. A row must fit in one vector, and the shifts
/// by `length - 1` columns must be less than 64.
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

        // Follow the lines upward from the stones in `row`. For each direction, `upward[k]` marks
        // the top stones of the lines that need k more stones below `row` to reach `length`. Only
        // the entries from `min_below` on are valid.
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

        // Follow the lines downward from the stones in `row`. A line is a winning stretch if it is
        // unbroken for `below` rows, and `upward[below]` shows that the rest of its stones lie
        // above.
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

/// Moves the masks for the column, diagonal and antidiagonal directions `rows` rows up along their
/// lines. A column's mask stays as it is, and the other two shift sideways.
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
