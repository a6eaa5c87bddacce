//! Tables: CSV and TSV.

use std::io::Read;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::lines::{Lines, is_fence, is_prose, is_rule, skip_title};
use super::row::{Gap, MAX_CELL_BYTES, Next, Row, Split, cell_too_long};
use crate::read::marks::{Legend, Mark};
use crate::read::notes::Notes;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::is_continuation;

pub(super) struct Table {
    lines: Lines,
    fields: csv_core::Reader,
    separator: u8,
    /// A row has come since the last break or empty line.
    in_board: bool,
    /// How many empty rows have come since the last title, up to one.
    below_title: Option<u8>,
}

impl Table {
    pub(super) fn new(separator: u8) -> Self {
        let fields = ReaderBuilder::new().delimiter(separator).build();
        Self { lines: Lines::default(), fields, separator, in_board: false, below_title: None }
    }

    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        notes: &mut Notes,
        row: &mut Row,
    ) -> Result<Next> {
        let mut gap = Gap::default();
        while let Some((place, line)) = self.lines.next(cursor, legend)? {
            let has_fields = line.bytes().any(|byte| byte == self.separator);
            // A spreadsheet's `#N/A` is a cell, and no comment.
            let comment = line.bytes().position(|byte| byte == b'#');
            let comment = comment.filter(|&at| !has_fields || line[at..].starts_with("# "));
            let line = match comment.filter(|_| !legend.knows("#")) {
                Some(at) if line[..at].trim().is_empty() => continue,
                Some(at) => &line[..at],
                None => line,
            };
            if !has_fields && line.trim().is_empty() {
                (gap.blanks, self.in_board) = (gap.blanks.saturating_add(1), false);
                continue;
            }
            let is_dashes = || line.len() > 1 && line.bytes().all(|byte| byte == b'-');
            let is_break = || is_fence(line) || is_dashes() || is_rule(line, legend);
            if named_separator(line).is_none() && (has_fields || !is_break()) {
                if line.len() <= MAX_CELL_BYTES
                    && line.bytes().all(|byte| byte.is_ascii() && byte != b'"')
                {
                    split_plain(self.separator, line, place, legend, row);
                } else {
                    split(&mut self.fields, line, place, legend, row)?;
                }

                let may_be_title = !has_fields || !self.in_board && is_note(row);
                if !may_be_title || row.has(Mark::is_letter) || !is_prose(line, legend) {
                    // A spreadsheet may have an empty row under its title, which is then set off as
                    // an empty header is.
                    gap.rules = u8::from(self.below_title == Some(1));
                    self.below_title =
                        self.below_title.filter(|&rows| rows == 0 && row.is_blank()).map(|_| 1);
                    (row.gap, row.split, self.in_board) = (gap, Split::Fields, true);
                    return Ok(Next::Row);
                }
                skip_title(line, place, legend, notes)?;
                self.below_title = has_fields.then_some(0);
                row.clear();
            }
            self.in_board = false;
            return Ok(Next::Break);
        }
        Ok(Next::End)
    }
}

/// The separator that Excel's `sep=;` names.
pub(super) fn named_separator(line: &str) -> Option<u8> {
    match line.as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator]
        | [b'"', b's', b'e', b'p', b'=', separator, b'"'] => Some(*separator),
        _ => None,
    }
}

/// Whether `row` is a title or a detail of the export: some text, and one value at most.
fn is_note(row: &Row) -> bool {
    row.cells[0].mark == Mark::Unknown && row.texts().skip(2).all(str::is_empty)
}

/// On a short line without quotes, the parser would cost more than all else.
fn split_plain(separator: u8, line: &str, place: Place, legend: &Legend, row: &mut Row) {
    let mut start = 0;
    for field in line.as_bytes().split(|&byte| byte == separator) {
        let column = place.column + start as u64;
        row.push(line[start..][..field.len()].trim_ascii(), Place { column, ..place }, legend);
        start += field.len() + 1;
    }
}

fn split(
    fields: &mut csv_core::Reader,
    line: &str,
    mut place: Place,
    legend: &Legend,
    row: &mut Row,
) -> Result<()> {
    if line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
        return Err(ReadError::malformed(place, "a quotation mark is not closed on its line"));
    }
    let (mut rest, mut field, mut length) = (line.as_bytes(), [0; MAX_CELL_BYTES + 1], 0);
    fields.reset();
    loop {
        // No more input tells the parser that the record has ended.
        let (result, read, written) = fields.read_field(rest, &mut field[length..]);
        let taken = &rest[..read];
        (rest, length) = (&rest[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty if length <= MAX_CELL_BYTES => {}
            ReadFieldResult::Field { record_end } if length <= MAX_CELL_BYTES => {
                let text = String::from_utf8_lossy(&field[..length]);
                // The parser leaves the quotes on a field that starts with a space.
                row.push(text.trim().trim_matches('"').trim(), place, legend);
                if record_end {
                    return Ok(());
                }
                place.column += taken.iter().filter(|&&byte| !is_continuation(byte)).count() as u64;
                length = 0;
            }
            _ => return Err(cell_too_long(place)),
        }
    }
}
