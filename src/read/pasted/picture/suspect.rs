//! Recognises a separator or a comment that may really be a row.

use super::frame::{is_bar, pieces};
use crate::read::marks::{Legend, characters};
use crate::read::pasted::item::{Excerpt, Suspect, Suspicion};
use crate::read::pasted::lines::Line;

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
