//! A seeded pseudo-random number generator, which makes training reproducible.

use crate::solve::random::random_bits;

pub(super) struct Rng {
    count: usize,
}

impl Rng {
    pub(super) fn new(seed: usize) -> Self {
        Self { count: random_bits(seed) as usize / 4 }
    }

    /// Returns a random integer in `0..bound`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.count += 1;
        random_bits(self.count) as usize % bound
    }

    /// Returns a random number in `0.0..1.0`.
    pub(super) fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// Picks one of `choices` at random, with a probability proportional to its weight. `choices`
    /// must not be empty.
    pub(super) fn pick<T: Copy>(&mut self, choices: &[(T, f32)]) -> T {
        let mut left = self.fraction() * choices.iter().map(|(_, weight)| weight).sum::<f32>();
        for &(choice, weight) in choices {
            left -= weight;
            if left < 0.0 {
                return choice;
            }
        }
        choices[0].0
    }
}
