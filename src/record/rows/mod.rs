//! Reads a game record line by line, splitting each line into fields and words, and skipping lines
//! that hold no moves.

pub(super) mod row;
pub(super) mod split;
mod spreadsheet;

use std::io::Read;

use super::saved::{SAVED_GAME, SavedLine};
use crate::text::csv::named_delimiter;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::{Decoded, decode};
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;
use row::{Ending, Row};
use split::{Splitter, TableFormat};

/// The maximum length of a line in a record is this many bytes, plus `BYTES_PER_MOVE` for each cell
/// of the board, so that a whole game always fits on one line.
const MAX_LINE_BYTES: usize = 1 << 20;
const BYTES_PER_MOVE: usize = 32;

/// The maximum number of bytes kept from a comment, which is enough to recognise a saved game's
/// first line or a spreadsheet error.
const COMMENT_BYTES: usize = 256;

/// The score that records a draw. A `/` normally ends a line of a record, but the slashes in this
/// score do not.
pub(super) const DRAW_SCORE: &[u8] = b"1/2-1/2";

pub(super) struct Rows<R> {
    pub(super) cursor: Cursor<Decoded<R>>,
    /// The most recently read line, split into fields and words.
    pub(super) row: Row,
    /// The number of cells on the board, which determines the maximum line length.
    pub(super) cells: usize,
    pub(super) table: Option<TableFormat>,
    /// The input position of a line that has only empty fields, such as `,,`, if one has been read
    /// since the last move. If another move follows, that line is reported as a missing move.
    pub(super) empty_row: Option<Place>,
    /// Whether the file's first line with words was separated by tabs, or `None` until that line is
    /// read. If it was, a line of nothing but tabs counts as a table row of empty fields. Otherwise
    /// it counts as an empty line.
    is_tab_table: Option<bool>,
    /// The `# inarow replay` line that starts the file's next saved game, once it has been read.
    /// That line ends the current game, so no more lines are read until the caller takes this
    /// value.
    pub(super) next_saved_game: Option<SavedLine>,
    /// Whether the file starts with a saved game's `# inarow replay` line, or `None` before the
    /// first line has been read.
    pub(super) is_saved: Option<bool>,
    splitter: Splitter,
    /// Whether reading stopped in the middle of a line because the line was too long.
    is_within_line: bool,
}

impl<R: Read> Rows<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            cursor: Cursor::new(decode(source)),
            row: Row::new(),
            cells: 0,
            table: None,
            empty_row: None,
            is_tab_table: None,
            next_saved_game: None,
            is_saved: None,
            splitter: Splitter::new(),
            is_within_line: false,
        }
    }

    /// Skips empty lines, lines of empty fields, comments, code fences and `sep=` lines. Returns
    /// whether a line with text follows, in which case the cursor is at the start of that line.
    pub(super) fn find_text(&mut self) -> Result<bool> {
        self.finish_line()?;
        while self.next_saved_game.is_none() && self.cursor.peek()? != Symbol::End {
            let indent = self.indent()?;
            if self.is_without_text(indent)? {
                self.take_line()?;
                self.split(false)?;
                self.row.check_comment()?;
                self.note_row_without_text();
            } else if !self.skip_directive(indent)? {
                self.is_saved.get_or_insert(false);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Skips the remainder of the previous line: the LF of a CRLF, or the unread part of a line
    /// that was too long.
    pub(super) fn finish_line(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_within_line) {
            self.cursor.skip_comment()?;
        }
        self.cursor.finish_crlf()
    }

    /// Reads the next line that has text into `self.row`, and returns whether there was one.
    pub(super) fn next(&mut self) -> Result<bool> {
        Ok(self.find_text()? && self.read().map(|()| true)?)
    }

    /// Returns the length in bytes of the blanks, delimiters and quotation marks at the cursor,
    /// without consuming them.
    fn indent(&mut self) -> Result<usize> {
        let mut ahead = Lookahead::new(&mut self.cursor);
        while ahead.skip_blanks()? == Symbol::Other && ahead.skip_while(|it| it == b'"')? > 0 {}
        Ok(ahead.offset)
    }

    /// Returns whether the next line has nothing, or only a comment, after its first `indent`
    /// bytes. Those bytes are the whitespace, delimiters and quotation marks at the start of the
    /// line.
    fn is_without_text(&mut self, indent: usize) -> Result<bool> {
        match (self.cursor.symbol_at(indent)?.0, &self.table) {
            (Symbol::Comment, Some(table)) => {
                let mut ahead = Lookahead::new(&mut self.cursor);
                Ok(!table.is_row(ahead.line_from(indent, COMMENT_BYTES)?.as_bytes()))
            }
            (next, _) => Ok(next.ends_line()),
        }
    }

    fn note_row_without_text(&mut self) {
        let row = &self.row;
        if !row.comment.is_empty() {
            let words = row.comment.iter().map(|word| row.text(word));
            let saved_line =
                SavedLine::of(words, row.start).filter(|_| self.is_saved != Some(false));
            self.is_saved.get_or_insert(saved_line.is_some());
            self.next_saved_game = saved_line;
        } else if row.field_count > 1 && (self.is_tab_table == Some(true) || !row.is_tabbed) {
            self.empty_row.get_or_insert(row.start);
        }
    }

    /// Skips the next line if it is a code fence or a `sep=` line, and returns whether it did. A
    /// `sep=` line sets the table's delimiter.
    fn skip_directive(&mut self, indent: usize) -> Result<bool> {
        if !matches!(self.cursor.byte_at(indent)?, Some(b'`' | b's' | b'S')) {
            return Ok(false);
        }
        let mut ahead = Lookahead::new(&mut self.cursor);
        let line = ahead.line_from(0, COMMENT_BYTES)?;
        let named = named_delimiter(line.as_bytes());
        let language = line.trim().strip_prefix("```");
        if named.is_none() && !language.is_some_and(|it| it.chars().all(char::is_alphabetic)) {
            return Ok(false);
        }
        if let Some(delimiter) = named.filter(u8::is_ascii_punctuation) {
            self.table =
                Some(TableFormat { delimiter, text_fields: Vec::new(), slash_ends_line: true });
        }
        self.cursor.skip_comment().map(|()| true)
    }

    /// Reads the next line into `self.row`, even if it is empty. Never waits for input beyond the
    /// line end.
    pub(super) fn read(&mut self) -> Result<()> {
        self.take_line()?;
        self.split(true)
    }

    /// Splits the current line into fields again, using the delimiter and other settings in
    /// `table`. Those settings then also apply to all later lines.
    pub(super) fn split_as(&mut self, table: Option<TableFormat>) -> Result<()> {
        self.table = table;
        self.split(true)
    }

    /// Splits the current line into fields and words. `has_text` is false for a line that is empty
    /// or only a comment. Such a line is split at the default delimiters, even if a table has
    /// chosen another delimiter.
    fn split(&mut self, has_text: bool) -> Result<()> {
        let row = &mut self.row;
        let table = self.table.as_ref().filter(|_| has_text);
        self.splitter.split(row, table).map_err(|_| out_of_memory(row.start))?;
        if let Some(last) = row.words.last() {
            self.is_tab_table.get_or_insert(row.is_tabbed && last.field > 0);
        }
        row.comment_kind = spreadsheet::comment_kind(row);
        Ok(())
    }

    fn take_line(&mut self) -> Result<()> {
        self.row.start = self.cursor.place();
        self.row.line.clear();
        let slash_ends_line = self.table.as_ref().is_none_or(|it| it.slash_ends_line);
        let hash_may_be_text = self.table.as_ref().is_some_and(|it| !it.text_fields.is_empty());
        self.row.ending = loop {
            let is_plain = |byte: &&u8| !b"\n\r/#\x1A".contains(byte);
            self.take(self.cursor.buffer.unread().iter().take_while(is_plain).count())?;
            match (self.cursor.peek()?, self.cursor.byte_at(0)?) {
                (Symbol::End, _) => break Ending::EndOfInput,
                (Symbol::Comment, _) if !hash_may_be_text => {
                    let length = self.cursor.line_length(0, COMMENT_BYTES)?;
                    self.take(length)?;
                    // A Ctrl-Z may mark the end of the file, so it is not kept as part of the
                    // comment.
                    self.row.line.pop_if(|byte| *byte == 0x1A);
                    self.cursor.skip_comment()?;
                }
                (_, Some(b'/'))
                    if self.row.line.ends_with(&DRAW_SCORE[..1])
                        && self.cursor.starts_with(&DRAW_SCORE[1..])? =>
                {
                    self.take(DRAW_SCORE.len() - 1)?;
                }
                (_, Some(b'/')) if slash_ends_line => break Ending::Slash,
                (_, Some(b'\n' | b'\r')) => break Ending::LineEnd,
                _ => self.take(1)?,
            }
        };
        if self.row.ending != Ending::EndOfInput {
            self.cursor.advance(1);
        }
        Ok(())
    }

    /// Moves `count` buffered input bytes to the end of the current line. Fails if the line becomes
    /// too long.
    fn take(&mut self, count: usize) -> Result<()> {
        let limit = MAX_LINE_BYTES.saturating_add(self.cells.saturating_mul(BYTES_PER_MOVE));
        let Row { line, start, .. } = &mut self.row;
        self.is_within_line = true;
        if line.len() + count > limit {
            let cause = "this line is too long: the limit is 1 MiB, and 32 bytes for each cell";
            return Err(ReadError::malformed(*start, cause));
        }
        line.try_reserve(count).map_err(|_| out_of_memory(*start))?;
        line.extend_from_slice(&self.cursor.buffer.unread()[..count]);
        self.cursor.advance(count);
        self.is_within_line = false;
        Ok(())
    }

    /// Skips whole lines until `starts_game` returns true at the start of a line, or the input
    /// ends.
    pub(super) fn skip_to_game(
        &mut self,
        starts_game: impl Fn(&mut Cursor<Decoded<R>>) -> Result<bool>,
    ) -> Result<()> {
        let cursor = &mut self.cursor;
        self.is_within_line = false;
        while !(cursor.place().column == 1 && starts_game(cursor)?) {
            cursor.skip_comment()?;
            if cursor.byte_at(0)?.is_none() {
                break;
            }
            cursor.advance(1);
        }
        Ok(())
    }

    /// Skips the rest of the current saved game, up to the next `# inarow replay` line.
    pub(super) fn skip_to_saved_game(&mut self) -> Result<()> {
        match self.next_saved_game {
            Some(_) => Ok(()),
            None => self.skip_to_game(|cursor| cursor.starts_with(SAVED_GAME.as_bytes())),
        }
    }
}

/// Returns whether a file that starts with `first_bytes` is a saved game.
#[cfg(feature = "internals")]
pub fn is_saved_game(first_bytes: &[u8]) -> bool {
    let mut rows = Rows::new(first_bytes);
    rows.find_text().is_ok() && rows.next_saved_game.is_some()
}

/// Returns the error for an empty row or field at `place` that is followed by more moves.
pub(super) fn missing_move_error(place: Place) -> ReadError {
    let cause = "a move is missing: this field or row holds none, and the moves go on";
    ReadError::malformed(place, cause)
}

fn out_of_memory(place: Place) -> ReadError {
    ReadError::malformed(place, "out of memory: this line is too long to hold")
}
