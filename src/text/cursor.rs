//! The tokenizer on which every reader is built. It steps through the input one symbol at a time,
//! and tracks the line and column.

use std::fmt::Display;
use std::io::Read;

use super::alphabet::Alphabet;
pub(crate) use super::alphabet::Symbol;
use super::buffer::Buffer;
use super::error::{Place, ReadError, Result, TOO_LARGE};
use super::escape::{QUOTE_LIMIT, is_continuation, quote};

pub(crate) const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];
const CTRL_Z: u8 = 0x1A;

/// A position in a stream of text. The cursor reads from its source only when it needs a byte that
/// is not buffered, so no verdict waits for input that it does not depend on.
pub(crate) struct Cursor<R> {
    pub(crate) buffer: Buffer<R>,
    pub(crate) alphabet: Alphabet,
    place: Place,
    /// Whether the last byte consumed was a CR. An LF that follows a CR does not start another
    /// line.
    is_after_cr: bool,
    /// Whether the current line is still without a board row. It becomes false when a row is read,
    /// and true again at the next line end.
    pub(crate) line_has_no_row: bool,
    pub(crate) has_skipped_comment: bool,
    /// Whether the input is quoted as in an email. If so, a `>` before the cells of a line is
    /// skipped like a space.
    pub(crate) is_quoted: bool,
    /// The set of marks that have occurred in the cells read so far, as the OR of their
    /// [`Alphabet::mark_bit`] values.
    pub(crate) seen_marks: u8,
}

impl<R: Read> Cursor<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            buffer: Buffer::new(source),
            alphabet: Alphabet::USUAL,
            place: Place::START,
            is_after_cr: false,
            line_has_no_row: true,
            has_skipped_comment: false,
            is_quoted: false,
            seen_marks: 0,
        }
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// Returns whether the cursor is at the start of the input, or just after an LF or a complete
    /// CRLF.
    pub(crate) fn at_line_start(&self) -> bool {
        self.place.column == 1 && !self.is_after_cr
    }

    /// Returns whether the last byte consumed was a CR, so that the cursor may be in the middle of
    /// a CRLF.
    pub(crate) fn is_after_cr(&self) -> bool {
        self.is_after_cr
    }

    /// Consumes the next byte if it is the LF of a CRLF whose CR has already been consumed.
    pub(crate) fn finish_crlf(&mut self) -> Result<()> {
        if self.is_after_cr && self.starts_with(b"\n")? {
            self.advance(1);
        }
        Ok(())
    }

    /// Returns an error for malformed input at the current line and column.
    pub(crate) fn error(&self, cause: impl Display) -> ReadError {
        ReadError::malformed(self.place, cause)
    }

    /// Reads more input into the buffer. Returns false at the end of the input.
    pub(crate) fn refill(&mut self) -> Result<bool> {
        self.buffer.refill().map_err(|error| ReadError::io(self.place, error))
    }

    /// Returns the byte that is `offset` bytes ahead, or `None` if the input ends before it.
    /// `offset` must be within the buffer's lookahead limit.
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

    /// Returns whether the unread input starts with `text`, without consuming anything.
    pub(crate) fn starts_with(&mut self, text: &[u8]) -> Result<bool> {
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

    /// Returns the symbol that starts `offset` bytes ahead, and its width in bytes.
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

    /// Classifies a `byte` whose meaning depends on the text around it: a final Ctrl-Z, the `>` of
    /// a quoted line, or the first byte of a no-break space. Returns the symbol and its width in
    /// bytes.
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

    /// Returns whether no cell comes before the `>` at `offset` on its line, so that the `>` can be
    /// an email-style quote mark. Only the nearest earlier byte that is not a separator is checked.
    /// If that is another `>`, no cell comes before it either, or parsing would have stopped there.
    fn is_before_cells(&self, offset: usize) -> bool {
        let mut before = self.buffer.unread()[..offset].iter().rev();
        match before.find(|&&byte| self.alphabet.symbol(byte) != Symbol::Blank) {
            Some(&byte) => self.alphabet.symbol(byte) != Symbol::Cell,
            None => self.line_has_no_row,
        }
    }

    /// Consumes `count` buffered bytes, and updates the line and column.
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

    /// Consumes `count` buffered bytes, which must all be ASCII characters other than CR and LF.
    #[inline]
    pub(crate) fn advance_columns(&mut self, count: usize) {
        let is_column = |byte: &u8| byte.is_ascii() && !b"\r\n".contains(byte);
        debug_assert!(self.buffer.unread()[..count].iter().all(is_column));
        self.buffer.consume(count);
        self.place.column += count as u64;
        self.is_after_cr &= count == 0;
    }

    /// Consumes `count` buffered bytes, which must contain exactly `lines` line ends and finish
    /// with an LF.
    #[inline]
    pub(crate) fn advance_lines(&mut self, count: usize, lines: u64) {
        debug_assert!(self.buffer.unread()[..count].ends_with(b"\n"));
        self.buffer.consume(count);
        self.place = Place { line: self.place.line + lines, column: 1 };
        self.is_after_cr = false;
        self.line_has_no_row = true;
    }

    /// Consumes at most `limit` bytes for as long as `wanted` accepts them, and returns their
    /// number. `wanted` must accept only ASCII characters other than CR and LF.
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

    /// Skips separators such as spaces and commas ([`Symbol::Blank`]), and returns the next symbol.
    #[inline]
    pub(crate) fn skip_blanks(&mut self) -> Result<Symbol> {
        loop {
            match self.symbol_at(0)? {
                (Symbol::Blank, width) => self.advance(width),
                (symbol, _) => return Ok(symbol),
            }
        }
    }

    /// Skips separators, line ends and comments, and returns the next symbol.
    #[inline(always)]
    pub(crate) fn skip_space(&mut self) -> Result<Symbol> {
        // In a clean file there is usually nothing to skip, and checking one byte here is cheaper
        // than calling the general loop.
        match self.buffer.unread().first().map(|&byte| self.alphabet.symbol(byte)) {
            Some(symbol @ (Symbol::Cell | Symbol::Digit)) => Ok(symbol),
            _ => self.skip_space_slow_path(),
        }
    }

    #[inline(never)]
    fn skip_space_slow_path(&mut self) -> Result<Symbol> {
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

    /// Skips separators and line ends, and returns the next symbol. A comment is not skipped, but
    /// returned as [`Symbol::Comment`].
    #[inline]
    pub(crate) fn skip_to_comment(&mut self) -> Result<Symbol> {
        loop {
            match self.skip_blanks()? {
                Symbol::LineEnd => {
                    self.advance(1);
                    self.line_has_no_row = true;
                }
                symbol => return Ok(symbol),
            }
        }
    }

    /// Skips everything up to the next LF or CR, which is not consumed.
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

    /// Returns the number of bytes from `offset` bytes ahead up to the next LF, CR or end of input,
    /// but at most `limit`.
    pub(crate) fn line_length(&mut self, offset: usize, limit: usize) -> Result<usize> {
        let mut length = 0;
        while length < limit
            && self.byte_at(offset + length)?.is_some_and(|it| it != b'\n' && it != b'\r')
        {
            length += 1;
        }
        Ok(length)
    }

    /// Consumes the digits at the cursor and returns their value, or 0 if there are none. Fails if
    /// the number overflows 64 bits.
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

    /// Returns the word at the cursor for use in an error message, without consuming it. A long
    /// word is cut to `QUOTE_LIMIT + 1` bytes. The extra byte tells [`quote`] to end the word with
    /// `...`.
    pub(crate) fn word(&mut self) -> Result<Vec<u8>> {
        let mut length = 0;
        while length <= QUOTE_LIMIT && !self.symbol_at(length)?.0.ends_word() {
            length += 1;
        }
        Ok(self.buffer.unread()[..length].to_vec())
    }

    /// Returns the error "expected `what`, found ...", which describes the input at the cursor.
    #[cold]
    pub(crate) fn expected(&mut self, what: impl Display) -> ReadError {
        match self.describe() {
            Ok(found) => self.error(format_args!("expected {what}, found {found}")),
            Err(unreadable) => unreadable,
        }
    }

    /// Describes the input at the cursor, for use in an error message.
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
