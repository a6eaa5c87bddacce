//! Plain values that all games share: a move, and a ruling with its evidence.

use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::{Reason, Ruling, Verdict};

/// A stone that is placed, or in morris moved. A [`Point`] converts into the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where the stone stood, if it was on the board.
    pub from: Option<Point>,
    /// Where it goes.
    pub to: Point,
}

impl From<Point> for Move {
    fn from(to: Point) -> Self {
        Self { from: None, to }
    }
}

/// Stones of one player that win together: a line of exactly the win length, or a shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// Whose they are.
    pub player: Player,
    /// Where they stand, in reading order.
    pub points: Vec<Point>,
}

/// What is wrong with a move that Renju forbids. Of several, the first counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which may lie in one line.
    DoubleFour,
    /// Two threes.
    DoubleThree,
}

impl Foul {
    /// Its code in the command's output, such as `double-three`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The furthest that the moves of an impossible board can be taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// As many moves as can be taken back, from the last one on. There may be none.
    pub taken_back: Vec<Point>,
    /// Who made the move before those, as the counts tell. None of its stones can have been that move.
    pub mover: Player,
}

/// What a [`Variant`](crate::Variant) says of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgment {
    /// The verdict and its details. It has runs only for m in a row on a flat board.
    pub ruling: Ruling,
    /// The evidence in every other game: the winner's goals, or a few that prove an `ERROR`.
    pub goals: Vec<Goal>,
    /// Why the last move lost, if Renju forbids it. The goals are then the lines that it made.
    pub foul: Option<Foul>,
    /// It is boxed, so that the many judgments without one are quick to move.
    pub(super) obstacle: Option<Box<Obstacle>>,
}

/// The evidence for a reason that no run or goal shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Floating(Vec<Point>),
    DeadEnd(DeadEnd),
}

impl Judgment {
    /// The verdict alone.
    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict()
    }

    /// For [`Reason::FloatingStone`]: up to 100 stones with a free point below them, in reading order.
    pub fn floating_stones(&self) -> &[Point] {
        if let Some(Obstacle::Floating(stones)) = self.obstacle.as_deref() { stones } else { &[] }
    }

    /// For [`Reason::NoMoveOrder`]: how far the moves can be taken back.
    pub fn dead_end(&self) -> Option<&DeadEnd> {
        if let Obstacle::DeadEnd(dead_end) = self.obstacle.as_deref()? {
            Some(dead_end)
        } else {
            None
        }
    }

    /// The judgment of a board that `obstacle` makes impossible. Any `runs` are further evidence.
    pub(super) fn impossible(obstacle: Obstacle, runs: Vec<Run>) -> Self {
        let reason = match obstacle {
            Obstacle::Floating(_) => Reason::FloatingStone,
            Obstacle::DeadEnd(_) => Reason::NoMoveOrder,
        };
        Self { obstacle: Some(obstacle.into()), ..Ruling::Impossible { reason, runs }.into() }
    }
}

impl From<Ruling> for Judgment {
    fn from(ruling: Ruling) -> Self {
        Self { ruling, goals: Vec::new(), foul: None, obstacle: None }
    }
}
