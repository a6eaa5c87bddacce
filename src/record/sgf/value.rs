//! Parses the value of an SGF property, from `[` to `]`.
//!
//! In Shift JIS, GBK and Big5, the second byte of a character can equal `]` or `\`. To find where a
//! value really ends, the text is decoded in the encoding that the game's `CA[]` property names.

use std::borrow::Cow;
use std::io::Read;

use arrayvec::ArrayVec;
use encoding_rs::{Decoder, Encoding};

use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;

/// The first 40 bytes of a property's name or value. Every name and value that the parser
/// interprets is shorter.
pub(super) type ShortBytes = ArrayVec<u8, 40>;

/// The maximum length of a stretch of an SGF value that contains no `]` or `\`.
const MAX_CHUNK_BYTES: usize = 16 << 20;

/// The maximum number of bytes examined after a `\]` in an SGF value, to see whether another
/// property follows. If one does, the value may really end at that bracket.
const PROPERTY_LOOKAHEAD: usize = 256;

/// Windows code page names that `encoding_rs` does not recognise, with their encodings.
const CODE_PAGES: [(&str, &Encoding); 3] =
    [("cp932", encoding_rs::SHIFT_JIS), ("cp936", encoding_rs::GBK), ("cp950", encoding_rs::BIG5)];

pub(super) struct Value {
    pub(super) start: ShortBytes,
    /// Whether the value contains a `\]` followed by what looks like a complete property. If so,
    /// the author may have meant the value to end at that bracket.
    pub(super) may_hide_property: bool,
}

/// A reader for the property values of one SGF game, which tracks the game's text encoding.
pub(super) struct ValueReader {
    /// The encoding named by the game's `CA[]` property, if any.
    declared_encoding: Option<&'static Encoding>,
    /// Whether all of the game's values so far were valid UTF-8. A file that was converted to UTF-8
    /// often still names its old encoding in `CA[]`, so that encoding is used only once invalid
    /// UTF-8 has been seen.
    is_utf8: bool,
    /// The most recently read part of a value, up to and including a `]` or `\` byte.
    chunk: Vec<u8>,
}

impl ValueReader {
    /// Creates the value reader for the game whose root node is at the cursor, looking ahead for
    /// its `CA[]` property.
    pub(super) fn new<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let label =
            find_declared_encoding(&mut Lookahead::new(cursor))?.map(Encoding::output_encoding);
        // The encoding that `CA[]` names is normally used only once the text proves not to be
        // UTF-8. That never happens with ISO-2022-JP, which uses only ASCII bytes, so that encoding
        // is used from the start.
        let is_utf8 = label.is_none_or(Encoding::is_ascii_compatible);
        Ok(Self { declared_encoding: label, is_utf8, chunk: Vec::new() })
    }

    /// Decodes the bytes of a `value` from the game's encoding.
    pub(super) fn text<'a>(&self, value: &'a [u8]) -> Cow<'a, str> {
        let encoding =
            self.declared_encoding.filter(|_| !self.is_utf8).unwrap_or(encoding_rs::UTF_8);
        encoding.decode_without_bom_handling(value).0
    }

    /// Reads one property value, including its brackets. The cursor must be at the `[`.
    pub(super) fn read<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Value> {
        let place = cursor.place();
        let mut value = Value { start: ShortBytes::new(), may_hide_property: false };
        let mut decoder = None;
        let mut is_escaped = false;
        cursor.advance(1);
        loop {
            self.read_chunk(cursor, place)?;
            self.is_utf8 =
                self.is_utf8 && (self.chunk.is_ascii() || str::from_utf8(&self.chunk).is_ok());
            let is_syntax_byte = !self.ends_within_character(cursor, &mut decoder)?;
            let Some((&last, text)) = self.chunk.split_last() else { continue };
            value.start.extend(text.iter().copied().take(value.start.remaining_capacity()));
            let escapes_last = is_escaped && text.is_empty();
            if is_syntax_byte && last == b']' {
                if !escapes_last {
                    return Ok(value);
                }
                value.may_hide_property |= sees_property(cursor, 0)?;
            }
            _ = value.start.try_push(last);
            is_escaped = is_syntax_byte && last == b'\\' && !escapes_last;
        }
    }

    /// Reads input into `self.chunk`, up to and including the next `]` or `\` byte. `place` is the
    /// start of the value, for error messages.
    fn read_chunk<R: Read>(&mut self, cursor: &mut Cursor<R>, place: Place) -> Result<()> {
        self.chunk.clear();
        while cursor.byte_at(0)?.is_some() {
            let text = cursor.buffer.unread();
            let end = text.iter().position(|byte| b"]\\".contains(byte));
            let length = end.map_or(text.len(), |end| end + 1);
            if self.chunk.len() + length > MAX_CHUNK_BYTES
                || self.chunk.try_reserve(length).is_err()
            {
                return Err(ReadError::malformed(place, "this value has no `]` within 16 MiB"));
            }
            self.chunk.extend_from_slice(&text[..length]);
            cursor.advance(length);
            if end.is_some() {
                return Ok(());
            }
        }
        Err(ReadError::malformed(place, "the input ends before this value's `]`"))
    }

    /// Returns whether the `]` or `\` byte that ends `self.chunk` is really part of a multi-byte
    /// character. `decoder` carries the decoding state from earlier chunks of the same value.
    fn ends_within_character<R: Read>(
        &self,
        cursor: &mut Cursor<R>,
        decoder: &mut Option<Decoder>,
    ) -> Result<bool> {
        if self.is_utf8 {
            return Ok(false);
        }
        let Some(label) = self.declared_encoding else {
            // The text is not UTF-8 and names no encoding, so a `\` after a non-ASCII byte may be
            // an escape or the second byte of a character. It is taken as part of a character only
            // if `]` and a complete property follow it.
            let may_be_character = matches!(self.chunk[..], [.., 0x80..=0xFF, b'\\']);
            return Ok(may_be_character && cursor.starts_with(b"]")? && sees_property(cursor, 1)?);
        };
        let decoder = decoder.get_or_insert_with(|| label.new_decoder_without_bom_handling());
        let room = decoder.max_utf8_buffer_length(self.chunk.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        _ = decoder.decode_to_string(&self.chunk, &mut text, false);
        Ok(!text.ends_with([']', '\\']))
    }
}

/// Looks ahead through a game's root node for a `CA[]` property, which need not come first, and
/// returns the encoding that it names.
fn find_declared_encoding<R: Read>(
    ahead: &mut Lookahead<'_, R>,
) -> Result<Option<&'static Encoding>> {
    ahead.skip_while(|byte| byte.is_ascii_whitespace() || byte == b';')?;
    while ahead.byte()?.is_some_and(|byte| !b";()".contains(&byte)) {
        let start = ahead.offset;
        ahead.skip_while(|byte| byte != b']')?;
        if let Some(label) = ahead.passed()[start..].strip_prefix(b"CA[") {
            let code_page =
                CODE_PAGES.iter().find(|(name, _)| label.eq_ignore_ascii_case(name.as_bytes()));
            return Ok(Encoding::for_label(label).or(code_page.map(|it| it.1)));
        }
        ahead.offset += usize::from(ahead.byte()?.is_some());
        ahead.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    Ok(None)
}

/// Returns whether a complete property, such as `;B[hh]`, starts `offset` bytes ahead in the input.
/// The property's closing `]` must not be escaped. An escaped one shows that the text is only a
/// quotation inside an SGF comment.
fn sees_property<R: Read>(cursor: &mut Cursor<R>, offset: usize) -> Result<bool> {
    let mut end = offset;
    while end < PROPERTY_LOOKAHEAD && cursor.byte_at(end)?.is_some_and(|byte| byte != b']') {
        end += 1;
    }
    let text = &cursor.buffer.unread()[offset..end];
    let mut significant =
        text.iter().skip_while(|it| it.is_ascii_whitespace() || b";()".contains(it));
    let starts = matches!(
        [(); 3].map(|()| significant.next()),
        [Some(b'A'..=b'Z'), Some(b'['), _] | [Some(b'A'..=b'Z'), Some(b'A'..=b'Z'), Some(b'[')]
    );
    Ok(starts && !text.ends_with(b"\\"))
}
