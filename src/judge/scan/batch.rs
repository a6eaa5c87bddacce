//! Finds the winning stretches of many small boards at once, without any branch that depends on the
//! stones.
//!
//! A stretch is exactly m of one player's stones in a line, so a longer run holds several.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x2};

use super::stretch::{OnRun, doubling_shifts, report_stretch};
use crate::grid::board::{Batch, BatchWords, Board, ORIGIN, Word, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;

/// The numbers of stones and of winning stretches on one board of a batch. Both arrays are indexed
/// by `Player as usize`.
#[derive(Clone, Copy)]
pub(crate) struct BoardCounts {
    pub(crate) stones: [u32; 2],
    /// Each player's number of winning stretches. The values 0 and 1 are exact, and any higher
    /// value only means "two or more".
    pub(crate) stretches: [u32; 2],
}

/// A scanner for batches of small boards, which reuses its scratch memory from batch to batch.
pub(crate) struct BatchScanner {
    level: Level,
    /// For each direction, a bitmap of the cells at which a winning stretch starts. Each bitmap has
    /// the same layout as the batch.
    stretch_starts: [Box<BatchWords>; 4],
    /// The output buffer for one shift-and-AND pass. After each pass it is swapped with the bitmap
    /// of stretch starts that is being computed.
    scratch: Box<BatchWords>,
}

impl BatchScanner {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            level,
            stretch_starts: [(); 4].map(|()| BatchWords::new()),
            scratch: BatchWords::new(),
        }
    }

    /// Counts the stones and the stretches of `length` on each board of `batch`, and stores
    /// `map(counts)` in that board's element of `results`.
    pub(crate) fn count_boards<T>(
        &mut self,
        batch: &Batch,
        length: usize,
        results: &mut [T],
        map: impl Fn(BoardCounts) -> T,
    ) {
        dispatch!(self.level, simd => {
            self.find_stretch_starts(batch, length);
            self.count_stones_and_stretches(simd, batch, results, map);
        });
    }

    /// Reports the winning runs of the board at `index` in `batch`, reusing the stretches found by
    /// the last call of [`Self::count_boards`]. That call must have been for the same batch, and
    /// `board` must be a copy of the board at `index`.
    pub(crate) fn find_runs(
        &self,
        batch: &Batch,
        index: usize,
        board: &Board,
        length: usize,
        on_run: &mut OnRun<'_>,
    ) -> ControlFlow<()> {
        let words_per_board = batch.words_per_board();
        for (direction, starts) in Direction::ALL.into_iter().zip(&self.stretch_starts) {
            let lanes = starts.0[index * words_per_board..][..words_per_board].as_flattened();
            for (lane, &start_bits) in
                lanes.iter().enumerate().filter(|&(_, &start_bits)| start_bits != 0)
            {
                for start in set_bits(start_bits).map(|bit| ORIGIN + lane / 2 * 64 + bit) {
                    report_stretch(
                        board,
                        Player::BOTH[lane % 2],
                        start,
                        direction,
                        length,
                        on_run,
                    )?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Fills `self.stretch_starts` with the first cell of every stretch of `length` in `batch`.
    #[inline(always)]
    fn find_stretch_starts(&mut self, batch: &Batch, length: usize) {
        let used_words = batch.boards() * batch.words_per_board();
        for (direction, starts) in Direction::ALL.into_iter().zip(&mut self.stretch_starts) {
            if !direction.fits(batch.size(), length) {
                starts.0[..used_words].fill([0; 2]);
                continue;
            }
            let mut source = batch.words();
            for shift in doubling_shifts(length) {
                and_shifted(
                    &mut self.scratch.0[..used_words],
                    source,
                    shift * direction.bit_step(batch.stride()),
                );
                std::mem::swap(starts, &mut self.scratch);
                source = &starts.0;
            }
            if length == 1 {
                starts.0[..used_words].copy_from_slice(&batch.words()[..used_words]);
            }
        }
    }

    /// Counts each board's stones and the stretches marked in `self.stretch_starts`, and stores
    /// `map(counts)` in that board's element of `results`.
    #[inline(always)]
    fn count_stones_and_stretches<S: Simd, T>(
        &self,
        simd: S,
        batch: &Batch,
        results: &mut [T],
        map: impl Fn(BoardCounts) -> T,
    ) {
        let words_per_board = batch.words_per_board();
        let used_words = results.len() * words_per_board;
        let [rows, columns, diagonals, antidiagonals] =
            self.stretch_starts.each_ref().map(|plane| &plane.0[..used_words]);
        let stones = &batch.words()[..used_words];
        for (board, result) in results.iter_mut().enumerate() {
            // To save popcounts, all of a board's bitmaps of stretch starts are ORed into `once`,
            // and any bit that is set a second time is recorded in `twice`. After 0b011 and 0b110,
            // `once` is 0b111 and `twice` is 0b010. The sum of the two popcounts then distinguishes
            // no stretch, one stretch, and more than one.
            let (mut once, mut twice) = (u64x2::splat(simd, 0), u64x2::splat(simd, 0));
            let mut stone_counts = [0; 2];
            for index in board * words_per_board..(board + 1) * words_per_board {
                for starts in [rows, columns, diagonals, antidiagonals] {
                    let starts = u64x2::simd_from(simd, starts[index]);
                    twice |= once & starts;
                    once |= starts;
                }
                stone_counts[0] += stones[index][0].count_ones();
                stone_counts[1] += stones[index][1].count_ones();
            }
            let stretches = [
                once[0].count_ones() + twice[0].count_ones(),
                once[1].count_ones() + twice[1].count_ones(),
            ];
            *result = map(BoardCounts { stones: stone_counts, stretches });
        }
    }
}

/// Computes `target = source & (source >> shift)`, treating each player's bit plane as one long
/// integer.
///
/// For example, a shift of 70 is one whole word and 6 bits, which gives
/// `target[i] = source[i] & (source[i + 1] >> 6 | source[i + 2] << 58)`.
#[inline(always)]
fn and_shifted(target: &mut [Word], source: &[Word], shift: usize) {
    let (whole_words, offset) = (shift / 64, shift % 64);
    // If `shift` is a multiple of 64, `low` and `high` are the same word and both are shifted by 0,
    // so that case needs no branch.
    let low = source[whole_words..].as_flattened();
    let high = source[shift.div_ceil(64)..].as_flattened();
    let lanes = target.as_flattened_mut().iter_mut().zip(source.as_flattened());
    for ((target, here), (low, high)) in lanes.zip(low.iter().zip(high)) {
        *target = here & (low >> offset | high << (offset.wrapping_neg() % 64));
    }
}
