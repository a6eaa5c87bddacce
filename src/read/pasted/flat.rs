//! Boards that take one row each: a flat list, or a line of a data set, which may have a label.

use super::column_labels::leading_number;
use super::grid::{Columns, Grid};
use super::misfit::Misfit;
use super::row::{Row, WholeBoard};
use super::stones::{Notation, notation};
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, MarkSet};
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{Place, Result};

/// What the flat boards so far have shown.
#[derive(Default)]
pub(super) struct FlatBoards {
    /// How many lists since the last break were taken for boards only because of their length.
    unsized_lists: usize,
    /// The length of the last of those lists.
    list_length: usize,
    /// Which end of a line has the extra field, once the labels of the columns or a line have shown that.
    extra_field: Option<ExtraField>,
    first_fields: FirstFields,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ExtraField {
    /// An index stands before the cells.
    First,
    /// A label stands after the cells.
    Last,
}

/// The first fields of the lines whose extra field was taken to be the last.
#[derive(Clone, Copy, Default)]
enum FirstFields {
    #[default]
    None,
    /// They count up from 0 or 1, as an index does.
    Counting {
        first: usize,
        last: usize,
    },
    Cells,
}

/// The size of `row` as a whole board, if it is one.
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
    // On a board of two rows, one row with spaces between its cells is just as long.
    let may_be_one_row = row.may.be_spaced && size.rows() == 2 && !row.is_enclosed;
    (has_label || row.len() == size.cells() && !may_be_one_row).then_some(size)
}

impl FlatBoards {
    /// Notes a `row` of labels. If it has a corner, each line below it starts with an index.
    pub(super) fn note_column_labels(&mut self, row: &Row) {
        let is_corner = |name: &str| row.text(0).eq_ignore_ascii_case(name.as_bytes());
        let counts_the_rest = row.labels.is_some_and(|labels| labels.count == Some(row.len() - 1))
            && !row.is_textless_at(row.len() - 1);
        if counts_the_rest || ["", "id", "index"].into_iter().any(is_corner) {
            self.extra_field = Some(ExtraField::First);
        }
    }

    /// Notes that the length of `row` alone has made it a board.
    pub(super) fn note_unsized(&mut self, row: &Row) {
        (self.unsized_lists, self.list_length) = (self.unsized_lists + 1, row.len());
    }

    /// Reads the one row of `rows` as a board of `size`.
    #[inline]
    pub(super) fn read<'a, 'r>(
        &mut self,
        rows: &'a [&'r Row; 1],
        size: Size,
        legend: &Legend,
    ) -> std::result::Result<(Grid<'a, 'r>, Notation), Misfit<'r>> {
        let [row] = *rows;
        let from = |start| {
            let grid =
                Grid { rows, columns: Columns { start, count: size.cells(), step: 1 }, size };
            notation(grid, legend).map(|notation| (grid, notation))
        };
        if row.len() == size.cells() {
            return from(0);
        }
        if self.extra_field == Some(ExtraField::First) {
            return from(1);
        }
        let is_number = |index| MarkSet::NUMBERS.has(row.mark(index));
        match from(0) {
            Ok(board) => {
                self.extra_field = Some(ExtraField::Last);
                self.first_fields = self.first_fields.followed_by(row);
                Ok(board)
            }
            // A number before cells that are no numbers is an index.
            Err(misfit)
                if self.extra_field.is_none() && is_number(0) && !(1..row.len()).any(is_number) =>
            {
                let board = from(1).map_err(|_| misfit)?;
                self.extra_field = Some(ExtraField::First);
                Ok(board)
            }
            Err(misfit) => Err(misfit),
        }
    }

    /// At a break, which is at `place`, reports how else the rows since the last one can be read.
    #[inline]
    pub(super) fn report(&mut self, place: Place, warnings: &mut Warnings) -> Result<()> {
        let (lists, length) = (std::mem::take(&mut self.unsized_lists), self.list_length);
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
