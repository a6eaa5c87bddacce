//! Shrinks a failing input by rerunning the solution on smaller candidates, within a budget of runs
//! and time.

use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use inarow::internals::{TestInput, shrink};

use super::failure::{Failure, describe};
use super::solution::TestedProgram;

/// The budget for shrinking, in runs of the solution. Counting runs instead of time keeps the
/// result independent of the machine's speed.
const MAX_RUNS: usize = 2000;

/// Shrinking may run the solution only a limited number of times. A run on a large input counts as
/// several: one more for each time that the input has this many cells.
const CELLS_PER_EXTRA_RUN: usize = 20_000;

/// Shrinking stops after this many times the `--timeout`, or after one minute if that is longer.
/// This bounds the wait for a very slow solution.
const MAX_TIMEOUTS: u32 = 10;

pub const NOT_REPEATABLE_NOTE: &str = "\
The failure did not repeat on the same input. Look for chance, timing or unset memory.\n";
const LIMIT_REACHED_NOTE: &str =
    "The shrinking reached its limit, so a smaller input may fail too.\n";
const INTERRUPTED_NOTE: &str = "The shrinking was interrupted, so a smaller input may fail too.\n";

/// An input on which the solution fails, and how it fails.
pub struct Finding {
    pub input: TestInput,
    pub failure: Failure,
    /// Further notes for the user, as newline-terminated lines.
    pub notes: String,
}

/// Shrinks the input of `finding`, and returns the smallest input found on which the solution still
/// fails.
pub fn smallest(solution: &TestedProgram<'_>, finding: Finding) -> io::Result<Finding> {
    // If the failure is a time-out, waiting for the full `--timeout` on every smaller input would
    // take minutes. So shrinking first uses a short time limit, which is enough to detect a hang.
    // If that finds nothing, as for a solution that is merely slow, it uses the full limit.
    let short_time_limit = solution.short_time_limit();
    let may_hang =
        finding.failure.cause.may_be_due_to_time_limit() && short_time_limit < solution.timeout;
    for time_limit in may_hang.then_some(short_time_limit).into_iter().chain([solution.timeout]) {
        match shrink_with_limit(solution, &finding.input, time_limit) {
            Ok(Some(smaller)) => return Ok(smaller),
            Ok(None) => {}
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                return Ok(Finding { notes: INTERRUPTED_NOTE.to_owned(), ..finding });
            }
            Err(error) => return Err(error),
        }
    }
    Ok(finding)
}

/// Shrinks `input`, allowing the solution `time_limit` for each run, and then checks the shrunk
/// input again with the full `--timeout`. Returns `None` if no smaller input fails, or if the
/// shrunk input failed only because `time_limit` was too short.
fn shrink_with_limit(
    solution: &TestedProgram<'_>,
    input: &TestInput,
    time_limit: Duration,
) -> io::Result<Option<Finding>> {
    let max_duration = solution.timeout.saturating_mul(MAX_TIMEOUTS).max(Duration::from_secs(60));
    // A large input gets extra budget, because its first shrinking steps are expensive and cannot
    // be skipped.
    let budget = MAX_RUNS + 8 * cost(input);
    let started = Instant::now();

    let mut last_failure = None;
    let mut error = None;
    let mut spent = 0;
    let mut notes = "";
    let input = shrink(input.clone(), solution.problem, |input| {
        spent += cost(input);
        if spent > budget || started.elapsed() > max_duration {
            notes = LIMIT_REACHED_NOTE;
            return ControlFlow::Break(());
        }
        solution.progress.show(|_| format!("found a failure; shrinking it: {}", describe(input)));
        match solution.trial(input, time_limit) {
            Ok(None) => ControlFlow::Continue(false),
            Ok(failure) => {
                last_failure = failure;
                ControlFlow::Continue(true)
            }
            Err(cause) => {
                error = Some(cause);
                ControlFlow::Break(())
            }
        }
    });
    let Some(last_failure) = last_failure else { return error.map_or(Ok(None), Err) };

    solution.progress.show(|_| format!("confirming the failure on {}", describe(&input)));
    let needs_confirming =
        last_failure.cause.may_be_due_to_time_limit() && time_limit < solution.timeout;
    let rerun = error.map_or_else(|| solution.trial(&input, solution.timeout), Err);
    let (failure, notes) = match rerun {
        Ok(Some(failure)) => (failure, notes.to_owned()),
        Ok(None) if needs_confirming => return Ok(None),
        Ok(None) => (last_failure, [notes, NOT_REPEATABLE_NOTE].concat()),
        Err(error) if error.kind() == ErrorKind::Interrupted && !needs_confirming => {
            (last_failure, INTERRUPTED_NOTE.to_owned())
        }
        Err(error) => return Err(error),
    };
    Ok(Some(Finding { input, failure, notes }))
}

/// Returns how much of the shrinking budget a run on `input` uses. A run on a small input costs 1.
fn cost(input: &TestInput) -> usize {
    1 + input.boards().iter().map(|board| board.size().cells()).sum::<usize>() / CELLS_PER_EXTRA_RUN
}
