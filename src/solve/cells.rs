//! Fixed-size bitsets of cells, which also serve as bitboards.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use crate::grid::board::set_bits;

/// The index of a cell, counting from 0. Cells are numbered in reading order, except in the gravity
/// engine's bitboards, which go column by column.
pub(super) type Cell = u16;

/// A bitset of up to `64 * W` cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Cells<W> {
    pub(super) const NONE: Self = Self([0; W]);
    pub(super) const ALL: Self = Self([u64::MAX; W]);

    #[inline]
    pub(super) fn has(&self, cell: Cell) -> bool {
        self.0[usize::from(cell) / 64 % W] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn add(&mut self, cell: Cell) {
        self.0[usize::from(cell) / 64 % W] |= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[usize::from(cell) / 64 % W] &= !(1 << (cell % 64));
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<Cell> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some((index * 64) as Cell + self.0[index].trailing_zeros() as Cell)
    }

    #[inline]
    pub(super) fn without(mut self, cell: Cell) -> Self {
        self.remove(cell);
        self
    }

    #[inline]
    pub(super) fn words(self) -> [u64; W] {
        self.0
    }

    /// Subtracts `other` from `self`, treating each bitset as one wide binary number.
    #[inline]
    pub(super) fn wrapping_sub(self, other: Self) -> Self {
        let mut borrow = false;
        Self(std::array::from_fn(|index| {
            let difference;
            (difference, borrow) = self.0[index].borrowing_sub(other.0[index], borrow);
            difference
        }))
    }

    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        (0..W).flat_map(move |index| {
            set_bits(self.0[index]).map(move |bit| (index * 64 + bit) as Cell)
        })
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.add(cell));
        set
    }
}

/// Implements a bitwise operator for `Cells` by applying it to each word.
macro_rules! bitwise {
    ($operator:ident, $method:ident) => {
        impl<const W: usize> $operator for Cells<W> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    };
}

bitwise!(BitAnd, bitand);
bitwise!(BitOr, bitor);
bitwise!(BitXor, bitxor);

impl<const W: usize> BitOrAssign for Cells<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> Not for Cells<W> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

/// Shifts the whole bitset towards higher cell indices. The shift must be less than `64 * W`.
impl<const W: usize> Shl<usize> for Cells<W> {
    type Output = Self;

    #[inline]
    fn shl(self, count: usize) -> Self {
        let (words, bits) = (count / 64 % W, count % 64);
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            let from = index.wrapping_sub(words);
            word(from) << bits | word(from.wrapping_sub(1)) >> 1 >> (63 - bits)
        }))
    }
}

/// Shifts the whole bitset towards lower cell indices. The shift must be less than `64 * W`.
impl<const W: usize> Shr<usize> for Cells<W> {
    type Output = Self;

    #[inline]
    fn shr(self, count: usize) -> Self {
        let (words, bits) = (count / 64 % W, count % 64);
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            word(index + words) >> bits | word(index + words + 1) << 1 << (63 - bits)
        }))
    }
}
