//! The command line: the subcommands, and what they share.

mod args;
mod cases;
mod choice;
mod colour;
mod commands;
mod flags;
mod game_flags;
mod heading;
mod input;
mod json;
mod junit;
mod output;
mod problem;
mod progress;
mod puzzle;
mod report;
mod short_help;
mod signals;
mod status;
mod suggest;
mod testlib;
mod whole_file;

use std::ffi::OsString;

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
    let result = command.run(&output);
    match output.flush().map_err(anyhow::Error::from).and(result) {
        Ok(status) => status.max(output.status()),
        Err(error) if WriteError::is_closed_pipe(&error) => cut_short.max(output.status()),
        Err(error) => {
            output::report(error);
            trouble
        }
    }
}
