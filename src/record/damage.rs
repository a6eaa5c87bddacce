//! Tells a spreadsheet's error, which stands where a move was, from the comment that it looks like.

use std::io::Read;

use crate::text::cursor::Cursor;
use crate::text::decode::as_text;
use crate::text::error::Result;
use crate::text::escape::quote;

/// How much of a line is looked at, to tell what it is.
pub(super) const LOOKAHEAD: usize = 256;

/// These are never the start of a comment.
const WELL_KNOWN: [&str; 9] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!"];

const SEPARATORS: [char; 5] = [',', ';', '\t', ' ', '\x1A'];

/// Where a `#` stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    /// Before any move of its line.
    Row,
    /// After a move, in a field of its own.
    Field,
    /// After a move and a space.
    Margin,
}

/// What a `#` and the rest of its word are.
enum Code {
    /// `####`: a column too narrow for its numbers.
    Hashes,
    /// Capitals and marks, as in `#WERT!`.
    Marked,
    /// Up to three capitals, as in `#NV`.
    Short,
    /// Capitals and digits of any other kind.
    Odd,
}

impl Code {
    fn of(word: &str) -> Option<Self> {
        let (name, is_mark) = (word.trim_start_matches('#'), |it: char| "/!?_¡¿".contains(it));
        let is_code = |it: char| it.is_uppercase() || it.is_ascii_digit() || is_mark(it);
        if name.is_empty() {
            Some(Self::Hashes)
        } else if word.len() > name.len() + 1 || !name.chars().all(is_code) {
            None
        } else if name.chars().all(char::is_alphabetic) {
            (name.chars().count() < 4).then_some(Self::Short)
        } else if name.contains(is_mark) && name.contains(char::is_alphabetic) {
            Some(Self::Marked)
        } else {
            Some(Self::Odd)
        }
    }
}

/// Refuses the comment at the cursor, if it is a spreadsheet's error. Otherwise it says whether it
/// may be one all the same, which only the lines around it can show.
pub(super) fn refuse_damage<R: Read>(cursor: &mut Cursor<R>, slot: Slot) -> Result<bool> {
    let length = cursor.line_length(0, LOOKAHEAD)?;
    let line = as_text(&cursor.buffer.unread()[..length]).into_owned();
    let (word, rest) = line.split_at(line.find(SEPARATORS).unwrap_or(line.len()));
    if !is_damage(word, rest, slot) {
        let is_code =
            Code::of(word).is_some() && (word.len() > 3 || word.contains(char::is_alphanumeric));
        return Ok(is_code && words(rest).next().is_none());
    }
    let error =
        cursor.error(format_args!("found the spreadsheet error {}", quote(word.as_bytes())));
    Err(error.with_advice("if it is a comment, write a space after the `#`"))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

fn is_damage(word: &str, rest: &str, slot: Slot) -> bool {
    let next = words(rest).next();
    let has_comma = rest.starts_with([',', ';']);
    let ends_field = has_comma || rest.starts_with('\t') && word.len() > 2;
    // A remark may start with a number too, so after a space two words must look like moves.
    let goes_on = next.is_some() && words(rest).take(if ends_field { 1 } else { 2 }).all(is_entry);
    let is_in_row = goes_on || next.is_none() && slot != Slot::Margin;
    match Code::of(word) {
        _ if WELL_KNOWN.iter().any(|error| word.starts_with(error)) => true,
        None => false,
        // Alone, it is a ruler.
        Some(Code::Hashes) => ends_field && goes_on || has_comma && next.is_none() && word != "#",
        Some(Code::Marked) => is_in_row || ends_field && !rest[1..].starts_with(' '),
        Some(Code::Short) => is_in_row,
        // `#8,8` is a move that was struck out, and `h8,#1` a move and its number.
        Some(Code::Odd) => match next {
            Some(next) => {
                ends_field && goes_on && !next.starts_with(|it: char| it.is_ascii_digit())
            }
            None => slot == Slot::Row,
        },
    }
}

/// Whether `word` may stand in a row of moves: as `8`, `3.`, `h8` and another error may.
fn is_entry(word: &str) -> bool {
    match word.as_bytes() {
        [b'#', ..] => Code::of(word).is_some(),
        [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..] => true,
        number => number.iter().all(|byte| byte.is_ascii_digit() || b".)-".contains(byte)),
    }
}
