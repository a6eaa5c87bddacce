//! Finds vertical and diagonal runs on boards of any width. `anchor.rs` describes the algorithm.
//!
//! The scan starts from every m-th row, in segments of 256 columns and one direction at a time. The
//! mask of unbroken lines is never shifted. Instead, the rows above and below are loaded at the
//! column offset that the direction requires.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::anchor::{DOWNWARD, RowSegment, report_stretches};
use super::stretch::OnRun;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

/// Reports the vertical and diagonal runs of at least `length` stones.
#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    scratch: &mut [u64],
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    let size = board.size();
    let words = board.words();
    let upward: &mut [[u64; 8]] = &mut scratch.as_chunks_mut().0[..length];
    for row in (length..size.rows() + 1).step_by(length) {
        for first_column in (0..size.cols()).step_by(u64x8::<S>::COLUMNS) {
            let anchor_bit = board.bit(Point::new(row, 1)) + first_column;
            let Some(stones) = u64x8::load(simd, words, anchor_bit) else { continue };
            let stones = stones & u64x8::first_columns(simd, size.cols() - first_column);
            if !stones.any_set() {
                continue;
            }
            for direction in DOWNWARD {
                let step = direction.bit_step(board.stride());

                // Follow the lines upward from the stones in `row`. `upward[k]` marks the stones
                // whose lines need k more stones below `row` to reach `length`. Only the entries
                // from `min_below` on are valid.
                let mut unbroken = stones;
                let mut bit = anchor_bit;
                let mut min_below = length - 1;
                upward[min_below] = stones.into();
                for entry in upward[..min_below].iter_mut().rev() {
                    bit = bit.wrapping_sub(step);
                    let Some(row_above) = u64x8::load(simd, words, bit) else { break };
                    unbroken &= row_above;
                    if !unbroken.any_set() {
                        break;
                    }
                    *entry = unbroken.into();
                    min_below -= 1;
                }
                if row + min_below > size.rows() {
                    continue;
                }

                // Follow the lines downward from the stones in `row`. A line is a winning stretch
                // if it is unbroken for `below` rows, and `upward[below]` shows that the rest of
                // its stones lie above.
                let mut unbroken = stones;
                let mut bit = anchor_bit;
                for (below, &upper_parts) in upward.iter().enumerate() {
                    let starts = unbroken & u64x8::simd_from(simd, upper_parts);
                    if below >= min_below && starts.any_set() {
                        report_stretches(
                            board,
                            bit.wrapping_sub((length - 1) * step),
                            starts,
                            direction,
                            length,
                            on_run,
                        )?;
                    }
                    if below + 1 == length {
                        break;
                    }
                    bit += step;
                    let Some(next_row) = u64x8::load(simd, words, bit) else { break };
                    unbroken &= next_row;
                    if !unbroken.any_set() {
                        break;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}
