//! Implements `inarow play`, a game at the console between two people or against the computer.

mod console;
mod messages;
mod save;
mod start;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use inarow::internals::{Command, Notation, Syntax};
use inarow::{MoveError, Position, Request, Solver, Turn, Variant};

use crate::cli::atomic_file;
use crate::cli::colour::Colour;
use crate::cli::flags::{BudgetDefaults, BudgetFlags, MarksFlag, Seed, players_parser};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::names::NotationFormatter;
use crate::cli::report::picture::{Extent, Picture};
use crate::cli::report::why::explain_foul;
use crate::cli::short_help;
use crate::cli::status::Status;
use console::{Console, check_fit, height_hint};
use save::SaveFile;
use start::Start;

const SHORT_HELP_FLAGS: &[&str] =
    &["size", "win_length", "rule", "computer", "from", "save", "time"];

const SHORT_HELP_EXAMPLES: &[&str] =
    &["inarow play --size 3 --computer o", "inarow play --rule connect-four --save game.txt"];

const LONG_HELP_FOOTER: &str = "\
Type a move as `row column` or as `h8`, or type `hint`, `undo`, `help` or
`quit`. The board's labels and all replies use the notation that you typed last.
The last move is drawn as (X), and a winning line as [X]. The last line of
output is the verdict.

In a box such as 4x4x4, a point has a number for each dimension. In morris, a
stone is moved with `row column row column`. Under gravity, a move is a column.

Examples:
  inarow play --computer o
  inarow play --size 4x4x4 --computer x --save game.txt
  inarow play --from game.txt --save game.txt
  inarow play --rule morris-adjacent
  inarow play --rule connect-four --computer o
  inarow play --rule renju --from puzzle.txt --as-is --to-move o
  echo '2 2/1 1/undo/1 3/quit' | inarow play --size 5x6 -m 4";

#[derive(clap::Args)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(group(
    ArgGroup::new("puzzle").args(["as_is", "to_move"]).multiple(true).requires("from")
))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags<Self>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    /// The side that the computer plays: x, o or both
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = players_parser(), help_heading = heading::COMPUTER)]
    computer: Option<Turn>,

    /// The seed for choosing among equal moves: a number, or random
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::COMPUTER)]
    seed: Seed,

    /// Start from the board or the saved game in this file
    #[arg(long, value_name = "FILE", help_heading = heading::READING)]
    from: Option<PathBuf>,

    #[command(flatten)]
    marks: MarksFlag,

    /// Save the game in this file, which replay and --from can read
    ///
    /// The game is saved after every move. If the file holds anything else, it is first copied to
    /// FILE~.
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    save: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 15;
    const READS_BOARDS: bool = false;
}

impl BudgetDefaults for Args {
    const BUDGET_UNIT: &str = "computer move";
    const DEFAULT_TIME: Duration = Duration::from_secs(1);
}

/// A game in progress at the console, with everything needed to draw it, save it and choose the
/// computer's moves.
struct ConsoleGame<'a> {
    args: &'a Args,
    output: &'a Output,
    position: Position,
    /// If `--from` gives a board, `play` makes up a sequence of moves that reaches it. This is the
    /// number of those moves, which cannot be undone.
    setup_moves: usize,
    /// The notation of the last move that was typed, such as `h8` or `8 8`. The picture of the
    /// board and all messages use the same notation.
    notation: Notation,
    save_file: Option<SaveFile<'a>>,
    width: usize,
    solver: Solver,
    request: Request,
    seed: u64,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    ensure!(
        args.save.is_none() || !args.puzzle.as_is && args.puzzle.to_move.is_none(),
        "a saved game starts from the empty board, so --save takes neither --as-is nor --to-move"
    );
    let Start { position, setup_moves, is_resumed, notation } = Start::new(args, output)?;
    let cells = position.board().size().cells();
    ensure!(
        args.computer.is_none() || cells <= Solver::MAX_CELLS,
        "the computer plays on up to {} cells, and this board has {cells}",
        Solver::MAX_CELLS
    );
    let width = check_fit(position.variant().sides())?;
    let solver = Solver::new();
    let request = args.budget.request();
    let seed = args.seed.number();
    let console = &mut Console::open(output)?;
    let notation = notation.unwrap_or_else(|| initial_notation(position.variant(), console));
    let mut game = ConsoleGame {
        args,
        output,
        position,
        setup_moves,
        notation,
        save_file: None,
        width,
        solver,
        request,
        seed,
    };
    if let Some(path) = &args.save {
        game.open_save_file(path, is_resumed)?;
    }
    game.play(console)?;
    // A Renju foul is reported with its move number only if the real move history is known. It is
    // not known if the game started from a board given with `--from`.
    let has_all_moves = setup_moves == 0 && !game.position.variant().is_as_is();
    let number = has_all_moves.then(|| game.position.turns().count());
    let reasons = explain_foul(game.names(), &game.position.judgment(), number).unwrap_or_default();
    writeln!(output, "{reasons}{}", game.position.verdict())?;
    Ok(Status::Done)
}

/// Returns the notation to use until a move is typed. Gomoku at a terminal starts with letters, as
/// in `h8`, which its players expect. All other games start with numbers.
fn initial_notation(variant: &Variant, console: &Console<'_>) -> Notation {
    const GOMOKU_WIN_LENGTH: u64 = 5;
    let is_gomoku =
        variant.winning_shape().is_none() && variant.rules().win_length() >= GOMOKU_WIN_LENGTH;
    match console {
        Console::Terminal(..) if is_gomoku => Notation::letters_for(variant),
        _ => Notation::default(),
    }
}

impl<'a> ConsoleGame<'a> {
    /// Prepares to save the game at `path`, the file of `--save`. That may also be the file of
    /// `--from`, but only if it holds a saved game and not a board. `is_resumed` says whether it
    /// does.
    fn open_save_file(&mut self, path: &'a Path, is_resumed: bool) -> Result<()> {
        ensure!(path != "-", "--save needs a file, since the game is drawn on standard output");
        let board_file = self.args.from.as_deref().filter(|_| !is_resumed).map(Input);
        atomic_file::check_writable(path, board_file.into_iter().chain([Input::stdin()]))?;
        let save_file = self.save_file.insert(SaveFile::new(path, &self.position, self.notation)?);
        // An existing file is normally left untouched until a move is played or undone. If the game
        // starts from a board given with `--from`, the moves that reach it are saved at once.
        if self.setup_moves > 0 || !path.exists() {
            return self.save();
        }
        if save_file.holds_other_game() {
            self.output.report(format_args!(
                "{0} holds another game: to go on with that one, add `--from {0}`",
                Input(path)
            ))?;
        }
        Ok(())
    }

    fn names(&self) -> NotationFormatter<'_> {
        NotationFormatter { variant: self.position.variant(), notation: self.notation }
    }

    /// Prints the instructions, and then runs the game until it ends, a player quits or the input
    /// ends.
    fn play(&mut self, console: &mut Console<'_>) -> Result<()> {
        let output = self.output;
        let mut move_format = Syntax::of(&self.position).words();
        let offers_help = self.args.computer.is_some() || matches!(console, Console::Terminal(..));
        writeln!(
            output,
            "{}. Type {}, {}.",
            self.position.variant(),
            messages::move_format(&self.position, self.notation),
            if offers_help { "`help` or `quit`" } else { "`undo` or `quit`" }
        )?;
        if let Some(shape) = self.position.variant().winning_shape() {
            let picture = shape.picture().replace('/', "\n  ");
            writeln!(
                output,
                "The first to make this shape wins, turned or mirrored:\n  {picture}"
            )?;
        }
        if let Some(hint) = height_hint(self.draw()?) {
            writeln!(output, "{hint}")?;
        }
        while let Some(player) = self.position.to_move() {
            if self.is_computers_turn() {
                output.flush()?;
                let step = self
                    .solver
                    .advise(&self.position, &self.request, self.seed)?
                    .with_context(|| format!("{player} has no move"))?
                    .step;
                self.position.play(step)?;
                writeln!(output, "{player} plays {}.", self.names().move_name(step))?;
            } else {
                let syntax = Syntax::of(&self.position);
                if std::mem::replace(&mut move_format, syntax.words()) != move_format {
                    let hint = if syntax.must_move { ", to move a stone from and to" } else { "" };
                    writeln!(output, "Now type `{move_format}`{hint}.")?;
                }
                match console.ask(&format!("{player} to move:"), syntax, output)? {
                    Command::End | Command::Quit => break,
                    Command::Nothing => continue,
                    command => {
                        if let Some(answer) = self.execute(command) {
                            writeln!(output, "{answer}")?;
                            continue;
                        }
                    }
                }
            }
            self.save()?;
            self.draw()?;
        }
        Ok(())
    }

    fn is_computers_turn(&self) -> bool {
        self.args
            .computer
            .zip(self.position.to_move())
            .is_some_and(|(computer, mover)| computer.allows(mover))
    }

    /// Executes a player's command. Returns the reply to print, or `None` if the command changed
    /// the board.
    fn execute(&mut self, command: Command) -> Option<String> {
        match command {
            Command::Moves(entries) => {
                // The moves are played on a copy of the position, so that none of the moves on a
                // typed line takes effect if one of them is illegal.
                let mut position = self.position.clone();
                let mut notation = self.notation;
                for entry in entries {
                    notation = notation.after(&entry, position.variant());
                    let lacks_origin = Syntax::of(&position).must_move && entry.from.is_none();
                    if let Err(error) = position.play(entry.to_move(&position)) {
                        let error = if lacks_origin { MoveError::NoStoneLeft } else { error };
                        return Some(messages::illegal_move(
                            &entry,
                            error,
                            NotationFormatter { notation, ..self.names() },
                        ));
                    }
                }
                self.position = position;
                self.notation = notation;
                None
            }
            Command::Undo => {
                // Against the computer, `undo` also takes back the computer's reply.
                let count = 1 + usize::from(self.args.computer.is_some());
                if self.position.moves().len() < self.setup_moves + count {
                    return Some("There is no move to undo.".to_owned());
                }
                (0..count).for_each(|_| _ = self.position.undo());
                None
            }
            Command::Hint => self.hint().unwrap_or_else(|cause| Some(format!("No hint: {cause}."))),
            Command::Unreadable(cause) => Some(format!(
                "Not understood: {cause}.\nType {}, or `undo` or `quit`.",
                messages::move_format_with_example(&self.position, self.notation)
            )),
            _ => Some(messages::help(&self.position, self.notation)),
        }
    }

    fn hint(&mut self) -> Result<Option<String>> {
        let advice = self.solver.advise(&self.position, &self.request, self.seed)?;
        Ok(advice.map(|advice| messages::hint(advice, self.names())))
    }

    /// Draws the board, and returns the number of lines in the picture.
    fn draw(&self) -> Result<usize> {
        let game = &self.position;
        let judgment = game.judgment();
        let picture = Picture {
            parenthesized: Vec::from_iter(
                game.moves()[self.setup_moves..].last().map(|step| step.to),
            ),
            extent: Extent::Whole(self.width),
            ..Picture::new(game.board(), self.names(), &judgment, Colour::of(io::stdout()))
        };
        let picture = picture.to_string();
        writeln!(self.output, "\n{picture}")?;
        Ok(picture.lines().count())
    }

    /// Saves the game if `--save` is given. This runs after every move, so that nothing is lost
    /// however the process ends.
    fn save(&mut self) -> Result<()> {
        let Some(save_file) = &mut self.save_file else { return Ok(()) };
        save_file.save(&self.position, self.notation, self.output)
    }
}
