//! The ways to take the columns of a block: which at its sides are frame, spacing or labels.

use arrayvec::ArrayVec;

use super::grid::Columns;
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::labels::is_series;
use crate::read::marks::{Mark, MarkSet};

/// One way to take the columns.
#[derive(Clone, Copy)]
pub(super) struct ColumnChoice {
    pub(super) columns: Columns,
    /// Whether it leaves out a column of row labels.
    pub(super) drops_row_labels: bool,
    /// Whether it leaves out a textless column that is likelier to be cells.
    pub(super) drops_likely_cells: bool,
}

/// Which of the outer columns something applies to: the left one, and the right one.
type Outer = [bool; 2];

const NEITHER: Outer = [false, false];
const LEFT: Outer = [true, false];
const RIGHT: Outer = [false, true];
const BOTH: Outer = [true, true];

impl ColumnChoice {
    /// `count` columns from the first, `step` apart.
    pub(super) fn all(count: usize, step: usize) -> Self {
        Self {
            columns: Columns { start: 0, count, step },
            drops_row_labels: false,
            drops_likely_cells: false,
        }
    }

    fn without(mut self, [left, right]: Outer) -> Self {
        self.columns.start += usize::from(left);
        self.columns.count =
            self.columns.count.saturating_sub(usize::from(left) + usize::from(right));
        self
    }
}

/// Lists the choices for `rows`, the likeliest first. `has_column_labels` tells whether labels above
/// them have counted the columns.
#[inline]
pub(super) fn column_choices(
    rows: &[&Row],
    size: Option<Size>,
    has_column_labels: bool,
) -> ArrayVec<ColumnChoice, 16> {
    let mut choices = ArrayVec::new();
    let Some(first) = rows.first() else { return choices };
    if rows.iter().any(|row| row.may.be_spaced) {
        choices.extend(spacings(rows, size));
        return choices;
    }
    let margins = margins(rows, size.is_some() || has_column_labels);
    for &margin in margins {
        let inside = ColumnChoice::all(first.len(), 1).without(margin);
        choices.push(ColumnChoice {
            drops_likely_cells: margins[0] == NEITHER && margin != NEITHER,
            ..inside
        });
        let Columns { start, count, .. } = inside.columns;
        let last = (start + count).saturating_sub(1);
        let labels: &[Outer] = match [start, last].map(|index| are_row_labels(rows, index)) {
            NEITHER => &[],
            LEFT => &[LEFT],
            RIGHT => &[RIGHT],
            BOTH => &[LEFT, RIGHT, BOTH],
        };
        choices.extend(
            labels.iter().map(|&it| ColumnChoice { drops_row_labels: true, ..inside.without(it) }),
        );
    }
    choices
}

/// Where a space is an empty cell, up to two more spaces may stand between the cells.
fn spacings(rows: &[&Row], size: Option<Size>) -> impl Iterator<Item = ColumnChoice> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    (1..=3).map(move |step| {
        // Editors trim the spaces at the ends of lines, so the size may ask for more than is there.
        let least = size.map_or(0, |size| (size.cols() - 1) * step + 1);
        ColumnChoice::all(width.max(least).div_ceil(step), step)
    })
}

/// Which textless outer columns may lie outside the board, the likeliest choice first.
#[inline]
fn margins(rows: &[&Row], is_width_known: bool) -> &'static [Outer] {
    let width = rows[0].len();
    if !rows[0].may.have_margins || width <= 1 {
        return &[NEITHER];
    }
    let [left_frame, right_frame] = [0, 1].map(|end| rows.iter().any(|row| row.is_framed[end]));
    let marks_empty_cells = || rows.iter().any(|row| row.marks.has_any(MarkSet::EMPTY));
    let is_full_inside = || {
        width > 4
            && rows.len() > 2
            && rows.iter().all(|row| row.count_texts() + 2 == width && !row.marks.has(Mark::Null))
    };
    let has_row_labels = || are_row_labels(rows, 0);
    match [0, width - 1].map(|index| rows.iter().all(|row| row.is_textless_at(index))) {
        NEITHER => &[NEITHER],

        // The known width will choose among these.
        BOTH if is_width_known && left_frame => &[BOTH, LEFT, NEITHER],
        BOTH if is_width_known => &[NEITHER, BOTH, RIGHT, LEFT],
        LEFT if is_width_known => &[LEFT, NEITHER],

        // `| X | O |` has a frame on both sides, and `| X |   ` may have one at the left alone.
        BOTH if left_frame && right_frame => &[BOTH],
        BOTH if left_frame => &[LEFT, BOTH],
        LEFT if left_frame => &[LEFT],

        // A board that marks its empty cells, as `,X,.,` does, has no textless ones.
        BOTH if marks_empty_cells() => &[BOTH],
        LEFT if marks_empty_cells() => &[LEFT],
        RIGHT if marks_empty_cells() && !is_width_known => &[RIGHT],

        // Games do not fill a whole board but for its outer columns, so this is an indented frame.
        BOTH if right_frame && is_full_inside() => &[BOTH, NEITHER],
        // `  | X | O |` may be indented, have lost its last spaces, or have a bar after each cell.
        BOTH if right_frame => &[NEITHER, BOTH, RIGHT],
        // `1 | X | O |` is likely to end in its frame, and `X|O|X|` less so.
        RIGHT if right_frame && has_row_labels() => &[RIGHT, NEITHER],
        RIGHT if right_frame || is_width_known || has_row_labels() => &[NEITHER, RIGHT],
        _ => &[NEITHER],
    }
}

/// Whether the cells at `index` of `rows` make a series of labels.
#[inline]
fn are_row_labels(rows: &[&Row], index: usize) -> bool {
    const LABELS: MarkSet = MarkSet::NUMBERS.with(MarkSet::of(&[Mark::Unknown]));
    rows[0].may.have_labels
        && LABELS.has(rows[0].mark(index))
        && is_series(rows.len(), |row| rows[row].text(index))
}
