//! The value types that all games share: a move, and a judgment with its evidence.

use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::{Reason, Ruling, Verdict};

/// A move, which places a stone or, in morris, moves one. A [`Point`] converts into the move that
/// places a stone there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The point that the stone leaves, or `None` if the move places a new stone.
    pub from: Option<Point>,
    /// The point on which the stone ends up.
    pub to: Point,
}

impl From<Point> for Move {
    fn from(to: Point) -> Self {
        Self { from: None, to }
    }
}

/// A set of one player's stones that wins: a line of exactly the win length, or a shape.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// The player who owns the stones.
    pub player: Player,
    /// The points of the stones, in reading order.
    pub points: Vec<Point>,
}

/// The reason why Renju forbids a move. If several apply, the one that is declared first is
/// reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// The move makes six or more in a row.
    Overline,
    /// The move makes two fours, which may lie in the same line.
    DoubleFour,
    /// The move makes two threes, each of which can become a straight four.
    DoubleThree,
}

impl Foul {
    /// Returns the foul's code in the command's output, such as `double-three`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The evidence for `no-move-order`. It shows how many moves can be taken back from the board
/// before the player who moved last has no stone that can be removed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadEnd {
    /// The longest sequence of moves that can be taken back, latest move first. It may be empty.
    pub taken_back: Vec<Point>,
    /// The player who must have made the move before those in `taken_back`, according to the stone
    /// counts. None of this player's remaining stones can have been that move.
    pub mover: Player,
}

/// The result of judging a board with a [`Variant`](crate::Variant): a ruling, and any further
/// evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgment {
    /// The verdict and its details. The ruling lists no runs for a box, a shape or morris, whose
    /// evidence is in `goals`.
    pub ruling: Ruling,
    /// For a box, Harary's game or morris, the goals that the winner has filled, or a few goals
    /// that prove an `ERROR`. After a Renju foul, the lines that make the move a foul.
    pub goals: Vec<Goal>,
    /// The Renju foul by which the last move lost, if it did. `goals` then holds the lines that
    /// make the move a foul.
    pub foul: Option<Foul>,
    /// The evidence for `floating-stone` or `no-move-order`. It is boxed to keep `Judgment` small,
    /// since most judgments have none.
    pub(super) obstacle: Option<Box<Obstacle>>,
}

/// The evidence for an `ERROR` that runs and goals cannot show: floating stones, or a dead end in
/// taking back moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Floating(Vec<Point>),
    DeadEnd(DeadEnd),
}

impl Judgment {
    /// Returns the verdict without its evidence.
    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict()
    }

    /// Returns up to 100 stones that have an empty cell below them, in reading order. The slice is
    /// empty unless the reason is [`Reason::FloatingStone`].
    pub fn floating_stones(&self) -> &[Point] {
        if let Some(Obstacle::Floating(stones)) = self.obstacle.as_deref() { stones } else { &[] }
    }

    /// Returns how far the moves can be taken back, if the reason is [`Reason::NoMoveOrder`].
    pub fn dead_end(&self) -> Option<&DeadEnd> {
        if let Obstacle::DeadEnd(dead_end) = self.obstacle.as_deref()? {
            Some(dead_end)
        } else {
            None
        }
    }

    /// Returns the judgment for a board that `obstacle` makes impossible. `runs` are additional
    /// evidence, and may be empty.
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
