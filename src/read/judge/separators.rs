//! Skips separator lines, such as `---`, between bare boards, and tells them apart from rows of
//! empty cells.

use std::io::Read;

use crate::grid::geometry::Size;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// Skips the separator lines before a bare board of `size`. For example, `---` is a separator once
/// a board has used `.` for its empty cells.
///
/// `seen_empty_marks` is the set of marks that boards have used for an empty cell. The result is
/// the set of marks that began the skipped lines. In both, each mark has the bit that
/// [`Alphabet::mark_bit`] gives it.
#[inline]
pub(super) fn skip_separators<R: Read>(
    cursor: &mut Cursor<R>,
    seen_empty_marks: u8,
    size: Size,
) -> Result<u8> {
    let mut skipped_marks = 0;
    // Until some board has had an empty cell, it is unknown which mark the file uses for one. A
    // line such as `---` could then be a row of empty cells, so it is not skipped.
    let row_marks =
        if seen_empty_marks == 0 { u8::MAX } else { seen_empty_marks | Alphabet::STONES };
    while cursor.skip_space()? != Symbol::End
        && first_mark(cursor) & row_marks == 0
        && let Some(length) = separator_length(cursor, row_marks)?
        && !is_first_row(cursor, length, seen_empty_marks, size)?
    {
        skipped_marks |= first_mark(cursor);
        cursor.advance(length);
    }
    Ok(skipped_marks)
}

#[inline]
fn first_mark<R: Read>(cursor: &Cursor<R>) -> u8 {
    cursor.alphabet.mark_bit(cursor.buffer.unread()[0])
}

/// Returns the length in bytes of the separator line at the cursor, if there is one. A separator is
/// either unbroken, as in `---`, or evenly spaced, as in `- - -`. It must use none of `row_marks`,
/// the set of marks that the rows of boards may contain.
#[cold]
fn separator_length<R: Read>(cursor: &mut Cursor<R>, row_marks: u8) -> Result<Option<usize>> {
    let mut length = 0;
    let mut characters = 0;
    let mut words = 0;
    let mut is_in_word = false;
    while cursor.line_has_no_row && length <= Size::MAX_SIDE {
        match cursor.byte_at(length)? {
            Some(b' ') => is_in_word = false,
            Some(byte)
                if b".-_+=*~".contains(&byte)
                    && cursor.alphabet.mark_bit(byte) & row_marks == 0 =>
            {
                words += usize::from(!is_in_word);
                (characters, is_in_word) = (characters + 1, true);
            }
            _ => {
                let is_even = characters > 0 && (words == 1 || words == characters);
                return Ok((is_even && cursor.symbol_at(length)?.0.ends_line()).then_some(length));
            }
        }
        length += 1;
    }
    Ok(None)
}

/// Returns whether a line that looks like a separator, such as `---`, is really the first row of a
/// board that uses a new mark for empty cells. The line is at the cursor, and is `length` bytes
/// long. The board must use none of the marks that earlier boards used for empty cells
/// (`seen_empty_marks`), and one of these conditions must hold:
///
/// - the board has no stones;
/// - some row has both a stone and the new mark;
/// - an empty line or the end of the input follows, so the board needs this line to be complete.
#[cold]
fn is_first_row<R: Read>(
    cursor: &mut Cursor<R>,
    length: usize,
    seen_empty_marks: u8,
    size: Size,
) -> Result<bool> {
    let new_mark = first_mark(cursor);
    if size.rows() == 1 || size.rows() * (length + 4) > Size::MAX_SIDE {
        return Ok(false);
    }
    let mut offset = 0;
    let mut has_stone = false;
    let mut has_mixed_row = false;
    for row in 0..size.rows() {
        if row > 0 {
            let Some(start) = next_line(cursor, offset)? else { return Ok(false) };
            offset = start;
        }
        let mut cells = 0;
        let mut marks = 0;
        let limit = offset + length + 1;
        while let (symbol @ (Symbol::Cell | Symbol::Blank), width) = cursor.symbol_at(offset)?
            && offset < limit
        {
            cells += usize::from(symbol == Symbol::Cell);
            marks |= cursor.alphabet.mark_bit(cursor.buffer.unread()[offset]);
            offset += width;
        }
        if cells != size.cols()
            || marks & seen_empty_marks != 0
            || !cursor.symbol_at(offset)?.0.ends_line()
        {
            return Ok(false);
        }
        has_stone |= marks & Alphabet::STONES != 0;
        has_mixed_row |= marks & Alphabet::STONES != 0 && marks & new_mark != 0;
    }
    if !has_stone || has_mixed_row {
        return Ok(true);
    }
    let start = next_line(cursor, offset)?.unwrap_or(offset);
    Ok(matches!(cursor.symbol_at(start)?.0, Symbol::LineEnd | Symbol::End))
}

/// Returns the offset just past the line end at `offset`, or `None` if there is no line end there.
/// Both offsets are in bytes from the cursor.
fn next_line<R: Read>(cursor: &mut Cursor<R>, offset: usize) -> Result<Option<usize>> {
    if cursor.symbol_at(offset)?.0 != Symbol::LineEnd {
        return Ok(None);
    }
    let is_crlf =
        cursor.byte_at(offset)? == Some(b'\r') && cursor.byte_at(offset + 1)? == Some(b'\n');
    Ok(Some(offset + 1 + usize::from(is_crlf)))
}
