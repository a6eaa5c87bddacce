//! Plays recorded games through.

use std::fmt::Display;
use std::io::Read;

use super::judgment::Move;
use super::position::Position;
use super::referee::Referee;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::game::MoveError;
use crate::record::{Entry, Header, Reading, Records, Rule, Syntax};
use crate::text::error::{ReadError, Result};

/// A record, played through.
#[derive(Debug)]
pub struct Replay {
    /// The game up to its first illegal move.
    pub game: Referee,
    /// That move, if there is one.
    pub illegal: Option<IllegalMove>,
    /// The line where the record starts.
    pub line: u64,
}

/// A move that no rule lets be played.
#[derive(Debug, PartialEq, Eq)]
pub struct IllegalMove {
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
    /// Another way to read the record, which may make it legal.
    pub advice: Option<&'static str>,
}

/// The games of one file, one at a time.
pub struct Replays<R>(Records<R>);

impl<R: Read> Replays<R> {
    /// Reads from `source`, which may be of any form.
    pub fn new(source: R, reading: Reading) -> Self {
        Self(Records::new(source, reading))
    }

    /// Reads the next record to its end. `variant_for` gives the game on its board.
    ///
    /// # Errors
    ///
    /// If the record is unreadable, even after an illegal move, or its board makes no game.
    pub fn read<E: Display>(
        &mut self,
        variant_for: impl Fn(Sides, Rule) -> std::result::Result<Variant, E>,
    ) -> Result<Option<Replay>> {
        let records = &mut self.0;
        let Some(Header { start, sides, rule, white_starts }) = records.next_header()? else {
            return Ok(None);
        };
        let variant = variant_for(sides, rule).map_err(|it| ReadError::malformed(start, it))?;
        let variant = if white_starts { variant.with_first(Turn::O) } else { variant };
        let board =
            Board::try_new(sides.stacked()).map_err(|it| ReadError::malformed(start, it))?;
        let (mut game, mut illegal) = (Referee::new(Position::on(board, variant), rule), None);
        while let Some(entry) = records.next_move(syntax(game.position()))? {
            if !game.try_reserve() {
                let cause = "out of memory: the game has too many moves to hold";
                return Err(ReadError::malformed(records.place(), cause));
            }
            let step = to_move(&entry, sides);
            if illegal.is_none()
                && let Err(error) = game.play(step)
            {
                illegal = Some(IllegalMove {
                    error,
                    number: game.position().moves().len() + 1,
                    point: step.to,
                    written: entry.to_string(),
                    line: entry.line,
                    advice: records.advice(&entry),
                });
            }
        }
        Ok(Some(Replay { game, illegal, line: start.line }))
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
        from_zero: false,
    }
}

/// The move that `entry` names. A point that the board lacks becomes one that no board has.
pub fn to_move(entry: &Entry, sides: Sides) -> Move {
    let point = |numbers: &[usize]| sides.point(numbers).unwrap_or(Point::new(0, 0));
    Move { from: entry.from.as_deref().map(point), to: point(&entry.to) }
}
