//! Defines the subcommands, and dispatches to the module that implements each one.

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

/// The headings that group the subcommands in the help. A subcommand's `display_order` is the index
/// of its heading in this array.
const HEADINGS: [&str; 4] = ["Judge", "Solve and play", "Contests", "Set-up"];
const JUDGE: usize = 0;
const PLAY: usize = 1;
const CONTESTS: usize = 2;
const SET_UP: usize = 3;

/// The maximum width of the help text, in columns.
const HELP_WIDTH: usize = 80;

const USAGE: &str = "\
inarow [OPTIONS] [FILE]...
       inarow COMMAND [OPTIONS] [ARGS]...";

/// Judge boards of tic-tac-toe, Gomoku and every other m-in-a-row game
///
/// The command prints one verdict per board: X WINS, O WINS, DRAW, IN PROGRESS, or ERROR for a
/// board that no game can reach. X starts, turns alternate, and the game ends as soon as a side has
/// m or more in a row.
#[derive(Parser)]
#[command(name = "inarow", version, args_conflicts_with_subcommands = true)]
#[command(max_term_width = HELP_WIDTH, override_usage = USAGE)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,

    #[command(flatten)]
    pub classify: classify::Args,
}

/// Returns the clap definition of the whole command line, with all subcommands and flags.
pub fn clap_command() -> clap::Command {
    Cli::command()
}

/// Changes the top-level help so that it lists the subcommands under several headings. Clap
/// supports only one such heading. So each group of subcommands is rendered as the help of a dummy
/// command, and that text is pasted into the help template.
pub fn with_grouped_subcommands(cli: clap::Command) -> clap::Command {
    let header = *cli.get_styles().get_header();
    let mut built = cli.clone();
    // Building the command adds clap's own `help` subcommand, which is listed under the last
    // heading.
    built.build();
    let width = built.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let entry = |command: &clap::Command| {
        let about = command.get_about().cloned().unwrap_or_default();
        clap::Command::new(format!("{:width$}", command.get_name())).about(about)
    };
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (index, heading) in HEADINGS.iter().enumerate() {
        let belongs =
            |command: &&clap::Command| command.get_display_order().min(HEADINGS.len() - 1) == index;
        let mut group = clap::Command::new("")
            .subcommands(built.get_subcommands().filter(belongs).map(entry))
            .disable_help_subcommand(true)
            .max_term_width(HELP_WIDTH)
            .help_template("{subcommands}");
        template += &format!("\n{header}{heading}:{header:#}\n{}", group.render_help().ansi());
    }
    cli.mut_subcommands(|command| command.hide(true))
        .help_template(template + "\n{all-args}{after-help}")
}

// Clap's `defer` attribute makes it build only the flags of the subcommand that is run, which
// shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Judge boards (the default)
    #[command(display_order = JUDGE)]
    Classify(classify::Args),
    /// Referee recorded games, and review their moves
    #[command(display_order = JUDGE)]
    Replay(replay::Args),
    /// Find who wins with best play, and prove it
    #[command(display_order = PLAY)]
    Solve(solve::Args),
    /// Check a proof that solve wrote
    #[command(display_order = PLAY)]
    Verify(verify::Args),
    /// Play at the console, with a friend or the computer
    #[command(display_order = PLAY)]
    Play(play::Args),
    /// Count the positions that a game can reach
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
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
    /// Write the manual page
    #[command(display_order = SET_UP, after_long_help = manual::MAN_EXAMPLES)]
    Man,
}

impl Command {
    /// Returns whether the exit status reports the result of a check, as it does for `verify` or
    /// `--expect`.
    pub fn is_check(&self) -> bool {
        match self {
            Self::Classify(args) => args.report.has_expect(),
            Self::Replay(args) => args.is_check(),
            Self::Solve(args) => args.report.has_expect(),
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
            Self::Completions { shell } => manual::completions(shell, clap_command(), output),
            Self::Man => manual::man(clap_command(), output),
        }
    }
}

#[cfg(all(test, unix))]
#[test]
fn every_subcommand_can_be_suggested() {
    let mut clap_command = clap_command();
    clap_command.build();
    let names: Vec<&str> = clap_command.get_subcommands().map(clap::Command::get_name).collect();
    assert_eq!(names, super::suggest::SUBCOMMANDS);
}
