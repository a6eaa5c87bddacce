//! `--expect`: names the cases whose verdict is not on a list.

use std::fmt::Display;

use clap::ValueEnum;
use inarow::Verdict;
use inarow::internals::plural;

use crate::cli::output::{Output, WriteError};
use crate::cli::status::Status;

/// How many cases are named before the total.
const MAX_NAMED: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Expected {
    XWins,
    OWins,
    Draw,
    InProgress,
    Error,
    Legal,
}

impl Expected {
    fn covers(self, verdict: Verdict) -> bool {
        match self {
            Self::XWins => verdict == Verdict::XWins,
            Self::OWins => verdict == Verdict::OWins,
            Self::Draw => verdict == Verdict::Draw,
            Self::InProgress => verdict == Verdict::InProgress,
            Self::Error => verdict == Verdict::Error,
            Self::Legal => verdict != Verdict::Error,
        }
    }
}

/// The count of unexpected verdicts over all inputs.
pub struct Expectation {
    /// The list, as it was typed. Empty if nothing is expected.
    list: String,
    /// By `Verdict as usize`.
    unwanted: [bool; 5],
    misses: u64,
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
        Self { list: names.join(" or "), unwanted, misses: 0 }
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
        let misses = self.count_unwanted(verdicts);
        if misses > 0 && self.misses < MAX_NAMED {
            let unwanted = verdicts
                .iter()
                .enumerate()
                .filter(|&(_, &verdict)| self.unwanted[verdict as usize]);
            for (index, verdict) in unwanted.take((MAX_NAMED - self.misses) as usize) {
                output.report(format_args!(
                    "{}: {verdict}, expected {}",
                    name(index),
                    self.list
                ))?;
            }
        }
        self.misses += misses;
        Ok(())
    }

    /// Notes a case without a result, which meets no list.
    pub fn note_unknown(&mut self, output: &Output, name: impl Display) -> Result<(), WriteError> {
        self.misses += u64::from(!self.list.is_empty());
        match self.misses {
            1..=MAX_NAMED => output.report(format_args!("{name}: UNKNOWN, expected {}", self.list)),
            _ => Ok(()),
        }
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

    pub fn finish(&self, output: &Output) -> Result<Status, WriteError> {
        if self.misses == 0 {
            return Ok(Status::Done);
        }
        output.report(format_args!("{} not as expected", plural(self.misses, "case")))?;
        Ok(Status::Failed)
    }
}
