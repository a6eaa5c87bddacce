//! `inarow validate`: is this file exactly in a judge's input format?

use std::path::PathBuf;

use anyhow::Result;
use inarow::internals::validate;

use crate::cli::flags::DialectFlag;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::status::{Protocol, Status};

const EXAMPLES: &str = "\
The file must match byte for byte: LF line ends, a final newline, one space in
`n m`, no sign or leading zero, only `X`, `O` and `.`, and nothing after the
last case. uva has a case count and n up to 1000. kattis and waterloo have one
case, with n up to 1000 and 2000. An unreachable board is valid input.

Exit status:
  valid 0, invalid 1; under kattis 42 and 43; under testlib 0 and 3

Examples:
  inarow validate tests/01.in
  inarow validate --dialect kattis --protocol kattis < secret/01.in";

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    /// The file; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    judge: DialectFlag,

    /// Exit with this judge's statuses
    #[arg(long, value_name = "JUDGE")]
    protocol: Option<Protocol>,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let (valid, invalid) = match args.protocol {
        None => (Status::Done, Status::Failed),
        Some(Protocol::Kattis) => (Status::KattisAccepted, Status::KattisRejected),
        Some(Protocol::Testlib) => (Status::Done, Status::TestlibFail),
    };
    let input = Input(&args.file);
    input.announce("a judge's input");
    match validate(input.require(output)?, args.judge.dialect) {
        Ok(()) => Ok(valid),
        Err(error) if error.io_error().is_some() => Err(input.blame(error)),
        Err(fault) => {
            output.report(input.blame(fault))?;
            Ok(invalid)
        }
    }
}
