//! Tells a spreadsheet's error, which stands where a move was, from the comment that it looks like.

use super::row::{CommentKind, Row};
use crate::text::decode::as_text;

/// These are never the start of a comment.
const WELL_KNOWN: [&str; 9] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!"];

/// The words with a `#` that a spreadsheet may put in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Code {
    /// An error's name in some language: up to three capitals, as in `#NV`, or capitals and marks, as in
    /// `#WERT!`.
    Name,
    /// An error's number, as in `#7`. It may as well be the number of a move.
    Number,
    /// `####`, for a column that is too narrow. It may as well be a ruler.
    Hashes,
}

impl Code {
    fn of(word: &[u8]) -> Option<Self> {
        let word = as_text(word);
        let name = word.strip_prefix('#')?;
        let is_mark = |it: char| "/!?_¡¿".contains(it);
        if name.chars().all(|it| it == '#') {
            Some(Self::Hashes)
        } else if name.chars().all(char::is_uppercase) {
            (name.chars().count() < 4).then_some(Self::Name)
        } else if name.chars().all(|it| it.is_uppercase() || it.is_ascii_digit() || is_mark(it)) {
            let is_name = name.contains(is_mark) && name.contains(char::is_uppercase);
            Some(if is_name { Self::Name } else { Self::Number })
        } else {
            None
        }
    }
}

/// What the comment of `row` is, if a move could stand in its place.
pub(super) fn comment_kind(row: &Row) -> CommentKind {
    let Some(first) = row.comment.first() else { return CommentKind::Remark };
    let text = row.text(first);
    match Code::of(text) {
        _ if WELL_KNOWN.iter().any(|error| text.starts_with(error.as_bytes())) => {
            CommentKind::Error
        }
        Some(code) if stands_for_move(code, row) => CommentKind::Error,
        Some(Code::Hashes) if text.len() < 4 => CommentKind::Remark,
        Some(_) if row.comment.len() == 1 => CommentKind::Unclear,
        _ => CommentKind::Remark,
    }
}

/// Whether the `code` that starts the comment of `row` stands where a move would.
fn stands_for_move(code: Code, row: &Row) -> bool {
    let [first, later @ ..] = &row.comment[..] else { return false };
    let Some(next) = later.first() else {
        let starts_field = row.words.last().is_none_or(|word| word.field < first.field);
        return match code {
            Code::Name => starts_field,
            Code::Number => row.words.is_empty(),
            Code::Hashes => row.text(first).len() > 1 && row.is_comma_after(first),
        };
    };
    if next.field == first.field && !row.is_comma_after(first) {
        // A remark may start with a number too, so two words must look like moves.
        return code == Code::Name && later.iter().take(2).all(|word| is_entry(row.text(word)));
    }
    is_entry(row.text(next))
        && match code {
            Code::Name => true,
            // `#8,8` is a move that was struck out.
            Code::Number => !row.text(next)[0].is_ascii_digit(),
            // So is `#` and a tab before a move.
            Code::Hashes => row.text(first).len() > 2 || row.is_comma_after(first),
        }
}

/// Whether `word` may stand in a row of moves, as `8`, `3.`, `h8` and another error may.
fn is_entry(word: &[u8]) -> bool {
    match word {
        [b'#', ..] => Code::of(word).is_some(),
        [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..] => true,
        number => number.iter().all(|byte| byte.is_ascii_digit() || b".)-".contains(byte)),
    }
}
