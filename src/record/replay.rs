//! Plays recorded games through.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use super::entry::{Action, Entry, Syntax};
use super::metadata::Metadata;
use super::notation::Notation;
use super::records::Records;
use crate::games::move_error::MoveError;
use crate::games::options::VariantOptions;
use crate::games::position::Position;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::judge::ruling::Verdict;
use crate::text::error::{Place, ReadError, Result, Warning};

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
    /// How many moves and passes the record has, played or not.
    pub length: usize,
    /// The result that the record states, if it tells which colour won.
    pub recorded: Option<Verdict>,
    /// Text that was passed over, or that may not be as it was meant.
    pub warnings: Vec<Warning>,
    /// How the record writes its moves.
    #[doc(hidden)]
    pub notation: Notation,
}

/// A move of a record that cannot be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// What is wrong with it.
    pub error: MoveError,
    /// Its place among the moves and passes, from 1.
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

/// An iterator over the games of a file of records: move lists, tables, Gomoku notation, PGN, JSON,
/// SGF, `.psq` or saved games.
///
/// It holds one game at a time. Nothing follows an error, unless it is told to
/// [keep going](Self::keeping_going).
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
    /// How many turns of each game are played.
    until: usize,
    keeps_going: bool,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    BeforeRecord,
    /// A record could not be read, and the rest of it is still to be passed.
    WithinRecord,
    Finished,
}

impl<R: Read> Replays<R> {
    /// Reads games of `options` from `source`. A record that states its size is played on that, and
    /// one that names its rule is played under it unless the options name one too. A saved game
    /// takes from its first line whatever the options leave open.
    pub fn new(source: R, options: VariantOptions) -> Self {
        let (records, state) = (Records::new(source), State::BeforeRecord);
        Self { records, options, until: usize::MAX, keeps_going: false, state }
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

    /// Plays at most the first `moves` moves of each game. A pass counts as a move. The rest is still read.
    #[must_use]
    pub fn until(self, moves: usize) -> Self {
        Self { until: moves, ..self }
    }

    /// Goes on with the next game after one that cannot be read. Nothing follows a failure of the source.
    #[must_use]
    pub fn keeping_going(self) -> Self {
        Self { keeps_going: true, ..self }
    }

    /// Reads the next record to its end. One that is unreadable is an error even after an illegal move.
    fn read(&mut self) -> Result<Option<Replay>> {
        let Some(mut metadata) = self.records.next_record(&self.options)? else { return Ok(None) };
        let mut position = starting_position(&metadata)?;
        let (mut illegal, mut length, from_zero) = (None, 0, self.records.is_from_zero());
        let mut notation = Notation { has_letters: false, from_zero };
        while let Some(action) = self
            .records
            .next_action(&mut metadata, Syntax { from_zero, ..Syntax::of(&position) })?
        {
            if !position.try_reserve() {
                let cause = "out of memory: the game has too many moves to hold";
                return Err(ReadError::malformed(self.records.place(), cause));
            }
            length += 1;
            let is_played = illegal.is_none() && length <= self.until;
            match action {
                Action::Pass { line } if position.variant().moving().is_some() => {
                    return Err(ReadError::malformed(
                        Place { line, column: 1 },
                        "morris has no passes",
                    ));
                }
                Action::Pass { .. } if is_played => position.pass(),
                Action::Pass { .. } => {}
                Action::Move(entry) => {
                    if position.moves().is_empty() {
                        notation = notation.after(&entry, position.variant());
                    }
                    if is_played {
                        illegal = self.play(&mut position, &entry, length);
                    }
                }
            }
        }
        let (line, recorded, warnings) =
            (metadata.start.line, metadata.recorded(), metadata.warnings);
        Ok(Some(Replay { position, illegal, line, length, recorded, warnings, notation }))
    }

    /// Plays `entry`, which has this `number` in its record, unless it is illegal.
    fn play(&self, position: &mut Position, entry: &Entry, number: usize) -> Option<IllegalMove> {
        let step = entry.to_move(position);
        Some(IllegalMove {
            error: position.play(step).err()?,
            number,
            point: step.to,
            written: entry.to_string(),
            line: entry.line,
            advice: self.records.advice(entry),
        })
    }

    /// As [`Self::read`], wherever the last record has left the text.
    fn read_next(&mut self) -> Result<Option<Replay>> {
        match self.state {
            State::BeforeRecord => self.read(),
            State::WithinRecord if self.records.skip_record()? => self.read(),
            State::WithinRecord | State::Finished => Ok(None),
        }
    }
}

fn starting_position(Metadata { start, options, .. }: &Metadata) -> Result<Position> {
    let variant = options.variant().map_err(|it| ReadError::malformed(*start, it))?;
    let board = Board::try_new(variant.sides().stacked());
    Ok(Position::on(board.map_err(|it| ReadError::malformed(*start, it))?, variant))
}

impl<R: Read> Iterator for Replays<R> {
    type Item = std::result::Result<Replay, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read_next().transpose();
        self.state = match &next {
            Some(Ok(_)) => State::BeforeRecord,
            Some(Err(error)) if self.keeps_going && error.io_error().is_none() => {
                State::WithinRecord
            }
            _ => State::Finished,
        };
        next
    }
}

impl<R: Read> FusedIterator for Replays<R> {}

impl<R> fmt::Debug for Replays<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replays").field("options", &self.options).finish_non_exhaustive()
    }
}
