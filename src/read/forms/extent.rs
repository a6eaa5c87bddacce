//! Finds which rows belong together: a piece is the rows of one board, or what is left between two.

use std::io::Read;

use super::queue::{Input, Queue};
use super::row::{Gap, Row, Split};
use crate::grid::geometry::Size;
use crate::read::marks::Mark;

/// Where the piece that begins at `start` ends.
pub(super) fn piece_end<R: Read>(
    queue: &mut Queue,
    start: usize,
    size: Option<Size>,
    input: &mut Input<'_, R>,
) -> usize {
    let first = &queue.rows[start];
    // With a size, no board is longer than its rows, a rule beside each, and labels.
    let longest = size.filter(|_| !first.enclosed).map_or(usize::MAX, |it| 2 * it.rows() + 3);
    // So many rows show how the piece is spaced: two, below any labels or frame.
    let sample = if first.heads().is_some() || first.is_dashes() { 3 } else { 2 };
    let (mut end, mut spacing) = (start + 1, Gap::default());
    while end - start < longest && queue.has_row(end, input) {
        let rows = &queue.rows[start..=end];
        let (before, row) = (&queue.rows[end - 1], &queue.rows[end]);
        if rows.len() <= sample && row.split != Split::Loose {
            spacing.rules = spacing.rules.max(row.gap.rules);
            spacing.blanks = spacing.blanks.max(row.gap.blanks);
        }
        let is_wider = row.gap.rules > spacing.rules || row.gap.blanks > spacing.blanks;
        if is_wider
            || lacks_its_rule(rows, sample)
            || queue.dashes_are_rules() && follows_lone_rule(rows, sample)
            || is_labels(row, before)
            || lacks_its_label(rows)
        {
            break;
        }
        end += 1;
    }
    end
}

/// Where a rule stands between every two rows, one that is missing parts two boards.
fn lacks_its_rule(rows: &[Row], sample: usize) -> bool {
    let is_ruled = |row: &Row| row.gap.rules > 0;
    rows.len() > sample + 1
        && matches!(rows, [.., a, b, c] if is_ruled(a) && is_ruled(b) && !is_ruled(c))
}

/// Where no line of dashes stands between the first rows, a later one ends the board.
fn follows_lone_rule(rows: &[Row], sample: usize) -> bool {
    matches!(rows, [_, .., before, _] if before.is_dashes())
        && !rows[1..sample].iter().any(Row::is_dashes)
}

/// Whether `row` names columns, though a row of numbers may count up by chance.
fn is_labels(row: &Row, before: &Row) -> bool {
    let Some(labels) = row.heads() else { return false };
    let is_table_head = row.split == Split::Fields && row.is_empty_at(0) && before.is_blank();
    let is_likely = |count| count > 3 || count > 1 && before.has(Mark::is_letter) || is_table_head;
    let is_next_number = matches!(
        (before.first_mark(), row.first_mark()),
        (Some(Mark::Number(last)), Some(Mark::Number(next @ 3..))) if last.abs_diff(next) == 1
    );
    (labels.certain || labels.columns.is_some_and(is_likely)) && !is_next_number
}

/// A spreadsheet may have empty rows below those that it numbers.
fn lacks_its_label(rows: &[Row]) -> bool {
    let [.., first, second, third, row] = rows else { return false };
    let labels = [first, second, third].map(|row| row.cells[0].mark);
    row.split == Split::Fields
        && row.is_blank()
        && matches!(labels, [Mark::Number(a @ 0..), Mark::Number(b @ 1..), Mark::Number(c @ 2..)] if b - a == 1 && c - b == 1)
}

/// Whether the first `count` rows can only be rows of cells.
pub(super) fn are_plain(queue: &Queue, count: usize) -> bool {
    let rows = &queue.rows[..count];
    let may_be_header = rows[0].is_blank() && rows.get(1).is_some_and(|row| row.gap.rules > 0);
    let is_broken = rows[0].split == Split::Loose && rows[1..].iter().any(|row| row.gap.blanks > 0);
    let has_no_rule = queue.shows_dash && !rows[0].is_dashes() || !rows.iter().any(Row::is_dashes);
    !may_be_header && !is_broken && has_no_rule
}

/// Drops the lines of only bars that make each row a band of three lines, with a rule below it.
/// Says whether there were any.
pub(super) fn drop_padding<R: Read>(
    queue: &mut Queue,
    size: Option<Size>,
    input: &mut Input<'_, R>,
) -> bool {
    const BELOW_RULE: Gap = Gap { rules: 1, blanks: 0 };
    let is_padding = |row: &Row| row.split == Split::Bars && row.is_blank();
    let first = &queue.rows[0];
    if !is_padding(first) {
        return false;
    }
    let width = first.len().saturating_sub(if first.walls == [true; 2] { 2 } else { 0 });
    let (mut middles, mut end) = (Vec::new(), 0);
    while middles.len() < size.map_or(usize::MAX, Size::rows)
        && queue.has_row(end, input)
        && (end == 0 || queue.rows[end].gap == BELOW_RULE)
    {
        let mut length = 1;
        while length < 3
            && queue.has_row(end + length, input)
            && queue.rows[end + length].gap == Gap::default()
        {
            length += 1;
        }
        match &queue.rows[end..end + length] {
            [above, _, below @ ..] if is_padding(above) && below.iter().all(is_padding) => {}
            _ => break,
        }
        middles.push(end + 1);
        end += length;
    }
    let is_whole = match size {
        Some(size) => middles.len() == size.rows(),
        None => middles.len() >= width.min(3),
    };
    if !is_whole || middles.len() < 2 {
        return false;
    }
    queue.discard(end, |index| middles.binary_search(&index).is_err());
    true
}
