//! Lists the ways to decide which columns of a board's rows are cells, and which are row labels,
//! spacing, or margins. A margin is a blank column outside the frame: splitting `| X | O |` at its
//! bars gives one at each end.

use arrayvec::ArrayVec;

use super::grid::Columns;
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::labels::is_series;
use crate::read::marks::{Mark, MarkSet};

/// One way to decide which columns of the parsed rows are the board's cells.
#[derive(Clone, Copy)]
pub(super) struct ColumnChoice {
    pub(super) columns: Columns,
    /// Whether this choice leaves out a column of row labels.
    pub(super) drops_row_labels: bool,
    /// Whether this choice drops a blank outer column as lying outside the frame, although that
    /// column is more likely to be empty cells of the board.
    pub(super) drops_likely_cells: bool,
}

/// A pair of flags, for the leftmost and the rightmost column.
type OuterColumns = [bool; 2];

const NEITHER: OuterColumns = [false, false];
const LEFT: OuterColumns = [true, false];
const RIGHT: OuterColumns = [false, true];
const BOTH: OuterColumns = [true, true];

impl ColumnChoice {
    /// Returns a selection of `count` columns, `step` apart, that starts at a row's first column.
    pub(super) fn all(count: usize, step: usize) -> Self {
        Self {
            columns: Columns { start: 0, count, step },
            drops_row_labels: false,
            drops_likely_cells: false,
        }
    }

    fn without(mut self, [left, right]: OuterColumns) -> Self {
        self.columns.start += usize::from(left);
        self.columns.count =
            self.columns.count.saturating_sub(usize::from(left) + usize::from(right));
        self
    }
}

/// Lists the ways to decide which columns of `rows` are cells, likeliest first. `has_column_labels`
/// says whether labels above the rows have given the board's width.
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
        let labels: &[OuterColumns] = match [start, last].map(|index| are_row_labels(rows, index)) {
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

/// Lists the ways to select the cells of rows in which an empty cell is written as a space. The
/// cells may be adjacent, or have one or two further spaces between them.
fn spacings(rows: &[&Row], size: Option<Size>) -> impl Iterator<Item = ColumnChoice> {
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    (1..=3).map(move |step| {
        // Editors trim trailing spaces, so a known size may require more columns than the longest
        // row has.
        let min_width = size.map_or(0, |size| (size.cols() - 1) * step + 1);
        ColumnChoice::all(width.max(min_width).div_ceil(step), step)
    })
}

/// Lists the ways to drop the first column of `rows`, the last, both or neither, likeliest first. A
/// column may be dropped if it is blank, and so may lie outside the board's frame.
#[inline]
fn margins(rows: &[&Row], is_width_known: bool) -> &'static [OuterColumns] {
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

        // When the board's width is known, several ways to drop the blank outer columns are
        // offered. The caller picks the one that gives that width.
        BOTH if is_width_known && left_frame => &[BOTH, LEFT, NEITHER],
        BOTH if is_width_known => &[NEITHER, BOTH, RIGHT, LEFT],
        LEFT if is_width_known => &[LEFT, NEITHER],

        // A row that starts with a bar has a frame on the left. `| X | O |` has one on the right
        // too, while `| X |   ` may end in an empty cell.
        BOTH if left_frame && right_frame => &[BOTH],
        BOTH if left_frame => &[LEFT, BOTH],
        LEFT if left_frame => &[LEFT],

        // If the board has a mark for empty cells, as in `,X,.,`, a column without text cannot be
        // cells.
        BOTH if marks_empty_cells() => &[BOTH],
        LEFT if marks_empty_cells() => &[LEFT],
        RIGHT if marks_empty_cells() && !is_width_known => &[RIGHT],

        // A game is unlikely to fill every cell except the two outer columns, so those columns are
        // probably the space around an indented frame.
        BOTH if right_frame && is_full_inside() => &[BOTH, NEITHER],
        // `  | X | O |` is ambiguous: it may be four cells with trailing spaces trimmed, two cells
        // in an indented frame, or three cells with a bar after each.
        BOTH if right_frame => &[NEITHER, BOTH, RIGHT],
        // After a row label, as in `1 | X | O |`, a final bar is probably the frame. In `X|O|X|` it
        // more likely precedes an empty cell.
        RIGHT if right_frame && has_row_labels() => &[RIGHT, NEITHER],
        RIGHT if right_frame || is_width_known || has_row_labels() => &[NEITHER, RIGHT],
        _ => &[NEITHER],
    }
}

/// Returns whether column `index` of `rows` is a series of row labels, such as 1, 2, 3 or c, b, a.
#[inline]
fn are_row_labels(rows: &[&Row], index: usize) -> bool {
    const LABELS: MarkSet = MarkSet::NUMBERS.with(MarkSet::of(&[Mark::Unknown]));
    rows[0].may.have_labels
        && LABELS.has(rows[0].mark(index))
        && is_series(rows.len(), |row| rows[row].text(index))
}
