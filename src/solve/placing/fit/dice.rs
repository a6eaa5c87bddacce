//! Seeded choices.

use crate::solve::random::random_bits;

pub(super) struct Dice {
    count: usize,
}

impl Dice {
    pub(super) fn new(seed: usize) -> Self {
        Self { count: random_bits(seed) as usize / 4 }
    }

    /// A number from 0 up to, but not including, `bound`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.count += 1;
        random_bits(self.count) as usize % bound
    }

    /// A number from 0 up to, but not including, 1.
    pub(super) fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// One of `choices`, which are not empty, with a chance in proportion to its weight.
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
