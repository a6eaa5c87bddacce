//! The ways to take the columns of a block: which at its sides are frame, padding or labels.

use arrayvec::ArrayVec;

use super::labels::are_labels;
use super::row::{Row, Split};
use crate::grid::geometry::Size;
use crate::read::marks::Mark;

/// `count` columns, from `start`, `step` apart.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) start: usize,
    pub(super) count: usize,
    pub(super) step: usize,
    /// It leaves out a column of labels.
    pub(super) numbered: bool,
    /// It leaves out an empty column that may be one of cells.
    pub(super) guessed: bool,
}

/// Whether the outer column is dropped, at the left and at the right.
type Cut = [bool; 2];

const NEITHER: Cut = [false, false];
const LEFT: Cut = [true, false];
const RIGHT: Cut = [false, true];
const BOTH: Cut = [true, true];

impl Columns {
    fn all(count: usize) -> Self {
        Self { start: 0, count, step: 1, numbered: false, guessed: false }
    }

    fn without(self, [left, right]: Cut) -> Self {
        let count = self.count.saturating_sub(usize::from(left) + usize::from(right));
        Self { start: self.start + usize::from(left), count, ..self }
    }
}

/// The choices for `rows`, the likeliest first. Labels above them may have `counted` the columns.
pub(super) fn choices(rows: &[&Row], size: Option<Size>, counted: bool) -> ArrayVec<Columns, 16> {
    let mut choices = ArrayVec::new();
    let Some(first) = rows.first() else { return choices };
    if rows.iter().any(|row| row.split == Split::Loose) {
        choices.extend(spaced(rows, size));
        return choices;
    }
    let margins = margins(rows, size.is_some() || counted);
    for &margin in margins {
        let inner = Columns::all(first.len()).without(margin);
        choices.push(Columns { guessed: margins[0] == NEITHER && margin != NEITHER, ..inner });
        // Labels beside a frame have a bar between them and the cells.
        let last = (inner.start + inner.count).saturating_sub(1);
        let labels: &[Cut] = match [inner.start, last].map(|index| has_labels(rows, index)) {
            NEITHER => &[],
            LEFT => &[LEFT],
            RIGHT => &[RIGHT],
            BOTH => &[LEFT, RIGHT, BOTH],
        };
        choices.extend(labels.iter().map(|&cut| Columns { numbered: true, ..inner.without(cut) }));
    }
    choices
}

/// Where a space is an empty cell, up to two more may stand between cells.
fn spaced(rows: &[&Row], size: Option<Size>) -> impl Iterator<Item = Columns> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    (1..=3).map(move |step| {
        // Editors trim the spaces at the ends of lines.
        let least = size.map_or(0, |size| (size.cols() - 1) * step + 1);
        Columns { step, ..Columns::all(width.max(least).div_ceil(step)) }
    })
}

/// Which empty outer columns may lie outside the board, the likeliest choice first.
fn margins(rows: &[&Row], is_width_known: bool) -> &'static [Cut] {
    let (width, split) = (rows[0].len(), rows[0].split);
    if !matches!(split, Split::Bars | Split::Fields) || width == 1 {
        return &[NEITHER];
    }
    let [left_wall, right_wall] = [0, 1].map(|side| rows.iter().any(|row| row.walls[side]));
    let shows_empty = || rows.iter().any(|row| row.has(|mark| mark == Mark::Empty));
    let is_numbered = || has_labels(rows, 0);
    match [0, width - 1].map(|index| is_blank(rows, index)) {
        NEITHER => &[NEITHER],

        // The width will choose.
        BOTH if is_width_known && left_wall => &[BOTH, LEFT, NEITHER],
        BOTH if is_width_known => &[NEITHER, BOTH, RIGHT, LEFT],
        LEFT if is_width_known => &[LEFT, NEITHER],

        // `| X | O |`, and `| X |   ` with a wall at the left alone.
        BOTH if left_wall && right_wall => &[BOTH],
        BOTH if left_wall => &[LEFT, BOTH],
        LEFT if left_wall => &[LEFT],

        // `,X,.,`: a board that marks its empty cells has no blank ones.
        BOTH if shows_empty() => &[BOTH],
        LEFT if shows_empty() => &[LEFT],
        RIGHT if shows_empty() && !is_width_known => &[RIGHT],

        // `  | X | O |` may be indented, have lost its last spaces, or have a bar after each cell.
        BOTH if right_wall => &[NEITHER, BOTH, RIGHT],
        // `1 | X | O |`, and `X|O|X|`.
        RIGHT if right_wall && is_numbered() => &[RIGHT, NEITHER],
        RIGHT if right_wall || is_width_known || is_numbered() => &[NEITHER, RIGHT],
        _ => &[NEITHER],
    }
}

fn is_blank(rows: &[&Row], column: usize) -> bool {
    let is_nothing = |row: &Row| row.is_empty_at(column) && row.cells[column].mark == Mark::Blank;
    rows.iter().all(|row| column >= row.len() || is_nothing(row))
}

fn has_labels(rows: &[&Row], column: usize) -> bool {
    let first = rows[0].cells.get(column).map(|cell| cell.mark);
    let text = |row: usize| if column < rows[row].len() { rows[row].text(column) } else { "" };
    rows[0].split != Split::Items
        && matches!(first, Some(Mark::Number(_) | Mark::Unknown))
        && are_labels(rows.len(), text)
}
