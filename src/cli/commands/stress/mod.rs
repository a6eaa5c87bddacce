//! `inarow stress`: finds a small board that a solution gets wrong.

mod process;
mod process_group;
mod trial;

use std::ffi::OsString;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use inarow::internals::{escape, plan, plural, shrink};
use inarow::{Case, Variant};
use indicatif::ProgressBar;

use crate::cli::flags::{DialectFlag, seconds};
use crate::cli::output::{Output, progress_line, to_stderr, wants_colour};
use crate::cli::report::explain;
use crate::cli::report::why::why;
use crate::cli::status::Status;
use process::Runner;
use trial::{Failure, trial};

const EXAMPLES: &str = "\
Runs the command, without a shell, on valid inputs from the smallest to the
judge's largest. At the first wrong answer, crash or time-out it shrinks the
input, writes it alone to standard output, and explains on standard error.

Exit status:
  0  nothing found
  1  a failing input was written
  2  the command cannot start

Examples:
  inarow stress -- ./solution > bad.in
  inarow stress --dialect kattis --timeout 20 -- python3 solution.py";

/// Shrinking stops after so many runs, so that its result does not depend on the machine's speed.
const SHRINK_RUNS: usize = 2000;

/// A run counts once more for so many cells.
const RUN_CELLS: usize = 20_000;

/// For a very slow command, shrinking also stops after so many times `--timeout`, or a minute if
/// that is longer.
const SHRINK_TIMEOUTS: u32 = 10;

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    judge: DialectFlag,

    /// Each seed gives other inputs
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The time allowed for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// The solution, and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let (program, arguments) = (&args.command[0], &args.command[1..]);
    let runner = Runner::new(program, arguments)?;
    let mut stress = Stress {
        args,
        runner: &runner,
        progress: progress_line(),
        runs: 0,
        cases: 0,
        quickest: None,
        cut_short: false,
    };
    let found = stress.search();
    stress.progress.finish_and_clear();
    runner.obey_signal()?;

    let dialect = args.judge.dialect;
    let name = escape(program.as_encoded_bytes());
    let hint = if name.contains(' ') { "; no shell is used, so leave out the quotes" } else { "" };
    let Some((cases, failure)) =
        found.map_err(|error| anyhow!("cannot run `{name}`: {error}{hint}"))?
    else {
        let (cases, runs, limit) =
            (plural(stress.cases, "case"), plural(stress.runs, "run"), dialect.max_side());
        to_stderr(format_args!(
            "no failure in {cases} over {runs}: {}, sides 1 to {limit}, seed {}\n",
            dialect.name(),
            args.seed
        ));
        return Ok(Status::Done);
    };
    write!(output, "{}", dialect.file(&cases))?;
    output.flush()?;
    to_stderr(explanation(&cases, &failure));
    if stress.cut_short {
        to_stderr("The shrinking reached its limit, so a smaller input may fail too.\n");
    }
    Ok(Status::Failed)
}

struct Stress<'a> {
    args: &'a Args,
    runner: &'a Runner<'a>,
    progress: ProgressBar,
    runs: usize,
    cases: usize,
    /// The shortest run that passed: about what the command takes to start.
    quickest: Option<Duration>,
    /// The shrinking was stopped before its end.
    cut_short: bool,
}

impl Stress<'_> {
    /// The smallest failing input that can be found, and how it fails.
    fn search(&mut self) -> io::Result<Option<(Vec<Case>, Failure)>> {
        for cases in plan(self.args.judge.dialect, self.args.seed) {
            self.progress.set_message(format!(
                "{} passed; trying {}",
                plural(self.cases, "case"),
                describe(&cases)
            ));
            if let Some(failure) = self.trial(&cases, self.args.timeout)? {
                return self.shrink(cases, failure).map(Some);
            }
            self.runs += 1;
            self.cases += cases.len();
        }
        Ok(None)
    }

    fn trial(&mut self, cases: &[Case], timeout: Duration) -> io::Result<Option<Failure>> {
        let (failure, time) = trial(self.runner, self.args.judge.dialect, cases, timeout)?;
        if failure.is_none() {
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        }
        Ok(failure)
    }

    fn shrink(&mut self, cases: Vec<Case>, failure: Failure) -> io::Result<(Vec<Case>, Failure)> {
        let (started, start_up) = (Instant::now(), self.quickest.unwrap_or_default());
        let patience =
            self.args.timeout.saturating_mul(SHRINK_TIMEOUTS).max(Duration::from_secs(60));
        // Waiting out a hang at every step would take minutes, so a short wait stands in for it.
        let hangs = matches!(failure, Failure::TimedOut(_));
        let timeout = if hangs {
            self.args.timeout.min(start_up * 5 + Duration::from_millis(100))
        } else {
            self.args.timeout
        };

        let (mut last, mut error, mut work) = (None, Ok(()), 0);
        let smaller = shrink(cases.clone(), |cases| {
            work +=
                1 + cases.iter().map(|case| case.board.size().cells()).sum::<usize>() / RUN_CELLS;
            if work > SHRINK_RUNS || started.elapsed() > patience {
                self.cut_short = true;
                return ControlFlow::Break(());
            }
            self.progress
                .set_message(format!("found a failure; shrinking it: {}", describe(cases)));
            match self.trial(cases, timeout) {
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
        if matches!(last, Some(Failure::TimedOut(waited)) if waited < self.args.timeout) {
            self.progress.set_message(format!("confirming the time-out on {}", describe(&smaller)));
            last = self.trial(&smaller, self.args.timeout)?;
        }
        Ok(last.map_or((cases, failure), |failure| (smaller, failure)))
    }
}

fn describe(cases: &[Case]) -> String {
    let side = cases.iter().map(|case| case.board.size().rows()).max().unwrap_or(0);
    format!("{} of up to {side}×{side}", plural(cases.len(), "case"))
}

/// The failure, and the case that shows it, where one does.
fn explanation(cases: &[Case], failure: &Failure) -> String {
    let index = match failure {
        Failure::Wrong(index, _) => *index,
        _ if cases.len() == 1 => 0,
        _ => return format!("{failure}The input has {}.\n", describe(cases)),
    };
    let Case { board, rules, sides, .. } = &cases[index];
    let game = Variant::in_a_row(*sides, *rules);
    let judgment = game.judge(board);
    let company = if cases.len() > 1 {
        format!(" of {}, failing only with the others", cases.len())
    } else {
        String::new()
    };
    let (verdict, why) = (judgment.verdict(), why(board, &game, &judgment));
    let picture = explain::picture(board, &game, &judgment, wants_colour(io::stderr()));
    format!("{failure}case {}{company} ({game}): {verdict}\n{why}\n{picture}", index + 1)
}
