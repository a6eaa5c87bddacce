//! The top level of the arguments, and usage errors.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};
use inarow::internals::escape;

use super::commands::{Command, HEADINGS, classify};
use super::output::{WriteError, report};
use super::status::Status;
use super::suggest::{did_you_mean, is_subcommand};

const USAGE: &str = "\
inarow [OPTIONS] [FILE]...
       inarow COMMAND [OPTIONS] [ARGS]...";

/// Judge boards of tic-tac-toe, Gomoku and every other m-in-a-row game
///
/// Prints one verdict a board: X WINS, O WINS, DRAW, IN PROGRESS, or ERROR for a board that no game
/// can reach. X starts, turns alternate, and the game stops at the first m or more in a row.
#[derive(Parser)]
#[command(name = "inarow", version, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 80, override_usage = USAGE)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    classify: classify::Args,
}

pub fn grammar() -> clap::Command {
    let cli = Cli::command();
    // Clap lists all subcommands under one heading, so the list is made here.
    let (header, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (place, heading) in HEADINGS.iter().enumerate() {
        template += &format!("\n{header}{heading}:{header:#}\n");
        for command in cli.get_subcommands().filter(|it| it.get_display_order() == place) {
            let (name, about) =
                (command.get_name(), command.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:<11}{literal:#}  {about}\n");
        }
    }
    template +=
        &format!("\n{header}Options, for judging boards:{header:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
}

pub fn parse(arguments: Vec<OsString>) -> Result<Command, clap::Error> {
    // Harnesses start the bare command once a test, and the parser would be much of that time.
    if arguments.len() <= 1 {
        return Ok(Command::Classify(classify::Args::default()));
    }
    let mut matches = grammar().try_get_matches_from(&arguments).map_err(|mut usage| {
        // A mistyped subcommand is taken for a file, and its flags for unknown ones.
        let mut grammar = grammar();
        if let Some(word) = arguments[1].to_str().filter(|word| !is_subcommand(word, &mut grammar))
            && let Some(question) = did_you_mean(word, grammar)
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
