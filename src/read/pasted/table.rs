//! Tables: CSV and TSV.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::item::{Excerpt, Item, Suspect};
use super::limits::{Limit, MAX_CELL_BYTES};
use super::lines::{ByteKinds, Line, Lines, is_end, is_fence};
use super::picture::frame::is_separator;
use super::row::{Gap, Possibilities, Row, WholeBoard};
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::read::titles::{find_stated_game, is_prose, is_title};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::is_continuation;

/// The bytes that may part a table's fields, in the order in which they are looked for.
pub(super) const DELIMITERS: [u8; 3] = *b";,\t";

const ROWS_MAY: Possibilities = Possibilities {
    have_labels: true,
    have_margins: true,
    have_spare_cells: true,
    have_lost_cells: false,
    be_spaced: false,
    be_separator: false,
    be_board: WholeBoard::SizedWithLabel,
    precede_win_length: false,
};

pub(super) struct Table {
    lines: Lines,
    fields: Fields,
    delimiter: u8,
    /// The empty lines since the last row or break.
    empty_lines: u8,
    last: LastLine,
}

/// What the last line was, if it was no comment.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastLine {
    Row,
    /// A title that has fields, and so stood in a cell of a spreadsheet.
    Title,
    BlankRowBelowTitle,
    Other,
}

impl Table {
    pub(super) fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        let fields = Fields { reader, text: [0; _], length: 0, start: Place::START };
        Self { lines: Lines::default(), fields, delimiter, empty_lines: 0, last: LastLine::Other }
    }

    /// Reads one line, or one record that goes on over several.
    pub(super) fn next<R: Read>(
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
                return Ok(comment(line, delimiter, self.last == LastLine::Row));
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
        if named_delimiter(line.text).is_some() || !has_fields && is_break(line.text, legend) {
            return Ok(Item::Break);
        }

        let is_whole = self.fields.start_record(line, row, legend)?;
        let may_be_note = !has_fields || last != LastLine::Row && is_note(row);
        let is_words = row.marks.has(Mark::Unknown)
            && !row.marks.has_any(MarkSet::DEFINITE)
            && (may_be_note && is_prose(line.text, legend)
                || find_stated_game(line.text).is_some());
        let title = is_words.then(|| Excerpt::new(line.place, line.text));
        row.keep_source(line.text);
        if !is_whole {
            self.finish_record(cursor, legend, row)?;
        }
        if let Some(title) = title {
            self.last = if has_fields { LastLine::Title } else { LastLine::Other };
            return Ok(Item::Title(title));
        }
        // A blank row below a title sets the table off from it, as a separator line would.
        let separators = u8::from(last == LastLine::BlankRowBelowTitle);
        self.last = match last {
            LastLine::Title if row.is_blank() => LastLine::BlankRowBelowTitle,
            _ => LastLine::Row,
        };
        (row.gap, row.may) = (Gap { separators, empty_lines }, ROWS_MAY);
        Ok(Item::Row)
    }

    /// Reads the lines that a quoted field goes on over, and the rest of its record.
    #[cold]
    fn finish_record<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        row: &mut Row,
    ) -> Result<()> {
        loop {
            // A stray quotation mark must not swallow the rows below it.
            let is_row = |line: &Line<'_>| {
                let mut fields = line.text.split(char::from(self.delimiter)).map(str::trim);
                fields.clone().count() > 2 && fields.by_ref().take(2).all(|it| legend.knows(it))
            };
            let line = self.lines.next(cursor, legend, |_, _| None)?;
            let Some(line) = line.filter(|line| !is_row(line)) else {
                return Err(ReadError::malformed(
                    self.fields.start,
                    "a quotation mark is not closed",
                ));
            };
            if self.fields.read_line(line, row, legend)? {
                return Ok(());
            }
        }
    }
}

/// Cuts records into fields. All CSV is read here.
struct Fields {
    reader: csv_core::Reader,
    /// The first `length` bytes are the text of the current field.
    text: [u8; MAX_CELL_BYTES + 1],
    length: usize,
    /// The place of the current field.
    start: Place,
}

impl Fields {
    /// Starts a record with `line`. Returns whether the record ends with the line.
    #[inline]
    fn start_record(&mut self, line: Line<'_>, row: &mut Row, legend: &Legend) -> Result<bool> {
        (self.length, self.start) = (0, line.place);
        self.read_line(line, row, legend)
    }

    /// Adds the fields of `line` to `row`. Returns false if the line ends within quotes.
    #[inline]
    fn read_line(&mut self, line: Line<'_>, row: &mut Row, legend: &Legend) -> Result<bool> {
        let (mut rest, mut place) = (line.text.as_bytes(), line.place);
        let is_ascii = !line.bytes.may_have(ByteKinds::NON_ASCII);
        loop {
            let input = if rest.is_empty() { b"\n" } else { rest };
            let (result, read, written) =
                self.reader.read_field(input, &mut self.text[self.length..]);
            self.length += written;
            if self.length > MAX_CELL_BYTES {
                return Err(Limit::CellBytes.error(self.start));
            }
            let is_field = matches!(result, ReadFieldResult::Field { .. });
            if is_field {
                row.push(unquoted(&self.text[..self.length]), self.start, legend);
            }
            if rest.is_empty() {
                return Ok(is_field);
            }
            let taken = rest.split_off(..read).unwrap_or_default();
            let hidden =
                if is_ascii { 0 } else { taken.iter().filter(|&&it| is_continuation(it)).count() };
            place.column += (read - hidden) as u64;
            if is_field {
                (self.length, self.start) = (0, place);
            }
        }
    }
}

/// A field without the blanks around it. The CSV reader leaves the quotes on a field that starts with
/// a blank, so they go too.
#[inline]
fn unquoted(field: &[u8]) -> &[u8] {
    match field {
        [] | [b'!'..=b'~'] => field,
        _ => match field.trim_ascii() {
            [b'"', inside @ .., b'"'] => inside.trim_ascii(),
            trimmed => trimmed,
        },
    }
}

/// The delimiter that Excel's `sep=;` names.
#[inline]
pub(super) fn named_delimiter(line: &str) -> Option<u8> {
    match line.as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter]
        | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] => Some(*delimiter),
        _ => None,
    }
}

/// Finds the first `/` that has lines of the table on both sides. One in a label, as in `2026/12/25`,
/// has not.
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
    let (mut end, mut quotes, mut is_after_line) = (0, 0, false);
    let mut pieces = text.split('/').peekable();
    while let Some(piece) = pieces.next().filter(|piece| !piece.contains('#')) {
        (end, quotes) = (end + piece.len(), quotes + piece.matches('"').count());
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

/// Finds where a comment starts. Among fields, a space must follow its `#`, since a spreadsheet's
/// `#N/A` is a cell, and so is a `#` alone.
#[inline]
fn find_comment(line: Line<'_>, has_fields: bool, delimiter: u8, legend: &Legend) -> Option<usize> {
    if !line.bytes.may_have(ByteKinds::HASH) || legend.knows("#") {
        return None;
    }
    let (before, after) = line.text.split_once('#')?;
    let is_field = after.trim_start_matches(' ').starts_with(char::from(delimiter))
        || before.matches('"').count() % 2 == 1;
    (!has_fields || after.starts_with(' ') && !is_field).then_some(before.len())
}

/// A line that is all comment is a suspect if it has fields, and stands right below a row.
fn comment(line: Line<'_>, delimiter: u8, is_below_row: bool) -> Item {
    let fields = line.text.split(char::from(delimiter)).count();
    if fields == 1 || !is_below_row {
        return Item::Decoration;
    }
    let suspect = Suspect::comment(Excerpt::new(line.place, line.text), fields - 1..=fields);
    Item::Suspect(Box::new(suspect))
}

/// Whether `line`, which has no fields, parts two tables.
fn is_break(line: &str, legend: &Legend) -> bool {
    let is_dashes = line.len() > 1 && line.bytes().all(|byte| byte == b'-');
    is_dashes || is_fence(line) || is_separator(line, legend)
}

/// Whether `row` may be a title or a detail of the export: some text, and one value at most.
#[inline]
fn is_note(row: &Row) -> bool {
    row.mark(0) == Mark::Unknown && (2..row.len()).all(|index| row.is_textless_at(index))
}

/// Where a table has empty fields. The judge's format would take their delimiters for blanks.
pub(in crate::read) enum EmptyFields {
    /// Each line has the same ones, before or after its cells, and has `fields` fields in all.
    AtEdges {
        fields: usize,
        is_tsv: bool,
    },
    Elsewhere,
}

/// Looks for empty fields in `lines`, if those are a table whose rows have `cells` marks each.
pub(in crate::read) fn find_empty_fields<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    cells: usize,
) -> Option<EmptyFields> {
    let delimiter = find_delimiter(lines.clone())?;
    let rows = lines.filter(|line| line.contains(delimiter) || !line.trim().is_empty());
    let fields = |row: &'a str| row.split(delimiter).map(str::trim);
    let empties = |row| fields(row).map(str::is_empty);
    let first = rows.clone().next()?;
    let width = fields(first).count();
    let is_table = |row| fields(row).count() == width && fields(row).all(|field| field.len() < 2);
    if !rows.clone().all(is_table) {
        // A row of empty fields between rows of cells shows a table too, though one with a fault.
        let is_blank = |row: &&'a str| empties(row).all(|is_empty| is_empty);
        let mut from_first_cells = rows.skip_while(is_blank).peekable();
        let has_fields = from_first_cells
            .peek()
            .is_some_and(|row| empties(row).filter(|is_empty| !is_empty).count() == cells);
        return (has_fields && from_first_cells.any(|row| is_blank(&row)))
            .then_some(EmptyFields::Elsewhere);
    }
    if !rows.clone().flat_map(empties).any(|is_empty| is_empty) {
        return None;
    }
    let filled = empties(first).skip_while(|&it| it).take_while(|&it| !it).count();
    Some(if filled == cells && rows.clone().all(|row| empties(row).eq(empties(first))) {
        EmptyFields::AtEdges { fields: width, is_tsv: delimiter == '\t' }
    } else {
        EmptyFields::Elsewhere
    })
}

/// The first of the [`DELIMITERS`] that one of `lines` has.
pub(in crate::read) fn find_delimiter<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<char> {
    DELIMITERS.into_iter().map(char::from).find(|&it| lines.clone().any(|line| line.contains(it)))
}
