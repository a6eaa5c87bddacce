//! Recognises the labels along a board's edges.

use super::row::{Labels, Row, Split};
use crate::read::marks::{Legend, Mark, characters};

/// Where a label stands in its series: `3`, `3:`, `3.0` and `col_3` are 3, and so is `c`.
fn ordinal(label: &str) -> Option<(bool, usize)> {
    if let &[digit @ b'0'..=b'9'] = label.as_bytes() {
        return Some((false, usize::from(digit - b'0')));
    }
    let label = label.strip_suffix(".0").unwrap_or(label);
    let label = label.trim_matches('*').trim_end_matches([':', '.', ')']);
    match label.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some((true, usize::from(letter & 0x1F))),
        _ => {
            let digits =
                label.trim_start_matches(|it: char| it.is_alphabetic() || " _".contains(it));
            Some((false, digits.parse().ok().filter(|_| !digits.starts_with('+'))?))
        }
    }
}

/// Whether `labels` count up from 0, 1 or `a`. Letters may leave out `i`, as on Go boards, and
/// single digits may start again after 9.
fn counts_up<'a>(mut labels: impl Iterator<Item = &'a str>) -> bool {
    let Some((letters, mut last @ 0..=1)) = labels.next().and_then(ordinal) else { return false };
    labels.all(|label| {
        let Some((is_letter, next)) = ordinal(label) else { return false };
        let leap = if letters { (8, 10) } else { (9, 0) };
        let follows = is_letter == letters && (next == last + 1 || (last, next) == leap);
        last = next;
        follows
    })
}

/// Whether the `count` labels that `label` gives count up or down.
pub(super) fn are_labels<'a>(count: usize, label: impl Fn(usize) -> &'a str) -> bool {
    counts_up((0..count).map(&label)) || counts_up((0..count).rev().map(&label))
}

/// Whether `word` may label a row: a number, or a letter that is no mark.
pub(super) fn is_row_label(word: &str, legend: &Legend) -> bool {
    word.is_ascii() && !legend.mark(word).is_letter() && ordinal(word).is_some()
}

/// Whether `word` is labels with nothing between them, as in `0123` or `abcd`.
pub(super) fn is_ruler_word(word: &str) -> bool {
    word.len() > 1 && counts_up(characters(word))
}

/// How many labels `line` has, if it has nothing else.
pub(crate) fn labels_in(line: &str) -> Option<usize> {
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    match words.clone().count() {
        1 if is_ruler_word(line.trim()) => Some(line.trim().len()),
        count => counts_up(words).then_some(count),
    }
}

/// `row` as the names of the columns, if it can be that.
#[inline]
pub(super) fn column_labels(row: &Row) -> Option<Labels> {
    // Labels are not the marks of a board.
    let is_cells = row.first_mark()?.is_letter()
        || row.has(Mark::is_letter) && !row.has(|mark| mark == Mark::Unknown);
    if is_cells { None } else { read_labels(row) }
}

fn read_labels(row: &Row) -> Option<Labels> {
    const NAMES: Labels = Labels { columns: None, certain: true };
    let first = (0..row.len()).find(|&index| !row.is_empty_at(index))?;
    let end = (first..row.len()).rfind(|&index| !row.is_empty_at(index))? + 1;
    let is_unknown = |index: usize| row.cells[index].mark == Mark::Unknown;
    let names = || (first..end).map(|index| row.text(index));
    // Polars prints each column's type below its name.
    let is_type =
        |name: &str| matches!(name, "str" | "i8" | "i32" | "i64" | "f32" | "f64" | "null");
    if end - first > 1 && (first..end).any(is_unknown) && names().all(is_type) {
        return Some(NAMES);
    }
    if !is_unknown(first) && ordinal(row.text(first)).is_none_or(|(letter, _)| letter) {
        return None;
    }
    // A label and then nothing is a row of empty cells.
    let is_lone_letter = row.len() == 1 && is_unknown(0);
    if end - first == 1 && (is_lone_letter || row.len() - end > usize::from(row.walls[1])) {
        return None;
    }
    // A name may stand in the corner.
    let mut starts = first..end.min(first + 1 + usize::from(is_unknown(first)));
    if let Some(start) = starts.find(|&at| are_labels(end - at, |index| row.text(at + index))) {
        return Some(Labels { columns: Some(end - start), certain: (start..end).any(is_unknown) });
    }
    // A data set numbers its cells, and names its label.
    let (cells, has_label) = (end - first - 1, row.split == Split::Fields && is_unknown(end - 1));
    if has_label && cells >= 9 && are_labels(cells, |index| row.text(first + index)) {
        return Some(NAMES);
    }
    let are_names = end - first > 1
        && (first..end).all(is_unknown)
        && names().all(|name| name.chars().count() > 1)
        && all_differ(names());
    are_names.then_some(NAMES)
}

fn all_differ<'a>(mut names: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = std::collections::HashSet::new();
    names.all(|name| !name.chars().all(|it| "XOxo.-_+ ".contains(it)) && seen.insert(name))
}
