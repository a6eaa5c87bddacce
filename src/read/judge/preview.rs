//! Checks whether upcoming text is in the judge's format. The checks only count numbers and cells,
//! without building a board or consuming input.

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

/// The tokens of a case count and an `n m` header, of which there are at most three.
pub(in crate::read) type Numbers = ArrayVec<String, 3>;

/// Advances the lookahead over the next word and returns it, if it looks like a number or size such
/// as `15`, `6x7` or `3.0`.
pub(in crate::read) fn skip_number<R: Read>(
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

/// Advances `ahead` over at most `limit` numbers on the current line, and the spacing after each.
/// Returns the numbers as text.
pub(in crate::read) fn numbers_on_line<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    limit: usize,
) -> Result<Numbers> {
    let mut numbers = Numbers::new();
    while numbers.len() < limit
        && let Some(number) = skip_number(ahead)?
    {
        numbers.push(number);
        // A space separates two numbers even if `--marks` makes it the mark for an empty cell.
        ahead.skip_while(|byte| byte == b' ')?;
        ahead.skip_blanks()?;
    }
    Ok(numbers)
}

/// Advances the lookahead over the case count and header before the first row, and returns their
/// tokens.
///
/// When digits are marks, a row also looks like numbers. The scan then stops before a line that is
/// a complete row, or after the line that holds the header.
pub(in crate::read) fn leading_numbers<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    settings: &Settings,
) -> Result<Numbers> {
    let mut numbers = Numbers::new();
    let has_clashing_marks = ahead.cursor.alphabet.clashes_with_headers();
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
            // Digits are marks here, and this line has more numbers than a case count and header
            // can have. So it must be a board row, although one of the wrong length.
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

/// Returns whether the first line of a file is a row of a bare board. `ahead` is left where it was.
///
/// With `--marks 1,2,0`, the line `100` could be a row or a case count. It is read as a case count
/// if the next line starts with two separate numbers, as the header `3 3` or the row `1 0 2` does.
pub(in crate::read) fn is_first_row<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    settings: &Settings,
) -> Result<bool> {
    let start = ahead.offset;
    let size = settings.bare_size();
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

/// Parses the first word of a header, such as `15` or `6x7`, as a board size. A box is treated as
/// one tall board with its layers one below the other, so `4x4x4` gives 16 rows of 4 cells.
pub(in crate::read) fn stated_size(word: &str) -> Option<Size> {
    word.parse().ok().map(Sides::stacked)
}

/// Returns whether the current line is exactly one row of a board of `size`. If `may_be_board` is
/// set, a line that holds all the board's cells without spaces also counts. `ahead` is left where
/// it was.
fn is_row<R: Read>(ahead: &mut Lookahead<'_, R>, size: Size, may_be_board: bool) -> Result<bool> {
    let start = ahead.offset;
    let rows = skip_row(ahead, size, true, may_be_board)?;
    // When digits are marks, the header `10 2` could pass for a row of three cells. To rule that
    // out, a row must have spacing either between all its cells or between none.
    let words = ahead.passed()[start..].split(|&byte| !ahead.cursor.alphabet.is_mark(byte));
    let words = words.filter(|word| !word.is_empty()).count();
    let is_row =
        rows.is_some() && (words == 1 || words == size.cols()) && ahead.skip_blanks()?.ends_line();
    ahead.offset = start;
    Ok(is_row)
}

/// Advances `ahead` over a board of `size`, and returns whether all its rows are present and valid.
/// If `may_be_one_word` is set, all the cells may be written together, as in `XOX.O.X..`. At most
/// 64 KiB are examined, and a board that is valid up to there counts as valid.
pub(in crate::read) fn skip_board<R: Read>(
    ahead: &mut Lookahead<'_, R>,
    size: Size,
    may_be_one_word: bool,
) -> Result<bool> {
    let mut done = 0;
    while done < size.rows() {
        let is_first_on_line = ahead.skip_blanks()?.ends_line() || done == 0;
        ahead.skip_space()?;
        match skip_row(ahead, size, is_first_on_line, may_be_one_word && done == 0)? {
            Some(rows) => done += rows,
            None => return Ok(ahead.is_at_limit()),
        }
    }
    Ok(true)
}

/// Advances `ahead` over one row, by the same rules as [`RowReader`](super::row::RowReader).
/// Returns the number of rows passed, or `None` if the text is not a valid row. That number is 1,
/// unless all the board's cells were written together, as in `XOX.O.X..`.
fn skip_row<R: Read>(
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
