//! Title lines, such as `Sample Input`, above the first line of numbers.

use std::io::Read;

use super::cursor::{Cursor, Symbol};
use super::error::{ReadError, Result, Warning};
use super::stray::stray;
use crate::plural::plural;

const MAX_TITLES: usize = 3;

/// How many bytes of cells and blanks a title may start with. A longer line of them is a row.
const MAX_LOOKAHEAD: usize = 4096;

/// Passes any titles. Without a number below them they were no titles, but the rows of a bare board
/// with a fault in the first.
pub(super) fn skip_titles<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Warning>> {
    cursor.skip_space()?;
    let place = cursor.place();
    let mut as_row: Option<ReadError> = None;
    let mut titles = 0;
    while titles < MAX_TITLES
        && let Some(offset) = text_ahead(cursor)?
    {
        cursor.advance(offset);
        as_row.get_or_insert_with(|| stray(cursor));
        skip_title(cursor)?;
        cursor.skip_space()?;
        titles += 1;
    }
    match as_row {
        None => Ok(None),
        Some(fault) if cursor.peek()? != Symbol::Digit => Err(fault),
        Some(_) => {
            Ok(Some(Warning { place, text: format!("skipped {}", plural(titles, "title line")) }))
        }
    }
}

/// If this line can be a title: how far off its first character is that no row could hold.
fn text_ahead<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<usize>> {
    let mut offset = 0;
    while offset <= MAX_LOOKAHEAD {
        match cursor.symbol_at(offset)? {
            (Symbol::Cell | Symbol::Blank, width) => offset += width,
            (Symbol::Digit, _) if offset == 0 => break,
            (Symbol::Digit | Symbol::Other, _) => return Ok(Some(offset)),
            _ => break,
        }
    }
    Ok(None)
}

fn skip_title<R: Read>(cursor: &mut Cursor<R>) -> Result<()> {
    loop {
        let (symbol, width) = cursor.symbol_at(0)?;
        if symbol.ends_line() {
            return Ok(());
        }
        // Binary input may never have a line end to stop at.
        if cursor.sees(b"\0")? {
            return Err(stray(cursor));
        }
        cursor.advance(width);
        // The slashes of a date end no line: its parts would be taken for the header.
        if symbol == Symbol::Digit && cursor.sees(b"/")? && cursor.symbol_at(1)?.0 == Symbol::Digit
        {
            cursor.advance(1);
        }
    }
}
