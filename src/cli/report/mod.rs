//! Rulings as text: verdict lines, JSON, explanations and pictures.

mod crop;
mod dead_end;
mod expect;
pub mod explain;
pub mod json;
mod json_memo;
mod judged;
mod layer;
pub mod lines;
pub mod names;
pub mod picture;
mod reviewed;
pub mod solved;
pub mod why;

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use inarow::internals::Words;
use inarow::{Case, Position, Review, Verdict};

pub use judged::{Detail, Judged, case_name};

use crate::cli::cases::{Boards, Doubts};
use crate::cli::colour::Colour;
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::junit::{JunitFile, Test, TestResult};
use crate::cli::output::{Output, WriteError};
use crate::cli::status::Status;
use expect::{Expectation, Expected};
use json_memo::JsonMemo;
use solved::Solved;

/// What stands in the place of the verdict of a game that cannot be read.
const UNREADABLE: &str = "UNREADABLE";

// How verdicts are reported, for `classify`, `replay` and `solve`.
#[derive(clap::Args, Default)]
pub struct ReportFlags {
    /// Say why, with a picture of the board
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    pub explain: bool,

    /// Write one JSON object a line, with the evidence
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    pub json: bool,

    /// Exit with 1 unless every verdict is on this list, as in legal
    ///
    /// The list takes x-wins, o-wins, draw, in-progress and error, joined by commas. legal stands for
    /// the first four. A verdict may also be written as in the output, such as 'X WINS'.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(ignore_case = true, help_heading = heading::OUTPUT)]
    expect: Vec<Expected>,

    /// With --expect, write nothing to standard output
    #[arg(short, long, requires = "expect", help_heading = heading::OUTPUT)]
    quiet: bool,

    /// With --expect, write a JUnit XML report: a test for each file
    #[arg(long, value_name = "FILE", requires = "expect", help_heading = heading::OUTPUT)]
    junit: Option<PathBuf>,

    /// Start each verdict line with `FILE:`
    #[arg(short = 'H', long, help_heading = heading::OUTPUT)]
    with_filename: bool,
}

/// Adds the value `recorded` to the `--expect` flag, for a command that reads recorded games.
pub fn offer_recorded(expect: clap::Arg) -> clap::Arg {
    let help = format!(
        "{}\n\nThe value recorded accepts every legal game, unless the game ends on the board with \
         another result than its record states.",
        expect.get_long_help().cloned().unwrap_or_default()
    );
    expect.value_parser(Expected::parser_for_games()).long_help(help)
}

impl ReportFlags {
    pub fn expects(&self) -> bool {
        !self.expect.is_empty()
    }

    /// Fails if they ask for what only a record of a game has.
    pub fn require_boards(&self) -> Result<()> {
        let cause = "a board records no result: `--expect recorded` is for `inarow replay`";
        ensure!(!self.expect.contains(&Expected::Recorded), cause);
        Ok(())
    }

    /// Whether more than the verdict is written.
    pub fn has_details(&self) -> bool {
        self.explain || self.json
    }

    pub fn doubts(&self) -> Doubts {
        if self.expects() { Doubts::Refuse } else { Doubts::Warn }
    }
}

/// Writes the results of one input after another, and works out the exit status.
pub struct Reporter<'a> {
    pub output: &'a Output,
    pub expectation: Expectation,
    pub words: Words,
    /// What starts each verdict line of the current input.
    pub prefix: String,
    flags: &'a ReportFlags,
    detail: Detail,
    colour: Colour,
    has_explained: bool,
    json_memo: JsonMemo,
    /// The message about the first game of the current input that could not be read.
    first_trouble: Option<String>,
}

impl<'a> Reporter<'a> {
    pub fn new(flags: &'a ReportFlags, detail: Detail, output: &'a Output) -> Self {
        let colour = if flags.explain { Colour::of(std::io::stdout()) } else { Colour::Off };
        Self {
            output,
            expectation: Expectation::new(&flags.expect),
            words: Words::default(),
            prefix: String::new(),
            flags,
            detail,
            colour,
            has_explained: false,
            json_memo: JsonMemo::default(),
            first_trouble: None,
        }
    }

    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// Calls `judge` on each input. One that is bad gets its message, and the next is still judged.
    pub fn for_each<'i>(
        mut self,
        inputs: impl Iterator<Item = Input<'i>> + Clone,
        mut judge: impl FnMut(Input<'i>, &mut Self) -> Result<()>,
    ) -> Result<Status> {
        let (output, junit, mut tests) =
            (self.output, JunitFile(self.flags.junit.as_deref()), Vec::new());
        junit.check(inputs.clone())?;
        if self.flags.quiet {
            output.mute();
        }
        for input in inputs {
            if self.flags.with_filename {
                self.prefix = format!("{input}:");
            }
            let ending = judge(input, &mut self);
            let misses = self.expectation.finish_file();
            let mut trouble = self.first_trouble.take();
            match ending {
                Ok(()) => {}
                Err(error) if error.is::<WriteError>() => return Err(error),
                Err(error) => {
                    output.report_trouble(&error)?;
                    trouble = Some(error.to_string());
                }
            }
            let result = match trouble {
                Some(trouble) => {
                    TestResult::Error(format!("{trouble}\n{}", misses.unwrap_or_default()))
                }
                None => misses.map_or(TestResult::Passed, TestResult::Failed),
            };
            if junit.is_given() {
                tests.push(Test { name: input.to_string(), result });
            }
        }
        let status = self.expectation.finish(output)?;
        junit.write("inarow --expect", &tests, output)?;
        Ok(status)
    }

    /// Has `boards` judge `case`, and writes the result.
    #[inline(never)]
    pub fn write_case(
        &mut self,
        input: Input<'_>,
        case: &Case,
        boards: &mut Boards<'_>,
    ) -> Result<()> {
        if !(self.flags.json && JsonMemo::takes(case)) {
            let (variant, judgment) = boards.judge(case, input)?;
            return self.write(&Judged::case(input, case, variant, &judgment));
        }
        let known = self.json_memo.recall(input, case, boards, self.detail)?;
        self.output.write_object(|object| {
            json::add_place(object, input, case.number, case.line)?;
            object.add_text(&known.fields)
        })?;
        let name = |_| case_name(input, case.number, case.line);
        Ok(self.expectation.note(&[known.verdict], self.output, name)?)
    }

    pub fn write(&mut self, judged: &Judged<'_>) -> Result<()> {
        let output = self.output;
        if self.flags.has_details() {
            let judged = &Judged { forbidden: &judged.find_forbidden()?, ..*judged };
            match self.flags.json {
                true => output.write_object(|it| json::add_fields(it, judged, self.detail))?,
                false => self.explain(explain::diagnostic(judged, self.detail, self.colour))?,
            }
        } else {
            let answer = match judged.illegal() {
                Some(_) => self.words.of_verdict(Verdict::Error),
                None => self.words.of(&judged.judgment.ruling),
            };
            [&self.prefix, answer, "\n"].iter().try_for_each(|it| output.write(it.as_bytes()))?;
        }
        Ok(self.expect(judged)?)
    }

    /// Writes that game number `case` could not be read, because of `cause` on that `line`.
    pub fn write_unreadable(
        &mut self,
        input: Input<'_>,
        case: u64,
        line: u64,
        cause: &str,
    ) -> Result<(), WriteError> {
        if self.flags.json {
            self.output.write_object(|object| {
                json::add_place(object, input, case, line)?;
                object.add("error", cause)
            })
        } else if self.flags.explain {
            self.explain(format_args!("{}: {UNREADABLE}\n", case_name(input, case, line)))
        } else {
            writeln!(self.output, "{}{UNREADABLE}", self.prefix)
        }
    }

    /// Gives the `message` about a game that could not be read. The run goes on, and ends with status 2.
    pub fn report_game(&mut self, message: String) -> Result<(), WriteError> {
        self.output.report_trouble(&message)?;
        self.first_trouble.get_or_insert(message);
        Ok(())
    }

    pub fn write_reviewed(
        &mut self,
        judged: &Judged<'_>,
        game: &Position,
        review: &Review,
    ) -> Result<()> {
        if self.flags.json {
            self.output.write_object(|object| reviewed::add_fields(object, judged, review))?;
            return Ok(self.expect(judged)?);
        }
        self.write(judged)?;
        Ok(write!(self.output, "{}", reviewed::lines(judged, game, review))?)
    }

    pub fn write_solved(&mut self, solved: &Solved<'_>) -> Result<(), WriteError> {
        if self.flags.json {
            self.output.write_object(|object| solved.add_fields(object))
        } else if self.flags.explain {
            self.explain(solved.explanation(self.colour))
        } else {
            writeln!(self.output, "{}{}", self.prefix, solved::word(solved.value()))
        }
    }

    /// An empty line parts two explanations.
    fn explain(&mut self, text: impl Display) -> Result<(), WriteError> {
        let gap = if std::mem::replace(&mut self.has_explained, true) { "\n" } else { "" };
        write!(self.output, "{gap}{text}")
    }

    /// Holds the value against `--expect`.
    pub fn expect_solved(&mut self, solved: &Solved<'_>) -> Result<(), WriteError> {
        let (output, judged) = (self.output, &solved.judged);
        let name = || case_name(judged.input, judged.case, judged.line);
        match solved.value() {
            Some(value) => self.expectation.note(&[value], output, |_| name()),
            None => self.expectation.note_unknown(output, name()),
        }
    }

    /// Holds the verdict against `--expect`, without writing it.
    pub fn expect(&mut self, judged: &Judged<'_>) -> Result<(), WriteError> {
        let recorded = judged.replay.and_then(|replay| replay.recorded);
        let name = || case_name(judged.input, judged.case, judged.line);
        self.expectation.note_game(judged.verdict(), recorded, self.output, name)
    }
}
