//! Reads the cases of an input, and judges each board under the game that the flags select.

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::iter::from_fn;

use anyhow::{Context, Result, anyhow, bail};
use inarow::internals::{Problem, ReaderSettings, ReadyCases, StrictReader, Trailing, levels};
use inarow::{Case, Judgment, Reader, Ruling, Turn, Variant};

use super::choice::GameChoice;
use super::flags::MarksFlag;
use super::input::{FlushingReader, Input};
use super::output::Output;
use super::puzzle::PuzzleFlags;
use super::suggest::{suggest_pipe, suggest_subcommand};

/// How to treat input in which boards may have been missed or misread, such as text after the last
/// counted case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DoubtfulInput {
    Warn,
    /// Fails with an error if boards may have been missed or misread. Checks such as `--expect`
    /// need this mode, so that no board goes unchecked.
    Refuse,
}

/// Opens inputs, reads their cases and judges the boards, as the flags of the command direct.
pub struct CaseReader<'a> {
    pub choice: GameChoice,
    marks: &'a MarksFlag,
    doubts: DoubtfulInput,
    output: &'a Output,
    /// The game (the board size and the rules) of the previous case. It is kept because most inputs
    /// use a single game, and building a `Variant` costs more than judging a board.
    cached_variant: Option<Variant>,
    /// Whether the command needs to know the side to move. If so, an `--as-is` board is refused
    /// when neither its stone counts nor `--to-move` tell who moves.
    pub needs_turn: bool,
    has_warned_about_to_move: bool,
}

impl<'a> CaseReader<'a> {
    pub fn new(
        choice: GameChoice,
        marks: &'a MarksFlag,
        doubts: DoubtfulInput,
        output: &'a Output,
    ) -> Self {
        Self {
            choice,
            marks,
            doubts,
            output,
            cached_variant: None,
            needs_turn: false,
            has_warned_about_to_move: false,
        }
    }

    /// Opens `input`, and returns a reader of its cases.
    pub fn open(&self, input: Input<'_>) -> Result<Reader<FlushingReader<'a>>> {
        self.reader(self.open_source(input)?, input)
    }

    /// Opens `input` as a stream of bytes. If the file does not exist and its name looks like a
    /// subcommand or a board, the error suggests the right command.
    pub fn open_source(&self, input: Input<'_>) -> Result<FlushingReader<'a>> {
        let source = input.open(self.output).map_err(|error| {
            let is_missing =
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename);
            let word = input.0.to_str().filter(|_| is_missing);
            match word.and_then(|word| suggest_subcommand(word).or_else(|| suggest_pipe(word))) {
                Some(advice) => anyhow!("{input}: no such file; {advice}"),
                None => anyhow!("{input}: {error}"),
            }
        })?;
        input.prompt_if_terminal("a board");
        Ok(source)
    }

    /// Returns a reader of the cases in `source`, which was opened from `input`.
    pub fn reader<R: Read>(&self, source: R, input: Input<'_>) -> Result<Reader<R>> {
        let trailing = match (input.is_terminal(), self.doubts) {
            (true, _) => Trailing::Unread,
            (false, DoubtfulInput::Refuse) => Trailing::Refuse,
            (false, DoubtfulInput::Warn) => Trailing::Warn,
        };
        let reader = self.choice.reader(source, self.marks);
        let reader =
            reader.with_trailing(trailing).refusing_doubts(self.doubts == DoubtfulInput::Refuse);
        // The environment variable `INAROW_VECTOR` forces the reader to use one SIMD instruction
        // set. That is useful for benchmarks, and for ruling out a bug in the SIMD code.
        let Some(name) = std::env::var_os("INAROW_VECTOR").filter(|name| !name.is_empty()) else {
            return Ok(reader);
        };
        let (names, levels): (Vec<_>, Vec<_>) = levels().into_iter().unzip();
        let index = names.iter().position(|&known| name == known);
        let index =
            index.ok_or_else(|| anyhow!("INAROW_VECTOR must be one of {}", names.join(", ")))?;
        Ok(reader.with_level(Some(levels[index])))
    }

    /// Reads the next case, and prints any warnings that the reader has collected.
    fn next_case(&self, reader: &mut Reader<impl Read>, input: Input<'_>) -> Result<Option<Case>> {
        let next = reader.next();
        input.report_warnings(from_fn(|| reader.take_warning()), self.output)?;
        next.transpose().map_err(|error| input.read_error(error))
    }

    /// Calls `visit` on each case that `reader` finds in `input`. The warnings about a case are
    /// printed before the call.
    pub fn for_each(
        &mut self,
        mut reader: Reader<impl Read>,
        input: Input<'_>,
        mut visit: impl FnMut(&Case, &mut Self) -> Result<()>,
    ) -> Result<()> {
        while let Some(case) = self.next_case(&mut reader, input)? {
            visit(&case, self)?;
            reader.for_each_ready_case(|case| visit(case, self))?;
        }
        Ok(())
    }

    /// Reads the only case of `input`, and fails if there is none or more than one. `flag` names
    /// the option that requires a single board, for the error message.
    pub fn only_case(
        &self,
        mut reader: Reader<impl Read>,
        input: Input<'_>,
        flag: &str,
    ) -> Result<Case> {
        let case = self.next_case(&mut reader, input)?;
        if let Some(Case { line, .. }) = self.next_case(&mut reader, input)? {
            bail!("{input}:{line}:1: {flag} is for one board, and a second starts here");
        }
        case.ok_or_else(|| anyhow!("{input}: there is no board"))
    }

    /// Returns the `Variant` that `case` is judged under. The previous case's `Variant` is reused
    /// if the board size and the rules are the same.
    pub fn variant_of(&mut self, case: &Case, input: Input<'_>) -> Result<&Variant> {
        let is_same = |game: &Variant| (game.sides(), game.rules()) == (case.sides, case.rules);
        match &mut self.cached_variant {
            Some(game) if is_same(game) => {}
            cached => {
                *cached = Some(
                    self.choice
                        .variant_for_case(case)
                        .map_err(|error| case_error(input, case, error))?,
                )
            }
        }
        self.cached_variant.as_ref().context("the game was not set up")
    }

    /// Judges the board of `case`, taking `--to-move` into account. Returns the `Variant` that it
    /// was judged under, and the verdict with its evidence.
    #[inline]
    pub fn judge(&mut self, case: &Case, input: Input<'_>) -> Result<(&Variant, Judgment)> {
        let mut judgment =
            self.variant_of(case, input)?.try_judge(&case.board).map_err(|cause| {
                case_error(
                    input,
                    case,
                    format_args!("{cause}: `--as-is` takes its stones as they stand"),
                )
            })?;
        if let Ruling::InProgress { next, .. } = &mut judgment.ruling {
            *next = self.side_to_move(*next, case, input)?;
        }
        Ok((self.variant_of(case, input)?, judgment))
    }

    /// Returns the side to move in `case`. `next` is the side that the stone counts imply. If
    /// `--to-move` contradicts the counts, it prevails under `--as-is`. Otherwise it is ignored,
    /// with a warning the first time.
    fn side_to_move(&mut self, next: Turn, case: &Case, input: Input<'_>) -> Result<Turn> {
        let PuzzleFlags { as_is, to_move } = self.choice.puzzle;
        match to_move {
            Some(player) if as_is || next.allows(player) => return Ok(player.into()),
            Some(player) if !std::mem::replace(&mut self.has_warned_about_to_move, true) => {
                self.output.report(format_args!(
                    "{input}:{}:1: warning: --to-move says {player}, but the stones say that \
                     {next} moves: it is ignored without --as-is",
                    case.line
                ))?;
            }
            None if as_is && next == Turn::Either && self.needs_turn => {
                return Err(case_error(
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

/// Builds the error for a case that was read but cannot be judged.
#[cold]
fn case_error(input: Input<'_>, case: &Case, cause: impl Display) -> anyhow::Error {
    anyhow!("{input}:{}:1: case {}: {cause}", case.line, case.number)
}

/// Calls `visit` on each case in `source`, which was opened from `input`. Fails unless the text is
/// exactly in the input format of `problem`.
pub fn for_each_exact_case(
    input: Input<'_>,
    source: impl Read,
    problem: &Problem,
    mut visit: impl FnMut(Case) -> Result<()>,
) -> Result<()> {
    let blame = |error| input.read_error(error);
    let mut reader = StrictReader::new(source, problem).map_err(blame)?;
    while let Some(case) = reader.next_case().map_err(blame)? {
        visit(case)?;
    }
    Ok(())
}
