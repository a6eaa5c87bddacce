//! Splits text into the tokens of JSON, and of lists as Python, numpy, Java and JavaScript print
//! them.

use std::io::Read;

use crate::read::marks::VARIATION_SELECTOR;
use crate::read::pasted::limits::{Limit, MAX_CELL_BYTES, MAX_CELLS};
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// The opening bracket of a list. The byte is the closing bracket that must match it.
    OpenList(u8),
    OpenObject,
    /// A function name together with its `(`, as in `array(`.
    OpenCall,
    Close(u8),
    Comma,
    Colon,
    Word,
    String,
    End,
}

/// A lookup table of the bytes that end an unquoted word.
pub(super) const ENDS_WORD: [bool; 256] = {
    let bytes = b" \t\r\n,:\"'[](){}";
    let mut table = [false; 256];
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Lexer {
    /// The text of the last word token, or the contents of the last string token without the
    /// quotes.
    pub(super) text: Vec<u8>,
}

impl Lexer {
    #[inline(always)]
    pub(super) fn next<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<(Place, Token)> {
        let Some(byte) = skip_space(cursor)? else { return Ok((cursor.place(), Token::End)) };
        let place = cursor.place();
        let token = match byte {
            b'[' => Token::OpenList(b']'),
            b'(' => Token::OpenList(b')'),
            b'{' if is_braced_list(cursor)? => Token::OpenList(b'}'),
            b'{' => Token::OpenObject,
            b']' | b')' | b'}' => Token::Close(byte),
            b',' => Token::Comma,
            b':' => Token::Colon,
            b'"' | b'\'' => return self.string(cursor, byte).map(|()| (place, Token::String)),
            _ => return self.word(cursor).map(|token| (place, token)),
        };
        cursor.advance_columns(1);
        Ok((place, token))
    }

    fn word<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Token> {
        let mut length = 1;
        while cursor.byte_at(length)?.is_some_and(|byte| !ENDS_WORD[usize::from(byte)]) {
            length += 1;
            if length > MAX_CELL_BYTES {
                return Err(Limit::CellBytes.error(cursor.place()));
            }
        }
        self.text.clear();
        match &cursor.buffer.unread()[..length] {
            // Java prints a NUL byte for a `char` that was never set. Such a byte becomes a token
            // with no text, which is read as an empty cell.
            [0] => {}
            word => self.text.extend(word),
        }
        let is_call = cursor.byte_at(length)? == Some(b'(');
        cursor.advance(length + usize::from(is_call));
        Ok(if is_call { Token::OpenCall } else { Token::Word })
    }

    #[inline(always)]
    fn string<R: Read>(&mut self, cursor: &mut Cursor<R>, quote: u8) -> Result<()> {
        self.text.clear();
        let Some(plain) = plain_string(&cursor.buffer.unread()[1..], quote) else {
            return self.string_slow_path(cursor, quote);
        };
        self.text.extend(plain);
        cursor.advance_columns(self.text.len() + 2);
        Ok(())
    }

    /// Reads a quoted string into `self.text` byte by byte. This slow path handles escapes,
    /// non-ASCII text and strings that are not yet wholly in the buffer.
    fn string_slow_path<R: Read>(&mut self, cursor: &mut Cursor<R>, quote: u8) -> Result<()> {
        let place = cursor.place();
        let (mut is_escaped, mut has_escapes) = (false, false);
        cursor.advance_columns(1);
        loop {
            let Some(byte) = cursor.byte_at(0)?.filter(|byte| !b"\r\n".contains(byte)) else {
                return Err(ReadError::malformed(place, "a string is not closed on its line"));
            };
            cursor.advance(1);
            if byte == quote && !is_escaped {
                break;
            }
            if self.text.len() == MAX_CELLS {
                return Err(Limit::StringBytes.error(place));
            }
            is_escaped = byte == b'\\' && !is_escaped;
            has_escapes |= is_escaped;
            self.text.push(byte);
        }
        // A string whose escapes are not valid JSON is kept as written, and causes no error,
        // because it may be the value of a key that has nothing to do with the board.
        if has_escapes
            && let Ok(text) = serde_json::from_slice(&[b"\"", &self.text[..], b"\""].concat())
        {
            self.text = String::into_bytes(text);
        }
        if !self.text.is_ascii() {
            self.text = as_text(&self.text).replace(VARIATION_SELECTOR, "").into_bytes();
        }
        Ok(())
    }
}

/// Returns the part of `text` before the first `quote`. Returns `None` if there is no `quote`, or
/// if that part has a backslash or anything but printable ASCII.
#[inline]
pub(super) fn plain_string(text: &[u8], quote: u8) -> Option<&[u8]> {
    let is_plain = |byte: u8| byte != quote && byte != b'\\' && (b' '..=b'~').contains(&byte);
    let length = text.iter().position(|&byte| !is_plain(byte))?;
    (text[length] == quote).then(|| &text[..length])
}

/// Skips whitespace and comments, and returns the next byte without consuming it.
#[inline(always)]
fn skip_space<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    let line = cursor.place().line;
    loop {
        match cursor.byte_at(0)? {
            Some(b' ' | b'\t') => cursor.advance_columns(1),
            Some(b'\r' | b'\n') => cursor.advance(1),
            // A `>` at the start of a line is skipped, because emails put it before each quoted
            // line.
            Some(b'>') if cursor.place().line > line && is_quotation(cursor)? => cursor.advance(1),
            Some(0xC2) if cursor.starts_with("\u{A0}".as_bytes())? => cursor.advance(2),
            Some(b'/') if cursor.starts_with(b"//")? => cursor.skip_comment()?,
            Some(b'#') if cursor.starts_with(b"# ")? => cursor.skip_comment()?,
            byte => return Ok(byte),
        }
    }
}

/// Returns whether the `>` at the cursor looks like the prefix of a quoted line in an email: it is
/// followed by a space, another `>` or the end of the line.
pub(super) fn is_quotation<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    Ok(cursor.byte_at(1)?.is_none_or(|next| b" >\r\n".contains(&next)))
}

/// Returns whether the `{` at the cursor starts a list, as in C and Java, rather than an object.
fn is_braced_list<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let is_space = |byte: u8| byte.is_ascii_whitespace() || byte == b'>';
    let mut at = 1;
    while at < MAX_CELL_BYTES && cursor.byte_at(at)?.is_some_and(is_space) {
        at += 1;
    }
    Ok(match cursor.byte_at(at)? {
        Some(b'{' | b'-') => true,
        Some(b'0'..=b'9') => cursor.byte_at(at + 1)? != Some(b':'),
        // If the `{` is followed by one character in quotes and then `,` or `}`, as in
        // `{'X', 'O'}`, it starts a list of cells. In an object, a colon would follow the quotes.
        quote @ Some(b'"' | b'\'') => {
            cursor.byte_at(at + 2)? == quote && matches!(cursor.byte_at(at + 3)?, Some(b',' | b'}'))
        }
        _ => false,
    })
}
