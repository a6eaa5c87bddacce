//! Splits a row of a table into fields, using `csv-core`. All CSV parsing in the crate goes through
//! this module.

use std::collections::TryReserveError;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};

/// The fields of one CSV row. The same value is reused for each row, so that it seldom allocates.
pub(crate) struct CsvRow {
    reader: csv_core::Reader,
    /// The unquoted texts of all fields, concatenated. Only the first `text_length` bytes are
    /// valid.
    text: Vec<u8>,
    text_length: usize,
    /// The offset in `text` at which each field ends. Only the first `field_count` entries are
    /// valid.
    ends: Vec<usize>,
    field_count: usize,
}

/// One field of a CSV row.
pub(crate) struct Field<'a> {
    /// The field's text, with its quotes removed.
    pub(crate) text: &'a [u8],
    /// The field's byte range in the row's original text, including any quotes.
    pub(crate) span: Range<usize>,
}

impl CsvRow {
    pub(crate) fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, text: Vec::new(), text_length: 0, ends: Vec::new(), field_count: 0 }
    }

    /// Starts a new row by parsing `line`, which must not include its line end. Returns false if
    /// the line ends inside a quoted field, so that the row continues on the next line.
    #[inline(always)]
    pub(crate) fn start(&mut self, line: &[u8]) -> Result<bool, TryReserveError> {
        (self.text_length, self.field_count) = (0, 0);
        self.add(line)
    }

    /// Parses `line` as the continuation of the current row. Returns false if the line ends inside
    /// a quoted field, so that the row is still incomplete.
    #[inline(always)]
    pub(crate) fn add(&mut self, line: &[u8]) -> Result<bool, TryReserveError> {
        // Make room for the worst case. Each byte of `line`, and the line end after it, can add one
        // byte to `self.text` or one entry to `self.ends`. `csv-core` needs one spare element
        // beyond that.
        let max_growth = line.len() + 2;
        grow_to(&mut self.text, self.text_length + max_growth)?;
        grow_to(&mut self.ends, self.field_count + max_growth)?;
        let mut result = ReadRecordResult::InputEmpty;
        // Feed `line` to the parser, and then a line end. If `line` is empty, feed only the line
        // end, because `csv-core` takes empty input to mean the end of the file.
        for input in [line, b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (text, ends) =
                (&mut self.text[self.text_length..], &mut self.ends[self.field_count..]);
            let (bytes, fields);
            (result, _, bytes, fields) = self.reader.read_record(input, text, ends);
            self.text_length += bytes;
            self.field_count += fields;
        }
        Ok(result == ReadRecordResult::Record)
    }

    /// Returns the fields of the current row. `source` must be the text from which the row was
    /// parsed, and is used to compute each field's span.
    #[inline(always)]
    pub(crate) fn fields<'a>(&'a self, source: &'a [u8]) -> impl Iterator<Item = Field<'a>> {
        let (mut start, mut source_offset) = (0, 0);
        self.ends[..self.field_count].iter().map(move |&end| {
            let text = &self.text[start..end];
            let mut length = text.len();
            if source.get(source_offset) == Some(&b'"') {
                // A quoted field is longer in the source by its two quotes, and by one byte for
                // each quotation mark inside it, which is written twice.
                length += 2 + text.iter().filter(|&&byte| byte == b'"').count();
            }
            let span = source_offset..source_offset + length;
            start = end;
            source_offset = span.end + 1;
            Field { text, span }
        })
    }
}

/// Returns the delimiter that `line` declares, if it is an Excel `sep=` line such as `sep=;`.
#[inline]
pub(crate) fn named_delimiter(line: &[u8]) -> Option<u8> {
    match line {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter]
        | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] => Some(*delimiter),
        _ => None,
    }
}

/// Grows `buffer` to at least `length` elements, or fails if the memory cannot be allocated.
#[inline]
fn grow_to<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> Result<(), TryReserveError> {
    if buffer.len() < length {
        buffer.try_reserve(length - buffer.len())?;
        buffer.resize(length, T::default());
    }
    Ok(())
}
