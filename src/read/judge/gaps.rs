//! What stands between the rows of a board that has neither a count nor a header above it. Nothing
//! else would show that such a board has lost a row, and has taken one from the next board.

use std::io::Read;

use crate::read::advice::{EMPTY_LINE_IN_BOARD, may_be_row};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::is_delimiter;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;

/// How much of a line is looked at to tell a row from a comment.
const MAX_LINE_BYTES: usize = 4096;

/// The gaps of one board.
#[derive(Default)]
pub(super) struct Gaps {
    /// How many rows have an empty line above them.
    parted_rows: usize,
    /// The first of those rows that has delimiters, as the row of a table has.
    parted_table_row: Option<Place>,
    /// The first comment that would be a row if `#` were a mark.
    comment_like_row: Option<(Place, String)>,
}

impl Gaps {
    /// Passes the space between two rows of `cols` cells, and notes what it holds.
    #[inline(never)]
    pub(super) fn pass<R: Read>(&mut self, cursor: &mut Cursor<R>, cols: usize) -> Result<()> {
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
            self.parted_rows += 1;
            if self.parted_table_row.is_none() && cols > 1 && is_at_table_row(cursor)? {
                self.parted_table_row = Some(cursor.place());
            }
        }
        Ok(())
    }

    /// Keeps the comment at the cursor, if it has nothing but `cols` cells, its `#` among them.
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

    /// Reports what the gaps have shown of a board of so many `rows`, which ends at the cursor.
    pub(super) fn report<R: Read>(
        self,
        rows: usize,
        cursor: &mut Cursor<R>,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if let Some(place) = self.parted_table_row.filter(|_| self.parted_rows < rows - 1) {
            cursor.finish_crlf()?;
            let is_at_line_start = cursor.at_line_start();
            if is_row_next(&mut Lookahead::new(cursor), is_at_line_start)? {
                return Err(ReadError::malformed(place, EMPTY_LINE_IN_BOARD));
            }
            // No rows are left over, so the empty line may only be a slip.
            let text = "the empty line above this row was passed over: take it out, or add the rows \
                        that are missing above it";
            warnings.doubt(Topic::EmptyLine, place, text.to_owned())?;
        }
        match self.comment_like_row {
            Some((place, line)) => warnings.doubt_skipped(place, may_be_row(&line, '#')),
            None => Ok(()),
        }
    }
}

/// Whether a delimiter follows the cell at the cursor.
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

/// Whether another row comes right after the one that `ahead` has passed, with no gap between them.
/// `is_at_line_start` tells whether the end of that row's line has been passed too.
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
