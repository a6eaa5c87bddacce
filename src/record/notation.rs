//! Gomoku notation, as in `h8`: a letter for the column, and the row from the bottom.

use std::io::Read;

use super::tokens::{Entry, Spelling, Syntax};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// Reads the move at the cursor, if one is there.
pub(super) fn read_move<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Option<Entry>> {
    let line = cursor.place().line;
    let letter = match cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        Some(letter) if syntax.numbers == 2 && cursor.symbol_at(1)?.0 == Symbol::Digit => letter,
        _ => return Ok(None),
    };
    cursor.advance(1);
    let (col, height) = (letter.to_ascii_lowercase() - b'a' + 1, cursor.number()?);
    let row = (syntax.rows as u64 + u64::from(!syntax.from_zero)).saturating_sub(height);
    Ok(Some(Entry::flat(row, col.into(), line, Spelling::LetterAndHeight(letter.into(), height))))
}
