//! Implements `inarow solve`, which finds who wins with best play.

mod pool;
mod read_ahead;
mod side_by_side;

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use inarow::{Board, Case, Position, Request, Solution, Solver, Variant};

use crate::cli::atomic_file;
use crate::cli::cases::CaseReader;
use crate::cli::choice::GameChoice;
use crate::cli::flags::{BudgetDefaults, BudgetFlags, MarksFlag};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::{Progress, SOLVER_PROGRESS_DELAY};
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::solved::Solved;
use crate::cli::report::{Detail, Judged, ReportFlags, Reporter, case_name};
use crate::cli::short_help;
use crate::cli::status::Status;
use pool::Pool;

const SHORT_HELP_FLAGS: &[&str] =
    &["empty", "size", "win_length", "rule", "explain", "json", "all", "proof", "time", "threads"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "echo X../.O./... | inarow solve --explain --all",
    "inarow solve --empty --size 5 -m 4 --proof draw.proof",
];

const LONG_HELP_FOOTER: &str = "\
The command reads boards as classify does. For each board it prints the result
with best play: X WINS, O WINS or DRAW. It prints ERROR if no game reaches the
board, and UNKNOWN if it could not prove a result within the budget.

Exit status:
  0  Everything that was requested was found.
  1  A budget ran out, or a requested check, such as --expect, failed.
  2  The input is unreadable or malformed, the usage is wrong, or a write
     failed.

Examples:
  echo X../.O./... | inarow solve --explain --all
  inarow solve --rule gravity --shortest --json position.txt
  inarow solve --rule renju --as-is --to-move o --explain puzzle.txt
  inarow solve --threads auto --time 10 boards.txt
  inarow solve --empty --size 6 -m 4 --shortest --json
  inarow solve --empty --size 6 --shape Y5 --proof y5.proof";

const TO_MOVE_LONG_HELP: &str = "\
The side to move, if the board does not tell: x or o

With --as-is, this flag always applies. Without --as-is, it is an error if it contradicts the \
numbers of stones. In morris with all stones placed, the default is the side that started.";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_arg("to_move", |arg| arg.long_help(TO_MOVE_LONG_HELP)))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// Files of boards; `-` or no file means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Solve the empty board of the given --size
    #[arg(long, conflicts_with = "files", help_heading = heading::READING)]
    empty: bool,

    #[command(flatten)]
    game: GameFlags<Self>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    marks: MarksFlag,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Add every move's value to --explain or --json
    #[arg(long, requires = "detail", help_heading = heading::OUTPUT)]
    all: bool,

    /// Add the length of the win to --explain or --json
    #[arg(long, requires = "detail", help_heading = heading::OUTPUT)]
    shortest: bool,

    /// Write a proof for a single board, which verify can check
    ///
    /// If FILE is `-`, the proof goes to standard output in place of the result.
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    proof: Option<PathBuf>,

    /// Use only versions 1 and 2 of the proof format, for an older checker
    ///
    /// Without this flag, a long search in freestyle writes `lift` steps, which need version 3. The
    /// search is slower without those steps.
    #[arg(long, requires = "proof", help_heading = heading::OUTPUT)]
    no_lifts: bool,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
}

impl BudgetDefaults for Args {
    const BUDGET_UNIT: &str = "board";
    const DEFAULT_TIME: Duration = Duration::from_secs(60);
}

/// The solver's results are cached for boards of at most this many cells. Such boards have so few
/// positions that a long input is bound to repeat them.
const MAX_CACHED_CELLS: usize = 9;

/// The state of one `solve` command, shared by all of its boards.
struct SolveRun<'a> {
    args: &'a Args,
    request: Request,
    solver: Solver,
    progress: Progress,
    /// The solver's results for the very small boards seen so far. The cache is cleared whenever
    /// the board size or the rules change.
    cache: HashMap<Board, Rc<Solution>>,
    /// The game (the board size and the rules) of the boards whose results are in the cache.
    cached_variant: Option<Variant>,
    status: Status,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    args.report.reject_expect_recorded()?;
    // Without `--as-is`, `solve` fails if `--to-move` contradicts the stone counts, and it checks
    // that itself. So the flag is not passed to `CaseReader`, which would only print a warning.
    let to_move = args.puzzle.to_move.filter(|_| args.puzzle.as_is);
    let choice = GameChoice::new(&args.game)?.with_puzzle(PuzzleFlags { to_move, ..args.puzzle });
    let mut solving = SolveRun::new(args);
    let mut inputs: Vec<Input<'_>> = Input::all(&args.files).collect();
    if let Some(path) = &args.proof {
        ensure!(inputs.len() == 1, "--proof is for one board, and there are several files");
        let has_details = args.report.has_details();
        ensure!(
            !(args.writes_proof_to_stdout() && has_details),
            "--proof - leaves no room for other output"
        );
        atomic_file::check_writable(path, (!args.empty).then_some(inputs[0]))?;
    }
    let empty = args.empty.then(|| empty_case(&choice.variant_on_default_board()?)).transpose()?;
    if args.empty {
        inputs = vec![Input("<empty>".as_ref())];
    }
    let boards = &mut CaseReader::new(choice, &args.marks, args.report.doubtful_input(), output);
    boards.needs_turn = true;
    let reporter = Reporter::new(&args.report, Detail::Evidence, output);
    let status = reporter.for_each(inputs.into_iter(), |input, reporter| {
        if let Some(case) = &empty {
            return solving.solve_and_write(case, boards, input, reporter, None);
        }
        if args.proof.is_some() {
            let case = boards.only_case(boards.open(input)?, input, "--proof")?;
            return solving.solve_and_write(&case, boards, input, reporter, None);
        }
        if solving.request.threads > 1 {
            return solving.solve_in_parallel(boards, input, reporter);
        }
        boards.for_each(boards.open(input)?, input, |case, boards| {
            solving.solve_and_write(case, boards, input, reporter, None)
        })
    })?;
    Ok(status.max(solving.status))
}

impl Args {
    /// Returns whether `--proof -` sends the proof to stdout, in place of the usual output.
    fn writes_proof_to_stdout(&self) -> bool {
        self.proof.as_ref().is_some_and(|path| path == "-")
    }
}

fn empty_case(variant: &Variant) -> Result<Case> {
    let size = variant.sides().stacked();
    ensure!(
        size.cells() <= Solver::MAX_CELLS,
        "a board may have {} cells to be solved",
        Solver::MAX_CELLS
    );
    let mut case = Case::new(Board::new(size), variant.rules());
    case.sides = variant.sides();
    Ok(case)
}

impl<'a> SolveRun<'a> {
    fn new(args: &'a Args) -> Self {
        let mut request = args.budget.request();
        request.options = args.all;
        request.shortest = args.shortest;
        request.line = args.report.explain;
        request.proof = args.proof.is_some();
        request.guess = args.report.has_details();
        request.lifts = !args.no_lifts;
        let progress = Progress::with_delay(SOLVER_PROGRESS_DELAY);
        let solver = progress.solver();
        Self {
            args,
            request,
            solver,
            progress,
            cache: HashMap::new(),
            cached_variant: None,
            status: Status::Done,
        }
    }

    /// Solves `case`, and writes the result and any proof. If a worker thread of `pool` is already
    /// solving the case, that thread's result is used.
    fn solve_and_write(
        &mut self,
        case: &Case,
        boards: &mut CaseReader<'_>,
        input: Input<'_>,
        reporter: &mut Reporter<'_>,
        pool: Option<&mut Pool>,
    ) -> Result<()> {
        let output = reporter.output;
        let name = || case_name(input, case.number, case.line);
        let with_case_name = |error: anyhow::Error| anyhow!("{}: {error}", name());
        let (variant, judgment) = boards.judge(case, input)?;
        let position = self.position_to_solve(case, variant).map_err(with_case_name)?;
        let solution =
            position.as_ref().map(|position| self.solve(position, case.number, pool, output));
        let solution = solution.transpose().map_err(with_case_name)?;
        let solved = Solved {
            judged: Judged::case(input, case, variant, &judgment),
            position: position.as_ref(),
            solution: solution.as_deref(),
            request: &self.request,
        };
        if !self.args.writes_proof_to_stdout() {
            reporter.write_solved(&solved)?;
        }
        reporter.check_expected_solution(&solved)?;
        if solved.is_incomplete() {
            self.status = Status::Failed;
            if let Some(cause) = solved.incomplete_reason() {
                output.report(format_args!("{}: {cause}", name()))?;
            }
        }
        match (&self.args.proof, solved.solution.and_then(|solution| solution.proof.as_ref())) {
            (Some(path), Some(proof)) => atomic_file::write(path, proof, output)?,
            (Some(_), None) => output.report(format_args!("{}: no proof was written", name()))?,
            (None, _) => {}
        }
        Ok(())
    }

    /// Returns the position to solve, with `--to-move` applied, or `None` if the board's verdict is
    /// `ERROR`. Fails if `--to-move` contradicts the stone counts.
    fn position_to_solve(&self, case: &Case, variant: &Variant) -> Result<Option<Position>> {
        let Ok(position) = Position::from_board(case.board.clone(), variant.clone()) else {
            return Ok(None);
        };
        match self.args.puzzle.to_move.zip(position.to_move()) {
            Some((wanted, mover)) => {
                let error_message =
                    || format!("--to-move says {wanted}, but the stones say that {mover} moves");
                position.with_to_move(wanted).with_context(error_message).map(Some)
            }
            None => Ok(Some(position)),
        }
    }

    /// Returns the solution of `position` from the cache or from `pool`, or else searches for it.
    fn solve(
        &mut self,
        position: &Position,
        case: u64,
        pool: Option<&mut Pool>,
        output: &Output,
    ) -> Result<Rc<Solution>> {
        let board = position.board();
        let is_small = board.size().cells() <= MAX_CACHED_CELLS;
        if self.cached_variant.as_ref() != Some(position.variant()) {
            self.cached_variant = Some(position.variant().clone());
            self.cache = HashMap::new();
        }
        if let Some(solution) = self.cache.get(board) {
            return Ok(Rc::clone(solution));
        }
        if !is_small {
            // Show the earlier results before a search that may be long. If the flush fails, the
            // next write or flush reports the error.
            let _ = output.flush();
        }
        let solution =
            self.progress.during(|| match pool.and_then(|pool| pool.take(case, &self.progress)) {
                Some(solution) => Ok(solution),
                None => self.solver.solve(position, &self.request),
            });
        let solution = Rc::new(solution?);
        if is_small {
            self.cache.insert(board.clone(), Rc::clone(&solution));
        }
        Ok(solution)
    }
}
