//! The parser for CSV and TSV. It classifies each line as a row, a comment, a title or a separator
//! between tables.

use std::io::Read;

use super::fields::Fields;
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::read::pasted::item::{Excerpt, Item, PossibleRow};
use crate::read::pasted::lines::{ByteKinds, Line, LineReader, is_end, is_fence};
use crate::read::pasted::picture::frame::is_separator;
use crate::read::pasted::row::{Gap, Possibilities, Row, WholeBoard};
use crate::read::titles::{find_stated_size_and_rules, is_prose, is_title};
use crate::text::csv::named_delimiter;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

/// What any row of a table may be or contain besides plain cells, such as labels or an index.
const POSSIBILITIES: Possibilities = Possibilities {
    have_labels: true,
    have_margins: true,
    have_surrounding_cells: true,
    have_lost_cells: false,
    be_spaced: false,
    be_separator: false,
    be_padding: false,
    be_board: WholeBoard::Possibly,
    have_extra_field: true,
    precede_win_length: false,
};

pub(in crate::read::pasted) struct Table {
    lines: LineReader,
    fields: Fields,
    /// A buffer for the text of a row that spans several lines because a quoted field contains a
    /// line end.
    joined: String,
    delimiter: u8,
    /// The number of empty lines since the last line that was neither empty nor a comment.
    empty_lines: u8,
    last: LastLine,
}

/// The kind of the previous line of a table, ignoring comments.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastLine {
    Row,
    /// A title that contains delimiters, which shows that it was exported from a spreadsheet's
    /// cell.
    Title,
    TextlessRowBelowTitle,
    Other,
}

impl Table {
    pub(in crate::read::pasted) fn new(delimiter: u8) -> Self {
        Self {
            lines: LineReader::default(),
            fields: Fields::new(delimiter),
            joined: String::new(),
            delimiter,
            empty_lines: 0,
            last: LastLine::Other,
        }
    }

    /// Reads and classifies one line, or several if a quoted field spans them. If they are a row,
    /// its cells are added to `row`.
    pub(in crate::read::pasted) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<Item> {
        let delimiter = self.delimiter;
        let find_slash = |text: &str, is_whole| find_line_end(text, is_whole, delimiter, legend);
        let Some(mut line) = self.lines.next(cursor, legend, find_slash)? else {
            return Ok(Item::End);
        };
        let has_fields = line.text.as_bytes().contains(&delimiter);
        if let Some(start) = find_comment(line, has_fields, delimiter, legend) {
            if line.text[..start].trim().is_empty() {
                return Ok(comment(line, delimiter, self.last == LastLine::Row, legend));
            }
            line.text = &line.text[..start];
        }
        if !has_fields && line.text.trim().is_empty() {
            self.empty_lines = self.empty_lines.saturating_add(1);
            if self.last == LastLine::Row {
                self.last = LastLine::Other;
            }
            return Ok(Item::Decoration);
        }
        let empty_lines = std::mem::take(&mut self.empty_lines);
        let last = std::mem::replace(&mut self.last, LastLine::Other);
        if named_delimiter(line.text.as_bytes()).is_some()
            || !has_fields && is_break(line.text, legend)
        {
            return Ok(Item::Break);
        }

        let has_ended = self.fields.start(line)?;
        let joined = if has_ended { None } else { Some((line.place, line.text.to_owned())) };
        let line = match joined {
            None => line,
            Some((place, text)) => {
                self.joined = text;
                self.fields.finish(&mut self.lines, cursor, legend, place, &mut self.joined)?;
                Line { place, text: &self.joined, bytes: ByteKinds::of(&self.joined) }
            }
        };
        self.fields.write(line, row, legend)?;
        let may_be_note = !has_fields || last != LastLine::Row && is_note(row);
        if row.marks.has(Mark::Unknown)
            && !row.marks.has_any(MarkSet::DEFINITE)
            && (may_be_note && is_prose(line.text, legend)
                || find_stated_size_and_rules(line.text).is_some())
        {
            self.last = if has_fields { LastLine::Title } else { LastLine::Other };
            return Ok(Item::Title(Excerpt::new(line.place, line.text)));
        }
        row.keep_source(line.text);
        // A row of empty fields below a title only separates the title from the table, so it counts
        // as a separator line above the next row.
        let separators = u8::from(last == LastLine::TextlessRowBelowTitle);
        self.last = match last {
            LastLine::Title if row.is_textless() => LastLine::TextlessRowBelowTitle,
            _ => LastLine::Row,
        };
        row.gap = Gap { separators, empty_lines };
        row.may = POSSIBILITIES;
        Ok(Item::Row)
    }
}

/// Returns the offset of the first `/` in `text` that stands for a line end, as in `X,,O/,X,`. The
/// text on both sides of it must look like lines of a table, so a `/` inside a label such as
/// `2026/12/25` does not count.
fn find_line_end(text: &str, is_whole_line: bool, delimiter: u8, legend: &Legend) -> Option<usize> {
    let has_fields = |text: &str| text.as_bytes().contains(&delimiter);
    let is_other_line = |piece: &str| {
        piece.trim().is_empty()
            || piece.starts_with("# ")
            || is_end(piece)
            || is_break(piece, legend)
    };
    if is_whole_line && is_prose(text, legend) {
        return None;
    }
    let mut end = 0;
    let mut quotes = 0;
    let mut is_after_line = false;
    let mut pieces = text.split('/').peekable();
    while let Some(piece) = pieces.next().filter(|piece| !piece.contains('#')) {
        end += piece.len();
        quotes += piece.matches('"').count();
        is_after_line |= has_fields(piece) || is_other_line(piece) || is_title(piece, legend);
        let next = pieces.peek().filter(|_| is_after_line && quotes % 2 == 0);
        match next {
            Some(next) if is_other_line(next) || has_fields(&text[end..]) => return Some(end),
            Some(_) => return None,
            None => end += 1,
        }
    }
    None
}

/// Returns the offset of the `#` that starts a comment in `line`, if any. In a line with
/// delimiters, a space must follow the `#`, and the `#` must not be quoted or be a field by itself.
/// A spreadsheet's `#N/A` is therefore a cell.
#[inline(always)]
fn find_comment(line: Line<'_>, has_fields: bool, delimiter: u8, legend: &Legend) -> Option<usize> {
    if !line.bytes.may_have(ByteKinds::HASH) || legend.is_cell("#") {
        return None;
    }
    let (before, after) = line.text.split_once('#')?;
    let is_field = after.trim_start_matches(' ').starts_with(char::from(delimiter))
        || before.matches('"').count() % 2 == 1;
    (!has_fields || after.starts_with(' ') && !is_field).then_some(before.len())
}

/// Classifies a line that is entirely a comment. It is skipped silently unless it may really be a
/// row, which is so if it directly follows a row, has delimiters and is not prose.
fn comment(line: Line<'_>, delimiter: u8, is_below_row: bool, legend: &Legend) -> Item {
    let fields = line.text.split(char::from(delimiter)).count();
    if fields == 1 || !is_below_row || is_prose(line.text, legend) {
        return Item::Decoration;
    }
    let possible_row =
        PossibleRow::comment(Excerpt::new(line.place, line.text), '#', fields - 1..=fields);
    Item::PossibleRow(Box::new(possible_row))
}

/// Returns whether `line`, which has no delimiters, separates two tables.
fn is_break(line: &str, legend: &Legend) -> bool {
    let is_dashes = line.len() > 1 && line.bytes().all(|byte| byte == b'-');
    is_dashes || is_fence(line) || is_separator(line, legend)
}

/// Returns whether `row` may be a title or a note such as `Exported,2026-12-25`: it starts with
/// text that is not a mark, and has no text after its second field.
#[inline]
fn is_note(row: &Row) -> bool {
    row.mark(0) == Mark::Unknown && (2..row.len()).all(|index| row.is_textless_at(index))
}
