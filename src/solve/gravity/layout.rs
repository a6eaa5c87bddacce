//! Lays a board out as a bitboard, and finds lines on it.
//!
//! The bits run up each column, from the left one. Each column ends in a spare bit, so that no line wraps
//! round into the next.

use arrayvec::ArrayVec;

use crate::games::variant::Variant;
use crate::grid::geometry::{Direction, Point, Size};
use crate::solve::cells::{Cell, Cells};

/// The usual win length gets its own copy of each loop, which the compiler unrolls.
const USUAL_LENGTH: usize = 4;

/// How many words a bitboard for a board of `size` has. It is rounded up to one of the few that are compiled.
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
    /// The win length.
    pub(super) length: usize,
    /// The step in bits along each direction in which a line fits.
    steps: ArrayVec<usize, 4>,
    pub(super) board: Cells<W>,
    pub(super) floor: Cells<W>,
    /// The spare bit of each column.
    ceiling: Cells<W>,
    /// The top row, which is row 1, and every second row below it.
    pub(super) odd_rows: Cells<W>,
    /// The cells of the left column.
    left_column: Cells<W>,
}

impl<const W: usize> Layout<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let (size, length) = (variant.sides().stacked(), variant.rules().run_length());
        let step = |direction: Direction| {
            let (down, right) = direction.delta();
            (right * (size.rows() as isize + 1) - down).unsigned_abs()
        };
        let cells = |keep: &dyn Fn(Point) -> bool| {
            size.points().filter(|&point| keep(point)).map(|point| cell_at(size, point)).collect()
        };
        Self {
            size,
            length,
            steps: Direction::ALL
                .into_iter()
                .filter(|it| it.fits(size, length))
                .map(step)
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
        let (col, height) =
            (usize::from(cell) / self.column_bits(), usize::from(cell) % self.column_bits());
        Point::new(self.size.rows() - height, col + 1)
    }

    /// The cells of the column that `cell` is in.
    #[inline]
    pub(super) fn column_of(&self, cell: Cell) -> Cells<W> {
        self.left_column << (usize::from(cell) - usize::from(cell) % self.column_bits())
    }

    /// The mirror image of `bits`, which may include spare ones.
    pub(super) fn mirrored(&self, bits: Cells<W>) -> Cells<W> {
        let (column, mut image) = (self.left_column | self.left_column << 1, Cells::NONE);
        for col in 0..self.size.cols() {
            image = image << self.column_bits() | bits >> (col * self.column_bits()) & column;
        }
        image
    }

    /// In each column, the cells from the floor up to the lowest of `stops`, or all if it has none.
    #[inline]
    pub(super) fn up_to(&self, stops: Cells<W>) -> Cells<W> {
        // Subtracting the floor's bit flips each bit of a column up to its lowest set one.
        let stops = stops | self.ceiling;
        (stops ^ stops.wrapping_sub(self.floor)) & self.board
    }

    /// Whether `stones` have a line.
    #[inline]
    pub(super) fn has_line(&self, stones: Cells<W>) -> bool {
        let starts = self.along_each_direction(|step, length| {
            (1..length).fold(stones, |starts, index| starts & stones >> (index * step))
        });
        !starts.is_empty()
    }

    /// The bits at which one more stone would give `stones` a line. They may be taken, or off the board.
    #[inline]
    pub(super) fn completions(&self, stones: Cells<W>) -> Cells<W> {
        self.along_each_direction(|step, length| {
            // A bit completes a line if so many stones lie in a row before it, and the rest after it.
            let (mut with_stones_before, mut completions) = (Cells::ALL, Cells::ALL);
            for before in 1..length {
                with_stones_before = with_stones_before & stones << (before * step);
                completions =
                    with_stones_before | completions & stones >> ((length - before) * step);
            }
            completions
        })
    }

    /// The union of what `find` gives for each direction's step, and the win length.
    #[inline(always)]
    fn along_each_direction(&self, find: impl Fn(usize, usize) -> Cells<W>) -> Cells<W> {
        match (self.steps.as_array::<4>(), self.length) {
            (Some(steps), USUAL_LENGTH) => {
                steps.iter().fold(Cells::NONE, |all, &step| all | find(step, USUAL_LENGTH))
            }
            _ => self.steps.iter().fold(Cells::NONE, |all, &step| all | find(step, self.length)),
        }
    }
}

/// Row 0 gives the spare bit.
fn cell_at(size: Size, point: Point) -> Cell {
    ((point.col - 1) * (size.rows() + 1) + size.rows() - point.row) as Cell
}
