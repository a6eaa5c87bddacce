//! Cuts a row of a table into fields. All CSV is read here, by `csv-core`.

use std::io::Read;

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::read::marks::Legend;
use crate::read::pasted::limits::{Limit, MAX_CELL_BYTES, MAX_LINE_BYTES};
use crate::read::pasted::lines::{Line, LineReader};
use crate::read::pasted::row::Row;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::is_continuation;

/// The fields of the current row, with their quotes taken off.
pub(super) struct Fields {
    reader: csv_core::Reader,
    delimiter: char,
    /// The first `length` bytes are the texts of its fields, one after the other.
    text: Vec<u8>,
    length: usize,
    /// The first `count` numbers are where each field ends in `text`.
    ends: Vec<usize>,
    count: usize,
}

impl Fields {
    pub(super) fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            reader,
            delimiter: delimiter.into(),
            text: Vec::new(),
            length: 0,
            ends: Vec::new(),
            count: 0,
        }
    }

    /// Starts a row with `line`. Returns false if the line ends within quotes.
    #[inline(always)]
    pub(super) fn start(&mut self, line: Line<'_>) -> Result<bool> {
        (self.length, self.count) = (0, 0);
        self.add(line)
    }

    /// Adds `line` to the row. Returns false if it ends within quotes.
    #[inline(always)]
    fn add(&mut self, line: Line<'_>) -> Result<bool> {
        // Each byte, and the line end, may add a byte of text or a field. The reader wants one to spare.
        let room = line.text.len() + 2;
        if !(make_room(&mut self.text, self.length + room)
            && make_room(&mut self.ends, self.count + room))
        {
            return Err(Limit::Memory.error(line.place));
        }
        let mut result = ReadRecordResult::InputEmpty;
        // Empty input would tell the reader that the file has ended.
        for input in [line.text.as_bytes(), b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (text, ends) = (&mut self.text[self.length..], &mut self.ends[self.count..]);
            let (bytes, fields);
            (result, _, bytes, fields) = self.reader.read_record(input, text, ends);
            (self.length, self.count) = (self.length + bytes, self.count + fields);
        }
        Ok(result == ReadRecordResult::Record)
    }

    /// Reads the lines that a quoted field goes on over, and adds them to the `source` of the row,
    /// which starts at `place`.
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
        // A stray quotation mark must not swallow the rows below it.
        let delimiter = self.delimiter;
        let is_row = |line: &Line<'_>| {
            let fields = line.text.split(delimiter).map(str::trim);
            fields.clone().count() > 2 && fields.take(2).all(|field| legend.knows(field))
        };
        while source.len() <= MAX_LINE_BYTES
            && let Some(line) =
                lines.next(cursor, legend, |_, _| None)?.filter(|line| !is_row(line))
        {
            source.extend(["\n", line.text]);
            if self.add(line)? {
                return Ok(());
            }
        }
        Err(ReadError::malformed(quote, "a quotation mark is not closed"))
    }

    /// Adds the fields to `row`. Their `source` shows in which column each starts.
    #[inline(always)]
    pub(super) fn write(&self, source: Line<'_>, row: &mut Row, legend: &Legend) -> Result<()> {
        let (mut start, mut offset, mut place) = (0, 0, source.place);
        for &end in &self.ends[..self.count] {
            let mut field = &self.text[start..end];
            let is_quoted = source.text.as_bytes().get(offset) == Some(&b'"');
            // The field takes its text, its quotes and its delimiter in the source.
            let mut bytes = field.len() + 2 * usize::from(is_quoted) + 1;
            let mut columns = bytes;
            if field.len() > 1 || field.first().is_some_and(|byte| *byte <= b'"') {
                if field.len() > MAX_CELL_BYTES {
                    return Err(Limit::CellBytes.error(place));
                }
                // Within quotes, a quotation mark is written twice.
                bytes += field.iter().filter(|&&byte| is_quoted && byte == b'"').count();
                columns = bytes - field.iter().filter(|&&byte| is_continuation(byte)).count();
                field = trim(field);
            }
            row.push(field, place, legend);
            (start, offset, place.column) = (end, offset + bytes, place.column + columns as u64);
        }
        Ok(())
    }
}

/// Makes `buffer` at least `length` long. Returns false if the memory is refused.
#[inline]
fn make_room<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> bool {
    if buffer.len() < length {
        if buffer.try_reserve(length - buffer.len()).is_err() {
            return false;
        }
        buffer.resize(length, T::default());
    }
    true
}

/// A field without the blanks around it. The CSV reader leaves the quotes on a field that starts with
/// a blank, so they go too.
fn trim(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inside @ .., b'"'] => inside.trim_ascii(),
        trimmed => trimmed,
    }
}
