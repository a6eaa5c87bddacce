//! The cells that one reading of some rows takes for the board.

use super::row::Row;
use crate::grid::geometry::{Point, Size};
use crate::read::marks::{Mark, MarkSet};

/// `count` cells of each row, from the index `start`, `step` apart.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) start: usize,
    pub(super) count: usize,
    pub(super) step: usize,
}

/// A cell: its row, and its index there.
pub(super) type Spot<'a> = (&'a Row, usize);

/// A plain grid of cell texts, with no frame, labels or spacing left.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, 'r> {
    /// One for each row of the board, or one that holds the whole board.
    pub(super) rows: &'a [&'r Row],
    pub(super) columns: Columns,
    pub(super) size: Size,
}

impl<'r> Grid<'_, 'r> {
    /// The first cell of the board's row at `index`, from 0.
    #[inline]
    pub(super) fn row_start(self, index: usize) -> Spot<'r> {
        match self.rows {
            [whole] => (whole, self.columns.start + index * self.size.cols()),
            rows => (rows[index], self.columns.start),
        }
    }

    /// Each point, with its cell and the mark there, in reading order.
    pub(super) fn cells(self) -> impl Iterator<Item = (Point, Spot<'r>, Mark)> + Clone {
        (0..self.size.rows()).flat_map(move |index| {
            let (row, start) = self.row_start(index);
            (0..self.size.cols()).map(move |col| {
                let at = start + col * self.columns.step;
                (Point::new(index + 1, col + 1), (row, at), row.mark(at))
            })
        })
    }

    /// The first cell that has one of `marks`.
    pub(super) fn find(self, marks: MarkSet) -> Option<Spot<'r>> {
        self.cells().find(|&(.., mark)| marks.has(mark)).map(|(_, spot, _)| spot)
    }

    /// How many cells have one of `marks`.
    pub(super) fn count(self, marks: MarkSet) -> usize {
        self.cells().filter(|&(.., mark)| marks.has(mark)).count()
    }

    /// The kinds of its cells.
    #[inline]
    pub(super) fn marks(self) -> MarkSet {
        let Columns { start, count, step } = self.columns;
        let mut marks = MarkSet::default();
        for row in self.rows {
            match row.cells().get(start..start + count).filter(|_| step == 1) {
                Some(cells) if cells.len() == row.len() => marks = marks.with(row.marks),
                Some(cells) => cells.iter().for_each(|cell| marks.insert(cell.mark)),
                None => (0..count).for_each(|col| marks.insert(row.mark(start + col * step))),
            }
        }
        marks
    }
}
