//! The message for a character that stands where the judge's format needs a cell.

use std::io::Read;

use crate::read::advice::{
    NAME_MARKS, USE_REPLAY, ZERO_FOR_O, is_notation, not_text, quote_character,
};
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::ReadError;
use crate::text::escape::quote;

/// The error for the digit or the unknown character at the cursor.
#[cold]
pub(in crate::read) fn unknown_character<R: Read>(cursor: &mut Cursor<R>) -> ReadError {
    cursor.word().map_or_else(|unreadable| unreadable, |word| cursor.error(diagnose(&word)))
}

/// Explains the first character of `word`.
fn diagnose(word: &[u8]) -> String {
    if let Some(cause) = not_text(word) {
        return cause;
    }
    let character = as_text(word).chars().next().unwrap_or_default();
    let (whole, unknown) =
        (quote(word), format!("unknown character {}", quote_character(character)));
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
