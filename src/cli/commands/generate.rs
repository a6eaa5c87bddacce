//! `inarow gen`: writes hard test cases.

use anyhow::{Result, ensure};
use inarow::Turn;
use inarow::internals::Generator;

use crate::cli::flags::{Seed, starter};
use crate::cli::heading;
use crate::cli::output::Output;
use crate::cli::scope::{ScopeFlags, limit_warning};
use crate::cli::status::Status;

const EXAMPLES: &str = "\
Boards are built at the edge of each rule, with near misses around them. A file
of 100 cases or more has one for each classic mistake that fits. The same
arguments give the same bytes on every platform.

Examples:
  inarow gen 7 --cases 500 > 01.in
  inarow gen --size 4..7 -m 3 --kind no-common-move,run-too-long
  inarow gen --dialect kattis --size 1000 --kind draw > big.in
  inarow gen --dialect boards --size 15 --kind legal --seed random";

const DEFAULT_CASES: u64 = 100;

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    /// The same as --seed, for callers of testlib's generators
    #[arg(value_name = "SEED", conflicts_with = "seed")]
    bare_seed: Option<Seed>,

    /// A number, or random: each gives other cases
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::CASES)]
    seed: Seed,

    /// How many cases [default: 100, or 1 where a file holds one]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..), help_heading = heading::CASES)]
    cases: Option<u64>,

    #[command(flatten)]
    scope: ScopeFlags,

    /// Who starts
    #[arg(long, value_name = "WHO", ignore_case = true, default_value = "x")]
    #[arg(value_parser = starter(&[Turn::X, Turn::O]), help_heading = heading::CASES)]
    first: Turn,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let (dialect, request) = args.scope.resolve(args.first)?;
    let count = args.cases.unwrap_or(if dialect.is_counted() { DEFAULT_CASES } else { 1 });
    ensure!(
        count == 1 || dialect.is_counted(),
        "a {} file holds one case: run once for each, with another --seed",
        dialect.name()
    );
    let mut generator = Generator::new(args.bare_seed.unwrap_or(args.seed).number());
    let traps = if count >= DEFAULT_CASES { generator.traps(&request) } else { Vec::new() };

    write!(output, "{}", dialect.preamble(count))?;
    let mut warning = None;
    for (index, case) in (0..count).zip(traps.into_iter().chain(generator.cases(request))) {
        write!(output, "{}", dialect.case(&case, index == 0))?;
        warning = warning.or_else(|| limit_warning(dialect, &case));
    }
    warning.into_iter().try_for_each(|warning| output.report(warning))?;
    Ok(Status::Done)
}
