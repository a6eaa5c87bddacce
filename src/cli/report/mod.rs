//! Rulings as text: verdict lines, JSON, explanations and pictures.

mod crop;
pub mod explain;
pub mod json;
pub mod lines;
pub mod picture;

use anyhow::Result;
use inarow::internals::Foul;
use inarow::{Board, Rules, Ruling, Verdict};

use super::expect::{Expectation, Expected};
use super::input::Input;
use super::output::{Output, WriteError};
use super::status::Status;

/// A judged board, or a game, and where it came from.
pub struct Judged<'a> {
    pub input: Input<'a>,
    pub case: u64,
    pub line: u64,
    pub board: &'a Board,
    pub rules: Rules,
    pub ruling: &'a Ruling,
    pub origin: Origin<'a>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Board,
    /// With its illegal move, if any, which comes after all stones on the board.
    Record(Option<&'a Foul>),
}

impl Judged<'_> {
    pub fn foul(&self) -> Option<&Foul> {
        if let Origin::Record(foul) = self.origin { foul } else { None }
    }

    /// The code of an `ERROR`.
    fn reason(&self) -> Option<String> {
        match (self.foul(), self.ruling) {
            (Some(foul), _) => Some(foul.error.code().to_owned()),
            (None, Ruling::Impossible { reason, .. }) => Some(reason.to_string()),
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        if self.foul().is_some() { Verdict::Error } else { self.ruling.verdict() }
    }

    /// The number that the next move would have.
    pub fn next_move(&self) -> usize {
        self.board.count(inarow::Player::X) + self.board.count(inarow::Player::O) + 1
    }
}

// How verdicts are reported, for `classify` and `replay`.
#[derive(clap::Args, Default)]
pub struct ReportFlags {
    /// Say why, with a picture of the board
    #[arg(long, group = "detail")]
    pub explain: bool,

    /// Write one JSON object a line, with the evidence
    #[arg(long, group = "detail")]
    pub json: bool,

    /// Exit with 1 unless every verdict is on this list
    ///
    /// The list takes x-wins, o-wins, draw, in-progress, error and legal, joined by commas.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    expect: Vec<Expected>,
}

impl ReportFlags {
    pub fn expects(&self) -> bool {
        !self.expect.is_empty()
    }
}

/// Writes the results of one input after another, and works out the exit status.
pub struct Reporter<'a> {
    pub output: &'a Output,
    pub expectation: Expectation,
    flags: &'a ReportFlags,
    with_moves: bool,
    colour: bool,
    started: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(flags: &'a ReportFlags, with_moves: bool, output: &'a Output) -> Self {
        let colour = flags.explain && super::output::wants_colour(std::io::stdout());
        Self {
            output,
            expectation: Expectation::new(&flags.expect),
            flags,
            with_moves,
            colour,
            started: false,
        }
    }

    /// Calls `judge` on each input. One that is bad gets its message, and the next is still judged.
    pub fn for_each<'i>(
        mut self,
        inputs: impl Iterator<Item = Input<'i>>,
        mut judge: impl FnMut(Input<'i>, &mut Self) -> Result<()>,
    ) -> Result<Status> {
        for input in inputs {
            match judge(input, &mut self) {
                Ok(()) => {}
                Err(error) if error.is::<WriteError>() => return Err(error),
                Err(error) => self.output.report_trouble(error)?,
            }
        }
        Ok(self.expectation.finish(self.output)?)
    }

    pub fn write(&mut self, judged: &Judged<'_>) -> Result<(), WriteError> {
        let output = self.output;
        if self.flags.json {
            writeln!(output, "{}", json::object(judged, self.with_moves))?;
        } else if self.flags.explain {
            let gap = if std::mem::replace(&mut self.started, true) { "\n" } else { "" };
            write!(output, "{gap}{}", explain::diagnostic(judged, self.with_moves, self.colour))?;
        } else {
            writeln!(output, "{}", judged.verdict())?;
        }
        self.expect(judged)
    }

    /// Holds the verdict against `--expect`, without writing it.
    pub fn expect(&mut self, judged: &Judged<'_>) -> Result<(), WriteError> {
        self.expectation.note(&[judged.verdict()], self.output, |_| {
            case_name(judged.input, judged.case, judged.line)
        })
    }
}

pub fn case_name(input: Input<'_>, case: u64, line: u64) -> String {
    format!("{input}:{line}: case {case}")
}
