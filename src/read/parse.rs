//! `FromStr` implementations for `Board`, `Point` and `Verdict`.

use std::str::FromStr;

use super::judge::grammar::Grammar;
use super::judge::unknown::unknown_character;
use super::settings::Settings;
use super::warnings::Warnings;
use crate::grid::board::{Board, Builder};
use crate::grid::geometry::{Point, Size};
use crate::judge::ruling::Verdict;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// Parses the rows of one board without a header, such as `XOX/.O./X..`. The board's width is the
/// number of cells before the first space or row end. If that is a single cell, as in `X O X`, the
/// width is the number of cells on the first line.
impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let mut cursor = Cursor::new(text.as_bytes());
        if cursor.skip_space()? == Symbol::End {
            return Err(cursor.expected("a board"));
        }
        let mut cols = skip_word(&mut cursor)?;
        if cols == 1 {
            while !cursor.skip_blanks()?.ends_line() {
                cols += skip_word(&mut cursor)?;
            }
        }
        let mut cells = cols;
        while cursor.skip_space()? != Symbol::End {
            cells += skip_word(&mut cursor)?;
        }
        let size = Size::new(cells.div_ceil(cols), cols).map_err(|limit| cursor.error(limit))?;
        let settings = Settings { size: Some(size), ..Settings::default() };
        let cursor = &mut Cursor::new(text.as_bytes());
        let warnings = &mut Warnings::default();
        let mut builder = Builder::new();
        let mut grammar = Grammar::start(cursor, &settings, warnings)?;
        grammar.next(cursor, &settings, warnings, &mut builder)?;
        Ok(builder.take())
    }
}

/// Skips a group of cells that are written together, such as `XO.`, and returns how many there are.
/// Fails on a character that is not one of the default marks.
fn skip_word(cursor: &mut Cursor<&[u8]>) -> Result<usize> {
    let cells = cursor.skip_while(usize::MAX, |byte| Alphabet::USUAL.is_mark(byte))?;
    if cursor.peek()?.ends_word() { Ok(cells) } else { Err(unknown_character(cursor)) }
}

/// Parses `row,column`, the form in which a point displays. Whitespace around the numbers is
/// allowed. As with [`Point::new`], there is no range check, so `0,0` parses although no board has
/// that point.
impl FromStr for Point {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok();
        let point = text.split_once(',').and_then(|(row, col)| number(row).zip(number(col)));
        let (row, col) = point.ok_or_else(|| unexpected(text, "`row,column`, such as `2,3`"))?;
        Ok(Self::new(row, col))
    }
}

/// Parses a verdict as printed, such as `X WINS`, or as given to `--expect`, such as `x-wins`.
/// Letter case is ignored.
impl FromStr for Verdict {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self> {
        let words = text.trim().replace('-', " ");
        let named = Self::ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(&words));
        named.ok_or_else(|| unexpected(text, "X WINS, O WINS, DRAW, IN PROGRESS or ERROR"))
    }
}

fn unexpected(text: &str, expected: &str) -> ReadError {
    let found = quote(text.as_bytes());
    ReadError::malformed(Place::START, format_args!("expected {expected}, found {found}"))
}
