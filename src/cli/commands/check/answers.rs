//! Reads and checks, case by case, a program's output and the jury's answer file.

use anyhow::{Result, bail};
use inarow::Ruling;
use inarow::internals::{Checker, Comparison, Mismatch, Spacing, Words};

use crate::cli::input::{FlushingReader, Input};
use crate::cli::output::Output;
use crate::cli::report::Judged;
use crate::cli::report::why::why;

/// A file of answers that is being checked: either a program's output or the jury's answer file.
pub struct Answers<'a> {
    pub file: Input<'a>,
    pub checker: Checker<'a, FlushingReader<'a>>,
    words: &'a Words,
}

impl<'a> Answers<'a> {
    pub fn open(
        file: Input<'a>,
        comparison: Comparison,
        words: &'a Words,
        output: &'a Output,
    ) -> Result<Self> {
        Ok(Self {
            file,
            checker: Checker::new(file.open_or_fail(output)?, comparison, words),
            words,
        })
    }

    /// Reads the next answer in the file, and returns a mismatch if it is wrong for `ruling`.
    /// `jury_spacing` is a hash of the whitespace in the jury's answer to the same case. It is used only if
    /// the whitespace must match too.
    pub fn next(
        &mut self,
        ruling: &Ruling,
        jury_spacing: Option<Spacing>,
    ) -> Result<Option<Mismatch>> {
        self.checker
            .answer(self.words.of(ruling), jury_spacing)
            .map_err(|error| self.file.read_error(error))
    }

    /// Returns a mismatch if the file has more text after the last answer.
    pub fn end(&mut self) -> Result<Option<Mismatch>> {
        self.checker.end().map_err(|error| self.file.read_error(error))
    }
}

/// The jury's answer file. `check` computes the right answers itself, but verifies this file too,
/// and reports a wrong answer in it as an error of the problem setter.
pub struct Jury<'a>(Answers<'a>);

impl<'a> Jury<'a> {
    /// Opens the jury's answer file. Returns `None` if it is empty or all whitespace, because
    /// harnesses pass an empty file when a test has no answer.
    pub fn open(
        file: Input<'a>,
        comparison: Comparison,
        words: &'a Words,
        output: &'a Output,
    ) -> Result<Option<Self>> {
        let mut answers = Answers::open(file, comparison.lenient(), words, output)?;
        let is_absent = answers.checker.has_no_words().map_err(|error| file.read_error(error))?;
        Ok((!is_absent).then_some(Self(answers)))
    }

    /// Reads the jury's next answer, and fails if it is wrong for the board in `judged`. Returns a
    /// hash of the answer's whitespace, which the program's whitespace can be compared with.
    pub fn next(&mut self, judged: &Judged<'_>) -> Result<Spacing> {
        if let Some(mismatch) = self.0.next(&judged.judgment.ruling, None)? {
            self.fail(&explanation(judged, &mismatch))?;
        }
        Ok(self.0.checker.spacing())
    }

    /// Fails if the jury's file has more text after the last answer. `cases` is the number of
    /// cases, for the message.
    pub fn end(&mut self, cases: u64) -> Result<()> {
        self.0.end()?.map_or(Ok(()), |surplus| self.fail(&surplus_message(cases, &surplus)))
    }

    fn fail(&self, fault: &str) -> Result<()> {
        bail!("{}: the jury's answer is wrong: {}", self.0.file, fault.trim_end())
    }
}

/// Returns newline-terminated lines that identify the wrongly answered case and, unless only the
/// formatting is wrong, explain the correct verdict.
pub fn explanation(judged: &Judged<'_>, mismatch: &Mismatch) -> String {
    let why = match mismatch {
        Mismatch::Format(_) => String::new(),
        _ => why(judged),
    };
    format!("case {} (input line {}): {mismatch}\n{why}", judged.case, judged.line)
}

/// Returns the message for extra output after the last answer. `cases` is the number of cases.
pub fn surplus_message(cases: u64, surplus: &Mismatch) -> String {
    format!("after case {cases}, the last: {surplus}\n")
}
