//! The fast path for small cases that differ from an earlier one only in their cells.
//!
//! The same bytes from the start of a line mean the same again, so their headers need no parsing.
//!
//! ```text
//! x     = (text == 'X') & cells
//! o     = (text == 'O') & cells
//! same  = text == the text of an empty board
//! wrong = used & !(x | o | same)          any such byte ends the batch
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32, u8x64};

use crate::grid::board::{Batch, Word, low_bits};
use crate::grid::geometry::Size;
use crate::text::buffer::SLACK;

/// The most bytes before a case's first row: its header, and any empty lines or comment.
const MAX_LEAD: usize = 32;

/// The text of a case with its cells left open, and the boards that last matched it.
pub(super) struct Pattern {
    lead: [u8; MAX_LEAD],
    lead_bytes: usize,
    /// The rows, a word at a time.
    body: Vec<Piece>,
    /// The length of a whole case.
    pub(super) bytes: usize,
    pub(super) batch: Batch,
}

#[derive(Clone, Copy)]
struct Piece {
    /// As for an empty board.
    text: [u8; 64],
    cells: u64,
    /// The bytes that belong to this case.
    used: u64,
}

impl Pattern {
    /// From the text of a case that ends in clean rows of `stride` bytes, if it is small enough.
    pub(super) fn new(case: &[u8], size: Size, stride: usize) -> Option<Self> {
        let (lead_text, rows) = case.split_at(case.len() - size.rows() * stride);
        let mut lead = [0; MAX_LEAD];
        lead.get_mut(..lead_text.len())?.copy_from_slice(lead_text);
        let batch = Batch::new(size, stride)?;
        let mut body = vec![Piece { text: [0; 64], cells: 0, used: 0 }; rows.len().div_ceil(64)];
        for (index, &byte) in rows.iter().enumerate() {
            let (piece, bit, is_cell) =
                (&mut body[index / 64], index % 64, !byte.is_ascii_control());
            piece.text[bit] = if is_cell { b'.' } else { byte };
            piece.cells |= u64::from(is_cell) << bit;
            piece.used |= 1 << bit;
        }
        Some(Self { lead, lead_bytes: lead_text.len(), body, bytes: case.len(), batch })
    }

    /// Whether `text` starts as a case of this pattern does.
    #[inline]
    pub(super) fn leads(&self, text: &[u8]) -> bool {
        text.len() >= self.bytes && text.starts_with(&self.lead[..self.lead_bytes])
    }

    /// Refills the batch with up to `limit` matching cases from the start of the padded `text`.
    pub(super) fn fill_batch(&mut self, level: Level, text: &[u8], limit: usize) {
        let Self { lead, lead_bytes, ref body, bytes, ref mut batch } = *self;
        let matcher = Matcher {
            lead,
            lead_bytes,
            bytes,
            text,
            limit: limit.min((text.len() - SLACK) / bytes),
        };
        let width = batch.words_per_board();
        batch.refill(|words| {
            dispatch!(level, simd => match &body[..] {
                [piece] if width == 1 && bytes - lead_bytes <= 16 => {
                    matcher.take::<_, u8x16<_>>(simd, &[*piece], words, 1)
                }
                body => matcher.take::<_, u8x64<_>>(simd, body, words, width),
            })
        });
    }
}

#[derive(Clone, Copy)]
struct Matcher<'a> {
    lead: [u8; MAX_LEAD],
    lead_bytes: usize,
    bytes: usize,
    text: &'a [u8],
    limit: usize,
}

impl Matcher<'_> {
    /// Packs cases into `width` words each until one differs, and counts them. A vector `V` holds a
    /// whole piece of the body.
    #[inline(always)]
    fn take<S: Simd, V: SimdBase<S, Element = u8>>(
        self,
        simd: S,
        body: &[Piece],
        words: &mut [Word],
        width: usize,
    ) -> usize {
        let lead = u8x32::simd_from(simd, self.lead);
        let (lead_bytes, mut taken) = (self.lead_bytes.min(MAX_LEAD), 0);
        // Each window is long enough for all of its loads, which spares them their bounds checks.
        let cases = self.text.windows(MAX_LEAD + body.len() * 64).step_by(self.bytes);
        for (board, case) in words.chunks_exact_mut(width).zip(cases).take(self.limit) {
            let mut wrong = !u8x32::from_slice(simd, &case[..MAX_LEAD]).simd_eq(lead).to_bitmask()
                & low_bits(lead_bytes);
            let rows = case[lead_bytes..][..body.len() * 64].chunks_exact(64);
            for ((word, piece), chunk) in board.iter_mut().zip(body).zip(rows) {
                let bytes = V::from_slice(simd, &chunk[..V::LEN]);
                let x = bytes.simd_eq(b'X').to_bitmask() & piece.cells;
                let o = bytes.simd_eq(b'O').to_bitmask() & piece.cells;
                let same = bytes.simd_eq(V::from_slice(simd, &piece.text[..V::LEN])).to_bitmask();
                wrong |= piece.used & !(x | o | same);
                *word = [x, o];
            }
            if wrong != 0 {
                break;
            }
            taken += 1;
        }
        taken
    }
}
