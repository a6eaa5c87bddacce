//! One line of a record, cut into fields and words, and how far it has been read.

use std::fmt::Display;
use std::ops::Range;

use crate::text::error::{Place, ReadError, Result, TOO_LARGE};
use crate::text::escape::{is_continuation, quote};

/// Text between blanks, delimiters or quotation marks.
#[derive(Clone)]
pub(in crate::record) struct Word {
    /// Where it stands in the line.
    pub(super) span: Range<usize>,
    /// The field that it is in, from 0.
    pub(in crate::record) field: usize,
}

/// What ended a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum Ending {
    LineEnd,
    Slash,
    EndOfInput,
}

/// What the text from a `#` on is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::record) enum CommentKind {
    Remark,
    /// A spreadsheet's error, in the place of a move.
    Error,
    /// Only the rows around it can show which of the two it is.
    Unclear,
}

pub(in crate::record) struct Row {
    /// The line, with the start of its comment.
    pub(super) line: Vec<u8>,
    pub(in crate::record) start: Place,
    pub(in crate::record) ending: Ending,
    /// The words before the comment.
    pub(in crate::record) words: Vec<Word>,
    /// The words from the first `#` on.
    pub(super) comment: Vec<Word>,
    /// How many fields start before the comment.
    pub(in crate::record) field_count: usize,
    /// Whether tabs part its fields.
    pub(in crate::record) is_tabbed: bool,
    pub(in crate::record) comment_kind: CommentKind,
    /// Whether a quotation mark before the comment is not closed.
    pub(in crate::record) has_open_quote: bool,
    /// The index of the word that is being read, and how many of its bytes have been.
    next: (usize, usize),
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
            comment_kind: CommentKind::Remark,
            has_open_quote: false,
            next: (0, 0),
        }
    }

    /// Forgets its words, and how far they were read.
    pub(super) fn restart(&mut self) {
        self.words.clear();
        self.comment.clear();
        self.next = (0, 0);
    }

    pub(in crate::record) fn text(&self, word: &Word) -> &[u8] {
        &self.line[word.span.clone()]
    }

    /// The text from the first of `words` to the last.
    pub(in crate::record) fn text_of(&self, words: &[Word]) -> &[u8] {
        let span = words.first().zip(words.last());
        span.map_or(&[], |(first, last)| &self.line[first.span.start..last.span.end])
    }

    /// The words of each field that has some.
    pub(in crate::record) fn filled_fields(&self) -> impl Iterator<Item = &[Word]> + Clone {
        self.words.chunk_by(|a, b| a.field == b.field)
    }

    /// The text of a `field`, without the blanks around it.
    pub(in crate::record) fn field_text(&self, field: usize) -> &[u8] {
        self.filled_fields()
            .find(|words| words[0].field == field)
            .map_or(&[], |it| self.text_of(it))
    }

    pub(in crate::record) fn has_byte(&self, byte: u8) -> bool {
        self.line.contains(&byte)
    }

    /// Whether it is the line below the heading of a Markdown table, as in `|---|--:|`.
    pub(in crate::record) fn is_markdown_separator(&self) -> bool {
        self.line.contains(&b'|') && self.line.iter().all(|byte| b"|-: ".contains(byte))
    }

    /// What is left of the word that is being read. It is empty at the end of the row.
    #[inline]
    pub(in crate::record) fn rest(&self) -> &[u8] {
        let (index, offset) = self.next;
        self.words.get(index).map_or(&[], |word| &self.text(word)[offset..])
    }

    pub(in crate::record) fn is_at_end(&self) -> bool {
        self.next.0 >= self.words.len()
    }

    /// Whether part of the current word has been read.
    pub(in crate::record) fn is_within_word(&self) -> bool {
        self.next.1 > 0
    }

    /// The word that was read last and the next, if it stands between two.
    pub(in crate::record) fn neighbours(&self) -> Option<&[Word; 2]> {
        let (index, 0) = self.next else { return None };
        self.words.get(index.checked_sub(1)?..)?.first_chunk()
    }

    /// Whether a number comes next that only a comma parts from the last word, as in `8,8`.
    pub(in crate::record) fn runs_on(&self) -> bool {
        self.is_at_digit()
            && self.neighbours().is_some_and(|[last, next]| {
                self.line.get(last.span.end..next.span.start) == Some(b",")
            })
    }

    pub(in crate::record) fn is_at_digit(&self) -> bool {
        self.rest().first().is_some_and(u8::is_ascii_digit)
    }

    /// Skips `count` bytes of the current word.
    #[inline]
    pub(in crate::record) fn advance(&mut self, count: usize) {
        let (index, offset) = self.next;
        let ends_word = count > 0 && count == self.rest().len();
        self.next = if ends_word { (index + 1, 0) } else { (index, offset + count) };
    }

    /// Skips `text` if it comes next within the current word, and says whether it did.
    pub(in crate::record) fn skip(&mut self, text: &[u8]) -> bool {
        let is_next = self.rest().starts_with(text);
        if is_next {
            self.advance(text.len());
        }
        is_next
    }

    /// As [`Self::skip`], for a whole word in any letter case.
    #[inline]
    pub(in crate::record) fn skip_word(&mut self, word: &str) -> bool {
        let is_next = !self.is_within_word() && self.rest().eq_ignore_ascii_case(word.as_bytes());
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    /// Reads the number that must come next, or else fails with `what` was expected.
    pub(in crate::record) fn number(&mut self, what: impl Display) -> Result<u64> {
        let rest = self.rest();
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

    /// Leaves only the words of these `fields`, in their order, as if the row had no others.
    pub(in crate::record) fn keep_fields(&mut self, fields: &[usize]) {
        let words_of = |(new, &old): (usize, &usize)| {
            let words = self.words.iter().filter(move |word| word.field == old);
            words.map(move |word| Word { span: word.span.clone(), field: new })
        };
        self.words = fields.iter().enumerate().flat_map(words_of).collect();
        (self.field_count, self.is_tabbed) = (fields.len(), false);
        if self.comment.first().is_some_and(|word| fields.iter().all(|&kept| kept < word.field)) {
            self.comment_kind = CommentKind::Remark;
        }
    }

    /// Whether a comma or a semicolon stands right after `word`.
    pub(super) fn is_comma_after(&self, word: &Word) -> bool {
        matches!(self.line.get(word.span.end), Some(b',' | b';'))
    }

    /// Where in the line the reading has got to.
    pub(in crate::record) fn offset(&self) -> usize {
        let (index, read) = self.next;
        let word = self.words.get(index).or(self.comment.first());
        word.map_or(self.line.len(), |word| word.span.start + read)
    }

    /// The place of what comes next.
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

    /// An error at the place of what comes next.
    pub(in crate::record) fn error(&self, cause: impl Display) -> ReadError {
        ReadError::malformed(self.place(), cause)
    }

    /// Fails if its comment is a spreadsheet's error.
    pub(in crate::record) fn check_comment(&self) -> Result<()> {
        let Some(word) = self.comment.first().filter(|_| self.comment_kind == CommentKind::Error)
        else {
            return Ok(());
        };
        let cause = format_args!("found the spreadsheet error {}", quote(self.text(word)));
        let error = ReadError::malformed(self.place_of(word), cause);
        Err(error.with_advice("if it is a comment, write a space after the `#`"))
    }

    /// An error that says what should have come next, and what does.
    #[cold]
    pub(in crate::record) fn expected(&self, what: impl Display) -> ReadError {
        if self.is_at_end()
            && let Err(error) = self.check_comment()
        {
            return error;
        }
        let found = match self.rest() {
            [] if self.ending == Ending::EndOfInput && self.comment.is_empty() => {
                "the end of the input".to_owned()
            }
            [] => "the end of the line".to_owned(),
            rest => quote(rest),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }
}

/// The number that `digits` spell, unless it overflows.
pub(in crate::record) fn value_of_digits(digits: &[u8]) -> Option<u64> {
    let append =
        |number: u64, digit: &u8| number.checked_mul(10)?.checked_add((digit - b'0').into());
    digits.iter().try_fold(0, append)
}

/// The value of a whole number that is written as `8.0` or `8E+00`, as in a data frame. The `word`
/// starts with a run of digits, whose length is `digits`.
fn whole_float(word: &[u8], digits: usize) -> Option<u64> {
    let (&[b'.', b'0'..=b'9', ..] | &[b'e' | b'E', b'+', ..]) = &word[digits..] else {
        return None;
    };
    let number: f64 = str::from_utf8(word).ok()?.parse().ok()?;
    (number.fract() == 0.0).then_some(number as u64)
}
