//! Rows with the same one or two blanks after each cell, as in `X O .` and `X, O, .`.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::piece::Piece;
use super::row_shape::RowShape;
use super::spelling::Spelling;
use crate::grid::board::{Builder, low_bits};

pub(super) type Blanks = [Option<u8>; 2];

pub(super) struct Spacing {
    pub(super) spelling: Spelling,
    pub(super) blanks: Blanks,
    /// The bytes from one cell to the next.
    pub(super) pitch: usize,
    /// As many cells as fit, each with its blanks.
    piece: Piece,
}

impl Spacing {
    pub(super) fn new(spelling: Spelling, blanks: Blanks) -> Self {
        let cell: Vec<u8> = [b'.'].into_iter().chain(blanks.into_iter().flatten()).collect();
        let (pitch, cells) = (cell.len(), 64 / cell.len());
        let kept = (0..cells).map(|cell| 1 << (cell * pitch)).sum();
        Self { spelling, blanks, pitch, piece: Piece::new(&cell.repeat(cells), spelling, kept) }
    }

    /// Pushes `rows` of the padded `text`, and says whether they were regular.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        shape: RowShape,
        rows: usize,
        builder: &mut Builder,
    ) -> bool {
        let (&Self { spelling, pitch, piece, .. }, cells) = (self, 64 / self.pitch);
        // Whole pieces, and then one that ends in the row's spare bit.
        let (pieces, rest) = (shape.cols / cells, shape.cols % cells);
        let mut wrong = 0;
        for row in (0..rows).map(|row| &text[row * shape.bytes()..]) {
            for index in 0..pieces + 1 {
                let start = index * cells * pitch;
                let ([x, o], misfits) = piece.read::<S, u8x64<S>>(simd, spelling, &row[start..]);
                let used = low_bits(shape.length.saturating_sub(start));
                let bits = if index < pieces { cells } else { rest + 1 };
                builder.push(piece.close_up(simd, [x & used, o & used]), bits);
                wrong |= misfits & used;
            }
        }
        wrong == 0
    }
}
