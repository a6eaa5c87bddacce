//! Writes the results of `classify`, `replay` and `solve`, and checks them against `--expect`.

use std::fmt::Display;

use anyhow::Result;
use inarow::internals::Words;
use inarow::{Case, Position, Review, Verdict};

use super::expect::Expectation;
use super::flags::ReportFlags;
use super::json_cache::JsonCache;
use super::judged::{Detail, Judged, case_name};
use super::solved::{self, Solved};
use super::{explain, json, reviewed};
use crate::cli::cases::CaseReader;
use crate::cli::colour::Colour;
use crate::cli::input::Input;
use crate::cli::junit::{JunitFile, Test, TestResult};
use crate::cli::output::{Output, WriteError};
use crate::cli::status::Status;

/// The word that is printed in place of a verdict for a game record that cannot be parsed.
const UNREADABLE: &str = "UNREADABLE";

/// Writes the results of each input in the format that the flags select, and checks them against
/// `--expect`.
pub struct Reporter<'a> {
    pub output: &'a Output,
    pub expectation: Expectation,
    pub words: Words,
    /// The text that starts each verdict line: `FILE:` under `--with-filename`, and otherwise
    /// empty.
    pub prefix: String,
    flags: &'a ReportFlags,
    detail: Detail,
    colour: Colour,
    has_explained: bool,
    json_cache: JsonCache,
    /// The error message for the first unreadable game of the current input, kept for the JUnit
    /// report.
    first_error: Option<String>,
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
            json_cache: JsonCache::default(),
            first_error: None,
        }
    }

    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// Calls `judge` on each input, and writes the JUnit report if one is wanted. Returns the exit
    /// status, which says whether `--expect` was met. An error in one input is printed, and the
    /// next input is still judged.
    pub fn for_each<'i>(
        mut self,
        inputs: impl Iterator<Item = Input<'i>> + Clone,
        mut judge: impl FnMut(Input<'i>, &mut Self) -> Result<()>,
    ) -> Result<Status> {
        let output = self.output;
        let junit = JunitFile(self.flags.junit.as_deref());
        let mut tests = Vec::new();
        junit.check(inputs.clone())?;
        if self.flags.quiet {
            output.mute();
        }
        for input in inputs {
            if self.flags.with_filename {
                self.prefix = format!("{input}:");
            }
            let result = judge(input, &mut self);
            let mismatches = self.expectation.finish_file();
            let mut error_message = self.first_error.take();
            match result {
                Ok(()) => {}
                Err(error) if error.is::<WriteError>() => return Err(error),
                Err(error) => {
                    output.report_error(&error)?;
                    error_message = Some(error.to_string());
                }
            }
            let result = match error_message {
                Some(error_message) => TestResult::Error(format!(
                    "{error_message}\n{}",
                    mismatches.unwrap_or_default()
                )),
                None => mismatches.map_or(TestResult::Passed, TestResult::Failed),
            };
            if junit.is_given() {
                tests.push(Test { name: input.to_string(), result });
            }
        }
        let status = self.expectation.finish(output)?;
        junit.write("inarow --expect", &tests, output)?;
        Ok(status)
    }

    /// Judges `case`, writes the result, and checks the verdict against `--expect`.
    #[inline(never)]
    pub fn write_case(
        &mut self,
        input: Input<'_>,
        case: &Case,
        boards: &mut CaseReader<'_>,
    ) -> Result<()> {
        if !(self.flags.json && JsonCache::is_cacheable(case)) {
            let (variant, judgment) = boards.judge(case, input)?;
            return self.write(&Judged::case(input, case, variant, &judgment));
        }
        let cached = self.json_cache.get_or_judge(input, case, boards, self.detail)?;
        self.output.write_object(|object| {
            json::add_location(object, input, case.number, case.line)?;
            object.add_serialized(&cached.fields)
        })?;
        let name = |_| case_name(input, case.number, case.line);
        Ok(self.expectation.check_verdicts(&[cached.verdict], self.output, name)?)
    }

    /// Writes a verdict line, a JSON object or an explanation, and checks the verdict against
    /// `--expect`.
    pub fn write(&mut self, judged: &Judged<'_>) -> Result<()> {
        let output = self.output;
        if self.flags.has_details() {
            let judged = &Judged { forbidden: &judged.find_forbidden()?, ..*judged };
            match self.flags.json {
                true => {
                    output.write_object(|object| json::add_fields(object, judged, self.detail))?
                }
                false => {
                    self.write_explanation(explain::explanation(judged, self.detail, self.colour))?
                }
            }
        } else {
            let answer = match judged.illegal() {
                Some(_) => self.words.of_verdict(Verdict::Error),
                None => self.words.of(&judged.judgment.ruling),
            };
            [&self.prefix, answer, "\n"]
                .iter()
                .try_for_each(|part| output.write(part.as_bytes()))?;
        }
        Ok(self.check_expected(judged)?)
    }

    /// Writes `UNREADABLE` in place of the verdict of game number `case`, which could not be
    /// parsed. Under `--json`, writes an object with the `line` and the `cause` of the fault
    /// instead.
    pub fn write_unreadable(
        &mut self,
        input: Input<'_>,
        case: u64,
        line: u64,
        cause: &str,
    ) -> Result<(), WriteError> {
        if self.flags.json {
            self.output.write_object(|object| {
                json::add_location(object, input, case, line)?;
                object.add("error", cause)
            })
        } else if self.flags.explain {
            self.write_explanation(format_args!("{}: {UNREADABLE}\n", case_name(input, case, line)))
        } else {
            writeln!(self.output, "{}{UNREADABLE}", self.prefix)
        }
    }

    /// Prints the error for a game that could not be parsed. The command continues, but will exit
    /// with status 2.
    pub fn report_unreadable(&mut self, message: String) -> Result<(), WriteError> {
        self.output.report_error(&message)?;
        self.first_error.get_or_insert(message);
        Ok(())
    }

    /// Writes the result of a recorded game, together with the findings of `--review`.
    pub fn write_reviewed(
        &mut self,
        judged: &Judged<'_>,
        game: &Position,
        review: &Review,
    ) -> Result<()> {
        if self.flags.json {
            self.output.write_object(|object| reviewed::add_fields(object, judged, review))?;
            return Ok(self.check_expected(judged)?);
        }
        self.write(judged)?;
        Ok(write!(self.output, "{}", reviewed::review_text(judged, game, review))?)
    }

    pub fn write_solved(&mut self, solved: &Solved<'_>) -> Result<(), WriteError> {
        if self.flags.json {
            self.output.write_object(|object| solved.add_fields(object))
        } else if self.flags.explain {
            self.write_explanation(solved.explanation(self.colour))
        } else {
            writeln!(self.output, "{}{}", self.prefix, solved::value_text(solved.value()))
        }
    }

    /// Writes an explanation, separated from the previous one by an empty line.
    fn write_explanation(&mut self, text: impl Display) -> Result<(), WriteError> {
        let gap = if std::mem::replace(&mut self.has_explained, true) { "\n" } else { "" };
        write!(self.output, "{gap}{text}")
    }

    /// Checks the solver's result against `--expect`.
    pub fn check_expected_solution(&mut self, solved: &Solved<'_>) -> Result<(), WriteError> {
        let output = self.output;
        let judged = &solved.judged;
        let name = || case_name(judged.input, judged.case, judged.line);
        match solved.value() {
            Some(value) => self.expectation.check_verdicts(&[value], output, |_| name()),
            None => self.expectation.check_unknown(output, name()),
        }
    }

    /// Checks the verdict against `--expect`, without writing it to stdout.
    pub fn check_expected(&mut self, judged: &Judged<'_>) -> Result<(), WriteError> {
        let recorded = judged.replay.and_then(|replay| replay.recorded);
        let name = || case_name(judged.input, judged.case, judged.line);
        self.expectation.check_game(judged.verdict(), recorded, self.output, name)
    }
}
