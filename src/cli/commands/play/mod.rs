//! `inarow play`: a game at the console, between people or against the computer.

mod console;
mod save;
mod start;
mod words;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use inarow::internals::{Command, Notation, Syntax};
use inarow::{MoveError, Position, Request, Solver, Turn, Variant};

use crate::cli::colour::Colour;
use crate::cli::flags::{BudgetFlags, MarksFlag, Searching, Seed, players};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::names::Names;
use crate::cli::report::picture::{Picture, Room};
use crate::cli::report::why::why_foul;
use crate::cli::short_help;
use crate::cli::status::Status;
use crate::cli::whole_file;
use console::{Console, check_fit, height_hint};
use save::SaveFile;
use start::Start;

const SHORT_HELP_FLAGS: &[&str] =
    &["size", "win_length", "rule", "computer", "from", "save", "time"];

const SHORT_HELP_EXAMPLES: &[&str] =
    &["inarow play --size 3 --computer o", "inarow play --rule connect-four --save game.txt"];

const LONG_HELP_FOOTER: &str = "\
Type a move as `row column` or as `h8`, or `hint`, `undo`, `help` or `quit`.
The board and the answers follow the notation that was typed last. The last move
is drawn as (X) and a winning line as [X]. The last line of output is the
verdict. In a box a point has a number for each side, and in morris a stone
moves by `row column row column`. Under gravity a move is a column.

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
#[command(group(ArgGroup::new("puzzle").args(["as_is", "to_move"]).multiple(true).requires("from")))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags<Self>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    /// Who the program plays: x, o or both
    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true, value_parser = players(), help_heading = heading::COMPUTER)]
    computer: Option<Turn>,

    /// A number, or random: varies the choice among equal moves
    #[arg(long, value_name = "S", default_value = "0", help_heading = heading::COMPUTER)]
    seed: Seed,

    /// Start from the board or the saved game in this file
    #[arg(long, value_name = "FILE", help_heading = heading::READING)]
    from: Option<PathBuf>,

    #[command(flatten)]
    marks: MarksFlag,

    /// Keep the game in this file, which replay and --from read
    ///
    /// It is written after every move. Anything else that the file held is first kept as FILE~.
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    save: Option<PathBuf>,

    #[command(flatten)]
    budget: BudgetFlags<Self>,
}

impl GameDefaults for Args {
    const USUAL_SIDE: usize = 15;
    const READS_BOARDS: bool = false;
}

impl Searching for Args {
    const SUBJECT: &str = "move of the computer's";
    const USUAL_TIME: Duration = Duration::from_secs(1);
}

struct Match<'a> {
    args: &'a Args,
    output: &'a Output,
    position: Position,
    /// How many of the moves only lead to the board of `--from`. They cannot be undone.
    fixed_moves: usize,
    /// The notation that was typed last.
    notation: Notation,
    file: Option<SaveFile<'a>>,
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
    let Start { position, fixed_moves, is_resumed, notation } = Start::new(args, output)?;
    let cells = position.board().size().cells();
    ensure!(
        args.computer.is_none() || cells <= Solver::MAX_CELLS,
        "the computer plays on up to {} cells, and this board has {cells}",
        Solver::MAX_CELLS
    );
    let width = check_fit(position.variant().sides())?;
    let (solver, request, seed) = (Solver::new(), args.budget.request(), args.seed.number());
    let console = &mut Console::open(output)?;
    let notation = notation.unwrap_or_else(|| first_notation(position.variant(), console));
    let mut game = Match {
        args,
        output,
        position,
        fixed_moves,
        notation,
        file: None,
        width,
        solver,
        request,
        seed,
    };
    if let Some(path) = &args.save {
        game.open_file(path, is_resumed)?;
    }
    game.play(console)?;
    // The first moves may be those of some game that reaches the board of `--from`.
    let has_all_moves = fixed_moves == 0 && !game.position.variant().is_as_is();
    let number = has_all_moves.then(|| game.position.turns().count());
    let grounds = why_foul(game.names(), &game.position.judgment(), number).unwrap_or_default();
    writeln!(output, "{grounds}{}", game.position.verdict())?;
    Ok(Status::Done)
}

/// The notation before anything is typed. People at a terminal know Gomoku by its letters.
fn first_notation(variant: &Variant, console: &Console<'_>) -> Notation {
    const GOMOKU_WIN_LENGTH: u64 = 5;
    let is_gomoku =
        variant.winning_shape().is_none() && variant.rules().win_length() >= GOMOKU_WIN_LENGTH;
    match console {
        Console::Edited(..) if is_gomoku => Notation::letters_for(variant),
        _ => Notation::default(),
    }
}

impl<'a> Match<'a> {
    /// Makes `path` the file of `--save`. If the game `is_resumed`, that may be the file that it came from.
    fn open_file(&mut self, path: &'a Path, is_resumed: bool) -> Result<()> {
        ensure!(path != "-", "--save needs a file, since the game is drawn on standard output");
        let board = self.args.from.as_deref().filter(|_| !is_resumed).map(Input);
        whole_file::check(path, board.into_iter().chain([Input::stdin()]))?;
        let file = self.file.insert(SaveFile::new(path, &self.position, self.notation)?);
        // What the file holds stays until a move is played or undone, or a board has brought some.
        if self.fixed_moves > 0 || !path.exists() {
            return self.save();
        }
        if file.holds_other_game() {
            self.output.report(format_args!(
                "{0} holds another game: to go on with that one, add `--from {0}`",
                Input(path)
            ))?;
        }
        Ok(())
    }

    fn names(&self) -> Names<'_> {
        Names { variant: self.position.variant(), notation: self.notation }
    }

    fn play(&mut self, console: &mut Console<'_>) -> Result<()> {
        let output = self.output;
        let mut form = Syntax::of(&self.position).words();
        let offers_help = self.args.computer.is_some() || matches!(console, Console::Edited(..));
        writeln!(
            output,
            "{}. Type {}, {}.",
            self.position.variant(),
            words::form(&self.position, self.notation),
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
                writeln!(output, "{player} plays {}.", self.names().step(step))?;
            } else {
                let syntax = Syntax::of(&self.position);
                if std::mem::replace(&mut form, syntax.words()) != form {
                    let hint = if syntax.must_move { ", to move a stone from and to" } else { "" };
                    writeln!(output, "Now type `{form}`{hint}.")?;
                }
                match console.ask(&format!("{player} to move:"), syntax, output)? {
                    Command::End | Command::Quit => break,
                    Command::Nothing => continue,
                    command => {
                        if let Some(answer) = self.obey(command) {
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

    /// Changes the board, or else gives an answer.
    fn obey(&mut self, command: Command) -> Option<String> {
        match command {
            Command::Moves(entries) => {
                // A line of several moves is played whole, or not at all.
                let (mut position, mut notation) = (self.position.clone(), self.notation);
                for entry in entries {
                    notation = notation.after(&entry, position.variant());
                    let lacks_start = Syntax::of(&position).must_move && entry.from.is_none();
                    if let Err(error) = position.play(entry.to_move(&position)) {
                        let error = if lacks_start { MoveError::NoStoneLeft } else { error };
                        return Some(words::refusal(
                            &entry,
                            error,
                            Names { notation, ..self.names() },
                        ));
                    }
                }
                (self.position, self.notation) = (position, notation);
                None
            }
            Command::Undo => {
                // The computer's reply goes too.
                let count = 1 + usize::from(self.args.computer.is_some());
                if self.position.moves().len() < self.fixed_moves + count {
                    return Some("There is no move to undo.".to_owned());
                }
                (0..count).for_each(|_| _ = self.position.undo());
                None
            }
            Command::Hint => self.hint().unwrap_or_else(|cause| Some(format!("No hint: {cause}."))),
            Command::Unreadable(cause) => Some(format!(
                "Not understood: {cause}.\nType {}, or `undo` or `quit`.",
                words::form_and_example(&self.position, self.notation)
            )),
            _ => Some(words::help(&self.position, self.notation)),
        }
    }

    fn hint(&mut self) -> Result<Option<String>> {
        let advice = self.solver.advise(&self.position, &self.request, self.seed)?;
        Ok(advice.map(|advice| words::hint(advice, self.names())))
    }

    /// Draws the board, and counts its lines.
    fn draw(&self) -> Result<usize> {
        let (game, judgment) = (&self.position, self.position.judgment());
        let picture = Picture {
            ringed: Vec::from_iter(game.moves()[self.fixed_moves..].last().map(|step| step.to)),
            room: Room::Whole(self.width),
            ..Picture::new(game.board(), self.names(), &judgment, Colour::of(io::stdout()))
        };
        let picture = picture.to_string();
        writeln!(self.output, "\n{picture}")?;
        Ok(picture.lines().count())
    }

    /// After every move, so that nothing is lost however the game ends.
    fn save(&mut self) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.save(&self.position, self.notation, self.output)
    }
}
