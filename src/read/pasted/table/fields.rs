//! Splits a line of a table into fields, and turns the fields into cells.

use std::io::Read;

use crate::read::marks::Legend;
use crate::read::pasted::limits::{Limit, MAX_CELL_BYTES, MAX_LINE_BYTES};
use crate::read::pasted::lines::{Line, LineReader};
use crate::read::pasted::row::Row;
use crate::text::csv::{CsvRow, Field};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::is_continuation;

/// The fields of the table row that is being parsed.
pub(super) struct Fields {
    csv: CsvRow,
    delimiter: char,
}

impl Fields {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { csv: CsvRow::new(delimiter), delimiter: delimiter.into() }
    }

    /// Starts a new row and splits `line` into its fields. Returns false if the line ends inside a
    /// quoted field, which then continues on the next line.
    #[inline(always)]
    pub(super) fn start(&mut self, line: Line<'_>) -> Result<bool> {
        self.csv.start(line.text.as_bytes()).map_err(|_| Limit::Memory.error(line.place))
    }

    /// Reads further lines until the open quoted field is closed, and appends them to `source`, the
    /// text of the row that starts at `place`. Fails if the quote is never closed.
    #[cold]
    pub(super) fn finish<R: Read>(
        &mut self,
        lines: &mut LineReader,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        place: Place,
        source: &mut String,
    ) -> Result<()> {
        let before_quote = source.rsplit_once('"').map_or(0, |(before, _)| before.chars().count());
        let quote = Place { column: place.column + before_quote as u64, ..place };
        // Stop at a line that looks like a row, so that a stray quotation mark does not swallow the
        // rows below it.
        let delimiter = self.delimiter;
        let is_row = |line: &Line<'_>| {
            let fields = line.text.split(delimiter).map(str::trim);
            fields.clone().count() > 2 && fields.take(2).all(|field| legend.is_cell(field))
        };
        while source.len() <= MAX_LINE_BYTES
            && let Some(line) =
                lines.next(cursor, legend, |_, _| None)?.filter(|line| !is_row(line))
        {
            source.extend(["\n", line.text]);
            if self.csv.add(line.text.as_bytes()).map_err(|_| Limit::Memory.error(line.place))? {
                return Ok(());
            }
        }
        Err(ReadError::malformed(quote, "a quotation mark is not closed"))
    }

    /// Adds each field to `row` as a cell. `source` is the row's original text, from which the
    /// position of each field is computed.
    #[inline(always)]
    pub(super) fn write(&self, source: Line<'_>, row: &mut Row, legend: &Legend) -> Result<()> {
        let mut place = source.place;
        for Field { mut text, span } in self.csv.fields(source.text.as_bytes()) {
            // The delimiter after the field takes up one more column.
            let mut columns = span.len() + 1;
            if text.len() > 1 || text.first().is_some_and(|byte| *byte <= b'"') {
                if text.len() > MAX_CELL_BYTES {
                    return Err(Limit::CellBytes.error(place));
                }
                columns -= text.iter().filter(|&&byte| is_continuation(byte)).count();
                text = trim(text);
            }
            row.push(text, place, legend);
            place.column += columns as u64;
        }
        Ok(())
    }
}

/// Returns `field` without surrounding whitespace and quotes. The CSV reader leaves the quotes on a
/// field that starts with whitespace.
fn trim(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inside @ .., b'"'] => inside.trim_ascii(),
        trimmed => trimmed,
    }
}
