//! Tells whether the text ahead has the shape of the judge's format. It counts numbers and cells,
//! builds nothing, and consumes nothing.

use std::io::Read;

use arrayvec::ArrayVec;

use crate::grid::geometry::Size;
use crate::grid::sides::Sides;
use crate::read::settings::Settings;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Symbol;
use crate::text::decode::as_text;
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

/// The words of a count and a header.
pub(in crate::read) type Numbers = ArrayVec<String, 3>;

/// Passes the word here if it looks like a number or a size, such as `15`, `6x7` or `3.0`.
pub(in crate::read) fn pass_number<R: Read>(
    ahead: &mut Lookahead<'_, R>,
) -> Result<Option<String>> {
    let start = ahead.offset;
    if ahead.is_at_digit()? {
        ahead.skip_while(|byte| byte.is_ascii_digit() || "xX×^.".as_bytes().contains(&byte))?;
        let ends_word = |byte| Alphabet::USUAL.symbol(byte).ends_word();
        if ahead.byte()?.is_some_and(ends_word) || ahead.peek()?.ends_word() {
            return Ok(Some(as_text(&ahead.passed()[start..]).into_owned()));
        }
    }
    ahead.offset = start;
    Ok(None)
}

/// Passes the numbers here, up to `limit` and up to the end of the line, and the blanks after them.
pub(in crate::read) fn numbers_on_line<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    limit: usize,
) -> Result<Numbers> {
    let mut numbers = Numbers::new();
    while numbers.len() < limit
        && let Some(number) = pass_number(ahead)?
    {
        numbers.push(number);
        // A space parts two numbers even where it is a mark.
        ahead.skip_while(|byte| byte == b' ')?;
        ahead.skip_blanks()?;
    }
    Ok(numbers)
}

/// Passes the count and the header before the first row.
///
/// Where digits are marks, a row looks like numbers too. So the numbers end at a line that is a whole
/// row, and after the line that holds the header.
pub(in crate::read) fn leading_numbers<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    settings: &Settings,
) -> Result<Numbers> {
    let (mut numbers, has_clashing_marks) =
        (Numbers::new(), ahead.cursor.alphabet.clashes_with_headers());
    loop {
        let size = match &numbers[..] {
            [] | [_] => Some(settings.bare_size()),
            [size, _] if size.parse::<u64>().is_ok() => stated_size(size),
            _ => None,
        };
        let Some(size) = size else { return Ok(numbers) };
        ahead.skip_space()?;
        let is_row = match numbers.len() {
            count if !has_clashing_marks || count < settings.leading_numbers => false,
            0 => is_first_row(ahead, settings)?,
            count => is_row(ahead, size, count == 1 && settings.known_size().is_some())?,
        };
        if is_row {
            return Ok(numbers);
        }
        let start = ahead.offset;
        let found = numbers_on_line(ahead, numbers.remaining_capacity())?;
        if has_clashing_marks && ahead.is_at_digit()? {
            // More numbers than a header has are a row, though not one of the right length.
            ahead.offset = start;
            return Ok(numbers);
        }
        let ends = found.is_empty() || found.len() > 1 && has_clashing_marks;
        numbers.extend(found);
        if ends {
            return Ok(numbers);
        }
    }
}

/// Whether the first line of a file is a row of a bare board. The position does not move.
///
/// With `--marks 1,2,0`, the line `100` may also be a count. It is one if the next line has blanks
/// between its words, as a header or a spaced row has.
pub(in crate::read) fn is_first_row<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    settings: &Settings,
) -> Result<bool> {
    let (start, size) = (ahead.offset, settings.bare_size());
    if settings.leading_numbers > 0 || !is_row(ahead, size, settings.known_size().is_some())? {
        return Ok(false);
    }
    let is_one_number = numbers_on_line(ahead, 2)?.len() == 1 && ahead.peek()?.ends_line();
    let is_count = is_one_number && {
        ahead.skip_space()?;
        numbers_on_line(ahead, 2)?.len() == 2
    };
    ahead.offset = start;
    Ok(!is_count)
}

/// The size that the first word of a header gives.
pub(in crate::read) fn stated_size(word: &str) -> Option<Size> {
    word.parse().ok().map(Sides::stacked)
}

/// Whether this line is one row of a board of `size`, and nothing else. The position does not move.
fn is_row<R: Read>(ahead: &mut Lookahead<'_, R>, size: Size, may_be_board: bool) -> Result<bool> {
    let start = ahead.offset;
    let rows = pass_row(ahead, size, true, may_be_board)?;
    // `10 2` has as many marks as a row of three, but a row is one word or single cells.
    let words = ahead.passed()[start..].split(|&byte| !ahead.cursor.alphabet.is_mark(byte));
    let words = words.filter(|word| !word.is_empty()).count();
    let is_row =
        rows.is_some() && (words == 1 || words == size.cols()) && ahead.skip_blanks()?.ends_line();
    ahead.offset = start;
    Ok(is_row)
}

/// Passes the rows of a board of `size`, and says whether they are all there. If `may_be_one_word`,
/// one word may hold all of them. A board that fits as far as can be seen counts as fitting.
pub(in crate::read) fn pass_board<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    size: Size,
    may_be_one_word: bool,
) -> Result<bool> {
    let mut done = 0;
    while done < size.rows() {
        let is_first_on_line = ahead.skip_blanks()?.ends_line() || done == 0;
        ahead.skip_space()?;
        match pass_row(ahead, size, is_first_on_line, may_be_one_word && done == 0)? {
            Some(rows) => done += rows,
            None => return Ok(ahead.is_at_limit()),
        }
    }
    Ok(true)
}

/// Passes what [`RowReader`](super::row::RowReader) would read as a row, and says how many rows
/// that is: one, or all.
fn pass_row<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    size: Size,
    is_first_on_line: bool,
    may_be_board: bool,
) -> Result<Option<usize>> {
    let mut cells = ahead.skip_marks()?;
    if !ahead.peek()?.ends_word() {
        return Ok(None);
    }
    if cells == size.cols() {
        return Ok(Some(1));
    }
    if cells == size.cells() && may_be_board {
        return Ok(Some(size.rows()));
    }
    if !is_first_on_line {
        return Ok(None);
    }
    while cells <= size.cols() && ahead.skip_blanks()? == Symbol::Cell {
        cells += ahead.skip_marks()?;
    }
    Ok((cells == size.cols() && ahead.peek()?.ends_line()).then_some(1))
}
