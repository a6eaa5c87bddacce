//! Finds the winning stretches of many small boards at once, with no branch that depends on a stone.
//!
//! A stretch is exactly as long as the win length, so a longer run holds several.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::doubling;
use crate::board::{Batch, Word};
use crate::geometry::Direction;

/// What one board of a batch holds, for each player.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) stones: [u32; 2],
    /// Exact for 0 and 1, and otherwise at least 2.
    pub(crate) stretches: [u32; 2],
}

/// Scans one batch after another with the same scratch memory.
pub(crate) struct BatchScanner {
    level: Level,
    /// Two planes for the doubling to pass between.
    scratch: [Vec<u64>; 2],
    /// Where a stretch starts.
    once: Vec<u64>,
    /// Where stretches start in two directions or more.
    twice: Vec<u64>,
}

impl BatchScanner {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, scratch: Default::default(), once: Vec::new(), twice: Vec::new() }
    }

    /// Writes `map` of each board's tally to `results`.
    pub(crate) fn tally<T>(
        &mut self,
        batch: &Batch,
        length: usize,
        results: &mut [T],
        map: impl Fn(Tally) -> T,
    ) {
        let lanes = batch.words().as_flattened().len();
        self.scratch
            .iter_mut()
            .chain([&mut self.once, &mut self.twice])
            .for_each(|plane| plane.resize(lanes, 0));
        dispatch!(self.level, simd => match batch.words_per_board() {
            1 => {
                self.mark_within_words(simd, batch, length);
                self.count(batch, 1, results, map);
            }
            width => {
                self.mark_across_words(batch, length);
                self.count(batch, width, results, map);
            }
        });
    }

    /// For boards of one word, whose doubling never leaves the registers.
    #[inline(always)]
    fn mark_within_words<S: Simd>(&mut self, simd: S, batch: &Batch, length: usize) {
        let lanes = (2 * batch.boards()).next_multiple_of(8);
        let (once, twice) = (&mut self.once[..lanes], &mut self.twice[..lanes]);
        once.fill(0);
        twice.fill(0);
        for step in steps(batch, length) {
            let stones = batch.words().as_flattened().chunks_exact(8);
            for ((stones, once), twice) in
                stones.zip(once.chunks_exact_mut(8)).zip(twice.chunks_exact_mut(8))
            {
                let mut starts = u64x8::from_slice(simd, stones);
                for shift in doubling(length) {
                    starts &= starts >> (shift * step) as u32;
                }
                let seen = u64x8::from_slice(simd, once);
                (u64x8::from_slice(simd, twice) | seen & starts).store_slice(twice);
                (seen | starts).store_slice(once);
            }
        }
    }

    #[inline(always)]
    fn mark_across_words(&mut self, batch: &Batch, length: usize) {
        let lanes = 2 * batch.boards() * batch.words_per_board();
        let (once, twice) = (&mut self.once[..lanes], &mut self.twice[..lanes]);
        once.fill(0);
        twice.fill(0);
        let [starts, spare] = &mut self.scratch;
        for step in steps(batch, length) {
            let mut source = batch.words().as_flattened();
            for shift in doubling(length) {
                and_shifted(&mut spare[..lanes], source, shift * step);
                std::mem::swap(starts, spare);
                source = starts;
            }
            for ((once, twice), starts) in once.iter_mut().zip(&mut *twice).zip(source) {
                *twice |= *once & starts;
                *once |= starts;
            }
        }
    }

    #[inline(always)]
    fn count<T>(&self, batch: &Batch, width: usize, results: &mut [T], map: impl Fn(Tally) -> T) {
        let [once, twice]: [&[Word]; 2] = [self.once.as_chunks().0, self.twice.as_chunks().0];
        let marks = once.chunks_exact(width).zip(twice.chunks_exact(width));
        let boards = batch.words().chunks_exact(width).zip(marks);
        for (result, (stones, (once, twice))) in results.iter_mut().zip(boards) {
            let mut tally = Tally::default();
            for index in 0..width {
                for side in 0..2 {
                    tally.stones[side] += stones[index][side].count_ones();
                    tally.stretches[side] +=
                        once[index][side].count_ones() + twice[index][side].count_ones();
                }
            }
            *result = map(tally);
        }
    }
}

/// The step of each direction in which a stretch fits on the board.
fn steps(batch: &Batch, length: usize) -> impl Iterator<Item = usize> {
    let fits = move |direction: &Direction| direction.fits(batch.size(), length);
    Direction::ALL.into_iter().filter(fits).map(|direction| direction.bit_step(batch.stride()))
}

/// `target = source & source >> shift`, for both players' planes.
#[inline(always)]
fn and_shifted(target: &mut [u64], source: &[u64], shift: usize) {
    let (ahead, offset) = (&source[shift / 64 * 2..], shift % 64);
    for ((target, here), (low, high)) in
        target.iter_mut().zip(source).zip(ahead.iter().zip(&ahead[2..]))
    {
        *target = here & (low >> offset | high << 1 << (63 - offset));
    }
}
