//! `inarow count`: counts a game's positions.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use inarow::Verdict;
use inarow::internals::Census;

use crate::cli::flags::{GameFlags, Usual, without_input};
use crate::cli::output::{Output, progress_line};
use crate::cli::status::Status;

const EXAMPLES: &str = "\
Counts the positions that a game can reach, by verdict, in all and up to
rotation and reflection, and the complete games. The board may have 16 cells.

Examples:
  inarow count
  inarow count --size 4 -m 3 --json";

/// A count that is done by then shows no progress.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES, mut_args(without_input(Usual::TicTacToe)))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,

    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let size = args.game.size_or(Usual::TicTacToe)?;
    let (cells, started, progress) = (size.cells(), Instant::now(), progress_line());
    let census = Census::take(size, args.game.rules_for(size), |stones| {
        if started.elapsed() > PATIENCE {
            progress.set_message(format!("counting positions with {stones} of {cells} stones"));
        }
    });
    drop(progress);
    let census = census.with_context(|| {
        format!("count takes boards of up to {} cells, and this has {cells}", Census::MAX_CELLS)
    })?;

    let by_verdict =
        |key, verdict: Verdict| (key, verdict.as_str(), census.by_verdict[verdict as usize]);
    let figures = [
        by_verdict("x_wins", Verdict::XWins),
        by_verdict("o_wins", Verdict::OWins),
        by_verdict("draw", Verdict::Draw),
        by_verdict("in_progress", Verdict::InProgress),
        ("positions", "positions", census.positions()),
        ("up_to_symmetry", "up to symmetry", census.up_to_symmetry),
        ("games", "games", census.games),
    ];
    if args.json {
        writeln!(
            output,
            "{{{}}}",
            figures.map(|(key, _, number)| format!(r#""{key}":{number}"#)).join(",")
        )?;
    } else {
        let width = census.games.max(census.positions()).to_string().len();
        figures
            .iter()
            .try_for_each(|(_, label, number)| writeln!(output, "{label:<15} {number:>width$}"))?;
    }
    Ok(Status::Done)
}
