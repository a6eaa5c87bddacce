//! The characters and lines that draw a picture's frame. A new style of frame goes here.

use crate::read::marks::{Legend, is_dash};

/// Whether `character` is an upright line between cells.
#[inline]
pub(in crate::read::pasted) const fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜')
}

/// Whether a separator line may have `character`.
#[inline]
pub(in crate::read::pasted) const fn is_drawing(character: char) -> bool {
    matches!(character, '-' | '=' | '_' | '+' | ':' | '*' | '~' | ' ' | '\t' | '—' | '─'..='╿')
        || character.is_ascii() && is_bar(character)
}

/// Whether the separator `line` is the bottom of a frame.
pub(super) fn is_bottom(line: &str) -> bool {
    line.trim_ascii_start().starts_with(['└', '╘', '╙', '╚', '┗', '┕', '╰'])
}

/// Whether `line` has only spaces and [dashes](is_dash).
#[inline]
pub(in crate::read) fn is_dashes(line: &str) -> bool {
    line.bytes().all(|byte| byte == b' ' || is_dash(byte))
}

/// Whether `line` is drawn across a picture, and could not be a row of known marks.
#[inline]
pub(in crate::read::pasted) fn is_separator(line: &str, legend: &Legend) -> bool {
    line.chars().all(is_drawing) && !could_be_row(line, legend)
}

fn could_be_row(line: &str, legend: &Legend) -> bool {
    if legend.is_named() && legend.has_stone(line) {
        return true;
    }
    let is_one_word = || pieces(line).nth(1).is_none();
    let has_joint = |piece: &str| piece.as_bytes().windows(2).any(|pair| pair == b"-+");
    // A `~` stands for the part of a board that is left out.
    pieces(line).all(|piece| {
        piece == "~"
            || legend.knows(piece)
            || !has_joint(piece) && legend.spells(piece) && is_one_word()
    })
}

/// The texts between a line's bars and spaces.
pub(super) fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|character| matches!(character, ' ' | '\t') || is_bar(character))
        .filter(|piece| !piece.is_empty())
}

/// Whether each cell of `line` stands between underscores and bars, as in `_X_|___|_O_`.
pub(super) fn is_underlined(line: &str) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'_', _, .., b'_']);
    line.ends_with('_') && line.contains(is_bar) && line.trim().split(is_bar).all(is_cell)
}
