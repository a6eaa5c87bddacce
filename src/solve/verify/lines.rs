//! Reads the text of a proof, and hands it out a line at a time.

use std::io::Read;

use super::error::{ProofError, Result, unchecked, wrong};
use crate::text::decode::{as_text, decode};
use crate::text::escape::quote;

const MAX_BYTES: usize = 536_870_912;

/// The first line is looked for in so many bytes, so that an endless input is refused at once.
const FIRST_BYTES: u64 = 64;

/// Each line after the first starts with one of these, or with the number of a step.
const KEYWORDS: [&str; 9] =
    ["game", "first", "as-is", "row", "to-move", "claim", "symmetry", "strategy", "end"];

/// The version that the first line names, and the whole text.
pub(super) fn read(source: impl Read) -> Result<(u8, String)> {
    let (mut source, mut bytes) = (decode(source), Vec::new());
    source.by_ref().take(FIRST_BYTES).read_to_end(&mut bytes).map_err(unchecked)?;
    let version = version(Lines::new(&as_text(&bytes)).next.text)?;
    source.take(MAX_BYTES as u64).read_to_end(&mut bytes).map_err(unchecked)?;
    if bytes.len() > MAX_BYTES {
        return Err(unchecked(format_args!("the proof is longer than {MAX_BYTES} bytes")));
    }
    let text = String::from_utf8(bytes).map_err(|_| unchecked("the proof is not UTF-8"))?;
    Ok((version, text))
}

fn version(first_line: &str) -> Result<u8> {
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

/// A line without the blanks at its end.
#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// It counts from 1.
    number: usize,
}

/// The lines that are not empty. They may end in LF, CR LF or CR.
pub(super) struct Lines<'a> {
    /// The line that is taken next. Its text is empty at the end of the proof.
    next: Line<'a>,
    /// Whether the text stops before that line has its line end.
    ends_within_next: bool,
    rest: &'a str,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let next = Line { text: "", number: 0 };
        let mut lines = Self { next, ends_within_next: false, rest: text };
        lines.advance();
        lines
    }

    /// Passes over the next line.
    pub(super) fn advance(&mut self) {
        loop {
            let end = memchr::memchr2(b'\r', b'\n', self.rest.as_bytes());
            let (line, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.next = Line { text: line.trim_end(), number: self.next.number + 1 };
            self.ends_within_next = end.is_none();
            if !self.next.text.is_empty() || self.ends_within_next {
                return;
            }
        }
    }

    /// Whether the first word of the next line is `keyword`.
    pub(super) fn comes(&self, keyword: &str) -> bool {
        first_word(self.next.text).0 == keyword
    }

    /// Takes the next line if it is just `keyword`, and says whether it was.
    pub(super) fn take_alone(&mut self, keyword: &str) -> bool {
        let is_alone = self.next.text == keyword;
        if is_alone {
            self.advance();
        }
        is_alone
    }

    /// Takes the next line, whose first word must be `keyword`. `parse` reads the rest of it, and gives
    /// nothing if the format does not allow that. The line's number is returned too.
    pub(super) fn need<T>(
        &mut self,
        keyword: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<(T, usize)> {
        let value = if self.comes(keyword) { parse(first_word(self.next.text).1) } else { None };
        let value =
            value.ok_or_else(|| self.refuse(keyword, &format!("a valid `{keyword}` line")))?;
        let number = self.next.number;
        self.advance();
        Ok((value, number))
    }

    /// Fails unless only `end` is left. `due` names all that may come here.
    pub(super) fn finish(&mut self, due: &str) -> Result<()> {
        if !self.take_alone("end") {
            return Err(self.refuse("end", due));
        }
        let Line { text, number } = self.next;
        let cause = format_args!("{} stands after `end`", quote(text.as_bytes()));
        if text.is_empty() { Ok(()) } else { Err(unchecked(cause).at(number)) }
    }

    /// The error for a next line that is not the one that is `due`, which starts with `keyword`. If the
    /// text stops here, or a line of another kind comes, the proof is incomplete. Otherwise it is unreadable.
    fn refuse(&self, keyword: &str, due: &str) -> ProofError {
        let Line { text, number } = self.next;
        let (word, _) = first_word(text);
        let is_other_kind =
            word != keyword && (KEYWORDS.contains(&word) || word.parse::<usize>().is_ok());
        let cause = format_args!("expected {due}, found {}", quote(text.as_bytes()));
        let error = if self.ends_within_next {
            wrong("the proof is cut off: `end` is missing")
        } else if is_other_kind {
            wrong(cause)
        } else {
            unchecked(cause)
        };
        error.at(number)
    }
}

/// Splits `text` at its first space.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}
