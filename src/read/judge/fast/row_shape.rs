//! How the first row of a board is laid out, and how many rows follow suit.

use std::io::Read;

use crate::grid::geometry::Size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

#[derive(Clone, Copy, Default)]
pub(super) struct RowShape {
    pub(super) cols: usize,
    /// The bytes before the line end. A spaced row has more of them than `cols`.
    pub(super) length: usize,
    pub(super) crlf: bool,
}

impl RowShape {
    pub(super) fn is_spaced(self) -> bool {
        self.length > self.cols
    }

    /// The bits that a row takes in a plane.
    pub(super) fn stride(self) -> usize {
        if self.is_spaced() { self.cols + 1 } else { self.bytes() }
    }

    /// The bytes that a row takes in the text, with its line end.
    pub(super) fn bytes(self) -> usize {
        self.length + 1 + usize::from(self.crlf)
    }

    /// How many rows of `text`, up to `limit`, have their line end in its place.
    #[inline(always)]
    pub(super) fn count_in(self, text: &[u8], limit: usize) -> usize {
        let (bytes, text) = (self.bytes(), &text[..text.len().min(limit * self.bytes())]);
        let count = |has_line_end: &dyn Fn(usize) -> bool| {
            let mut end = bytes - 1;
            while end < text.len() && has_line_end(end) {
                end += bytes;
            }
            // Nearly always all the rows are there, which spares a division.
            if end >= limit * bytes { limit } else { end / bytes }
        };
        match self.crlf {
            false => count(&|end| text[end] == b'\n'),
            true => count(&|end| text[end - 1..=end] == *b"\r\n"),
        }
    }
}

/// The buffered byte at `offset`, if it is a blank.
#[inline(always)]
pub(super) fn blank_at<R: Read>(cursor: &Cursor<R>, offset: usize) -> Option<u8> {
    let byte = cursor.buffer.unread().get(offset).copied();
    byte.filter(|&byte| cursor.alphabet.symbol(byte) == Symbol::Blank)
}

/// Whether a blank follows the first cell. Only a row that is alone on its line may be spaced.
#[inline(always)]
pub(super) fn starts_spaced<R: Read>(cursor: &Cursor<R>) -> bool {
    blank_at(cursor, 1).is_some() && cursor.is_line_unused
}

/// Reads once more if a row of `length` bytes has been cut off. No verdict waits on this: the plain
/// reader would have to read too.
#[inline(always)]
pub(super) fn await_row<R: Read>(cursor: &mut Cursor<R>, length: usize) -> Result<()> {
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
