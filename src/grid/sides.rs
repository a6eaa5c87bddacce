//! The size of a board of any number of dimensions.

use std::fmt;

use arrayvec::ArrayVec;

use super::geometry::{LimitError, Point, Size};

/// The side lengths of a flat board or of a box, such as `4x4x4`. The last side is the width of a
/// row.
///
/// A box is held in a flat [`Board`](crate::Board), with its layers stacked one below the other.
///
/// ```
/// use inarow::{Point, Sides, Size};
///
/// let cube: Sides = "4^3".parse()?;
/// assert_eq!(cube.stacked(), Size::new(16, 4)?);
/// assert_eq!(cube.point(&[2, 1, 3]), Some(Point::new(5, 3)));
/// assert!(cube.coordinates(Point::new(5, 3)).eq([2, 1, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides {
    /// The length of each side, in the order in which a size is written: for example layers, rows,
    /// columns. Unused entries at the end are 0.
    lengths: [u16; Self::MAX_COUNT],
}

impl Sides {
    /// The most sides (dimensions) that a box may have.
    pub const MAX_COUNT: usize = 8;

    /// The most cells that a box may have. A flat board has only the limits of [`Size`].
    pub const MAX_CELLS: usize = 65_536;

    /// Returns the size with the given side lengths: two for a flat board, or more for a box.
    ///
    /// # Errors
    ///
    /// Fails if there are fewer than 2 sides or more than [`Self::MAX_COUNT`], if a side is 0 or
    /// longer than [`Size::MAX_SIDE`], or if a box has more than [`Self::MAX_CELLS`] cells.
    pub fn new(sides: &[usize]) -> Result<Self, LimitError> {
        if !(2..=Self::MAX_COUNT).contains(&sides.len()) {
            return Err(LimitError::Dimensions);
        }
        let mut lengths = [0; Self::MAX_COUNT];
        for (length, &side) in lengths.iter_mut().zip(sides) {
            *length = Size::square(side)?.rows() as u16;
        }
        let cells = sides.iter().fold(1_usize, |cells, &side| cells.saturating_mul(side));
        if sides.len() > 2 && cells > Self::MAX_CELLS {
            return Err(LimitError::BoxCells);
        }
        Ok(Self { lengths })
    }

    /// Returns the length of each side, in the order in which a size is written: for example
    /// layers, rows, columns.
    pub fn lengths(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        let count = self.lengths.iter().take_while(|&&length| length > 0).count();
        self.lengths.into_iter().take(count).map(usize::from)
    }

    /// Returns whether the board is flat, which means that it has exactly two sides.
    pub fn is_flat(self) -> bool {
        self.lengths[2] == 0
    }

    /// Returns the size of the flat board that holds all layers, one below the other.
    pub fn stacked(self) -> Size {
        let mut lengths = self.lengths().rev();
        let cols = lengths.next().unwrap_or(1);
        Size::stack(lengths.product(), cols)
    }

    /// Converts `coordinates`, such as layer, row and column, to a point on the flat board that
    /// holds the layers [one below the other](Self::stacked). Each coordinate counts from 1.
    /// Returns `None` if there is not one coordinate for each side, or if one is out of range.
    pub fn point(self, coordinates: &[usize]) -> Option<Point> {
        let fits = |(side, coordinate): (usize, &usize)| (1..=side).contains(coordinate);
        let (&col, outer) = coordinates.split_last()?;
        (coordinates.len() == self.lengths().len() && self.lengths().zip(coordinates).all(fits))
            .then(|| {
                self.lengths()
                    .zip(outer)
                    .fold(0, |row, (side, coordinate)| row * side + coordinate - 1)
            })
            .map(|row| Point::new(row + 1, col))
    }

    /// Converts a point on the flat board that holds a box's layers to one coordinate for each
    /// side, such as layer, row and column. This is the inverse of [`Self::point`].
    pub fn coordinates(self, point: Point) -> impl Iterator<Item = usize> + Clone {
        let mut innermost_first = ArrayVec::<usize, { Self::MAX_COUNT }>::from_iter([point.col]);
        let mut row = point.row.wrapping_sub(1);
        for side in self.lengths().skip(1).rev().skip(1) {
            innermost_first.push(row % side + 1);
            row /= side;
        }
        innermost_first.push(row.wrapping_add(1));
        innermost_first.into_iter().rev()
    }
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        // Cap each side to fit in a `u16`. That changes no ordinary board: only the flat board that
        // holds all layers of a box can have more rows.
        let [rows, cols] = [size.rows(), size.cols()].map(|side| side.min(u16::MAX.into()) as u16);
        Self { lengths: [rows, cols, 0, 0, 0, 0, 0, 0] }
    }
}

/// Formats the sides as in the header of a case: `15`, `6x7` or `4x4x4`. The alternate form `{:#}`
/// is for prose, and gives `15×15`.
impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_flat() && !f.alternate() {
            return self.stacked().fmt(f);
        }
        let lengths: Vec<String> = self.lengths().map(|length| length.to_string()).collect();
        f.write_str(&lengths.join(if f.alternate() { "×" } else { "x" }))
    }
}
