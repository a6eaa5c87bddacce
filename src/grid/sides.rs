//! The size of a board of any number of dimensions.

use std::fmt;

use arrayvec::ArrayVec;

use super::geometry::{LimitError, Point, Size};

/// The sides of a flat board or of a box, such as `4x4x4`. The last is a row's width.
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
    /// Those not in use are 0.
    lengths: [u16; Self::MAX_COUNT],
}

impl Sides {
    /// The most sides that a box may have.
    pub const MAX_COUNT: usize = 8;

    /// The most cells that a box may have. A flat board has only the limits of [`Size`].
    pub const MAX_CELLS: usize = 65_536;

    /// Two sides for a flat board, or more for a box.
    ///
    /// # Errors
    ///
    /// If there are too few or too many, or they are too long.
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

    /// Each side, the outermost first.
    pub fn lengths(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        let count = self.lengths.iter().take_while(|&&length| length > 0).count();
        self.lengths.into_iter().take(count).map(usize::from)
    }

    /// Whether there are just two.
    pub fn is_flat(self) -> bool {
        self.lengths[2] == 0
    }

    /// The size of the flat board that holds all of the layers.
    pub fn stacked(self) -> Size {
        let mut lengths = self.lengths().rev();
        let cols = lengths.next().unwrap_or(1);
        Size::stack(lengths.product(), cols)
    }

    /// The point of the stacked board that has these numbers, one a side and each from 1.
    pub fn point(self, coordinates: &[usize]) -> Option<Point> {
        let fits = |(side, at): (usize, &usize)| (1..=side).contains(at);
        let (&col, outer) = coordinates.split_last()?;
        (coordinates.len() == self.lengths().len() && self.lengths().zip(coordinates).all(fits))
            .then(|| self.lengths().zip(outer).fold(0, |row, (side, at)| row * side + at - 1))
            .map(|row| Point::new(row + 1, col))
    }

    /// The numbers of a point of the stacked board: the reverse of [`Self::point`].
    pub fn coordinates(self, point: Point) -> impl Iterator<Item = usize> + Clone {
        let mut numbers = ArrayVec::<usize, { Self::MAX_COUNT }>::from_iter([point.col]);
        let mut row = point.row.wrapping_sub(1);
        for side in self.lengths().skip(1).rev().skip(1) {
            numbers.push(row % side + 1);
            row /= side;
        }
        numbers.push(row.wrapping_add(1));
        numbers.into_iter().rev()
    }
}

impl From<Size> for Sides {
    fn from(size: Size) -> Self {
        // Only a stack can have more rows than this.
        let [rows, cols] = [size.rows(), size.cols()].map(|side| side.min(u16::MAX.into()) as u16);
        Self { lengths: [rows, cols, 0, 0, 0, 0, 0, 0] }
    }
}

/// As in a case's header: `15`, `6x7` or `4x4x4`. With `{:#}`, as in prose: `15×15`.
impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_flat() && !f.alternate() {
            return self.stacked().fmt(f);
        }
        let lengths: Vec<String> = self.lengths().map(|length| length.to_string()).collect();
        f.write_str(&lengths.join(if f.alternate() { "×" } else { "x" }))
    }
}
