//! Reads a property's value, from its `[` to its `]`.
//!
//! In Shift JIS, GBK and Big5, the second byte of a character may be that of `]` or `\`. So the text is
//! decoded to tell where a value ends, by the label in the game's `CA[]`.

use std::borrow::Cow;
use std::io::Read;

use arrayvec::ArrayVec;
use encoding_rs::{Decoder, Encoding};

use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::lookahead::Lookahead;

/// The start of a property's name or value: more than any that matters.
pub(super) type Short = ArrayVec<u8, 40>;

/// The most text of a value between two brackets or backslashes.
const MAX_PIECE_BYTES: usize = 16 << 20;

/// How far to look for a property after an escaped bracket.
const PROPERTY_LOOKAHEAD: usize = 256;

/// The names that Windows has for some encodings, and that the web's list of labels lacks.
const CODE_PAGES: [(&str, &Encoding); 3] =
    [("cp932", encoding_rs::SHIFT_JIS), ("cp936", encoding_rs::GBK), ("cp950", encoding_rs::BIG5)];

pub(super) struct Value {
    pub(super) start: Short,
    /// Whether a whole property follows a `\]` in it, so that the writer may have meant it to end there.
    pub(super) may_hide_property: bool,
}

/// Reads the values of one game.
pub(super) struct Values {
    /// What the game's `CA[]` names.
    label: Option<&'static Encoding>,
    /// Whether all text so far has been UTF-8. A file that was converted to it often keeps its old label,
    /// so the label counts from the first text that is not.
    is_utf8: bool,
    /// The text up to and with the next `]` or `\`.
    piece: Vec<u8>,
}

impl Values {
    /// For the game whose first node comes next at the cursor.
    pub(super) fn new<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        let label = find_label(&mut Lookahead::new(cursor))?.map(Encoding::output_encoding);
        // ISO-2022-JP has only ASCII bytes, so that it would pass for UTF-8.
        let is_utf8 = label.is_none_or(Encoding::is_ascii_compatible);
        Ok(Self { label, is_utf8, piece: Vec::new() })
    }

    /// The text of a value that has been read.
    pub(super) fn text<'a>(&self, value: &'a [u8]) -> Cow<'a, str> {
        let encoding = self.label.filter(|_| !self.is_utf8).unwrap_or(encoding_rs::UTF_8);
        encoding.decode_without_bom_handling(value).0
    }

    /// Reads the value whose `[` comes next.
    pub(super) fn read<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Value> {
        let place = cursor.place();
        let mut value = Value { start: Short::new(), may_hide_property: false };
        let (mut decoder, mut is_escaped) = (None, false);
        cursor.advance(1);
        loop {
            self.read_piece(cursor, place)?;
            self.is_utf8 =
                self.is_utf8 && (self.piece.is_ascii() || str::from_utf8(&self.piece).is_ok());
            let is_mark = !self.ends_within_character(cursor, &mut decoder)?;
            let Some((&last, text)) = self.piece.split_last() else { continue };
            value.start.extend(text.iter().copied().take(value.start.remaining_capacity()));
            let escapes_last = is_escaped && text.is_empty();
            if is_mark && last == b']' {
                if !escapes_last {
                    return Ok(value);
                }
                value.may_hide_property |= sees_property(cursor, 0)?;
            }
            _ = value.start.try_push(last);
            is_escaped = is_mark && last == b'\\' && !escapes_last;
        }
    }

    /// Reads the next piece of the value that starts at `place`.
    fn read_piece<R: Read>(&mut self, cursor: &mut Cursor<R>, place: Place) -> Result<()> {
        self.piece.clear();
        while cursor.byte_at(0)?.is_some() {
            let text = cursor.buffer.unread();
            let end = text.iter().position(|byte| b"]\\".contains(byte));
            let length = end.map_or(text.len(), |end| end + 1);
            if self.piece.len() + length > MAX_PIECE_BYTES
                || self.piece.try_reserve(length).is_err()
            {
                return Err(ReadError::malformed(place, "this value has no `]` within 16 MiB"));
            }
            self.piece.extend_from_slice(&text[..length]);
            cursor.advance(length);
            if end.is_some() {
                return Ok(());
            }
        }
        Err(ReadError::malformed(place, "the input ends before this value's `]`"))
    }

    /// Whether the last byte of the piece is part of a longer character. The value's `decoder` has had the
    /// pieces before it.
    fn ends_within_character<R: Read>(
        &self,
        cursor: &mut Cursor<R>,
        decoder: &mut Option<Decoder>,
    ) -> Result<bool> {
        if self.is_utf8 {
            return Ok(false);
        }
        let Some(label) = self.label else {
            // With no label, only a property after it shows that a `\]` is a character and a bracket.
            let may_be_character = matches!(self.piece[..], [.., 0x80..=0xFF, b'\\']);
            return Ok(may_be_character && cursor.sees(b"]")? && sees_property(cursor, 1)?);
        };
        let decoder = decoder.get_or_insert_with(|| label.new_decoder_without_bom_handling());
        let room = decoder.max_utf8_buffer_length(self.piece.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        _ = decoder.decode_to_string(&self.piece, &mut text, false);
        Ok(!text.ends_with([']', '\\']))
    }
}

/// The encoding that a `CA[]` names, in the first node `ahead`. It may stand after other properties.
fn find_label<R: Read>(ahead: &mut Lookahead<'_, R>) -> Result<Option<&'static Encoding>> {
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

/// Whether a property with its whole value starts `offset` bytes ahead, as in `;B[hh]`. Inside a comment,
/// its `]` would be escaped.
fn sees_property<R: Read>(cursor: &mut Cursor<R>, offset: usize) -> Result<bool> {
    let mut end = offset;
    while end < PROPERTY_LOOKAHEAD && cursor.byte_at(end)?.is_some_and(|byte| byte != b']') {
        end += 1;
    }
    let text = &cursor.buffer.unread()[offset..end];
    let mut marks = text.iter().skip_while(|it| it.is_ascii_whitespace() || b";()".contains(it));
    let starts = matches!(
        [(); 3].map(|()| marks.next()),
        [Some(b'A'..=b'Z'), Some(b'['), _] | [Some(b'A'..=b'Z'), Some(b'A'..=b'Z'), Some(b'[')]
    );
    Ok(starts && !text.ends_with(b"\\"))
}
