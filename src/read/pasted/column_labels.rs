//! Recognises a row that labels the columns of the board below or above it.

use std::collections::HashSet;
use std::ops::Range;

use super::row::{ColumnLabels, Row};
use crate::read::labels::{Ordinal, is_series};
use crate::read::marks::{Mark, MarkSet, is_usual_cells};
use crate::text::decode::as_text;

/// The value that `column_labels` returns for a row of arbitrary names, such as
/// `left,middle,right`, as opposed to consecutive letters or numbers.
const NAMES: ColumnLabels = ColumnLabels { count: None, is_certain: true };

/// Quickly rules out rows that cannot be column labels. A row may be labels if it has text that is
/// not a known mark, as `m n o p` has, or if it has numbers but no mark of a stone or an empty
/// cell.
#[inline(always)]
pub(super) fn may_be_labels(row: &Row) -> bool {
    row.marks.has(Mark::Unknown)
        || row.marks.has_any(MarkSet::NUMBERS) && !row.marks.has_any(MarkSet::DEFINITE)
}

/// Interprets `row` as column labels. Returns `None` if it cannot be labels.
pub(super) fn column_labels(row: &Row) -> Option<ColumnLabels> {
    if !may_be_labels(row) || MarkSet::DEFINITE.has(row.mark(row.first_value()?)) {
        return None;
    }
    let first = (0..row.len()).find(|&index| !row.is_textless_at(index))?;
    let end = (first..row.len()).rfind(|&index| !row.is_textless_at(index))? + 1;
    let is_unknown = |index: usize| row.mark(index) == Mark::Unknown;
    if end - first > 1
        && row.marks.has(Mark::Unknown)
        && (first..end).all(|at| is_type(row.text(at)))
    {
        return Some(NAMES);
    }
    if row.mark(first) == Mark::Null {
        return None;
    }
    // A row with text in only one cell is not column labels if empty cells follow that text, which
    // is then a row label. Nor is a row that consists of a single unknown mark.
    let is_lone_letter = row.len() == 1 && is_unknown(0);
    if end - first == 1 && (is_lone_letter || row.len() - end > usize::from(row.is_framed[1])) {
        return None;
    }
    let is_word = |at: usize| is_unknown(at) && !matches!(row.text(at), [b'0'..=b'9']);
    // Labels such as `a b c` may start in the second cell, if the first holds a name in the table's
    // top left corner.
    let mut starts = first..end.min(first + 1 + usize::from(is_unknown(first)));
    if let Some(start) = starts.find(|&at| is_series(end - at, |index| row.text(at + index))) {
        return Some(ColumnLabels {
            count: Some(end - start),
            is_certain: (start..end).any(is_word),
        });
    }
    // In a table with one board per line, the first line may number the cells and end with a name,
    // as in `1,2,...,9,winner`.
    let cells = end - first - 1;
    let has_label = row.may.have_extra_field && is_unknown(end - 1);
    let is_data_set = has_label && cells >= 9 && is_series(cells, |index| row.text(first + index));
    (is_data_set || are_names(row, first..end)).then_some(NAMES)
}

/// Returns whether `text` is one of the data types that the Polars library prints below the column
/// names of a data frame.
fn is_type(text: &[u8]) -> bool {
    matches!(text, b"str" | b"i8" | b"i32" | b"i64" | b"f32" | b"f64" | b"null")
}

/// Returns whether the given `cells` of `row` look like column names: at least two distinct words,
/// each longer than one character and not made up of marks.
fn are_names(row: &Row, mut cells: Range<usize>) -> bool {
    if cells.len() < 2 || cells.clone().any(|index| row.mark(index) != Mark::Unknown) {
        return false;
    }
    let mut seen = HashSet::new();
    cells.all(|index| {
        let name = as_text(row.text(index));
        let is_marks = is_usual_cells(&name);
        name.chars().count() > 1
            && !is_marks
            && seen.try_reserve(1).is_ok()
            && seen.insert(row.text(index))
    })
}

/// Returns the number that `row` starts with, ignoring any blank or `null` cells before it. Returns
/// `None` if the row does not start with a non-negative integer.
pub(super) fn leading_number(row: &Row) -> Option<usize> {
    let index = row.first_value().filter(|&index| MarkSet::NUMBERS.has(row.mark(index)))?;
    match Ordinal::of(row.text(index))? {
        Ordinal::Number(number) => Some(number),
        Ordinal::Letter(_) => None,
    }
}
