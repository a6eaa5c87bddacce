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
        && !starts_board(cursor, length, shown, size)?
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

/// Whether the line of `length` at the cursor is the first row of a board that has another mark for
/// an empty cell. No row of that board may have a mark that was `shown`, and one of these must hold:
///
/// - it has no stone;
/// - a row has both a stone and the new mark;
/// - a gap follows it, so it would be a row short without this line.
#[cold]
fn starts_board<R: Read>(
    cursor: &mut Cursor<R>,
    length: usize,
    shown: u8,
    size: Size,
) -> Result<bool> {
    const STONES: u8 = Alphabet::X | Alphabet::O;
    let mark = cursor.alphabet.cell(cursor.buffer.unread()[0]);
    if size.rows() == 1 || size.rows() * (length + 4) > Size::MAX_SIDE {
        return Ok(false);
    }
    let (mut offset, mut has_stone, mut is_mixed) = (0, false, false);
    for row in 0..size.rows() {
        if row > 0 {
            let Some(start) = next_line(cursor, offset)? else { return Ok(false) };
            offset = start;
        }
        let (mut cells, mut marks, limit) = (0, 0, offset + length + 1);
        while let (symbol @ (Symbol::Cell | Symbol::Blank), width) = cursor.symbol_at(offset)?
            && offset < limit
        {
            cells += usize::from(symbol == Symbol::Cell);
            marks |= cursor.alphabet.cell(cursor.buffer.unread()[offset]);
            offset += width;
        }
        if cells != size.cols() || marks & shown != 0 || !cursor.symbol_at(offset)?.0.ends_line() {
            return Ok(false);
        }
        has_stone |= marks & STONES != 0;
        is_mixed |= marks & STONES != 0 && marks & mark != 0;
    }
    if !has_stone || is_mixed {
        return Ok(true);
    }
    let start = next_line(cursor, offset)?.unwrap_or(offset);
    Ok(matches!(cursor.symbol_at(start)?.0, Symbol::LineEnd | Symbol::End))
}

/// Where the next line starts, if one ends at `offset`.
fn next_line<R: Read>(cursor: &mut Cursor<R>, offset: usize) -> Result<Option<usize>> {
    if cursor.symbol_at(offset)?.0 != Symbol::LineEnd {
        return Ok(None);
    }
    let is_crlf =
        cursor.byte_at(offset)? == Some(b'\r') && cursor.byte_at(offset + 1)? == Some(b'\n');
    Ok(Some(offset + 1 + usize::from(is_crlf)))
}
