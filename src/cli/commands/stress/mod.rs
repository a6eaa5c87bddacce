//! `inarow stress`: finds a small input that a solution gets wrong.
//!
//! The module `search` tries generated inputs until one fails, and `shrinking` then makes that
//! input smaller. Both test an input through the module `solution`. That in turn relies on
//! `process` to execute the command, and on `trial` to judge the output.

mod advice;
mod failure;
mod from_file;
mod process;
mod process_group;
mod search;
mod shrinking;
mod solution;
mod summary;
mod trial;

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use inarow::Turn;
use inarow::internals::{
    Format, Problem, Round, Schedule, Sizes, TestInput, Words, escape, plan, plural,
};

use crate::cli::colour::Colour;
use crate::cli::flags::{Seed, WordsFlag, seconds};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::junit::{JunitFile, Test, TestResult};
use crate::cli::output::{Output, to_stderr};
use crate::cli::problem::{CaseFlags, limit_warning};
use crate::cli::short_help;
use crate::cli::status::Status;
use process::Runner;
use search::{Search, Stop};
use shrinking::Finding;
use solution::TestedProgram;

const SHORT_HELP_FLAGS: &[&str] =
    &["dialect", "layout", "size", "win_length", "words", "from_zero", "time", "timeout"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "inarow stress -- ./solution > bad.in",
    "inarow stress --dialect cf3c -- python3 solution.py",
    "inarow stress --layout moves --words 'black wins,white wins,tie' -- ./gomoku",
];

const LONG_HELP_FOOTER: &str = "\
The command is run without a shell on valid inputs, from the smallest to the
largest that the judge allows. At the first wrong answer, crash or time-out,
stress shrinks the input and writes it to standard output. The explanation goes
to standard error.

With --layout moves, each input is a finished game for a console program.
--words then takes three answers: for a win of X, a win of O and a draw. The
program's output must contain the right answer and neither of the others.

Exit status:
  0  No failure was found.
  1  A failing input was written.
  2  The command could not be started, or the usage was wrong.

Examples:
  inarow stress -- ./solution > bad.in
  inarow stress --dialect cf3c --time 30 -- python3 solution.py
  inarow stress --layout count,spaced --size 15 --marks 1,2,0 -- ./detector
  inarow stress --layout moves --words 'black wins,white wins,tie' -- ./gomoku
  inarow stress --from big.in -- ./solution > small.in";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_arg("words", offer_three_words))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    cases: CaseFlags,

    #[command(flatten)]
    words: WordsFlag,

    /// Shrink this failing input instead of searching for one
    #[arg(long, value_name = "FILE", help_heading = heading::CASES)]
    from: Option<PathBuf>,

    /// The seed for the generated inputs: a number, or random
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::CASES)]
    seed: Seed,

    /// The time allowed for one run
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = heading::BUDGETS)]
    timeout: Duration,

    /// The time for the whole search, spread over all sizes
    ///
    /// Shrinking does not count towards this time. Without this flag, the search tries all of its
    /// planned inputs.
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = heading::BUDGETS)]
    time: Option<Duration>,

    /// Write one JSON object instead of the failing input
    #[arg(long, help_heading = heading::OUTPUT)]
    json: bool,

    /// Write a JUnit XML report to this file
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    junit: Option<PathBuf>,

    /// The command that runs the solution, with its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

/// A solution that expects another input format may pass this many runs by luck. If it passes more
/// before failing, `stress` does not suggest another dialect.
const MAX_LUCKY_RUNS: usize = 5;

/// Adds console games, which only this command plays, to the help and the errors of `--words`.
fn offer_three_words(words: clap::Arg) -> clap::Arg {
    let parse = |text: &str| {
        text.parse::<Words>().map_err(|cause| format!("{cause}. With --layout moves, give three."))
    };
    let help = "The program's own answers, joined by commas: five or six for boards, and three \
                with --layout moves";
    words.value_parser(parse).help(help)
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let problem = &args.cases.problem(Turn::X, args.words.words.as_ref())?;
    let from = args.from.as_deref().map(Input);
    JunitFile(args.junit.as_deref())
        .check(from.into_iter().chain(args.command.iter().map(|it| Input(it.as_ref()))))?;
    warn_of_rectangles(problem, output)?;
    let (rounds, source): (Vec<Round<'_>>, _) = match from {
        Some(file) => {
            let input = from_file::read(file, problem, output)?;
            (vec![Box::new(std::iter::once(input))], format!("from {file}"))
        }
        None => {
            let seed = args.seed.number();
            (plan(problem, seed), format!("seed {seed}"))
        }
    };
    let (program, arguments) = (&args.command[0], &args.command[1..]);
    let solution = &TestedProgram::new(Runner::new(program, arguments)?, problem, args.timeout);
    let search = search_and_shrink(args, solution, Schedule::new(rounds, args.time));
    solution.progress.restart();

    let search = search.map_err(|error| advice::cannot_run(program, &error));
    let status = report(args, problem, search, &source, output);
    let flushed = output.flush();
    solution.runner.exit_if_signalled()?;
    flushed?;
    status
}

fn warn_of_rectangles(problem: &Problem, output: &Output) -> Result<()> {
    if let Sizes::One(size) = problem.request.sizes
        && size.rows() != size.cols()
        && problem.has_headers()
    {
        output.report(format_args!("warning: each case will start with `{size} m`, as in no judge's format; for bare boards, add `--dialect boards`"))?;
    }
    Ok(())
}

fn search_and_shrink(
    args: &Args,
    solution: &TestedProgram<'_>,
    schedule: Schedule<'_>,
) -> io::Result<Search> {
    let mut search = Search::run(solution, schedule, args.time)?;
    let Some(finding) = search.finding.take() else { return Ok(search) };
    let finding = if search.should_shrink {
        let mut smallest = shrinking::smallest(solution, finding)?;
        match likely_causes(args, solution, &smallest, search.runs) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            lines => smallest.notes += &lines?,
        }
        smallest
    } else {
        finding
    };
    Ok(Search { finding: Some(finding), ..search })
}

/// Runs the solution a few more times to look for a likely cause of the failure in `finding`.
/// Returns advice as newline-terminated lines. `runs` is how many times the solution had been run
/// when it first failed.
fn likely_causes(
    args: &Args,
    solution: &TestedProgram<'_>,
    finding: &Finding,
    runs: usize,
) -> io::Result<String> {
    let mut lines = String::new();
    if let TestInput::Game(game) = &finding.input
        && solution.reads_past_input(&finding.input)?
    {
        lines += advice::reads_past_last_move(&finding.failure, solution.problem, game);
    }
    // Other input formats are tried if the solution failed in one of its first runs. For a console
    // game they are always tried, because a program that counts rows from 0 instead of 1, or the
    // reverse, passes every game that avoids the edges.
    if (runs <= MAX_LUCKY_RUNS + 1 || matches!(finding.input, TestInput::Game(_)))
        && let Some(advice) =
            solution.suggest_other_format(&args.cases.alternatives(args.words.words.as_ref()))?
    {
        lines += &format!("The solution passes small cases in another format: {advice}.\n");
    }
    Ok(lines)
}

/// Reports the result of the search and returns the exit status. `source` names the seed or the
/// file that the inputs came from.
fn report(
    args: &Args,
    problem: &Problem,
    search: Result<Search>,
    source: &str,
    output: &Output,
) -> Result<Status> {
    let words: Vec<String> = args.command.iter().map(|it| escape(it.as_encoded_bytes())).collect();
    let result = match &search {
        Ok(search) => summary::test_result(search, problem),
        Err(error) => TestResult::Error(error.to_string()),
    };
    JunitFile(args.junit.as_deref()).write(
        "inarow stress",
        &[Test { name: words.join(" "), result }],
        output,
    )?;
    let search = search?;
    if args.json {
        output.write_json(&summary::json_result(&search, problem))?;
    }
    let Some(Finding { input, failure, notes, .. }) = &search.finding else {
        output.flush()?;
        to_stderr(success_summary(args, problem, &search, source));
        return Ok(Status::Done);
    };
    if !args.json {
        write!(output, "{}", input.text(problem))?;
    }
    output.flush()?;
    to_stderr(failure.explanation(problem, input, Colour::of(io::stderr())) + notes);
    to_stderr(advice::misplaced_flag(&args.command[1..]));
    if search.runs == 1 {
        to_stderr(advice::other_words(failure, problem));
        if matches!(input, TestInput::Game(_)) && args.from.is_none() {
            to_stderr(advice::INPUT_OF_A_CONSOLE_GAME);
        }
    }
    if let TestInput::Boards(cases) = input
        && let Some(warning) = cases.iter().find_map(|case| limit_warning(problem, case))
    {
        output.report(warning)?;
    }
    Ok(Status::Failed)
}

/// Returns the summary of what was tested, which is printed when no input has failed.
fn success_summary(args: &Args, problem: &Problem, search: &Search, source: &str) -> String {
    let cases = plural(search.cases, "case");
    let runs = plural(search.runs, "run");
    let name = match problem.format {
        Format::Boards(_) => problem.dialect.name,
        Format::Moves { .. } => "moves",
    };
    let sizes = match (&args.from, &problem.request.sizes, search.sides) {
        (Some(_), _, _) | (_, _, None) => String::new(),
        (None, Sizes::One(size), _) => format!("size {size}, "),
        (None, _, Some((least, most))) => format!("sides {least} to {most}, "),
    };
    let stop = match search.stop {
        None => "",
        Some(Stop::Time) => "; stopped by --time",
        Some(Stop::Signal) => "; stopped by a signal",
    };
    let cut = search.unfinished_run.as_ref().map_or(String::new(), |(input, time)| {
        format!("The last run, on {input}, was cut short after {:.1} s.\n", time.as_secs_f64())
    });
    format!("no failure in {cases} over {runs}: {name}, {sizes}{source}{stop}\n{cut}")
}
