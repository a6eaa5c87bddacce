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

/// For one board, each player's number of stones and of stretches (exactly m stones in a line).
/// Both arrays are indexed by `Player as usize`.
#[derive(Clone, Copy)]
pub(crate) struct BoardCounts {
    pub(crate) stones: [u32; 2],
    /// Each player's number of stretches (exactly m stones in a line). The values 0 and 1 are
    /// exact, and any higher value only means "two or more".
    pub(crate) stretches: [u32; 2],
}

/// Finds the winning lines on many small boards at once. It reuses its scratch memory from one
/// batch of boards to the next.
pub(crate) struct BatchScanner {
    level: Level,
    /// For each direction, a bitmap of the cells at which m stones in a line start. Each bitmap
    /// covers all boards of a batch, and is laid out like the batch's own bitboards.
    stretch_starts: [Box<BatchWords>; 4],
    /// The buffer that receives `bits & (bits >> shift)` while one of the bitmaps in
    /// `stretch_starts` is computed. After each such step, it is swapped with that bitmap.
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

    /// For each board of `batch`, counts each player's stones and stretches (exactly `length`
    /// stones in a line). Passes those counts to `map`, and stores its result in the board's
    /// element of `results`.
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

    /// Calls `on_run` for each winning run of the board at `index` in `batch`. It reuses the
    /// bitmaps that the last call of [`Self::count_boards`] computed, so that call must have been
    /// for the same batch. `board` must be a copy of the board at `index`.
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

    /// Marks in `self.stretch_starts` each cell of `batch` at which `length` stones in a line
    /// start.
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

    /// For each board of `batch`, counts each player's stones, and the stretches (exactly m stones
    /// in a line) whose first cells are marked in `self.stretch_starts`. Passes those counts to
    /// `map`, and stores its result in the board's element of `results`.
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
            // Each set bit of `self.stretch_starts` is one line of m stones, and it matters only
            // whether a player has none, one or more. So, to save popcounts, all of this board's
            // words of those bitmaps are ORed into `once`, and a bit that is set a second time is
            // recorded in `twice`. The popcounts of `once` and `twice` then add up to 0, 1, or at
            // least 2.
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

/// Computes `target = source & (source >> shift)`, treating each player's bitboard as one long
/// integer.
///
/// For example, a shift of 70 is one whole word and 6 bits, which gives
/// `target[i] = source[i] & (source[i + 1] >> 6 | source[i + 2] << 58)`.
#[inline(always)]
fn and_shifted(target: &mut [Word], source: &[Word], shift: usize) {
    let (whole_words, offset) = (shift / 64, shift % 64);
    // Each shifted word is put together from two neighbouring source words, `low` and `high`. If
    // `shift` is a multiple of 64, they are the same word and both are shifted by 0, so that case
    // needs no branch.
    let low = source[whole_words..].as_flattened();
    let high = source[shift.div_ceil(64)..].as_flattened();
    let lanes = target.as_flattened_mut().iter_mut().zip(source.as_flattened());
    for ((target, here), (low, high)) in lanes.zip(low.iter().zip(high)) {
        *target = here & (low >> offset | high << (offset.wrapping_neg() % 64));
    }
}
