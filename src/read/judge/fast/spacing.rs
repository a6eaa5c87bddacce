//! The SIMD fast path for rows with the same one or two bytes of spacing after each cell, as in
//! `X O .` and `X, O, .`.

use fearless_simd::prelude::*;

use super::mark_bytes::MarkBytes;
use super::row_shape::RowShape;
use super::template::Template;
use crate::grid::board::{Builder, PendingBits, Word, low_bits};

/// The one or two blank bytes, such as a comma and a space, that follow each cell of a row.
pub(super) type Blanks = [Option<u8>; 2];

/// Converts rows to bitboards if they have the same spacing after every cell, as in `X, O, .`.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) mark_bytes: MarkBytes,
    pub(super) blanks: Blanks,
    /// The distance in bytes from one cell to the next.
    pub(super) pitch: usize,
    /// The expected text of up to 64 bytes of a row. It repeats a wildcard for a cell, followed by
    /// the spacing, as often as fits.
    template: Template,
}

impl Spacing {
    pub(super) fn new(mark_bytes: MarkBytes, blanks: Blanks) -> Self {
        let cell: Vec<u8> =
            [mark_bytes.empty].into_iter().chain(blanks.into_iter().flatten()).collect();
        let pitch = cell.len();
        let cells = 64 / cell.len();
        let kept = (0..cells).map(|cell| 1 << (cell * pitch)).sum();
        Self {
            mark_bytes,
            blanks,
            pitch,
            template: Template::new(&cell.repeat(cells), mark_bytes, kept),
        }
    }

    /// Appends the first `rows` rows of `text` to `builder`, and returns whether they all had the
    /// expected marks and spacing. `text` must have padding after the rows, because SIMD loads read
    /// past them.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        shape: RowShape,
        rows: usize,
        builder: &mut Builder,
    ) -> bool {
        let spacing = *self;
        let cells = 64 / self.pitch;
        // Each row is read in chunks of up to 64 bytes. `whole` is the number of chunks before the
        // last one. The last chunk also adds the padding bit that follows each row in a bitboard.
        let whole = (shape.cols - 1) / cells;
        let step = cells * self.pitch;
        let last_used = low_bits(shape.length - whole * step);
        let last_bits = shape.cols - whole * cells + 1;
        let mut pending = PendingBits::default();
        let mut mismatches = 0;
        for row in (0..rows).map(|row| &text[row * shape.bytes()..]) {
            for index in 0..whole {
                let stones = spacing.read(simd, &row[index * step..], u64::MAX, &mut mismatches);
                pending.add(stones, cells, builder);
            }
            let stones = spacing.read(simd, &row[whole * step..], last_used, &mut mismatches);
            pending.add(stones, last_bits, builder);
        }
        pending.flush(builder);
        mismatches == 0
    }

    /// Converts up to 64 `bytes` of a row into X's and O's bit masks, with one bit for each cell
    /// and none for the spacing. Only the bytes whose bit is set in `used` count. For each of those
    /// that is not the expected mark or spacing, a bit is set in `mismatches`.
    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, bytes: &[u8], used: u64, mismatches: &mut u64) -> Word {
        let ([x, o], new_mismatches) = self.template.read(simd, self.mark_bytes, bytes);
        *mismatches |= new_mismatches & used;
        self.template.compress(simd, [x & used, o & used])
    }
}
