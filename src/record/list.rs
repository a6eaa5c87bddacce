//! One `row column` a line.

use std::io::Read;

use super::{Replay, number, point, skip_space};
use crate::geometry::Point;
use crate::read::cursor::{Cursor, Symbol};
use crate::read::error::Result;

pub(super) fn read_moves<R: Read>(cursor: &mut Cursor<R>, replay: &mut Replay) -> Result<()> {
    while skip_space(cursor)? != Symbol::End {
        let line = cursor.place().line;
        let point = read_move(cursor)?;
        replay.play(point, line, || point.to_string());
    }
    Ok(())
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
