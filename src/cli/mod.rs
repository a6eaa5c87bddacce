//! The command line: one file a subcommand, and what they share.

mod args;
mod check;
mod classify;
mod count;
mod expect;
mod flags;
mod generate;
mod input;
mod manual;
mod output;
mod play;
mod replay;
mod report;
mod status;
#[cfg(unix)]
mod stress;
mod suggest;
mod validate;

use std::ffi::OsString;

use anyhow::Result;

use args::Command;
use output::{Output, WriteError};
use status::Status;

/// Does what the arguments say, and reports any error.
pub fn run(arguments: Vec<OsString>) -> Status {
    let output = Output::new();
    let trouble = args::trouble_status(&arguments);
    let command = match args::parse(arguments) {
        Ok(command) => command,
        Err(usage) => return args::print(usage).unwrap_or(trouble),
    };
    // A closed pipe ends the run quietly, but must not pass for a check that succeeded.
    let cut_short = if command.is_check() { trouble } else { Status::Done };
    let result = execute(command, &output);
    match output.flush().map_err(anyhow::Error::from).and(result) {
        Ok(status) => status.max(output.status()),
        Err(error) if WriteError::is_closed_pipe(&error) => cut_short.max(output.status()),
        Err(error) => {
            output::report(error);
            trouble
        }
    }
}

fn execute(command: Command, output: &Output) -> Result<Status> {
    match command {
        Command::Classify(args) => classify::run(&args, output),
        Command::Validate(args) => validate::run(&args, output),
        Command::Check(args) => check::run(&args, output),
        Command::Gen(args) => generate::run(args, output),
        #[cfg(unix)]
        Command::Stress(args) => stress::run(&args, output),
        Command::Play(args) => play::run(&args, output),
        Command::Replay(args) => replay::run(&args, output),
        Command::Count(args) => count::run(&args, output),
        Command::Completions { shell } => manual::completions(shell, output),
        Command::Man => manual::man(output),
    }
}
