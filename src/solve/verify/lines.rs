//! Reads the text of a proof, and splits it into lines for the parser.

use std::io::Read;

use super::error::{ProofError, Result, unchecked, wrong};
use crate::text::decode::{as_text, decode};
use crate::text::escape::quote;

const MAX_BYTES: usize = 536_870_912;

/// The number of bytes at the start of the input in which the `inarow-proof` line must appear. They
/// are checked before the rest is read, so an endless input that is no proof fails at once.
const VERSION_SEARCH_BYTES: u64 = 64;

/// The words that a proof's line can start with, apart from the version line and the numbered
/// steps.
const KEYWORDS: [&str; 9] =
    ["game", "first", "as-is", "row", "to-move", "claim", "symmetry", "strategy", "end"];

/// Reads a whole proof from `source`, and returns its format version and its text.
pub(super) fn read(source: impl Read) -> Result<(u8, String)> {
    let mut source = decode(source);
    let mut bytes = Vec::new();
    source.by_ref().take(VERSION_SEARCH_BYTES).read_to_end(&mut bytes).map_err(unchecked)?;
    let version = parse_version(Lines::new(&as_text(&bytes)).next.text)?;
    source.take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(unchecked)?;
    if bytes.len() > MAX_BYTES {
        return Err(unchecked(format_args!("the proof is longer than {MAX_BYTES} bytes")));
    }
    let text = String::from_utf8(bytes).map_err(|_| unchecked("the proof is not UTF-8"))?;
    Ok((version, text))
}

fn parse_version(first_line: &str) -> Result<u8> {
    match first_line.strip_prefix("inarow-proof ") {
        Some("1") => Ok(1),
        Some("2") => Ok(2),
        Some("3") => Ok(3),
        Some(other) => {
            let version = quote(other.as_bytes());
            Err(unchecked(format_args!("unknown version {version}: this reads versions 1 to 3")))
        }
        None => Err(unchecked("this is no proof: expected `inarow-proof` and a version")),
    }
}

/// One line of a proof, with trailing whitespace removed.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// The line number, counting from 1.
    number: usize,
}

/// A cursor over the non-empty lines of a proof. Lines may end in LF, CR LF or CR.
pub(super) struct Lines<'a> {
    /// The next line to be consumed. Its text is empty when the whole proof has been consumed.
    next: Line<'a>,
    /// Whether the next line is the last one in the proof's text, and has no line terminator.
    next_is_unterminated: bool,
    rest: &'a str,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let next = Line { text: "", number: 0 };
        let mut lines = Self { next, next_is_unterminated: false, rest: text };
        lines.advance();
        lines
    }

    /// Discards the upcoming line, and moves the cursor to the non-empty line after it.
    pub(super) fn advance(&mut self) {
        loop {
            let end = memchr::memchr2(b'\r', b'\n', self.rest.as_bytes());
            let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.next = Line { text: line.trim_end(), number: self.next.number + 1 };
            self.next_is_unterminated = end.is_none();
            if !self.next.text.is_empty() || self.next_is_unterminated {
                return;
            }
        }
    }

    /// Returns whether the first word of the next line is `keyword`.
    pub(super) fn next_starts_with(&self, keyword: &str) -> bool {
        split_first_word(self.next.text).0 == keyword
    }

    /// Consumes the next line if it consists of only `keyword`, and returns whether it did.
    pub(super) fn take_exact(&mut self, keyword: &str) -> bool {
        let is_alone = self.next.text == keyword;
        if is_alone {
            self.advance();
        }
        is_alone
    }

    /// Consumes the next line, which must start with the word `keyword`, and calls `parse` on the
    /// rest of the line. Returns the parsed value and the line's number. Fails if `parse` returns
    /// `None`.
    pub(super) fn parse_next<T>(
        &mut self,
        keyword: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<(T, usize)> {
        let value = if self.next_starts_with(keyword) {
            parse(split_first_word(self.next.text).1)
        } else {
            None
        };
        let value = value
            .ok_or_else(|| self.unexpected_line(keyword, &format!("a valid `{keyword}` line")))?;
        let number = self.next.number;
        self.advance();
        Ok((value, number))
    }

    /// Consumes the `end` line, and fails if it is missing or is followed by more text. `expected`
    /// describes, for the error message, the lines that would have been accepted here.
    pub(super) fn finish(&mut self, expected: &str) -> Result<()> {
        if !self.take_exact("end") {
            return Err(self.unexpected_line("end", expected));
        }
        let Line { text, number } = self.next;
        let cause = format_args!("{} stands after `end`", quote(text.as_bytes()));
        if text.is_empty() { Ok(()) } else { Err(unchecked(cause).at_line(number)) }
    }

    /// Builds the error for when the next line is not a valid line starting with `keyword`. The
    /// message gives `expected` as what should have come. The error calls the proof wrong if the
    /// text is cut off here, or if another known kind of line comes instead. Otherwise the line is
    /// malformed, and the error says that the proof could not be checked.
    fn unexpected_line(&self, keyword: &str, expected: &str) -> ProofError {
        let Line { text, number } = self.next;
        let (word, _) = split_first_word(text);
        let is_other_kind =
            word != keyword && (KEYWORDS.contains(&word) || word.parse::<usize>().is_ok());
        let cause = format_args!("expected {expected}, found {}", quote(text.as_bytes()));
        let error = if self.next_is_unterminated {
            wrong("the proof is cut off: `end` is missing")
        } else if is_other_kind {
            wrong(cause)
        } else {
            unchecked(cause)
        };
        error.at_line(number)
    }
}

/// Splits `text` at its first space. The second part is empty if there is no space.
pub(super) fn split_first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}
