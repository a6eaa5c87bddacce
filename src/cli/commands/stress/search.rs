//! Runs a solution until it fails, and then on ever smaller inputs.

use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use inarow::Case;
use inarow::internals::{Dialect, Request, plural, samples, shrink};

use super::trial::{Failure, Solution};
use crate::cli::output::report;
use crate::cli::progress::Progress;

/// Shrinking stops after so many runs, so that its result does not depend on the machine's speed.
const SHRINK_RUNS: usize = 2000;

/// A run counts once more for so many cells.
const RUN_CELLS: usize = 20_000;

/// For a very slow command, shrinking also stops after so many times `--timeout`, or a minute if
/// that is longer.
const SHRINK_TIMEOUTS: u32 = 10;

/// Time enough to start and judge a few small boards. In the wrong dialect, a solution may hang.
const PROBE_TIMEOUT: Duration = Duration::from_secs(3);

/// A solution that passes more runs than this is in the right dialect.
const LUCKY_RUNS: usize = 5;

const UNSTEADY: &str = "\
The failure did not repeat on the same input. Look for chance, timing or unset memory.\n";

pub struct Finding {
    pub cases: Vec<Case>,
    pub failure: Failure,
    /// What else the user should know, in whole lines.
    pub notes: String,
}

pub struct Search<'a> {
    solution: &'a Solution<'a>,
    dialect: Dialect,
    request: &'a Request,
    timeout: Duration,
    pub progress: Progress,
    pub passed_runs: usize,
    pub passed_cases: usize,
    /// The shortest run that passed: about what the command takes to start.
    quickest: Option<Duration>,
    spent: Duration,
}

impl<'a> Search<'a> {
    pub fn new(
        solution: &'a Solution<'a>,
        dialect: Dialect,
        request: &'a Request,
        timeout: Duration,
    ) -> Self {
        let (progress, spent) = (Progress::after(Duration::ZERO), Duration::ZERO);
        Self {
            solution,
            dialect,
            request,
            timeout,
            progress,
            passed_runs: 0,
            passed_cases: 0,
            quickest: None,
            spent,
        }
    }

    /// The smallest failing input that can be made of the first of `inputs` that fails.
    pub fn run(&mut self, inputs: impl Iterator<Item = Vec<Case>>) -> io::Result<Option<Finding>> {
        for cases in inputs {
            let passed = plural(self.passed_cases, "case");
            self.progress.show(|_| format!("{passed} passed; trying {}", describe(&cases)));
            if let Some(first) = self.trial(&cases, self.timeout)? {
                self.progress.show(|_| "found a failure; running it again");
                match (self.trial(&cases, self.timeout)?, first) {
                    (Some(failure), _) => return self.examine(cases, failure).map(Some),
                    // A busy machine can cause this, but no wrong answer or crash.
                    (None, Failure::TimedOut(_)) => {
                        self.progress.restart();
                        report(format_args!("a time-out on {} did not repeat", describe(&cases)));
                    }
                    (None, failure) => {
                        return Ok(Some(Finding { cases, failure, notes: UNSTEADY.to_owned() }));
                    }
                }
            }
            self.passed_runs += 1;
            self.passed_cases += cases.len();
        }
        Ok(None)
    }

    fn trial(&mut self, cases: &[Case], timeout: Duration) -> io::Result<Option<Failure>> {
        let (failure, time) = self.solution.trial(self.dialect, cases, timeout)?;
        if failure.is_none() {
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        }
        self.spent += time;
        Ok(failure)
    }

    fn examine(&mut self, cases: Vec<Case>, failure: Failure) -> io::Result<Finding> {
        // Waiting out a hang at every step would take minutes, so a short wait stands in for it. A
        // solution that is only slow needs the whole wait.
        let short_wait = self.quickest.unwrap_or_default() * 5 + Duration::from_millis(100);
        let mut shrunk = None;
        if matches!(failure, Failure::TimedOut(_)) && short_wait < self.timeout {
            shrunk = self.shrink(&cases, short_wait)?;
        }
        if shrunk.is_none() {
            shrunk = self.shrink(&cases, self.timeout)?;
        }
        let mut finding = shrunk.unwrap_or(Finding { cases, failure, notes: String::new() });
        if self.passed_runs <= LUCKY_RUNS
            && let Some(other) = self.fitting_dialect()?
        {
            let name = other.name();
            finding.notes += &format!(
                "The solution passes small cases in another format: try `--dialect {name}`.\n"
            );
        }
        Ok(finding)
    }

    /// The dialect in which the solution gets some small cases right, if the chosen one is not.
    fn fitting_dialect(&self) -> io::Result<Option<Dialect>> {
        let cases = samples(self.request);
        let passes = |dialect: Dialect| -> io::Result<bool> {
            for run in cases.chunks(if dialect.is_counted() { usize::MAX } else { 1 }) {
                if self.solution.trial(dialect, run, self.timeout.min(PROBE_TIMEOUT))?.0.is_some() {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        self.progress.show(|_| "trying the other dialects");
        for other in Dialect::ALL.into_iter().filter(|other| other.name() != self.dialect.name()) {
            if !cases.is_empty() && passes(other)? {
                return Ok((!passes(self.dialect)?).then_some(other));
            }
        }
        Ok(None)
    }

    /// A smaller input that fails, where each try may take as long as `wait`.
    fn shrink(&mut self, cases: &[Case], wait: Duration) -> io::Result<Option<Finding>> {
        let patience = self.timeout.saturating_mul(SHRINK_TIMEOUTS).max(Duration::from_secs(60));
        let cost = |cases: &[Case]| {
            1 + cases.iter().map(|case| case.board.size().cells()).sum::<usize>() / RUN_CELLS
        };
        // The first steps on a large file are dear, and needed.
        let (allowance, spent_before) = (SHRINK_RUNS + 8 * cost(cases), self.spent);

        let (mut last, mut error, mut work, mut notes) = (None, Ok(()), 0, String::new());
        let smaller = shrink(cases.to_vec(), self.request, |cases| {
            work += cost(cases);
            if work > allowance || self.spent - spent_before > patience {
                notes += "The shrinking reached its limit, so a smaller input may fail too.\n";
                return ControlFlow::Break(());
            }
            self.progress.show(|_| format!("found a failure; shrinking it: {}", describe(cases)));
            match self.trial(cases, wait) {
                Ok(None) => ControlFlow::Continue(false),
                Ok(failure) => {
                    last = failure;
                    ControlFlow::Continue(true)
                }
                Err(cause) => {
                    error = Err(cause);
                    ControlFlow::Break(())
                }
            }
        });
        error?;
        let Some(last) = last else { return Ok(None) };
        self.progress.show(|_| format!("confirming the failure on {}", describe(&smaller)));
        Ok(match (self.trial(&smaller, self.timeout)?, last) {
            (Some(failure), _) => Some(Finding { cases: smaller, failure, notes }),
            (None, Failure::TimedOut(_)) if wait < self.timeout => None,
            (None, failure) => Some(Finding { cases: smaller, failure, notes: notes + UNSTEADY }),
        })
    }
}

pub fn describe(cases: &[Case]) -> String {
    let sides = cases.iter().max_by_key(|case| case.board.size().cells()).map(|case| case.sides);
    let size = sides.map(|sides| format!(" of up to {sides:#}")).unwrap_or_default();
    plural(cases.len(), "case") + &size
}
