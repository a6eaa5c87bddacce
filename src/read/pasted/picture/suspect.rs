//! Recognises a separator or a comment that may really be a row of a board.

use super::frame::{is_bar, pieces};
use crate::read::marks::{Legend, characters};
use crate::read::pasted::item::{Excerpt, Suspect, Suspicion};
use crate::read::pasted::lines::Line;

/// Checks whether a separator or comment line could be a row that uses one unknown mark, such as
/// `- | * | -`. If so, returns the details needed to warn about skipping the line.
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
    // Cells that hold only spaces are missing from `count`, so the row may be as wide as the number
    // of fields between its bars.
    let (count, fields) = (cells.clone().count(), text.split(is_bar).count());
    let has_known_mark = cells.clone().any(|cell| cell != odd_mark);
    // A line of nothing but `=` is not worth a warning: many programs draw lines with `=`, and none
    // is known to print it for an empty cell.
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
