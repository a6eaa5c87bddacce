//! Checks the empty lines and comments between the rows of a board, in a file that has neither a
//! case count nor headers. In such a file, a board that lacks a row is completed with the first row
//! of the next board. An empty line or comment inside the board is the only sign of that.

use std::io::Read;

use crate::read::advice::{EMPTY_LINE_IN_BOARD, skipped_row_warning};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::is_delimiter;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;

/// The maximum number of bytes examined to decide whether a line looks like a row.
const MAX_LINE_BYTES: usize = 4096;

/// A summary of the empty lines and comments found between the rows of one board.
#[derive(Default)]
pub(super) struct Gaps {
    /// The number of rows, other than the first, that are preceded by an empty line.
    rows_after_empty_line: usize,
    /// The position of the first row that follows an empty line and has delimiters between its
    /// cells, like a table row.
    table_row_after_empty_line: Option<Place>,
    /// The position and text of the first comment that would be a valid row if `#` were a mark.
    comment_like_row: Option<(Place, String)>,
}

impl Gaps {
    /// Skips the text between two rows of `cols` cells. Records any empty lines in it, and any
    /// comment that would be a valid row if `#` were a mark.
    #[inline(never)]
    pub(super) fn skip_gap<R: Read>(&mut self, cursor: &mut Cursor<R>, cols: usize) -> Result<()> {
        let end_of_row = cursor.place();
        let first_line = end_of_row.line + u64::from(end_of_row.column > 1);
        let mut comment_lines = 0;
        while cursor.skip_to_comment()? == Symbol::Comment {
            if cursor.place().line >= first_line {
                comment_lines += 1;
                self.note_comment(cursor, cols)?;
            }
            cursor.skip_comment()?;
        }
        if cursor.place().line > first_line + comment_lines {
            self.rows_after_empty_line += 1;
            if self.table_row_after_empty_line.is_none() && cols > 1 && is_at_table_row(cursor)? {
                self.table_row_after_empty_line = Some(cursor.place());
            }
        }
        Ok(())
    }

    /// Records the comment at the cursor if it would be a row of exactly `cols` cells with `#` as a
    /// mark. Only the first such comment is kept.
    fn note_comment<R: Read>(&mut self, cursor: &mut Cursor<R>, cols: usize) -> Result<()> {
        let length = cursor.line_length(0, MAX_LINE_BYTES)?;
        let line = &cursor.buffer.unread()[..length];
        let symbols = line.iter().map(|&byte| cursor.alphabet.symbol(byte));
        let mut cells = symbols.filter(|&symbol| symbol != Symbol::Blank);
        if self.comment_like_row.is_none()
            && cells.clone().count() == cols
            && cells.all(|symbol| matches!(symbol, Symbol::Cell | Symbol::Comment))
        {
            self.comment_like_row = Some((cursor.place(), as_text(line).into_owned()));
        }
        Ok(())
    }

    /// Reports the empty lines and comments within a board that suggest that one of its rows is
    /// missing or was skipped. `rows` is the board's height, and the cursor must be at the end of
    /// the board.
    pub(super) fn report<R: Read>(
        self,
        rows: usize,
        cursor: &mut Cursor<R>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some(place) =
            self.table_row_after_empty_line.filter(|_| self.rows_after_empty_line < rows - 1)
        {
            cursor.finish_crlf()?;
            let is_at_line_start = cursor.at_line_start();
            if is_row_next(&mut Lookahead::new(cursor), is_at_line_start)? {
                return Err(ReadError::malformed(place, EMPTY_LINE_IN_BOARD));
            }
            // The board has an empty line inside it, but no extra row follows it directly. So the
            // empty line may be just a typo, and by default it gets only a warning.
            let text = "the empty line above this row was passed over: take it out, or add the rows \
                        that are missing above it";
            warnings.doubt(Topic::EmptyLine, place, text.to_owned())?;
        }
        match self.comment_like_row {
            Some((place, line)) => warnings.doubt_skipped(place, skipped_row_warning(&line, '#')),
            None => Ok(()),
        }
    }
}

/// Returns whether the cursor is at a cell that is followed by a comma, semicolon or tab, possibly
/// after spaces.
fn is_at_table_row<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    if cursor.peek()? != Symbol::Cell {
        return Ok(false);
    }
    let mut offset = 1;
    while offset < MAX_LINE_BYTES && cursor.byte_at(offset)? == Some(b' ') {
        offset += 1;
    }
    Ok(cursor.byte_at(offset)?.is_some_and(is_delimiter)
        && cursor.symbol_at(offset)?.0 == Symbol::Blank)
}

/// Returns whether another row follows the row that ends at `ahead`, with no empty line between
/// them. `is_at_line_start` is true if `ahead` is already past the earlier row's line end.
pub(in crate::read) fn is_row_next<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    is_at_line_start: bool,
) -> Result<bool> {
    if !is_at_line_start {
        if ahead.skip_blanks()? == Symbol::Comment {
            ahead.skip_to_line_end()?;
        }
        if ahead.peek()? == Symbol::LineEnd {
            let is_crlf = ahead.byte()? == Some(b'\r')
                && ahead.cursor.byte_at(ahead.offset + 1)? == Some(b'\n');
            ahead.offset += 1 + usize::from(is_crlf);
        }
    }
    ahead.skip_while(|byte| byte == b' ' || byte == b'\t')?;
    Ok(matches!(ahead.peek()?, Symbol::Cell | Symbol::Blank))
}
