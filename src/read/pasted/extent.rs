//! Groups the queued rows into blocks. A block is either the rows of one board, with its labels and
//! frame, or the rows that stand between two boards.

use std::io::Read;

use super::column_labels::leading_number;
use super::item::EmptyMark;
use super::queue::{Input, Queue};
use super::row::{Gap, Row};
use crate::grid::geometry::Size;
use crate::read::marks::MarkSet;

/// Finds where the board whose rows begin at index `start` of `queue` seems to end, and returns the
/// index just past it. It ends at a title, a code fence or the like, where the spacing between rows
/// changes, or where another board's column labels begin.
pub(super) fn block_end<R: Read>(
    queue: &mut Queue,
    start: usize,
    size: Option<Size>,
    input: &mut Input<'_, R>,
) -> usize {
    let first = &queue.rows()[start];
    // A board of known size occupies at most its own rows, a separator above and below each, and
    // two rows of labels.
    let max_rows = size.filter(|_| !first.is_enclosed).map_or(usize::MAX, |it| 2 * it.rows() + 3);
    // The spacing between a board's first two rows is taken as normal for that board, and a wider
    // gap ends it. If the first row may be labels or a frame, three rows are sampled instead of
    // two.
    let sample_rows = if first.outer_labels().is_some() || first.is_dashes() { 3 } else { 2 };
    let mut end = start + 1;
    let mut usual_gap = Gap::default();
    while end - start < max_rows && queue.has_row(end, input) {
        let rows = &queue.rows()[start..=end];
        let (before, row) = (&rows[rows.len() - 2], &rows[rows.len() - 1]);
        if rows.len() <= sample_rows && !row.may.be_spaced {
            usual_gap.separators = usual_gap.separators.max(row.gap.separators);
            usual_gap.empty_lines = usual_gap.empty_lines.max(row.gap.empty_lines);
        }
        if row.gap.separators > usual_gap.separators
            || row.gap.empty_lines > usual_gap.empty_lines
            || lacks_its_separator(rows, sample_rows)
            || queue.empty_mark == EmptyMark::NotDash && follows_lone_separator(rows, sample_rows)
            || is_labels(row, before)
            || lacks_its_label(rows)
        {
            break;
        }
        end += 1;
    }
    end
}

/// Returns whether the last of `rows` breaks the board's pattern by having no separator line above
/// it, although the two rows before it each have one. It is always false if there are at most
/// `sample_rows + 1` rows.
#[inline]
fn lacks_its_separator(rows: &[Row], sample_rows: usize) -> bool {
    let has_separator = |row: &Row| row.gap.separators > 0;
    rows.len() > sample_rows + 1
        && matches!(rows, [.., a, b, c] if has_separator(a) && has_separator(b) && !has_separator(c))
}

/// Returns whether the last of `rows` comes after a line of dashes, in a board whose first
/// `sample_rows` rows have no such lines between them. The dashes then separate two boards.
#[inline]
fn follows_lone_separator(rows: &[Row], sample_rows: usize) -> bool {
    matches!(rows, [_, .., before, _] if before.is_dashes())
        && !rows[1..sample_rows].iter().any(Row::is_dashes)
}

/// Returns whether `row` is column labels, rather than a row of numeric cells that counts up by
/// chance. `before` is the row above it.
#[inline]
fn is_labels(row: &Row, before: &Row) -> bool {
    let Some(labels) = row.outer_labels() else { return false };
    let has_corner =
        row.may.have_surrounding_cells && row.is_textless_at(0) && before.is_textless();
    let is_below_marks = before.marks.has_any(MarkSet::DEFINITE);
    let is_likely = |count| count > 3 || count > 1 && is_below_marks || has_corner;
    let has_next_row_label = || {
        let numbers = (leading_number(before), leading_number(row));
        matches!(numbers, (Some(last), Some(next @ 3..)) if last.abs_diff(next) == 1)
    };
    (labels.is_certain || labels.count.is_some_and(is_likely)) && !has_next_row_label()
}

/// Returns whether the last of `rows` is a table row without text below three consecutively
/// numbered rows. A row of the same board would have a number too.
#[inline]
fn lacks_its_label(rows: &[Row]) -> bool {
    let [.., first, second, third, row] = rows else { return false };
    let label = |row: &Row| leading_number(row).filter(|_| !row.is_textless_at(0));
    row.may.have_surrounding_cells
        && row.is_textless()
        && matches!(
            [first, second, third].map(label),
            [Some(a), Some(b), Some(c)] if a + 1 == b && b + 1 == c
        )
}

/// Returns whether `rows` can only be rows of cells, so that no later input can change how they are
/// read.
#[inline]
pub(super) fn are_surely_cells(rows: &[Row], empty_mark: EmptyMark) -> bool {
    let may_have_textless_labels =
        rows[0].is_textless() && rows.get(1).is_some_and(|row| row.gap.separators > 0);
    // Where spaces are cells, an empty line may be a row of spaces that an editor has trimmed.
    let may_have_lost_row =
        rows[0].may.be_spaced && rows[1..].iter().any(|row| row.gap.empty_lines > 0);
    let may_have_separator = match empty_mark {
        EmptyMark::Dash => rows[0].is_dashes(),
        EmptyMark::Unseen | EmptyMark::NotDash => rows.iter().any(Row::is_dashes),
    };
    !may_have_textless_labels && !may_have_lost_row && !may_have_separator
}
