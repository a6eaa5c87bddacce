//! Distinguishes a comment from a spreadsheet error, such as `#REF!`, that has replaced a move.
//! Both start with `#`.

use super::row::{CommentKind, Row};
use crate::text::decode::as_text;

/// Spreadsheet errors that are so well known that they are never treated as comments.
const WELL_KNOWN: [&str; 9] =
    ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#ERROR!", "#SPILL!"];

/// The forms of error code, all starting with `#`, that a spreadsheet may write in a cell instead
/// of its value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ErrorCode {
    /// A spreadsheet error name in any language: up to three capitals, as in `#NV`, or capitals and
    /// punctuation, as in `#WERT!`.
    Name,
    /// A spreadsheet error number, such as `#7`, which could also be a comment that gives a move
    /// number.
    Number,
    /// `####`, which a spreadsheet shows in a column that is too narrow. It could also be a
    /// decorative comment line.
    Hashes,
}

impl ErrorCode {
    fn of(word: &[u8]) -> Option<Self> {
        let word = as_text(word);
        let name = word.strip_prefix('#')?;
        let is_punctuation = |it: char| "/!?_¡¿".contains(it);
        if name.chars().all(|it| it == '#') {
            Some(Self::Hashes)
        } else if name.chars().all(char::is_uppercase) {
            (name.chars().count() < 4).then_some(Self::Name)
        } else if name
            .chars()
            .all(|it| it.is_uppercase() || it.is_ascii_digit() || is_punctuation(it))
        {
            let is_name = name.contains(is_punctuation) && name.contains(char::is_uppercase);
            Some(if is_name { Self::Name } else { Self::Number })
        } else {
            None
        }
    }
}

/// Decides whether the text that starts at the `#` in `row` is a comment, is a spreadsheet error
/// that has replaced a move, or could be either. It assumes that the record's notation allows a
/// move at that place in the line.
pub(super) fn comment_kind(row: &Row) -> CommentKind {
    let Some(first) = row.comment.first() else { return CommentKind::Ordinary };
    let text = row.text(first);
    match ErrorCode::of(text) {
        _ if WELL_KNOWN.iter().any(|error| text.starts_with(error.as_bytes())) => {
            CommentKind::SpreadsheetError
        }
        Some(code) if stands_for_move(code, row) => CommentKind::SpreadsheetError,
        Some(ErrorCode::Hashes) if text.len() < 4 => CommentKind::Ordinary,
        Some(_) if row.comment.len() == 1 => CommentKind::Unclear,
        _ => CommentKind::Ordinary,
    }
}

/// Returns whether the first word with a `#` in `row` stands where a move is expected, and so is a
/// spreadsheet error and not a comment. `code` says which form of error that word resembles.
fn stands_for_move(code: ErrorCode, row: &Row) -> bool {
    let [first, later @ ..] = &row.comment[..] else { return false };
    let Some(next) = later.first() else {
        let starts_field = row.words.last().is_none_or(|word| word.field < first.field);
        return match code {
            ErrorCode::Name => starts_field,
            ErrorCode::Number => row.words.is_empty(),
            ErrorCode::Hashes => row.text(first).len() > 1 && row.is_comma_after(first),
        };
    };
    if next.field == first.field && !row.is_comma_after(first) {
        // More words follow the `#` word in the same field, as they would in a comment. It counts
        // as a spreadsheet error only if it is a name such as `#NV`, and the following words look
        // like moves. Two words are checked where possible, because a comment may start with a
        // number too.
        return code == ErrorCode::Name
            && later.iter().take(2).all(|word| may_be_in_move_row(row.text(word)));
    }
    may_be_in_move_row(row.text(next))
        && match code {
            ErrorCode::Name => true,
            // Text such as `#8,8` is a commented-out move, not a spreadsheet error.
            ErrorCode::Number => !row.text(next)[0].is_ascii_digit(),
            // One or two `#` signs followed by a tab and a move are a commented-out move, not a
            // spreadsheet error.
            ErrorCode::Hashes => row.text(first).len() > 2 || row.is_comma_after(first),
        }
}

/// Returns whether `word` could appear in a row of moves: a number such as `8` or `3.`, a move such
/// as `h8`, or a spreadsheet error.
fn may_be_in_move_row(word: &[u8]) -> bool {
    match word {
        [b'#', ..] => ErrorCode::of(word).is_some(),
        [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..] => true,
        number => number.iter().all(|byte| byte.is_ascii_digit() || b".)-".contains(byte)),
    }
}
