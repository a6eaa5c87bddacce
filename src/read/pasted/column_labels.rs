//! Recognises a row that labels the columns below or above it.

use std::collections::HashSet;
use std::ops::Range;

use super::row::{ColumnLabels, Row};
use crate::read::labels::{Ordinal, is_series};
use crate::read::marks::{Mark, MarkSet, is_usual_cells};
use crate::text::decode::as_text;

/// Labels that are words, and make no series.
const NAMES: ColumnLabels = ColumnLabels { count: None, is_certain: true };

/// Whether `row` has the kinds of cell that labels have. A stone or an empty mark can be a label only
/// among letters, as the `o` of `m n o p` is.
#[inline(always)]
pub(super) fn may_be_labels(row: &Row) -> bool {
    row.marks.has(Mark::Unknown)
        || row.marks.has_any(MarkSet::NUMBERS) && !row.marks.has_any(MarkSet::DEFINITE)
}

/// What `row` says as the labels of the columns, if it can be that.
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
    // One label, with empty cells after it, is the label of a row.
    let is_lone_letter = row.len() == 1 && is_unknown(0);
    if end - first == 1 && (is_lone_letter || row.len() - end > usize::from(row.is_framed[1])) {
        return None;
    }
    let is_word = |at: usize| is_unknown(at) && !matches!(row.text(at), [b'0'..=b'9']);
    // A name may stand in the corner, before the series.
    let mut starts = first..end.min(first + 1 + usize::from(is_unknown(first)));
    if let Some(start) = starts.find(|&at| is_series(end - at, |index| row.text(at + index))) {
        return Some(ColumnLabels {
            count: Some(end - start),
            is_certain: (start..end).any(is_word),
        });
    }
    // A data set may number the cells of its boards, and name the label after them.
    let cells = end - first - 1;
    let has_label = row.may.have_extra_field && is_unknown(end - 1);
    let is_data_set = has_label && cells >= 9 && is_series(cells, |index| row.text(first + index));
    (is_data_set || are_names(row, first..end)).then_some(NAMES)
}

/// Whether `text` is one of the types that Polars prints below the names of its columns.
fn is_type(text: &[u8]) -> bool {
    matches!(text, b"str" | b"i8" | b"i32" | b"i64" | b"f32" | b"f64" | b"null")
}

/// Whether the `cells` of `row` are several different words that are not rows of marks.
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

/// The number in the first cell of `row` that holds a value, if it is one.
pub(super) fn leading_number(row: &Row) -> Option<usize> {
    let index = row.first_value().filter(|&index| MarkSet::NUMBERS.has(row.mark(index)))?;
    match Ordinal::of(row.text(index))? {
        Ordinal::Number(number) => Some(number),
        Ordinal::Letter(_) => None,
    }
}
