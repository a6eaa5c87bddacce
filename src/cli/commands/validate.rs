//! `inarow validate`: is this file exactly in a judge's input format?

use std::path::PathBuf;

use anyhow::{Result, ensure};
use inarow::internals::{Dialect, validate};
use inarow::{Rules, Size};

use crate::cli::flags::{parsed, win_length};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::scope::DialectFlag;
use crate::cli::status::{Protocol, Status};
use crate::cli::testlib::{GroupFlags, LogFlags};

const EXAMPLES: &str = "\
The file must match byte for byte: LF line ends, a final newline, one space in
`n m`, no sign or leading zero, only `X`, `O` and `.`, and nothing after the
last case. An unreachable board is valid input.

Exit status:
  valid 0, invalid 1; under kattis 42 and 43; under testlib 0 and 3

Examples:
  inarow validate tests/01.in
  inarow validate --dialect kattis --protocol kattis < secret/01.in
  inarow validate --dialect boards --size 15 games.in";

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    /// The file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    judge: DialectFlag,

    /// The size of bare boards, as N or RxC [default: 3]
    #[arg(long, value_name = "SIZE", value_parser = parsed::<Size>, help_heading = heading::CASES)]
    size: Option<Size>,

    /// Accepted for bare boards, which are valid under any
    #[arg(short = 'm', long, value_name = "M", value_parser = win_length, help_heading = heading::CASES)]
    win_length: Option<Rules>,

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
    let (input, dialect) = (Input(&args.file), args.judge.sized(args.size));
    ensure!(
        matches!(dialect, Dialect::Boards(_)) || (args.size, args.win_length) == (None, None),
        "--size and -m are for --dialect boards: in {}, each case gives its own",
        dialect.name()
    );
    input.announce("a judge's input");
    let (mut text, mut headers) = (Vec::new(), Vec::new());
    let outcome = if args.logs.asks_for_any() {
        text = input.read(output)?;
        validate(&text[..], dialect, |header| headers.push(header))
    } else {
        validate(input.require(output)?, dialect, drop)
    };
    match outcome {
        Ok(()) => args.logs.write(&text, &headers, dialect, output).map(|()| valid),
        Err(error) if error.io_error().is_some() => Err(input.blame(error)),
        Err(fault) => {
            output.report(input.blame(fault))?;
            Ok(invalid)
        }
    }
}
