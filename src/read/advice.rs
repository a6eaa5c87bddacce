//! Advice for error messages and warnings, which tells the user how to fix the input.

use super::titles::quote_title;
use crate::text::escape::{escape, quote};

pub(super) const ZERO_FOR_O: &str =
    "found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`";

pub(super) const NAME_MARKS: &str = "name other marks with `--marks X,O,EMPTY`";

pub(super) const SINGLE_MARKS: &str =
    "under a count or a header, `--marks` takes only single ASCII characters";

pub(super) const SPACE_FOR_EMPTY: &str = "if a space is an empty cell, use `--marks 'X,O, '`";

pub(super) const USE_REPLAY: &str = "for a game's moves, use `inarow replay`";

pub(super) const CROPPED: &str = "part of the board is left out: give the whole board";

pub(super) const MORE_AFTER_END: &str = "`end` is not the last line";

pub(super) const EMPTY_LINE_IN_BOARD: &str = "the empty line above this row ends a board that is not \
    whole: add the rows that are missing above it, or take the line out";

/// Returns the warning for a skipped `line` that would be a board row if the character `mark` were
/// accepted as a cell.
pub(super) fn skipped_row_warning(line: &str, mark: char) -> String {
    format!("skipped {}, which may be a row: {}", quote_title(line), name_mark(mark))
}

/// Returns advice on how to make the reader accept `character` as a cell.
pub(super) fn name_mark(character: char) -> String {
    format!("if `{}` is a mark, name it with `--marks`", escape(character.to_string().as_bytes()))
}

/// Returns an error message if `word` starts with invalid UTF-8 or a NUL byte, either of which
/// shows that the file is not UTF-8 text.
pub(super) fn encoding_error(word: &[u8]) -> Option<String> {
    let first = word.utf8_chunks().next()?;
    if first.valid().is_empty() {
        return Some(format!(
            "the byte `{}` is not text: save the file as UTF-8",
            escape(&word[..1])
        ));
    }
    let causes = "the input is binary, UTF-32, or UTF-16 without a byte order mark";
    (word[0] == 0).then(|| format!("found a NUL byte: {causes}"))
}

/// Quotes a character for a message. A non-ASCII character also gets its code point, because it may
/// look exactly like a valid mark.
pub(super) fn quote_character(character: char) -> String {
    let quoted = quote(character.to_string().as_bytes());
    if character.is_ascii() { quoted } else { format!("{quoted} (U+{:04X})", u32::from(character)) }
}

/// Returns whether `word` is one or more moves in Gomoku notation, as in `h8`, `h8i9` or `h8_i9`.
pub(super) fn is_notation(word: &[u8]) -> bool {
    let is_move = |text: &[u8]| {
        let number = text.split_first().filter(|(letter, _)| letter.is_ascii_alphabetic());
        matches!(number, Some((_, [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'])))
    };
    let moves = word.split(|&byte| byte == b'_' || byte == b'-');
    let mut moves = moves.flat_map(|text| text.chunk_by(|_, next| next.is_ascii_digit()));
    moves.next().is_some_and(is_move) && moves.all(is_move)
}
