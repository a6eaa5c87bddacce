//! Moves under gravity, each written as its column: `4 4 5 3`, or in one word, `4453`.

use std::io::Read;

use super::tokens::{Entry, Numbers, Syntax, number};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// On a wider board, a column may have two digits.
const MAX_COLUMNS_IN_WORD: usize = 9;

/// Whether the moves at the cursor are one word, with a digit for each.
///
/// Ask it only before the first move. Later, `12` is one column, which may be off the board.
pub(super) fn is_word<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<bool> {
    Ok(syntax.columns.is_some_and(|columns| columns <= MAX_COLUMNS_IN_WORD)
        && cursor.peek()? == Symbol::Digit
        && cursor.symbol_at(1)?.0 == Symbol::Digit)
}

/// Reads the next digit of a word, if it has one.
pub(super) fn read_digit<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Option<Entry>> {
    let Some(digit) = cursor.byte_at(0)?.filter(u8::is_ascii_digit) else { return Ok(None) };
    cursor.advance(1);
    Ok(Some(entry((digit - b'0').into(), cursor.place().line, syntax)))
}

/// Reads the column that must come next on this line.
pub(super) fn read_number<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Entry> {
    let line = cursor.place().line;
    Ok(entry(number(cursor, "a column")?, line, syntax))
}

/// Passes a dash that stands between two columns, as in `4-4-5-3`, and says whether there was one.
pub(super) fn skip_dash<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let is_dash = cursor.sees(b"-")? && cursor.symbol_at(1)?.0 == Symbol::Digit;
    if is_dash {
        cursor.advance(1);
    }
    Ok(is_dash)
}

fn entry(column: u64, line: u64, syntax: Syntax) -> Entry {
    Entry::of(None, Numbers::from_iter([syntax.counted_from_one(column)]), line, syntax)
}
