//! Builds the error message for an unexpected character where the judge's format requires a cell.

use std::io::Read;

use crate::read::advice::{
    NAME_MARKS, USE_REPLAY, ZERO_FOR_O, encoding_error, is_notation, quote_character,
};
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::ReadError;
use crate::text::escape::quote;

/// Returns the error for the digit or unknown character at the cursor, where a cell was expected.
#[cold]
pub(in crate::read) fn unknown_character<R: Read>(cursor: &mut Cursor<R>) -> ReadError {
    cursor.word().map_or_else(|unreadable| unreadable, |word| cursor.error(diagnose(&word)))
}

/// Returns a message that explains why the first character of `word` is not a valid cell, and how
/// to fix it.
fn diagnose(word: &[u8]) -> String {
    if let Some(cause) = encoding_error(word) {
        return cause;
    }
    let character = as_text(word).chars().next().unwrap_or_default();
    let whole = quote(word);
    let unknown = format!("unknown character {}", quote_character(character));
    let is_zero_or_mark = |&byte: &u8| byte == b'0' || Alphabet::USUAL.is_mark(byte);
    match character {
        _ if is_notation(word) => format!("expected cells, found {whole}: {USE_REPLAY}"),
        '0' if word.iter().all(is_zero_or_mark) => ZERO_FOR_O.to_owned(),
        '0'..='9' => format!(
            "expected cells, found {whole}: is a row missing, or are the edges numbered? If numbers \
             are marks, name them, as in `--marks 1,2,0`"
        ),
        '|' | '\u{2500}'..='\u{257F}' => {
            format!(
                "{unknown}: this file is in the judge's format, so write the board without grid lines"
            )
        }
        '"' | '\'' => {
            format!(
                "{unknown}: this file is in the judge's format, so write the cells without quotes"
            )
        }
        _ if character.is_ascii() => format!("{unknown}: a cell is `X`, `O` or `.`; {NAME_MARKS}"),
        _ => format!(
            "{unknown}: a cell is `X`, `O` or `.`; under a count or a header, `--marks` takes only ASCII"
        ),
    }
}
