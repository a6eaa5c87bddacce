//! Compares a program's output with the right answers, by the rules of a chosen online judge.

use std::fmt::{self, Display};
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;

use super::first_bytes::{FirstBytes, Recorder};
use super::words::Words;
use crate::text::cursor::Cursor;
use crate::text::decode::{Decoded, decode};
use crate::text::error::Result;
use crate::text::escape::quote;

/// A judge's rules for comparing output with the right answers. Every variant compares word by
/// word, and they differ in how they treat letter case, whitespace and encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// Accepts any whitespace between words, a byte order mark, and UTF-16.
    Lenient {
        /// Whether letter case must match.
        case_sensitive: bool,
    },
    /// Requires one answer per line, as UVa does. Trailing whitespace on a line is accepted.
    Lines,
    /// Compares as Kattis's default output validator does. The two fields are that validator's
    /// flags.
    Kattis {
        /// Whether letter case must match.
        case_sensitive: bool,
        /// Whether whitespace must match the jury's answer file exactly. Without that file, each
        /// answer must be followed by exactly one line feed.
        space_change_sensitive: bool,
    },
    /// Follows testlib, which accepts a UTF-8 byte order mark and does not treat a form feed or a
    /// vertical tab as whitespace.
    Testlib,
}

impl Comparison {
    /// Returns a comparison that treats letter case as `self` does, but accepts any whitespace and
    /// encoding.
    #[must_use]
    pub fn lenient(self) -> Self {
        Self::Lenient { case_sensitive: !self.ignores_case() }
    }

    fn ignores_case(self) -> bool {
        matches!(
            self,
            Self::Lenient { case_sensitive: false } | Self::Kattis { case_sensitive: false, .. }
        )
    }

    fn is_space(self, byte: u8) -> bool {
        matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
            || (matches!(byte, 0x0B | 0x0C) && self != Self::Testlib)
    }

    fn is_same(self, one: &[u8], other: &[u8]) -> bool {
        one == other || (self.ignores_case() && one.eq_ignore_ascii_case(other))
    }

    fn rejects(self, flaw: FormatFlaw) -> bool {
        match (self, flaw) {
            (Self::Lenient { .. }, _) => false,
            (_, FormatFlaw::Utf16) => true,
            (Self::Testlib, _) => false,
            (_, FormatFlaw::ByteOrderMark) => true,
            (Self::Lines, _) => flaw == FormatFlaw::NotOnePerLine,
            (Self::Kattis { space_change_sensitive, .. }, _) => space_change_sensitive,
        }
    }
}

/// A flaw in the encoding or whitespace of an output, which some judges reject even if every word
/// is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatFlaw {
    /// The output is encoded in UTF-16.
    Utf16,
    /// The output starts with a UTF-8 byte order mark.
    ByteOrderMark,
    /// Two answers share a line, or there is unexpected whitespace before or inside an answer.
    NotOnePerLine,
    /// A line ends in spaces, tabs or a carriage return, or the last answer is not followed by
    /// exactly one line feed.
    LineEnd,
    /// The whitespace differs from that in the jury's answer file.
    SpacingUnlikeJury,
}

impl Display for FormatFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Utf16 => "the output is in UTF-16",
            Self::ByteOrderMark => "the output starts with a byte order mark",
            Self::NotOnePerLine => "the output is not laid out as one answer a line",
            Self::LineEnd => "an answer is not followed by just one line feed",
            Self::SpacingUnlikeJury => "the spacing differs from that of the jury's answer",
        })
    }
}

/// A way in which a program's output differs from the right output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// An answer is wrong. The fields are the right answer and the start of the text found instead.
    Wrong(String, Vec<u8>),
    /// The output ended too early. The field is the answer that was expected next.
    Missing(String),
    /// There is more output after the last answer. The field is the start of the extra text.
    Surplus(Vec<u8>),
    /// The words of the answer are right, but the judge rejects the whitespace or the encoding.
    Format(FormatFlaw),
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(right, found) => write!(f, "expected {right}, got {}", quote(found)),
            Self::Missing(right) => write!(f, "expected {right}, but the output ends"),
            Self::Surplus(found) => write!(f, "expected no more output, got {}", quote(found)),
            Self::Format(flaw) => flaw.fmt(f),
        }
    }
}

/// The whitespace that a perfectly formatted output has before its next word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    /// No whitespace is expected, because the next word is the first of the output.
    Nothing,
    Space,
    LineFeed,
}

/// The checker stops reading after about this many bytes of a single word or line of wrong output.
/// It then treats the output as ended, so that a faulty program cannot keep it reading forever.
const MAX_LINE_BYTES: usize = 1 << 16;

/// About how many bytes of a wrong answer are kept for messages. More are kept if one of the
/// problem's answers is longer.
const MAX_KEPT_BYTES: usize = 200;

/// A hash of the whitespace inside and after one answer. It is used to compare the whitespace of a
/// program's output with that of the jury's answer file. The first answer's hash also covers any
/// whitespace at the start of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing(u64);

/// Checks a program's output one answer at a time. It uses constant memory, whatever the output
/// contains.
pub struct Checker<'a, R> {
    cursor: Cursor<Decoded<Recorder<R>>>,
    first_bytes: FirstBytes,
    comparison: Comparison,
    words: &'a Words,
    /// The whitespace that should come next in the output, or `None` if the whitespace before the
    /// next word has already been consumed.
    expected_separator: Option<Separator>,
    /// The first flaw of whitespace or encoding in the current answer that the chosen judge would
    /// reject.
    rejected_flaw: Option<FormatFlaw>,
    /// The first flaw of whitespace or encoding in the output that the chosen judge accepts but UVa
    /// would reject.
    tolerated_flaw: Option<FormatFlaw>,
    /// Whether a word or line was so long that the checker has stopped reading.
    has_given_up: bool,
    /// Whether the checker has started to read the first answer.
    has_begun: bool,
    /// The running hash of the whitespace that belongs to the current answer.
    spacing: DefaultHasher,
}

impl<'a, R: Read> Checker<'a, R> {
    /// Creates a checker that reads `output`. `words` lists all answers that the problem has.
    pub fn new(output: R, comparison: Comparison, words: &'a Words) -> Self {
        let first_bytes = FirstBytes::default();
        Self {
            cursor: Cursor::new(decode(first_bytes.record(output))),
            first_bytes,
            comparison,
            words,
            expected_separator: Some(Separator::Nothing),
            rejected_flaw: None,
            tolerated_flaw: None,
            has_given_up: false,
            has_begun: false,
            spacing: DefaultHasher::new(),
        }
    }

    /// Returns whether the output is empty or all whitespace. Call this only before checking the
    /// first answer.
    ///
    /// # Errors
    ///
    /// Fails only if the output cannot be read.
    pub fn has_no_words(&mut self) -> Result<bool> {
        self.skip_separator()?;
        Ok(self.cursor.byte_at(0)?.is_none())
    }

    /// Reads the program's next answer and returns how it differs from `right`, or `None` if it is
    /// accepted. If there is a jury's answer file, `jury_spacing` is a hash of the whitespace in and after
    /// the same answer in that file.
    ///
    /// # Errors
    ///
    /// Fails only if the output cannot be read.
    pub fn answer(
        &mut self,
        right: &str,
        jury_spacing: Option<Spacing>,
    ) -> Result<Option<Mismatch>> {
        let found = self.next_answer(right.as_bytes())?;
        if self.comparison.is_same(&found, right.as_bytes()) {
            self.skip_separator()?;
            return Ok(self.take_rejected_flaw(jury_spacing).map(Mismatch::Format));
        }
        // The whitespace after a wrong answer is left unread, so that the mismatch can be reported
        // without waiting for the program's next answer.
        Ok(Some(match found.is_empty() {
            true => Mismatch::Missing(right.to_owned()),
            false => Mismatch::Wrong(right.to_owned(), found),
        }))
    }

    /// Returns a mismatch if anything but whitespace is left in the output.
    ///
    /// # Errors
    ///
    /// Fails only if the output cannot be read.
    pub fn end(&mut self) -> Result<Option<Mismatch>> {
        let found = self.next_answer(b"")?;
        Ok((!found.is_empty()).then_some(Mismatch::Surplus(found)))
    }

    /// Returns a hash of the whitespace in the answer just checked. It is meaningful only if that
    /// answer was right.
    pub fn spacing(&self) -> Spacing {
        Spacing(self.spacing.finish())
    }

    /// Returns the flaw of whitespace or encoding, if any, for which the judge rejects the answer
    /// just read. If the judge requires the same whitespace as in the jury's answer file, the
    /// answer's whitespace is only compared with `jury_spacing`, which is a hash of the jury's.
    fn take_rejected_flaw(&mut self, jury_spacing: Option<Spacing>) -> Option<FormatFlaw> {
        let flaw = self.rejected_flaw.take();
        match jury_spacing.filter(|_| self.comparison.rejects(FormatFlaw::SpacingUnlikeJury)) {
            Some(jury_spacing)
                if !matches!(flaw, Some(FormatFlaw::Utf16 | FormatFlaw::ByteOrderMark)) =>
            {
                (self.spacing() != jury_spacing).then_some(FormatFlaw::SpacingUnlikeJury)
            }
            _ => flaw,
        }
    }

    /// Returns the first flaw of whitespace or encoding so far that the chosen judge accepts but
    /// UVa would reject.
    pub fn tolerated_flaw(&self) -> Option<FormatFlaw> {
        self.tolerated_flaw
    }

    /// Reads one answer from the program's output, and returns its words joined by single spaces.
    ///
    /// An answer may have several words. Reading stops when the words so far equal `right`, or when
    /// no answer of the problem continues with the next word. If the text is not a known answer,
    /// the rest of its line is read too, so that later answers stay aligned with their cases.
    fn next_answer(&mut self, right: &[u8]) -> Result<Vec<u8>> {
        let comparison = self.comparison;
        let words = self.words;
        let mut found = Vec::new();
        let follows_wrong_answer = self.expected_separator == Some(Separator::LineFeed);
        self.skip_separator()?;
        if follows_wrong_answer {
            self.rejected_flaw = None;
        }
        // `self.spacing` hashes the whitespace of one answer, including the whitespace that follows
        // it. That of the previous answer has now been consumed, so the hash starts afresh.
        if std::mem::replace(&mut self.has_begun, true) {
            self.spacing = DefaultHasher::new();
        }
        while !self.has_given_up && self.cursor.byte_at(0)?.is_some() {
            if !found.is_empty() {
                found.push(b' ');
            }
            self.take_until(&mut found, |byte| comparison.is_space(byte))?;
            let is_complete = comparison.is_same(&found, right)
                || !words.any_starts_with(&[&found[..], b" "].concat());
            let (next, is_on_this_line) = self.peek_word(!is_complete)?;
            if !is_complete && words.any_starts_with(&[&found[..], b" ", &next].concat()) {
                self.expected_separator = Some(Separator::Space);
                self.skip_separator()?;
                continue;
            }
            if is_on_this_line && !(words.contains(&found) && words.any_starts_with(&next)) {
                self.take_until(&mut found, |byte| matches!(byte, b'\n' | b'\r'))?;
            }
            self.expected_separator = Some(Separator::LineFeed);
            break;
        }
        Ok(found)
    }

    /// Returns the output's next word without consuming it, and whether that word is on the current
    /// line. Later lines are searched only if `across_lines` is set. The returned word is empty if
    /// no word ends within the next 4,096 bytes.
    fn peek_word(&mut self, across_lines: bool) -> Result<(Vec<u8>, bool)> {
        const MAX_LOOKAHEAD: usize = 4096;
        let mut word = Vec::new();
        let mut has_left_line = false;
        for offset in 0..MAX_LOOKAHEAD {
            match self.cursor.byte_at(offset)? {
                Some(byte) if !self.comparison.is_space(byte) => word.push(byte),
                Some(b'\n' | b'\r') if word.is_empty() && !across_lines => break,
                Some(byte) if word.is_empty() => has_left_line |= matches!(byte, b'\n' | b'\r'),
                _ => {
                    let is_on_this_line = !has_left_line && !word.is_empty();
                    return Ok((word, is_on_this_line));
                }
            }
        }
        Ok((Vec::new(), false))
    }

    /// Consumes output up to the first byte for which `ends` returns true, and appends it to
    /// `found`. Long text is cut off once `found` holds enough to quote in a message and to compare
    /// with any of the problem's answers.
    fn take_until(&mut self, found: &mut Vec<u8>, ends: impl Fn(u8) -> bool) -> Result<()> {
        let limit = MAX_KEPT_BYTES.max(self.words.max_answer_len());
        let mut taken = 0;
        while !self.has_given_up
            && let Some(byte) = self.cursor.byte_at(0)?.filter(|&byte| !ends(byte))
        {
            found.extend((found.len() <= limit).then_some(byte));
            self.cursor.advance(1);
            taken += 1;
            self.has_given_up = taken > MAX_LINE_BYTES + limit;
        }
        Ok(())
    }

    /// Skips the whitespace before the output's next word, and records a flaw if it is not the
    /// single space or line feed that belongs there. The first word should have no whitespace and
    /// no byte order mark before it.
    fn skip_separator(&mut self) -> Result<()> {
        let Some(expected_separator) = self.expected_separator.take() else { return Ok(()) };
        let mut length = 0_u64;
        let mut line_feeds = 0_u64;
        let mut last = None;
        while let Some(byte) = self.cursor.byte_at(0)?.filter(|&it| self.comparison.is_space(it)) {
            length += 1;
            line_feeds += u64::from(byte == b'\n');
            last = Some(byte);
            self.spacing.write_u8(byte);
            self.cursor.advance(1);
        }
        // A zero byte marks the position of the next word, so that moving whitespace from one side
        // of a word to the other changes the hash.
        self.spacing.write_u8(0);
        let has_word = self.cursor.byte_at(0)?.is_some();
        if expected_separator == Separator::Nothing
            && let Some(encoding) = self.first_bytes.bom_encoding()
        {
            let is_utf8 = encoding == encoding_rs::UTF_8;
            self.record_flaw(if is_utf8 { FormatFlaw::ByteOrderMark } else { FormatFlaw::Utf16 });
        }
        match (expected_separator, length, last) {
            (Separator::Nothing, 0, _)
            | (Separator::Space, 1, Some(b' '))
            | (Separator::LineFeed, 1, Some(b'\n')) => {}
            (Separator::LineFeed, _, Some(b'\n')) if line_feeds == 1 => {
                self.record_flaw(FormatFlaw::LineEnd)
            }
            _ if has_word => self.record_flaw(FormatFlaw::NotOnePerLine),
            _ => self.record_flaw(FormatFlaw::LineEnd),
        }
        Ok(())
    }

    fn record_flaw(&mut self, flaw: FormatFlaw) {
        if self.comparison.rejects(flaw) {
            self.rejected_flaw.get_or_insert(flaw);
        } else if Comparison::Lines.rejects(flaw) {
            self.tolerated_flaw.get_or_insert(flaw);
        }
    }
}
