//! Runs a solution on one input after another, until it fails, the inputs run out or time is up.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use inarow::internals::{Schedule, TestInput, plural};

use super::failure::{Cause, Failure, describe};
use super::shrinking::{Finding, NOT_REPEATABLE_NOTE};
use super::solution::TestedProgram;
use crate::cli::output::report;

/// The progress and result of the search for a failing input.
#[derive(Default)]
pub struct Search {
    /// The number of completed runs of the solution, including a failing run.
    pub runs: usize,
    /// The total number of cases in the completed runs.
    pub cases: usize,
    /// The smallest and the largest board side that have been tested.
    pub sides: Option<(usize, usize)>,
    pub finding: Option<Finding>,
    /// Whether the solution failed again when it was rerun on the failing input. Only a repeatable
    /// failure is worth shrinking.
    pub should_shrink: bool,
    pub stop: Option<Stop>,
    /// If `--time` ran out while the solution was running, this holds a short description of the
    /// input, and how long the solution had been running on it.
    pub unfinished_run: Option<(String, Duration)>,
}

/// The reason why a search stopped early without finding a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Time,
    Signal,
}

impl Search {
    /// Runs the solution on the inputs of `schedule` until one fails, for at most `time` if that is
    /// given.
    pub fn run(
        solution: &TestedProgram<'_>,
        schedule: Schedule<'_>,
        time: Option<Duration>,
    ) -> io::Result<Self> {
        let mut search = Self::default();
        match search.try_all(solution, schedule, time.unwrap_or(Duration::MAX)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                search.stop = Some(Stop::Signal)
            }
            result => result?,
        }
        Ok(search)
    }

    fn try_all(
        &mut self,
        solution: &TestedProgram<'_>,
        mut schedule: Schedule<'_>,
        time: Duration,
    ) -> io::Result<()> {
        let started = Instant::now();
        while self.finding.is_none()
            && self.stop.is_none()
            && let Some(input) = schedule.next(started.elapsed())
        {
            // The first run of the solution may use all of `--time`, however long its input took to
            // generate.
            let time_left =
                if self.runs == 0 { time } else { time.saturating_sub(started.elapsed()) };
            if time_left.is_zero() {
                self.stop = Some(Stop::Time);
            } else {
                self.try_one(solution, input, solution.timeout.min(time_left))?;
            }
        }
        Ok(())
    }

    /// Runs the solution on `input` for at most `time_limit`, and records the result. `time_limit`
    /// is below `--timeout` when `--time` is about to run out. A time-out then does not count as a
    /// failure, unless this is the solution's very first run.
    fn try_one(
        &mut self,
        solution: &TestedProgram<'_>,
        input: TestInput,
        time_limit: Duration,
    ) -> io::Result<()> {
        let passed = plural(self.cases, "case");
        solution.progress.show(|_| format!("{passed} passed; trying {}", describe(&input)));
        let Some(failure) = solution.trial(&input, time_limit)? else {
            self.record_run(&input);
            return Ok(());
        };
        let was_cut_short = time_limit < solution.timeout
            && match failure.cause {
                Cause::TimedOut(_) => true,
                // With a very short time limit, a correct program that is still starting up can
                // look like one that loops.
                Cause::LoopsAtEndOfInput => time_limit < solution.short_time_limit(),
                _ => false,
            };
        if was_cut_short && self.runs > 0 {
            self.stop = Some(Stop::Time);
            self.unfinished_run = Some((describe(&input), time_limit));
            return Ok(());
        }
        self.record_run(&input);
        let (failure, notes) = match was_cut_short {
            // If `--time` ends before the solution has finished even its first input, that counts
            // as a failure, so that an untested solution does not appear to pass.
            true => (failure, "No run has ended within --time.\n"),
            false => match self.confirm_failure(solution, &input, failure)? {
                Some(confirmed) => confirmed,
                None => return Ok(()),
            },
        };
        self.finding = Some(Finding { input, failure, notes: notes.to_owned() });
        Ok(())
    }

    /// Runs the solution again on an input that has just failed with `first`. Returns the failure
    /// to report, and a note for the user that may be empty. Returns `None` if `first` was a
    /// time-out that did not recur.
    fn confirm_failure(
        &mut self,
        solution: &TestedProgram<'_>,
        input: &TestInput,
        first: Failure,
    ) -> io::Result<Option<(Failure, &'static str)>> {
        solution.progress.show(|_| "found a failure; running it again");
        Ok(match solution.trial(input, solution.timeout) {
            Ok(Some(failure)) => {
                self.should_shrink = true;
                Some((failure, ""))
            }
            // A time-out that does not recur is ignored, because a busy machine can cause one. A
            // wrong answer or a crash is always the solution's fault.
            Ok(None) if first.cause.may_be_due_to_time_limit() => {
                solution.progress.restart();
                report(format_args!("a time-out on {} did not repeat", describe(input)));
                None
            }
            Ok(None) => Some((first, NOT_REPEATABLE_NOTE)),
            Err(error) if error.kind() == ErrorKind::Interrupted => Some((first, "")),
            Err(error) => return Err(error),
        })
    }

    fn record_run(&mut self, input: &TestInput) {
        self.runs += 1;
        for board in input.boards() {
            let side = board.size().rows().max(board.size().cols());
            let (least, most) = self.sides.unwrap_or((side, side));
            self.sides = Some((least.min(side), most.max(side)));
            self.cases += 1;
        }
    }
}
