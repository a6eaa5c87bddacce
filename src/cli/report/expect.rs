//! Implements `--expect`, which reports the cases whose verdict is not on a given list.

use std::fmt::Display;
use std::mem::take;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::Verdict;
use inarow::internals::plural;

use crate::cli::output::{Output, WriteError};
use crate::cli::status::Status;

/// The maximum number of unexpected verdicts that get a message each. Any further ones are only
/// counted.
const MAX_LISTED: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Expected {
    #[value(alias = "X WINS")]
    XWins,
    #[value(alias = "O WINS")]
    OWins,
    Draw,
    #[value(alias = "IN PROGRESS")]
    InProgress,
    Error,
    Legal,
    // `--expect recorded` accepts a legal game that does not contradict the result in its record.
    // It works only in `replay`. The other commands parse it too, so that their error message can
    // direct the user to `replay`.
    #[value(hide = true)]
    Recorded,
}

impl Expected {
    /// Returns the parser of `--expect` for `replay`. It also lists the value `recorded`, which the
    /// help of the other commands hides.
    pub fn parser_for_games() -> impl TypedValueParser<Value = Self> {
        let values = Self::value_variants().iter().filter_map(Self::to_possible_value);
        PossibleValuesParser::new(values.map(|value| value.hide(false)))
            .try_map(|name| Self::from_str(&name, true))
    }

    fn accepts(self, verdict: Verdict) -> bool {
        match self {
            Self::XWins => verdict == Verdict::XWins,
            Self::OWins => verdict == Verdict::OWins,
            Self::Draw => verdict == Verdict::Draw,
            Self::InProgress => verdict == Verdict::InProgress,
            Self::Error => verdict == Verdict::Error,
            Self::Legal => verdict != Verdict::Error,
            // `--expect recorded` always accepts a game in progress. A win or a draw is checked
            // elsewhere, in `Expectation::check_game`, against the result that the record states.
            Self::Recorded => verdict == Verdict::InProgress,
        }
    }
}

/// Checks verdicts against the list of `--expect`, and counts the mismatches over all inputs.
pub struct Expectation {
    /// The items of `--expect` joined by "or", as in `x-wins or draw`, for use in messages. It is
    /// empty if `--expect` was not given.
    list: String,
    /// Whether each verdict is missing from the `--expect` list, indexed by `Verdict as usize`.
    unwanted: [bool; 5],
    /// Whether the `--expect` list includes the value `recorded`.
    has_recorded: bool,
    /// The number of unexpected verdicts in all earlier files.
    earlier_mismatches: u64,
    /// The number of unexpected verdicts in the current file.
    mismatches: u64,
    /// The messages about the first few unexpected verdicts in the current file, for the JUnit
    /// report.
    messages: Vec<String>,
}

impl Expectation {
    pub fn new(list: &[Expected]) -> Self {
        let names: Vec<_> = list
            .iter()
            .filter_map(ValueEnum::to_possible_value)
            .map(|value| value.get_name().to_owned())
            .collect();
        let unwanted = Verdict::ALL
            .map(|verdict| !list.is_empty() && !list.iter().any(|item| item.accepts(verdict)));
        Self {
            list: names.join(" or "),
            unwanted,
            has_recorded: list.contains(&Expected::Recorded),
            earlier_mismatches: 0,
            mismatches: 0,
            messages: Vec::new(),
        }
    }

    /// Checks a batch of verdicts against `--expect`. The closure `name` takes an index into
    /// `verdicts`, and returns the text that identifies that case in a message.
    #[inline]
    pub fn check_verdicts<N: Display>(
        &mut self,
        verdicts: &[Verdict],
        output: &Output,
        name: impl Fn(usize) -> N,
    ) -> Result<(), WriteError> {
        if self.list.is_empty() {
            return Ok(());
        }
        let total = self.mismatches + self.count_unwanted(verdicts);
        if self.mismatches < total.min(MAX_LISTED) {
            for (index, &verdict) in verdicts.iter().enumerate() {
                if self.unwanted[verdict as usize] && self.mismatches < MAX_LISTED {
                    self.add_unexpected(name(index), verdict, output)?;
                }
            }
        }
        self.mismatches = total;
        Ok(())
    }

    /// Checks the verdict of one game against `--expect`. Under `--expect recorded`, a win or a
    /// draw must agree with `recorded`, the result that the record states, if it states one.
    pub fn check_game(
        &mut self,
        verdict: Verdict,
        recorded: Option<Verdict>,
        output: &Output,
        name: impl Fn() -> String,
    ) -> Result<(), WriteError> {
        let depends_on_record =
            self.has_recorded && self.unwanted[verdict as usize] && verdict != Verdict::Error;
        match recorded {
            _ if !depends_on_record => self.check_verdicts(&[verdict], output, |_| name()),
            Some(recorded) if recorded != verdict => self.add_mismatch(
                format!("{}: {verdict}, but the record says {recorded}", name()),
                output,
            ),
            _ => Ok(()),
        }
    }

    /// If `--expect` was given, counts a case that the solver left `UNKNOWN` as failing that check.
    pub fn check_unknown(&mut self, output: &Output, name: impl Display) -> Result<(), WriteError> {
        if self.list.is_empty() { Ok(()) } else { self.add_unexpected(name, "UNKNOWN", output) }
    }

    #[cold]
    fn add_unexpected(
        &mut self,
        name: impl Display,
        found: impl Display,
        output: &Output,
    ) -> Result<(), WriteError> {
        self.add_mismatch(format!("{name}: {found}, expected {}", self.list), output)
    }

    /// Counts a case whose verdict fails `--expect`. `message` is printed if the case is among the
    /// first few failures over all files. It is kept for the JUnit report if the case is among the
    /// first few of its own file.
    fn add_mismatch(&mut self, message: String, output: &Output) -> Result<(), WriteError> {
        self.mismatches += 1;
        if self.earlier_mismatches + self.mismatches <= MAX_LISTED {
            output.report(&message)?;
        }
        if self.mismatches <= MAX_LISTED {
            self.messages.push(message);
        }
        Ok(())
    }

    /// Counts the verdicts that are not on the `--expect` list. It makes a separate pass over
    /// `verdicts` for each verdict that the list lacks, because the compiler vectorises comparisons
    /// but not table lookups.
    fn count_unwanted(&self, verdicts: &[Verdict]) -> u64 {
        let count = |counted: Verdict| -> u64 {
            let in_chunk = |chunk: &[Verdict]| {
                chunk.iter().map(|&verdict| u8::from(verdict == counted)).sum::<u8>()
            };
            verdicts.chunks(128).map(in_chunk).map(u64::from).sum()
        };
        Verdict::ALL.into_iter().filter(|&verdict| self.unwanted[verdict as usize]).map(count).sum()
    }

    /// Resets the counts for the next file. Returns a description of the unexpected verdicts in the
    /// file that has just ended, if it had any.
    pub fn finish_file(&mut self) -> Option<String> {
        let mismatches = take(&mut self.mismatches);
        let messages = take(&mut self.messages);
        self.earlier_mismatches += mismatches;
        (mismatches > 0).then(|| format!("{}\n{}", summary(mismatches), messages.join("\n")))
    }

    /// Prints how many cases failed `--expect`, if any did, and returns the exit status. Call this
    /// after the last `finish_file`.
    pub fn finish(&self, output: &Output) -> Result<Status, WriteError> {
        if self.earlier_mismatches == 0 {
            return Ok(Status::Done);
        }
        output.report(summary(self.earlier_mismatches))?;
        Ok(Status::Failed)
    }
}

fn summary(mismatches: u64) -> String {
    format!("{} not as expected", plural(mismatches, "case"))
}
