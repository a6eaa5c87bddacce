//! The subcommands: the one list of them, and a file for each.

mod check;
pub mod classify;
mod count;
mod generate;
mod manual;
mod play;
mod replay;
#[cfg(unix)]
mod stress;
mod validate;

use anyhow::Result;
use clap::Subcommand;

use super::output::Output;
use super::status::Status;

// Deferred, so that a run pays only for the flags of its own subcommand.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge boards (the default)
    Classify(classify::Args),
    /// Check that a file is exactly in a judge's input format
    Validate(validate::Args),
    /// Check a program's output against its input
    Check(check::Args),
    /// Write hard test cases
    Gen(generate::Args),
    /// Find a small board that a solution gets wrong
    #[cfg(unix)]
    Stress(stress::Args),
    /// Play Gomoku, or any size, at the console
    Play(play::Args),
    /// Referee recorded games
    Replay(replay::Args),
    /// Count a game's positions
    Count(count::Args),
    /// Write a shell's completion script
    #[command(
        after_long_help = manual::COMPLETIONS_EXAMPLES
    )]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Write the manual page
    #[command(
        after_long_help = manual::MAN_EXAMPLES
    )]
    Man,
}

impl Command {
    /// Whether the exit status answers a question.
    pub fn is_check(&self) -> bool {
        match self {
            Self::Classify(args) => args.report.expects(),
            Self::Replay(args) => args.report.expects(),
            Self::Validate(_) | Self::Check(_) => true,
            #[cfg(unix)]
            Self::Stress(_) => true,
            _ => false,
        }
    }

    /// `grammar` describes the whole command line, for those that speak of other subcommands.
    pub fn run(self, grammar: fn() -> clap::Command, output: &Output) -> Result<Status> {
        match self {
            Self::Classify(args) => classify::run(&args, grammar, output),
            Self::Validate(args) => validate::run(&args, output),
            Self::Check(args) => check::run(&args, output),
            Self::Gen(args) => generate::run(args, output),
            #[cfg(unix)]
            Self::Stress(args) => stress::run(&args, output),
            Self::Play(args) => play::run(&args, output),
            Self::Replay(args) => replay::run(&args, output),
            Self::Count(args) => count::run(&args, output),
            Self::Completions { shell } => manual::completions(shell, grammar(), output),
            Self::Man => manual::man(grammar(), output),
        }
    }
}
