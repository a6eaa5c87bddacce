//! A view of the cells that make up a board once its frame, labels and spacing are left out.

use super::row::Row;
use crate::grid::geometry::{Point, Size};
use crate::read::marks::{Mark, MarkSet};

/// Selects the cells of each parsed row that belong to the board: `count` cells, starting at index
/// `start`, `step` apart.
#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) start: usize,
    pub(super) count: usize,
    pub(super) step: usize,
}

/// A reference to one cell: the parsed row that contains it, and its index in that row.
pub(super) type CellRef<'a> = (&'a Row, usize);

/// A view of a board's cells within the parsed rows, leaving out frame, labels and spacing.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, 'r> {
    /// One parsed row for each row of the board, or a single parsed row that holds the whole board.
    pub(super) rows: &'a [&'r Row],
    pub(super) columns: Columns,
    pub(super) size: Size,
}

impl<'r> Grid<'_, 'r> {
    /// Returns the first cell of the board's row `index`, counting from 0.
    #[inline]
    pub(super) fn row_start(self, index: usize) -> CellRef<'r> {
        match self.rows {
            [whole] => (whole, self.columns.start + index * self.size.cols()),
            rows => (rows[index], self.columns.start),
        }
    }

    /// Iterates over the board row by row. For each cell, yields its position on the board, its
    /// place in the parsed rows, and its mark.
    pub(super) fn cells(self) -> impl Iterator<Item = (Point, CellRef<'r>, Mark)> + Clone {
        (0..self.size.rows()).flat_map(move |index| {
            let (row, start) = self.row_start(index);
            (0..self.size.cols()).map(move |col| {
                let at = start + col * self.columns.step;
                (Point::new(index + 1, col + 1), (row, at), row.mark(at))
            })
        })
    }

    /// Returns the first cell whose mark is in `marks`.
    pub(super) fn find(self, marks: MarkSet) -> Option<CellRef<'r>> {
        self.cells().find(|&(.., mark)| marks.has(mark)).map(|(_, cell_ref, _)| cell_ref)
    }

    /// Returns the number of cells whose mark is in `marks`.
    pub(super) fn count(self, marks: MarkSet) -> usize {
        self.cells().filter(|&(.., mark)| marks.has(mark)).count()
    }

    /// Returns the set of marks that occur on the board.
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
