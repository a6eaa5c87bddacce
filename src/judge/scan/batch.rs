//! Finds the winning stretches of many small boards at once, with no branch that depends on a
//! stone.
//!
//! A stretch is exactly as long as the win length, so a longer run holds several.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2};

use super::stretch::{Found, doubling, report_stretch};
use crate::grid::board::{Batch, BatchWords, Board, ORIGIN, Word, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;

/// What one board of a batch holds, for each player.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) stones: [u32; 2],
    /// Exact for 0 and 1, and otherwise at least 2.
    pub(crate) stretches: [u32; 2],
}

/// Scans one batch after another with the same scratch memory.
pub(crate) struct BatchScanner {
    level: Level,
    /// For each direction, where a stretch starts.
    starts: [Box<BatchWords>; 4],
    /// The doubling passes between this and one of those.
    spare: Box<BatchWords>,
}

impl BatchScanner {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, starts: [(); 4].map(|()| BatchWords::new()), spare: BatchWords::new() }
    }

    /// Writes `map` of each board's tally to `results`.
    pub(crate) fn tally<T>(
        &mut self,
        batch: &Batch,
        length: usize,
        results: &mut [T],
        map: impl Fn(Tally) -> T,
    ) {
        dispatch!(self.level, simd => {
            self.find_starts(batch, length);
            self.count(simd, batch, results, map);
        });
    }

    /// Reports the runs of `board`, which is a copy of the one at `index` in the batch last
    /// tallied.
    pub(crate) fn find_runs(
        &self,
        batch: &Batch,
        index: usize,
        board: &Board,
        length: usize,
        found: &mut Found<'_>,
    ) -> ControlFlow<()> {
        let width = batch.words_per_board();
        for (direction, starts) in Direction::ALL.into_iter().zip(&self.starts) {
            let lanes = starts.0[index * width..][..width].as_flattened();
            for (lane, &tops) in lanes.iter().enumerate().filter(|&(_, &tops)| tops != 0) {
                for top in set_bits(tops).map(|bit| ORIGIN + lane / 2 * 64 + bit) {
                    report_stretch(board, Player::BOTH[lane % 2], top, direction, length, found)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn find_starts(&mut self, batch: &Batch, length: usize) {
        let used = batch.boards() * batch.words_per_board();
        for (direction, starts) in Direction::ALL.into_iter().zip(&mut self.starts) {
            if !direction.fits(batch.size(), length) {
                starts.0[..used].fill([0; 2]);
                continue;
            }
            let mut source = batch.words();
            for shift in doubling(length) {
                and_shifted(
                    &mut self.spare.0[..used],
                    source,
                    shift * direction.bit_step(batch.stride()),
                );
                std::mem::swap(starts, &mut self.spare);
                source = &starts.0;
            }
            if length == 1 {
                starts.0[..used].copy_from_slice(&batch.words()[..used]);
            }
        }
    }

    #[inline(always)]
    fn count<S: Simd, T>(
        &self,
        simd: S,
        batch: &Batch,
        results: &mut [T],
        map: impl Fn(Tally) -> T,
    ) {
        let width = batch.words_per_board();
        let used = results.len() * width;
        let ([a, b, c, d], stones) =
            (self.starts.each_ref().map(|plane| &plane.0[..used]), &batch.words()[..used]);
        for (board, result) in results.iter_mut().enumerate() {
            // All starts fold into one word. A bit that is set twice on the way is kept apart:
            // after 0b011 and 0b110, `once` is 0b111 and `twice` is 0b010. Two counts of bits then
            // tell none and one from more.
            let (mut once, mut twice) = (u64x2::splat(simd, 0), u64x2::splat(simd, 0));
            let mut counts = [0; 2];
            for index in board * width..(board + 1) * width {
                for starts in [a, b, c, d] {
                    let starts = u64x2::simd_from(simd, starts[index]);
                    twice |= once & starts;
                    once |= starts;
                }
                counts[0] += stones[index][0].count_ones();
                counts[1] += stones[index][1].count_ones();
            }
            let stretches = [
                once[0].count_ones() + twice[0].count_ones(),
                once[1].count_ones() + twice[1].count_ones(),
            ];
            *result = map(Tally { stones: counts, stretches });
        }
    }
}

/// `target = source & source >> shift`, for both players' planes. A shift of 70 is one whole word
/// and 6 bits: `target[i] = source[i] & (source[i + 1] >> 6 | source[i + 2] << 58)`.
#[inline(always)]
fn and_shifted(target: &mut [Word], source: &[Word], shift: usize) {
    let (words, offset) = (shift / 64, shift % 64);
    // A whole number of words takes nothing from the next one, and so may read the same one twice.
    let (low, high) = (source[words..].as_flattened(), source[shift.div_ceil(64)..].as_flattened());
    let lanes = target.as_flattened_mut().iter_mut().zip(source.as_flattened());
    for ((target, here), (low, high)) in lanes.zip(low.iter().zip(high)) {
        *target = here & (low >> offset | high << (offset.wrapping_neg() % 64));
    }
}
