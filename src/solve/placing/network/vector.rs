//! The fixed-size vector of floats that every layer of the neural network works on.
//!
//! Each operation processes the lanes in a fixed order, so its result is the same on every machine.

use std::ops::{Add, AddAssign, Mul};

pub(crate) const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Vector(pub(in crate::solve::placing) [f32; LANES]);

impl Vector {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(crate) fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        self.zip(other, |a, b| if a > b { a } else { b })
    }

    /// Replaces each negative lane with 0.
    #[inline(always)]
    pub(crate) fn relu(self) -> Self {
        self.max(Self::ZERO)
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32 {
        let mut sums = [0.0; 8];
        for chunk in (self * other).0.as_chunks::<8>().0 {
            for lane in 0..8 {
                sums[lane] += chunk[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }

    /// Multiplies this row vector by `matrix`, which is given as an array of rows.
    #[inline(always)]
    pub(crate) fn times(&self, matrix: &[Self; LANES]) -> Self {
        let mut product = Self::ZERO;
        for (&row, &factor) in matrix.iter().zip(&self.0) {
            product += row * factor;
        }
        product
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign for Vector {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; LANES])
    }
}
