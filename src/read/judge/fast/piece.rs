//! Up to 64 bytes of text whose cells are left open, and whose other bytes are known.
//!
//! ```text
//! x     = (text == 'X') & cells
//! o     = (text == 'O') & cells
//! same  = text == the text of an empty board
//! wrong = used & !(x | o | same)
//! ```
//!
//! Blanks between cells have no place in a plane, so their bits are closed up afterwards.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x2};

use super::spelling::Spelling;
use crate::grid::board::{Word, low_bits, set_bits};

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// The text that an empty board would have.
    text: [u8; 64],
    /// A bit for each byte that is a cell.
    cells: u64,
    /// A bit for each byte that belongs to the piece.
    used: u64,
    /// For k from 0 to 5, the bits that go down by 2^k in that step of [`Self::close_up`].
    moving: [u64; 6],
}

impl Piece {
    /// A piece with the layout of `sample`. Only the bytes in `kept` get a bit in the planes.
    pub(super) fn new(sample: &[u8], spelling: Spelling, kept: u64) -> Self {
        let mut piece =
            Self { text: [0; 64], cells: 0, used: low_bits(sample.len()), moving: [0; 6] };
        for (bit, &byte) in sample.iter().enumerate() {
            let is_cell = spelling.has(byte);
            piece.text[bit] = if is_cell { spelling.empty } else { byte };
            piece.cells |= u64::from(is_cell) << bit;
        }
        for (target, bit) in set_bits(kept).enumerate() {
            let distance = bit - target;
            for step in set_bits(distance as u64) {
                // The steps before this one have covered the distance's lower bits.
                piece.moving[step] |= 1 << (bit - distance % (1 << step));
            }
        }
        piece
    }

    /// A piece of `count` unspaced cases, each with this `lead` and with the layout of these `rows`.
    pub(super) fn repeated(lead: &[u8], rows: &[u8], spelling: Spelling, count: usize) -> Self {
        let (rows_piece, bytes) = (Self::new(rows, spelling, 0), lead.len() + rows.len());
        let mut piece = Self { cells: 0, used: low_bits(count * bytes), ..rows_piece };
        for start in (0..count).map(|case| case * bytes) {
            let text = lead.iter().chain(&rows_piece.text[..rows.len()]);
            piece.text[start..].iter_mut().zip(text).for_each(|(slot, &byte)| *slot = byte);
            piece.cells |= rows_piece.cells << (start + lead.len());
        }
        piece
    }

    /// Returns the stones in `bytes`, and a bit for each byte that does not match.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&self, simd: S, spelling: Spelling, bytes: &[u8]) -> (Word, u64) {
        let bytes = u8x64::from_slice(simd, &bytes[..64]);
        let [x, o] = spelling.stones_in(bytes);
        let (x, o) = (x & self.cells, o & self.cells);
        let same = bytes.simd_eq(u8x64::simd_from(simd, self.text)).to_bitmask();
        ([x, o], self.used & !(x | o | same))
    }

    /// Moves each bit down by the number of blanks below it, a binary digit of that number at a time.
    ///
    /// ```text
    /// text        X   O   X   X      (lowest bit first)
    /// distance    0   1   2   3
    /// by 1        X O     X X
    /// by 2        X O X X
    /// ```
    #[inline(always)]
    pub(super) fn close_up<S: Simd>(&self, simd: S, stones: Word) -> Word {
        let mut stones = u64x2::simd_from(simd, stones);
        for (step, moving) in self.moving.into_iter().enumerate() {
            let moved = stones & moving;
            stones = stones ^ moved | moved >> (1 << step);
        }
        stones.into()
    }
}
