//! Defines `Case`, which is one board together with its rules. The reader of board files yields
//! cases, and the generator of test inputs writes them.

use std::fmt;

use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::text::error::Place;

/// One board of an input, with the rules to judge it by. A case displays as the header `n m`,
/// followed by the rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// The number of the case within the input, counted from 1.
    pub number: u64,
    /// The input line on which the case starts, counted from 1.
    pub line: u64,
    /// The board with its stones. The layers of a box are stacked one below the other.
    pub board: Board,
    /// The rules, whose win length comes from the case's header, or from the reader's settings if
    /// the case has no header.
    pub rules: Rules,
    /// The side lengths of the board: rows and columns for a flat board, and more for a box. Boxes
    /// occur only if the reader [accepts them](crate::Reader::with_boxes).
    pub sides: Sides,
}

impl Case {
    /// Creates a standalone case, with case number 1 and line number 1.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { number: 1, line: 1, sides: board.size().into(), board, rules }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.sides, self.rules.win_length(), self.board)
    }
}

/// Everything about a case except its stones. The size and win length are either parsed from an
/// `n m` header, or assumed if the input has none.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The input line on which the case starts.
    pub(super) line: u64,
    /// The numbers of rows and columns. A box is stored as one tall board with its layers one below
    /// the other, so 4×4×4 has 16 rows of 4 cells.
    pub(super) size: Size,
    pub(super) rules: Rules,
    /// Whether the input states the win length, as opposed to a flag or a default supplying it.
    pub(super) states_win_length: bool,
    /// The side lengths if the board is a box, or `None` if the board is flat.
    pub(super) box_sides: Option<Sides>,
}

impl Header {
    /// Returns the position of the start of the case's first line. A message about the case as a
    /// whole points to that position.
    pub(super) fn place(self) -> Place {
        Place { line: self.line, column: 1 }
    }

    pub(super) fn sides(self) -> Sides {
        self.box_sides.unwrap_or(self.size.into())
    }
}
