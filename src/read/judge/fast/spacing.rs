//! Rows with the same one or two blanks after each cell, as in `X O .` and `X, O, .`.

use fearless_simd::prelude::*;

use super::piece::Piece;
use super::row_shape::RowShape;
use super::spelling::Spelling;
use crate::grid::board::{Builder, PendingBits, Word, low_bits};

/// The one or two bytes after each cell.
pub(super) type Blanks = [Option<u8>; 2];

/// Packs rows that have these `blanks`.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) spelling: Spelling,
    pub(super) blanks: Blanks,
    /// The bytes from one cell to the next.
    pub(super) pitch: usize,
    /// The layout of as many cells as fit a piece, each with its blanks.
    piece: Piece,
}

impl Spacing {
    pub(super) fn new(spelling: Spelling, blanks: Blanks) -> Self {
        let cell: Vec<u8> =
            [spelling.empty].into_iter().chain(blanks.into_iter().flatten()).collect();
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
        let (spacing, cells) = (*self, 64 / self.pitch);
        // A row is some whole pieces, and then a last one that ends in the row's spare bit.
        let (whole, step) = ((shape.cols - 1) / cells, cells * self.pitch);
        let (last_used, last_bits) =
            (low_bits(shape.length - whole * step), shape.cols - whole * cells + 1);
        let (mut pending, mut wrong) = (PendingBits::default(), 0);
        for row in (0..rows).map(|row| &text[row * shape.bytes()..]) {
            for index in 0..whole {
                let stones = spacing.read(simd, &row[index * step..], u64::MAX, &mut wrong);
                pending.add(stones, cells, builder);
            }
            let stones = spacing.read(simd, &row[whole * step..], last_used, &mut wrong);
            pending.add(stones, last_bits, builder);
        }
        pending.flush(builder);
        wrong == 0
    }

    /// Returns the stones among the `used` bytes without their blanks, and adds misfits to `wrong`.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, bytes: &[u8], used: u64, wrong: &mut u64) -> Word {
        let ([x, o], misfits) = self.piece.read(simd, self.spelling, bytes);
        *wrong |= misfits & used;
        self.piece.close_up(simd, [x & used, o & used])
    }
}
