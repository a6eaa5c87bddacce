//! Implements `inarow replay`, which referees recorded games.

use std::collections::HashSet;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::ArgGroup;
use inarow::internals::Terms;
use inarow::{IllegalMove, Replay, Replays, Request, Rule, Solver, Turn};

use crate::cli::choice::GameChoice;
use crate::cli::flags::{BudgetDefaults, BudgetFlags, players_parser};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::{Progress, SOLVER_PROGRESS_DELAY};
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
A record can be a list or a table of `row column` moves, Gomoku notation such as
`h8i9` or `1. h8 i9`, a JSON list, PlayOK's PGN, SGF, a Gomocup .psq file, or a
game that `play` has saved. The last four formats state the board size, and may
name the rule. A move on an occupied point, off the board or after the end of
the game makes the verdict ERROR.

In a box such as 4x4x4, a point has a number for each dimension. In morris, a
stone is moved with `row column row column`. Under gravity, a move is a column,
as in `4 4 5 3`, `4453` or `[4,4,5,3]`.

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
#[command(group(
    ArgGroup::new("budgets").args(["time", "nodes", "memory"]).multiple(true).requires("review")
))]
#[command(mut_arg("expect", offer_recorded))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// Files of recorded games; `-` or no file means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameFlags<Self>,

    /// Read each line as a separate game
    ///
    /// A line may start with the game's result: black, white, draw or unknown.
    #[arg(long, help_heading = heading::READING)]
    lines: bool,

    /// Count rows and columns from 0
    ///
    /// Text output then counts from 0 too, but JSON output still counts from 1. This flag does not
    /// change how SGF and .psq files are read.
    #[arg(long, help_heading = heading::READING)]
    from_zero: bool,

    /// Stop each game after move N
    #[arg(long, value_name = "N", help_heading = heading::READING)]
    until: Option<usize>,

    /// Print UNREADABLE for a game that cannot be read, and continue
    ///
    /// The error message goes to standard error, and the exit status is 2.
    #[arg(long, help_heading = heading::READING)]
    keep_going: bool,

    #[command(flatten)]
    report: ReportFlags,

    /// Write the final position as an `n m` case instead of the verdict
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    board: bool,

    /// Review a side's moves, and exit with 1 on a mistake: x, o or both
    ///
    /// A mistake is a move that provably worsened the side's result. The review lists each mistake
    /// with a better move, and the moves that allowed a proved win. It also says from which move on
    /// a win is proved, and gives a winning line.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = players_parser(), conflicts_with = "board")]
    #[arg(help_heading = heading::OUTPUT)]
    review: Option<Turn>,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl Args {
    /// Returns whether `--expect` or `--review` is given, so that the exit status reports the
    /// result of a check.
    pub fn is_check(&self) -> bool {
        self.report.has_expect() || self.review.is_some()
    }
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 15;
    const READS_BOARDS: bool = false;
}

impl BudgetDefaults for Args {
    const BUDGET_UNIT: &str = "position of a review";
    const DEFAULT_TIME: Duration = Duration::from_secs(1);
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let choice = GameChoice::new(&args.game)?;
    let mut reviewer = args.review.map(|sides| Reviewer::new(args, sides));
    let mut review_status = Status::Done;
    let mut rules_warned_about = HashSet::new();
    let reporter = Reporter::new(&args.report, Detail::Evidence, output);
    let status = reporter.for_each(Input::all(&args.files), |input, reporter| {
        input.prompt_if_terminal("a game's moves");
        let replays = record_reader(args, input.open_or_fail(output)?, &choice);
        for (case, replay) in (1..).zip(replays) {
            let replay = match replay {
                Ok(replay) if replay.length == 0 && args.is_check() => {
                    // A record without moves may come from a failed export, so it must not pass
                    // `--expect` or `--review`.
                    let line = if case > 1 { replay.line } else { 1 };
                    let message = format!("{input}:{line}:1: {NO_MOVES}");
                    handle_unreadable(args, reporter, (input, case, line), NO_MOVES, message)?;
                    continue;
                }
                Ok(replay) => replay,
                Err(error) if error.io_error().is_some() => return Err(input.read_error(error)),
                Err(error) => {
                    let message = format!("{input}:{error}");
                    handle_unreadable(
                        args,
                        reporter,
                        (input, case, error.line()),
                        error.cause(),
                        message,
                    )?;
                    continue;
                }
            };
            let judgment = replay.position.judgment();
            let judged = Judged::game(input, case, &replay, &judgment);
            report_record_warnings(&judged, &replay, output)?;
            match &mut reviewer {
                Some(reviewer) => {
                    review_status =
                        review_status.max(reviewer.review_and_write(&judged, &replay, reporter)?)
                }
                None if args.board => write_board(&judged, &mut rules_warned_about, reporter)?,
                None => reporter.write(&judged)?,
            }
        }
        Ok(())
    })?;
    Ok(status.max(review_status))
}

fn record_reader<R: Read>(args: &Args, source: R, choice: &GameChoice) -> Replays<R> {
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

/// Handles a recorded game that cannot be read. With `--keep-going`, the game is reported as
/// unreadable, so that the caller can go on to the next one. Otherwise an error is returned.
fn handle_unreadable(
    args: &Args,
    reporter: &mut Reporter<'_>,
    (input, case, line): (Input<'_>, u64, u64),
    cause: &str,
    message: String,
) -> Result<()> {
    ensure!(args.keep_going, message);
    // Under `--board`, the word `UNREADABLE` would make the output invalid for the program that
    // reads the boards.
    if !args.board {
        reporter.write_unreadable(input, case, line, cause)?;
    }
    Ok(reporter.report_unreadable(message)?)
}

/// Prints the parser's warnings about a record. Also warns if the record has no moves, or if it has
/// an illegal move that might be legal under another flag, such as `--from-zero`.
fn report_record_warnings(judged: &Judged<'_>, replay: &Replay, output: &Output) -> Result<()> {
    let &Judged { input, case, line, .. } = judged;
    input.report_warnings(&replay.warnings, output)?;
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

/// Writes the game's final board with an `n m` header, for `--board`. That format cannot show the
/// rule, a pass or an illegal move, so a warning is printed if any of these matters. The warning
/// about a rule is printed only once for each rule.
fn write_board(
    judged: &Judged<'_>,
    rules_warned_about: &mut HashSet<Rule>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let &Judged { input, board, variant, .. } = judged;
    let output = reporter.output;
    write!(output, "{} {}\n{board}", variant.sides(), variant.rules().win_length())?;
    if variant.depends_on_move_order() && rules_warned_about.insert(variant.rule()) {
        output.report(format_args!(
            "{input}:{}: warning: a case does not name its rule, so judge it with `--rule {}`",
            judged.line,
            variant.rule()
        ))?;
    }
    if let Some(game) =
        judged.replay.map(|replay| &replay.position).filter(|game| game.has_passes())
    {
        let mover = game.to_move().map(|player| format!(" --to-move {player}").to_lowercase());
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
    Ok(reporter.check_expected(judged)?)
}

/// The solver and the settings for `--review`, shared by all games that the command reviews.
struct Reviewer {
    sides: Turn,
    request: Request,
    solver: Solver,
    progress: Progress,
}

impl Reviewer {
    fn new(args: &Args, sides: Turn) -> Self {
        let request = args.budget.request();
        let progress = Progress::with_delay(SOLVER_PROGRESS_DELAY);
        Self { sides, request, solver: progress.solver(), progress }
    }

    /// Reviews one game and writes the findings. Returns `Status::Failed` if a reviewed side made a
    /// mistake.
    fn review_and_write(
        &mut self,
        judged: &Judged<'_>,
        Replay { position, .. }: &Replay,
        reporter: &mut Reporter<'_>,
    ) -> Result<Status> {
        let input = judged.input;
        let Self { sides, request, solver, progress } = self;
        reporter.output.flush()?;
        let review = progress.during(|| solver.review(position, *sides, request));
        let review = review.map_err(|error| anyhow!("{input}: {error}"))?;
        reporter.write_reviewed(judged, position, &review)?;
        Ok(if review.mistakes.is_empty() { Status::Done } else { Status::Failed })
    }
}
