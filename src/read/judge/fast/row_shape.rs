//! Describes the byte layout of a board's first row, and counts the rows that have the same layout.

use std::io::Read;

use crate::grid::geometry::Size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// The byte layout of one row of text: its number of cells, its length and its line end.
#[derive(Clone, Copy, Default)]
pub(super) struct RowShape {
    pub(super) cols: usize,
    /// The number of bytes in the row before its line end. It exceeds the number of cells if the
    /// row has spacing between its cells, as in `X O .`.
    pub(super) length: usize,
    pub(super) crlf: bool,
}

impl RowShape {
    pub(super) fn is_spaced(self) -> bool {
        self.length > self.cols
    }

    /// Returns the number of bits that a row occupies in a player's bitboard, including the padding
    /// bits after the row.
    pub(super) fn stride(self) -> usize {
        if self.is_spaced() { self.cols + 1 } else { self.bytes() }
    }

    /// Returns the number of bytes that a row occupies in the text, including its line end.
    pub(super) fn bytes(self) -> usize {
        self.length + 1 + usize::from(self.crlf)
    }

    /// Counts the consecutive rows at the start of `text`, at most `limit`, whose line end is at
    /// the expected offset. The cells are not checked.
    #[inline(always)]
    pub(super) fn count_in(self, text: &[u8], limit: usize) -> usize {
        let bytes = self.bytes();
        let text = &text[..text.len().min(limit * self.bytes())];
        let count = |has_line_end: &dyn Fn(usize) -> bool| {
            let mut end = bytes - 1;
            while end < text.len() && has_line_end(end) {
                end += bytes;
            }
            // Usually all `limit` rows are present, and testing for that avoids a division.
            if end >= limit * bytes { limit } else { end / bytes }
        };
        match self.crlf {
            false => count(&|end| text[end] == b'\n'),
            true => count(&|end| text[end - 1..=end] == *b"\r\n"),
        }
    }
}

/// Returns the byte that lies `offset` bytes after the cursor, if it is already buffered and is a
/// space, tab, comma or semicolon that is not a mark.
#[inline(always)]
pub(super) fn blank_at<R: Read>(cursor: &Cursor<R>, offset: usize) -> Option<u8> {
    let byte = cursor.buffer.unread().get(offset).copied();
    byte.filter(|&byte| cursor.alphabet.symbol(byte) == Symbol::Blank)
}

/// Returns whether the row at the cursor has a space, tab, comma or semicolon after its first cell,
/// and is the first row on its line. Rows that share a line cannot have spacing between their
/// cells.
#[inline(always)]
pub(super) fn starts_spaced<R: Read>(cursor: &Cursor<R>) -> bool {
    blank_at(cursor, 1).is_some() && cursor.line_has_no_row
}

/// Refills the input buffer once if it ends in the middle of a row of `length` bytes. Waiting for
/// that input never delays a verdict, because the non-SIMD parser would have to wait for it too.
#[inline(always)]
pub(super) fn buffer_row<R: Read>(cursor: &mut Cursor<R>, length: usize) -> Result<()> {
    let text = cursor.buffer.unread();
    if text.len() <= length.min(Size::MAX_SIDE) && !has_line_end(text) {
        cursor.refill()?;
    }
    Ok(())
}

#[cold]
fn has_line_end(text: &[u8]) -> bool {
    memchr::memchr3(b'\n', b'\r', b'/', text).or(memchr::memchr(b'#', text)).is_some()
}
