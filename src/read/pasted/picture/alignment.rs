//! Finds empty cells that are printed as spaces, by lining each row up with the column labels or
//! with a ruler such as `-  -  -` above the board.

use std::ops::Range;

use super::cells::{Segment, Splitter, words};
use super::frame::is_bar;
use crate::read::labels::Ordinal;
use crate::read::marks::{Legend, Mark};

/// The horizontal position of each column of the board, as a range of character positions in a
/// line. The positions come from the column labels, or from a ruler such as `-  -  -`. The list is
/// empty if they are unknown.
#[derive(Default)]
pub(super) struct Alignment(Vec<Range<u64>>);

impl Alignment {
    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    /// Records the position of each word of `line` as the position of one column of the board.
    pub(super) fn learn(&mut self, line: Segment<'_>) {
        self.forget();
        self.0.extend(words(line).map(|word| word.column..word.end()));
    }

    /// Records the board's column positions from a ruler such as `-  -  -`. The ruler is ignored if
    /// it has a gap of more than two spaces, which may hide an empty column that has no dashes.
    pub(super) fn learn_from_ruler(&mut self, line: Segment<'_>) {
        self.learn(line);
        let is_even = self.0.windows(2).all(|pair| pair[1].start - pair[0].end <= 2);
        if !is_even || !line.text.starts_with(['-', '=']) {
            self.forget();
        }
    }

    /// Splits `line` into cells by the known positions of the board's columns. Each word goes to
    /// the column that it lines up with, and a column with no word gets an empty cell. Returns
    /// false, and adds nothing, if a word does not line up or is not a known mark, or if no cell is
    /// empty.
    pub(super) fn split(&self, line: Segment<'_>, cells: &mut Splitter<'_>) -> bool {
        let Some(first) = self.0.first() else { return false };
        let mut words = words(line).peekable();
        if let Some(label) = words.next_if(|word| word.end() < first.start) {
            cells.push(label);
        }
        for column in &self.0 {
            let word = words.next_if(|word| word.column < column.end && word.end() > column.start);
            // In a reStructuredText table, `..` stands for an empty cell.
            match word.filter(|word| word.text != ".." && !word.text.is_empty()) {
                Some(word) => cells.push(word),
                None => cells.push_space(column.start),
            }
        }
        let mut without_label = cells.row.cells().iter().rev().take(self.0.len());
        let fits = words.next().is_none()
            && cells.row.marks.has(Mark::Space)
            && without_label.all(|cell| cell.mark != Mark::Unknown);
        if !fits {
            cells.row.clear_cells();
        }
        fits
    }

    /// Splits `line` into a row label and the rest, if it starts with a label that no bar separates
    /// from the first cell, as in `1 X|O|X`.
    pub(super) fn split_off_label<'a>(
        &self,
        line: Segment<'a>,
        legend: &Legend,
    ) -> Option<(Segment<'a>, Segment<'a>)> {
        let text = line.text.trim_ascii_start();
        if !text.starts_with(|it: char| it.is_ascii_alphanumeric() || it == '*') {
            return None;
        }
        let label = words(line).next()?;
        if !label.text.is_ascii() || legend.is_definite(label.text) {
            return None;
        }
        Ordinal::of(label.text.as_bytes())?;
        let rest = Segment { column: label.end(), text: text.strip_prefix(label.text)? };
        let (cell, others) = rest.text.split_once(is_bar)?;
        let holds_first_column = |first: &Range<u64>| {
            (rest.column + 1..rest.column + cell.len() as u64).contains(&first.start)
        };
        let is_label = legend.is_definite(cell.trim())
            || self.0.first().is_some_and(holds_first_column)
                && others.split(is_bar).count() + 1 == self.0.len();
        is_label.then_some((label, rest))
    }
}
