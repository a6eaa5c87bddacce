//! Cuts a row of a table into fields. All CSV is read here, by `csv-core`.

use std::collections::TryReserveError;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};

/// The fields of one row. It is filled again for each row, so that it seldom allocates.
pub(crate) struct CsvRow {
    reader: csv_core::Reader,
    /// The first `length` bytes are the texts of its fields, one after the other.
    text: Vec<u8>,
    length: usize,
    /// The first `count` numbers are where each field ends in `text`.
    ends: Vec<usize>,
    count: usize,
}

/// One field of a row.
pub(crate) struct Field<'a> {
    /// Its text, with its quotes taken off.
    pub(crate) text: &'a [u8],
    /// Where it stands in the source of the row, with its quotes.
    pub(crate) span: Range<usize>,
}

impl CsvRow {
    pub(crate) fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, text: Vec::new(), length: 0, ends: Vec::new(), count: 0 }
    }

    /// Starts a row with `line`, which has no line end. Returns false if the line ends within quotes.
    #[inline(always)]
    pub(crate) fn start(&mut self, line: &[u8]) -> Result<bool, TryReserveError> {
        (self.length, self.count) = (0, 0);
        self.add(line)
    }

    /// Adds `line` to a row that is within quotes. Returns false if it still is.
    #[inline(always)]
    pub(crate) fn add(&mut self, line: &[u8]) -> Result<bool, TryReserveError> {
        // Each byte, and the line end, may add a byte of text or a field. The reader wants one to spare.
        let room = line.len() + 2;
        make_room(&mut self.text, self.length + room)?;
        make_room(&mut self.ends, self.count + room)?;
        let mut result = ReadRecordResult::InputEmpty;
        // Empty input would tell the reader that the file has ended.
        for input in [line, b"\n"].into_iter().filter(|input| !input.is_empty()) {
            let (text, ends) = (&mut self.text[self.length..], &mut self.ends[self.count..]);
            let (bytes, fields);
            (result, _, bytes, fields) = self.reader.read_record(input, text, ends);
            (self.length, self.count) = (self.length + bytes, self.count + fields);
        }
        Ok(result == ReadRecordResult::Record)
    }

    /// The fields of the row that was read from `source`.
    #[inline(always)]
    pub(crate) fn fields<'a>(&'a self, source: &'a [u8]) -> impl Iterator<Item = Field<'a>> {
        let (mut start, mut offset) = (0, 0);
        self.ends[..self.count].iter().map(move |&end| {
            let text = &self.text[start..end];
            let mut length = text.len();
            if source.get(offset) == Some(&b'"') {
                // Within quotes, a quotation mark is written twice.
                length += 2 + text.iter().filter(|&&byte| byte == b'"').count();
            }
            let span = offset..offset + length;
            (start, offset) = (end, span.end + 1);
            Field { text, span }
        })
    }
}

/// The delimiter that Excel's `sep=;` names.
#[inline]
pub(crate) fn named_delimiter(line: &[u8]) -> Option<u8> {
    match line {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter]
        | [b'"', b's', b'e', b'p', b'=', delimiter, b'"'] => Some(*delimiter),
        _ => None,
    }
}

/// Makes `buffer` at least `length` long.
#[inline]
fn make_room<T: Default + Clone>(
    buffer: &mut Vec<T>,
    length: usize,
) -> Result<(), TryReserveError> {
    if buffer.len() < length {
        buffer.try_reserve(length - buffer.len())?;
        buffer.resize(length, T::default());
    }
    Ok(())
}
