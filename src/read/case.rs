//! A board with its rules: what a reader yields, and what the generator writes.

use std::fmt;

use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::text::error::Place;

/// One board of an input, with the rules to judge it by. It displays as `n m`, then the rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// Its place among the cases, from 1.
    pub number: u64,
    /// The line where it starts, from 1.
    pub line: u64,
    /// The stones. A box has its layers one below the other.
    pub board: Board,
    /// The win length from its header, or else the reader's.
    pub rules: Rules,
    /// The sides of the box, if the reader [takes boxes](crate::Reader::with_boxes). Otherwise they
    /// are the rows and columns of the board.
    pub sides: Sides,
}

impl Case {
    /// A case on its own: the first, on line 1.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { number: 1, line: 1, sides: board.size().into(), board, rules }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.sides, self.rules.win_length(), self.board)
    }
}

/// All of a case but its stones: its `n m`, whether the text states them or they are assumed.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The line where the case starts.
    pub(super) line: u64,
    /// For a box, this is the size of its stacked layers.
    pub(super) size: Size,
    pub(super) rules: Rules,
    /// Whether the text gives the win length, so that it is not assumed.
    pub(super) states_win_length: bool,
    /// The sides, if the board is a box.
    pub(super) box_sides: Option<Sides>,
}

impl Header {
    /// The start of the case's first line.
    pub(super) fn place(self) -> Place {
        Place { line: self.line, column: 1 }
    }

    pub(super) fn sides(self) -> Sides {
        self.box_sides.unwrap_or(self.size.into())
    }
}
