//! Types shared by all record formats: a parsed move, and the syntax in which moves are written.

use std::fmt;

use arrayvec::ArrayVec;

use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::games::rule::Arrival;
use crate::grid::geometry::Point;
use crate::grid::sides::Sides;

/// The coordinates of one point, counted from 1, or just the column under gravity. The point may be
/// off the board.
pub type Numbers = ArrayVec<usize, { Sides::MAX_COUNT }>;

/// What a player does on one turn: a move or a pass.
pub(super) enum Action {
    Move(Entry),
    Pass { line: u64 },
}

/// One move as parsed from a record, not yet checked for legality. It displays in the record's own
/// notation.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    /// The row and column that a stone moves from, in a game such as morris. It is `None` if a new
    /// stone is placed.
    pub from: Option<[usize; 2]>,
    /// The point where the stone is placed, or to which it moves.
    pub to: Numbers,
    /// The input line on which the move is written.
    pub line: u64,
    pub(super) style: MoveStyle,
}

/// The notation in which a record wrote a move, kept so that messages can quote the move in the
/// same way.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum MoveStyle {
    /// The move was written as numbers, such as `8,8`. The field says whether rows and columns were
    /// counted from 0 or from 1.
    Numbers(usize),
    /// The move was written in Gomoku notation, such as `h8`: a column letter, and the row counted
    /// from the bottom.
    LetterAndHeight(char, u64),
    XAndY,
    /// The move was written in SGF, such as `B[hh]`. The bytes are the colour, the column letter
    /// and the row letter.
    Sgf([u8; 3]),
}

/// The properties of a game that determine how its next move is written.
#[derive(Clone, Copy)]
pub struct Syntax {
    /// The number of coordinates in a point: 2 on a flat board, and more in a box.
    pub numbers: usize,
    /// The board's height, needed to convert Gomoku notation, which counts rows from the bottom.
    pub rows: usize,
    /// The number of columns under gravity, where a move is written as just its column. It is
    /// `None` in other games.
    pub columns: Option<usize>,
    /// Whether the game lets stones move, as morris does, so that a move may consist of two points.
    pub may_move: bool,
    /// Whether the next move must move a stone that is already on the board, as in morris once all
    /// stones are placed. `1,1 2,2` is then read as one move and not as two.
    pub must_move: bool,
    /// Whether the input numbers rows and columns from 0 instead of 1.
    pub from_zero: bool,
}

impl Syntax {
    /// Returns the facts about `game` that determine how its next move is written. Rows and columns
    /// are assumed to count from 1.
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

    /// Returns the names of a move's coordinates, such as `row column`, for use in messages.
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
    /// Converts this parsed move to a move in `game`. Coordinates outside the board give a point
    /// that is not on any board, so playing the move fails.
    pub fn to_move(&self, game: &Position) -> Move {
        let sides = game.variant().sides();
        let point = |numbers: &[usize]| match *numbers {
            [col] => game.landing(col),
            _ => sides.point(numbers).unwrap_or(Point::new(0, 0)),
        };
        Move { from: self.from.map(|from| point(&from)), to: point(&self.to) }
    }

    /// Creates a move that was written as numeric coordinates, such as `8,8`.
    pub(super) fn from_numbers(
        from: Option<Numbers>,
        to: Numbers,
        line: u64,
        syntax: Syntax,
    ) -> Self {
        let from = from.and_then(|from| from.first_chunk().copied());
        Self { from, to, line, style: MoveStyle::Numbers((!syntax.from_zero).into()) }
    }

    /// Creates a move under gravity that was written as just its column.
    pub(super) fn column(column: u64, line: u64, syntax: Syntax) -> Self {
        Self::from_numbers(
            None,
            Numbers::from_iter([syntax.counted_from_one(column)]),
            line,
            syntax,
        )
    }

    /// Creates a move from Gomoku notation, such as `h8`. `letter` is the column, and `height` is
    /// the row counted from the bottom.
    pub(super) fn from_letter_and_height(
        letter: u8,
        height: u64,
        line: u64,
        syntax: Syntax,
    ) -> Self {
        let col = letter.to_ascii_lowercase() - b'a' + 1;
        let row = (syntax.rows as u64 + u64::from(!syntax.from_zero)).saturating_sub(height);
        Self::on_flat_board(
            row,
            col.into(),
            line,
            MoveStyle::LetterAndHeight(letter.into(), height),
        )
    }

    /// Iterates over the coordinates of the move's points: the origin, if a stone moves, and then
    /// the destination.
    fn points(&self) -> impl Iterator<Item = &[usize]> {
        self.from.iter().map(|from| &from[..]).chain([&self.to[..]])
    }

    /// Returns whether the move has a coordinate of 0, which suggests that the record counts rows
    /// and columns from 0.
    pub(super) fn has_zero(&self) -> bool {
        matches!(self.style, MoveStyle::Numbers(_))
            && self.points().any(|numbers| numbers.contains(&0))
            || matches!(self.style, MoveStyle::LetterAndHeight(_, 0))
    }

    /// Creates a move that places a stone at `row` and `col` of a flat board, both counted from 1.
    pub(super) fn on_flat_board(row: u64, col: u64, line: u64, style: MoveStyle) -> Self {
        Self { from: None, to: [row, col].into_iter().map(clamped).collect(), line, style }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.style {
            MoveStyle::Numbers(first) => {
                let written = |&number: &usize| (number - (1 - first)).to_string();
                let point =
                    |numbers: &[usize]| Vec::from_iter(numbers.iter().map(written)).join(",");
                f.write_str(&Vec::from_iter(self.points().map(point)).join("-"))
            }
            MoveStyle::LetterAndHeight(letter, height) => write!(f, "{letter}{height}"),
            MoveStyle::XAndY => write!(f, "x={} y={}", self.to[1], self.to[0]),
            MoveStyle::Sgf(letters) => {
                let [colour, x, y] = letters.map(char::from);
                write!(f, "{colour}[{x}{y}]")
            }
        }
    }
}

/// Converts a coordinate to `usize`, saturating on overflow. A coordinate that large is off every
/// board both before and after the conversion.
fn clamped(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
