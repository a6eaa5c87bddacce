//! Skips title lines, such as `Sample Input`, above a file's case count or first header.

use std::io::Read;

use super::unknown::unknown_character;
use crate::read::titles::quote_title;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Result, Warning};
use crate::text::lookahead::Lookahead;
use crate::text::plural::plural;

pub(in crate::read) const MAX_TITLES: usize = 3;

/// The most bytes that are examined to tell a title line from a row. If that many bytes at the
/// start of a line are all marks or spacing, the line is treated as a row.
const MAX_ROW_LIKE_BYTES: usize = 4096;

/// Skips the title lines at the cursor, and returns a single warning that quotes them all.
pub(super) fn skip_titles<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Warning>> {
    cursor.skip_space()?;
    let place = cursor.place();
    let mut quoted = Vec::new();
    while quoted.len() < MAX_TITLES {
        let mut ahead = Lookahead::new(cursor);
        if !may_be_title(&mut ahead)? {
            break;
        }
        skip_title(&mut ahead)?;
        quoted.push(quote_title(&as_text(ahead.passed())));
        let length = ahead.offset;
        cursor.advance(length);
        cursor.skip_space()?;
    }
    let text = || format!("skipped {}: {}", plural(quoted.len(), "title line"), quoted.join(", "));
    Ok((!quoted.is_empty()).then(|| Warning { place, text: text() }))
}

/// Returns whether the upcoming line may be a title, because it does not start with a digit and
/// contains a character that no row can contain. The lookahead position is restored.
pub(in crate::read) fn may_be_title<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<bool> {
    if ahead.is_at_digit()? {
        return Ok(false);
    }
    let start = ahead.offset;
    while ahead.offset - start < MAX_ROW_LIKE_BYTES
        && let (Symbol::Cell | Symbol::Blank, width) = ahead.symbol()?
    {
        ahead.offset += width;
    }
    let next = ahead.peek()?;
    ahead.offset = start;
    Ok(matches!(next, Symbol::Digit | Symbol::Other))
}

/// Advances the lookahead to the end of the current title line. Fails on a NUL byte.
pub(in crate::read) fn skip_title<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<()> {
    loop {
        match (ahead.byte()?, ahead.symbol()?) {
            // A NUL byte indicates a binary file. Failing here avoids searching for a line end that
            // may never come.
            (Some(0), _) => {
                ahead.cursor.advance(ahead.offset);
                return Err(unknown_character(ahead.cursor));
            }
            (Some(b'/'), _) => {
                let slash = ahead.offset;
                if is_followed_by_case(ahead)? {
                    ahead.offset = slash;
                    return Ok(());
                }
            }
            (_, (symbol, _)) if symbol.ends_line() => return Ok(()),
            (_, (_, width)) => ahead.offset += width,
        }
    }
}

/// Returns whether the `/` at `ahead` is followed by numbers and then a row, before the next LF or
/// CR, as in `Sample/3 3/XO.`. A `/` normally ends a line, but in a title only such a `/` does, so
/// that the numbers in a date or a path are not read as a header. Advances `ahead` over the
/// examined text.
fn is_followed_by_case<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<bool> {
    let mut has_number = false;
    let mut last = Symbol::LineEnd;
    ahead.offset += 1;
    loop {
        let (symbol, width) = ahead.symbol()?;
        match symbol {
            Symbol::Cell if has_number && last.ends_word() => return Ok(true),
            Symbol::Digit => has_number = true,
            // The `x` in a size such as `6x7` is classified as a cell, but belongs to the number.
            Symbol::Cell if last == Symbol::Digit => {}
            Symbol::Blank => {}
            Symbol::LineEnd if ahead.byte()? == Some(b'/') => {}
            _ => return Ok(false),
        }
        (ahead.offset, last) = (ahead.offset + width, symbol);
    }
}
