//! `inarow validate`: is this file exactly in a judge's input format?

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
The file must match byte for byte: LF line ends, a final newline, one space in
`n m`, no sign or leading zero, only the three marks, and nothing after the
last case. An unreachable board is valid input.

Exit status:
  valid 0, invalid 1; under kattis 42 and 43; under testlib 0 and 3

Examples:
  inarow validate tests/01.in
  inarow validate --dialect kattis --protocol kattis < secret/01.in
  inarow validate --layout line,end --size 15 games.in";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// The file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    format: FormatFlags,

    /// Exit with this judge's statuses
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
    let (input, problem) = (Input(&args.file), &args.format.problem()?);
    input.announce("a judge's input");
    let (mut text, mut headers) = (Vec::new(), Vec::new());
    let outcome = if args.logs.asks_for_any() {
        text = input.read(output)?;
        validate(&text[..], problem, |header| headers.push(header))
    } else {
        validate(input.require(output)?, problem, drop)
    };
    match outcome {
        Ok(()) => args.logs.write(&text, &headers, problem, output).map(|()| valid),
        Err(error) if error.io_error().is_some() => Err(input.blame(error)),
        Err(fault) => {
            output.report(input.blame(fault))?;
            Ok(invalid)
        }
    }
}
