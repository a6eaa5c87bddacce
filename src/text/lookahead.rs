//! Looks at the text beyond a cursor, and consumes none of it.

use std::borrow::Cow;
use std::io::Read;

use super::buffer::MAX_LOOKAHEAD;
use super::cursor::{Cursor, Symbol};
use super::decode::as_text;
use super::error::Result;

/// A second position, at or after a cursor. It reads the source only for a byte that it is asked
/// about. At [`MAX_LOOKAHEAD`], the input seems to end.
pub(crate) struct Lookahead<'a, R> {
    pub(crate) cursor: &'a mut Cursor<R>,
    /// How many bytes lie between the cursor and this position.
    pub(crate) offset: usize,
}

impl<'a, R: Read> Lookahead<'a, R> {
    pub(crate) fn new(cursor: &'a mut Cursor<R>) -> Self {
        Self { cursor, offset: 0 }
    }

    /// Whether the limit has been reached, so that the text may go on unseen.
    pub(crate) fn is_at_limit(&self) -> bool {
        self.offset >= MAX_LOOKAHEAD
    }

    /// The bytes from the cursor up to this position.
    pub(crate) fn passed(&self) -> &[u8] {
        &self.cursor.buffer.unread()[..self.offset]
    }

    pub(crate) fn byte(&mut self) -> Result<Option<u8>> {
        if self.is_at_limit() { Ok(None) } else { self.cursor.byte_at(self.offset) }
    }

    /// Whether a digit is here, even if digits are marks.
    pub(crate) fn is_at_digit(&mut self) -> Result<bool> {
        Ok(self.byte()?.is_some_and(|byte| byte.is_ascii_digit()))
    }

    /// The symbol here, and its width in bytes.
    pub(crate) fn symbol(&mut self) -> Result<(Symbol, usize)> {
        if self.is_at_limit() { Ok((Symbol::End, 0)) } else { self.cursor.symbol_at(self.offset) }
    }

    pub(crate) fn peek(&mut self) -> Result<Symbol> {
        Ok(self.symbol()?.0)
    }

    /// Passes the symbols that are `wanted`, and returns the one that follows them.
    pub(crate) fn skip_symbols(&mut self, wanted: impl Fn(Symbol) -> bool) -> Result<Symbol> {
        loop {
            match self.symbol()? {
                (symbol, width @ 1..) if wanted(symbol) => self.offset += width,
                (symbol, _) => return Ok(symbol),
            }
        }
    }

    /// Passes blanks, and returns the symbol that follows them.
    pub(crate) fn skip_blanks(&mut self) -> Result<Symbol> {
        self.skip_symbols(|symbol| symbol == Symbol::Blank)
    }

    /// Passes blanks, line ends and comments, and returns the symbol that follows them.
    pub(crate) fn skip_space(&mut self) -> Result<Symbol> {
        loop {
            match self.skip_symbols(|symbol| matches!(symbol, Symbol::Blank | Symbol::LineEnd))? {
                Symbol::Comment => self.skip_to_line_end()?,
                symbol => return Ok(symbol),
            }
        }
    }

    /// Passes the bytes that are `wanted`, and counts them.
    pub(crate) fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let start = self.offset;
        while self.byte()?.is_some_and(&wanted) {
            self.offset += self.visible().iter().take_while(|&&byte| wanted(byte)).count();
        }
        Ok(self.offset - start)
    }

    /// Passes the marks here, and counts them.
    pub(crate) fn skip_marks(&mut self) -> Result<usize> {
        let start = self.offset;
        while self.peek()? == Symbol::Cell {
            let alphabet = &self.cursor.alphabet;
            self.offset += self.visible().iter().take_while(|&&it| alphabet.is_mark(it)).count();
        }
        Ok(self.offset - start)
    }

    /// The buffered bytes from this position up to the limit.
    fn visible(&self) -> &[u8] {
        let text = self.cursor.buffer.unread();
        &text[self.offset..text.len().min(MAX_LOOKAHEAD)]
    }

    /// Passes everything up to the next LF or CR.
    pub(crate) fn skip_to_line_end(&mut self) -> Result<()> {
        self.skip_while(|byte| byte != b'\n' && byte != b'\r').map(drop)
    }

    /// The text from `start` up to the next LF or CR, but no more than `limit` bytes of it.
    pub(crate) fn line_from(&mut self, start: usize, limit: usize) -> Result<Cow<'_, str>> {
        let length =
            self.cursor.line_length(start, limit.min(MAX_LOOKAHEAD.saturating_sub(start)))?;
        Ok(as_text(&self.cursor.buffer.unread()[start..][..length]))
    }
}
