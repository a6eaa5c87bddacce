//! Handles the text that may follow the last case: `end`, a closing code fence, or extra text
//! beyond the case count.

use std::io::Read;

use crate::read::advice::MORE_AFTER_END;
use crate::read::settings::Trailing;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{ReadError, Result, Warning};
use crate::text::plural::plural;

pub(super) const MORE_AFTER_ZERO: &str =
    "the case count is 0, but more follows (a stone is the letter `O`, not the digit `0`)";

/// Skips whitespace, commas, semicolons and comments, and returns whether the input ends there. A
/// last line with `end` or a closing code fence also counts as the end.
#[inline]
pub(super) fn at_end<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    match cursor.skip_space()? {
        Symbol::End => Ok(true),
        _ if matches!(cursor.byte_at(0)?, Some(b'e' | b'E' | b'`')) => skip_last_line(cursor),
        _ => Ok(false),
    }
}

/// Skips `end` or a closing code fence, and returns whether one was present. Fails if more input
/// follows it.
#[cold]
fn skip_last_line<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let place = cursor.place();
    let word = cursor.word()?.to_ascii_lowercase();
    if word != b"end" && word != b"```" {
        return Ok(false);
    }
    cursor.advance(word.len());
    if cursor.skip_space()? == Symbol::Other && cursor.word()? == b"```" {
        cursor.advance(3);
    }
    if cursor.skip_space()? == Symbol::End {
        return Ok(true);
    }
    let cause = if word == b"end" { MORE_AFTER_END } else { "more follows the code fence" };
    Err(ReadError::malformed(place, cause))
}

/// Checks for text after the last of the `count` announced cases. Depending on `trailing`, such
/// text is left unread, returned as a warning, or reported as an error.
#[cold]
pub(super) fn check_trailing_text<R: Read>(
    cursor: &mut Cursor<R>,
    count: u64,
    trailing: Trailing,
) -> Result<Option<Warning>> {
    if trailing == Trailing::Unread || cursor.skip_space()? == Symbol::End {
        return Ok(None);
    }
    let place = cursor.place();
    let found = cursor.describe()?;
    match at_end(cursor) {
        Ok(true) => return Ok(None),
        Err(error) if error.io_error().is_some() => return Err(error),
        _ => {}
    }
    if count == 0 {
        return Err(ReadError::malformed(place, MORE_AFTER_ZERO));
    }
    let text = format!("the count says {}, but {found} follows", plural(count, "case"));
    if trailing == Trailing::Refuse {
        return Err(ReadError::malformed(place, text));
    }
    Ok(Some(Warning { place, text: text + "; the rest is not judged" }))
}
