//! `inarow gen`: writes hard test cases.

use anyhow::{Result, bail, ensure};
use inarow::internals::{Generator, Kind, Request, Sizes};
use inarow::{Rules, Size, Turn};

use crate::cli::flags::{self, DialectFlag, one_of, starter};
use crate::cli::output::Output;
use crate::cli::status::Status;

const EXAMPLES: &str = "\
Boards are built at the edge of each rule, with near misses around them. The
same arguments give the same bytes on every platform.

Kinds:
  x-wins, o-wins, draw, in-progress, too-many-x, too-many-o, both-win,
  moved-after-win, run-too-long, no-common-move

Examples:
  inarow gen --seed 7 --cases 500 > 01.in
  inarow gen --size 4..7 -m 3 --kind no-common-move,run-too-long
  inarow gen --dialect kattis --size 1000 --kind draw > big.in";

const DEFAULT_CASES: u64 = 100;

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    /// Each seed gives other cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How many cases [default: 100 for uva, else 1]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// Board size, as N, RxC or A..B [default: mostly small]
    #[arg(long, value_name = "SIZE", value_parser = sizes)]
    size: Option<Sizes>,

    /// How many in a row win [default: varied]
    #[arg(short = 'm', long, value_name = "M", value_parser = flags::win_length)]
    win_length: Option<Rules>,

    /// Who starts
    #[arg(long, value_name = "WHO", ignore_case = true, default_value = "x")]
    #[arg(value_parser = starter(&[Turn::X, Turn::O]))]
    first: Turn,

    /// Verdicts or reasons to make [default: all that fit]
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = one_of(&Kind::ALL, |kind| kind.to_string()))]
    kind: Vec<Kind>,

    #[command(flatten)]
    judge: DialectFlag,
}

fn sizes(text: &str) -> Result<Sizes, String> {
    let Some((least, most)) = text.split_once("..") else {
        return flags::parsed::<Size>(text).map(Sizes::One);
    };
    let (least, most) = (flags::parsed::<Size>(least)?, flags::parsed::<Size>(most)?);
    if least.rows() != least.cols() || most.rows() != most.cols() || least.rows() > most.rows() {
        return Err("expected two sides, the smaller first, such as `4..9`".to_owned());
    }
    Ok(Sizes::Squares(least.rows()..=most.rows()))
}

pub fn run(args: Args, output: &Output) -> Result<Status> {
    let dialect = args.judge.dialect;
    let (name, limit) = (dialect.name(), dialect.max_side());
    let count = args.cases.unwrap_or(if dialect.is_counted() { DEFAULT_CASES } else { 1 });
    ensure!(
        count == 1 || dialect.is_counted(),
        "a {name} file holds one case: run once for each, with another --seed"
    );
    if args.size.is_none() && args.win_length.is_some_and(|rules| rules.win_length() > limit as u64)
    {
        bail!("{name} takes m up to {limit}: give --size too, to go beyond it");
    }

    let mut request = Request::new(args.size.unwrap_or(Sizes::MostlySmall(limit)));
    (request.win_length, request.first) = (args.win_length, args.first);
    let mut generator = Generator::new(args.seed);
    request.check_memory()?;
    if let Some(kind) = args.kind.iter().find(|&&kind| !generator.can_make(&request, kind)) {
        bail!("found no `{kind}` board of that size and win length: try another --size or -m");
    }
    if !args.kind.is_empty() {
        request.kinds = args.kind;
    }

    write!(output, "{}", dialect.preamble(count))?;
    for (_, case) in (0..count).zip(generator.cases(request)) {
        write!(output, "{case}")?;
    }
    Ok(Status::Done)
}
