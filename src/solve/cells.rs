//! Sets of cells, a bit each in reading order.

use std::ops::{BitAnd, BitOrAssign};

use crate::grid::board::set_bits;

/// A cell's place in reading order, from 0.
pub(super) type Cell = u16;

/// Up to `64 * W` cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells<const W: usize>([u64; W]);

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
    pub(super) fn flip(&mut self, cell: Cell) {
        self.0[usize::from(cell) / 64 % W] ^= 1 << (cell % 64);
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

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

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const W: usize> BitOrAssign for Cells<W> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }
}
