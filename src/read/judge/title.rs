//! Title lines, such as `Sample Input`, above the first line of numbers.

use std::io::Read;

use super::unknown::unknown_character;
use crate::read::titles::quote_title;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Result, Warning};
use crate::text::lookahead::Lookahead;
use crate::text::plural::plural;

pub(in crate::read) const MAX_TITLES: usize = 3;

/// How many bytes of cells and blanks a title may start with. A longer line of them is a row.
const MAX_ROW_LIKE_BYTES: usize = 4096;

/// Passes the titles at the cursor, and gives the warning that quotes them.
pub(super) fn skip_titles<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Warning>> {
    cursor.skip_space()?;
    let (place, mut quoted) = (cursor.place(), Vec::new());
    while quoted.len() < MAX_TITLES {
        let mut ahead = Lookahead::new(cursor);
        if !may_be_title(&mut ahead)? {
            break;
        }
        pass_title(&mut ahead)?;
        quoted.push(quote_title(&as_text(ahead.passed())));
        let length = ahead.offset;
        cursor.advance(length);
        cursor.skip_space()?;
    }
    let text = || format!("skipped {}: {}", plural(quoted.len(), "title line"), quoted.join(", "));
    Ok((!quoted.is_empty()).then(|| Warning { place, text: text() }))
}

/// Whether the line that starts here may be a title: it starts with no digit, and has a character
/// that no row could hold. The position does not move.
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

/// Moves to the end of the title that starts here.
pub(in crate::read) fn pass_title<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<()> {
    loop {
        match (ahead.byte()?, ahead.symbol()?) {
            // A binary file is refused here, since it may never have a line end to stop at.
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

/// Whether numbers and then a row follow the `/` here, before the next LF or CR. Only then does it
/// end a title, or the numbers of a date or a path would be taken for a header. The position moves
/// over what has been looked at.
fn is_followed_by_case<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<bool> {
    let (mut has_number, mut last) = (false, Symbol::LineEnd);
    ahead.offset += 1;
    loop {
        let (symbol, width) = ahead.symbol()?;
        match symbol {
            Symbol::Cell if has_number && last.ends_word() => return Ok(true),
            Symbol::Digit => has_number = true,
            // The `x` of `6x7` is part of a number.
            Symbol::Cell if last == Symbol::Digit => {}
            Symbol::Blank => {}
            Symbol::LineEnd if ahead.byte()? == Some(b'/') => {}
            _ => return Ok(false),
        }
        (ahead.offset, last) = (ahead.offset + width, symbol);
    }
}
