//! A seeded random number generator that gives the same results on every platform.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// A seeded random number generator, with helpers for ranges, choices and shuffles.
pub struct SeededRng(Pcg64Mcg);

impl SeededRng {
    /// Creates a random number generator. The same seed always gives the same sequence.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Returns a random number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Returns a random number in `range`, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        debug_assert!(!range.is_empty());
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Returns `true` with a probability of one in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Returns a random element of `choices`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Puts `items` in a random order, by the Fisher-Yates shuffle.
    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in (1..items.len()).rev() {
            items.swap(index, self.below(index + 1));
        }
    }

    /// Returns a random number in `range`. Half of the time it picks one of the two ends, because
    /// boundary values expose the most bugs.
    pub(super) fn within_favouring_ends(&mut self, range: RangeInclusive<usize>) -> usize {
        if self.one_in(2) { self.pick(&[*range.start(), *range.end()]) } else { self.within(range) }
    }

    /// Returns a random number in `range` that differs by at most 1 from 32, 64, 128 or 256,
    /// because code that uses bitsets tends to fail at those sizes. If the range has no such
    /// number, returns any number in it.
    pub(super) fn near_word_size(&mut self, range: RangeInclusive<usize>) -> usize {
        let near = [32, 64, 128, 256].into_iter().flat_map(|size| size - 1..=size + 1);
        let near: Vec<usize> = near.filter(|number| range.contains(number)).collect();
        if near.is_empty() { self.within(range) } else { self.pick(&near) }
    }

    /// Returns the numbers in `0..count` in a pseudo-random order, using constant memory.
    pub(super) fn permutation(&mut self, count: usize) -> impl Iterator<Item = usize> + use<> {
        // A linear congruential generator with a full period visits each number below a power of
        // two exactly once. `count` is rounded up to such a power, and the numbers from `count`
        // upwards are then filtered out.
        let mask = count.next_power_of_two() as u64 - 1;
        let (multiplier, increment) = (self.0.next_u64() << 2 | 1, self.0.next_u64() | 1);
        let next =
            move |state: &u64| Some(state.wrapping_mul(multiplier).wrapping_add(increment) & mask);
        let states = std::iter::successors(Some(self.0.next_u64() & mask), next);
        states.map(|state| state as usize).filter(move |&number| number < count).take(count)
    }
}
