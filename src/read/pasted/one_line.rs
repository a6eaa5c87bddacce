//! Reads boards whose cells are all in one list or on one line, such as `XOX.O.X..`. In a table
//! with one board per line, each line may also have an index or a label.

use super::column_labels::leading_number;
use super::grid::{Columns, Grid};
use super::reading_error::ReadingError;
use super::row::{Row, WholeBoard};
use super::stones::{Notation, notation};
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, MarkSet};
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{Place, Result};

/// State for reading boards whose cells are all in one list or on one line. It remembers how
/// earlier boards of that kind in the file were laid out.
#[derive(Default)]
pub(super) struct OneLineBoards {
    /// The number of consecutive lists, with no empty line or title between them, that were each
    /// read as a whole board only because their length is a square number.
    unsized_lists: usize,
    /// The length of the latest list that was read as a whole board because of its length alone.
    list_length: usize,
    /// In a table with one board and one extra field per line, whether the extra field comes first
    /// or last. It is `None` until the column labels or a line have shown which.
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

/// Tracks the first fields of a table that has one board and one extra field per line. The last
/// field was assumed to be the extra one. But if the first fields count up from line to line, they
/// may be an index, and the assumption wrong.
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
pub(super) fn one_line_size(row: &Row, given: Option<Size>) -> Option<Size> {
    let size = match (row.may.be_board, given) {
        (WholeBoard::Never, _) => return None,
        (WholeBoard::Usually, Some(size)) => size,
        (WholeBoard::Usually, None) if !row.is_enclosed => Size::square(row.len().isqrt()).ok()?,
        (_, Some(size)) if size.rows() > 1 && size.cols() > 1 => size,
        _ => return None,
    };
    let has_label = row.may.have_extra_field && row.len() == size.cells() + 1;
    // Do not mistake one row such as `X O ` for a whole board of two rows. With a space after each
    // cell, it has as many characters as that board has cells.
    let may_be_one_row = row.may.be_spaced && size.rows() == 2 && !row.is_enclosed;
    (has_label || row.len() == size.cells() && !may_be_one_row).then_some(size)
}

impl OneLineBoards {
    /// Learns from a `row` of column labels whether each line below it has an index before its
    /// board. It does if the first label is empty, `id` or `index`, or if all the other labels are
    /// consecutive numbers or letters.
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

    /// Warns if the lines or lists that were each read as a whole board may have been misread: they
    /// may be the rows of one board, or their first field may be an index. It is called where a
    /// group of such lines ends, and `place` is that position.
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
