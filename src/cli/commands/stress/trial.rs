//! One run of the solution on one input, and what went wrong with it.

use std::fmt::{self, Display};
use std::io;
use std::time::Duration;

use inarow::Case;
use inarow::internals::{Checker, Dialect, Mismatch, Words, escape};

use super::process::{Ending, Runner};

/// The lines of a crashed program's standard error that are shown. Rust and Java give the cause
/// first, and Python last.
const FIRST_LINES: usize = 3;
const LAST_LINES: usize = 5;
const LINE_WIDTH: usize = 160;

pub enum Failure {
    /// With the index of its case: the last one, for surplus output.
    Wrong(usize, Mismatch),
    /// With the start and the end of its standard error.
    Crashed(std::process::ExitStatus, Vec<u8>),
    TimedOut(Duration),
    /// With the MiB that it passed.
    Flooded(usize),
}

pub struct Solution<'a> {
    pub runner: Runner<'a>,
    pub words: Words,
}

impl Solution<'_> {
    /// How a run went, and how long it took.
    pub fn trial(
        &self,
        dialect: Dialect,
        cases: &[Case],
        timeout: Duration,
    ) -> io::Result<(Option<Failure>, Duration)> {
        let max_mib = (2 * cases.len() * (self.words.longest() + 1)).div_ceil(1 << 20);
        let outcome = self.runner.run(dialect.file(cases).as_bytes(), timeout, max_mib << 20)?;
        let failure = match outcome.ending {
            Ending::Exited(status) if status.success() => {
                let checker = Checker::new(&outcome.output[..], dialect.comparison(), &self.words);
                first_mismatch(cases, checker).map_err(io::Error::other)?
            }
            Ending::Exited(status) => Some(Failure::Crashed(status, outcome.errors)),
            Ending::TimedOut => Some(Failure::TimedOut(timeout)),
            Ending::Flooded => Some(Failure::Flooded(max_mib)),
        };
        Ok((failure, outcome.time))
    }
}

fn first_mismatch(
    cases: &[Case],
    mut checker: Checker<'_, &[u8]>,
) -> Result<Option<Failure>, inarow::ReadError> {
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
            Self::Flooded(mib) => writeln!(f, "wrong answer: the output runs past {mib} MiB"),
            Self::Crashed(status, errors) => write!(f, "crash: {status}\n{}", excerpt(errors)),
        }
    }
}

fn excerpt(errors: &[u8]) -> String {
    let quoted = |line: &[u8]| match line.split_at_checked(LINE_WIDTH) {
        Some((start, [_, ..])) => format!("  | {}...\n", escape(start)),
        _ => format!("  | {}\n", escape(line)),
    };
    let lines = errors.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines: Vec<String> = lines.filter(|line| !line.is_empty()).map(quoted).collect();
    if lines.len() > FIRST_LINES + 1 + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["  : (lines left out)\n".to_owned()]);
    }
    lines.concat()
}
