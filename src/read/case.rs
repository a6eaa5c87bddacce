//! A board with its rules: what a reader yields, and what the generator writes.

use std::fmt;

use crate::grid::board::Board;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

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
    /// Those of the board, unless the reader [takes boxes](crate::Reader::with_boxes).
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
