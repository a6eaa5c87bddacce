//! What the forms of a record share: a move, and its numbers.

use std::fmt;

use arrayvec::ArrayVec;

use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::games::rule::Arrival;
use crate::grid::geometry::Point;
use crate::grid::sides::Sides;

/// The numbers of one point, or under gravity just its column, each from 1. It need not be on the board.
pub type Numbers = ArrayVec<usize, { Sides::MAX_COUNT }>;

/// What a side does on its turn.
pub(super) enum Action {
    Move(Entry),
    Pass { line: u64 },
}

/// One move of a record. It displays in the record's own terms.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// The row and the column where a stone that moves stood. Stones move only on flat boards.
    pub from: Option<[usize; 2]>,
    /// Where the stone goes.
    pub to: Numbers,
    /// The line of the record.
    pub line: u64,
    pub(super) spelling: Spelling,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// With the number of the first row and column.
    Numbers(usize),
    LetterAndHeight(char, u64),
    XAndY,
    /// The colour and the two letters.
    Sgf([u8; 3]),
}

/// How the moves of a game are written.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// How many numbers a point has.
    pub numbers: usize,
    /// How many rows Gomoku notation counts down from.
    pub rows: usize,
    /// Under gravity, how many columns there are. A move is then written as its column.
    pub columns: Option<usize>,
    /// Whether a move may have two points, as in morris.
    pub may_move: bool,
    /// Whether it must, so that `1,1 2,2` is one move and not two.
    pub must_move: bool,
    /// Whether the first row and column are written as 0.
    pub from_zero: bool,
}

impl Syntax {
    /// How the next move of `game` is written.
    pub fn of(game: &Position) -> Self {
        let size = game.board().size();
        let may_move = game.variant().moving().is_some();
        let must_move =
            may_move && game.legal_moves().next().is_none_or(|step| step.from.is_some());
        Self {
            numbers: game.variant().sides().lengths().len(),
            rows: size.rows(),
            columns: (game.variant().rule().arrival() == Arrival::Dropped).then_some(size.cols()),
            may_move,
            must_move,
            from_zero: false,
        }
    }

    /// The numbers of a move, in words.
    pub fn words(self) -> String {
        match self.numbers {
            _ if self.columns.is_some() => "column".to_owned(),
            2 if self.must_move => "row column row column".to_owned(),
            numbers => "layer ".repeat(numbers - 2) + "row column",
        }
    }

    pub(super) fn counted_from_one(self, number: u64) -> usize {
        clamped(number.saturating_add(self.from_zero.into()))
    }
}

impl Entry {
    /// The move that this names in `game`. A point that the board lacks becomes one that no board has.
    pub fn to_move(&self, game: &Position) -> Move {
        let sides = game.variant().sides();
        let point = |numbers: &[usize]| match *numbers {
            [col] => game.landing(col),
            _ => sides.point(numbers).unwrap_or(Point::new(0, 0)),
        };
        Move { from: self.from.map(|from| point(&from)), to: point(&self.to) }
    }

    /// A move that was written as its numbers.
    pub(super) fn of(from: Option<Numbers>, to: Numbers, line: u64, syntax: Syntax) -> Self {
        let from = from.and_then(|from| from.first_chunk().copied());
        Self { from, to, line, spelling: Spelling::Numbers((!syntax.from_zero).into()) }
    }

    /// A move under gravity that was written as its column.
    pub(super) fn column(column: u64, line: u64, syntax: Syntax) -> Self {
        Self::of(None, Numbers::from_iter([syntax.counted_from_one(column)]), line, syntax)
    }

    /// A move in Gomoku notation: a `letter` for the column, and the row from the bottom.
    pub(super) fn lettered(letter: u8, height: u64, line: u64, syntax: Syntax) -> Self {
        let col = letter.to_ascii_lowercase() - b'a' + 1;
        let row = (syntax.rows as u64 + u64::from(!syntax.from_zero)).saturating_sub(height);
        Self::flat(row, col.into(), line, Spelling::LetterAndHeight(letter.into(), height))
    }

    /// The numbers of each of its points.
    fn points(&self) -> impl Iterator<Item = &[usize]> {
        self.from.iter().map(|from| &from[..]).chain([&self.to[..]])
    }

    /// Whether it was written with a 0.
    pub(super) fn has_zero(&self) -> bool {
        matches!(self.spelling, Spelling::Numbers(_))
            && self.points().any(|numbers| numbers.contains(&0))
            || matches!(self.spelling, Spelling::LetterAndHeight(_, 0))
    }

    /// A stone placed on a flat board.
    pub(super) fn flat(row: u64, col: u64, line: u64, spelling: Spelling) -> Self {
        Self { from: None, to: [row, col].into_iter().map(clamped).collect(), line, spelling }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.spelling {
            Spelling::Numbers(first) => {
                let written = |&number: &usize| (number - (1 - first)).to_string();
                let point =
                    |numbers: &[usize]| Vec::from_iter(numbers.iter().map(written)).join(",");
                f.write_str(&Vec::from_iter(self.points().map(point)).join("-"))
            }
            Spelling::LetterAndHeight(letter, height) => write!(f, "{letter}{height}"),
            Spelling::XAndY => write!(f, "x={} y={}", self.to[1], self.to[0]),
            Spelling::Sgf(letters) => {
                let [colour, x, y] = letters.map(char::from);
                write!(f, "{colour}[{x}{y}]")
            }
        }
    }
}

/// A number too big for this machine is off every board, as is the one that stands in for it.
fn clamped(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
