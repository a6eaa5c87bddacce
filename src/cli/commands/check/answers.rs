//! Reads the answers of a program, and those of the jury, one case after another.

use anyhow::{Result, bail};
use inarow::Ruling;
use inarow::internals::{Checker, Comparison, Mismatch, Spacing, Words};

use crate::cli::input::{Input, Source};
use crate::cli::output::Output;
use crate::cli::report::Judged;
use crate::cli::report::why::why;

/// One file of answers.
pub struct Answers<'a> {
    pub file: Input<'a>,
    pub checker: Checker<'a, Source<'a>>,
    words: &'a Words,
}

impl<'a> Answers<'a> {
    pub fn open(
        file: Input<'a>,
        comparison: Comparison,
        words: &'a Words,
        output: &'a Output,
    ) -> Result<Self> {
        Ok(Self { file, checker: Checker::new(file.require(output)?, comparison, words), words })
    }

    /// Checks the next answer against `ruling`, and against the `jury`'s spacing if that counts.
    pub fn next(&mut self, ruling: &Ruling, jury: Option<Spacing>) -> Result<Option<Mismatch>> {
        self.checker.answer(self.words.of(ruling), jury).map_err(|error| self.file.blame(error))
    }

    /// Checks that no more follows.
    pub fn end(&mut self) -> Result<Option<Mismatch>> {
        self.checker.end().map_err(|error| self.file.blame(error))
    }
}

/// The jury's answers. They are not needed, but a wrong one is the jury's fault, and so an error.
pub struct Jury<'a>(Answers<'a>);

impl<'a> Jury<'a> {
    /// None, if the file has no words: harnesses pass an empty one where a case has no answer.
    pub fn open(
        file: Input<'a>,
        comparison: Comparison,
        words: &'a Words,
        output: &'a Output,
    ) -> Result<Option<Self>> {
        let mut answers = Answers::open(file, comparison.lenient(), words, output)?;
        let is_absent = answers.checker.has_no_words().map_err(|error| file.blame(error))?;
        Ok((!is_absent).then_some(Self(answers)))
    }

    /// Checks the answer to a board, and returns its spacing.
    pub fn next(&mut self, judged: &Judged<'_>) -> Result<Spacing> {
        if let Some(mismatch) = self.0.next(&judged.judgment.ruling, None)? {
            self.fail(&explanation(judged, &mismatch))?;
        }
        Ok(self.0.checker.spacing())
    }

    /// Checks that no more follows the answers to so many `cases`.
    pub fn end(&mut self, cases: u64) -> Result<()> {
        self.0.end()?.map_or(Ok(()), |surplus| self.fail(&after_last_case(cases, &surplus)))
    }

    fn fail(&self, fault: &str) -> Result<()> {
        bail!("{}: the jury's answer is wrong: {}", self.0.file, fault.trim_end())
    }
}

/// Names the case with a wrong answer, and says why the right one is right. It is in whole lines.
pub fn explanation(judged: &Judged<'_>, mismatch: &Mismatch) -> String {
    let why = match mismatch {
        Mismatch::Form(_) => String::new(),
        _ => why(judged),
    };
    format!("case {} (input line {}): {mismatch}\n{why}", judged.case, judged.line)
}

/// The line for output that follows the answers to all `cases`.
pub fn after_last_case(cases: u64, surplus: &Mismatch) -> String {
    format!("after case {cases}, the last: {surplus}\n")
}
