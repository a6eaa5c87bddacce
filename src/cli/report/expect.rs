//! `--expect`: names the cases whose verdict is not on a list.

use std::fmt::Display;
use std::mem::take;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::Verdict;
use inarow::internals::plural;

use crate::cli::output::{Output, WriteError};
use crate::cli::status::Status;

/// How many cases are named before the total.
const MAX_NAMED: u64 = 10;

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
    // A legal game that does not contradict the result in its record. Only `replay` offers this
    // value. The other commands parse it, so that their error can point to `replay`.
    #[value(hide = true)]
    Recorded,
}

impl Expected {
    /// Returns a parser that offers every value, `recorded` included.
    pub fn parser_for_games() -> impl TypedValueParser<Value = Self> {
        let values = Self::value_variants().iter().filter_map(Self::to_possible_value);
        PossibleValuesParser::new(values.map(|value| value.hide(false)))
            .try_map(|name| Self::from_str(&name, true))
    }

    fn covers(self, verdict: Verdict) -> bool {
        match self {
            Self::XWins => verdict == Verdict::XWins,
            Self::OWins => verdict == Verdict::OWins,
            Self::Draw => verdict == Verdict::Draw,
            Self::InProgress => verdict == Verdict::InProgress,
            Self::Error => verdict == Verdict::Error,
            Self::Legal => verdict != Verdict::Error,
            // The record decides for the other verdicts.
            Self::Recorded => verdict == Verdict::InProgress,
        }
    }
}

/// The count of unexpected verdicts over all inputs.
pub struct Expectation {
    /// The list, as it was typed. Empty if nothing is expected.
    list: String,
    /// By `Verdict as usize`.
    unwanted: [bool; 5],
    /// Whether the list has `recorded`.
    takes_recorded: bool,
    /// The misses in the files that are finished.
    earlier_misses: u64,
    /// The misses in the current file.
    misses: u64,
    /// The messages about the first of those.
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
            .map(|verdict| !list.is_empty() && !list.iter().any(|item| item.covers(verdict)));
        Self {
            list: names.join(" or "),
            unwanted,
            takes_recorded: list.contains(&Expected::Recorded),
            earlier_misses: 0,
            misses: 0,
            messages: Vec::new(),
        }
    }

    /// Notes some verdicts. `name` says which case the one at an index belongs to.
    #[inline]
    pub fn note<N: Display>(
        &mut self,
        verdicts: &[Verdict],
        output: &Output,
        name: impl Fn(usize) -> N,
    ) -> Result<(), WriteError> {
        if self.list.is_empty() {
            return Ok(());
        }
        let total = self.misses + self.count_unwanted(verdicts);
        if self.misses < total.min(MAX_NAMED) {
            for (index, &verdict) in verdicts.iter().enumerate() {
                if self.unwanted[verdict as usize] && self.misses < MAX_NAMED {
                    self.note_miss(name(index), verdict, output)?;
                }
            }
        }
        self.misses = total;
        Ok(())
    }

    /// Notes the `verdict` of a game, whose record may state the result.
    pub fn note_game(
        &mut self,
        verdict: Verdict,
        recorded: Option<Verdict>,
        output: &Output,
        name: impl Fn() -> String,
    ) -> Result<(), WriteError> {
        let is_in_question =
            self.takes_recorded && self.unwanted[verdict as usize] && verdict != Verdict::Error;
        match recorded {
            _ if !is_in_question => self.note(&[verdict], output, |_| name()),
            Some(recorded) if recorded != verdict => self
                .add_miss(format!("{}: {verdict}, but the record says {recorded}", name()), output),
            _ => Ok(()),
        }
    }

    /// Notes a case without a result, which meets no list.
    pub fn note_unknown(&mut self, output: &Output, name: impl Display) -> Result<(), WriteError> {
        if self.list.is_empty() { Ok(()) } else { self.note_miss(name, "UNKNOWN", output) }
    }

    #[cold]
    fn note_miss(
        &mut self,
        name: impl Display,
        found: impl Display,
        output: &Output,
    ) -> Result<(), WriteError> {
        self.add_miss(format!("{name}: {found}, expected {}", self.list), output)
    }

    /// The first misses of the whole run are reported, and the first of each file are kept.
    fn add_miss(&mut self, message: String, output: &Output) -> Result<(), WriteError> {
        self.misses += 1;
        if self.earlier_misses + self.misses <= MAX_NAMED {
            output.report(&message)?;
        }
        if self.misses <= MAX_NAMED {
            self.messages.push(message);
        }
        Ok(())
    }

    /// One pass for each unwanted verdict: comparisons vectorise, and a table look-up does not.
    fn count_unwanted(&self, verdicts: &[Verdict]) -> u64 {
        let count = |wanted: Verdict| -> u64 {
            let in_chunk = |chunk: &[Verdict]| {
                chunk.iter().map(|&verdict| u8::from(verdict == wanted)).sum::<u8>()
            };
            verdicts.chunks(128).map(in_chunk).map(u64::from).sum()
        };
        Verdict::ALL.into_iter().filter(|&verdict| self.unwanted[verdict as usize]).map(count).sum()
    }

    /// Ends the current file, and describes its misses, if it has any.
    pub fn finish_file(&mut self) -> Option<String> {
        let (misses, messages) = (take(&mut self.misses), take(&mut self.messages));
        self.earlier_misses += misses;
        (misses > 0).then(|| format!("{}\n{}", summary(misses), messages.join("\n")))
    }

    /// Ends the run, after its last file.
    pub fn finish(&self, output: &Output) -> Result<Status, WriteError> {
        if self.earlier_misses == 0 {
            return Ok(Status::Done);
        }
        output.report(summary(self.earlier_misses))?;
        Ok(Status::Failed)
    }
}

fn summary(misses: u64) -> String {
    format!("{} not as expected", plural(misses, "case"))
}
