//! What the forms of a record share: a move, and the space and numbers around it.

use std::fmt;
use std::io::Read;

use crate::grid::geometry::Point;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// One move of a record. It displays in the record's own terms.
pub(crate) struct Move {
    /// It need not be on the board.
    pub(crate) point: Point,
    pub(crate) line: u64,
    pub(super) spelling: Spelling,
}

pub(super) enum Spelling {
    RowAndColumn,
    LetterAndHeight(char, u64),
    XAndY,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling {
            Spelling::RowAndColumn => self.point.fmt(f),
            Spelling::LetterAndHeight(letter, height) => write!(f, "{letter}{height}"),
            Spelling::XAndY => write!(f, "x={} y={}", self.point.col, self.point.row),
        }
    }
}

/// Passes blanks, line ends and comments. A spreadsheet's error looks like a comment, and would
/// silently take a move with it and change the colour of all that follow.
pub(super) fn skip_space<R: Read>(cursor: &mut Cursor<R>) -> Result<Symbol> {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    cursor.skip_space_vetting(|cursor| {
        for error in ERRORS {
            if cursor.sees(error.as_bytes())? {
                return Err(cursor.error(format!("found the spreadsheet error `{error}`")));
            }
        }
        Ok(())
    })
}

/// Reads the number that must come next on this line.
pub(super) fn number<R: Read>(cursor: &mut Cursor<R>, what: &str) -> Result<u64> {
    if cursor.skip_blanks()? == Symbol::Digit {
        cursor.number()
    } else {
        Err(cursor.expected(what))
    }
}

/// A number too big for this machine is off every board, as is the one that stands in for it.
pub(super) fn point(row: u64, col: u64) -> Point {
    let [row, col] = [row, col].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    Point::new(row, col)
}
