//! Points, sizes and directions on a grid.

use std::fmt;

/// A place on a board. Both numbers count from 1, and points sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub col: usize,
}

impl Point {
    /// The point in row `row` and column `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The point `steps` along `direction`, or against it if negative. It may be off the board.
    pub(crate) fn step(self, direction: Direction, steps: isize) -> Self {
        let (down, right) = direction.delta();
        Self::new(
            self.row.wrapping_add_signed(down * steps),
            self.col.wrapping_add_signed(right * steps),
        )
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A number that no game can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A side of 0, or above [`Size::MAX_SIDE`].
    #[error("a side must be from 1 to {max}, found {0}", max = Size::MAX_SIDE)]
    Side(u64),
    /// A win length of 0.
    #[error("the win length must be at least 1, found 0")]
    WinLength,
    /// Fewer than 2 sides, or more than [`Sides::MAX_COUNT`](crate::Sides::MAX_COUNT).
    #[error("a board has from 2 to 8 sides")]
    Dimensions,
    /// A box of more than [`Sides::MAX_CELLS`](crate::Sides::MAX_CELLS).
    #[error("a box may have up to 65536 cells")]
    BoxCells,
}

/// The rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// use inarow::Size;
///
/// assert_eq!(Size::new(6, 7)?.cells(), 42);
/// assert!(Size::square(0).is_err());
/// # Ok::<(), inarow::LimitError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    cols: usize,
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 32_768;

    pub(crate) const TIC_TAC_TOE: Self = Self { rows: 3, cols: 3 };
    pub(crate) const CONNECT_FOUR: Self = Self { rows: 6, cols: 7 };
    pub(crate) const GOMOKU: Self = Self { rows: 15, cols: 15 };

    /// A rectangle.
    ///
    /// # Errors
    ///
    /// If a side is 0 or too long.
    pub fn new(rows: usize, cols: usize) -> Result<Self, LimitError> {
        Self::from_numbers(rows as u64, cols as u64)
    }

    /// A square.
    ///
    /// # Errors
    ///
    /// If the side is 0 or too long.
    pub fn square(side: usize) -> Result<Self, LimitError> {
        Self::new(side, side)
    }

    pub(crate) fn from_numbers(rows: u64, cols: u64) -> Result<Self, LimitError> {
        let side = |number: u64| match usize::try_from(number) {
            Ok(side @ 1..=Self::MAX_SIDE) => Ok(side),
            _ => Err(LimitError::Side(number)),
        };
        Ok(Self { rows: side(rows)?, cols: side(cols)? })
    }

    /// For the layers of a box, which may come to more rows than a flat board has.
    pub(super) fn stack(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// The place of `point` in reading order, from 0.
    pub(crate) fn index(self, point: Point) -> usize {
        (point.row - 1) * self.cols + point.col - 1
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn is_square(self) -> bool {
        self.rows() == self.cols()
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// The number of points.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Whether `point` is on a board of this size.
    pub fn contains(self, point: Point) -> bool {
        (1..=self.rows).contains(&point.row) && (1..=self.cols).contains(&point.col)
    }

    /// Every point, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (1..=self.rows).flat_map(move |row| (1..=self.cols).map(move |col| Point::new(row, col)))
    }
}

/// As in a case's header: `15` for a square, `6x7` otherwise.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows == self.cols {
            write!(f, "{}", self.rows)
        } else {
            write!(f, "{}x{}", self.rows, self.cols)
        }
    }
}

/// The way that a line runs, always forward in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the right.
    Row,
    /// Down.
    Column,
    /// Down and to the right.
    Diagonal,
    /// Down and to the left.
    Antidiagonal,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    /// One step, as rows down and columns right.
    pub(crate) fn delta(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Diagonal => (1, 1),
            Self::Antidiagonal => (1, -1),
        }
    }

    /// Whether a line of `length` fits on a board of `size`.
    pub(crate) fn fits(self, size: Size, length: usize) -> bool {
        (self == Self::Row || length <= size.rows) && (self == Self::Column || length <= size.cols)
    }

    /// One step, in bits of a plane that has `stride` bits a row.
    pub(crate) fn bit_step(self, stride: usize) -> usize {
        let (down, right) = self.delta();
        (down * stride as isize + right) as usize
    }
}
