//! Splits a line of a game record into fields and words.

use std::collections::TryReserveError;

use super::row::{Row, Word};
use crate::text::csv::CsvRow;
use crate::text::cursor::NO_BREAK_SPACE;

/// The settings for splitting a table's lines into fields. They come from the table's heading or
/// from a `sep=` line.
///
/// A file without such settings is split at every comma, semicolon and `|`. A line that has none of
/// those is split at tabs.
pub(in crate::record) struct TableFormat {
    /// The byte that separates fields. If it is a space, any sequence of spaces and tabs separates
    /// two fields.
    pub(in crate::record) delimiter: u8,
    /// The indices of the fields in which `#` is ordinary text and does not start a comment. These
    /// are the fields that hold no move but come before one that does, which a comment would hide.
    pub(in crate::record) text_fields: Vec<usize>,
    /// Whether `/` ends a line. If not, a slash is ordinary text, as in a date.
    pub(in crate::record) slash_ends_line: bool,
}

impl TableFormat {
    /// Returns whether `line`, which starts with `#`, is a row of the table and not a comment. It
    /// can be a row if the first column holds other data than moves, such as the game identifier
    /// `#12`.
    pub(super) fn is_row(&self, line: &[u8]) -> bool {
        self.text_fields.contains(&0) && !line.starts_with(b"# ") && line.contains(&self.delimiter)
    }
}

pub(super) struct Splitter {
    csv: CsvRow,
    /// A copy of the current line for the CSV parser, which splits only at commas. In this copy,
    /// every field delimiter is replaced by a comma, and every comma that is not a delimiter by a
    /// space.
    commas: Vec<u8>,
}

impl Splitter {
    pub(super) fn new() -> Self {
        Self { csv: CsvRow::new(b','), commas: Vec::new() }
    }

    /// Splits `row.line` into words, and assigns each word to a field. `table` holds the table's
    /// delimiter and other settings. It must be `None` if the line is only a comment.
    pub(super) fn split(
        &mut self,
        row: &mut Row,
        table: Option<&TableFormat>,
    ) -> Result<(), TryReserveError> {
        row.restart();
        let line = &row.line[..];
        let only_delimiter =
            table.map(|it| it.delimiter).or_else(|| is_tabbed(line).then_some(b'\t'));
        row.is_tabbed = only_delimiter == Some(b'\t');
        let is_open = self.find_fields(line, only_delimiter)?;
        let mut field_ends = self.csv.fields(&self.commas).map(|field| field.span.end).peekable();
        let blank_width = |at: usize| match line[at] {
            b' ' | b'\t' | b'"' | b',' | b';' | b'|' => 1,
            byte if Some(byte) == only_delimiter => 1,
            _ => usize::from(line[at..].starts_with(&NO_BREAK_SPACE)) * NO_BREAK_SPACE.len(),
        };
        let mut at = 0;
        let mut field = 0;
        while at < line.len() {
            if let width @ 1.. = blank_width(at) {
                at += width;
                continue;
            }
            while field_ends.next_if(|&field_end| field_end < at).is_some() {
                field += 1;
            }
            if only_delimiter == Some(b' ') {
                field = row.words.len();
            }
            let may_start_comment =
                row.comment.is_empty() && table.is_none_or(|it| !it.text_fields.contains(&field));
            let starts_comment = |at: usize| may_start_comment && line[at] == b'#';
            let is_comment = starts_comment(at) || !row.comment.is_empty();
            let ends_word =
                |&end: &usize| blank_width(end) > 0 || !is_comment && starts_comment(end);
            let end = (at + 1..line.len()).find(ends_word).unwrap_or(line.len());
            let words = if is_comment { &mut row.comment } else { &mut row.words };
            words.try_reserve(1)?;
            words.push(Word { span: at..end, field });
            at = end;
        }
        let all_fields = field + field_ends.count();
        row.field_count = row.comment.first().map_or(all_fields, |word| word.field + 1);
        row.has_open_quote = is_open && row.comment.is_empty();
        Ok(())
    }

    /// Runs the CSV parser on `line` to find the field boundaries. Returns whether the line ends
    /// inside quotes.
    fn find_fields(
        &mut self,
        line: &[u8],
        only_delimiter: Option<u8>,
    ) -> Result<bool, TryReserveError> {
        self.commas.clear();
        self.commas.try_reserve(line.len())?;
        self.commas.extend(line.iter().map(|&byte| match (byte, only_delimiter) {
            (b';' | b'|', None) => b',',
            (_, Some(delimiter)) if byte == delimiter && byte != b' ' => b',',
            (b',', Some(_)) => b' ',
            _ => byte,
        }));
        let is_open = !self.csv.start(&self.commas)? && !line.is_empty();
        if is_open {
            self.csv.add(b"\"")?;
        }
        Ok(is_open)
    }
}

/// Returns whether tabs separate the fields of `line`, ignoring a trailing comment. They do not if
/// the line also has another delimiter: a semicolon, a `|` or a comma. A comma between two digits,
/// as in the move `8,8`, does not count as a delimiter here.
fn is_tabbed(line: &[u8]) -> bool {
    let comment = memchr::memchr(b'#', line).filter(|&at| at > 0);
    let line = &line[..comment.unwrap_or(line.len())];
    let is_digit = |at: usize| line.get(at).is_some_and(u8::is_ascii_digit);
    let separates_fields = |(at, byte): (usize, &u8)| match byte {
        b',' => !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)),
        _ => b";|".contains(byte),
    };
    line.contains(&b'\t') && !line.iter().enumerate().any(separates_fields)
}
