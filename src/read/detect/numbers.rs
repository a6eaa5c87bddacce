//! Decides whether numbers at the start of a file are a case count and header, or else labels or
//! cells. They are a count or header if a board of the announced size follows them.

use std::io::Read;

use super::opening::NumberLine;
use crate::grid::geometry::Size;
use crate::read::judge::preview::{
    leading_numbers, numbers_on_line, skip_board, skip_number, stated_size,
};
use crate::read::settings::Settings;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// Returns whether the numbers at the start of the file, beginning at `line`, are a case count or
/// header, as opposed to labels or cells.
pub(super) fn are_count_or_header<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    line: NumberLine,
    settings: &Settings,
) -> Result<bool> {
    if is_count_above_header(ahead, line)? {
        return Ok(true);
    }
    ahead.offset = line.start;
    let numbers = leading_numbers(ahead, settings)?;
    // If `--marks` makes a space the mark for an empty cell, the first numbers are not accepted as
    // a header here. An editor may have trimmed the spaces from the ends of the rows, and the
    // shortened rows could then fit a small header by accident.
    if settings.legend.is_space_empty() && numbers.len() > 1 {
        return Ok(false);
    }
    let (count, header) = match &numbers[..] {
        [count] => (Some(count), None),
        [size, win_length] => (None, Some((size, win_length))),
        [count, size, win_length] => (Some(count), Some((size, win_length))),
        _ => return Ok(false),
    };
    let size = match header {
        Some((size, win_length)) => stated_size(size).filter(|_| positive(win_length).is_some()),
        None => Some(settings.bare_size()),
    };
    let Some(size) = size.filter(|_| count.is_none_or(|count| positive(count).is_some())) else {
        return Ok(false);
    };
    let may_be_one_word = header.is_none() && settings.known_size().is_some();
    if !skip_board(ahead, size, may_be_one_word)? {
        return Ok(false);
    }

    // When digits are marks, the board must end at a line end. Otherwise the rest of a longer row
    // could be mistaken for the next case.
    if ahead.cursor.alphabet.clashes_with_headers() && !ahead.skip_blanks()?.ends_line() {
        return Ok(false);
    }

    // The start of some pasted boards is, by coincidence, a valid case in the judge's format. For
    // example, `1 2 X` may be a row whose empty cells show their numbers, but it is also a header
    // and a 1×1 board. Likewise, the column labels `123` are also a case count. For such input, the
    // text after the first case is checked too.
    let may_be_coincidence = match (count, header) {
        (None, Some((_, win_length))) => {
            size.cells() == 1 && (line.may_be_labels || win_length == "2")
        }
        (Some(count), None) => line.may_be_labels && count.len() == size.cols() && count.len() > 1,
        _ => line.may_be_labels && line.count > 1,
    };
    if !may_be_coincidence {
        return Ok(true);
    }
    let count = count.and_then(|count| positive(count));
    match is_at_end(ahead)? {
        true => Ok(count.is_none_or(|count| count == 1) || ahead.is_at_limit()),
        false if count == Some(1) => Ok(false),
        false if header.is_some() => is_case_with_header(ahead),
        false => skip_board(ahead, size, may_be_one_word),
    }
}

/// Returns whether the first non-empty line consists of just one or two numbers, and so may be a
/// case count or header.
pub(in crate::read) fn is_header_ahead<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let ahead = &mut Lookahead::new(cursor);
    ahead.skip_space()?;
    Ok(!numbers_on_line(ahead, 2)?.is_empty() && ahead.peek()?.ends_line())
}

/// Returns whether `line` is a single multi-digit number, such as `12`, and the next line is a
/// header of two numbers. No pasted board starts that way.
fn is_count_above_header<R: Read>(ahead: &mut Lookahead<'_, R>, line: NumberLine) -> Result<bool> {
    ahead.offset = line.start;
    let is_long =
        skip_number(ahead)?.is_some_and(|number| number.len() > 1 && positive(&number).is_some());
    if !is_long || !ahead.skip_blanks()?.ends_line() {
        return Ok(false);
    }
    ahead.skip_space()?;
    let is_header =
        |numbers: &[String]| matches!(numbers, [size, _] if !size.starts_with('0') && size != "1");
    Ok(is_header(&numbers_on_line(ahead, 2)?) && ahead.peek()?.ends_line())
}

fn positive(word: &str) -> Option<u64> {
    word.parse().ok().filter(|&number| number > 0)
}

/// Advances `ahead` over spaces, tabs, commas, semicolons, line ends and comments, and returns
/// whether the input ends there. A line with `end` or a code fence also counts as the end.
pub(super) fn is_at_end<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<bool> {
    Ok(match ahead.skip_space()? {
        Symbol::End => true,
        Symbol::Other => {
            let line = ahead.line_from(ahead.offset, 4)?;
            line.trim_end_matches([' ', '/']).eq_ignore_ascii_case("end") || line.starts_with("```")
        }
        _ => false,
    })
}

/// Advances the lookahead over an `n m` header and a board of that size, and returns whether both
/// were present.
fn is_case_with_header<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<bool> {
    let size: Option<Size> = skip_number(ahead)?.and_then(|word| stated_size(&word));
    ahead.skip_while(|byte| byte == b' ')?;
    ahead.skip_space()?;
    match (size, skip_number(ahead)?.and_then(|word| positive(&word))) {
        (Some(size), Some(_)) => skip_board(ahead, size, false),
        _ => Ok(false),
    }
}
