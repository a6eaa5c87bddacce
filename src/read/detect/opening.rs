//! What a file's first lines are, below any empty lines, comments and titles.

use std::io::Read;

use crate::read::judge::preview::{is_first_row, numbers_on_line};
use crate::read::judge::title::{MAX_TITLES, may_be_title, pass_title};
use crate::read::labels::is_line_of_labels;
use crate::read::marks::whole_number;
use crate::read::pasted::syntax::{is_surely_pasted, may_be_pasted, visible_line};
use crate::read::settings::Settings;
use crate::text::alphabet::is_delimiter;
use crate::text::cursor::Symbol;
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};
use crate::text::lookahead::Lookahead;

pub(super) enum Opening {
    /// Numbers that can only be a count or a header.
    Numbers,
    /// Numbers such as `1 2 3` or `1,0,2`, which may also be labels or cells.
    NumbersOrCells(NumberLine),
    /// Nothing but cells and blanks, which may be the judge's bare boards or a pasted form.
    PlainRows,
    /// Anything else that may hold a board.
    Pasted,
    /// Only blanks and comments, as far as can be seen.
    NoCells,
}

/// A line that starts with numbers.
#[derive(Clone, Copy)]
pub(super) struct NumberLine {
    /// The offset of its first number.
    pub(super) start: usize,
    /// How many numbers it starts with, up to three.
    pub(super) count: usize,
    /// Whether they count up, as labels do.
    pub(super) may_be_labels: bool,
}

/// The space that has been passed before a line's first character.
struct Space {
    /// The offset where that line starts, after the `> ` of any quotation.
    line_start: usize,
    /// Whether the space has a delimiter, as a table with empty fields has.
    has_delimiter: bool,
}

impl Opening {
    /// Looks at the text from the cursor of `ahead`.
    pub(super) fn of<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<Self> {
        let legend = &settings.legend;
        let (mut titles, mut is_below_pasted) = (0, false);
        loop {
            let space = skip_space(ahead)?;
            if ahead.peek()? == Symbol::End {
                return Ok(if titles == 0 { Self::NoCells } else { Self::Pasted });
            }
            // Where digits are marks, a row may start with one.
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
            pass_title(ahead)?;
            titles += 1;
        }
    }

    /// Looks at a line that starts with a digit. `is_below_pasted` tells whether a line above it may be
    /// the labels or the frame of a pasted board.
    fn of_numbers<R: Read>(
        ahead: &mut Lookahead<'_, R>,
        space: &Space,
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
        // A row may be `1,0,2` or `1. 0. 2.`. Where digits are marks, it may be `102`, also after a label.
        let has_delimiter = space.has_delimiter || text.bytes().any(is_delimiter);
        let is_marks =
            (text.trim().len() > 1 || numbers[0] == "0") && settings.legend.spells(&text);
        let is_labelled_marks =
            numbers.iter().skip(1).any(|word| word.len() > 2 && settings.legend.spells(word));
        let has_dots = text.contains('.') && numbers.iter().all(may_be_cell);
        let may_be_row = has_delimiter || is_marks || is_labelled_marks || has_dots;
        // `15 5` is a header. `1 2` may start a row, and so may `5 2 1 0`, whose first number is a label.
        let is_header = numbers.len() > 1
            && ahead.peek()? != Symbol::Other
            && !ahead.is_at_digit()?
            && !numbers[..2].iter().all(may_be_cell);
        let is_sure = !(line.may_be_labels || may_be_row || is_below_pasted)
            && (is_header || numbers.len() < 3 && ahead.peek()?.ends_line());
        Ok(if is_sure { Self::Numbers } else { Self::NumbersOrCells(line) })
    }
}

/// Passes blanks, line ends and comments. A `> ` among them shows that the file is quoted.
fn skip_space<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<Space> {
    let mut space = Space { line_start: ahead.offset, has_delimiter: false };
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
