//! Replays game records move by move, and finds the first illegal move of each.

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

/// The result of replaying one game record.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The position after the last move played. Play stops before the first illegal move.
    pub position: Position,
    /// The first illegal move, or `None` if all moves played were legal.
    pub illegal: Option<IllegalMove>,
    /// The input line on which the record starts, counted from 1.
    pub line: u64,
    /// The number of moves and passes in the record, including any that were not played.
    pub length: usize,
    /// The result that the record states, or `None` if it states none or does not show which colour
    /// won.
    pub recorded: Option<Verdict>,
    /// Warnings about text in the record that was skipped or may have been misread.
    pub warnings: Vec<Warning>,
    /// The notation in which the record writes its moves.
    #[doc(hidden)]
    pub notation: Notation,
}

/// A move in a record that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// The reason why the move is illegal.
    pub error: MoveError,
    /// The number of the move within the record, counted from 1. Passes count as moves.
    pub number: usize,
    /// The point that the move was played on, which may be off the board.
    pub point: Point,
    /// The move in the record's own notation, such as `h8` or `B[hh]`.
    pub written: String,
    /// The input line on which the move is written.
    pub line: u64,
    /// A suggested flag, such as `--from-zero`, under which the move might be legal.
    pub advice: Option<&'static str>,
}

/// An iterator over the games in a file of records: move lists, tables, Gomoku notation, PGN, JSON,
/// SGF, `.psq` or saved games.
///
/// It holds one game at a time. Iteration ends after the first error, unless
/// [`keeping_going`](Self::keeping_going) was called.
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
    /// The maximum number of moves and passes to play in each game.
    until: usize,
    keeps_going: bool,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    BeforeRecord,
    /// The previous record had a parse error, and the rest of its text must be skipped before the
    /// next record.
    WithinRecord,
    Finished,
}

impl<R: Read> Replays<R> {
    /// Creates an iterator that reads records from `source` and plays them as the game that
    /// `options` describes.
    ///
    /// A size stated in a record overrides `options`. A rule stated in a record applies only if
    /// `options` names none. The first line of a saved game supplies any options that are unset.
    pub fn new(source: R, options: VariantOptions) -> Self {
        Self {
            records: Records::new(source),
            options,
            until: usize::MAX,
            keeps_going: false,
            state: State::BeforeRecord,
        }
    }

    /// Treats each line of plain text as a separate game.
    #[must_use]
    pub fn one_game_a_line(mut self) -> Self {
        self.records.is_one_game_per_line = true;
        self
    }

    /// Treats rows and columns as numbered from 0. SGF and `.psq` are not affected, because those
    /// formats define their own coordinates.
    #[must_use]
    pub fn counting_from_zero(mut self) -> Self {
        self.records.counts_from_zero = true;
        self
    }

    /// Plays at most the first `moves` moves of each game, counting a pass as a move. The rest of
    /// each record is still parsed.
    #[must_use]
    pub fn until(self, moves: usize) -> Self {
        Self { until: moves, ..self }
    }

    /// Continues with the next game after a record that cannot be parsed. An I/O error still ends
    /// the iteration.
    #[must_use]
    pub fn keeping_going(self) -> Self {
        Self { keeps_going: true, ..self }
    }

    /// Reads and plays the next record. The whole record is always parsed, so a parse error is
    /// reported even if it comes after an illegal move.
    fn read(&mut self) -> Result<Option<Replay>> {
        let Some(mut metadata) = self.records.next_record(&self.options)? else { return Ok(None) };
        let mut position = starting_position(&metadata)?;
        let mut illegal = None;
        let mut length = 0;
        let from_zero = self.records.is_from_zero();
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
        let line = metadata.start.line;
        let recorded = metadata.recorded();
        let warnings = metadata.warnings;
        Ok(Some(Replay { position, illegal, line, length, recorded, warnings, notation }))
    }

    /// Plays `entry`, which is move `number` of its record. If the move is illegal, leaves
    /// `position` unchanged and returns the details.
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

    /// Reads and plays the next record, first skipping the rest of the previous record if that had
    /// a parse error.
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
