//! Maps a board to a bitboard, and finds lines on it.
//!
//! The bits run from the bottom to the top of each column, starting with the leftmost column. A
//! spare bit above each column stops lines from wrapping into the next column.

use arrayvec::ArrayVec;

use crate::games::variant::Variant;
use crate::grid::geometry::{Direction, Point, Size};
use crate::solve::cells::{Cell, Cells};

/// The win length of Connect Four. The line-finding loops are specialised for this length, so that
/// the compiler can unroll them.
const USUAL_LENGTH: usize = 4;

/// Returns the number of 64-bit words in a bitboard for a board of `size`, rounded up to one of the
/// few sizes for which the search is compiled.
pub(in crate::solve) fn words(size: Size) -> usize {
    match (size.rows() + 1) * size.cols() {
        ..=64 => 1,
        65..=128 => 2,
        129..=512 => 8,
        _ => 32,
    }
}

pub(super) struct Layout<const W: usize> {
    pub(super) size: Size,
    /// The number of stones in a row that wins.
    pub(super) win_length: usize,
    /// For each direction in which a winning line fits on the board, the distance in bits between
    /// neighbouring cells.
    strides: ArrayVec<usize, 4>,
    /// A mask of all real cells, without the spare bit above each column.
    pub(super) board: Cells<W>,
    /// A mask of the bottom row.
    pub(super) floor: Cells<W>,
    /// A mask of the spare bit above each column.
    ceiling: Cells<W>,
    /// A mask of rows 1, 3, 5 and so on, counted from the top of the board.
    pub(super) odd_rows: Cells<W>,
    left_column: Cells<W>,
}

impl<const W: usize> Layout<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let size = variant.sides().stacked();
        let win_length = variant.rules().capped_win_length();
        let stride = |direction: Direction| {
            let (down, right) = direction.delta();
            (right * (size.rows() as isize + 1) - down).unsigned_abs()
        };
        let cells = |keep: &dyn Fn(Point) -> bool| {
            size.points().filter(|&point| keep(point)).map(|point| cell_at(size, point)).collect()
        };
        Self {
            size,
            win_length,
            strides: Direction::ALL
                .into_iter()
                .filter(|it| it.fits(size, win_length))
                .map(stride)
                .collect(),
            board: cells(&|_| true),
            floor: cells(&|point| point.row == size.rows()),
            ceiling: (1..=size.cols()).map(|col| cell_at(size, Point::new(0, col))).collect(),
            odd_rows: cells(&|point| point.row % 2 == 1),
            left_column: cells(&|point| point.col == 1),
        }
    }

    fn column_bits(&self) -> usize {
        self.size.rows() + 1
    }

    pub(super) fn cell(&self, point: Point) -> Cell {
        cell_at(self.size, point)
    }

    pub(super) fn point(&self, cell: Cell) -> Point {
        let col = usize::from(cell) / self.column_bits();
        let height = usize::from(cell) % self.column_bits();
        Point::new(self.size.rows() - height, col + 1)
    }

    /// Returns a mask of the column that contains `cell`.
    #[inline]
    pub(super) fn column_of(&self, cell: Cell) -> Cells<W> {
        self.left_column << (usize::from(cell) - usize::from(cell) % self.column_bits())
    }

    /// Mirrors `bits` from left to right, including the spare bit above each column.
    pub(super) fn mirrored(&self, bits: Cells<W>) -> Cells<W> {
        let column = self.left_column | self.left_column << 1;
        let mut image = Cells::NONE;
        for col in 0..self.size.cols() {
            image = image << self.column_bits() | bits >> (col * self.column_bits()) & column;
        }
        image
    }

    /// Returns, in each column, the cells from the bottom up to and including the lowest cell of
    /// `stops`. A column without such a cell is included whole.
    #[inline]
    pub(super) fn up_to(&self, stops: Cells<W>) -> Cells<W> {
        // Subtracting a column's bottom bit flips every bit up to and including its lowest set bit.
        // Setting the spare top bit keeps the borrow within the column.
        let stops = stops | self.ceiling;
        (stops ^ stops.wrapping_sub(self.floor)) & self.board
    }

    /// Returns whether `stones` contain a winning line.
    #[inline]
    pub(super) fn has_line(&self, stones: Cells<W>) -> bool {
        let starts = self.along_each_direction(|stride, win_length| {
            (1..win_length).fold(stones, |starts, index| starts & stones >> (index * stride))
        });
        !starts.is_empty()
    }

    /// Returns the bits at which one more stone would complete a winning line with `stones`. The
    /// result may include occupied cells and bits outside the board.
    #[inline]
    pub(super) fn completions(&self, stones: Cells<W>) -> Cells<W> {
        self.along_each_direction(|stride, win_length| {
            // A bit completes a line if, for some k, it has k consecutive stones before it and
            // `win_length - 1 - k` after it.
            let mut with_stones_before = Cells::ALL;
            let mut completions = Cells::ALL;
            for before in 1..win_length {
                with_stones_before = with_stones_before & stones << (before * stride);
                completions =
                    with_stones_before | completions & stones >> ((win_length - before) * stride);
            }
            completions
        })
    }

    /// Calls `find(stride, win_length)` for each direction, where `stride` is the distance in bits
    /// between neighbouring cells. Returns the union of the results.
    #[inline(always)]
    fn along_each_direction(&self, find: impl Fn(usize, usize) -> Cells<W>) -> Cells<W> {
        match (self.strides.as_array::<4>(), self.win_length) {
            (Some(strides), USUAL_LENGTH) => {
                strides.iter().fold(Cells::NONE, |all, &stride| all | find(stride, USUAL_LENGTH))
            }
            _ => self
                .strides
                .iter()
                .fold(Cells::NONE, |all, &stride| all | find(stride, self.win_length)),
        }
    }
}

/// Returns the bitboard index of `point`. Row 0, just above the board, maps to the column's spare
/// bit.
fn cell_at(size: Size, point: Point) -> Cell {
    ((point.col - 1) * (size.rows() + 1) + size.rows() - point.row) as Cell
}
