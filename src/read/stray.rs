//! Says what a character that is not a cell probably is.

use std::io::Read;

use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::ReadError;
use crate::text::escape::{escape, quote};

pub(super) const ZERO_FOR_O: &str = "found the digit `0` (zero) where the letter `O` is needed";

/// The error for a digit or an unknown character at the cursor, where a cell could stand.
#[cold]
pub(super) fn stray<R: Read>(cursor: &mut Cursor<R>) -> ReadError {
    cursor.word().map_or_else(|unreadable| unreadable, |word| cursor.error(diagnose(&word)))
}

/// Explains the first character of `word`, which is not empty.
pub(super) fn diagnose(word: &[u8]) -> String {
    debug_assert!(!word.is_empty());
    let Some(character) = word.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next())
    else {
        return format!("the byte `{}` is not text: save the file as UTF-8", escape(&word[..1]));
    };
    let shown = quote(character.to_string().as_bytes());
    match character {
        '\0' => {
            "found a NUL byte: the input is binary, UTF-32, or UTF-16 without a byte order mark"
                .to_owned()
        }
        '0' if word.iter().all(|&byte| byte == b'0' || Symbol::of(byte) == Symbol::Cell) => {
            ZERO_FOR_O.to_owned()
        }
        '0'..='9' => format!(
            "expected cells, found {}: is a row missing, or are the edges numbered?",
            quote(word)
        ),
        '|' | '\u{2500}'..='\u{257F}' => {
            format!("unknown character {shown}: write the board without grid lines")
        }
        '"' | '\'' => format!("unknown character {shown}: write the cells without quotes"),
        ..='\x7F' => format!("unknown character {shown}: a cell is `X`, `O` or `.`"),
        _ => format!(
            "unknown character {shown} (U+{:04X}): a cell is `X`, `O` or `.`",
            u32::from(character)
        ),
    }
}
