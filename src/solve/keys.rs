//! Gives a position one key, which all of its images under the game's symmetries share.
//!
//! Each image has a small sum of random numbers, under exclusive or, which is kept up as stones come
//! and go. The image with the least sum stands for all, and only its key is worked out. If two sums
//! are equal by chance, a position merely gets two keys.

use super::cells::{Cell, Cells};
use crate::games::symmetry::{Permutation, inverse};
use crate::grid::player::Player;

pub(super) type Key = u128;

pub(super) struct Keys<const W: usize> {
    pub(super) symmetries: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// For each cell and side, its part of a key.
    salts: Vec<[Key; 2]>,
    /// For each cell and side, its part of each image's sum.
    terms: Vec<i32>,
    sums: Vec<i32>,
    stones: [Cells<W>; 2],
}

/// A fixed, well-mixed number for each `seed`: the finaliser of SplitMix64, twice.
pub(super) fn salt(seed: usize) -> Key {
    let mix = |mut bits: u64| {
        bits = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Key::from(bits ^ bits >> 31)
    };
    mix(2 * seed as u64 + 1) << 64 | mix(2 * seed as u64 + 2)
}

impl<const W: usize> Keys<W> {
    pub(super) fn new(cells: usize, symmetries: Vec<Permutation>) -> Self {
        let salts: Vec<[Key; 2]> =
            (0..cells).map(|cell| [0, 1].map(|side| salt(2 * cell + side))).collect();
        let mut terms = Vec::with_capacity(2 * cells * symmetries.len());
        for (cell, side) in (0..cells).flat_map(|cell| [(cell, 0), (cell, 1)]) {
            // The table takes a key's lowest bits, which must not lean towards the least.
            terms.extend(
                symmetries.iter().map(|it| (salts[usize::from(it[cell])][side] >> 96) as i32),
            );
        }
        let (inverses, sums) =
            (symmetries.iter().map(inverse).collect(), vec![0; symmetries.len()]);
        Self { symmetries, inverses, salts, terms, sums, stones: [Cells::NONE; 2] }
    }

    pub(super) fn clear(&mut self) {
        self.sums.fill(0);
        self.stones = [Cells::NONE; 2];
    }

    /// Puts a stone of `player` on `cell`, or takes it off again.
    pub(super) fn flip(&mut self, cell: Cell, player: Player) {
        let terms = &self.terms[(2 * usize::from(cell) + player as usize) * self.sums.len()..];
        self.sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum ^= term);
        self.stones[player as usize].flip(cell);
    }

    /// The key, and the symmetry that gives the image which it is the key of.
    pub(super) fn key(&self) -> (Key, u16) {
        let least = self.sums.iter().fold(i32::MAX, |least, &sum| least.min(sum));
        let symmetry = self.sums.iter().position(|&sum| sum == least).unwrap_or(0);
        let (images, mut key) = (&self.symmetries[symmetry], 0);
        for (side, stones) in self.stones.iter().enumerate() {
            stones
                .iter()
                .for_each(|cell| key ^= self.salts[usize::from(images[usize::from(cell)])][side]);
        }
        (key, symmetry as u16)
    }

    /// Takes a cell of the position whose symmetry is `from` to the same position's with `to`.
    pub(super) fn carry(&self, cell: Cell, from: u16, to: u16) -> Cell {
        let image = self.symmetries[usize::from(from)][usize::from(cell)];
        self.inverses[usize::from(to)][usize::from(image)]
    }
}
