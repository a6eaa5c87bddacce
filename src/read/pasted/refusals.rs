//! Rejects a board whose size was inferred from its rows, if another size is equally likely.

use super::guess::{SizeGuess, likely_sizes};
use super::row::{Row, WholeBoard};
use crate::read::advice::SPACE_FOR_EMPTY;
use crate::read::marks::{Mark, MarkSet};
use crate::text::error::{Place, ReadError, Result};

/// The position and message of an error, or `None` if there is no reason to reject the board.
type Refusal = Option<(Place, String)>;

/// Fails if the inferred size of the board is ambiguous. `lost_mark` is a character, such as `*`,
/// that was skipped nearby as a separator or comment but may stand for an empty cell.
pub(super) fn refuse_unclear_size(guess: &SizeGuess<'_>, lost_mark: Option<char>) -> Result<()> {
    let lost_mark = lost_mark.or_else(|| guess.block.iter().find_map(|row| row.comment_sign));
    let refusal = lost_mark
        .and_then(|mark| guess.lost_empty_cells(mark))
        .or_else(|| guess.rows_or_boards())
        .or_else(|| guess.lone_row())
        .or_else(|| guess.stacked_boards())
        .or_else(|| guess.lost_spaces())
        .or_else(|| guess.hidden_size());
    refusal.map_or(Ok(()), |(place, cause)| Err(ReadError::malformed(place, cause)))
}

impl SizeGuess<'_> {
    /// Rejects a board that has no empty cell, if the character `mark` was skipped as a separator
    /// or comment but may have been its empty cells. A square of at least 3×3 is not rejected.
    fn lost_empty_cells(&self, mark: char) -> Refusal {
        let is_usual = self.is_square() && self.width > 2;
        (self.first.may.have_lost_cells && !is_usual && self.is_full()).then(|| {
            let advice = format!("use `--marks 'X,O,{mark}'`, or else {}", self.flag());
            (self.last.end(), format!("`{mark}` was passed over: if it is an empty cell, {advice}"))
        })
    }

    /// Rejects a board if each of its rows is just as likely to be a whole board.
    fn rows_or_boards(&self) -> Refusal {
        let is_unclear = match self.first.is_enclosed {
            true => self.is_often_on_one_line() && (self.height, self.width) == (1, 9),
            false => {
                self.height == 1
                    || self.is_often_on_one_line() && (self.width == 9 || !self.is_square())
            }
        };
        (is_unclear && self.may_be_one_line_boards()).then(|| {
            (self.last.end(), format!("the size is not plain: {}", self.one_line_advice()))
        })
    }

    /// Rejects a board of one row, unless labels, a frame, brackets or quotes show that the row is
    /// the whole board.
    fn lone_row(&self) -> Refusal {
        // A row label followed only by empty fields, as in `0,,,`, is not enough to show that a
        // single row is meant as a whole board.
        let is_only_label = self.block.len() == 1
            && !self.choice.reading.has_column_labels
            && self.first.may.have_surrounding_cells
            && self.choice.reading.grid(self.kept).marks().has_only(MarkSet::TEXTLESS);
        let is_shown = self.is_bounded() && !is_only_label || self.first.is_framed == [true; 2];
        (self.height == 1 && !is_shown).then(|| {
            let flag = self.flag();
            let cause = match likely_sizes(self.width).filter(|_| self.first.labels.is_none()) {
                Some(sizes) if self.first.may.be_board == WholeBoard::Never => format!(
                    "one row is no board, unless you use {flag}: for a whole board, put the cells \
                     in brackets, and use {sizes}"
                ),
                Some(sizes) => format!(
                    "{} cells in one row make no square: use {sizes} for a whole board, or {flag} for \
                     one row",
                    self.width
                ),
                None if self.width == 4 && self.is_often_on_one_line() => {
                    format!("one row is no board, unless you use {flag}, or `--size 2` for all of one")
                }
                None => format!("one row is no board, unless you use {flag}"),
            };
            (self.first.start(), cause)
        })
    }

    /// Rejects a tall board that may be several square boards with no gap between them.
    fn stacked_boards(&self) -> Refusal {
        let Self { height, width, .. } = *self;
        (width > 2 && height > width && height % width == 0 && !self.is_bounded()).then(|| {
            let advice = format!("use `--size {width}` if it does, or {} if not", self.flag());
            (self.block[width].start(), format!("a second board may start here: {advice}"))
        })
    }

    /// Rejects a board of one column, or a narrow board that is full. Either may be what remains of
    /// a wider board whose empty cells were written as spaces.
    fn lost_spaces(&self) -> Refusal {
        let is_narrow = self.width.min(self.height) == 2 || self.height > self.width;
        let may_have_lost =
            self.first.may.have_lost_cells && !self.choice.reading.has_column_labels;
        (may_have_lost && (self.width == 1 || is_narrow && self.is_full())).then(|| {
            let advice = format!("{SPACE_FOR_EMPTY}, or else use {}", self.flag());
            (self.last.end(), format!("the size is not plain: {advice}"))
        })
    }

    /// Rejects a board that uses spaces for empty cells, if trimmed trailing spaces or trimmed rows
    /// may hide its true size.
    fn hidden_size(&self) -> Refusal {
        let hides_cells = |row: &Row| match row.may.be_spaced {
            true => row.len() != self.first.len(),
            false => row.marks.has(Mark::Space),
        };
        let may_hide =
            self.block.iter().any(hides_cells) || self.height == 1 && self.last.gap.empty_lines > 0;
        let reading = self.choice.reading;
        let is_plain = self.is_square() && (self.width > 2 || reading.has_column_labels)
            || reading.columns.drops_row_labels && reading.has_column_labels
            || self.first.is_enclosed;
        let cause = "blank cells hide the size: use `--size`, or print a mark such as `.` in them";
        (may_hide && !is_plain).then(|| (self.last.end(), cause.to_owned()))
    }
}
