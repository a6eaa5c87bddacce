//! Gomoku notation, as in `h8i9j10`: a letter for the column, and the row from the bottom.

use std::io::Read;

use super::tokens::{Entry, Spelling, skip_space};
use crate::grid::geometry::Size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

pub(super) struct Notation {
    rows: u64,
    /// Before the first move, the text may have been meant as another form.
    expected: &'static str,
}

impl Notation {
    pub(super) fn new(size: Size) -> Self {
        let expected = "a move such as `8 8` or `h8`, or a `Piskvorky` header";
        Self { rows: size.rows() as u64, expected }
    }

    pub(super) fn next_move<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Option<Entry>> {
        loop {
            if skip_space(cursor)? == Symbol::End {
                return Ok(None);
            }
            if cursor.skip_while(usize::MAX, |byte| byte == b'_')? == 0 {
                break;
            }
        }
        let entry = read_move(cursor, self.rows)?.ok_or_else(|| cursor.expected(self.expected))?;
        self.expected = "a move such as `h8`";
        Ok(Some(entry))
    }
}

/// Reads the move at the cursor, if one is there, on a board of so many `rows`.
pub(super) fn read_move<R: Read>(cursor: &mut Cursor<R>, rows: u64) -> Result<Option<Entry>> {
    let line = cursor.place().line;
    let letter = match cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        Some(letter) if cursor.symbol_at(1)?.0 == Symbol::Digit => letter,
        _ => return Ok(None),
    };
    cursor.advance(1);
    let (col, height) = (letter.to_ascii_lowercase() - b'a' + 1, cursor.number()?);
    let spelling = Spelling::LetterAndHeight(letter.into(), height);
    Ok(Some(Entry::flat((rows + 1).saturating_sub(height), col.into(), line, spelling)))
}
