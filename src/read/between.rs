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

/// Passes the rules before a bare board of `size`: lines such as `---`, in none of the marks that the
/// boards so far have `shown` for an empty cell. Returns the marks of those that might have been rows.
#[inline]
pub(super) fn skip_rules<R: Read>(cursor: &mut Cursor<R>, shown: u8, size: Size) -> Result<u8> {
    let mut skipped = 0;
    // Until a mark is shown, any of them may be the one.
    let rows_have = if shown == 0 { u8::MAX } else { shown | Alphabet::X | Alphabet::O };
    while cursor.skip_space()? != Symbol::End
        && cursor.alphabet.cell(cursor.buffer.unread()[0]) & rows_have == 0
        && let Some(length) = rule_ahead(cursor, rows_have)?
        && !is_empty_board(cursor, length, size)?
    {
        skipped |= cursor.alphabet.cell(cursor.buffer.unread()[0]);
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

/// Whether the line of `length` at the cursor is a row, and stands as often as a board has rows.
#[cold]
fn is_empty_board<R: Read>(cursor: &mut Cursor<R>, length: usize, size: Size) -> Result<bool> {
    let line = cursor.buffer.unread()[..length].to_vec();
    let cells = line.iter().filter(|&&byte| cursor.alphabet.cell(byte) != 0).count();
    if cells != size.cols() || size.rows() == 1 || size.rows() * (length + 2) > Size::MAX_SIDE {
        return Ok(false);
    }
    let mut offset = length;
    for _ in 1..size.rows() {
        if cursor.symbol_at(offset)?.0 != Symbol::LineEnd {
            return Ok(false);
        }
        let is_crlf =
            cursor.byte_at(offset)? == Some(b'\r') && cursor.byte_at(offset + 1)? == Some(b'\n');
        offset += 1 + usize::from(is_crlf);
        for &byte in &line {
            if cursor.byte_at(offset)? != Some(byte) {
                return Ok(false);
            }
            offset += 1;
        }
    }
    Ok(cursor.symbol_at(offset)?.0.ends_line())
}
