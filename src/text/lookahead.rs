//! Scans the text ahead of a cursor without consuming it.

use std::borrow::Cow;
use std::io::Read;

use super::buffer::MAX_LOOKAHEAD;
use super::cursor::{Cursor, Symbol};
use super::decode::as_text;
use super::error::Result;

/// A read position at or after a cursor, which advances without consuming input. It reads from the
/// source only when it needs a byte that is not buffered. It treats the input as ending
/// [`MAX_LOOKAHEAD`] bytes after the cursor.
pub(crate) struct Lookahead<'a, R> {
    pub(crate) cursor: &'a mut Cursor<R>,
    /// The number of bytes by which the lookahead is ahead of the cursor.
    pub(crate) offset: usize,
}

impl<'a, R: Read> Lookahead<'a, R> {
    pub(crate) fn new(cursor: &'a mut Cursor<R>) -> Self {
        Self { cursor, offset: 0 }
    }

    /// Returns whether the lookahead limit has been reached. If so, the input may continue although
    /// it appears to end.
    pub(crate) fn is_at_limit(&self) -> bool {
        self.offset >= MAX_LOOKAHEAD
    }

    /// Returns the bytes between the cursor and the lookahead position.
    pub(crate) fn passed(&self) -> &[u8] {
        &self.cursor.buffer.unread()[..self.offset]
    }

    pub(crate) fn byte(&mut self) -> Result<Option<u8>> {
        if self.is_at_limit() { Ok(None) } else { self.cursor.byte_at(self.offset) }
    }

    /// Returns whether the next byte is an ASCII digit, even if `--marks` has made that digit a
    /// mark.
    pub(crate) fn is_at_digit(&mut self) -> Result<bool> {
        Ok(self.byte()?.is_some_and(|byte| byte.is_ascii_digit()))
    }

    /// Returns the symbol at the lookahead position, and its width in bytes.
    pub(crate) fn symbol(&mut self) -> Result<(Symbol, usize)> {
        if self.is_at_limit() { Ok((Symbol::End, 0)) } else { self.cursor.symbol_at(self.offset) }
    }

    pub(crate) fn peek(&mut self) -> Result<Symbol> {
        Ok(self.symbol()?.0)
    }

    /// Skips symbols for as long as `wanted` accepts them, and returns the next symbol.
    pub(crate) fn skip_symbols(&mut self, wanted: impl Fn(Symbol) -> bool) -> Result<Symbol> {
        loop {
            match self.symbol()? {
                (symbol, width @ 1..) if wanted(symbol) => self.offset += width,
                (symbol, _) => return Ok(symbol),
            }
        }
    }

    /// Skips separators such as spaces and commas ([`Symbol::Blank`]), and returns the next symbol.
    pub(crate) fn skip_blanks(&mut self) -> Result<Symbol> {
        self.skip_symbols(|symbol| symbol == Symbol::Blank)
    }

    /// Skips separators, line ends and comments, and returns the next symbol.
    pub(crate) fn skip_space(&mut self) -> Result<Symbol> {
        loop {
            match self.skip_symbols(|symbol| matches!(symbol, Symbol::Blank | Symbol::LineEnd))? {
                Symbol::Comment => self.skip_to_line_end()?,
                symbol => return Ok(symbol),
            }
        }
    }

    /// Skips bytes for as long as `wanted` accepts them, and returns their number.
    pub(crate) fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let start = self.offset;
        while self.byte()?.is_some_and(&wanted) {
            self.offset += self.buffered_ahead().iter().take_while(|&&byte| wanted(byte)).count();
        }
        Ok(self.offset - start)
    }

    /// Skips the ASCII `text` in any letter case, and returns whether it came next. After a
    /// mismatch, the lookahead stands at the first byte that differs.
    pub(crate) fn skip_in_any_case(&mut self, text: &[u8]) -> Result<bool> {
        for letter in text {
            if !self.byte()?.is_some_and(|byte| byte.eq_ignore_ascii_case(letter)) {
                return Ok(false);
            }
            self.offset += 1;
        }
        Ok(true)
    }

    /// Skips consecutive cell marks, and returns their number.
    pub(crate) fn skip_marks(&mut self) -> Result<usize> {
        let start = self.offset;
        while self.peek()? == Symbol::Cell {
            let alphabet = &self.cursor.alphabet;
            self.offset +=
                self.buffered_ahead().iter().take_while(|&&it| alphabet.is_mark(it)).count();
        }
        Ok(self.offset - start)
    }

    /// Returns the buffered bytes from the lookahead position up to the lookahead limit.
    fn buffered_ahead(&self) -> &[u8] {
        let text = self.cursor.buffer.unread();
        &text[self.offset..text.len().min(MAX_LOOKAHEAD)]
    }

    /// Skips everything up to the next LF or CR, and stops before it.
    pub(crate) fn skip_to_line_end(&mut self) -> Result<()> {
        self.skip_while(|byte| byte != b'\n' && byte != b'\r').map(drop)
    }

    /// Returns the text that begins `start` bytes after the cursor and ends before the next LF or
    /// CR, cut to at most `limit` bytes.
    pub(crate) fn line_from(&mut self, start: usize, limit: usize) -> Result<Cow<'_, str>> {
        let length =
            self.cursor.line_length(start, limit.min(MAX_LOOKAHEAD.saturating_sub(start)))?;
        Ok(as_text(&self.cursor.buffer.unread()[start..][..length]))
    }
}
