//! One `row column` a line.

use std::io::Read;

use super::tokens::{Move, Spelling, number, point, skip_space};
use crate::grid::geometry::Point;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

pub(super) fn next_move<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Move>> {
    if skip_space(cursor)? == Symbol::End {
        return Ok(None);
    }
    let line = cursor.place().line;
    Ok(Some(Move { point: read_move(cursor)?, line, spelling: Spelling::RowAndColumn }))
}

/// Reads up to the end of the line.
pub(super) fn read_move<R: Read>(cursor: &mut Cursor<R>) -> Result<Point> {
    let row = number(cursor, "a move as `row column`")?;
    let col = number(cursor, "the column after the row")?;
    if !cursor.skip_blanks()?.ends_line() {
        return Err(cursor.expected("the end of the line after `row column`"));
    }
    Ok(point(row, col))
}
