//! The shape of a whole file: whether its cases are counted, and whether they have headers.

use std::io::Read;

use super::between::at_end;
use super::header::{Header, Numeral};
use super::stray::ZERO_FOR_O;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result, Warning};
use crate::text::plural::plural;

const AFTER_ZERO: &str =
    "the case count is 0, but more follows (a stone is the letter `O`, not the digit `0`)";

/// What stands before the first row.
pub(super) struct Layout {
    /// How many cases there are, if the file says.
    count: Option<u64>,
    /// The first case's header. If it has none, no case has.
    header: Option<Header>,
}

/// What to do about text after the last counted case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Give a warning.
    Warn,
    /// Call the input malformed.
    Refuse,
    /// Do not look, so that a person at a terminal need not end the input.
    Unread,
}

impl Layout {
    /// Tells the layout from how many numbers come first. With `zero_ends`, a first line of 0 is
    /// the whole file, and nothing is read after it.
    pub(super) fn read<R: Read>(cursor: &mut Cursor<R>, zero_ends: bool) -> Result<Self> {
        let mut numerals: Vec<Numeral> = Vec::new();
        // A rectangle can only be a size, so just the win length follows it.
        let complete = |numerals: &[Numeral]| match numerals {
            [first, _] => first.times.is_some(),
            _ => numerals.len() == 3,
        };
        while !complete(&numerals) && cursor.skip_space()? == Symbol::Digit {
            numerals.push(Numeral::read(cursor)?);
            if let [Numeral { number: 0, times: None, .. }] = numerals[..]
                && zero_ends
                && cursor.skip_blanks()?.ends_line()
            {
                break;
            }
        }
        // A row that starts with zeros typed for `O` would pass for numbers.
        let Place { line, column } = cursor.place();
        let on_this_line =
            &numerals[numerals.partition_point(|numeral| numeral.place.line < line)..];
        if let [first, ..] = on_this_line
            && on_this_line.iter().all(|numeral| numeral.number == 0)
            && (!cursor.skip_blanks()?.ends_line()
                || numerals.len() == 3 && column > first.place.column + 1)
        {
            return Err(ReadError::malformed(first.place, ZERO_FOR_O));
        }
        let header = |size, win_length| {
            Header::new(size, win_length).map_err(|error| error.within("case 1"))
        };
        match numerals[..] {
            [] => Ok(Self { count: None, header: None }),
            [Numeral { times: Some(_), .. }]
            | [Numeral { times: None, .. }, Numeral { times: Some(_), .. }] => {
                Err(cursor.expected("the win length").within("case 1"))
            }
            [count] => Ok(Self { count: Some(count.number), header: None }),
            [size, win_length] => Ok(Self { count: None, header: Some(header(size, win_length)?) }),
            [Numeral { number: 0, .. }, size, ..] => {
                Err(ReadError::malformed(size.place, AFTER_ZERO))
            }
            [count, size, win_length, ..] => {
                Ok(Self { count: Some(count.number), header: Some(header(size, win_length)?) })
            }
        }
    }

    pub(super) fn is_bare(&self) -> bool {
        self.header.is_none()
    }

    pub(super) fn is_counted(&self) -> bool {
        self.count.is_some()
    }

    /// How many cases may follow the first `done`.
    pub(super) fn cases_left(&self, done: u64) -> u64 {
        self.count.map_or(u64::MAX, |count| count - done)
    }

    /// Reads up to the first row of the case after `done` others, unless the input ends. A board
    /// without a header gets that of `bare`, for its line.
    #[inline]
    pub(super) fn next_header<R: Read>(
        &self,
        cursor: &mut Cursor<R>,
        done: u64,
        bare: impl FnOnce(u64) -> Header,
    ) -> Result<Option<Header>> {
        if done == 0 && !self.is_bare() {
            return Ok(self.header);
        }
        if at_end(cursor)? {
            return match self.count {
                Some(count) => {
                    let count = plural(count, "case");
                    Err(cursor.error(format!("expected {count}, but the input ends after {done}")))
                }
                None if done == 0 && cursor.passed_comment => Err(cursor.error(
                    "expected a board, found only comments: a line that starts with `#` is one",
                )),
                None if done == 0 => Err(cursor.error("the input is empty: expected a board")),
                None => Ok(None),
            };
        }
        if self.is_bare() {
            return Ok(Some(bare(cursor.place().line)));
        }
        Header::read(cursor).map(Some).map_err(|error| error.within(format!("case {}", done + 1)))
    }
}

impl Trailing {
    /// Looks at what follows all `count` cases.
    pub(super) fn check<R: Read>(
        self,
        cursor: &mut Cursor<R>,
        count: u64,
    ) -> Result<Option<Warning>> {
        if self == Self::Unread || cursor.skip_space()? == Symbol::End {
            return Ok(None);
        }
        let (place, found) = (cursor.place(), cursor.describe()?);
        match at_end(cursor) {
            Ok(true) => return Ok(None),
            Err(error) if error.io_error().is_some() => return Err(error),
            _ => {}
        }
        if count == 0 {
            return Err(ReadError::malformed(place, AFTER_ZERO));
        }
        let text = format!("the count says {}, but {found} follows", plural(count, "case"));
        if self == Self::Refuse {
            return Err(ReadError::malformed(place, text));
        }
        Ok(Some(Warning { place, text: text + "; the rest is not judged" }))
    }
}
