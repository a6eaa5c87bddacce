//! Finds vertical and diagonal runs on boards of any width. `anchor.rs` describes the algorithm.
//!
//! The scan follows lines of stones up and down from every m-th row, 256 columns and one direction
//! at a time. It keeps a mask of the lines that are still unbroken, and never shifts that mask. To
//! follow a diagonal, it instead loads each further row from one column more to the left or right.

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

                // Follow `direction` upward from each stone in `row`, for as long as the line holds
                // the same player's stones. `upward[k]` marks the stones whose lines would reach
                // `length` with k more stones below `row`. Only `upward[min_below..]` is filled in.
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

                // Now follow `direction` downward from each stone in `row`. A line has `length`
                // stones if it continues for `below` rows down, and `upward[below]` shows that it
                // has the remaining stones above `row`.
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
