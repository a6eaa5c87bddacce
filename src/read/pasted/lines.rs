//! Reads the lines of a picture or a table, and strips terminal colour codes, invisible characters
//! and the `> ` before quoted lines.

use std::borrow::Cow;
use std::io::Read;

use super::limits::{Limit, MAX_LINE_BYTES};
use super::picture::frame::{is_bar, is_drawing};
use crate::read::advice::MORE_AFTER_END;
use crate::read::marks::{Legend, VARIATION_SELECTOR, is_dash, is_usual_cells};
use crate::read::titles::find_stated_size_and_rules;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) place: Place,
    pub(super) text: &'a str,
    pub(super) bytes: ByteKinds,
}

impl Line<'_> {
    #[inline]
    pub(super) fn has_bar(self) -> bool {
        self.bytes.may_have(ByteKinds::BAR | ByteKinds::NON_ASCII) && self.text.contains(is_bar)
    }
}

/// A bit set of the kinds of byte that may occur in a line. It is computed in one pass, and lets a
/// parser skip most searches of the line.
#[derive(Clone, Copy, Default)]
pub(super) struct ByteKinds(u8);

impl ByteKinds {
    /// A byte that may start a letter in any script, other than `X` and `O` in either case.
    pub(super) const LETTER: u8 = 1;
    pub(super) const NON_ASCII: u8 = 2;
    pub(super) const HASH: u8 = 4;
    pub(super) const SLASH: u8 = 8;
    pub(super) const UNDERSCORE: u8 = 16;
    /// An ASCII character that draws a vertical bar between cells, such as `|`.
    pub(super) const BAR: u8 = 32;
    /// An ASCII character, such as `=` or `*`, that draws separator lines and is not one of the
    /// usual marks.
    pub(super) const SEPARATOR_ONLY: u8 = 64;
    /// A byte that may be part of something to remove or replace before parsing: a terminal colour
    /// code, an invisible character, a no-break space, or the `>` before a quoted line.
    const NEEDS_CLEANUP: u8 = 128;

    const OF_BYTE: [u8; 256] = {
        let (mut kinds, mut byte) = ([0; 256], 0);
        while byte < 256 {
            kinds[byte] = match byte as u8 {
                b'X' | b'x' | b'O' | b'o' => 0,
                b'A'..=b'Z' | b'a'..=b'z' => Self::LETTER,
                b'#' => Self::HASH,
                b'/' => Self::SLASH,
                b'_' => Self::UNDERSCORE,
                ascii @ b'!'..=b'~' if is_bar(ascii as char) => Self::BAR,
                ascii @ b'!'..=b'~' if is_drawing(ascii as char) && !is_dash(ascii) => {
                    Self::SEPARATOR_ONLY
                }
                b'>' | 0x1A | 0x1B => Self::NEEDS_CLEANUP,
                // In UTF-8, a no-break space ends with 0xA0, and an emoji's variation selector
                // starts with 0xEF.
                0xA0 => Self::NEEDS_CLEANUP | Self::NON_ASCII,
                0xEF => Self::NEEDS_CLEANUP | Self::NON_ASCII | Self::LETTER,
                // Characters whose UTF-8 starts with 0xC2 or 0xE2 are symbols, shapes and box
                // drawing, so those two bytes do not count as letters.
                0xC3..=0xE1 | 0xE3.. => Self::NON_ASCII | Self::LETTER,
                0x80.. => Self::NON_ASCII,
                _ => 0,
            };
            byte += 1;
        }
        kinds
    };

    #[inline]
    pub(super) fn of(text: &str) -> Self {
        Self(text.bytes().fold(0, |kinds, byte| kinds | Self::OF_BYTE[usize::from(byte)]))
    }

    /// Scans `text` up to its first LF or CR, and returns the kinds of byte found and the number of
    /// bytes scanned.
    #[inline(always)]
    fn up_to_line_end(text: &[u8]) -> (Self, usize) {
        let mut kinds = 0;
        for (length, &byte) in text.iter().enumerate() {
            if byte <= b'\r' && (byte == b'\n' || byte == b'\r') {
                return (Self(kinds), length);
            }
            kinds |= Self::OF_BYTE[usize::from(byte)];
        }
        (Self(kinds), text.len())
    }

    /// Returns whether the line may contain a byte of any kind in the bit mask `kinds`.
    #[inline]
    pub(super) fn may_have(self, kinds: u8) -> bool {
        self.0 & kinds != 0
    }
}

/// Reads the input one line at a time. A `/` may also end a line, so one line of the file can yield
/// several lines.
#[derive(Default)]
pub(super) struct LineReader {
    /// The current line of the file, without its line end.
    text: String,
    bytes: ByteKinds,
    /// The byte offset and input position of the part of the current line that has not been
    /// returned yet, if any.
    rest: Option<(usize, Place)>,
    /// The byte offset and input position of the line that was returned last, kept for `put_back`.
    last: Option<(usize, Place)>,
    /// The position of a line that holds just the word `end`, once one has been read. Only empty
    /// lines may follow it.
    end: Option<Place>,
    /// A buffer for assembling a line that arrives in several reads.
    pieces: Vec<u8>,
}

impl LineReader {
    /// Returns the next line, or `None` at the end of the input. A `/` may end a line too, and the
    /// callback `find_slash` returns the offset of the first `/` that does. It is given the unread
    /// part of the file's current line, and whether that part is the whole line.
    #[inline(always)]
    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        find_slash: impl Fn(&str, bool) -> Option<usize>,
    ) -> Result<Option<Line<'_>>> {
        self.last = match self.rest.take() {
            None => self.read(cursor, legend)?,
            rest => rest,
        };
        let Some((start, place)) = self.last else { return Ok(None) };
        let mut text = &self.text[start..];
        if self.bytes.may_have(ByteKinds::SLASH)
            && !legend.is_cell("/")
            && let Some(slash) = find_slash(text, start == 0)
        {
            let column = place.column + text[..=slash].chars().count() as u64;
            self.rest = Some((start + slash + 1, Place { column, ..place }));
            text = &text[..slash];
        }
        match self.end {
            Some(end) if end != place && !text.trim().is_empty() => {
                return Err(ReadError::malformed(end, MORE_AFTER_END));
            }
            _ if self.bytes.may_have(ByteKinds::LETTER) && is_end(text) => {
                (self.end, text) = (Some(place), "");
            }
            _ => {}
        }
        Ok(Some(Line { place, text, bytes: self.bytes }))
    }

    /// Makes the next call of `next` return the last line again.
    pub(super) fn put_back(&mut self) {
        self.rest = self.last;
    }

    /// Reads one line of the file into `self.text`. Returns the byte offset and input position
    /// where its content starts, or `None` at the end of the input.
    #[inline(always)]
    fn read<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
    ) -> Result<Option<(usize, Place)>> {
        cursor.finish_crlf()?;
        let mut place = cursor.place();
        self.text.clear();
        let unread = cursor.buffer.unread();
        let (kinds, length) = ByteKinds::up_to_line_end(unread);
        match line_end_at(unread, length) {
            // In the common case, the whole line and its line end are already in the buffer.
            Some(line_end) => {
                self.bytes = kinds;
                if kinds.may_have(ByteKinds::NON_ASCII) {
                    let text = as_text(&unread[..length]);
                    self.text.push_str(&text);
                    // Decoding has replaced invalid UTF-8 and so changed the text. The record of
                    // which kinds of byte occur in the line must be computed again.
                    if matches!(text, Cow::Owned(_)) {
                        self.bytes = ByteKinds::of(&text);
                    }
                } else {
                    self.text.push_str(str::from_utf8(&unread[..length]).unwrap_or_default());
                }
                cursor.advance_lines(length + line_end, 1);
            }
            _ if self.read_in_pieces(cursor)? => self.bytes = ByteKinds::of(&self.text),
            _ => return Ok(None),
        }
        if self.bytes.may_have(ByteKinds::NEEDS_CLEANUP) {
            place.column += keep_visible(&mut self.text, legend) as u64;
            self.bytes = ByteKinds::of(&self.text);
        }
        Ok(Some((0, place)))
    }

    /// Reads a line that ends in a lone CR or is not yet wholly in the buffer. Returns false if the
    /// input has no more lines.
    fn read_in_pieces<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<bool> {
        let start = cursor.place();
        self.pieces.clear();
        loop {
            let unread = cursor.buffer.unread();
            let line_end = memchr::memchr2(b'\n', b'\r', unread);
            self.pieces.extend(&unread[..line_end.unwrap_or(unread.len())]);
            cursor.advance(line_end.map_or(unread.len(), |at| at + 1));
            if self.pieces.len() > MAX_LINE_BYTES {
                return Err(Limit::LineBytes.error(start));
            }
            if line_end.is_some() || !cursor.refill()? {
                self.text.push_str(&as_text(&self.pieces));
                return Ok(line_end.is_some() || !self.pieces.is_empty());
            }
        }
    }
}

/// Returns the length of the LF or CRLF at `offset` in `text`, or `None` if neither is there in
/// full.
#[inline(always)]
fn line_end_at(text: &[u8], offset: usize) -> Option<usize> {
    match text[offset..] {
        [b'\n', ..] => Some(1),
        [b'\r', b'\n', ..] => Some(2),
        _ => None,
    }
}

pub(super) fn is_end(line: &str) -> bool {
    line.trim_ascii().eq_ignore_ascii_case("end")
}

/// Returns whether `line` opens or closes a Markdown code block, and has neither cells nor a stated
/// size or win length after its backticks.
pub(super) fn is_fence(line: &str) -> bool {
    let Some(name) = line.trim().strip_prefix("```") else { return false };
    let is_row = !name.is_empty() && is_usual_cells(name);
    !is_row
        && !name.contains(['[', ',', '/'])
        && !name.contains(is_bar)
        && find_stated_size_and_rules(name).is_none()
}

/// Removes colour codes, invisible characters and the `> ` of quoted text from `line`, and turns
/// no-break spaces into spaces. Returns the length of the removed `> ` prefix.
pub(super) fn keep_visible(line: &mut String, legend: &Legend) -> usize {
    if line.bytes().any(|byte| byte == 0x1A || byte == 0xEF) {
        line.retain(|character| character != VARIATION_SELECTOR && character != '\x1A');
    }
    if line.bytes().any(|byte| byte == 0x1B || byte == 0xA0) {
        *line = without_colours(line).replace('\u{A0}', " ");
    }
    let quotation = line.len() - without_quotation(line, legend).len();
    line.replace_range(..quotation, "");
    quotation
}

/// Returns `line` without the `> ` prefixes, however many, that quote it in an email or a bug
/// report.
pub(in crate::read) fn without_quotation<'a>(mut line: &'a str, legend: &Legend) -> &'a str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>')
        && (rest.is_empty() || rest.starts_with([' ', '>']))
        && !legend.is_cell(">")
    {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn without_colours(line: &str) -> String {
    let mut pieces = line.split("\x1B[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(|code: char| code.is_ascii_digit() || code == ';') {
            rest if rest.starts_with('m') => plain += &rest[1..],
            _ => plain.extend(["\x1B[", piece]),
        }
    }
    plain
}
