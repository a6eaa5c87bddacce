//! Parses rows that are written as quoted strings. A string holds either one row or a picture of
//! several lines.

use crate::read::labels::is_line_of_labels;
use crate::read::marks::{Legend, Mark};
use crate::read::pasted::item::{Excerpt, Item};
use crate::read::pasted::lines::{ByteKinds, Line, keep_visible};
use crate::read::pasted::picture::cells::{Segment, Splitter};
use crate::read::pasted::picture::frame::{is_bar, is_dashes, is_separator};
use crate::read::pasted::picture::possible_row::as_possible_row;
use crate::read::pasted::row::Row;
use crate::read::titles::is_title;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};

const LINE_ENDS: [char; 3] = ['\n', '\r', '/'];

/// A quoted string whose lines are being parsed one at a time.
pub(super) struct StringLines {
    text: String,
    /// The byte offset in `text` of the next line, or `None` if all lines have been read.
    next: Option<usize>,
    /// The position of the string's opening quote in the input.
    place: Place,
    has_bars: bool,
}

impl StringLines {
    pub(super) fn new() -> Self {
        Self { text: String::new(), next: None, place: Place::START, has_bars: false }
    }

    pub(super) fn has_line(&self) -> bool {
        self.next.is_some()
    }

    /// Stores the contents of a string, so that `next` can return its lines. Fails if the string is
    /// empty or has only line ends.
    pub(super) fn start(&mut self, text: &[u8], place: Place, legend: &Legend) -> Result<()> {
        self.text.clear();
        self.text.push_str(&as_text(text));
        keep_visible(&mut self.text, legend);
        if self.text.trim_matches(LINE_ENDS).is_empty() {
            return Err(ReadError::malformed(place, "expected a row, found an empty string"));
        }
        self.next = Some(0);
        self.place = place;
        self.has_bars = self.text.contains(is_bar);
        Ok(())
    }

    /// Parses the next line of the string. If the line is a row, its cells are added to `row`.
    pub(super) fn next(&mut self, legend: &Legend, row: &mut Row) -> Item {
        let start = self.next.unwrap_or(self.text.len());
        let length = self.text[start..].find(LINE_ENDS);
        self.next = length.map(|length| start + length + 1);
        let text = &self.text[start..length.map_or(self.text.len(), |length| start + length)];
        let line = Line { place: self.place, text, bytes: ByteKinds::of(text) };

        if is_separator(text, legend) {
            let possible_row =
                as_possible_row(line, legend).filter(|_| line.has_bar() == self.has_bars);
            return possible_row.map_or(Item::Decoration, |possible_row| {
                Item::PossibleRow(Box::new(possible_row))
            });
        }
        if text.is_empty() || self.has_bars && !line.has_bar() {
            return if is_dashes(text) || is_line_of_labels(text) {
                Item::Decoration
            } else if is_title(text, legend) {
                Item::Remark(Excerpt::new(self.place, text))
            } else {
                Item::UnusedCells(Excerpt::new(self.place, text))
            };
        }
        let segment = Segment { column: self.place.column + 1, text };
        let mut cells = Splitter { row, line: self.place.line, legend };
        if self.has_bars {
            cells.by_bars(segment)
        } else {
            cells.by_characters(segment)
        }
        enclose(row);
        Item::Row
    }
}

/// Returns whether `text` is not empty and has only `X`, `O` (in either case), `.` and spaces. Such
/// a string is certainly one row.
#[inline]
pub(super) fn is_plain_row(text: &[u8]) -> bool {
    let is_plain = |byte: u8| matches!(byte, b'X' | b'O' | b'x' | b'o' | b'.' | b' ');
    // `fold` is used instead of `all` because it needs no branch for each byte.
    text.iter().fold(!text.is_empty(), |all, &byte| all & is_plain(byte))
}

/// Returns whether `text` contains a line end: LF, CR or `/`.
pub(super) fn has_lines(text: &[u8]) -> bool {
    text.iter().fold(false, |any, &byte| any | LINE_ENDS.contains(&char::from(byte)))
}

/// Adds one cell to `row` for each byte of a quoted string for which [`is_plain_row`] is true.
/// `place` is the position of the opening quote.
#[inline]
pub(super) fn split_plain_row(text: &[u8], place: Place, legend: &Legend, row: &mut Row) {
    Splitter { row, line: place.line, legend }.by_bytes(place.column + 1, text);
    enclose(row);
}

/// Records that `row` was written in quotes. The quotes show where the row starts and ends, so a
/// space in it may be an empty cell.
#[inline]
fn enclose(row: &mut Row) {
    row.may.be_spaced = row.marks.has(Mark::Space);
    (row.is_enclosed, row.may.have_labels) = (true, true);
}
