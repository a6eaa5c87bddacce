//! The solution under test, together with the problem that it must solve.

use std::cell::Cell;
use std::io;
use std::time::Duration;

use inarow::internals::{Problem, TestInput, samples};

use super::failure::Failure;
use super::process::Runner;
use super::trial::{reads_past_input, trial};
use crate::cli::progress::Progress;

/// The time limit for the extra runs on small inputs that look for the cause of a failure. It is
/// short because a solution may hang on input in a format that it does not expect.
const SAMPLE_TIMEOUT: Duration = Duration::from_secs(3);

pub struct TestedProgram<'a> {
    pub runner: Runner<'a>,
    pub problem: &'a Problem,
    /// The time allowed for one run, as set by `--timeout`.
    pub timeout: Duration,
    pub progress: Progress,
    /// The duration of the fastest passing run, which approximates the solution's start-up time.
    fastest_run: Cell<Option<Duration>>,
}

impl<'a> TestedProgram<'a> {
    pub fn new(runner: Runner<'a>, problem: &'a Problem, timeout: Duration) -> Self {
        let progress = Progress::with_delay(Duration::ZERO);
        Self { runner, problem, timeout, progress, fastest_run: Cell::new(None) }
    }

    /// Runs the solution on `input` for at most `time_limit`. Returns the failure, or `None` if the
    /// solution passed.
    pub fn trial(&self, input: &TestInput, time_limit: Duration) -> io::Result<Option<Failure>> {
        let trial = trial(&self.runner, self.problem, input, time_limit)?;
        if trial.failure.is_none() {
            self.fastest_run
                .set(Some(self.fastest_run.get().unwrap_or(trial.time).min(trial.time)));
        }
        Ok(trial.failure)
    }

    /// Returns a time limit, based on the fastest passing run, that is ample for a small input
    /// unless the solution hangs.
    pub fn short_time_limit(&self) -> Duration {
        self.fastest_run.get().unwrap_or_default() * 5 + Duration::from_millis(100)
    }

    /// Returns whether the solution tries to read more, within a few seconds, after consuming all
    /// of `input`.
    pub fn reads_past_input(&self, input: &TestInput) -> io::Result<bool> {
        reads_past_input(&self.runner, self.problem, input, self.timeout.min(SAMPLE_TIMEOUT))
    }

    /// Checks whether the solution was written for another input format. Each of `alternatives` is
    /// a hint for the user, paired with another problem. Returns the hint of the first problem
    /// whose easy sample inputs the solution passes. Returns `None` if there is no such problem, or
    /// if the solution passes the current problem's samples too.
    pub fn suggest_other_format<'b>(
        &self,
        alternatives: &'b [(String, Problem)],
    ) -> io::Result<Option<&'b str>> {
        self.progress.show(|_| "trying other formats");
        for (advice, other) in alternatives {
            if self.passes_samples(other)? {
                return Ok((!self.passes_samples(self.problem)?).then_some(advice));
            }
        }
        Ok(None)
    }

    fn passes_samples(&self, problem: &Problem) -> io::Result<bool> {
        let samples = samples(problem);
        let time_limit = self.timeout.min(SAMPLE_TIMEOUT);
        for input in &samples {
            if trial(&self.runner, problem, input, time_limit)?.failure.is_some() {
                return Ok(false);
            }
        }
        Ok(!samples.is_empty())
    }
}
