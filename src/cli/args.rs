//! Parses the arguments, and prints help and usage errors.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::FromArgMatches;
use clap::error::{ContextKind, ContextValue};
use inarow::internals::escape;

use super::commands::{Cli, Command, classify, grammar, with_headings};
use super::output::{WriteError, report};
use super::status::Status;
use super::suggest::{SUBCOMMANDS, did_you_mean};
use super::testlib::respell_appes;

pub fn parse(mut arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    // Harnesses start the bare command once a test, and the parser would be much of that time.
    if arguments.len() <= 1 {
        return Ok(Command::Classify(classify::Args::default()));
    }
    respell_appes(&mut arguments);
    let mut matches = grammar().try_get_matches_from(&arguments).map_err(|mut usage| {
        if usage.kind() == clap::error::ErrorKind::DisplayHelp {
            return with_headings(grammar())
                .try_get_matches_from(&arguments)
                .err()
                .unwrap_or(usage);
        }
        // A mistyped subcommand is taken for a file, and its flags for unknown ones.
        if let Some(word) = arguments[1].to_str().filter(|word| !SUBCOMMANDS.contains(word))
            && let Some(question) = did_you_mean(word)
        {
            usage.remove(ContextKind::SuggestedArg);
            usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![question.into()]));
        }
        usage
    })?;
    let Cli { command, classify } = Cli::from_arg_matches_mut(&mut matches)?;
    Ok(command.unwrap_or(Command::Classify(classify)))
}

/// The status for bad usage and bad input. Under testlib, 2 would blame the contestant, so this
/// must be known even when the arguments do not parse.
pub fn trouble_status(arguments: &[OsString]) -> Status {
    let has_protocol = arguments.get(1).is_some_and(|name| name == "check" || name == "validate");
    let testlib =
        |pair: &[OsString]| pair[1] == "--protocol=testlib" || pair == ["--protocol", "testlib"];
    if has_protocol && arguments.windows(2).any(testlib) {
        Status::TestlibFail
    } else {
        Status::Trouble
    }
}

/// Prints help, the version or a usage error. Gives a status unless there was trouble.
pub fn print(mut usage: clap::Error) -> Option<Status> {
    let context: Vec<_> = usage.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        match value {
            ContextValue::String(typed) if typed != escape(typed.as_bytes()) => {
                usage.insert(kind, ContextValue::String(escape(typed.as_bytes())));
                // A tip would repeat the argument as it was typed.
                usage.remove(ContextKind::Suggested);
            }
            _ => {}
        }
    }
    match usage.print().and_then(|()| std::io::stdout().flush()) {
        _ if usage.use_stderr() => None,
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            report(WriteError(error));
            None
        }
        _ => Some(Status::Done),
    }
}
