//! The `inarow` command line: the subcommands, and the flags, input and output that they share.

mod args;
mod atomic_file;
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

use std::ffi::OsString;

use output::{Output, WriteError};
use status::Status;

/// Parses the arguments, runs the subcommand, prints any error, and returns the exit status.
pub fn run(arguments: Vec<OsString>) -> Status {
    let output = Output::new();
    let error_status = args::error_status(&arguments);
    let command = match args::parse(arguments) {
        Ok(command) => command,
        Err(error) => return args::print_help_or_error(error).unwrap_or(error_status),
    };
    // If stdout is a closed pipe, `inarow` stops without a message. A command whose exit status
    // reports a check, such as `verify`, must then not exit with 0, because the check did not
    // finish.
    let closed_pipe_status = if command.is_check() { error_status } else { Status::Done };
    let result = command.run(&output);
    match output.flush().map_err(anyhow::Error::from).and(result) {
        Ok(status) => status.max(output.status()),
        Err(error) if WriteError::is_closed_pipe(&error) => closed_pipe_status.max(output.status()),
        Err(error) => {
            output::report(error);
            error_status
        }
    }
}
