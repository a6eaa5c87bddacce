//! Title lines, such as `Sample Input`, above the first line of numbers.

use std::io::Read;

use super::stray::{diagnose, stray};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{ReadError, Result, Warning};
use crate::text::plural::plural;

pub(super) const MAX_TITLES: usize = 3;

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
        if as_row.is_none() {
            as_row = Some(fault_as_row(cursor)?);
        }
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

/// What is wrong at the cursor, if this line turns out to be no title.
fn fault_as_row<R: Read>(cursor: &mut Cursor<R>) -> Result<ReadError> {
    let word = cursor.word()?;
    let is_prose = |&&byte: &&u8| byte.is_ascii_alphabetic() && cursor.alphabet.cell(byte) == 0;
    let mut cause = diagnose(&word);
    if word.iter().filter(is_prose).count() > 2 && !cause.contains("replay") {
        cause += &format!(
            " (titles may fill {MAX_TITLES} lines above numbers; start other text with `#`)"
        );
    }
    Ok(cursor.error(cause).within("case 1, row 1"))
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
        let width = match cursor.byte_at(0)? {
            // Binary input may never have a line end to stop at.
            Some(0) => return Err(stray(cursor)),
            Some(b'/') => slash_in_title(cursor)?,
            _ => Some(cursor.symbol_at(0)?)
                .filter(|(symbol, _)| !symbol.ends_line())
                .map(|(_, width)| width),
        };
        let Some(width) = width else { return Ok(()) };
        cursor.advance(width);
    }
}

/// The slashes of a date or a path end no line, or its numbers would be taken for the header. So a
/// `/` ends a title only if numbers and then a row follow before the next LF or CR. If they do not,
/// this gives how many bytes it has found to be more title.
fn slash_in_title<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<usize>> {
    let (mut offset, mut after_number, mut last) = (1, false, Symbol::LineEnd);
    while offset <= MAX_LOOKAHEAD {
        let (symbol, width) = cursor.symbol_at(offset)?;
        match symbol {
            Symbol::Cell if after_number && last.ends_word() => return Ok(None),
            Symbol::Digit => after_number = true,
            // As in `6x7`.
            Symbol::Cell if last == Symbol::Digit => {}
            Symbol::Blank => {}
            Symbol::LineEnd if cursor.byte_at(offset)? == Some(b'/') => {}
            _ => break,
        }
        (offset, last) = (offset + width, symbol);
    }
    Ok(Some(offset))
}
