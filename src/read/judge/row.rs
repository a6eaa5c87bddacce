//! The tolerant, scalar parser for one board row. It defines which rows are valid, and the SIMD
//! fast paths must agree with it.

use std::io::Read;

use super::unknown::unknown_character;
use crate::grid::board::Builder;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use crate::text::plural::plural;

/// A parser for one row of a board of the given `size`.
#[derive(Clone, Copy)]
pub(super) struct RowReader {
    pub(super) size: Size,
    pub(super) source: SizeSource,
}

/// Where a board's expected size came from. Error messages use this to suggest a fix when a row has
/// the wrong length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeSource {
    /// The size came from the case's header. The field holds the rules from that same header.
    Header(Rules),
    /// The size came from `--size` or the game's default. The board may then be written as one word
    /// of all its cells.
    Flag,
    /// No size was given, so 3×3 is assumed. `cases_before` is the number of earlier cases, which
    /// helps to guess the intended size for an error message. It is `None` if a separator line,
    /// such as `---`, has already shown where boards end.
    Default { cases_before: Option<u64> },
    /// This is a later row of a board whose first row had the expected length. The size is
    /// therefore not in question, and an error message suggests no other size.
    FirstRow,
}

impl RowReader {
    /// Reads the row at the cursor into `builder`, and returns the number of rows read. That is 1,
    /// unless all the board's cells were written together, as in `XOX.O.X..`.
    pub(super) fn read<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        builder: &mut Builder,
    ) -> Result<usize> {
        let cols = self.size.cols();
        let is_first_on_line = std::mem::take(&mut cursor.line_has_no_row);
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

    /// Reads the rest of a row that has spacing between its cells, as in `X O .`. `found` is the
    /// number of cells that were already read, before the first gap.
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

    /// Reads the rest of a board whose cells are all written together, as in `XOX.O.X..`. The cells
    /// of the first row have already been read.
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

    /// Builds the error for a row with too many cells, with the cursor at the first extra cell. The
    /// extra cells are counted only up to a limit, because the input may be endless.
    fn too_long<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        mut found: usize,
        is_spaced: bool,
    ) -> Result<ReadError> {
        let place = cursor.place();
        let limit = found.max(Size::MAX_SIDE);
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
        match self.size_advice(found) {
            Some(advice) => error.with_advice(advice),
            None => error,
        }
    }

    /// Returns advice for the error that a board's first row has `found` cells, which is not the
    /// expected number. The advice says how to state the size that the user probably meant. Returns
    /// `None` if there is no good guess.
    fn size_advice(self, found: usize) -> Option<String> {
        let rows = self.size.rows();
        let side = found.isqrt();
        match self.source {
            SizeSource::Header(rules)
                if self.size.is_square() && rules.capped_win_length() == found =>
            {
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

    /// Describes the expected row length for an error message, as in "3 cells".
    fn expected(self) -> String {
        let row = plural(self.size.cols(), "cell");
        if self.source == SizeSource::Flag && self.size.rows() > 1 {
            format!("{row}, or all {} in one word without blanks", self.size.cells())
        } else {
            row
        }
    }
}

/// Reads consecutive cells into `builder`, stopping after `limit` cells or at any other character.
/// Returns the number of cells read.
fn read_cells<R: Read>(
    cursor: &mut Cursor<R>,
    builder: &mut Builder,
    limit: usize,
) -> Result<usize> {
    let mut found = 0;
    while found < limit && cursor.peek()? == Symbol::Cell {
        let text = cursor.buffer.unread().iter().take((limit - found).min(64));
        let mut word = [0; 2];
        let mut marks = 0;
        let mut count = 0;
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
