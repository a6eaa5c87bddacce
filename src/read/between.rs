//! What may stand between and after the cases of the judge's own format: titles, rules, and `end`.

use std::io::Read;

use super::forms::lines::{MORE_AFTER_END, is_prose, skip_title};
use super::marks::Legend;
use super::notes::Notes;
use crate::grid::geometry::Size;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{ReadError, Result};

/// Passes space up to the next case, and says whether the input ends there instead.
#[inline]
pub(super) fn at_end<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    match cursor.skip_space()? {
        Symbol::End => Ok(true),
        _ if matches!(cursor.byte_at(0)?, Some(b'e' | b'E' | b'`')) => pass_end(cursor),
        _ => Ok(false),
    }
}

/// Passes `end` or the foot of a code fence, if one is here. Nothing may follow it.
#[cold]
pub(super) fn pass_end<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let (place, word) = (cursor.place(), cursor.word()?.to_ascii_lowercase());
    if word != b"end" && word != b"```" {
        return Ok(false);
    }
    cursor.advance(word.len());
    if at_end_of_text(cursor)? {
        return Ok(true);
    }
    let cause = if word == b"end" { MORE_AFTER_END } else { "more follows the code fence" };
    Err(ReadError::malformed(place, cause))
}

fn at_end_of_text<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    if cursor.skip_space()? == Symbol::Other && cursor.word()? == b"```" {
        cursor.advance(3);
    }
    Ok(cursor.skip_space()? == Symbol::End)
}

/// Passes the rules before a bare board: lines such as `---`, in none of the marks that the boards
/// so far have `shown` for an empty cell. Says whether any might have been a row.
#[inline]
pub(super) fn skip_rules<R: Read>(cursor: &mut Cursor<R>, shown: u8) -> Result<bool> {
    let mut skipped = false;
    // Until a mark is shown, any of them may be the one.
    let rows_have = if shown == 0 { u8::MAX } else { shown | Alphabet::X | Alphabet::O };
    while cursor.skip_space()? != Symbol::End
        && cursor.alphabet.cell(cursor.buffer.unread()[0]) & rows_have == 0
        && let Some(length) = rule_ahead(cursor, rows_have)?
    {
        skipped |= cursor.peek()? == Symbol::Cell;
        cursor.advance(length);
    }
    Ok(skipped)
}

/// Passes the titles before a bare board other than the first.
#[inline]
pub(super) fn skip_later_titles<R: Read>(
    cursor: &mut Cursor<R>,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<()> {
    const LONGEST: usize = 1024;
    while cursor.skip_space()? == Symbol::Other && cursor.fresh_line {
        let length = cursor.line_length(0, LONGEST)?;
        let line = String::from_utf8_lossy(&cursor.buffer.unread()[..length]);
        if length == LONGEST || line.trim().eq_ignore_ascii_case("end") || !is_prose(&line, legend)
        {
            break;
        }
        skip_title(&line, cursor.place(), legend, notes)?;
        cursor.advance(length);
    }
    Ok(())
}

/// The length of the rule at the cursor: one word, or single marks between blanks.
#[cold]
fn rule_ahead<R: Read>(cursor: &mut Cursor<R>, rows_have: u8) -> Result<Option<usize>> {
    let (mut length, mut marks, mut words, mut in_word) = (0, 0, 0, false);
    while cursor.fresh_line && length <= Size::MAX_SIDE {
        match cursor.byte_at(length)? {
            Some(b' ') => in_word = false,
            Some(byte)
                if b".-_+=*~".contains(&byte) && cursor.alphabet.cell(byte) & rows_have == 0 =>
            {
                words += usize::from(!in_word);
                (marks, in_word) = (marks + 1, true);
            }
            _ => {
                let is_rule = marks > 0 && (words == 1 || words == marks);
                return Ok((is_rule && cursor.symbol_at(length)?.0.ends_line()).then_some(length));
            }
        }
        length += 1;
    }
    Ok(None)
}
