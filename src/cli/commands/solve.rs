//! `inarow solve`: who wins with best play.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use inarow::{Board, Case, Player, Position, Request, Solution, Solver, Turn, Variant};

use crate::cli::cases::Boards;
use crate::cli::choice::{Choice, RelativeFlags};
use crate::cli::flags::{BudgetFlags, GameFlags, MarksFlag, Usual, starter};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::report::solved::Solved;
use crate::cli::report::{Judged, ReportFlags, Reporter, case_name};
use crate::cli::status::Status;
use crate::cli::whole_file;

const EXAMPLES: &str = "\
Reads boards as classify does, and prints X WINS, O WINS or DRAW for best play
from each, or ERROR. It prints only what it has proved, and otherwise UNKNOWN.

Exit status:
  0  done
  1  a budget ran out, or a check that was asked for failed
  2  unreadable or malformed input, bad usage, or a failed write

Examples:
  echo X../.O./... | inarow solve --explain --all
  inarow solve --empty --size 6 -m 4 --shortest --json
  inarow solve --empty --size 6 --shape Y5 --proof y5.proof";

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Args {
    /// Files of boards; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Solve the empty board of --size
    #[arg(long, conflicts_with = "files", help_heading = heading::READING)]
    empty: bool,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    relative: RelativeFlags,

    /// In morris, who moves once all stones are down: x or o
    ///
    /// By default, the side that started.
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = starter(&[Turn::X, Turn::O]), help_heading = heading::GAME)]
    to_move: Option<Turn>,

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
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    proof: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags,
}

/// A search that is done by then shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// So few cells have so few positions that a long input must repeat them.
const RECALLED_CELLS: usize = 9;

struct Solving<'a> {
    args: &'a Args,
    request: Request,
    solver: Solver,
    progress: Progress,
    /// The solutions so far of one very small game.
    recalled: (Option<Variant>, HashMap<Board, Rc<Solution>>),
    status: Status,
}

pub fn run(args: &Args, grammar: fn() -> clap::Command, output: &Output) -> Result<Status> {
    let (choice, mut solving) = (Choice::new(&args.game, &args.relative)?, Solving::new(args));
    if let Some(path) = &args.proof {
        ensure!(args.files.len() <= 1, "--proof is for one board, and there are several files");
        whole_file::check(path, args.files.first())
            .map_err(|error| anyhow!("{}: {error}", Input(path)))?;
    }
    let empty = args.empty.then(|| choice.on_usual_board(Usual::TicTacToe)).transpose()?;
    let boards = &mut Boards {
        choice,
        marks: &args.marks,
        strict: args.report.expects(),
        grammar,
        output,
        last_game: None,
    };
    let inputs: Vec<Input<'_>> = if args.empty {
        vec![Input("<empty>".as_ref())]
    } else {
        Input::all(&args.files).collect()
    };
    let status = Reporter::new(&args.report, false, output).for_each(
        inputs.into_iter(),
        |input, reporter| {
            if let Some(variant) = &empty {
                let size = variant.sides().stacked();
                ensure!(
                    size.cells() <= Solver::MAX_CELLS,
                    "a board may have {} cells to be solved",
                    Solver::MAX_CELLS
                );
                return solving.write(
                    &Case::new(Board::new(size), variant.rules()),
                    variant,
                    input,
                    reporter,
                );
            }
            let mut reader = boards.open(input)?;
            while let Some(case) = boards.next(&mut reader, input)? {
                if args.proof.is_some()
                    && let Some(second) = boards.next(&mut reader, input)?
                {
                    return Err(anyhow!(
                        "{input}:{}:1: --proof is for one board, and a second starts here",
                        second.line
                    ));
                }
                solving.write(&case, boards.game_of(&case, input)?, input, reporter)?;
            }
            Ok(())
        },
    )?;
    Ok(status.max(solving.status))
}

impl<'a> Solving<'a> {
    fn new(args: &'a Args) -> Self {
        let mut request = args.budget.request(Duration::from_secs(60));
        (request.options, request.shortest) = (args.all, args.shortest);
        (request.line, request.proof) = (args.report.explain, args.proof.is_some());
        let progress = Progress::after(PATIENCE);
        let line = progress.clone();
        let solver = Solver::new().with_progress(move |nodes| {
            let millions = nodes as f64 / 1e6;
            line.show(|time| {
                format!("solving: {millions:.1} million positions in {} s", time.as_secs())
            });
        });
        Self { args, request, solver, progress, recalled: Default::default(), status: Status::Done }
    }

    fn write(
        &mut self,
        case: &Case,
        variant: &Variant,
        input: Input<'_>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let (name, output) = (|| case_name(input, case.number, case.line), reporter.output);
        let position = self
            .position(case, variant)
            .with_context(name)
            .map_err(|error| anyhow!("{error:#}"))?;
        let solution = match &position {
            Some(position) => {
                Some(self.solve(position, output).map_err(|error| anyhow!("{}: {error}", name()))?)
            }
            None => None,
        };
        let judgment = variant.judge(&case.board);
        let judged = Judged::case(input, case, variant, &judgment);
        let solved = Solved {
            judged,
            position: position.as_ref(),
            solution: solution.as_deref(),
            request: &self.request,
        };
        reporter.write_solved(&solved)?;
        if solved.is_incomplete() {
            self.status = Status::Failed;
            let is_memory = solution.as_ref().is_some_and(|it| it.out_of_memory);
            match (is_memory, solved.value()) {
                (true, _) => output.report(format_args!(
                    "{}: out of memory: the search needs more than --memory or the system gives",
                    name()
                ))?,
                (false, Some(_)) => output.report(format_args!(
                    "{}: the budget ran out before all that was asked for",
                    name()
                ))?,
                (false, None) => {}
            }
        }
        match (&self.args.proof, solution.as_ref().and_then(|it| it.proof.as_ref())) {
            (Some(path), Some(proof)) => {
                output.flush()?;
                whole_file::write(path, proof).map_err(|error| anyhow!("{}: {error}", Input(path)))
            }
            (Some(path), None) => Ok(output
                .report(format_args!("{}: not written, as nothing was proved", Input(path)))?),
            (None, _) => Ok(()),
        }
    }

    /// None for an impossible board.
    fn position(&self, case: &Case, variant: &Variant) -> Result<Option<Position>> {
        let Ok(position) = Position::from_board(case.board.clone(), variant.clone()) else {
            return Ok(None);
        };
        let wanted =
            self.args.to_move.map(|turn| if turn == Turn::O { Player::O } else { Player::X });
        match wanted.zip(position.to_move()) {
            Some((wanted, mover)) => {
                let refusal =
                    || format!("--to-move says {wanted}, but the stones say that {mover} moves");
                position.with_to_move(wanted).with_context(refusal).map(Some)
            }
            None => Ok(Some(position)),
        }
    }

    fn solve(&mut self, position: &Position, output: &Output) -> Result<Rc<Solution>> {
        let (board, (game, recalled)) = (position.board(), &mut self.recalled);
        let is_small = board.size().cells() <= RECALLED_CELLS;
        if game.as_ref() != Some(position.variant()) {
            (*game, *recalled) = (Some(position.variant().clone()), HashMap::new());
        }
        if let Some(solution) = recalled.get(board) {
            return Ok(Rc::clone(solution));
        }
        if !is_small {
            // A failed write shows again at the next.
            let _ = output.flush();
        }
        self.progress.restart();
        let solution = self.solver.solve(position, &self.request);
        self.progress.restart();
        let solution = Rc::new(solution?);
        if is_small {
            recalled.insert(board.clone(), Rc::clone(&solution));
        }
        Ok(solution)
    }
}
