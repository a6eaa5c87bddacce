//! `inarow replay`: referees recorded games.

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::ArgGroup;
use inarow::internals::Terms;
use inarow::{IllegalMove, Replay, Replays, Request, Rule, Solver, Turn};

use crate::cli::choice::Choice;
use crate::cli::flags::{BudgetFlags, Searching, players};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::{PATIENCE, Progress};
use crate::cli::report::{Detail, Judged, ReportFlags, Reporter, offer_recorded};
use crate::cli::short_help;
use crate::cli::status::Status;

const SHORT_HELP_FLAGS: &[&str] =
    &["size", "win_length", "rule", "lines", "explain", "json", "review", "time"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "inarow replay --explain game.sgf",
    "echo b2 b3 a1 c3 a3 | inarow replay --size 3 --review both",
];

const LONG_HELP_FOOTER: &str = "\
A record is a list or a table of `row column`, Gomoku notation such as `h8i9` or
`1. h8 i9`, a JSON list, PlayOK's PGN, SGF, a Gomocup .psq file, or a game that
`play` has saved. The last four give their size, and may name their rule. A move
on a taken point, off the board or after the end makes the verdict ERROR. In a
box a point has a number for each side, and in morris a stone moves by
`row column row column`. Under gravity a move is a column, as in `4 4 5 3`,
`4453` or `[4,4,5,3]`.

Examples:
  echo h8i9h9i10h10i11h11i12h12 | inarow replay --explain
  inarow replay --expect legal games/*.psq
  echo 4453 | inarow replay --rule gravity --explain
  inarow replay --rule renju --lines --keep-going --expect recorded games.txt
  inarow replay --review o --time 0.5 game.psq
  inarow replay --until 20 --board game.psq > position.in";

const NO_MOVES: &str = "the record has no moves";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(group(ArgGroup::new("budgets").args(["time", "nodes", "memory"]).multiple(true).requires("review")))]
#[command(mut_arg("expect", offer_recorded))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// Records of games; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameFlags<Self>,

    /// Read each line as a game of its own
    ///
    /// A line may start with its result: black, white, draw or unknown.
    #[arg(long, help_heading = heading::READING)]
    lines: bool,

    /// Count rows and columns from 0
    ///
    /// Text output counts from 0 too. JSON output does not, and SGF and .psq are read by their own count.
    #[arg(long, help_heading = heading::READING)]
    from_zero: bool,

    /// Stop each game after move N
    #[arg(long, value_name = "N", help_heading = heading::READING)]
    until: Option<usize>,

    /// Print UNREADABLE for a game that cannot be read, and go on
    ///
    /// Its message goes to standard error, and the status is 2.
    #[arg(long, help_heading = heading::READING)]
    keep_going: bool,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Write the final position as an `n m` case, not the verdict
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    board: bool,

    /// Exit with 1 if this side threw a result away: x, o or both
    ///
    /// It names each move that provably worsened the side's result, and a better one. It also says from
    /// which move on a win is proved, with a winning line, and names the moves that allowed a proved win.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = players(), conflicts_with = "board", help_heading = heading::OUTPUT)]
    pub review: Option<Turn>,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl Args {
    /// Whether a flag asks for a check, which sets the exit status.
    fn is_check(&self) -> bool {
        self.report.expects() || self.review.is_some()
    }
}

impl GameDefaults for Args {
    const USUAL_SIDE: usize = 15;
    const READS_BOARDS: bool = false;
}

impl Searching for Args {
    const SUBJECT: &str = "position of a review";
    const USUAL_TIME: Duration = Duration::from_secs(1);
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let choice = Choice::new(&args.game)?;
    let (mut reviewer, mut found) =
        (args.review.map(|sides| Reviewer::new(args, sides)), Status::Done);
    let mut rules_warned_about = HashSet::new();
    let reporter = Reporter::new(&args.report, Detail::Evidence, output);
    let status = reporter.for_each(Input::all(&args.files), |input, reporter| {
        input.announce("a game's moves");
        let replays = replays(args, input.require(output)?, &choice);
        for (case, replay) in (1..).zip(replays) {
            let replay = match replay {
                Ok(replay) if replay.length == 0 && args.is_check() => {
                    // It may be a failed export, which a check must not pass.
                    let line = if case > 1 { replay.line } else { 1 };
                    let message = format!("{input}:{line}:1: {NO_MOVES}");
                    refuse(args, reporter, (input, case, line), NO_MOVES, message)?;
                    continue;
                }
                Ok(replay) => replay,
                Err(error) if error.io_error().is_some() => return Err(input.blame(error)),
                Err(error) => {
                    let message = format!("{input}:{error}");
                    refuse(args, reporter, (input, case, error.line()), error.cause(), message)?;
                    continue;
                }
            };
            let judgment = replay.position.judgment();
            let judged = Judged::game(input, case, &replay, &judgment);
            warn(&judged, &replay, output)?;
            match &mut reviewer {
                Some(reviewer) => found = found.max(reviewer.write(&judged, &replay, reporter)?),
                None if args.board => write_board(&judged, &mut rules_warned_about, reporter)?,
                None => reporter.write(&judged)?,
            }
        }
        Ok(())
    })?;
    Ok(status.max(found))
}

fn replays<R: Read>(args: &Args, source: R, choice: &Choice) -> Replays<R> {
    let mut replays = Replays::new(source, choice.options.clone());
    if args.lines {
        replays = replays.one_game_a_line();
    }
    if args.from_zero {
        replays = replays.counting_from_zero();
    }
    if args.keep_going {
        replays = replays.keeping_going();
    }
    replays.until(args.until.unwrap_or(usize::MAX))
}

/// Deals with the game at this input, case and line, which gets no verdict because of `cause`. Without
/// `--keep-going`, the `message` is the error that ends the input.
fn refuse(
    args: &Args,
    reporter: &mut Reporter<'_>,
    (input, case, line): (Input<'_>, u64, u64),
    cause: &str,
    message: String,
) -> Result<()> {
    ensure!(args.keep_going, message);
    // A word among the boards would spoil them for the next program.
    if !args.board {
        reporter.write_unreadable(input, case, line, cause)?;
    }
    Ok(reporter.report_game(message)?)
}

/// Says if the record may not be what was meant.
fn warn(judged: &Judged<'_>, replay: &Replay, output: &Output) -> Result<()> {
    let &Judged { input, case, line, .. } = judged;
    input.warn(&replay.warnings, output)?;
    match &replay.illegal {
        None if replay.length == 0 => {
            let line = if case > 1 { format!(":{line}") } else { String::new() };
            output.report(format_args!("{input}{line}: warning: {NO_MOVES}"))?;
        }
        Some(IllegalMove { advice: Some(advice), line, number, error, .. }) => {
            output.report(format_args!(
                "{input}:{line}: warning: move {number}: {error}; {advice}"
            ))?;
        }
        _ => {}
    }
    Ok(())
}

/// Writes the position as a case in the judge's format. That format cannot name a rule, so the
/// first game under each rule that needs `--rule` gets a warning.
fn write_board(
    judged: &Judged<'_>,
    rules_warned_about: &mut HashSet<Rule>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let (&Judged { input, board, variant, .. }, output) = (judged, reporter.output);
    write!(output, "{} {}\n{board}", variant.sides(), variant.rules().win_length())?;
    if variant.depends_on_move_order() && rules_warned_about.insert(variant.rule()) {
        output.report(format_args!(
            "{input}:{}: warning: a case does not name its rule, so judge it with `--rule {}`",
            judged.line,
            variant.rule()
        ))?;
    }
    if let Some(game) = judged.replay.map(|it| &it.position).filter(|game| game.has_passes()) {
        let mover = game.to_move().map(|it| format!(" --to-move {it}").to_lowercase());
        output.report(format_args!(
            "{input}:{}: warning: a side has passed, so judge this case with `--as-is{}`",
            judged.line,
            mover.unwrap_or_default()
        ))?;
    }
    if let Some(IllegalMove { line, number, error, .. }) = judged.illegal() {
        output.report(format_args!(
            "{input}:{line}: warning: the position stops before move {number}: {error}"
        ))?;
    }
    Ok(reporter.expect(judged)?)
}

struct Reviewer {
    sides: Turn,
    request: Request,
    solver: Solver,
    progress: Progress,
}

impl Reviewer {
    fn new(args: &Args, sides: Turn) -> Self {
        let (request, progress) = (args.budget.request(), Progress::after(PATIENCE));
        Self { sides, request, solver: progress.solver(), progress }
    }

    fn write(
        &mut self,
        judged: &Judged<'_>,
        Replay { position, .. }: &Replay,
        reporter: &mut Reporter<'_>,
    ) -> Result<Status> {
        let (input, Self { sides, request, solver, progress }) = (judged.input, self);
        reporter.output.flush()?;
        let review = progress.during(|| solver.review(position, *sides, request));
        let review = review.map_err(|error| anyhow!("{input}: {error}"))?;
        reporter.write_reviewed(judged, position, &review)?;
        Ok(if review.mistakes.is_empty() { Status::Done } else { Status::Failed })
    }
}
