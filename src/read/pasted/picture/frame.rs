//! The characters and lines that draw a picture's frame. A new style of frame goes here.

use crate::read::marks::{Legend, characters};
use crate::read::pasted::item::{Excerpt, Suspect, Suspicion};
use crate::read::pasted::lines::{ByteKinds, Line};

/// Whether `character` is an upright line between cells.
#[inline]
pub(in crate::read::pasted) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' | '｜')
}

#[inline]
pub(in crate::read::pasted) fn has_bar(line: Line<'_>) -> bool {
    let may_have_bar = line.bytes.may_have(ByteKinds::BAR | ByteKinds::NON_ASCII);
    may_have_bar && line.text.contains(is_bar)
}

/// Whether a separator line may have `character`.
#[inline]
fn is_drawing(character: char) -> bool {
    matches!(
        character,
        '-' | '=' | '_' | '+' | ':' | '*' | '~' | '|' | ' ' | '\t' | '—' | '─'..='╿'
    )
}

/// Whether the separator `line` is the bottom of a frame.
pub(super) fn is_bottom(line: &str) -> bool {
    line.trim_ascii_start().starts_with(['└', '╘', '╙', '╚', '┗', '┕', '╰'])
}

/// Whether `byte` is one of the usual marks of an empty cell that also draw lines.
#[inline]
pub(in crate::read) fn is_dash(byte: u8) -> bool {
    matches!(byte, b'-' | b'+' | b'_')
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
fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|character| matches!(character, ' ' | '\t') || is_bar(character))
        .filter(|piece| !piece.is_empty())
}

/// Whether each cell of `line` stands between underscores and bars, as in `_X_|___|_O_`.
pub(super) fn is_underlined(line: &str) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'_', _, .., b'_']);
    line.ends_with('_') && line.contains(is_bar) && line.trim().split(is_bar).all(is_cell)
}

/// Reads a separator or a comment as a row with an unknown mark, if it has the shape of one.
pub(in crate::read::pasted) fn as_suspect(line: Line<'_>, legend: &Legend) -> Option<Suspect> {
    let text = line.text;
    let is_one_word = pieces(text).nth(1).is_none();
    let cells = pieces(text).flat_map(characters);
    let odd_mark = cells.clone().find(|cell| !legend.knows(cell))?;
    let is_row = (is_one_word || pieces(text).all(|piece| piece.chars().count() == 1))
        && cells.clone().all(|cell| cell == odd_mark || legend.knows(cell));
    if !is_row {
        return None;
    }
    // Between bars there may also be cells that hold only spaces.
    let (count, fields) = (cells.clone().count(), text.split(is_bar).count());
    let has_known_mark = cells.clone().any(|cell| cell != odd_mark);
    // No program is known to print `=` for an empty cell, and many draw lines with it.
    if odd_mark == "=" && !has_known_mark {
        return None;
    }
    Some(Suspect {
        excerpt: Excerpt::new(line.place, text),
        widths: count..=count.max(fields),
        odd_mark: odd_mark.chars().next(),
        suspicion: if has_known_mark { Suspicion::Strong } else { Suspicion::Faint },
        ends_board: false,
    })
}
