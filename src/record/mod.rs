//! Games written down move by move. `docs/games.md` describes the forms.

mod commands;
mod list;
mod notation;
mod psq;

use std::io::Read;

pub use commands::{Command, Commands};

use crate::board::Board;
use crate::game::{Game, MoveError};
use crate::geometry::{Point, Size};
use crate::read::cursor::{Cursor, Symbol};
use crate::read::encoding::Decoder;
use crate::read::error::Result;
use crate::rules::Rules;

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
        let cursor = &mut Cursor::new(Decoder::new(source));
        let first = skip_space(cursor)?;
        let line = cursor.place().line;
        let header = psq::read_header(cursor)?;
        let size = header.unwrap_or(size);
        let board = Board::try_new(size).map_err(|full| cursor.error(full))?;
        let mut replay = Self { game: Game::on(board, rules_for(size)), foul: None, line };
        match (header, first) {
            (Some(_), _) => psq::read_moves(cursor, &mut replay)?,
            (None, Symbol::Digit | Symbol::End) => list::read_moves(cursor, &mut replay)?,
            (None, _) => notation::read_moves(cursor, &mut replay)?,
        }
        Ok(replay)
    }

    fn play(&mut self, point: Point, line: u64, written: impl FnOnce() -> String) {
        if self.foul.is_none() {
            self.foul = self.game.play(point).err().map(|error| Foul {
                error,
                point,
                written: written(),
                line,
            });
        }
    }
}

/// Passes blanks, line ends and comments. A spreadsheet's error looks like a comment, and would
/// silently take a move with it and change the colour of all that follow.
fn skip_space<R: Read>(cursor: &mut Cursor<R>) -> Result<Symbol> {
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
fn number<R: Read>(cursor: &mut Cursor<R>, what: &str) -> Result<u64> {
    if cursor.skip_blanks()? == Symbol::Digit {
        cursor.number()
    } else {
        Err(cursor.expected(what))
    }
}

/// A number too big for this machine is off every board, as is the one that stands in for it.
fn point(row: u64, col: u64) -> Point {
    let [row, col] = [row, col].map(|number| usize::try_from(number).unwrap_or(usize::MAX));
    Point::new(row, col)
}
