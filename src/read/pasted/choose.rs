//! Decides which rows and columns of a pasted board are cells rather than labels or frame. Each
//! possible answer is called a reading. A reading is considered only if every cell in it has a
//! known mark. The first rule that applies decides:
//!
//! 1. If the rows already form a square of marks, that square is the board.
//! 2. If the size is known, the likeliest reading of that size is chosen.
//! 3. The likeliest reading that gives a square of at least 3×3 is chosen.
//! 4. The likeliest reading is chosen.
//!
//! Under rules 3 and 4, the size of a second plausible reading is returned too, so that the caller
//! can warn about it.

use super::margins::{ColumnChoice, column_choices};
use super::reading_error::{Cause, ReadingError};
use super::readings::{Block, Reading, RowChoice};
use super::row::Row;
use super::stones::Notation;
use crate::grid::geometry::Size;
use crate::read::marks::{Mark, MarkSet};

/// The decision about which rows and columns of a pasted board's text are cells, rather than labels
/// or frame.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) reading: Reading,
    /// The board's size under a second plausible reading, if there is one.
    pub(super) alternative_size: Option<Size>,
}

/// Chooses which rows and columns of `block`, the text of one board, are cells rather than labels
/// or frame. If every choice fails, returns the error that lies furthest into the text, since that
/// choice was most likely the intended one.
#[inline]
pub(super) fn choose(block: Block<'_>) -> Result<Choice, ReadingError<'_>> {
    match square_as_it_stands(block) {
        Some(reading) => Ok(Choice { reading, alternative_size: None }),
        None => compare_readings(block),
    }
}

fn compare_readings(block: Block<'_>) -> Result<Choice, ReadingError<'_>> {
    let mut rows = Vec::with_capacity(block.rows.len());
    let mut likeliest: Option<Reading> = None;
    let mut alternative_size: Option<Size> = None;
    let mut furthest: Option<ReadingError<'_>> = None;
    for row_choice in block.row_choices() {
        block.keep_rows(row_choice, &mut rows);
        let mut choices = column_choices(&rows, block.size, block.labelled_columns.is_some());
        // If some way to select the columns gives as many columns as there are column labels, only
        // such ways are tried. The others are certain to fail, with errors that would not help the
        // user.
        let fits_labels =
            |it: &ColumnChoice| Some(it.columns.count) == block.label_count(row_choice);
        if choices.iter().any(fits_labels) {
            choices.retain(|it| fits_labels(it));
        }
        for column_choice in choices {
            match block.read(row_choice, &rows, column_choice) {
                Err(error) => {
                    furthest =
                        furthest.filter(|it| it.progress() >= error.progress()).or(Some(error));
                }
                Ok(reading) if block.size.is_some() => {
                    return Ok(Choice { reading, alternative_size: None });
                }
                Ok(reading) if wins_as_square(reading, &rows, likeliest.is_some()) => {
                    let alternative_size =
                        likeliest.filter(|_| !keeps_everything(reading, block)).map(|it| it.size);
                    return Ok(Choice { reading, alternative_size });
                }
                Ok(reading) if likeliest.is_none() => likeliest = Some(reading),
                Ok(reading) if alternative_size.is_none() && is_plausible(reading, &rows) => {
                    alternative_size = Some(reading.size)
                }
                Ok(_) => {}
            }
        }
    }
    let no_rows = ReadingError { cell_ref: (&block.rows[0], 0), cause: Cause::NoRows };
    let reading = likeliest.ok_or(furthest.unwrap_or(no_rows))?;
    Ok(Choice { reading, alternative_size })
}

/// Handles the simple case in which `block`, the text of one board, is a square of known marks of
/// at least 3×3, so that nothing has to be removed from it. Returns `None` if it is not, or if it
/// has a frame, a separator or a space that may not be a cell.
#[inline]
fn square_as_it_stands(block: Block<'_>) -> Option<Reading> {
    let size = Size::square(block.rows.len()).ok().filter(|&size| is_usual_square(size))?;
    let mut marks = MarkSet::default();
    for row in block.rows {
        if row.len() != size.cols()
            || row.is_framed != [false; 2]
            || row.gap.separators > 0
            || row.is_dashes()
        {
            return None;
        }
        marks = marks.with(row.marks);
    }
    let is_board = marks.has_only(MarkSet::DEFINITE.with(MarkSet::VALUELESS))
        && !(marks.has(Mark::Space) && marks.has_any(MarkSet::EMPTY))
        && block.size.is_none_or(|given| given == size)
        && block.labelled_columns.is_none();
    is_board.then(|| Reading {
        rows: RowChoice::ALL_ROWS,
        columns: ColumnChoice::all(size.cols(), 1),
        size,
        notation: Notation::Marks,
        has_column_labels: false,
    })
}

fn is_usual_square(size: Size) -> bool {
    size.is_square() && size.rows() > 2
}

/// Returns whether `reading`, one way to select the board's cells from its text, should be chosen
/// at once because it gives a square of at least 3×3. `has_likelier` says whether a likelier way
/// has already given a board of another shape.
fn wins_as_square(reading: Reading, rows: &[&Row], has_likelier: bool) -> bool {
    // In a quoted row such as `"X O"`, spaces are normally cells. They are treated as mere spacing
    // between cells only if no likelier interpretation gives a board.
    let drops_enclosed_spaces = reading.columns.columns.step > 1 && rows[0].is_enclosed;
    is_usual_square(reading.size) && !(drops_enclosed_spaces && has_likelier)
}

/// Returns whether `reading` takes all of the text in `block` for cells: it drops no row, no row
/// labels, and no column that is likely to be cells.
fn keeps_everything(reading: Reading, block: Block<'_>) -> bool {
    let ColumnChoice { drops_row_labels, drops_likely_cells, .. } = reading.columns;
    reading.size.rows() == block.rows.len() && !drops_row_labels && !drops_likely_cells
}

/// Returns whether `reading`, a way to select the board's cells that works but was not chosen, is
/// plausible enough to warn the user about.
fn is_plausible(reading: Reading, rows: &[&Row]) -> bool {
    let Reading { size, columns: choice, .. } = reading;
    let first = rows[0];
    let is_square_with_stones = is_usual_square(size) && reading.count_stones(rows) > 2;
    let keeps_textless_framed_row = first.is_textless()
        && first.gap.separators > 0
        && !reading.rows.drops_column_labels
        && !choice.drops_likely_cells;
    let has_three_labels = reading.rows.drops_column_labels && size.cols() > 2
        || choice.drops_row_labels && size.rows() > 2;
    let is_evenly_spaced = choice.columns.step > 1 && !first.is_enclosed;
    is_square_with_stones || keeps_textless_framed_row || has_three_labels || is_evenly_spaced
}
