//! `inarow gen`: writes hard test cases.

use anyhow::{Context, Result, ensure};
use inarow::Turn;
use inarow::internals::{BoardFormat, Format, Generator, Problem, TestInput, plural};

use crate::cli::flags::{Seed, starter};
use crate::cli::heading;
use crate::cli::output::Output;
use crate::cli::problem::{CaseFlags, limit_warning};
use crate::cli::short_help;
use crate::cli::status::Status;

const SHORT_HELP_FLAGS: &[&str] = &["dialect", "size", "win_length", "seed", "cases", "kind"];

const SHORT_HELP_EXAMPLES: &[&str] =
    &["inarow gen --seed 7 --cases 500 > 01.in", "inarow gen --dialect cf3c --kind error"];

const LONG_HELP_FOOTER: &str = "\
The boards only just satisfy or only just break each rule, and contain lines
that almost win. A file of 100 cases or more has a board for each classic
mistake that its sizes and kinds allow. The same arguments give the same bytes
on every platform.

Examples:
  inarow gen 7 --cases 500 > 01.in
  inarow gen --size 4..7 -m 3 --kind no-common-move,run-too-long
  inarow gen --dialect kattis --size 1000 --kind draw > big.in
  inarow gen --layout count,spaced --size 19 --marks 1,2,0 --seed random
  inarow gen --layout moves --kind draw > game.txt";

const NO_GAME: &str = "found no such game of that size and win length: try another --size or -m";

const DEFAULT_CASES: u64 = 100;

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// The same as --seed, in the form that testlib's generators take
    #[arg(value_name = "SEED", conflicts_with = "seed")]
    positional_seed: Option<Seed>,

    /// The seed: a number, or random
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::CASES)]
    seed: Seed,

    /// The number of cases [default: 100, or 1 if a file holds one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = heading::CASES)]
    cases: Option<u64>,

    #[command(flatten)]
    flags: CaseFlags,

    /// The player who moves first
    #[arg(long, value_name = "WHO", ignore_case = true, default_value = "x")]
    #[arg(value_parser = starter(&[Turn::X, Turn::O]), help_heading = heading::CASES)]
    first: Turn,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let problem = args.flags.problem(args.first, None)?;
    let max_cases = problem.max_cases();
    let count = args.cases.unwrap_or(DEFAULT_CASES.min(max_cases));
    ensure!(
        count <= max_cases,
        "a file of this problem holds only {}: run once for each file, with another --seed",
        plural(max_cases, "case")
    );
    let mut generator = Generator::new(args.positional_seed.unwrap_or(args.seed).number());
    match &problem.format {
        Format::Boards(format) => write_boards(generator, &problem, format, count, output)?,
        Format::Moves { .. } => {
            let game = generator.any_game(&problem.request).context(NO_GAME)?;
            write!(output, "{}", TestInput::Game(game).text(&problem))?;
        }
    }
    Ok(Status::Done)
}

fn write_boards(
    mut generator: Generator,
    problem: &Problem,
    format: &BoardFormat,
    count: u64,
    output: &Output,
) -> Result<()> {
    let request = &problem.request;
    let classic =
        if count >= DEFAULT_CASES { generator.classic_mistake_cases(request) } else { Vec::new() };
    let cases = classic.into_iter().chain(generator.cases(request.clone()));
    write!(output, "{}", format.file_start(count))?;
    let mut warning = None;
    for (index, case) in (0..count).zip(cases) {
        write!(output, "{}", format.case(&case, index == 0))?;
        warning = warning.or_else(|| limit_warning(problem, &case));
    }
    write!(output, "{}", format.file_end())?;
    Ok(warning.into_iter().try_for_each(|warning| output.report(warning))?)
}
