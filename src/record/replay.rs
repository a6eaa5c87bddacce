//! Plays recorded games through.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::Header;
use super::records::Records;
use super::tokens::Syntax;
use crate::games::move_error::MoveError;
use crate::games::options::VariantOptions;
use crate::games::position::Position;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Turn;
use crate::text::error::{ReadError, Result};

/// A record, played through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game up to its first illegal move.
    pub position: Position,
    /// That move, if there is one.
    pub illegal: Option<IllegalMove>,
    /// The line where the record starts, from 1.
    pub line: u64,
}

/// A move of a record that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

/// An iterator over the games of a file of records: move lists, Gomoku notation, JSON, SGF or `.psq`.
///
/// It holds one game at a time. Nothing follows an error.
///
/// ```
/// use inarow::{MoveError, Replays, VariantOptions, Verdict};
///
/// let records = "h8i9h9i10h10i11h11i12h12\nh8h8\n";
/// let replays = Replays::new(records.as_bytes(), VariantOptions::default()).one_game_a_line();
/// let games: Vec<_> = replays.collect::<Result<_, _>>()?;
/// assert_eq!(games[0].position.verdict(), Verdict::XWins);
/// assert_eq!(games[1].illegal.as_ref().unwrap().error, MoveError::PointTaken);
/// # Ok::<(), inarow::ReadError>(())
/// ```
pub struct Replays<R> {
    records: Records<R>,
    options: VariantOptions,
    /// Whether the end or an error has come.
    has_finished: bool,
}

impl<R: Read> Replays<R> {
    /// Reads games of `options` from `source`. A record that states its size is played on that, and
    /// one that names its rule is played under it unless the options name one too.
    pub fn new(source: R, options: VariantOptions) -> Self {
        Self { records: Records::new(source), options, has_finished: false }
    }

    /// Reads each line of plain text as a game of its own.
    #[must_use]
    pub fn one_game_a_line(mut self) -> Self {
        self.records.is_one_game_a_line = true;
        self
    }

    /// Reads rows and columns as counted from 0. SGF and `.psq` keep their own count.
    #[must_use]
    pub fn counting_from_zero(mut self) -> Self {
        self.records.counts_from_zero = true;
        self
    }

    /// Reads the next record to its end. One that is unreadable is an error even after an illegal move.
    fn read(&mut self) -> Result<Option<Replay>> {
        let Some(header) = self.records.next_header(&self.options)? else { return Ok(None) };
        let (mut position, mut illegal) = (self.starting_position(&header)?, None);
        let records = &mut self.records;
        while let Some(entry) = records.next_move(Syntax::of(&position))? {
            if !position.try_reserve() {
                let cause = "out of memory: the game has too many moves to hold";
                return Err(ReadError::malformed(records.place(), cause));
            }
            let step = entry.to_move(&position);
            if illegal.is_none()
                && let Err(error) = position.play(step)
            {
                illegal = Some(IllegalMove {
                    error,
                    number: position.moves().len() + 1,
                    point: step.to,
                    written: entry.to_string(),
                    line: entry.line,
                    advice: records.advice(&entry),
                });
            }
        }
        Ok(Some(Replay { position, illegal, line: header.start.line }))
    }

    fn starting_position(&self, header: &Header) -> Result<Position> {
        let options = VariantOptions {
            rule: Some(header.rule),
            sides: Some(header.sides),
            first: if header.white_starts { Some(Turn::O) } else { self.options.first },
            ..self.options.clone()
        };
        let variant = options.variant().map_err(|it| ReadError::malformed(header.start, it))?;
        let board = Board::try_new(header.sides.stacked());
        Ok(Position::on(board.map_err(|it| ReadError::malformed(header.start, it))?, variant))
    }
}

impl<R: Read> Iterator for Replays<R> {
    type Item = std::result::Result<Replay, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_finished {
            return None;
        }
        let next = self.read().transpose();
        self.has_finished = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<R: Read> FusedIterator for Replays<R> {}

impl<R> fmt::Debug for Replays<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replays").field("options", &self.options).finish_non_exhaustive()
    }
}
