//! The boards of one input, each with its game and its judgment.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::iter::from_fn;

use anyhow::{Context, Result, anyhow, bail};
use inarow::internals::{Problem, ReaderSettings, ReadyCases, StrictReader, Trailing, levels};
use inarow::{Case, Judgment, Reader, Ruling, Turn, Variant};

use super::choice::Choice;
use super::flags::MarksFlag;
use super::input::{Input, Source};
use super::output::Output;
use super::puzzle::PuzzleFlags;
use super::suggest::{did_you_mean, pipe_for};

/// What becomes of text that may hold other boards than those that were read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubts {
    Warn,
    /// A check was asked for, so no board may go unread or be in doubt.
    Refuse,
}

/// How a command reads boards.
pub struct Boards<'a> {
    pub choice: Choice,
    marks: &'a MarksFlag,
    doubts: Doubts,
    output: &'a Output,
    /// Most inputs have one game, and setting it up costs more than judging a board.
    last_game: Option<Variant>,
    /// Whether the command must know who is to move, in a game that is in progress.
    pub needs_turn: bool,
    has_ignored_to_move: bool,
}

impl<'a> Boards<'a> {
    pub fn new(choice: Choice, marks: &'a MarksFlag, doubts: Doubts, output: &'a Output) -> Self {
        Self {
            choice,
            marks,
            doubts,
            output,
            last_game: None,
            needs_turn: false,
            has_ignored_to_move: false,
        }
    }

    pub fn open(&self, input: Input<'_>) -> Result<Reader<Source<'a>>> {
        self.reader(self.source(input)?, input)
    }

    /// Opens `input`. If there is no such file, the error says what may have been meant.
    pub fn source(&self, input: Input<'_>) -> Result<Source<'a>> {
        let source = input.open(self.output).map_err(|error| {
            let is_missing =
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
            let word = input.0.to_str().filter(|_| is_missing);
            match word.and_then(|word| did_you_mean(word).or_else(|| pipe_for(word))) {
                Some(advice) => anyhow!("{input}: no such file; {advice}"),
                None => anyhow!("{input}: {error}"),
            }
        })?;
        input.announce("a board");
        Ok(source)
    }

    /// A reader of `source`, which is the open `input`.
    pub fn reader<R: Read>(&self, source: R, input: Input<'_>) -> Result<Reader<R>> {
        let trailing = match (input.is_terminal(), self.doubts) {
            (true, _) => Trailing::Unread,
            (false, Doubts::Refuse) => Trailing::Refuse,
            (false, Doubts::Warn) => Trailing::Warn,
        };
        let reader = self.choice.reader(source, self.marks);
        let reader = reader.with_trailing(trailing).refusing_doubts(self.doubts == Doubts::Refuse);
        // For the benchmark, and for anyone who doubts a vector path.
        let Some(name) = std::env::var_os("INAROW_VECTOR").filter(|name| !name.is_empty()) else {
            return Ok(reader);
        };
        let (names, levels): (Vec<_>, Vec<_>) = levels().into_iter().unzip();
        let index = names.iter().position(|&known| name == known);
        let level = levels
            [index.ok_or_else(|| anyhow!("INAROW_VECTOR must be one of {}", names.join(", ")))?];
        Ok(reader.with_level(Some(level)))
    }

    /// The next case, after any warnings.
    fn next(&self, reader: &mut Reader<impl Read>, input: Input<'_>) -> Result<Option<Case>> {
        let next = reader.next();
        input.warn(from_fn(|| reader.take_warning()), self.output)?;
        next.transpose().map_err(|error| input.blame(error))
    }

    /// Gives `take` each case that `reader` finds in `input`, after any warnings.
    pub fn for_each(
        &mut self,
        mut reader: Reader<impl Read>,
        input: Input<'_>,
        mut take: impl FnMut(&Case, &mut Self) -> Result<()>,
    ) -> Result<()> {
        while let Some(case) = self.next(&mut reader, input)? {
            take(&case, self)?;
            reader.for_each_ready_case(|case| take(case, self))?;
        }
        Ok(())
    }

    /// The one case that `reader` finds in `input`, which is all that `flag` takes.
    pub fn only(
        &self,
        mut reader: Reader<impl Read>,
        input: Input<'_>,
        flag: &str,
    ) -> Result<Case> {
        let case = self.next(&mut reader, input)?;
        if let Some(Case { line, .. }) = self.next(&mut reader, input)? {
            bail!("{input}:{line}:1: {flag} is for one board, and a second starts here");
        }
        case.ok_or_else(|| anyhow!("{input}: there is no board"))
    }

    pub fn game_of(&mut self, case: &Case, input: Input<'_>) -> Result<&Variant> {
        let is_same = |game: &Variant| (game.sides(), game.rules()) == (case.sides, case.rules);
        match &mut self.last_game {
            Some(game) if is_same(game) => {}
            last => {
                *last = Some(self.choice.for_case(case).map_err(|it| refusal(input, case, it))?)
            }
        }
        self.last_game.as_ref().context("the game was not set up")
    }

    /// The game of `case`, and what it says of the board.
    #[inline]
    pub fn judge(&mut self, case: &Case, input: Input<'_>) -> Result<(&Variant, Judgment)> {
        let mut judgment = self.game_of(case, input)?.try_judge(&case.board).map_err(|cause| {
            refusal(input, case, format_args!("{cause}: `--as-is` takes its stones as they stand"))
        })?;
        if let Ruling::InProgress { next, .. } = &mut judgment.ruling {
            *next = self.turn(*next, case, input)?;
        }
        Ok((self.game_of(case, input)?, judgment))
    }

    /// Who moves in `case`, where its stones say `next`.
    fn turn(&mut self, next: Turn, case: &Case, input: Input<'_>) -> Result<Turn> {
        let PuzzleFlags { as_is, to_move } = self.choice.puzzle;
        match to_move {
            Some(player) if as_is || next.allows(player) => return Ok(player.into()),
            Some(player) if !std::mem::replace(&mut self.has_ignored_to_move, true) => {
                self.output.report(format_args!(
                    "{input}:{}:1: warning: --to-move says {player}, but the stones say that {next} moves: \
                     it is ignored without --as-is",
                    case.line
                ))?;
            }
            None if as_is && next == Turn::Either && self.needs_turn => {
                return Err(refusal(
                    input,
                    case,
                    "the counts do not tell who moves: add --to-move",
                ));
            }
            _ => {}
        }
        Ok(next)
    }
}

/// The error for a `case` that was read, but cannot be judged.
#[cold]
fn refusal(input: Input<'_>, case: &Case, cause: impl Display) -> anyhow::Error {
    anyhow!("{input}:{}:1: case {}: {cause}", case.line, case.number)
}

/// Gives `take` each case of `source`, which is the open `input`. It must be exactly in the format of
/// `problem`.
pub fn for_each_exact_case(
    input: Input<'_>,
    source: impl Read,
    problem: &Problem,
    mut take: impl FnMut(Case) -> Result<()>,
) -> Result<()> {
    let blame = |error| input.blame(error);
    let mut reader = StrictReader::new(source, problem).map_err(blame)?;
    while let Some(case) = reader.next_case().map_err(blame)? {
        take(case)?;
    }
    Ok(())
}
