//! Implements `inarow verify`, which checks a proof that `solve` wrote.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use inarow::internals::{Notation, plural};
use inarow::{Proved, verify};

use crate::cli::colour::Colour;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::report::names::NotationFormatter;
use crate::cli::report::picture::Picture;
use crate::cli::status::Status;

const LONG_HELP_FOOTER: &str = "\
The command follows every line of play in the proof, and does no search of its
own. It draws the position, and prints the proved result on the last line.

Exit status:
  0  The proof is valid.
  1  The proof is wrong or incomplete.
  2  The file is unreadable or is not a proof, has an unknown format version,
     or exceeds a limit.

Examples:
  inarow solve --empty --size 5 -m 4 --proof draw.proof
  inarow verify draw.proof";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
pub struct Args {
    /// The proof file, or `-` for standard input
    file: PathBuf,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let input = Input(&args.file);
    input.prompt_if_terminal("a proof");
    let Proved { position, value, steps, .. } = match verify(input.open_or_fail(output)?) {
        Ok(proved) => proved,
        Err(error) if error.is_wrong() => {
            output.report(format_args!("{input}:{error}"))?;
            return Ok(Status::Failed);
        }
        Err(error) => bail!("{input}:{error}"),
    };
    let variant = position.variant();
    let judgment = position.judgment();
    let turn = position
        .to_move()
        .map_or("The game is over".to_owned(), |mover| format!("{mover} is to move"));
    writeln!(output, "{variant}. {turn}. The proof is valid, in {}.\n", plural(steps, "step"))?;
    let picture = Picture::new(
        position.board(),
        NotationFormatter { variant, notation: Notation::default() },
        &judgment,
        Colour::of(io::stdout()),
    );
    writeln!(output, "{picture}\n{value}")?;
    Ok(Status::Done)
}
