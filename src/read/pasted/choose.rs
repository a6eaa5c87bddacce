//! Chooses among the readings of a block. Of those that give a board of known marks:
//!
//! 1. a square of marks, just as it stands, is the board;
//! 2. else, if the size is known, the likeliest reading of that size is;
//! 3. else the likeliest reading that is a square of 3×3 or more is;
//! 4. else the likeliest reading is.
//!
//! Under the last two, another reading that is about as likely is a rival, and raises a doubt.

use super::margins::{ColumnChoice, column_choices};
use super::misfit::{Cause, Misfit};
use super::readings::{Block, Reading, RowChoice};
use super::row::Row;
use super::stones::Notation;
use crate::grid::geometry::Size;
use crate::read::marks::{Mark, MarkSet};

/// The reading that was chosen.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) reading: Reading,
    /// The size of the board under its rival, if it has one.
    pub(super) rival: Option<Size>,
}

/// Chooses the reading of `block`. If there is none, the misfit is that of the reading which got
/// furthest into the text, as that is most likely the one that was meant.
#[inline]
pub(super) fn choose(block: Block<'_>) -> Result<Choice, Misfit<'_>> {
    match square_as_it_stands(block) {
        Some(reading) => Ok(Choice { reading, rival: None }),
        None => compare_readings(block),
    }
}

fn compare_readings(block: Block<'_>) -> Result<Choice, Misfit<'_>> {
    let mut rows = Vec::with_capacity(block.rows.len());
    let (mut likeliest, mut rival): (Option<Reading>, Option<Size>) = (None, None);
    let mut furthest: Option<Misfit<'_>> = None;
    for row_choice in block.row_choices() {
        block.keep_rows(row_choice, &mut rows);
        let mut choices = column_choices(&rows, block.size, block.labelled_columns.is_some());
        // Below labels, a reading of another width is sure to fail, and has no more to say.
        let fits_labels =
            |it: &ColumnChoice| Some(it.columns.count) == block.label_count(row_choice);
        if choices.iter().any(fits_labels) {
            choices.retain(|it| fits_labels(it));
        }
        for column_choice in choices {
            match block.read(row_choice, &rows, column_choice) {
                Err(misfit) => {
                    furthest =
                        furthest.filter(|it| it.progress() >= misfit.progress()).or(Some(misfit));
                }
                Ok(reading) if block.size.is_some() => return Ok(Choice { reading, rival: None }),
                Ok(reading) if wins_as_square(reading, &rows, likeliest.is_some()) => {
                    let rival =
                        likeliest.filter(|_| !keeps_everything(reading, block)).map(|it| it.size);
                    return Ok(Choice { reading, rival });
                }
                Ok(reading) if likeliest.is_none() => likeliest = Some(reading),
                Ok(reading) if rival.is_none() && is_plausible(reading, &rows) => {
                    rival = Some(reading.size)
                }
                Ok(_) => {}
            }
        }
    }
    let no_rows = Misfit { spot: (&block.rows[0], 0), cause: Cause::NoRows };
    let reading = likeliest.ok_or(furthest.unwrap_or(no_rows))?;
    Ok(Choice { reading, rival })
}

/// The reading of all of `block`, if that is a square of marks with no frame, separator or doubtful space.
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

/// Whether `reading` is a square that is chosen over any likelier reading.
fn wins_as_square(reading: Reading, rows: &[&Row], has_likelier: bool) -> bool {
    // In an enclosed row, such as `"X O"`, a space is a cell unless it cannot be.
    let drops_enclosed_spaces = reading.columns.columns.step > 1 && rows[0].is_enclosed;
    is_usual_square(reading.size) && !(drops_enclosed_spaces && has_likelier)
}

/// Whether `reading` leaves out no row, no label and no column that is likely to be cells.
fn keeps_everything(reading: Reading, block: Block<'_>) -> bool {
    let ColumnChoice { drops_row_labels, drops_likely_cells, .. } = reading.columns;
    reading.size.rows() == block.rows.len() && !drops_row_labels && !drops_likely_cells
}

/// Whether this other reading is plausible enough to warn about.
fn is_plausible(reading: Reading, rows: &[&Row]) -> bool {
    let (size, first, choice) = (reading.size, rows[0], reading.columns);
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
