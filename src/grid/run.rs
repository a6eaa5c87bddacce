//! Unbroken lines of one player's stones.

use std::ops::Range;

use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;

/// An unbroken, straight line of one player's stones.
///
/// The runs in a [`Ruling`](crate::Ruling) are whole: no stone of that player extends them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    pub(crate) player: Player,
    pub(crate) from: Point,
    pub(crate) direction: Direction,
    /// At least 1.
    pub(crate) length: usize,
}

impl Run {
    /// Whose stones these are.
    pub fn player(self) -> Player {
        self.player
    }

    /// The end that comes first in reading order.
    pub fn from(self) -> Point {
        self.from
    }

    /// The other end.
    pub fn to(self) -> Point {
        self.nth(self.length - 1)
    }

    /// The way from [`from`](Self::from) to [`to`](Self::to). A lone stone counts as a row.
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// The number of stones.
    pub fn length(self) -> usize {
        self.length
    }

    /// The stones, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length).map(move |index| self.nth(index))
    }

    /// Whether `point` is one of the stones.
    pub fn contains(self, point: Point) -> bool {
        let index = match self.direction {
            Direction::Row => point.col.wrapping_sub(self.from.col),
            _ => point.row.wrapping_sub(self.from.row),
        };
        index < self.length && self.nth(index) == point
    }

    /// The points just past its two ends, which may be off the board.
    pub(crate) fn beyond(self) -> [Point; 2] {
        [self.from.step(self.direction, -1), self.nth(self.length)]
    }

    /// Its stones and the points just past its ends. They alone make it a whole run, and say what closes it.
    pub(crate) fn with_both_ends(self) -> impl Iterator<Item = Point> {
        self.points().chain(self.beyond())
    }

    fn nth(self, index: usize) -> Point {
        self.from.step(self.direction, index as isize)
    }

    /// The stones at `positions`, which count from 0 and are not empty.
    pub(crate) fn part(self, positions: Range<usize>) -> Self {
        debug_assert!(!positions.is_empty() && positions.end <= self.length);
        Self { from: self.nth(positions.start), length: positions.len(), ..self }
    }

    /// The stone at which `other` crosses this run. Parallel runs never cross.
    pub(crate) fn crossing(self, other: Self) -> Option<Self> {
        // The cross product with a direction is the same all along a line in that direction.
        let (down, right) = other.direction.delta();
        let across = |(row, col): (isize, isize)| row * right - col * down;
        let line = |point: Point| across((point.row as isize, point.col as isize));
        let steps =
            (line(other.from) - line(self.from)).checked_div(across(self.direction.delta()))?;
        let index = usize::try_from(steps).ok()?;
        (index < self.length && other.contains(self.nth(index)))
            .then(|| self.part(index..index + 1))
    }
}
