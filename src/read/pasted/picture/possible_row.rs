//! Recognises a separator or a comment that may really be a row of a board.

use super::frame::{is_bar, pieces};
use crate::read::marks::{Legend, characters};
use crate::read::pasted::item::{Excerpt, Likelihood, PossibleRow};
use crate::read::pasted::lines::Line;

/// Checks whether a separator or comment line could be a row that uses one unknown mark, such as
/// `- | * | -`. If so, returns the details needed to warn about skipping the line.
pub(in crate::read::pasted) fn as_possible_row(
    line: Line<'_>,
    legend: &Legend,
) -> Option<PossibleRow> {
    let text = line.text;
    let is_one_word = pieces(text).nth(1).is_none();
    let cells = pieces(text).flat_map(characters);
    let unknown_mark = cells.clone().find(|cell| !legend.is_cell(cell))?;
    let is_row = (is_one_word || pieces(text).all(|piece| piece.chars().count() == 1))
        && cells.clone().all(|cell| cell == unknown_mark || legend.is_cell(cell));
    if !is_row {
        return None;
    }
    // `count` includes only cells that have a visible mark. With its blank cells, the row may be as
    // wide as the number of fields between its bars.
    let count = cells.clone().count();
    let fields = text.split(is_bar).count();
    let has_known_mark = cells.clone().any(|cell| cell != unknown_mark);
    // A line of nothing but `=` is not worth a warning: many programs draw lines with `=`, and none
    // is known to print it for an empty cell.
    if unknown_mark == "=" && !has_known_mark {
        return None;
    }
    Some(PossibleRow {
        excerpt: Excerpt::new(line.place, text),
        widths: count..=count.max(fields),
        unknown_mark: unknown_mark.chars().next(),
        likelihood: if has_known_mark { Likelihood::High } else { Likelihood::Low },
        ends_board: false,
    })
}
