//! Columns and diagonals on any board. The carried stones stay in place, and each direction reads
//! the other rows at its own slant, a strip at a time.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::anchor::{DESCENDING, Strip, report};
use super::stretch::Found;
use crate::grid::board::Board;
use crate::grid::geometry::Point;

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    trail: &mut [u64],
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let (size, words) = (board.size(), board.words());
    let trail: &mut [[u64; 8]] = &mut trail.as_chunks_mut().0[..length];
    for row in (length..size.rows() + 1).step_by(length) {
        for skipped in (0..size.cols()).step_by(u64x8::<S>::COLUMNS) {
            let anchor = board.bit(Point::new(row, 1)) + skipped;
            let Some(stones) = u64x8::at(simd, words, anchor) else { continue };
            let stones = stones & u64x8::mask(simd, size.cols() - skipped);
            if !stones.any() {
                continue;
            }
            for direction in DESCENDING {
                let step = direction.bit_step(board.stride());

                // `trail[k]` holds the stones that lack only k more below. None lacks fewer than
                // `least`.
                let (mut alive, mut bit, mut least) = (stones, anchor, length - 1);
                trail[least] = stones.into();
                for marks in trail[..least].iter_mut().rev() {
                    bit = bit.wrapping_sub(step);
                    let Some(above) = u64x8::at(simd, words, bit) else { break };
                    alive &= above;
                    if !alive.any() {
                        break;
                    }
                    (*marks, least) = (alive.into(), least - 1);
                }
                if row + least > size.rows() {
                    continue;
                }

                let (mut alive, mut bit) = (stones, anchor);
                for (below, &marks) in trail.iter().enumerate() {
                    let hits = alive & u64x8::simd_from(simd, marks);
                    if below >= least && hits.any() {
                        report(
                            board,
                            bit.wrapping_sub((length - 1) * step),
                            hits,
                            direction,
                            length,
                            found,
                        )?;
                    }
                    if below + 1 == length {
                        break;
                    }
                    bit += step;
                    let Some(next) = u64x8::at(simd, words, bit) else { break };
                    alive &= next;
                    if !alive.any() {
                        break;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}
