//! Columns and diagonals on any board. The carried stones stay in place, and each direction reads the
//! other rows at its own slant, a strip at a time.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Found;
use super::anchor::{DESCENDING, Marks, STRIP, any, report, stones, window};
use crate::board::Board;
use crate::geometry::Point;

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    trail: &mut [Marks],
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let (size, words, trail) = (board.size(), board.words(), &mut trail[..length]);
    for row in (length..size.rows() + 1).step_by(length) {
        for skipped in (0..size.cols()).step_by(STRIP) {
            let anchor = board.bit(Point::new(row, 1)) + skipped;
            let Some(stones) = stones(simd, words, anchor, size.cols() - skipped) else { continue };
            if !any(stones) {
                continue;
            }
            for direction in DESCENDING {
                let step = direction.bit_step(board.stride());

                // `trail[k]` holds the stones that lack only k more below. None lacks fewer than `least`.
                let (mut alive, mut bit, mut least) = (stones, anchor, length);
                for marks in trail.iter_mut().rev() {
                    (*marks, least, bit) = (alive.into(), least - 1, bit.wrapping_sub(step));
                    let Some(above) = window(simd, words, bit) else { break };
                    alive &= above;
                    if !any(alive) {
                        break;
                    }
                }
                if row + least > size.rows() {
                    continue;
                }

                let (mut alive, mut bit) = (stones, anchor);
                for (below, &marks) in trail.iter().enumerate() {
                    if below >= least && any(alive & u64x4::simd_from(simd, marks)) {
                        let origin = bit.wrapping_sub((length - 1) * step);
                        report(
                            board,
                            origin,
                            alive & u64x4::simd_from(simd, marks),
                            direction,
                            length,
                            found,
                        )?;
                    }
                    bit += step;
                    let Some(next) = window(simd, words, bit) else { break };
                    alive &= next;
                    if !any(alive) {
                        break;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}
