//! Compares a program's output with the right verdicts, word by word.

use std::fmt::{self, Display};
use std::io::Read;

use crate::judge::ruling::Verdict;
use crate::text::cursor::Cursor;
use crate::text::encoding::Decoder;
use crate::text::error::Result;
use crate::text::escape::{QUOTE_LIMIT, quote};

/// How an output differs from the right one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// Another answer, quoted.
    Wrong(Verdict, String),
    /// No answer.
    Missing(Verdict),
    /// More after the last answer, quoted.
    Surplus(String),
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(right, found) => write!(f, "expected {right}, got {found}"),
            Self::Missing(right) => write!(f, "expected {right}, but the output ends"),
            Self::Surplus(found) => write!(f, "expected no more output, got {found}"),
        }
    }
}

/// Reads an untrusted output in constant memory. After a mismatch, ask it no more.
pub struct Checker<R> {
    cursor: Cursor<Decoder<R>>,
    ignore_case: bool,
}

impl<R: Read> Checker<R> {
    /// Checks the text in `output`.
    pub fn new(output: R, ignore_case: bool) -> Self {
        Self { cursor: Cursor::new(Decoder::new(output)), ignore_case }
    }

    /// Compares the next answer with `right`.
    ///
    /// # Errors
    ///
    /// Only if the output cannot be read.
    pub fn answer(&mut self, right: Verdict) -> Result<Option<Mismatch>> {
        let found = self.next_answer()?;
        let right_text = right.as_str().as_bytes();
        Ok(if found == right_text || (self.ignore_case && found.eq_ignore_ascii_case(right_text)) {
            None
        } else if found.is_empty() {
            Some(Mismatch::Missing(right))
        } else {
            Some(Mismatch::Wrong(right, quote(&found)))
        })
    }

    /// Checks that no more follows.
    ///
    /// # Errors
    ///
    /// Only if the output cannot be read.
    pub fn end(&mut self) -> Result<Option<Mismatch>> {
        let found = self.next_answer()?;
        Ok((!found.is_empty()).then(|| Mismatch::Surplus(quote(&found))))
    }

    /// The next word, and one more if it begins a verdict of two.
    fn next_answer(&mut self) -> Result<Vec<u8>> {
        let mut answer = Vec::new();
        self.append_word(&mut answer)?;
        let begins = |verdict: &Verdict| {
            verdict
                .as_str()
                .split_once(' ')
                .is_some_and(|(first, _)| answer.eq_ignore_ascii_case(first.as_bytes()))
        };
        if Verdict::ALL.iter().any(begins) {
            answer.push(b' ');
            self.append_word(&mut answer)?;
        }
        answer.pop_if(|last| *last == b' ');
        Ok(answer)
    }

    /// Stops early in a word too long to quote, which is too long to be right.
    fn append_word(&mut self, answer: &mut Vec<u8>) -> Result<()> {
        let is_space = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        while self.cursor.byte_at(0)?.as_ref().is_some_and(is_space) {
            self.cursor.advance(1);
        }
        while answer.len() <= QUOTE_LIMIT
            && let Some(byte) = self.cursor.byte_at(0)?.filter(|byte| !is_space(byte))
        {
            answer.push(byte);
            self.cursor.advance(1);
        }
        Ok(())
    }
}
