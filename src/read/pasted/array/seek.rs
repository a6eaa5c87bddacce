//! Finds where an array starts, among the titles, variable names and comments of a log or a
//! program.

use std::io::Read;

use super::lexer::is_quotation;
use crate::read::advice::MORE_AFTER_END;
use crate::read::marks::Legend;
use crate::read::pasted::item::{Excerpt, Item};
use crate::read::pasted::lines::{is_end, is_fence};
use crate::read::pasted::picture::frame::is_separator;
use crate::read::titles::{find_stated_size_and_rules, is_prose, is_title, may_hold_board};
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};

/// The maximum number of bytes of a line that are searched for the start of an array.
const MAX_PREFIX: usize = 1024;

/// What the parser found outside all brackets: between two arrays, or before the first.
pub(super) enum BetweenArrays {
    /// An array starts at the cursor. Any text before it on its line, such as `board =`, has been
    /// consumed.
    ArrayStart {
        /// Whether the array has a name that does not contain "board", as in `moves = [`.
        is_named_unlike_a_board: bool,
        /// A request to warn about the text before the array on its line, if that text may contain
        /// cells or state the size or the win length.
        unused: Option<Item>,
    },
    /// Something other than an array, such as a title, a comment or the end of the input. It has
    /// been consumed.
    Item(Item),
}

/// Consumes the next piece of text outside all brackets, and returns what it was. Stops at the
/// start of an array.
#[inline(always)]
pub(super) fn read_between_arrays<R: Read>(
    cursor: &mut Cursor<R>,
    legend: &Legend,
) -> Result<BetweenArrays> {
    if skip_two_slashes(cursor)? {
        return Ok(BetweenArrays::Item(Item::Break));
    }
    let line = cursor.place().line;
    let next = skip_space(cursor)?;
    if cursor.place().line > line + 1 {
        return Ok(BetweenArrays::Item(Item::Break));
    }
    // Most arrays have no text before them, so the rest of the line need not be examined.
    if matches!(next, Some(b'{' | b'"' | b'\''))
        || cursor.starts_with(b"[[")?
        || cursor.starts_with(b"[\"")?
    {
        return Ok(BetweenArrays::ArrayStart { is_named_unlike_a_board: false, unused: None });
    }
    read_text(cursor, legend)
}

fn read_text<R: Read>(cursor: &mut Cursor<R>, legend: &Legend) -> Result<BetweenArrays> {
    let place = cursor.place();
    let length = cursor.line_length(0, MAX_PREFIX)?;
    let line = as_text(&cursor.buffer.unread()[..length]);
    let is_comment = ["#", "//", "/*"].iter().any(|start| line.starts_with(start));
    let item = if length == 0 {
        Item::End
    } else if place.column > 1 && line.strip_prefix("//").is_some_and(|rest| rest.contains("/[")) {
        // This `//` is in the middle of a line and `/[` comes later, so the slashes may be line
        // ends between arrays rather than the start of a comment. The text is skipped with a
        // warning.
        Item::UnusedCells(Excerpt::new(place, &line))
    } else if is_comment || is_fence(&line) || is_separator(&line, legend) {
        Item::Break
    } else if let Some(start) = find_array(&line, legend).filter(|&start| start <= length) {
        let name = read_name(Excerpt::new(place, &line[..start]), legend);
        cursor.advance(start);
        return Ok(name);
    } else if line.bytes().all(|byte| byte == b'-') {
        Item::Break
    } else if is_end(&line) {
        return read_end(cursor).map(|()| BetweenArrays::Item(Item::End));
    } else if is_title(&line, legend) {
        Item::Title(Excerpt::new(place, &line))
    } else {
        return Err(cursor.expected("an array"));
    };
    cursor.skip_comment()?;
    Ok(BetweenArrays::Item(item))
}

/// Classifies the text that precedes an array on the same line, such as `board =`.
fn read_name(name: Box<Excerpt>, legend: &Legend) -> BetweenArrays {
    let text = name.text.trim_end_matches([' ', '=', ':', ',']);
    let is_named_unlike_a_board =
        text.contains(char::is_alphabetic) && !text.to_lowercase().contains("board");
    let is_cells = text.chars().count() > 2 && legend.is_all_marks(text) && legend.has_stone(text);
    let unused = if is_cells || may_hold_board(text, legend) {
        Some(Item::UnusedCells(name))
    } else {
        find_stated_size_and_rules(text).is_some().then_some(Item::IgnoredSizeOrWinLength(name))
    };
    BetweenArrays::ArrayStart { is_named_unlike_a_board, unused }
}

/// Skips whitespace and the punctuation that may separate two arrays, and returns the next byte
/// without consuming it.
#[inline(always)]
fn skip_space<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    loop {
        match cursor.byte_at(0)? {
            Some(b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b'\x1A') => {}
            Some(b'>') if is_quotation(cursor)? => {}
            Some(b'/') if !matches!(cursor.byte_at(1)?, Some(b'/' | b'*')) => {}
            next => return Ok(next),
        }
        cursor.advance(1);
    }
}

/// Skips the `//` in input such as `[...]//[...]`, and returns whether there was one. Since `/` may
/// stand for a line end, this `//` is an empty line between two arrays, and not a comment.
#[inline]
fn skip_two_slashes<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let is_empty_line = cursor.place().column > 1
        && cursor.starts_with(b"//")?
        && matches!(cursor.byte_at(2)?, Some(b'[' | b'{' | b'(' | b'"' | b'\'' | b'/'));
    if is_empty_line {
        cursor.skip_while(usize::MAX, |byte| byte == b'/')?;
    }
    Ok(is_empty_line)
}

/// Consumes a line that holds just the word `end`, and then the rest of the input. Fails if
/// anything but comments and code fences follows that line.
fn read_end<R: Read>(cursor: &mut Cursor<R>) -> Result<()> {
    let place = cursor.place();
    cursor.skip_comment()?;
    while skip_space(cursor)?.is_some() {
        if !cursor.starts_with(b"#")? && !cursor.starts_with(b"```")? {
            return Err(ReadError::malformed(place, MORE_AFTER_END));
        }
        cursor.skip_comment()?;
    }
    Ok(())
}

/// Returns the byte offset at which an array starts in `line`, after any words such as `board =`.
/// The brackets in `[X] O .` and in `[INFO] (2 of 3)` do not start an array.
pub(in crate::read::pasted) fn find_array(line: &str, legend: &Legend) -> Option<usize> {
    let mut brackets = line.match_indices(['[', '{', '(']);
    let Some((at, bracket)) = brackets.find(|&(at, _)| opens_array(line, at, legend)) else {
        return find_string(line);
    };
    // The name of a call, as in `array([`, counts as part of the array.
    let is_in_name = |it: char| it.is_ascii_alphanumeric() || "._".contains(it);
    Some(if bracket == "(" { line[..at].trim_end_matches(is_in_name).len() } else { at })
}

/// Returns whether the bracket at byte offset `at` in `line` opens an array.
fn opens_array(line: &str, at: usize, legend: &Legend) -> bool {
    let inside = line[at + 1..].trim_start();
    let first = inside.split([' ', ',', ']', ')', '(', ':']).next().unwrap_or_default();
    let after = &inside[first.len()..];
    let is_value =
        || legend.is_cell(first) || legend.is_all_marks(first) || first.chars().count() == 1;
    match line.as_bytes()[at] {
        _ if inside.is_empty() || inside.starts_with(['[', '(', '{', '"', '\'']) => true,
        _ if matches!(line.trim(), "[]" | "{}") => true,
        b'{' => after.starts_with(':'),
        b'(' => at == 0 && is_value() && after.starts_with(','),
        _ => is_value() && after.starts_with([' ', ',']) || first.starts_with("np."),
    }
}

/// Returns the offset of the first quoted string in `line`, if that string contains the escape `\n`
/// or makes up the whole line. Such a string may hold a board or a row.
fn find_string(line: &str) -> Option<usize> {
    let quote = line.find(['"', '\''])?;
    let text = line[quote + 1..].split(['"', '\'']).next()?;
    let is_alone = quote == 0 && line.trim_end().len() == text.len() + 2;
    (text.contains("\\n") || is_alone && text.len() > 1).then_some(quote)
}

/// Returns whether `array`, the rest of a line from a bracket or quote on, may be part of a title
/// rather than a board. Examples are `"Sample Input"` and `[1, 2]`.
pub(in crate::read::pasted) fn may_be_prose(array: &str, legend: &Legend) -> bool {
    match array.as_bytes() {
        [b'"' | b'\'', ..] => !array.contains("\\n") && is_prose(array, legend),
        [b'[' | b'(', b'[' | b'(' | b'{', ..] => false,
        [b'{', ..] => !array.contains("board") && !array.starts_with("{{"),
        _ => {
            let inside = array.split([']', ')']).next().unwrap_or_default();
            let items = inside.split([' ', ',']).filter(|item| !item.is_empty()).count();
            items < 4 && !legend.has_stone(inside) && !inside.contains(['.', '['])
                || is_prose(inside, legend)
        }
    }
}
