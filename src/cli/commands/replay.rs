//! `inarow replay`: referees recorded games.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use inarow::internals::Replay;
use inarow::{Solver, Turn};

use crate::cli::choice::{Choice, RelativeFlags};
use crate::cli::flags::{BudgetFlags, GameFlags, Usual, second_for_each, sides, without_input};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::report::{Judged, Origin, ReportFlags, Reporter};
use crate::cli::status::Status;

const EXAMPLES: &str = "\
A record is one `row column` a line, Gomoku notation such as `h8i9j10`, or a
Gomocup .psq file, whose header overrides --size. A move on a taken point, off
the board or after the end makes the verdict ERROR. In a box a point has a
number for each side, and in morris a stone moves by `row column row column`.

Examples:
  echo h8i9h9i10h10i11h11i12h12 | inarow replay --explain
  inarow replay --expect legal games/*.psq
  inarow replay --review o --time 0.5 game.psq
  inarow replay --board game.psq > position.in";

#[derive(clap::Args)]
#[command(mut_arg("time", second_for_each("position of a review")))]
#[command(after_long_help = EXAMPLES, mut_args(without_input(Usual::Gomoku)))]
pub struct Args {
    /// Records, one game each; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    relative: RelativeFlags,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Write the final position as an `n m` case, not the verdict
    #[arg(long, group = "detail")]
    board: bool,

    /// Exit with 1 if this side threw a result away: x, o or both
    ///
    /// It names each move that provably worsened the side's result, and a better one.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = sides(), conflicts_with = "board")]
    pub review: Option<Turn>,

    #[command(flatten)]
    budget: BudgetFlags,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let choice = Choice::new(&args.game, &args.relative)?;
    let sides = choice.sides_or(Usual::Gomoku)?;
    let (mut solver, request, mut found) =
        (Solver::new(), args.budget.request(Duration::from_secs(1)), Status::Done);
    let status = Reporter::new(&args.report, false, output).for_each(
        Input::all(&args.files),
        |input, reporter| {
            input.announce("a game's moves");
            let replay =
                Replay::read(input.require(output)?, sides, |sides| choice.on(sides, None));
            let Replay { game, foul, line } = replay.map_err(|error| input.blame(error))?;
            if game.moves().is_empty() && foul.is_none() {
                // It may be a failed export, which a check must not pass.
                ensure!(
                    !args.report.expects() && args.review.is_none(),
                    "{input}:1:1: the record has no moves"
                );
                output.report(format_args!("{input}: warning: the record has no moves"))?;
            }
            let (board, variant) = (game.board(), game.variant());
            let judged = Judged {
                input,
                case: 1,
                line,
                board,
                variant,
                judgment: &game.judgment(),
                origin: Origin::Record(foul.as_ref()),
            };
            if let Some(sides) = args.review {
                output.flush()?;
                let review = solver
                    .review(&game, sides, &request)
                    .map_err(|error| anyhow!("{input}: {error}"))?;
                if !review.mistakes.is_empty() {
                    found = Status::Failed;
                }
                return Ok(reporter.write_reviewed(&judged, &review)?);
            }
            if !args.board {
                return Ok(reporter.write(&judged)?);
            }
            write!(output, "{} {}\n{board}", variant.sides(), variant.rules().win_length())?;
            if let Some(foul) = &foul {
                let (line, number, error) = (foul.line, foul.number, foul.error);
                output.report(format_args!(
                    "{input}:{line}: warning: the position stops before move {number}: {error}"
                ))?;
            }
            Ok(reporter.expect(&judged)?)
        },
    )?;
    Ok(status.max(found))
}
