//! Zobrist hashing. A position gets one key, which all of its images under the game's symmetries share.
//!
//! Each image has a short hash, which is kept up as stones come and go. The image with the least hash is the
//! *canonical* one, and only its full key is worked out. If two hashes are equal by chance, a position merely gets
//! two keys.

use crate::games::symmetry::{Permutation, inverse};
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};
use crate::solve::random::random_bits;

pub(super) struct ZobristHashes {
    pub(super) symmetries: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// For each cell and side, its part of a full key.
    zobrist_keys: Vec<[u128; 2]>,
    /// For each cell and side, its part of each image's hash.
    keys_by_symmetry: Vec<i32>,
    /// The hash of each image.
    hashes: Vec<i32>,
}

impl ZobristHashes {
    pub(super) fn new(cells: usize, symmetries: Vec<Permutation>) -> Self {
        let zobrist_keys: Vec<[u128; 2]> =
            (0..cells).map(|cell| [0, 1].map(|side| random_bits(2 * cell + side))).collect();
        let mut keys_by_symmetry = Vec::with_capacity(2 * cells * symmetries.len());
        for (cell, side) in (0..cells).flat_map(|cell| [(cell, 0), (cell, 1)]) {
            let key = |images: &Permutation| zobrist_keys[usize::from(images[cell])][side];
            keys_by_symmetry.extend(symmetries.iter().map(|images| (key(images) >> 96) as i32));
        }
        let (inverses, hashes) =
            (symmetries.iter().map(inverse).collect(), vec![0; symmetries.len()]);
        Self { symmetries, inverses, zobrist_keys, keys_by_symmetry, hashes }
    }

    pub(super) fn clear(&mut self) {
        self.hashes.fill(0);
    }

    /// Puts a stone of `player` on `cell`, or takes it off again.
    pub(super) fn flip(&mut self, cell: Cell, player: Player) {
        let start = (2 * usize::from(cell) + player as usize) * self.hashes.len();
        self.hashes
            .iter_mut()
            .zip(&self.keys_by_symmetry[start..])
            .for_each(|(hash, key)| *hash ^= key);
    }

    /// The key of the position that has these `stones`, and the symmetry that takes it to its canonical image.
    pub(super) fn key<const W: usize>(&self, stones: &[Cells<W>; 2]) -> (u128, u16) {
        let least = self.hashes.iter().fold(i32::MAX, |least, &hash| least.min(hash));
        let symmetry = self.hashes.iter().position(|&hash| hash == least).unwrap_or(0);
        let (images, mut key) = (&self.symmetries[symmetry], 0);
        for (side, stones) in stones.iter().enumerate() {
            let image = |cell: Cell| usize::from(images[usize::from(cell)]);
            stones.iter().for_each(|cell| key ^= self.zobrist_keys[image(cell)][side]);
        }
        (key, symmetry as u16)
    }

    /// How many symmetries leave the position as it is, the identity included. Equal hashes may make it too high,
    /// so this only guides the search.
    pub(super) fn symmetry_count(&self) -> usize {
        self.hashes.iter().filter(|&&hash| hash == self.hashes[0]).count()
    }

    /// The same, once `player` has a stone on `cell`.
    pub(super) fn symmetry_count_after(&mut self, cell: Cell, player: Player) -> usize {
        self.flip(cell, player);
        let count = self.symmetry_count();
        self.flip(cell, player);
        count
    }

    /// `cells` without each that such a symmetry takes to an earlier one of them.
    pub(super) fn without_images<const W: usize>(&self, cells: Cells<W>) -> Cells<W> {
        let others = self.symmetries.iter().zip(&self.hashes).skip(1);
        others.filter(|&(_, &hash)| hash == self.hashes[0]).fold(cells, |cells, (images, _)| {
            let is_first = |&cell: &Cell| {
                images[usize::from(cell)] >= cell || !cells.has(images[usize::from(cell)])
            };
            cells.iter().filter(is_first).collect()
        })
    }

    /// Takes a cell of the position whose symmetry is `from` to the same position's with `to`.
    pub(super) fn carry(&self, cell: Cell, from: u16, to: u16) -> Cell {
        let image = self.symmetries[usize::from(from)][usize::from(cell)];
        self.inverses[usize::from(to)][usize::from(image)]
    }
}
