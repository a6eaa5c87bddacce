//! Defines `Row`: one line of a game record, split into fields and words, with a read position.

use std::fmt::Display;
use std::ops::Range;

use crate::text::error::{Place, ReadError, Result, TOO_LARGE};
use crate::text::escape::{is_continuation, quote};

/// A token of a line, delimited by blanks, field delimiters or quotation marks.
#[derive(Clone)]
pub(in crate::record) struct Word {
    /// The byte range of the word within its line.
    pub(super) span: Range<usize>,
    /// The index of the field that contains the word, counted from 0.
    pub(in crate::record) field: usize,
}

/// The terminator of a line in a record: an LF or CR, a `/`, or the end of the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum Ending {
    LineEnd,
    Slash,
    EndOfInput,
}

/// The meaning of the text that starts at a `#` in a line of a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum CommentKind {
    Ordinary,
    /// The text is a spreadsheet error, such as `#REF!`, that has replaced a move.
    SpreadsheetError,
    /// The text after the `#` could be a comment or a spreadsheet error that has replaced a move.
    /// It counts as an error only if a neighbouring row has more moves than this one.
    Unclear,
}

pub(in crate::record) struct Row {
    /// The bytes of the line without its line end. A long comment may be truncated.
    pub(super) line: Vec<u8>,
    pub(in crate::record) start: Place,
    pub(in crate::record) ending: Ending,
    /// The words of the line, excluding any comment.
    pub(in crate::record) words: Vec<Word>,
    /// The words of the line's comment, starting with the word that begins with `#`.
    pub(super) comment: Vec<Word>,
    /// The number of fields in the line, including empty fields. Counting stops at the field in
    /// which a comment starts.
    pub(in crate::record) field_count: usize,
    /// Whether the line's fields are separated by tabs.
    pub(in crate::record) is_tabbed: bool,
    pub(in crate::record) comment_kind: CommentKind,
    /// Whether the line has an unclosed quotation mark and no comment.
    pub(in crate::record) has_open_quote: bool,
    /// The index in `words` of the word being read.
    word_index: usize,
    /// The number of bytes of the current word that have been consumed.
    bytes_read: usize,
}

impl Row {
    pub(super) fn new() -> Self {
        Self {
            line: Vec::new(),
            start: Place::START,
            ending: Ending::EndOfInput,
            words: Vec::new(),
            comment: Vec::new(),
            field_count: 0,
            is_tabbed: false,
            comment_kind: CommentKind::Ordinary,
            has_open_quote: false,
            word_index: 0,
            bytes_read: 0,
        }
    }

    /// Clears the words and resets the read position, so that the line can be split again.
    pub(super) fn restart(&mut self) {
        self.words.clear();
        self.comment.clear();
        self.word_index = 0;
        self.bytes_read = 0;
    }

    pub(in crate::record) fn text(&self, word: &Word) -> &[u8] {
        &self.line[word.span.clone()]
    }

    /// Returns the part of the line from the start of the first of `words` to the end of the last.
    pub(in crate::record) fn text_of(&self, words: &[Word]) -> &[u8] {
        let span = words.first().zip(words.last());
        span.map_or(&[], |(first, last)| &self.line[first.span.start..last.span.end])
    }

    /// Iterates over the non-empty fields, yielding the words of each.
    pub(in crate::record) fn filled_fields(&self) -> impl Iterator<Item = &[Word]> + Clone {
        self.words.chunk_by(|a, b| a.field == b.field)
    }

    /// Returns the text of the field with index `field`, without surrounding blanks.
    pub(in crate::record) fn field_text(&self, field: usize) -> &[u8] {
        self.filled_fields()
            .find(|words| words[0].field == field)
            .map_or(&[], |it| self.text_of(it))
    }

    pub(in crate::record) fn has_byte(&self, byte: u8) -> bool {
        self.line.contains(&byte)
    }

    /// Returns whether the line is the separator below a Markdown table's heading, such as
    /// `|---|--:|`.
    pub(in crate::record) fn is_markdown_separator(&self) -> bool {
        self.line.contains(&b'|') && self.line.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// Returns the unread part of the current word, or an empty slice at the end of the line.
    #[inline]
    pub(in crate::record) fn rest_of_word(&self) -> &[u8] {
        self.words.get(self.word_index).map_or(&[], |word| &self.text(word)[self.bytes_read..])
    }

    pub(in crate::record) fn is_at_end(&self) -> bool {
        self.word_index >= self.words.len()
    }

    /// Returns whether the current word has been partly read.
    pub(in crate::record) fn is_within_word(&self) -> bool {
        self.bytes_read > 0
    }

    /// Returns the previous word and the next word, if the read position is between two words.
    pub(in crate::record) fn surrounding_words(&self) -> Option<&[Word; 2]> {
        if self.is_within_word() {
            return None;
        }
        self.words.get(self.word_index.checked_sub(1)?..)?.first_chunk()
    }

    /// Returns whether the next word starts with a digit and is separated from the previous word by
    /// exactly one comma, as in `8,8`.
    pub(in crate::record) fn is_at_comma_joined_number(&self) -> bool {
        self.is_at_digit()
            && self.surrounding_words().is_some_and(|[last, next]| {
                self.line.get(last.span.end..next.span.start) == Some(b",")
            })
    }

    pub(in crate::record) fn is_at_digit(&self) -> bool {
        self.rest_of_word().first().is_some_and(u8::is_ascii_digit)
    }

    /// Consumes `count` bytes of the current word, and moves to the next word if none are left.
    #[inline]
    pub(in crate::record) fn advance(&mut self, count: usize) {
        let ends_word = count > 0 && count == self.rest_of_word().len();
        if ends_word {
            self.word_index += 1;
            self.bytes_read = 0;
        } else {
            self.bytes_read += count;
        }
    }

    /// Consumes `text` if the unread part of the current word starts with it, and returns whether
    /// it did.
    pub(in crate::record) fn skip(&mut self, text: &[u8]) -> bool {
        let is_next = self.rest_of_word().starts_with(text);
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    /// Consumes the next word if it equals `word`, ignoring letter case, and returns whether it
    /// did.
    #[inline]
    pub(in crate::record) fn skip_word(&mut self, word: &str) -> bool {
        let is_next =
            !self.is_within_word() && self.rest_of_word().eq_ignore_ascii_case(word.as_bytes());
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    /// Reads a whole number, which may also be written like `8.0`. If no number comes next, fails
    /// with a message that says `what` was expected.
    pub(in crate::record) fn number(&mut self, what: impl Display) -> Result<u64> {
        let rest = self.rest_of_word();
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            return Err(self.expected(what));
        }
        let (number, length) = match whole_float(rest, digits) {
            Some(number) => (Some(number), rest.len()),
            None => (value_of_digits(&rest[..digits]), digits),
        };
        let number = number.ok_or_else(|| self.error(TOO_LARGE))?;
        self.advance(length);
        Ok(number)
    }

    /// Keeps only the words of the given `fields`, and renumbers those fields from 0 in the given
    /// order.
    pub(in crate::record) fn keep_fields(&mut self, fields: &[usize]) {
        let words_of = |(new, &old): (usize, &usize)| {
            let words = self.words.iter().filter(move |word| word.field == old);
            words.map(move |word| Word { span: word.span.clone(), field: new })
        };
        self.words = fields.iter().enumerate().flat_map(words_of).collect();
        self.field_count = fields.len();
        self.is_tabbed = false;
        if self.comment.first().is_some_and(|word| fields.iter().all(|&kept| kept < word.field)) {
            self.comment_kind = CommentKind::Ordinary;
        }
    }

    /// Returns whether `word` is directly followed by a comma or semicolon.
    pub(super) fn is_comma_after(&self, word: &Word) -> bool {
        matches!(self.line.get(word.span.end), Some(b',' | b';'))
    }

    /// Returns the read position as a byte offset within the line.
    pub(in crate::record) fn offset(&self) -> usize {
        let word = self.words.get(self.word_index).or(self.comment.first());
        word.map_or(self.line.len(), |word| word.span.start + self.bytes_read)
    }

    /// Returns the input line and column of the read position.
    pub(in crate::record) fn place(&self) -> Place {
        self.place_at(self.offset())
    }

    pub(in crate::record) fn place_of(&self, word: &Word) -> Place {
        self.place_at(word.span.start)
    }

    pub(in crate::record) fn place_after(&self, word: &Word) -> Place {
        self.place_at(word.span.end)
    }

    pub(in crate::record) fn place_at(&self, offset: usize) -> Place {
        let columns = self.line[..offset].iter().filter(|&&byte| !is_continuation(byte)).count();
        Place { column: self.start.column + columns as u64, ..self.start }
    }

    /// Returns an error located at the read position.
    pub(in crate::record) fn error(&self, cause: impl Display) -> ReadError {
        ReadError::malformed(self.place(), cause)
    }

    /// Fails if the text that starts at the line's `#` is not a comment but a spreadsheet error,
    /// such as `#REF!`.
    pub(in crate::record) fn check_comment(&self) -> Result<()> {
        let Some(word) =
            self.comment.first().filter(|_| self.comment_kind == CommentKind::SpreadsheetError)
        else {
            return Ok(());
        };
        let cause = format_args!("found the spreadsheet error {}", quote(self.text(word)));
        let error = ReadError::malformed(self.place_of(word), cause);
        Err(error.with_advice("if it is a comment, write a space after the `#`"))
    }

    /// Returns an error of the form "expected `what`, found ...". If a spreadsheet error comes
    /// next, that is reported instead.
    #[cold]
    pub(in crate::record) fn expected(&self, what: impl Display) -> ReadError {
        if self.is_at_end()
            && let Err(error) = self.check_comment()
        {
            return error;
        }
        let found = match self.rest_of_word() {
            [] if self.ending == Ending::EndOfInput && self.comment.is_empty() => {
                "the end of the input".to_owned()
            }
            [] => "the end of the line".to_owned(),
            rest => quote(rest),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }
}

/// Parses ASCII `digits` as a number, or returns `None` on overflow.
pub(in crate::record) fn value_of_digits(digits: &[u8]) -> Option<u64> {
    let append =
        |number: u64, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.iter().try_fold(0, append)
}

/// Parses a whole number that is written as a float, such as `8.0` or `8E+00`, which is how tools
/// like pandas may export it. `digits` is the number of digits at the start of `word`.
fn whole_float(word: &[u8], digits: usize) -> Option<u64> {
    let (&[b'.', b'0'..=b'9', ..] | &[b'e' | b'E', b'+', ..]) = &word[digits..] else {
        return None;
    };
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (number.fract() == 0.0).then_some(number as u64)
}
