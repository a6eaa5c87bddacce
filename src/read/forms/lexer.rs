//! The tokens of JSON, and of lists as Python, numpy, Java and JavaScript print them.

use std::io::Read;

use super::lines::push_lossy;
use super::row::{MAX_CELL_BYTES, MAX_CELLS, cell_too_long};
use crate::read::marks::EMOJI_STYLE;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// With the bracket that will close it.
    Open(u8),
    /// The start of an object.
    Brace,
    /// A name and its `(`, as in `array(`.
    Call,
    Close(u8),
    Comma,
    Colon,
    Word,
    Quoted,
    End,
}

#[derive(Default)]
pub(super) struct Lexer {
    /// The text of the last word or string.
    pub(super) text: String,
    bytes: Vec<u8>,
}

impl Lexer {
    pub(super) fn next<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<(Place, Token)> {
        let byte = loop {
            match cursor.byte_at(0)? {
                Some(b' ' | b'\t') => cursor.advance_columns(1),
                Some(b'\r' | b'\n') => cursor.advance(1),
                Some(0xC2) if cursor.sees("\u{A0}".as_bytes())? => cursor.advance(2),
                Some(b'/') if cursor.sees(b"//")? => cursor.skip_comment()?,
                Some(b'#') if cursor.sees(b"# ")? => cursor.skip_comment()?,
                Some(byte) => break byte,
                None => return Ok((cursor.place(), Token::End)),
            }
        };
        let place = cursor.place();
        let token = match byte {
            b'[' => Token::Open(b']'),
            b'(' => Token::Open(b')'),
            b'{' if is_braced_list(cursor)? => Token::Open(b'}'),
            b'{' => Token::Brace,
            b']' | b')' | b'}' => Token::Close(byte),
            b',' => Token::Comma,
            b':' => Token::Colon,
            b'"' | b'\'' => return self.string(cursor, byte).map(|()| (place, Token::Quoted)),
            _ => return self.word(cursor).map(|token| (place, token)),
        };
        cursor.advance_columns(1);
        Ok((place, token))
    }

    fn word<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Token> {
        let mut length = 1;
        let ends = |byte| {
            matches!(
                byte,
                b' ' | b'\t'
                    | b'\r'
                    | b'\n'
                    | b','
                    | b':'
                    | b'"'
                    | b'\''
                    | b'['
                    | b']'
                    | b'('
                    | b')'
                    | b'{'
                    | b'}'
            )
        };
        while cursor.byte_at(length)?.is_some_and(|byte| !ends(byte)) {
            length += 1;
            if length > MAX_CELL_BYTES {
                return Err(cell_too_long(cursor.place()));
            }
        }
        self.text.clear();
        match &cursor.buffer.unread()[..length] {
            // Java prints this for a `char` that was never set.
            [0] => {}
            word => push_lossy(&mut self.text, word),
        }
        let is_call = cursor.byte_at(length)? == Some(b'(');
        cursor.advance(length + usize::from(is_call));
        Ok(if is_call { Token::Call } else { Token::Word })
    }

    /// A string may be a whole board, and so is as long as one.
    fn string<R: Read>(&mut self, cursor: &mut Cursor<R>, quote: u8) -> Result<()> {
        let place = cursor.place();
        let refuse = |cause: &str| ReadError::malformed(place, cause);
        let (mut escaping, mut has_escapes) = (false, false);
        self.bytes.clear();
        cursor.advance_columns(1);
        // Most strings are short and plain, and are taken at once.
        let is_plain =
            |&&byte: &&u8| byte != quote && byte != b'\\' && (b' '..=b'~').contains(&byte);
        let text = cursor.buffer.unread();
        let (plain, rest) = text.split_at(text.iter().take_while(is_plain).count());
        if rest.first() == Some(&quote) {
            self.text.clear();
            push_lossy(&mut self.text, plain);
            cursor.advance_columns(self.text.len() + 1);
            return Ok(());
        }
        loop {
            let byte = cursor.byte_at(0)?.filter(|byte| !b"\r\n".contains(byte));
            let byte = byte.ok_or_else(|| refuse("a string is not closed on its line"))?;
            cursor.advance(1);
            if byte == quote && !escaping {
                break;
            }
            if self.bytes.len() == MAX_CELLS {
                return Err(refuse(&format!("a string is longer than {MAX_CELLS} bytes")));
            }
            escaping = byte == b'\\' && !escaping;
            has_escapes |= escaping;
            self.bytes.push(byte);
        }
        self.text.clear();
        push_lossy(&mut self.text, &self.bytes);
        // Escapes that JSON lacks stay as they are: no mark has them, but another key's value may.
        if has_escapes && let Ok(text) = serde_json::from_str(&format!("\"{}\"", self.text)) {
            self.text = text;
        }
        if !self.text.is_ascii() {
            self.text.retain(|character| character != EMOJI_STYLE);
        }
        Ok(())
    }
}

/// Whether the brace at the cursor starts a list, as in C and Java, and not an object.
fn is_braced_list<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let mut at = 1;
    while at < MAX_CELL_BYTES && cursor.byte_at(at)?.is_some_and(|it| it.is_ascii_whitespace()) {
        at += 1;
    }
    Ok(match cursor.byte_at(at)? {
        Some(b'{' | b'-') => true,
        Some(b'0'..=b'9') => cursor.byte_at(at + 1)? != Some(b':'),
        // One character in quotes is a cell, unless a colon follows.
        quote @ Some(b'"' | b'\'') => {
            cursor.byte_at(at + 2)? == quote && matches!(cursor.byte_at(at + 3)?, Some(b',' | b'}'))
        }
        _ => false,
    })
}
