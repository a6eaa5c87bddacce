//! Zobrist hashing that gives the same key to all symmetric images of a position.
//!
//! A 32-bit hash of each image is updated incrementally. The image with the lowest hash is the
//! *canonical* image, and the full 128-bit key is computed only for that image. If two hashes are
//! equal by chance, the position merely gets two different keys.

use crate::games::symmetry::{Permutation, inverse};
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};
use crate::solve::random::random_bits;

pub(super) struct ZobristHashes {
    pub(super) symmetries: Vec<Permutation>,
    inverses: Vec<Permutation>,
    /// The 128-bit Zobrist key of a stone, for each cell and side.
    zobrist_keys: Vec<[u128; 2]>,
    /// The 32-bit Zobrist keys, indexed by cell, then side, then symmetry. An entry is the key of a
    /// stone on the cell to which the symmetry maps that cell.
    keys_by_symmetry: Vec<i32>,
    /// For each symmetry, the 32-bit hash of the current position's image under that symmetry.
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
        let inverses = symmetries.iter().map(inverse).collect();
        let hashes = vec![0; symmetries.len()];
        Self { symmetries, inverses, zobrist_keys, keys_by_symmetry, hashes }
    }

    pub(super) fn clear(&mut self) {
        self.hashes.fill(0);
    }

    /// Updates the hashes for adding or removing a stone of `player` on `cell`.
    pub(super) fn flip(&mut self, cell: Cell, player: Player) {
        let start = (2 * usize::from(cell) + player as usize) * self.hashes.len();
        self.hashes
            .iter_mut()
            .zip(&self.keys_by_symmetry[start..])
            .for_each(|(hash, key)| *hash ^= key);
    }

    /// Returns the 128-bit key that the position shares with its rotations and reflections. Also
    /// returns the index of the symmetry that maps the position to the one of them that was hashed.
    /// `stones` must be the stones that were added with [`Self::flip`].
    pub(super) fn key<const W: usize>(&self, stones: &[Cells<W>; 2]) -> (u128, u16) {
        let least = self.hashes.iter().fold(i32::MAX, |least, &hash| least.min(hash));
        let symmetry = self.hashes.iter().position(|&hash| hash == least).unwrap_or(0);
        let images = &self.symmetries[symmetry];
        let mut key = 0;
        for (side, stones) in stones.iter().enumerate() {
            let image = |cell: Cell| usize::from(images[usize::from(cell)]);
            stones.iter().for_each(|cell| key ^= self.zobrist_keys[image(cell)][side]);
        }
        (key, symmetry as u16)
    }

    /// Returns how many symmetries leave the position unchanged, including the identity. A hash
    /// collision can make the count too high, so it must be used only as a heuristic.
    pub(super) fn symmetry_count(&self) -> usize {
        self.hashes.iter().filter(|&&hash| hash == self.hashes[0]).count()
    }

    /// Returns how many symmetries would leave the position unchanged after `player` plays on
    /// `cell`.
    pub(super) fn symmetry_count_after(&mut self, cell: Cell, player: Player) -> usize {
        self.flip(cell, player);
        let count = self.symmetry_count();
        self.flip(cell, player);
        count
    }

    /// Removes symmetric duplicates from `cells`. A cell is dropped if a symmetry of the current
    /// position maps it to a lower cell in the set.
    pub(super) fn without_images<const W: usize>(&self, cells: Cells<W>) -> Cells<W> {
        let others = self.symmetries.iter().zip(&self.hashes).skip(1);
        others.filter(|&(_, &hash)| hash == self.hashes[0]).fold(cells, |cells, (images, _)| {
            let is_first = |&cell: &Cell| {
                images[usize::from(cell)] >= cell || !cells.has(images[usize::from(cell)])
            };
            cells.iter().filter(is_first).collect()
        })
    }

    /// Maps `cell` from one position to the matching cell of a rotated or reflected copy. `from`
    /// and `to` are the symmetry indices that [`Self::key`] returns for the two positions.
    pub(super) fn map_cell(&self, cell: Cell, from: u16, to: u16) -> Cell {
        let image = self.symmetries[usize::from(from)][usize::from(cell)];
        self.inverses[usize::from(to)][usize::from(image)]
    }
}
