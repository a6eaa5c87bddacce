//! `inarow stress`: finds a small board that a solution gets wrong.

mod advice;
mod given;
mod process;
mod process_group;
mod search;
mod trial;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use inarow::internals::{Dialect, Mismatch, Sizes, plan, plural};
use inarow::{Case, Turn, Variant};

use crate::cli::flags::{Seed, WordsFlag, seconds};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::{Output, to_stderr, wants_colour};
use crate::cli::report::explain;
use crate::cli::report::why::why;
use crate::cli::scope::{ScopeFlags, limit_warning};
use crate::cli::status::Status;
use process::Runner;
use search::{Finding, Search, describe};
use trial::{Failure, Solution};

const EXAMPLES: &str = "\
Runs the command, without a shell, on valid inputs from the smallest to the
judge's largest. At the first wrong answer, crash or time-out it shrinks the
input, writes it alone to standard output, and explains on standard error.

Exit status:
  0  nothing found
  1  a failing input was written
  2  the command cannot start, or bad usage

Examples:
  inarow stress -- ./solution > bad.in
  inarow stress --dialect kattis --timeout 20 -- python3 solution.py
  inarow stress --dialect boards --size 15 --kind legal -- ./detector
  inarow stress --dialect boards --words yes,yes,yes,yes,no -- ./uva10363
  inarow stress --from big.in -- ./solution > small.in";

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scope: ScopeFlags,

    #[command(flatten)]
    words: WordsFlag,

    /// Shrink this input, which is known to fail, and try no other
    #[arg(long, value_name = "FILE", help_heading = heading::CASES)]
    from: Option<PathBuf>,

    /// A number, or random: each gives other inputs
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::CASES)]
    seed: Seed,

    /// The time allowed for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,

    /// The solution, and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let (dialect, request) = args.scope.resolve(Turn::X)?;
    let given = args
        .from
        .as_deref()
        .map(|path| given::read_cases(Input(path), dialect, &request, output))
        .transpose()?;
    if let Sizes::One(size) = request.sizes
        && size.rows() != size.cols()
        && !matches!(dialect, Dialect::Boards(_))
    {
        output.report(format_args!("warning: each case will start with `{size} m`, as in no judge's format; for bare boards, add `--dialect boards`"))?;
    }
    let (program, arguments, seed) = (&args.command[0], &args.command[1..], args.seed.number());
    let solution =
        &Solution { runner: Runner::new(program, arguments)?, words: args.words.words() };
    let mut search = Search::new(solution, dialect, &request, args.timeout);
    let found = match given {
        Some(cases) => search.run([cases].into_iter()),
        None => search.run(plan(dialect, &request, seed)),
    };
    search.progress.restart();
    solution.runner.obey_signal()?;

    let Some(Finding { cases, failure, notes }) =
        found.map_err(|error| advice::cannot_run(program, &error))?
    else {
        let (cases, runs) =
            (plural(search.passed_cases, "case"), plural(search.passed_runs, "run"));
        let (least, most) = request.sizes.sides().into_inner();
        let source = match (&args.from, &request.sizes) {
            (Some(path), _) => format!("from {}", Input(path)),
            (None, Sizes::One(size)) => format!("size {size}, seed {seed}"),
            (None, _) => format!("sides {least} to {most}, seed {seed}"),
        };
        to_stderr(format_args!(
            "no failure in {cases} over {runs}: {}, {source}\n",
            dialect.name()
        ));
        return Ok(Status::Done);
    };
    write!(output, "{}", dialect.file(&cases))?;
    output.flush()?;
    to_stderr(explanation(&cases, &failure) + &notes + &advice::misplaced_flag(arguments));
    if search.passed_runs == 0
        && let Failure::Wrong(_, Mismatch::Wrong(_, found)) = &failure
    {
        to_stderr(advice::other_words(found, &solution.words));
    }
    cases
        .iter()
        .find_map(|case| limit_warning(dialect, case))
        .map_or(Ok(()), |it| output.report(it))?;
    Ok(Status::Failed)
}

/// The failure, and the case that shows it, where one does.
fn explanation(cases: &[Case], failure: &Failure) -> String {
    let index = match failure {
        Failure::Wrong(_, Mismatch::Form(_)) => None,
        Failure::Wrong(index, _) => Some(*index),
        _ => (cases.len() == 1).then_some(0),
    };
    let Some(index) = index else {
        return format!("{failure}The input has {}.\n", describe(cases));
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
