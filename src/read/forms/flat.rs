//! Boards that take one row each: a flat list, or a line of a data set, which may have a label.

use super::row::{Row, Split};
use super::stones;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, Mark};
use crate::read::notes::{Notes, Topic};
use crate::text::error::{Place, Result};

#[derive(Default)]
pub(super) struct FlatBoards {
    /// How many lists have come in a row with no size given, and the length of the last.
    lists: usize,
    list_length: usize,
    /// Whether a line's label comes first, once a header or a line has shown that.
    label_first: Option<bool>,
    first_fields: FirstFields,
}

/// The first fields of the lines whose label was taken to be last.
#[derive(Clone, Copy, Default)]
enum FirstFields {
    #[default]
    None,
    /// They count up from 0 or 1, as an index does.
    Counting {
        first: i16,
        last: i16,
    },
    Cells,
}

/// The size of `row` as a whole board, if it is one: by `--size`, or as a list of a square number.
pub(super) fn flat_size(row: &Row, given: Option<Size>) -> Option<Size> {
    let size = match given {
        Some(size) if size.rows() > 1 && size.cols() > 1 || row.split == Split::Items => size,
        None if row.split == Split::Items && !row.enclosed => {
            Size::square(row.len().isqrt()).ok()?
        }
        _ => return None,
    };
    let fits = match row.split {
        Split::Fields => row.len() == size.cells() || row.len() == size.cells() + 1,
        Split::Items | Split::Letters => row.len() == size.cells(),
        // With two rows, it may as well be one of them, spaced.
        Split::Loose => row.len() == size.cells() && (size.rows() > 2 || row.enclosed),
        _ => false,
    };
    fits.then_some(size)
}

impl FlatBoards {
    /// A header with a corner shows that the label of each line comes first.
    pub(super) fn note_header(&mut self, row: &Row) {
        let is_index = |name: &str| row.text(0).eq_ignore_ascii_case(name);
        let counts_the_rest = row.labels.is_some_and(|it| it.columns == Some(row.len() - 1))
            && !row.is_empty_at(row.len() - 1);
        if counts_the_rest || ["", "id", "index"].into_iter().any(is_index) {
            self.label_first = Some(true);
        }
    }

    /// `row` as a board of `size`, which `is_given` or else came from the row.
    pub(super) fn board(
        &mut self,
        row: &Row,
        size: Size,
        is_given: bool,
        legend: &Legend,
    ) -> Result<Board> {
        if !is_given {
            (self.lists, self.list_length) = (self.lists + 1, row.len());
        }
        let from = |first: usize| stones::board(size, |at| (row, first + size.index(at)), legend);
        let (first, is_number) = (row.cells[0].mark, |mark| matches!(mark, Mark::Number(_)));
        let has_more_numbers = || row.cells[1..].iter().any(|cell| is_number(cell.mark));
        match self.label_first {
            _ if row.len() == size.cells() => return from(0),
            Some(true) => return from(1),
            _ => {}
        }
        match from(0) {
            Ok(board) => {
                self.label_first = Some(false);
                self.first_fields = self.first_fields.followed_by(first);
                Ok(board)
            }
            // A number before cells that are no numbers is an index.
            Err(error) if self.label_first.is_none() && is_number(first) && !has_more_numbers() => {
                let board = from(1).map_err(|_| error)?;
                self.label_first = Some(true);
                Ok(board)
            }
            Err(error) => Err(error),
        }
    }

    /// Says how else the rows since the last break can be read.
    pub(super) fn end_run(&mut self, place: Place, notes: &mut Notes) -> Result<()> {
        let (lists, length) = (std::mem::take(&mut self.lists), self.list_length);
        if lists > 1 && (lists == length || length == 4) {
            let text = format!(
                "each of these {lists} lists was taken for a board: say so with `--size {}`, or use \
                 `--size {lists}x{length}` if they are rows",
                length.isqrt()
            );
            notes.doubt(Topic::Flat, place, text)?;
        }
        if matches!(self.first_fields, FirstFields::Counting { first, last } if last > first) {
            notes.warn(Topic::Edges, place, || {
                "the first field of each line was taken for a cell, and the last for a label: \
                 if the first is an index, leave it out"
                    .to_owned()
            });
        }
        Ok(())
    }
}

impl FirstFields {
    fn followed_by(self, mark: Mark) -> Self {
        match (self, mark) {
            (Self::None, Mark::Number(first @ 0..=1)) => Self::Counting { first, last: first },
            (Self::Counting { first, last }, Mark::Number(next)) if next == last + 1 => {
                Self::Counting { first, last: next }
            }
            _ => Self::Cells,
        }
    }
}
