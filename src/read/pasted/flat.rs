//! Reads flat boards, whose cells are all in one row: a flat list, or a line of a data set, which
//! may also have an index or a label.

use super::column_labels::leading_number;
use super::grid::{Columns, Grid};
use super::reading_error::ReadingError;
use super::row::{Row, WholeBoard};
use super::stones::{Notation, notation};
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, MarkSet};
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{Place, Result};

/// State for reading flat boards, whose cells are all in one list or on one line. It records what
/// earlier such boards have shown.
#[derive(Default)]
pub(super) struct FlatBoards {
    /// The number of lists, since the last empty line or other break, that were read as whole
    /// boards only because their length is a square number.
    unsized_lists: usize,
    /// The length of the latest list that was read as a whole board because of its length alone.
    list_length: usize,
    /// Which end of a data set's lines has the one field that is not a cell. It is `None` until the
    /// column labels or a line have shown which.
    extra_field: Option<ExtraField>,
    first_fields: FirstFields,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExtraField {
    /// Each line has an index before the board's cells.
    First,
    /// Each line has a label, such as the winner, after the board's cells.
    Last,
}

/// Tracks the first field of each line in a data set whose last field was taken for a label. If the
/// first fields count up, they may be an index, and the last field a cell.
#[derive(Clone, Copy, Default)]
enum FirstFields {
    #[default]
    None,
    /// The first fields so far count up from 0 or 1, as an index does.
    Counting {
        first: usize,
        last: usize,
    },
    Cells,
}

/// Returns the board size if `row` is to be read as a whole board, and `None` otherwise. `given` is
/// the size that is already known, if any.
#[inline]
pub(super) fn flat_size(row: &Row, given: Option<Size>) -> Option<Size> {
    let size = match (row.may.be_board, given) {
        (WholeBoard::Never, _) => return None,
        (WholeBoard::Usually, Some(size)) => size,
        (WholeBoard::Usually, None) if !row.is_enclosed => Size::square(row.len().isqrt()).ok()?,
        (_, Some(size)) if size.rows() > 1 && size.cols() > 1 => size,
        _ => return None,
    };
    let has_label = row.may.have_extra_field && row.len() == size.cells() + 1;
    // For a board of two rows, a single row with spaces between its cells can have as many
    // characters as the whole board has cells.
    let may_be_one_row = row.may.be_spaced && size.rows() == 2 && !row.is_enclosed;
    (has_label || row.len() == size.cells() && !may_be_one_row).then_some(size)
}

impl FlatBoards {
    /// Records what a `row` of column labels says about the lines below it. If its first field is
    /// empty, is `id` or `index`, or precedes a series of labels, each line starts with an index.
    pub(super) fn note_column_labels(&mut self, row: &Row) {
        let is_corner = |name: &str| row.text(0).eq_ignore_ascii_case(name.as_bytes());
        let counts_the_rest = row.labels.is_some_and(|labels| labels.count == Some(row.len() - 1))
            && !row.is_textless_at(row.len() - 1);
        if counts_the_rest || ["", "id", "index"].into_iter().any(is_corner) {
            self.extra_field = Some(ExtraField::First);
        }
    }

    /// Records that `row` was read as a whole board only because its length is a square number.
    pub(super) fn note_unsized(&mut self, row: &Row) {
        self.unsized_lists += 1;
        self.list_length = row.len();
    }

    /// Reads the single row in `rows` as a board of `size`. If the row has one field too many,
    /// decides whether to drop the first or the last.
    #[inline]
    pub(super) fn read<'a, 'r>(
        &mut self,
        rows: &'a [&'r Row; 1],
        size: Size,
        legend: &Legend,
    ) -> std::result::Result<(Grid<'a, 'r>, Notation), ReadingError<'r>> {
        let [row] = *rows;
        let read_from = |start| {
            let grid =
                Grid { rows, columns: Columns { start, count: size.cells(), step: 1 }, size };
            notation(grid, legend).map(|notation| (grid, notation))
        };
        if row.len() == size.cells() {
            return read_from(0);
        }
        if self.extra_field == Some(ExtraField::First) {
            return read_from(1);
        }
        let is_number = |index| MarkSet::NUMBERS.has(row.mark(index));
        match read_from(0) {
            Ok(board) => {
                self.extra_field = Some(ExtraField::Last);
                self.first_fields = self.first_fields.followed_by(row);
                Ok(board)
            }
            // If the first field is the only number in the line, it is an index.
            Err(error)
                if self.extra_field.is_none() && is_number(0) && !(1..row.len()).any(is_number) =>
            {
                let board = read_from(1).map_err(|_| error)?;
                self.extra_field = Some(ExtraField::First);
                Ok(board)
            }
            Err(error) => Err(error),
        }
    }

    /// Warns if the one-row boards read so far may have been misread: they may be the rows of one
    /// board, or their first field may be an index. It is called at each break in the input, and
    /// `place` is the position of the break.
    #[inline]
    pub(super) fn report(&mut self, place: Place, warnings: &mut Warnings) -> Result<()> {
        let lists = std::mem::take(&mut self.unsized_lists);
        let length = self.list_length;
        if lists > 1 && (lists == length || length == 4) {
            let text = format!(
                "each of these {lists} lists was taken for a board: say so with `--size {}`, or use \
                 `--size {lists}x{length}` if they are rows",
                length.isqrt()
            );
            warnings.doubt(Topic::RowOrBoard, place, text)?;
        }
        if matches!(self.first_fields, FirstFields::Counting { first, last } if last > first) {
            warnings.warn_once(Topic::Margins, place, || {
                "the first field of each line was taken for a cell, and the last for a label: \
                 if the first is an index, leave it out"
                    .to_owned()
            });
        }
        Ok(())
    }
}

impl FirstFields {
    fn followed_by(self, row: &Row) -> Self {
        let number = || leading_number(row).filter(|_| MarkSet::NUMBERS.has(row.mark(0)));
        match self {
            Self::None => match number() {
                Some(first @ 0..=1) => Self::Counting { first, last: first },
                _ => Self::Cells,
            },
            Self::Counting { first, last } if number() == Some(last + 1) => {
                Self::Counting { first, last: last + 1 }
            }
            _ => Self::Cells,
        }
    }
}
