//! The subcommands, with a file for each.

mod check;
pub mod classify;
mod count;
mod generate;
mod manual;
mod play;
mod replay;
mod solve;
#[cfg(unix)]
mod stress;
mod validate;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::output::Output;
use super::status::Status;

/// What people come for. A subcommand's `display_order` is its heading's place here.
const HEADINGS: [&str; 4] = ["Judge", "Solve and play", "Contests", "Set-up"];
const JUDGE: usize = 0;
const PLAY: usize = 1;
const CONTESTS: usize = 2;
const SET_UP: usize = 3;

/// The width of the help.
const WIDTH: usize = 80;

const USAGE: &str = "\
inarow [OPTIONS] [FILE]...
       inarow COMMAND [OPTIONS] [ARGS]...";

/// Judge boards of tic-tac-toe, Gomoku and every other m-in-a-row game
///
/// Prints one verdict a board: X WINS, O WINS, DRAW, IN PROGRESS, or ERROR for a board that no game
/// can reach. X starts, turns alternate, and the game stops at the first m or more in a row.
#[derive(Parser)]
#[command(name = "inarow", version, args_conflicts_with_subcommands = true)]
#[command(max_term_width = WIDTH, override_usage = USAGE)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub classify: classify::Args,
}

/// The whole command line, with all subcommands and flags.
pub fn grammar() -> clap::Command {
    Cli::command()
}

/// Clap lists all subcommands under one heading, so each group is listed as a command of its own.
pub fn with_headings(cli: clap::Command) -> clap::Command {
    let (header, mut built) = (*cli.get_styles().get_header(), cli.clone());
    // This adds `help`, which goes in the last group.
    built.build();
    let width = built.get_subcommands().map(|it| it.get_name().len()).max().unwrap_or(0);
    let entry = |command: &clap::Command| {
        let about = command.get_about().cloned().unwrap_or_default();
        clap::Command::new(format!("{:width$}", command.get_name())).about(about)
    };
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (place, heading) in HEADINGS.iter().enumerate() {
        let belongs = |it: &&clap::Command| it.get_display_order().min(HEADINGS.len() - 1) == place;
        let mut group = clap::Command::new("")
            .subcommands(built.get_subcommands().filter(belongs).map(entry))
            .disable_help_subcommand(true)
            .max_term_width(WIDTH)
            .help_template("{subcommands}");
        template += &format!("\n{header}{heading}:{header:#}\n{}", group.render_help().ansi());
    }
    cli.mut_subcommands(|it| it.hide(true)).help_template(template + "\n{all-args}{after-help}")
}

// Deferred, so that a run pays only for the flags of its own subcommand.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge boards (the default)
    #[command(display_order = JUDGE)]
    Classify(classify::Args),
    /// Referee recorded games, and review their moves
    #[command(display_order = JUDGE)]
    Replay(replay::Args),
    /// Say who wins with best play, and prove it
    #[command(display_order = PLAY)]
    Solve(solve::Args),
    /// Check a proof that solve wrote
    #[command(display_order = PLAY)]
    Verify(verify::Args),
    /// Play at the console, with a friend or the computer
    #[command(display_order = PLAY)]
    Play(play::Args),
    /// Count a game's positions
    #[command(display_order = PLAY)]
    Count(count::Args),
    /// Find a small board that a solution gets wrong
    #[cfg(unix)]
    #[command(display_order = CONTESTS)]
    Stress(stress::Args),
    /// Write hard test cases
    #[command(display_order = CONTESTS)]
    Gen(generate::Args),
    /// Check that a file is exactly in a judge's input format
    #[command(display_order = CONTESTS)]
    Validate(validate::Args),
    /// Check a program's output against its input
    #[command(display_order = CONTESTS)]
    Check(check::Args),
    /// Write a shell's completion script
    #[command(display_order = SET_UP, after_long_help = manual::COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Write the manual page
    #[command(display_order = SET_UP, after_long_help = manual::MAN_EXAMPLES)]
    Man,
}

impl Command {
    /// Whether the exit status answers a question.
    pub fn is_check(&self) -> bool {
        match self {
            Self::Classify(args) => args.report.expects(),
            Self::Replay(args) => args.report.expects() || args.review.is_some(),
            Self::Solve(args) => args.report.expects(),
            Self::Verify(_) | Self::Validate(_) | Self::Check(_) => true,
            #[cfg(unix)]
            Self::Stress(_) => true,
            _ => false,
        }
    }

    pub fn run(self, output: &Output) -> Result<Status> {
        match self {
            Self::Classify(args) => classify::run(&args, output),
            Self::Validate(args) => validate::run(&args, output),
            Self::Check(args) => check::run(&args, output),
            Self::Gen(args) => generate::run(&args, output),
            #[cfg(unix)]
            Self::Stress(args) => stress::run(&args, output),
            Self::Solve(args) => solve::run(&args, output),
            Self::Verify(args) => verify::run(&args, output),
            Self::Play(args) => play::run(&args, output),
            Self::Replay(args) => replay::run(&args, output),
            Self::Count(args) => count::run(&args, output),
            Self::Completions { shell } => manual::completions(shell, grammar(), output),
            Self::Man => manual::man(grammar(), output),
        }
    }
}

#[cfg(all(test, unix))]
#[test]
fn every_subcommand_can_be_suggested() {
    let mut grammar = grammar();
    grammar.build();
    let names: Vec<&str> = grammar.get_subcommands().map(clap::Command::get_name).collect();
    assert_eq!(names, super::suggest::SUBCOMMANDS);
}
