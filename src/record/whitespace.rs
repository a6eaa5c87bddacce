//! Skips whitespace in SGF, JSON and PGN tags. A file of boards treats commas, semicolons and
//! slashes as whitespace too, but in these formats they have a meaning, so they are not skipped.

use std::io::Read;

use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Skips whitespace, and returns the next byte without consuming it, or `None` at the end of the
/// input.
#[inline]
pub(super) fn skip_whitespace<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    // Usually there is no whitespace to skip, and this inline check is cheaper than a function
    // call.
    match cursor.buffer.unread().first() {
        Some(&byte) if byte.is_ascii_graphic() => Ok(Some(byte)),
        _ => skip_whitespace_slow(cursor),
    }
}

fn skip_whitespace_slow<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    loop {
        match (cursor.symbol_at(0)?, cursor.byte_at(0)?) {
            ((Symbol::End, _), _) => return Ok(None),
            ((Symbol::Blank | Symbol::LineEnd, width), Some(byte)) if !b",;/".contains(&byte) => {
                cursor.advance(width);
            }
            (_, byte) => return Ok(byte),
        }
    }
}

/// Skips whitespace and then consumes `byte`. If a different byte comes next, fails with a message
/// that says `what` was expected.
pub(super) fn expect_byte<R: Read>(cursor: &mut Cursor<R>, byte: u8, what: &str) -> Result<()> {
    if skip_whitespace(cursor)? != Some(byte) {
        return Err(cursor.expected(what));
    }
    cursor.advance(1);
    Ok(())
}

/// Returns whether the next character after any blanks is the `[` that opens a PGN tag.
pub(super) fn is_at_pgn_tag<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_blanks()?;
    Ok(ahead.byte()? == Some(b'['))
}
