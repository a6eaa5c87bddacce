//! Parses the arguments, and prints help and usage errors.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::FromArgMatches;
use clap::error::{ContextKind, ContextValue};
use inarow::internals::escape;

use super::commands::{Cli, Command, clap_command, classify, with_grouped_subcommands};
use super::output::{WriteError, report};
use super::status::Status;
use super::suggest::{SUBCOMMANDS, suggest_subcommand};
use super::testlib::respell_appes;

pub fn parse(mut arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    // Contest harnesses start `inarow` without arguments, once for each test. Building the clap
    // parser would be a large part of the running time, so it is skipped when there are no
    // arguments.
    if arguments.len() <= 1 {
        return Ok(Command::Classify(classify::Args::default()));
    }
    respell_appes(&mut arguments);
    let mut matches = clap_command().try_get_matches_from(&arguments).map_err(|mut error| {
        if error.kind() == clap::error::ErrorKind::DisplayHelp {
            return with_grouped_subcommands(clap_command())
                .try_get_matches_from(&arguments)
                .err()
                .unwrap_or(error);
        }
        // Clap takes a mistyped subcommand for a file name, and then complains about the flags that
        // follow. In that case, suggest the subcommand that the user probably meant.
        if let Some(word) = arguments[1].to_str().filter(|word| !SUBCOMMANDS.contains(word))
            && let Some(suggestion) = suggest_subcommand(word)
        {
            error.remove(ContextKind::SuggestedArg);
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![suggestion.into()]));
        }
        error
    })?;
    let Cli { command, classify } = Cli::from_arg_matches_mut(&mut matches)?;
    Ok(command.unwrap_or(Command::Classify(classify)))
}

/// Returns the exit status for bad usage and bad input. It is normally 2, but 3 under
/// `--protocol testlib`, because testlib takes 2 to mean that the contestant is at fault. The flag
/// is looked for in the raw arguments, because the status is also needed when they do not parse.
pub fn error_status(arguments: &[OsString]) -> Status {
    let has_protocol = arguments.get(1).is_some_and(|name| name == "check" || name == "validate");
    let selects_testlib =
        |pair: &[OsString]| pair[1] == "--protocol=testlib" || pair == ["--protocol", "testlib"];
    if has_protocol && arguments.windows(2).any(selects_testlib) {
        Status::TestlibFail
    } else {
        Status::Error
    }
}

/// Prints the help, version or usage error that clap returned. Returns the exit status after help
/// or the version, and `None` after a usage error or a failed write.
pub fn print_help_or_error(mut message: clap::Error) -> Option<Status> {
    let context: Vec<_> = message.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        match value {
            ContextValue::String(typed) if typed != escape(typed.as_bytes()) => {
                message.insert(kind, ContextValue::String(escape(typed.as_bytes())));
                // The argument contains control characters. Clap's suggestion is removed, because
                // it would print them unescaped.
                message.remove(ContextKind::Suggested);
            }
            _ => {}
        }
    }
    match message.print().and_then(|()| std::io::stdout().flush()) {
        _ if message.use_stderr() => None,
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            report(WriteError(error));
            None
        }
        _ => Some(Status::Done),
    }
}
