//! Lists and checks the readings of a block of rows. A reading decides which rows and columns are
//! the board's cells: the first row may be labels, lines of dashes may be separators, and the outer
//! columns may be labels or lie outside a frame.

use super::grid::{Columns, Grid};
use super::item::EmptyMark;
use super::margins::ColumnChoice;
use super::reading_error::{Cause, ReadingError};
use super::row::Row;
use super::stones::{Notation, notation};
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, Mark, MarkSet};

/// The consecutive rows that hold one board, including any labels and frame, with what is already
/// known about that board.
#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row],
    pub(super) size: Option<Size>,
    /// The number of column labels that were read above these rows, if any were.
    pub(super) labelled_columns: Option<usize>,
    pub(super) empty_mark: EmptyMark,
    pub(super) legend: &'a Legend,
}

/// One way to decide which parsed rows are rows of the board, rather than labels or separators.
#[derive(Clone, Copy)]
pub(super) struct RowChoice {
    /// Whether the first row is dropped as column labels.
    pub(super) drops_column_labels: bool,
    separators: Separators,
}

/// Which lines of dashes are dropped as separators. A line of dashes whose width differs from that
/// of the other rows is dropped in any case.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separators {
    None,
    FirstAndLast,
    All,
}

/// One way to read some text as a board: a choice of which rows and columns are cells, which has
/// been checked to give a rectangle of known marks.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) rows: RowChoice,
    pub(super) columns: ColumnChoice,
    pub(super) size: Size,
    pub(super) notation: Notation,
    /// Whether the board has column labels such as `a b c` or `1 2 3`, which confirm its width.
    pub(super) has_column_labels: bool,
}

impl RowChoice {
    pub(super) const ALL_ROWS: Self =
        Self { drops_column_labels: false, separators: Separators::None };
}

impl Reading {
    /// Returns a view of the board's cells. `rows` must be its parsed rows without column labels
    /// and separators.
    pub(super) fn grid<'a, 'r>(self, rows: &'a [&'r Row]) -> Grid<'a, 'r> {
        Grid { rows, columns: self.columns.columns, size: self.size }
    }

    /// Returns the number of stones on the board. `rows` must be its parsed rows without column
    /// labels and separators.
    pub(super) fn count_stones(self, rows: &[&Row]) -> usize {
        self.grid(rows).count(self.notation.stones())
    }
}

impl<'a> Block<'a> {
    /// Lists the ways to decide which rows are labels or separators, likeliest first.
    #[inline]
    pub(super) fn row_choices(self) -> impl Iterator<Item = RowChoice> {
        let separators: &[Separators] = match self.empty_mark {
            _ if !self.rows.iter().any(Row::is_dashes) => &[Separators::None],
            EmptyMark::NotDash => &[Separators::All, Separators::None],
            _ => &[Separators::None, Separators::FirstAndLast, Separators::All],
        };
        self.column_label_choices().iter().flat_map(move |&drops_column_labels| {
            separators.iter().map(move |&separators| RowChoice { drops_column_labels, separators })
        })
    }

    /// Returns the possible answers to whether the first row is column labels, likeliest first.
    #[inline]
    fn column_label_choices(self) -> &'static [bool] {
        let [first, second, rest @ ..] = self.rows else { return &[false] };
        let looks_like_header = first.may.have_labels
            && (second.gap.separators > 0 || second.is_dashes())
            && rest.first().is_some_and(|third| third.gap.separators == 0);
        let Some(labels) = first.labels else {
            // Formats such as Markdown require a header row above a separator. People who have no
            // labels leave that row empty.
            let is_textless_top = looks_like_header
                && first.is_textless()
                && rest.iter().all(|row| row.gap.separators == 0);
            return if is_textless_top { &[true, false] } else { &[false] };
        };
        // Column labels have already been read, so `first` is more likely cells with a bad mark
        // than a second row of labels.
        if self.labelled_columns.is_some() && first.marks.has(Mark::Unknown) && !labels.is_certain {
            return &[false];
        }
        let has_numbers_below =
            || self.rows[1..].iter().any(|row| row.marks.has_any(MarkSet::NUMBERS));
        let has_corner = first.may.have_surrounding_cells && first.is_textless_at(0);
        if (looks_like_header || labels.count > Some(3)) && !has_numbers_below() {
            // The first row must be column labels. Its numbers could otherwise be empty cells that
            // show their own numbers, but no other row has a number.
            &[true]
        } else if looks_like_header || has_corner || second.marks.has_any(MarkSet::DEFINITE) {
            &[true, false]
        } else {
            &[false, true]
        }
    }

    /// Replaces the contents of `kept` with the rows that hold cells under `choice`, leaving out
    /// column labels and separators.
    #[inline]
    pub(super) fn keep_rows(self, choice: RowChoice, kept: &mut Vec<&'a Row>) {
        let rows = &self.rows[usize::from(choice.drops_column_labels)..];
        kept.clear();
        if !rows.iter().any(Row::is_dashes) {
            return kept.extend(rows);
        }
        let is_framed = rows[0].is_dashes() && rows[rows.len() - 1].is_dashes();
        let is_below_labels = choice.drops_column_labels || self.labelled_columns.is_some();
        let is_frame = |index: usize| match index {
            0 => is_framed || is_below_labels,
            _ => is_framed && index + 1 == rows.len(),
        };
        // If a dash may be an empty cell, all lines of dashes count as separators only when they
        // strictly alternate with the other rows.
        let alternate = |pair: &[Row]| {
            pair[0].is_dashes() != pair[1].is_dashes() && pair[1].gap.separators == 0
        };
        let are_all_separators = choice.separators == Separators::All
            && (self.empty_mark == EmptyMark::NotDash
                || rows.len() % 2 == 1 && rows.windows(2).all(alternate));
        let width = rows.iter().find(|row| !row.is_dashes() && !row.may.be_spaced).map(Row::len);
        let is_separator = |index: usize, row: &Row| {
            row.is_dashes()
                && (are_all_separators
                    || width.is_some_and(|width| width != row.len())
                    || choice.separators == Separators::FirstAndLast && is_frame(index))
        };
        kept.extend(
            rows.iter().enumerate().filter(|&(at, row)| !is_separator(at, row)).map(|(_, row)| row),
        );
    }

    /// Returns the number of column labels, taken from the first row if `choice` drops that row, or
    /// else from labels read earlier.
    pub(super) fn label_count(self, choice: RowChoice) -> Option<usize> {
        match choice.drops_column_labels {
            true => self.rows[0].labels.and_then(|labels| labels.count),
            false => self.labelled_columns,
        }
    }

    /// Checks that the given `columns` of the `kept` rows form a rectangle of known marks, which
    /// agrees with the column labels and with any known size. Returns a description of that board,
    /// or the reason why the check failed.
    #[inline]
    pub(super) fn read(
        self,
        rows: RowChoice,
        kept: &[&'a Row],
        columns: ColumnChoice,
    ) -> Result<Reading, ReadingError<'a>> {
        check_rows(kept, columns.columns)?;
        let size = Size::new(kept.len(), columns.columns.count)
            .map_err(|limit| ReadingError { cell_ref: (kept[0], 0), cause: Cause::Limit(limit) })?;
        let notation = notation(Grid { rows: kept, columns: columns.columns, size }, self.legend)?;
        let labels = self.label_count(rows);
        let cause = match (self.size, labels) {
            (Some(expected), _) if expected != size => Cause::Size { expected, found: size },
            (_, Some(labels)) if labels != size.cols() => {
                Cause::LabelCount { labels, found: size.cols() }
            }
            _ => {
                return Ok(Reading {
                    rows,
                    columns,
                    size,
                    notation,
                    has_column_labels: labels.is_some(),
                });
            }
        };
        Err(ReadingError::after(kept[kept.len() - 1], cause))
    }
}

/// Checks that each of `rows` has only known marks in `columns`, is evenly spaced, and has as many
/// cells as the first row, unless trailing spaces may have been trimmed.
#[inline]
fn check_rows<'a>(rows: &[&'a Row], columns: Columns) -> Result<(), ReadingError<'a>> {
    let Columns { start, count, step } = columns;
    let first = rows[0];
    let may_be_spaced = rows.iter().any(|row| row.may.be_spaced);
    for &row in rows {
        // Unknown marks are reported first, because stray text may be the reason why the rows
        // differ in length.
        if row.marks.has(Mark::Unknown)
            && let Some(index) = (start..start + count).find(|&at| row.mark(at) == Mark::Unknown)
        {
            return Err(ReadingError { cell_ref: (row, index), cause: Cause::UnknownMark });
        }
        if step > 1 && (0..row.len()).any(|at| at % step != 0 && !row.is_textless_at(at)) {
            return Err(ReadingError { cell_ref: (first, 0), cause: Cause::UnevenSpacing });
        }
        let may_be_trimmed = may_be_spaced && (!row.is_enclosed || step > 1);
        if row.len() != first.len() && !may_be_trimmed {
            let marks_empty_cells = rows.iter().any(|row| row.marks.has_any(MarkSet::EMPTY));
            let cause = Cause::RowLength {
                expected: count,
                found: row.len().saturating_sub(first.len().saturating_sub(count)),
                may_have_lost_cells: row.may.have_lost_cells && !marks_empty_cells,
            };
            return Err(ReadingError { cell_ref: (row, first.len()), cause });
        }
    }
    Ok(())
}
