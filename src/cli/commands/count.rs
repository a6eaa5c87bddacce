//! Implements `inarow count`, which counts the positions that a game can reach.

use std::time::Duration;

use anyhow::Result;
use inarow::Verdict;
use inarow::internals::Census;

use crate::cli::choice::GameChoice;
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::short_help;
use crate::cli::status::Status;

const SHORT_HELP_FLAGS: &[&str] = &["size", "win_length", "rule", "json"];

const SHORT_HELP_EXAMPLES: &[&str] =
    &["inarow count", "inarow count --size 4 -m 3", "inarow count --size 4 --rule connect-four"];

const LONG_HELP_FOOTER: &str = "\
The command counts the reachable positions for each verdict, their total, and
their total up to rotation and reflection. It also counts the complete games.
The board may have at most 16 cells. Under gravity, the only symmetry is the
mirror image.

Examples:
  inarow count
  inarow count --size 4 -m 3 --json
  inarow count --rule gravity --size 4
  inarow count --rule morris";

/// How long counting runs before a progress line appears.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags<Self>,

    /// Write the counts as one JSON object
    #[arg(long, help_heading = heading::OUTPUT)]
    json: bool,
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 3;
    const READS_BOARDS: bool = false;
    const EXAMPLE_BOX: &str = "2x2x3";
}

#[derive(serde::Serialize)]
struct Totals {
    x_wins: u64,
    o_wins: u64,
    draw: u64,
    in_progress: u64,
    positions: u64,
    up_to_symmetry: u64,
    games: Option<u64>,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let variant = GameChoice::new(&args.game)?.variant_on_default_board()?;
    let cells = variant.sides().stacked().cells();
    let progress = Progress::with_delay(PROGRESS_DELAY);
    let census = Census::take(&variant, |stones| {
        progress.show(|_| format!("counting positions with {stones} of {cells} stones"));
    });
    progress.restart();
    let census = census?;

    let [x_wins, o_wins, draw, in_progress] = census.by_verdict;
    let positions = census.positions();
    let Census { up_to_symmetry, games, .. } = census;
    if args.json {
        let totals = Totals { x_wins, o_wins, draw, in_progress, positions, up_to_symmetry, games };
        output.write_json(&totals)?;
    } else {
        let by_verdict = Verdict::ALL.map(Verdict::as_str).into_iter().zip(census.by_verdict);
        let totals = [("positions", positions), ("up to symmetry", up_to_symmetry)];
        let totals = totals.into_iter().chain(games.map(|games| ("games", games)));
        let width = games.unwrap_or(0).max(positions).to_string().len();
        for (label, number) in by_verdict.chain(totals) {
            writeln!(output, "{label:<15} {number:>width$}")?;
        }
    }
    Ok(Status::Done)
}
