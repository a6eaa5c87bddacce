//! Referees a recorded game.

use std::io::Read;

use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::judge::game::{Game, MoveError};
use crate::judge::rules::Rules;
use crate::record::{Header, Move, Record};
use crate::text::error::{ReadError, Result};

/// A record, played through.
#[derive(Debug)]
pub struct Replay {
    /// The game up to its first illegal move.
    pub game: Game,
    /// That move, if there is one. Its number is one more than the game's moves.
    pub foul: Option<Foul>,
    /// The line where the record starts.
    pub line: u64,
}

/// An illegal move.
#[derive(Debug, PartialEq, Eq)]
pub struct Foul {
    /// What is wrong with it.
    pub error: MoveError,
    /// Where it was played, which need not be on the board.
    pub point: Point,
    /// The move in the record's own terms.
    pub written: String,
    /// The line of the record.
    pub line: u64,
}

impl Replay {
    /// Reads a record of any form to its end. The board has `size` unless the record gives one, and
    /// `rules_for` gives the rules on it.
    ///
    /// # Errors
    ///
    /// If the record is unreadable, even after an illegal move.
    pub fn read(source: impl Read, size: Size, rules_for: impl Fn(Size) -> Rules) -> Result<Self> {
        let (Header { line, size }, mut record) = Record::open(source, size)?;
        let board =
            Board::try_new(size).map_err(|full| ReadError::malformed(record.place(), full))?;
        let (mut game, mut foul) = (Game::on(board, rules_for(size)), None);
        while let Some(next @ Move { point, line, .. }) = record.next_move()? {
            if foul.is_none()
                && let Err(error) = game.play(point)
            {
                foul = Some(Foul { error, point, written: next.to_string(), line });
            }
        }
        Ok(Self { game, foul, line })
    }
}
