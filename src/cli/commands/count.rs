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

#[derive(serde::Serialize)]
struct Totals {
    x_wins: u64,
    o_wins: u64,
    draw: u64,
    in_progress: u64,
    positions: u64,
    up_to_symmetry: u64,
    games: u64,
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

    let [x_wins, o_wins, draw, in_progress] = census.by_verdict;
    let (positions, up_to_symmetry, games) =
        (census.positions(), census.up_to_symmetry, census.games);
    if args.json {
        let totals = Totals { x_wins, o_wins, draw, in_progress, positions, up_to_symmetry, games };
        output.write_json(&totals)?;
    } else {
        let by_verdict = Verdict::ALL.map(Verdict::as_str).into_iter().zip(census.by_verdict);
        let totals =
            [("positions", positions), ("up to symmetry", up_to_symmetry), ("games", games)];
        let width = games.max(positions).to_string().len();
        for (label, number) in by_verdict.chain(totals) {
            writeln!(output, "{label:<15} {number:>width$}")?;
        }
    }
    Ok(Status::Done)
}
