//! Matches up to 64 bytes of text against a template in which cells are wildcards and all other
//! bytes are fixed. Each mask below has one bit for each byte. `cells` selects the template's
//! cells, and `used` selects all its bytes.
//!
//! ```text
//! x          = (text == 'X') & cells
//! o          = (text == 'O') & cells
//! same       = text == the text of an empty board
//! mismatches = used & !(x | o | same)
//! ```
//!
//! A bitboard has no bits for spacing between cells, so those bits are removed after matching.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x2};

use super::mark_bytes::MarkBytes;
use crate::grid::board::{Word, low_bits, set_bits};

/// Up to 64 bytes of expected text, in which each cell may hold any of the three marks.
#[derive(Clone, Copy)]
pub(super) struct Template {
    /// The bytes that the input is compared with, in which every cell is written as an empty cell.
    text: [u8; 64],
    /// A mask with bit i set if byte i of the template is a cell.
    cells: u64,
    /// A mask with bit i set if byte i lies within the template, which may be shorter than 64
    /// bytes.
    used: u64,
    /// The masks with which [`Self::compress`] removes the bits of the spacing between cells, in
    /// six shifting steps. Entry k selects the bits that step k shifts right by 2^k places.
    shift_masks: [u64; 6],
}

impl Template {
    /// Builds a template from the `sample` text, turning its cells into wildcards. Bit i of `kept`
    /// is set if byte i needs a bit in the bitboard. [`Self::compress`] removes the bits of the
    /// other bytes, such as spaces between cells.
    pub(super) fn new(sample: &[u8], mark_bytes: MarkBytes, kept: u64) -> Self {
        let mut template =
            Self { text: [0; 64], cells: 0, used: low_bits(sample.len()), shift_masks: [0; 6] };
        for (bit, &byte) in sample.iter().enumerate() {
            let is_cell = mark_bytes.has(byte);
            template.text[bit] = if is_cell { mark_bytes.empty } else { byte };
            template.cells |= u64::from(is_cell) << bit;
        }
        for (target, bit) in set_bits(kept).enumerate() {
            let distance = bit - target;
            for step in set_bits(distance as u64) {
                // To close the gaps between cells, this bit must shift right by `distance` places.
                // It does so in power-of-two steps, smallest first, so before this step it has
                // already moved by `distance % 2^step`.
                template.shift_masks[step] |= 1 << (bit - distance % (1 << step));
            }
        }
        template
    }

    /// Builds a template for `count` consecutive cases, each made of the fixed text `prefix`
    /// followed by rows formatted like `rows`. The rows must have no spacing between their cells.
    pub(super) fn repeated(
        prefix: &[u8],
        rows: &[u8],
        mark_bytes: MarkBytes,
        count: usize,
    ) -> Self {
        let rows_template = Self::new(rows, mark_bytes, 0);
        let bytes = prefix.len() + rows.len();
        let mut template = Self { cells: 0, used: low_bits(count * bytes), ..rows_template };
        for start in (0..count).map(|case| case * bytes) {
            let text = prefix.iter().chain(&rows_template.text[..rows.len()]);
            template.text[start..].iter_mut().zip(text).for_each(|(slot, &byte)| *slot = byte);
            template.cells |= rows_template.cells << (start + prefix.len());
        }
        template
    }

    /// Compares the first 64 `bytes` with the template. Returns the bit masks of X's and O's
    /// stones, and a mask of the bytes that do not match.
    #[inline(always)]
    pub(super) fn read<S: Simd>(
        &self,
        simd: S,
        mark_bytes: MarkBytes,
        bytes: &[u8],
    ) -> (Word, u64) {
        let bytes = u8x64::from_slice(simd, &bytes[..64]);
        let [x, o] = mark_bytes.stones_in(bytes);
        let (x, o) = (x & self.cells, o & self.cells);
        let same = bytes.simd_eq(u8x64::simd_from(simd, self.text)).to_bitmask();
        ([x, o], self.used & !(x | o | same))
    }

    /// Takes X's and O's masks in `stones`, which have one bit for each byte of text, and removes
    /// the bits of the spacing between cells, as the x86 instruction PEXT would. Each bit shifts
    /// right by the number of spacing bytes before it, in steps of 1, 2, 4 and so on.
    ///
    /// ```text
    /// text        X   O   X   X      (lowest bit first)
    /// distance    0   1   2   3
    /// by 1        X O     X X
    /// by 2        X O X X
    /// ```
    #[inline(always)]
    pub(super) fn compress<S: Simd>(&self, simd: S, stones: Word) -> Word {
        let mut stones = u64x2::simd_from(simd, stones);
        for (step, mask) in self.shift_masks.into_iter().enumerate() {
            let moved = stones & mask;
            stones = stones ^ moved | moved >> (1 << step);
        }
        stones.into()
    }
}
