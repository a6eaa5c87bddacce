//! `inarow stress`: finds a small board that a solution gets wrong.

mod advice;
mod process;
mod process_group;
mod search;
mod trial;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use inarow::internals::{
    Dialect, Mismatch, ReaderSettings, Request, Sizes, Trailing, plan, plural, validate,
};
use inarow::{Case, Reader, Turn, Variant};

use crate::cli::flags::{Seed, WordsFlag, seconds};
use crate::cli::input::Input;
use crate::cli::output::{Output, to_stderr, wants_colour};
use crate::cli::report::explain;
use crate::cli::report::why::why;
use crate::cli::scope::{ScopeFlags, invalidity};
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
  2  the command cannot start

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
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// A number, or random: each gives other inputs
    #[arg(long, value_name = "S", default_value = "0")]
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
        .map(|path| read_cases(Input(path), dialect, &request, output))
        .transpose()?;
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
    to_stderr(explanation(&cases, &failure) + &notes);
    cases
        .iter()
        .find_map(|case| invalidity(dialect, case))
        .map_or(Ok(()), |it| output.report(it))?;
    Ok(Status::Failed)
}

/// The cases of `--from`, which shrinking must be able to stay within.
fn read_cases(
    input: Input<'_>,
    dialect: Dialect,
    request: &Request,
    output: &Output,
) -> Result<Vec<Case>> {
    let text = input.read(output)?;
    let mut reader = Reader::new(&text[..]).with_trailing(Trailing::Refuse);
    if let Sizes::One(size) = request.sizes {
        reader = reader.with_size(size);
    }
    if let Some(rules) = request.win_length {
        reader = reader.with_rules(rules);
    }
    let cases: Vec<Case> = reader.collect::<Result<_, _>>().map_err(|error| input.blame(error))?;
    let (name, count) = (dialect.name(), plural(cases.len(), "case"));
    let fits = cases.len() == 1 || (cases.len() > 1 && dialect.is_counted());
    ensure!(fits, "{input}: a {name} file cannot hold {count}");
    if let Some(Case { line, number, .. }) = cases.iter().find(|case| !request.admits(case)) {
        return Err(anyhow!(
            "{input}:{line}:1: case {number} lies outside --dialect, --size, -m or --kind"
        ));
    }
    if let Err(fault) = validate(&text[..], dialect, drop) {
        output.report(format_args!(
            "warning: {}; the solution gets these cases in {name}'s form",
            input.blame(fault)
        ))?;
    }
    Ok(cases)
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
