//! Referees a recorded game.

use std::fmt::Display;
use std::io::Read;

use super::judgment::Move;
use super::position::Position;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::sides::Sides;
use crate::judge::game::MoveError;
use crate::record::{Entry, Header, Record, Syntax};
use crate::text::error::{Place, ReadError, Result};

/// A record, played through.
#[derive(Debug)]
pub struct Replay {
    /// The game up to its first illegal move.
    pub game: Position,
    /// That move, if there is one.
    pub foul: Option<Foul>,
    /// The line where the record starts.
    pub line: u64,
}

/// An illegal move.
#[derive(Debug, PartialEq, Eq)]
pub struct Foul {
    /// What is wrong with it.
    pub error: MoveError,
    /// Its place among the moves, from 1.
    pub number: usize,
    /// Where it was played, which need not be on the board.
    pub point: Point,
    /// The move in the record's own terms.
    pub written: String,
    /// The line of the record.
    pub line: u64,
}

impl Replay {
    /// Reads a record of any form to its end. The board has `sides` unless the record gives them,
    /// and `variant_for` gives the game on it.
    ///
    /// # Errors
    ///
    /// If the record is unreadable, even after an illegal move, or its board makes no game.
    pub fn read<E: Display>(
        source: impl Read,
        sides: Sides,
        variant_for: impl Fn(Sides) -> std::result::Result<Variant, E>,
    ) -> Result<Self> {
        let (Header { line, sides }, mut record) = Record::open(source, sides)?;
        let variant = variant_for(sides)
            .map_err(|cause| ReadError::malformed(Place { line, column: 1 }, cause))?;
        let board = Board::try_new(sides.stacked())
            .map_err(|full| ReadError::malformed(record.place(), full))?;
        let (mut game, mut foul) = (Position::on(board, variant), None);
        while let Some(entry) = record.next_move(syntax(&game))? {
            if !game.try_reserve() {
                return Err(ReadError::malformed(
                    record.place(),
                    "out of memory: the game has too many moves to hold",
                ));
            }
            let (step, number) = (to_move(&entry, sides), game.moves().len() + 1);
            if foul.is_none()
                && let Err(error) = game.play(step)
            {
                foul = Some(Foul {
                    error,
                    number,
                    point: step.to,
                    written: entry.to_string(),
                    line: entry.line,
                });
            }
        }
        Ok(Self { game, foul, line })
    }
}

/// How the next move of `game` is written.
pub fn syntax(game: &Position) -> Syntax {
    let may_move = game.variant().moving().is_some();
    let must_move = may_move && game.legal_moves().next().is_none_or(|step| step.from.is_some());
    Syntax {
        numbers: game.variant().sides().lengths().len(),
        rows: game.board().size().rows(),
        may_move,
        must_move,
    }
}

/// The move that `entry` names. A point that the board lacks becomes one that no board has.
pub fn to_move(entry: &Entry, sides: Sides) -> Move {
    let point = |numbers: &[usize]| sides.point(numbers).unwrap_or(Point::new(0, 0));
    Move { from: entry.from.as_deref().map(point), to: point(&entry.to) }
}
