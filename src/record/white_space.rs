//! The white space of SGF, JSON and PGN's tags, in which commas and slashes have meanings of their own.

use std::io::Read;

use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Skips white space, and returns the byte that follows.
#[inline]
pub(super) fn skip_white<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    // Mostly there is none, and a call would cost more than this look.
    match cursor.buffer.unread().first() {
        Some(&byte) if byte.is_ascii_graphic() => Ok(Some(byte)),
        _ => skip_some_white(cursor),
    }
}

fn skip_some_white<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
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

/// Skips white space and `byte`, or else fails with `what` was expected.
pub(super) fn take<R: Read>(cursor: &mut Cursor<R>, byte: u8, what: &str) -> Result<()> {
    if skip_white(cursor)? != Some(byte) {
        return Err(cursor.expected(what));
    }
    cursor.advance(1);
    Ok(())
}

/// Whether one of PGN's tags comes next, after any blanks.
pub(super) fn sees_tag<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_blanks()?;
    Ok(ahead.byte()? == Some(b'['))
}
