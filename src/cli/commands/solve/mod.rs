//! `inarow solve`: who wins with best play.

mod pool;
mod read_ahead;
mod side_by_side;

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use inarow::{Board, Case, Position, Request, Solution, Solver, Variant};

use crate::cli::cases::Boards;
use crate::cli::choice::Choice;
use crate::cli::flags::{BudgetFlags, MarksFlag, Searching};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::{PATIENCE, Progress};
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::solved::Solved;
use crate::cli::report::{Detail, Judged, ReportFlags, Reporter, case_name};
use crate::cli::short_help;
use crate::cli::status::Status;
use crate::cli::whole_file;
use pool::Pool;

const SHORT_HELP_FLAGS: &[&str] =
    &["empty", "size", "win_length", "rule", "explain", "json", "all", "proof", "time", "threads"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "echo X../.O./... | inarow solve --explain --all",
    "inarow solve --empty --size 5 -m 4 --proof draw.proof",
];

const LONG_HELP_FOOTER: &str = "\
Reads boards as classify does, and prints X WINS, O WINS or DRAW for best play
from each, or ERROR. It prints only what it has proved, and otherwise UNKNOWN.

Exit status:
  0  done
  1  a budget ran out, or a check that was asked for failed
  2  unreadable or malformed input, bad usage, or a failed write

Examples:
  echo X../.O./... | inarow solve --explain --all
  inarow solve --rule gravity --shortest --json position.txt
  inarow solve --rule renju --as-is --to-move o --explain puzzle.txt
  inarow solve --threads auto --time 10 boards.txt
  inarow solve --empty --size 6 -m 4 --shortest --json
  inarow solve --empty --size 6 --shape Y5 --proof y5.proof";

const TO_MOVE: &str = "\
Who moves, where the stones leave that open: x or o

Under --as-is it always holds. In morris with all stones down, the default is the side that started. \
One that contradicts the counts is refused.";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(mut_arg("to_move", |arg| arg.long_help(TO_MOVE)))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// Files of boards; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Solve the empty board of --size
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

    /// Write the proof for one board, which verify checks
    ///
    /// With `-`, the proof is the output.
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    proof: Option<PathBuf>,

    /// Keep the proof to versions 1 and 2, for an older checker
    ///
    /// A long search in freestyle otherwise writes `lift` steps, which need version 3. Without them it is slower.
    #[arg(long, requires = "proof", help_heading = heading::OUTPUT)]
    no_lifts: bool,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl GameDefaults for Args {
    const USUAL_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
}

impl Searching for Args {
    const SUBJECT: &str = "board";
    const USUAL_TIME: Duration = Duration::from_secs(60);
}

/// So few cells have so few positions that a long input must repeat them.
const MAX_CACHED_CELLS: usize = 9;

struct Solving<'a> {
    args: &'a Args,
    request: Request,
    solver: Solver,
    progress: Progress,
    /// The solutions so far of one very small game.
    cache: (Option<Variant>, HashMap<Board, Rc<Solution>>),
    status: Status,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    args.report.require_boards()?;
    // Without --as-is, a --to-move that contradicts the counts is refused here, and not just warned about.
    let to_move = args.puzzle.to_move.filter(|_| args.puzzle.as_is);
    let choice = Choice::new(&args.game)?.with_puzzle(PuzzleFlags { to_move, ..args.puzzle });
    let mut solving = Solving::new(args);
    let mut inputs: Vec<Input<'_>> = Input::all(&args.files).collect();
    if let Some(path) = &args.proof {
        ensure!(inputs.len() == 1, "--proof is for one board, and there are several files");
        let has_details = args.report.has_details();
        ensure!(
            !(args.is_proof_alone() && has_details),
            "--proof - leaves no room for other output"
        );
        whole_file::check(path, (!args.empty).then_some(inputs[0]))?;
    }
    let empty = args.empty.then(|| empty_case(&choice.on_usual_board()?)).transpose()?;
    if args.empty {
        inputs = vec![Input("<empty>".as_ref())];
    }
    let boards = &mut Boards::new(choice, &args.marks, args.report.doubts(), output);
    boards.needs_turn = true;
    let reporter = Reporter::new(&args.report, Detail::Evidence, output);
    let status = reporter.for_each(inputs.into_iter(), |input, reporter| {
        if let Some(case) = &empty {
            return solving.write(case, boards, input, reporter, None);
        }
        if args.proof.is_some() {
            let case = boards.only(boards.open(input)?, input, "--proof")?;
            return solving.write(&case, boards, input, reporter, None);
        }
        if solving.request.threads > 1 {
            return solving.write_side_by_side(boards, input, reporter);
        }
        boards.for_each(boards.open(input)?, input, |case, boards| {
            solving.write(case, boards, input, reporter, None)
        })
    })?;
    Ok(status.max(solving.status))
}

impl Args {
    fn is_proof_alone(&self) -> bool {
        self.proof.as_ref().is_some_and(|path| path == "-")
    }
}

fn empty_case(variant: &Variant) -> Result<Case> {
    let (size, most) = (variant.sides().stacked(), Solver::MAX_CELLS);
    ensure!(size.cells() <= most, "a board may have {most} cells to be solved");
    let mut case = Case::new(Board::new(size), variant.rules());
    case.sides = variant.sides();
    Ok(case)
}

impl<'a> Solving<'a> {
    fn new(args: &'a Args) -> Self {
        let mut request = args.budget.request();
        (request.options, request.shortest) = (args.all, args.shortest);
        (request.line, request.proof) = (args.report.explain, args.proof.is_some());
        (request.guess, request.lifts) = (args.report.has_details(), !args.no_lifts);
        let progress = Progress::after(PATIENCE);
        let solver = progress.solver();
        Self { args, request, solver, progress, cache: Default::default(), status: Status::Done }
    }

    /// Writes the solution of `case`, which the `pool` may have.
    fn write(
        &mut self,
        case: &Case,
        boards: &mut Boards<'_>,
        input: Input<'_>,
        reporter: &mut Reporter<'_>,
        pool: Option<&mut Pool>,
    ) -> Result<()> {
        let (name, output) = (|| case_name(input, case.number, case.line), reporter.output);
        let blame = |error: anyhow::Error| anyhow!("{}: {error}", name());
        let (variant, judgment) = boards.judge(case, input)?;
        let position = self.position(case, variant).map_err(blame)?;
        let solution =
            position.as_ref().map(|position| self.solve(position, case.number, pool, output));
        let solution = solution.transpose().map_err(blame)?;
        let solved = Solved {
            judged: Judged::case(input, case, variant, &judgment),
            position: position.as_ref(),
            solution: solution.as_deref(),
            request: &self.request,
        };
        if !self.args.is_proof_alone() {
            reporter.write_solved(&solved)?;
        }
        reporter.expect_solved(&solved)?;
        if solved.is_incomplete() {
            self.status = Status::Failed;
            if let Some(cause) = solved.shortfall() {
                output.report(format_args!("{}: {cause}", name()))?;
            }
        }
        match (&self.args.proof, solved.solution.and_then(|it| it.proof.as_ref())) {
            (Some(path), Some(proof)) => whole_file::write(path, proof, output)?,
            (Some(_), None) => output.report(format_args!("{}: no proof was written", name()))?,
            (None, _) => {}
        }
        Ok(())
    }

    /// None for an impossible board.
    fn position(&self, case: &Case, variant: &Variant) -> Result<Option<Position>> {
        let Ok(position) = Position::from_board(case.board.clone(), variant.clone()) else {
            return Ok(None);
        };
        match self.args.puzzle.to_move.zip(position.to_move()) {
            Some((wanted, mover)) => {
                let refusal =
                    || format!("--to-move says {wanted}, but the stones say that {mover} moves");
                position.with_to_move(wanted).with_context(refusal).map(Some)
            }
            None => Ok(Some(position)),
        }
    }

    fn solve(
        &mut self,
        position: &Position,
        case: u64,
        pool: Option<&mut Pool>,
        output: &Output,
    ) -> Result<Rc<Solution>> {
        let (board, (game, cache)) = (position.board(), &mut self.cache);
        let is_small = board.size().cells() <= MAX_CACHED_CELLS;
        if game.as_ref() != Some(position.variant()) {
            (*game, *cache) = (Some(position.variant().clone()), HashMap::new());
        }
        if let Some(solution) = cache.get(board) {
            return Ok(Rc::clone(solution));
        }
        if !is_small {
            // A failed write shows again at the next.
            let _ = output.flush();
        }
        let solution =
            self.progress.during(|| match pool.and_then(|pool| pool.take(case, &self.progress)) {
                Some(solution) => Ok(solution),
                None => self.solver.solve(position, &self.request),
            });
        let solution = Rc::new(solution?);
        if is_small {
            cache.insert(board.clone(), Rc::clone(&solution));
        }
        Ok(solution)
    }
}
