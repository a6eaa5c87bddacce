//! Says what a character that is not a cell probably is.

use std::io::Read;

use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::error::ReadError;
use crate::text::escape::{escape, quote};

pub(super) const ZERO_FOR_O: &str = "found the digit `0` (zero) where the letter `O` is needed";

pub(super) const NAME_MARKS: &str = "name other marks with `--marks X,O,EMPTY`";

pub(super) const SPACE_FOR_EMPTY: &str = "if a space is an empty cell, use `--marks 'X,O, '`";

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
    const CELLS: &str = "a cell is `X`, `O` or `.`";
    let shown = quote(character.to_string().as_bytes());
    match character {
        _ if resembles_record(word) => {
            format!("{} looks like a game's moves: use `inarow replay`", quote(word))
        }
        '\0' => {
            "found a NUL byte: the input is binary, UTF-32, or UTF-16 without a byte order mark"
                .to_owned()
        }
        '0' if word.iter().all(|&byte| byte == b'0' || Alphabet::USUAL.cell(byte) != 0) => {
            ZERO_FOR_O.to_owned()
        }
        '0'..='9' => format!(
            "expected cells, found {}: is a row missing, or are the edges numbered?",
            quote(word)
        ),
        '|' | '\u{2500}'..='\u{257F}' => {
            format!(
                "unknown character {shown}: under a count or a header, write the board without grid lines"
            )
        }
        '"' | '\'' => format!(
            "unknown character {shown}: under a count or a header, write the cells without quotes"
        ),
        ..='\x7F' => format!("unknown character {shown}: {CELLS}; {NAME_MARKS}"),
        _ => format!(
            "unknown character {shown} (U+{:04X}): {CELLS}; {NAME_MARKS}",
            u32::from(character)
        ),
    }
}

/// Whether `word` starts as `h8i9`, `h8_i9` or a Gomocup file does.
fn resembles_record(word: &[u8]) -> bool {
    let is_move = |text: &[u8]| matches!(text, [b'a'..=b'z' | b'A'..=b'Z', b'1'..=b'9', ..]);
    let moves = (0..word.len()).filter(|&at| is_move(&word[at..])).count();
    is_move(word) && moves > 1 || word.eq_ignore_ascii_case(b"Piskvorky")
}
