//! Classifies the first significant line of a file, after any empty lines, comments and titles.

use std::io::Read;

use crate::read::judge::preview::{is_first_row, numbers_on_line};
use crate::read::judge::title::{MAX_TITLES, may_be_title, skip_title};
use crate::read::labels::is_line_of_labels;
use crate::read::marks::whole_number;
use crate::read::pasted::syntax::{is_surely_pasted, may_be_pasted, visible_line};
use crate::read::settings::Settings;
use crate::text::alphabet::is_delimiter;
use crate::text::cursor::Symbol;
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};
use crate::text::lookahead::Lookahead;

/// The kind of text with which a file starts, after any empty lines, comments and titles.
pub(super) enum Opening {
    /// The file starts with numbers that can only be a case count or header.
    Numbers,
    /// The file starts with numbers such as `1 2 3` or `1,0,2`, which could be a case count and
    /// header, labels, or cells.
    NumbersOrCells(NumberLine),
    /// The first line has only marks, possibly with spaces, tabs, commas or semicolons between
    /// them. The file could hold either bare boards in the judge's format, or pasted boards.
    PlainRows,
    /// The file does not start like the judge's format, but may hold a pasted board.
    Pasted,
    /// The first 64 KiB of the file hold nothing but whitespace, commas, semicolons and comments.
    NoCells,
}

/// A summary of a line of numbers at the start of a file, used to decide whether the numbers are a
/// case count and header, or the labels or cells of a pasted board.
#[derive(Clone, Copy)]
pub(super) struct NumberLine {
    /// The byte offset of the line's first number, counted from the first unconsumed byte of input.
    pub(super) start: usize,
    /// How many numbers the line starts with, counting at most three.
    pub(super) count: usize,
    /// Whether the numbers are consecutive, like the column labels `1 2 3`.
    pub(super) may_be_labels: bool,
}

/// A summary of the whitespace, commas, semicolons and comments that were skipped to reach the next
/// line with any other text.
struct LeadingSpace {
    /// The byte offset at which the line starts, after any `> ` quotation prefix. It is counted
    /// from the first unconsumed byte of input.
    line_start: usize,
    /// Whether the skipped text contains a comma, semicolon or tab, which suggests a table with
    /// empty fields.
    has_delimiter: bool,
}

impl Opening {
    /// Scans the start of the file with `ahead`, and returns what kind of text it is. Fails if too
    /// many title lines precede a case count or header.
    pub(super) fn of<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<Self> {
        let legend = &settings.legend;
        let mut titles = 0;
        let mut is_below_pasted = false;
        loop {
            let space = skip_space(ahead)?;
            if ahead.peek()? == Symbol::End {
                return Ok(if titles == 0 { Self::NoCells } else { Self::Pasted });
            }
            // When digits are marks, a line that starts with a digit may be a board row.
            let is_row = ahead.peek()? == Symbol::Cell
                && ahead.is_at_digit()?
                && is_first_row(ahead, settings)?;
            if ahead.is_at_digit()? && !is_row {
                return match Self::of_numbers(ahead, &space, is_below_pasted, settings)? {
                    Self::Numbers if titles > MAX_TITLES => Err(too_many_titles(ahead)),
                    _ if titles > MAX_TITLES => Ok(Self::Pasted),
                    opening => Ok(opening),
                };
            }
            if !may_be_title(ahead)? {
                return Ok(if titles == 0 { Self::PlainRows } else { Self::Pasted });
            }
            let start = std::mem::replace(&mut ahead.offset, space.line_start);
            let line = visible_line(ahead, legend)?;
            is_below_pasted |= may_be_pasted(&line, legend);
            if is_surely_pasted(&line, legend) || titles >= MAX_TITLES && is_below_pasted {
                return Ok(Self::Pasted);
            }
            ahead.offset = start;
            skip_title(ahead)?;
            titles += 1;
        }
    }

    /// Classifies a file whose first significant line starts with a digit. `is_below_pasted` is
    /// true if an earlier line may be the labels or frame of a pasted board.
    fn of_numbers<R: Read>(
        ahead: &mut Lookahead<'_, R>,
        space: &LeadingSpace,
        is_below_pasted: bool,
        settings: &Settings,
    ) -> Result<Self> {
        let start = ahead.offset;
        let numbers = numbers_on_line(ahead, 3)?;
        if numbers.is_empty() {
            return Ok(Self::Pasted);
        }
        let text = as_text(&ahead.passed()[space.line_start..]).into_owned();
        let line =
            NumberLine { start, count: numbers.len(), may_be_labels: is_line_of_labels(&text) };
        let may_be_cell =
            |word: &String| whole_number(word.as_bytes()).is_some_and(|number| number <= 2);
        // The numbers may be a board row, such as `1,0,2` or `1. 0. 2.`. When digits are marks, a
        // row may also be `102`, possibly after a row label.
        let has_delimiter = space.has_delimiter || text.bytes().any(is_delimiter);
        let is_marks =
            (text.trim().len() > 1 || numbers[0] == "0") && settings.legend.is_all_marks(&text);
        let is_labelled_marks =
            numbers.iter().skip(1).any(|word| word.len() > 2 && settings.legend.is_all_marks(word));
        let has_dots = text.contains('.') && numbers.iter().all(may_be_cell);
        let may_be_row = has_delimiter || is_marks || is_labelled_marks || has_dots;
        // The line `15 5` can only be a header. But `1 2` may be the start of a row of numbers, and
        // `5 2 1 0` may be the row label 5 followed by three cells.
        let is_header = numbers.len() > 1
            && ahead.peek()? != Symbol::Other
            && !ahead.is_at_digit()?
            && !numbers[..2].iter().all(may_be_cell);
        let is_sure = !(line.may_be_labels || may_be_row || is_below_pasted)
            && (is_header || numbers.len() < 3 && ahead.peek()?.ends_line());
        Ok(if is_sure { Self::Numbers } else { Self::NumbersOrCells(line) })
    }
}

/// Advances `ahead` over whitespace, commas, semicolons and comments. If a line starts with `> `,
/// this also tells the cursor that the input is quoted, as in an email.
fn skip_space<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<LeadingSpace> {
    let mut space = LeadingSpace { line_start: ahead.offset, has_delimiter: false };
    loop {
        let ((symbol, width), byte) = (ahead.symbol()?, ahead.byte()?);
        match symbol {
            Symbol::Other | Symbol::Blank if byte == Some(b'>') => {
                let next = ahead.cursor.byte_at(ahead.offset + 1)?;
                if !matches!(next, Some(b' ' | b'>' | b'\n' | b'\r')) {
                    return Ok(space);
                }
                ahead.cursor.is_quoted = true;
                space.line_start = ahead.offset + 1;
                if next == Some(b' ') {
                    (ahead.offset, space.line_start) = (ahead.offset + 1, ahead.offset + 2);
                }
            }
            Symbol::Blank => space.has_delimiter |= byte.is_some_and(is_delimiter),
            Symbol::LineEnd => space.line_start = ahead.offset + 1,
            Symbol::Comment => {
                ahead.skip_to_line_end()?;
                continue;
            }
            _ => return Ok(space),
        }
        ahead.offset += width;
    }
}

#[cold]
fn too_many_titles<R: Read>(ahead: &Lookahead<'_, R>) -> ReadError {
    let advice = "start other text with `#`";
    ahead.cursor.error(format_args!(
        "titles may fill {MAX_TITLES} lines above a count or a header: {advice}"
    ))
}
