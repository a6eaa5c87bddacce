//! Recognises the characters and lines that draw a picture's frame. Add any new style of frame
//! here.

use crate::read::marks::{Legend, is_dash};

/// Returns whether `character` is a vertical bar that may stand between cells.
#[inline]
pub(in crate::read::pasted) const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜')
}

/// Returns whether `character` may occur in a separator line, such as `+---+---+`.
#[inline]
pub(in crate::read::pasted) const fn is_drawing(character: char) -> bool {
    matches!(character, '-' | '=' | '_' | '+' | ':' | '*' | '~' | ' ' | '\t' | '—' | '─'..='╿')
        || character.is_ascii() && is_bar(character)
}

/// Returns whether the separator `line` starts with a bottom-left corner, such as `└`.
pub(super) fn is_bottom(line: &str) -> bool {
    line.trim_ascii_start().starts_with(['└', '╘', '╙', '╚', '┗', '┕', '╰'])
}

/// Returns whether `line` has only spaces and [dashes](is_dash) (`-`, `_` or `+`).
#[inline]
pub(in crate::read) fn is_dashes(line: &str) -> bool {
    line.bytes().all(|byte| byte == b' ' || is_dash(byte))
}

/// Returns whether `line` is a horizontal line drawn across a picture, and cannot be a row of known
/// marks.
#[inline]
pub(in crate::read::pasted) fn is_separator(line: &str, legend: &Legend) -> bool {
    line.chars().all(is_drawing) && !could_be_row(line, legend)
}

fn could_be_row(line: &str, legend: &Legend) -> bool {
    if legend.has_custom_marks() && legend.has_stone(line) {
        return true;
    }
    let is_one_word = || pieces(line).nth(1).is_none();
    let has_joint = |piece: &str| piece.as_bytes().windows(2).any(|pair| pair == b"-+");
    // `--explain` prints `~` where it leaves out part of a large board. A lone `~` therefore counts
    // as a cell rather than as part of a separator.
    pieces(line).all(|piece| {
        piece == "~"
            || legend.is_cell(piece)
            || !has_joint(piece) && legend.is_all_marks(piece) && is_one_word()
    })
}

/// Splits `line` at vertical bars, spaces and tabs, and yields the pieces that are not empty.
pub(super) fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|character| matches!(character, ' ' | '\t') || is_bar(character))
        .filter(|piece| !piece.is_empty())
}

/// Returns whether `line` has bars and every cell in it has an underscore on both sides, as in
/// `_X_|___|_O_`.
pub(super) fn is_underlined(line: &str) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'_', _, .., b'_']);
    line.ends_with('_') && line.contains(is_bar) && line.trim().split(is_bar).all(is_cell)
}
