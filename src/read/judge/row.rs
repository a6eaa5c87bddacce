//! The plain, tolerant row reader. It defines what a row is; the fast paths only take short cuts.

use std::io::Read;

use super::unknown::unknown_character;
use crate::grid::board::Builder;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use crate::text::plural::plural;

/// Reads one row of a board of `size`.
#[derive(Clone, Copy)]
pub(super) struct RowReader {
    pub(super) size: Size,
    pub(super) source: SizeSource,
}

/// Where a board's size comes from. If the rows do not fit, that tells what may be wrong.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeSource {
    /// The case's header, which also gives these rules.
    Header(Rules),
    /// `--size`, or the game. The board may then be one word of all its cells.
    Flag,
    /// Nothing gives a size. The cases before this one are counted unless a separator parts them.
    Default { cases_before: Option<u64> },
    /// The board's first row has fitted, and so the width is beyond doubt.
    FirstRow,
}

impl RowReader {
    /// Reads the row that starts at the cursor. Returns how many rows it was: one, or all.
    pub(super) fn read<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
    ) -> Result<usize> {
        let cols = self.size.cols();
        let is_first_on_line = std::mem::take(&mut cursor.is_line_unused);
        let found = read_cells(cursor, builder, cols)?;
        let rows = match cursor.peek()? {
            Symbol::Digit | Symbol::Other => return Err(unknown_character(cursor)),
            Symbol::Cell if self.source == SizeSource::Flag => {
                self.finish_board(cursor, builder)?
            }
            Symbol::Cell => return Err(self.too_long(cursor, cols, false)?),
            _ if found == cols => 1,
            _ if is_first_on_line => self.finish_spaced(cursor, builder, found)?,
            _ => {
                return Err(self.wrong_length(
                    cursor.place(),
                    found,
                    " (rows that share a line are one word each)",
                ));
            }
        };
        builder.end_row().map_err(|full| cursor.error(full))?;
        Ok(rows)
    }

    /// Reads on to the end of the line, after a first word of only `found` cells.
    fn finish_spaced<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
        mut found: usize,
    ) -> Result<usize> {
        let cols = self.size.cols();
        loop {
            let after_cell = cursor.place();
            match cursor.skip_blanks()? {
                Symbol::Digit | Symbol::Other => return Err(unknown_character(cursor)),
                Symbol::Cell if found == cols => return Err(self.too_long(cursor, cols, true)?),
                Symbol::Cell => found += read_cells(cursor, builder, cols - found)?,
                _ if found == cols => return Ok(1),
                _ => return Err(self.wrong_length(after_cell, found, "")),
            }
        }
    }

    /// Reads on to the end of a word that is longer than a row.
    fn finish_board<R: Read>(self, cursor: &mut Cursor<R>, builder: &mut Builder) -> Result<usize> {
        let (cols, cells) = (self.size.cols(), self.size.cells());
        let mut found = cols;
        while found < cells && cursor.peek()? == Symbol::Cell {
            builder.end_row().map_err(|full| cursor.error(full))?;
            found += read_cells(cursor, builder, cols)?;
        }
        match cursor.peek()? {
            Symbol::Digit | Symbol::Other => Err(unknown_character(cursor)),
            Symbol::Cell => Err(self.too_long(cursor, cells, false)?),
            _ if found == cells => Ok(self.size.rows()),
            _ => Err(self.wrong_length(cursor.place(), found, "")),
        }
    }

    /// The error for a surplus cell at the cursor. It counts the rest, but not for ever.
    fn too_long<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        mut found: usize,
        is_spaced: bool,
    ) -> Result<ReadError> {
        let (place, limit) = (cursor.place(), found.max(Size::MAX_SIDE));
        while found <= limit && cursor.peek()? == Symbol::Cell {
            cursor.advance(1);
            found += 1;
            if is_spaced {
                cursor.skip_blanks()?;
            }
        }
        Ok(if found > limit {
            ReadError::malformed(
                place,
                format_args!("expected {}, found more than {limit}", self.expected()),
            )
        } else {
            self.wrong_length(place, found, "")
        })
    }

    fn wrong_length(self, place: Place, found: usize, note: &str) -> ReadError {
        let cause = format!("expected {}, found {found}{note}", self.expected());
        let error = ReadError::malformed(place, cause);
        match self.other_size(found) {
            Some(advice) => error.with_advice(advice),
            None => error,
        }
    }

    /// Advice on the size that a first row of `found` cells may belong to.
    fn other_size(self, found: usize) -> Option<String> {
        let (rows, side) = (self.size.rows(), found.isqrt());
        match self.source {
            SizeSource::Header(rules) if self.size.is_square() && rules.run_length() == found => {
                let header = format!("`{rows}x{found} M`, where M in a row win");
                Some(format!("if `{rows} {found}` means rows and columns, write {header}"))
                    .filter(|_| found > 3)
            }
            SizeSource::Default { cases_before: Some(0) } if found > 3 && side * side == found => {
                let whole = format!("`--size {side}` for a whole board in one word");
                Some(format!("use `--size {found}` if that is a row, or {whole}"))
            }
            SizeSource::Default { cases_before: Some(0) } if found > 3 => {
                Some(format!("for boards that wide, use `--size {found}`"))
            }
            _ => None,
        }
    }

    /// Says what a row must have, for a message.
    fn expected(self) -> String {
        let row = plural(self.size.cols(), "cell");
        if self.source == SizeSource::Flag && self.size.rows() > 1 {
            format!("{row}, or all {} in one word without blanks", self.size.cells())
        } else {
            row
        }
    }
}

/// Reads cells until there are `limit` or something else comes, and counts them.
fn read_cells<R: Read>(
    cursor: &mut Cursor<R>,
    builder: &mut Builder,
    limit: usize,
) -> Result<usize> {
    let mut found = 0;
    while found < limit && cursor.peek()? == Symbol::Cell {
        let text = cursor.buffer.unread().iter().take((limit - found).min(64));
        let (mut word, mut marks, mut count) = ([0; 2], 0, 0);
        for cell in text.map(|&byte| cursor.alphabet.mark_bit(byte)).take_while(|&cell| cell != 0) {
            word[0] |= u64::from(cell == Alphabet::X) << count;
            word[1] |= u64::from(cell == Alphabet::O) << count;
            (marks, count) = (marks | cell, count + 1);
        }
        cursor.seen_marks |= marks;
        builder.reserve(count).map_err(|full| cursor.error(full))?;
        builder.push(word, count);
        cursor.advance_columns(count);
        found += count;
    }
    Ok(found)
}
