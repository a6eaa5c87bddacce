//! The numbers in `1. h8 i9 2. j8`. They count moves or pairs, and show if one is missing.

use std::io::Read;

use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{ReadError, Result};

pub(super) const LINES_ADVICE: &str = "if each line is a game, add --lines";

#[derive(Default)]
pub(super) struct Numbering {
    last: Option<u64>,
    /// The moves since that number, or since the start.
    moves: usize,
    /// How many moves a number has, once a second number has shown that.
    step: Option<usize>,
}

impl Numbering {
    pub(super) fn is_on(&self) -> bool {
        self.last.is_some()
    }

    /// Call it before each move. It reads the move's number, if there is one.
    pub(super) fn read<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<bool> {
        let (place, due) = (cursor.place(), self.last.map_or(1, |last| last + 1));
        if !sees_number(cursor)? {
            if self.is_on() && self.moves == self.step.unwrap_or(2) {
                return Err(cursor.expected(format_args!("the number `{due}.`")));
            }
            self.moves += 1;
            return Ok(false);
        }
        let number = cursor.number()?;
        cursor.advance(1);
        let fault = match self.last {
            None if self.moves > 0 => "the moves before this one have no numbers".to_owned(),
            Some(_) if number == 1 => format!("the numbers start again; {LINES_ADVICE}"),
            _ if number != due => format!("expected the number `{due}.`, found `{number}.`"),
            Some(last) if *self.step.get_or_insert(self.moves) != self.moves => {
                format!("a move is missing after `{last}.`")
            }
            _ => {
                (self.last, self.moves) = (Some(number), 1);
                return Ok(true);
            }
        };
        Err(ReadError::malformed(place, fault))
    }

    /// Passes a score such as `1-0`, or `resign`, which game sites write after numbered moves.
    pub(super) fn skip_result<R: Read>(&self, cursor: &mut Cursor<R>) -> Result<bool> {
        for result in ["1-0", "0-1", "1/2-1/2", "*", "resigns", "resign"] {
            if self.is_on() && cursor.sees(result.as_bytes())? {
                cursor.advance(result.len());
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether `12.` or `12)` comes next. `8.8` is something else.
fn sees_number<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut digits = 0;
    while digits < 20 && cursor.symbol_at(digits)?.0 == Symbol::Digit {
        digits += 1;
    }
    Ok(digits > 0
        && matches!(cursor.byte_at(digits)?, Some(b'.' | b')'))
        && cursor.symbol_at(digits + 1)?.0 != Symbol::Digit)
}
