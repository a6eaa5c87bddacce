//! Walks through text a symbol at a time, and knows its place. Every reader is built on it.

use std::fmt::Display;
use std::io::Read;

use super::alphabet::Alphabet;
pub(crate) use super::alphabet::Symbol;
use super::buffer::Buffer;
use super::error::{Place, ReadError, Result, TOO_LARGE};
use super::escape::{QUOTE_LIMIT, is_continuation, quote};

pub(crate) const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];
const CTRL_Z: u8 = 0x1A;

/// A position in a stream of text. It reads from its source only when it needs a byte that it does
/// not have, so that no answer waits for input that it does not depend on.
pub(crate) struct Cursor<R> {
    pub(crate) buffer: Buffer<R>,
    pub(crate) alphabet: Alphabet,
    place: Place,
    /// Whether the last byte was a CR, so that an LF now starts no further line.
    is_after_cr: bool,
    /// Whether no row of a board has been read since the last line end.
    pub(crate) is_line_unused: bool,
    pub(crate) has_skipped_comment: bool,
    /// Whether the text is a quotation, so that a `>` before the cells of a line is a blank.
    pub(crate) is_quoted: bool,
    /// The marks of the cells that have been read, as bits of [`Alphabet::mark_bit`].
    pub(crate) seen_marks: u8,
}

impl<R: Read> Cursor<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            buffer: Buffer::new(source),
            alphabet: Alphabet::USUAL,
            place: Place::START,
            is_after_cr: false,
            is_line_unused: true,
            has_skipped_comment: false,
            is_quoted: false,
            seen_marks: 0,
        }
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// Whether the last thing read was a whole LF or CRLF.
    pub(crate) fn at_line_start(&self) -> bool {
        self.place.column == 1 && !self.is_after_cr
    }

    /// Whether the last byte was a CR, which an LF may complete.
    pub(crate) fn is_within_crlf(&self) -> bool {
        self.is_after_cr
    }

    /// Passes the LF of a CRLF whose CR has been passed.
    pub(crate) fn finish_crlf(&mut self) -> Result<()> {
        if self.is_after_cr && self.sees(b"\n")? {
            self.advance(1);
        }
        Ok(())
    }

    /// An error at the current place.
    pub(crate) fn error(&self, cause: impl Display) -> ReadError {
        ReadError::malformed(self.place, cause)
    }

    /// Reads once more. Returns false at the end of the input.
    pub(crate) fn refill(&mut self) -> Result<bool> {
        self.buffer.refill().map_err(|error| ReadError::io(self.place, error))
    }

    /// The byte `offset` bytes ahead, which must be within the buffer's lookahead.
    #[inline]
    pub(crate) fn byte_at(&mut self, offset: usize) -> Result<Option<u8>> {
        loop {
            if let Some(&byte) = self.buffer.unread().get(offset) {
                return Ok(Some(byte));
            }
            if !self.refill()? {
                return Ok(None);
            }
        }
    }

    /// Whether `text` comes next.
    pub(crate) fn sees(&mut self, text: &[u8]) -> Result<bool> {
        for (offset, &byte) in text.iter().enumerate() {
            if self.byte_at(offset)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    pub(crate) fn peek(&mut self) -> Result<Symbol> {
        Ok(self.symbol_at(0)?.0)
    }

    /// The symbol that starts `offset` bytes ahead, and its width in bytes.
    #[inline(always)]
    pub(crate) fn symbol_at(&mut self, offset: usize) -> Result<(Symbol, usize)> {
        let Some(byte) = self.byte_at(offset)? else {
            return Ok((Symbol::End, 0));
        };
        match self.alphabet.symbol(byte) {
            Symbol::Other => self.symbol_by_context(offset, byte),
            symbol => Ok((symbol, 1)),
        }
    }

    /// As [`Self::symbol_at`], for a `byte` that means nothing alone, but may with the text around it.
    #[cold]
    fn symbol_by_context(&mut self, offset: usize, byte: u8) -> Result<(Symbol, usize)> {
        Ok(match byte {
            CTRL_Z if self.byte_at(offset + 1)?.is_none() => (Symbol::End, 0),
            b'>' if self.is_quoted && self.is_before_cells(offset) => (Symbol::Blank, 1),
            _ if byte == NO_BREAK_SPACE[0]
                && self.byte_at(offset + 1)? == Some(NO_BREAK_SPACE[1]) =>
            {
                (Symbol::Blank, 2)
            }
            _ => (Symbol::Other, 1),
        })
    }

    /// Whether the buffered byte at `offset` comes before all the cells of its line. After another `>`
    /// it does, or the reading would have stopped there.
    fn is_before_cells(&self, offset: usize) -> bool {
        let mut before = self.buffer.unread()[..offset].iter().rev();
        match before.find(|&&byte| self.alphabet.symbol(byte) != Symbol::Blank) {
            Some(&byte) => self.alphabet.symbol(byte) != Symbol::Cell,
            None => self.is_line_unused,
        }
    }

    /// Passes `count` buffered bytes.
    #[inline]
    pub(crate) fn advance(&mut self, count: usize) {
        for &byte in &self.buffer.unread()[..count] {
            if byte == b'\n' || byte == b'\r' {
                self.place.line += u64::from(byte == b'\r' || !self.is_after_cr);
                self.place.column = 1;
            } else {
                self.place.column += u64::from(!is_continuation(byte));
            }
            self.is_after_cr = byte == b'\r';
        }
        self.buffer.consume(count);
    }

    /// Passes `count` buffered ASCII characters, none of them a line end.
    #[inline]
    pub(crate) fn advance_columns(&mut self, count: usize) {
        let is_column = |byte: &u8| byte.is_ascii() && !b"\r\n".contains(byte);
        debug_assert!(self.buffer.unread()[..count].iter().all(is_column));
        self.buffer.consume(count);
        self.place.column += count as u64;
        self.is_after_cr &= count == 0;
    }

    /// Passes `count` buffered bytes that hold `lines` line ends and finish with an LF.
    #[inline]
    pub(crate) fn advance_lines(&mut self, count: usize, lines: u64) {
        debug_assert!(self.buffer.unread()[..count].ends_with(b"\n"));
        self.buffer.consume(count);
        self.place = Place { line: self.place.line + lines, column: 1 };
        (self.is_after_cr, self.is_line_unused) = (false, true);
    }

    /// Passes up to `limit` bytes while they are `wanted`, and counts them. Only ASCII characters
    /// other than line ends may be wanted.
    #[inline]
    pub(crate) fn skip_while(
        &mut self,
        limit: usize,
        wanted: impl Fn(u8) -> bool,
    ) -> Result<usize> {
        let mut skipped = 0;
        while skipped < limit && self.byte_at(0)?.is_some_and(&wanted) {
            let count = self
                .buffer
                .unread()
                .iter()
                .take(limit - skipped)
                .take_while(|&&byte| wanted(byte))
                .count();
            self.advance_columns(count);
            skipped += count;
        }
        Ok(skipped)
    }

    /// Passes blanks, and returns the symbol that follows them.
    #[inline]
    pub(crate) fn skip_blanks(&mut self) -> Result<Symbol> {
        loop {
            match self.symbol_at(0)? {
                (Symbol::Blank, width) => self.advance(width),
                (symbol, _) => return Ok(symbol),
            }
        }
    }

    /// Passes blanks, line ends and comments, and returns the symbol that follows them.
    #[inline(always)]
    pub(crate) fn skip_space(&mut self) -> Result<Symbol> {
        // In a clean file there is nothing to pass, and a call would cost more than this look.
        match self.buffer.unread().first().map(|&byte| self.alphabet.symbol(byte)) {
            Some(symbol @ (Symbol::Cell | Symbol::Digit)) => Ok(symbol),
            _ => self.skip_some_space(),
        }
    }

    #[inline(never)]
    fn skip_some_space(&mut self) -> Result<Symbol> {
        loop {
            match self.skip_to_comment()? {
                Symbol::Comment => {
                    self.has_skipped_comment = true;
                    self.skip_comment()?;
                }
                symbol => return Ok(symbol),
            }
        }
    }

    /// Passes blanks and line ends but no comment, and returns the symbol that follows them.
    #[inline]
    pub(crate) fn skip_to_comment(&mut self) -> Result<Symbol> {
        loop {
            match self.skip_blanks()? {
                Symbol::LineEnd => {
                    self.advance(1);
                    self.is_line_unused = true;
                }
                symbol => return Ok(symbol),
            }
        }
    }

    /// Passes everything up to the next LF or CR.
    pub(crate) fn skip_comment(&mut self) -> Result<()> {
        loop {
            let text = self.buffer.unread();
            let line_end = memchr::memchr2(b'\n', b'\r', text);
            self.advance(line_end.unwrap_or(text.len()));
            if line_end.is_some() || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// How many bytes lie from `offset` ahead to the next LF or CR, up to `limit`.
    pub(crate) fn line_length(&mut self, offset: usize, limit: usize) -> Result<usize> {
        let mut length = 0;
        while length < limit
            && self.byte_at(offset + length)?.is_some_and(|it| it != b'\n' && it != b'\r')
        {
            length += 1;
        }
        Ok(length)
    }

    /// Reads the digits here as a number. Where there are none, the number is 0.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<u64> {
        let start = self.place;
        self.skip_while(usize::MAX, |byte| byte == b'0')?;
        let mut number: u64 = 0;
        while let Some(digit @ b'0'..=b'9') = self.byte_at(0)? {
            let longer =
                number.checked_mul(10).and_then(|tens| tens.checked_add(u64::from(digit - b'0')));
            number = longer.ok_or_else(|| ReadError::malformed(start, TOO_LARGE))?;
            self.advance_columns(1);
        }
        Ok(number)
    }

    /// The word here, cut off one byte after the most that a message quotes.
    pub(crate) fn word(&mut self) -> Result<Vec<u8>> {
        let mut length = 0;
        while length <= QUOTE_LIMIT && !self.symbol_at(length)?.0.ends_word() {
            length += 1;
        }
        Ok(self.buffer.unread()[..length].to_vec())
    }

    /// An error that says what should have stood here, and what does.
    #[cold]
    pub(crate) fn expected(&mut self, what: impl Display) -> ReadError {
        match self.describe() {
            Ok(found) => self.error(format_args!("expected {what}, found {found}")),
            Err(unreadable) => unreadable,
        }
    }

    /// Describes what stands here, for a message.
    pub(crate) fn describe(&mut self) -> Result<String> {
        Ok(match self.peek()? {
            Symbol::End => "the end of the input".to_owned(),
            Symbol::LineEnd | Symbol::Comment => "the end of the line".to_owned(),
            Symbol::Blank => match self.byte_at(0)?.filter(u8::is_ascii_punctuation) {
                Some(mark) => quote(&[mark]),
                None => "a blank".to_owned(),
            },
            _ => quote(&self.word()?),
        })
    }
}
