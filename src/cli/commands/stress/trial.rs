//! One run of the solution on one input, and what went wrong with it.

use std::fmt::{self, Display};
use std::io;
use std::time::Duration;

use inarow::Case;
use inarow::internals::{Checker, Dialect, Mismatch, escape};

use super::process::{Ending, Runner};

/// How many lines of a crashed program's standard error are shown, and how much of each.
const ERROR_LINES: usize = 5;
const ERROR_WIDTH: usize = 160;

pub enum Failure {
    /// With the index of its case: the last one, for surplus output.
    Wrong(usize, Mismatch),
    /// With the start of its standard error.
    Crashed(std::process::ExitStatus, Vec<u8>),
    TimedOut(Duration),
    Flooded,
}

/// How a run went, and how long it took.
pub fn trial(
    runner: &Runner<'_>,
    dialect: Dialect,
    cases: &[Case],
    timeout: Duration,
) -> io::Result<(Option<Failure>, Duration)> {
    let outcome = runner.run(dialect.file(cases).as_bytes(), timeout)?;
    let failure = match outcome.ending {
        Ending::Exited(status) if status.success() => {
            first_mismatch(cases, &outcome.output, dialect).map_err(io::Error::other)?
        }
        Ending::Exited(status) => Some(Failure::Crashed(status, outcome.errors)),
        Ending::TimedOut => Some(Failure::TimedOut(timeout)),
        Ending::Flooded => Some(Failure::Flooded),
    };
    Ok((failure, outcome.time))
}

fn first_mismatch(
    cases: &[Case],
    output: &[u8],
    dialect: Dialect,
) -> Result<Option<Failure>, inarow::ReadError> {
    // Kattis's own checker ignores letter case.
    let mut checker = Checker::new(output, dialect == Dialect::Kattis);
    for (index, case) in cases.iter().enumerate() {
        if let Some(mismatch) = checker.answer(case.rules.judge(&case.board).verdict())? {
            return Ok(Some(Failure::Wrong(index, mismatch)));
        }
    }
    Ok(checker.end()?.map(|surplus| Failure::Wrong(cases.len() - 1, surplus)))
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(_, mismatch) => writeln!(f, "wrong answer: {mismatch}"),
            Self::TimedOut(timeout) => {
                writeln!(f, "time-out: still running after {} s", timeout.as_secs_f64())
            }
            Self::Flooded => writeln!(f, "wrong answer: the output runs past 1 MiB"),
            Self::Crashed(status, errors) => {
                writeln!(f, "crash: {status}")?;
                let lines = errors
                    .split(|&byte| byte == b'\n')
                    .map(<[u8]>::trim_ascii_end)
                    .filter(|line| !line.is_empty());
                lines.take(ERROR_LINES).try_for_each(|line| {
                    writeln!(f, "  | {}", escape(&line[..line.len().min(ERROR_WIDTH)]))
                })
            }
        }
    }
}
