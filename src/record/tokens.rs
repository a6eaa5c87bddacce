//! What the forms of a record share: a move, and the space and numbers around it.

use std::fmt;
use std::io::Read;

use arrayvec::ArrayVec;

use crate::grid::sides::Sides;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

/// The numbers of one point, each from 1. It need not be on the board.
pub type Numbers = ArrayVec<usize, { Sides::MAX_COUNT }>;

/// One move of a record. It displays in the record's own terms.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// Where a stone that moves stood.
    pub from: Option<Numbers>,
    /// Where the stone goes.
    pub to: Numbers,
    /// The line of the record.
    pub line: u64,
    pub(super) spelling: Spelling,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Numbers,
    LetterAndHeight(char, u64),
    XAndY,
}

/// How the moves of a game are written.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// How many numbers a point has.
    pub numbers: usize,
    /// How many rows Gomoku notation counts down from.
    pub rows: usize,
    /// A move may have two points.
    pub may_move: bool,
    /// So `1,1 2,2` is one move, and not two.
    pub must_move: bool,
}

impl Syntax {
    /// The numbers of a move, in words.
    pub fn words(self) -> String {
        match self.numbers {
            2 if self.must_move => "row column row column".to_owned(),
            numbers => "layer ".repeat(numbers - 2) + "row column",
        }
    }
}

impl Entry {
    /// A stone placed on a flat board.
    pub(super) fn flat(row: u64, col: u64, line: u64, spelling: Spelling) -> Self {
        Self { from: None, to: [row, col].into_iter().map(clamped).collect(), line, spelling }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point =
            |numbers: &Numbers| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
        match (&self.spelling, &self.from) {
            (Spelling::Numbers, None) => f.write_str(&point(&self.to)),
            (Spelling::Numbers, Some(from)) => write!(f, "{}-{}", point(from), point(&self.to)),
            (Spelling::LetterAndHeight(letter, height), _) => write!(f, "{letter}{height}"),
            (Spelling::XAndY, _) => write!(f, "x={} y={}", self.to[1], self.to[0]),
        }
    }
}

/// Passes blanks, line ends and comments. A spreadsheet's error looks like a comment, and would
/// silently take a move with it and change the colour of all that follow.
pub(super) fn skip_space<R: Read>(cursor: &mut Cursor<R>) -> Result<Symbol> {
    const ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    cursor.skip_space_vetting(|cursor| {
        for error in ERRORS {
            if cursor.sees(error.as_bytes())? {
                return Err(cursor.error(format!("found the spreadsheet error `{error}`")));
            }
        }
        Ok(())
    })
}

/// Reads the number that must come next on this line.
pub(super) fn number<R: Read>(cursor: &mut Cursor<R>, what: impl fmt::Display) -> Result<u64> {
    if cursor.skip_blanks()? == Symbol::Digit {
        cursor.number()
    } else {
        Err(cursor.expected(what))
    }
}

/// A number too big for this machine is off every board, as is the one that stands in for it.
pub(super) fn clamped(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
