//! Points, sizes and directions on a grid.

use std::fmt;

/// The location of a cell on a board. Rows and columns count from 1, and points sort in reading
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The row, counted from 1 at the top.
    pub row: usize,
    /// The column, counted from 1 at the left.
    pub col: usize,
}

impl Point {
    /// Returns the point in row `row` and column `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Returns the point that is `steps` cells away in `direction`, or in the opposite direction if
    /// `steps` is negative. The result may be off the board.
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

/// The error for a board size or a win length that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LimitError {
    /// A side of the board is 0, or longer than [`Size::MAX_SIDE`].
    #[error("a side must be from 1 to {max}, found {0}", max = Size::MAX_SIDE)]
    Side(u64),
    /// The win length is 0.
    #[error("the win length must be at least 1, found 0")]
    WinLength,
    /// The board has fewer than 2 dimensions, or more than
    /// [`Sides::MAX_COUNT`](crate::Sides::MAX_COUNT).
    #[error("a board has from 2 to 8 sides")]
    Dimensions,
    /// A box has more than [`Sides::MAX_CELLS`](crate::Sides::MAX_CELLS) cells.
    #[error("a box may have up to 65536 cells")]
    BoxCells,
}

/// The numbers of rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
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

    /// Returns the size with `rows` rows and `cols` columns.
    ///
    /// # Errors
    ///
    /// Fails if `rows` or `cols` is 0, or greater than [`Size::MAX_SIDE`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, LimitError> {
        Self::from_numbers(rows as u64, cols as u64)
    }

    /// Returns the size with `side` rows and `side` columns.
    ///
    /// # Errors
    ///
    /// Fails if `side` is 0, or greater than [`Size::MAX_SIDE`].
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

    /// Returns the size of the flat board in which a box is stored, with its layers one below the
    /// other. The limits are not checked, because that board may have more than [`Self::MAX_SIDE`]
    /// rows.
    pub(super) fn stack(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Returns the zero-based index of `point` in reading order.
    pub(crate) fn index(self, point: Point) -> usize {
        (point.row - 1) * self.cols + point.col - 1
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    pub(crate) fn is_square(self) -> bool {
        self.rows() == self.cols()
    }

    /// Returns the number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// Returns the number of columns.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// Returns the number of cells.
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// Returns whether `point` is on a board of this size.
    pub fn contains(self, point: Point) -> bool {
        (1..=self.rows).contains(&point.row) && (1..=self.cols).contains(&point.col)
    }

    /// Returns every point of the board, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        (1..=self.rows).flat_map(move |row| (1..=self.cols).map(move |col| Point::new(row, col)))
    }
}

/// Formats the size as in the header of a case: `15` for a square, and `6x7` for any other
/// rectangle.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows == self.cols {
            write!(f, "{}", self.rows)
        } else {
            write!(f, "{}x{}", self.rows, self.cols)
        }
    }
}

/// One of the four directions in which a line can run. Each points forward in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Horizontal, from left to right.
    Row,
    /// Vertical, from top to bottom.
    Column,
    /// Diagonal, going down and to the right.
    Diagonal,
    /// Diagonal, going down and to the left.
    Antidiagonal,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::Antidiagonal];

    /// Returns one step in this direction, as (rows down, columns to the right).
    pub(crate) fn delta(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::Diagonal => (1, 1),
            Self::Antidiagonal => (1, -1),
        }
    }

    /// Returns whether a line of `length` cells in this direction fits on a board of `size`.
    pub(crate) fn fits(self, size: Size, length: usize) -> bool {
        (self == Self::Row || length <= size.rows) && (self == Self::Column || length <= size.cols)
    }

    /// Returns how far one step in this direction advances the bit index, on a board that stores
    /// `stride` bits per row.
    pub(crate) fn bit_step(self, stride: usize) -> usize {
        let (down, right) = self.delta();
        (down * stride as isize + right) as usize
    }
}
