//! Unbroken lines of one player's stones.

use std::ops::Range;

use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;

/// An unbroken, straight line of one player's stones.
///
/// The runs in a [`Ruling`](crate::Ruling) are maximal: no stone of the same player extends them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    pub(crate) player: Player,
    pub(crate) from: Point,
    pub(crate) direction: Direction,
    /// The number of stones, which is at least 1.
    pub(crate) length: usize,
}

impl Run {
    /// Returns the player who owns the run's stones.
    pub fn player(self) -> Player {
        self.player
    }

    /// Returns the end of the run that comes first in reading order.
    pub fn from(self) -> Point {
        self.from
    }

    /// Returns the end of the run that comes last in reading order.
    pub fn to(self) -> Point {
        self.nth(self.length - 1)
    }

    /// Returns the direction that leads from [`from`](Self::from) to [`to`](Self::to). A single
    /// stone counts as a row.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// Returns the number of stones in the run.
    pub fn length(self) -> usize {
        self.length
    }

    /// Returns the points of the run's stones, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length).map(move |index| self.nth(index))
    }

    /// Returns whether `point` is one of the run's stones.
    pub fn contains(self, point: Point) -> bool {
        let index = match self.direction {
            Direction::Row => point.col.wrapping_sub(self.from.col),
            _ => point.row.wrapping_sub(self.from.row),
        };
        index < self.length && self.nth(index) == point
    }

    /// Returns the two points just past the ends of the run. They may be off the board.
    pub(crate) fn points_past_ends(self) -> [Point; 2] {
        [self.from.step(self.direction, -1), self.nth(self.length)]
    }

    /// Returns the run's points and the two points just past its ends. Only these points decide
    /// whether the run is maximal, and whether its ends are blocked.
    pub(crate) fn with_both_ends(self) -> impl Iterator<Item = Point> {
        self.points().chain(self.points_past_ends())
    }

    fn nth(self, index: usize) -> Point {
        self.from.step(self.direction, index as isize)
    }

    /// Returns the part of the run at the zero-based `positions`. The range must not be empty.
    pub(crate) fn part(self, positions: Range<usize>) -> Self {
        debug_assert!(!positions.is_empty() && positions.end <= self.length);
        Self { from: self.nth(positions.start), length: positions.len(), ..self }
    }

    /// Returns the stone at which `other` crosses this run, as a run of length 1. Returns `None` if
    /// the two do not cross, which is always the case for parallel runs.
    pub(crate) fn crossing(self, other: Self) -> Option<Self> {
        // The cross product of a point with `other`'s direction is the same for all points on
        // `other`'s line, and changes by a fixed amount with each step along `self`. So one
        // division gives the number of steps after which `self` meets that line.
        let (down, right) = other.direction.delta();
        let cross_product = |(row, col): (isize, isize)| row * right - col * down;
        let line_of = |point: Point| cross_product((point.row as isize, point.col as isize));
        let steps = (line_of(other.from) - line_of(self.from))
            .checked_div(cross_product(self.direction.delta()))?;
        let index = usize::try_from(steps).ok()?;
        (index < self.length && other.contains(self.nth(index)))
            .then(|| self.part(index..index + 1))
    }
}
