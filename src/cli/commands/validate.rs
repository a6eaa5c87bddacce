//! `inarow validate`: checks that a file is exactly in a problem's input format.

use std::path::PathBuf;

use anyhow::Result;
use inarow::internals::validate;

use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::problem::FormatFlags;
use crate::cli::short_help;
use crate::cli::status::{Protocol, Status};
use crate::cli::testlib::{GroupFlags, LogFlags};

const SHORT_HELP_FLAGS: &[&str] = &["dialect", "size", "win_length", "protocol"];

const SHORT_HELP_EXAMPLES: &[&str] =
    &["inarow validate 01.in", "inarow validate --dialect toe2 boards.in"];

const LONG_HELP_FOOTER: &str = "\
The file must match the format byte for byte. Every line must end in LF,
including the last. `n m` has exactly one space, and numbers have no sign or
leading zero. Cells use only the three marks, and nothing may follow the last
case. A board that no game can reach is still valid input.

Exit status:
  The status is 0 for a valid file and 1 for an invalid one.
  With --protocol kattis, these statuses are 42 and 43.
  With --protocol testlib, they are 0 and 3.

Examples:
  inarow validate tests/01.in
  inarow validate --dialect kattis --protocol kattis < secret/01.in
  inarow validate --layout line,end --size 15 games.in";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// The file to validate; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    format: FormatFlags,

    /// Use this judge's exit statuses
    #[arg(long, value_name = "JUDGE")]
    protocol: Option<Protocol>,

    #[command(flatten)]
    groups: GroupFlags,

    #[command(flatten)]
    logs: LogFlags,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let (valid, invalid) = match args.protocol {
        None => (Status::Done, Status::Failed),
        Some(Protocol::Kattis) => (Status::KattisAccepted, Status::KattisRejected),
        Some(Protocol::Testlib) => (Status::Done, Status::TestlibFail),
    };
    let input = Input(&args.file);
    let problem = &args.format.problem()?;
    input.prompt_if_terminal("a judge's input");
    let mut text = Vec::new();
    let mut headers = Vec::new();
    let outcome = if args.logs.asks_for_any() {
        text = input.read(output)?;
        validate(&text[..], problem, |header| headers.push(header))
    } else {
        validate(input.open_or_fail(output)?, problem, drop)
    };
    match outcome {
        Ok(()) => args.logs.write(&text, &headers, problem, output).map(|()| valid),
        Err(error) if error.io_error().is_some() => Err(input.read_error(error)),
        Err(fault) => {
            output.report(input.read_error(fault))?;
            Ok(invalid)
        }
    }
}
