//! Determines a file's layout: whether it starts with a case count, and whether its cases have
//! headers.

use std::io::Read;

use super::end::{MORE_AFTER_ZERO, at_end};
use super::header::{Numeral, header_of, read_header};
use super::preview::leading_numbers;
use crate::read::advice::{USE_REPLAY, ZERO_FOR_O};
use crate::read::case::Header;
use crate::read::settings::{Settings, Trailing};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;
use crate::text::plural::plural;

/// The layout of a file, as determined from the numbers before its first row.
pub(super) struct Layout {
    /// The case count, if the file starts with one.
    count: Option<u64>,
    /// The first case's header. If the first case has no header, no other case has one.
    first_header: Option<Header>,
    /// Whether `--marks` names a character that is also needed to parse headers, such as a digit or
    /// a space. That character is then not treated as a mark while a header is read.
    pub(super) has_clashing_marks: bool,
}

impl Layout {
    /// Reads the numbers before the first row. One number is a case count, two are a header, and
    /// three are a case count and a header.
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>, settings: &Settings) -> Result<Self> {
        let has_clashing_marks =
            settings.legend.has_custom_marks() && cursor.alphabet.clashes_with_headers();
        let numerals = if has_clashing_marks {
            let count = leading_numbers(&mut Lookahead::new(cursor), settings)?.len();
            in_usual_alphabet(cursor, |cursor| read_numerals(cursor, count, settings))?
        } else {
            let numerals = read_numerals(cursor, 3, settings)?;
            refuse_row_of_digits(cursor, &numerals)?;
            numerals
        };
        let header = |size, win_length| {
            header_of(size, win_length, settings.first).map_err(|error| error.within("case 1"))
        };
        let (count, first_header) = match numerals[..] {
            [] => (None, None),
            [Numeral { sides: Some(_), .. }]
            | [Numeral { sides: None, .. }, Numeral { sides: Some(_), .. }] => {
                return Err(cursor.expected("the win length").within("case 1"));
            }
            [count] => (Some(count.number), None),
            [size, win_length] => (None, Some(header(size, win_length)?)),
            [Numeral { number: 0, .. }, size, ..] => {
                return Err(ReadError::malformed(size.place, MORE_AFTER_ZERO));
            }
            [count, size, win_length, ..] => (Some(count.number), Some(header(size, win_length)?)),
        };
        Ok(Self { count, first_header, has_clashing_marks })
    }

    #[inline]
    pub(super) fn has_headers(&self) -> bool {
        self.first_header.is_some()
    }

    pub(super) fn is_counted(&self) -> bool {
        self.count.is_some()
    }

    /// Returns how many cases remain after `done` cases, or `u64::MAX` if the file has no case
    /// count.
    #[inline]
    pub(super) fn cases_left(&self, done: u64) -> u64 {
        self.count.map_or(u64::MAX, |count| count - done)
    }

    /// Calls `read` to parse the text between two boards. If the file has headers, and `--marks`
    /// names a character that headers need, such as a digit, then that character is not treated as
    /// a mark during the call.
    pub(super) fn between_boards<R: Read, T>(
        &self,
        cursor: &mut Cursor<R>,
        read: impl FnOnce(&mut Cursor<R>) -> Result<T>,
    ) -> Result<T> {
        if self.has_clashing_marks && self.has_headers() {
            in_usual_alphabet(cursor, read)
        } else {
            read(cursor)
        }
    }

    /// Consumes everything before the next case's first row and returns the case's header, or
    /// `None` at the end of the input. `done` is the number of cases already read.
    pub(super) fn next_header<R: Read>(
        &self,
        cursor: &mut Cursor<R>,
        done: u64,
        settings: &Settings,
    ) -> Result<Option<Header>> {
        if done == 0 && self.has_headers() {
            return Ok(self.first_header);
        }
        self.between_boards(cursor, |cursor| {
            if at_end(cursor)? {
                return self.check_end(cursor, done).map(|()| None);
            }
            if !self.has_headers() {
                return Ok(Some(
                    settings.assumed_header(cursor.place().line, settings.bare_size()),
                ));
            }
            let header = read_header(cursor, settings.first);
            header.map(Some).map_err(|error| error.within(format_args!("case {}", done + 1)))
        })
    }

    /// Checks that it is valid for the input to end after `done` cases.
    fn check_end<R: Read>(&self, cursor: &Cursor<R>, done: u64) -> Result<()> {
        let cause = match self.count {
            Some(count) => {
                &format!("expected {}, but the input ends after {done}", plural(count, "case"))
            }
            None if done > 0 => return Ok(()),
            None if cursor.has_skipped_comment => {
                "expected a board, found only comments: a line that starts with `#` is one"
            }
            None => "the input is empty: expected a board",
        };
        Err(cursor.error(cause))
    }
}

/// Reads at most `limit` numbers or sizes from the start of the file, stopping early once no
/// further number could belong to the case count or header.
fn read_numerals<R: Read>(
    cursor: &mut Cursor<R>,
    limit: usize,
    settings: &Settings,
) -> Result<Vec<Numeral>> {
    let mut numerals = Vec::new();
    while numerals.len() < limit && cursor.skip_space()? == Symbol::Digit {
        numerals.push(Numeral::read(cursor)?);
        let is_complete = match numerals[..] {
            [Numeral { number: 0, sides: None, .. }] => should_stop_after_zero(cursor, settings)?,
            // If the first token is a size such as `6x7`, it cannot be a case count. The second
            // token is then the win length, and no third number is needed.
            [first, _] => first.sides.is_some(),
            _ => false,
        };
        if is_complete {
            break;
        }
    }
    Ok(numerals)
}

/// Returns whether to stop reading after a case count of 0. Reading stops if the input is a
/// terminal, where looking further would make the program wait for the user.
///
/// # Errors
///
/// Fails if a comma or semicolon follows, because the `0` may then be a cell of a table.
fn should_stop_after_zero<R: Read>(cursor: &mut Cursor<R>, settings: &Settings) -> Result<bool> {
    if settings.trailing == Trailing::Unread {
        return Ok(cursor.skip_blanks()?.ends_line());
    }
    let mut ahead = Lookahead::new(cursor);
    ahead.skip_while(|byte| byte.is_ascii_whitespace())?;
    if !matches!(ahead.byte()?, Some(b',' | b';')) {
        return Ok(false);
    }
    let space = ahead.offset;
    cursor.advance(space);
    Err(cursor.error(MORE_AFTER_ZERO))
}

/// Checks the `numerals` that were read from the start of the file as a case count or header. Fails
/// if their last line is really a board row written with digits, such as `1 0 2 0` or `0 X X`.
fn refuse_row_of_digits<R: Read>(cursor: &mut Cursor<R>, numerals: &[Numeral]) -> Result<()> {
    let Place { line, column } = cursor.place();
    let on_this_line = &numerals[numerals.partition_point(|numeral| numeral.place.line < line)..];
    let Some(first) = on_this_line.first() else { return Ok(()) };
    let next = cursor.skip_blanks()?;
    let is_zeros = on_this_line.iter().all(|numeral| numeral.number == 0);
    let cause = if next == Symbol::Digit {
        &format!(
            "expected cells, found more numbers: if they are marks, name them, as in \
             `--marks 1,2,0`; {USE_REPLAY}"
        )
    } else if is_zeros
        && (!next.ends_line() || numerals.len() == 3 && column > first.place.column + 1)
    {
        ZERO_FOR_O
    } else {
        return Ok(());
    };
    Err(ReadError::malformed(first.place, cause))
}

/// Calls `read` while digits, spaces, tabs, commas, semicolons and `#` have their default meanings,
/// even if `--marks` names them as marks. Then skips any spacing and comment left on the line, and
/// makes those characters marks again.
fn in_usual_alphabet<R: Read, T>(
    cursor: &mut Cursor<R>,
    read: impl FnOnce(&mut Cursor<R>) -> Result<T>,
) -> Result<T> {
    let usual = cursor.alphabet.without_clashing_marks();
    let row_alphabet = std::mem::replace(&mut cursor.alphabet, usual);
    let value = read(cursor)?;
    if !cursor.at_line_start() && cursor.skip_blanks()? == Symbol::Comment {
        cursor.skip_comment()?;
    }
    cursor.alphabet = row_alphabet;
    Ok(value)
}
