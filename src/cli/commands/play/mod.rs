//! `inarow play`: a game at the console, between people or against the computer.

mod console;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::ArgGroup;
use inarow::internals::{Command, Syntax, Terms};
use inarow::{MoveError, Player, Position, Request, Ruling, Solver, Turn};

use crate::cli::cases::{Boards, Doubts};
use crate::cli::choice::{Choice, require_solvable};
use crate::cli::colour::Colour;
use crate::cli::flags::{BudgetFlags, MarksFlag, Searching, Seed, players};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::names::move_name;
use crate::cli::report::picture::{Picture, Room};
use crate::cli::report::why::why_foul;
use crate::cli::status::Status;
use crate::cli::whole_file;
use console::{Console, check_fit, height_hint};

const EXAMPLES: &str = "\
Type a move as `row column` or as `h8`, or `hint`, `undo`, `help` or `quit`.
The last move is drawn as (X) and a winning line as [X]. The last line of output
is the verdict. In a box a point has a number for each side, and in morris a
stone moves by `row column row column`. Under gravity a move is a column.

Examples:
  inarow play --computer o
  inarow play --size 4x4x4 --computer x --save game.txt
  inarow play --rule morris-adjacent
  inarow play --rule connect-four
  inarow play --rule renju --from puzzle.txt --as-is --to-move o
  echo '2 2/1 1/undo/1 3/quit' | inarow play --size 5x6 -m 4";

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
#[command(group(ArgGroup::new("puzzle").args(["as_is", "to_move"]).multiple(true).requires("from")))]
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

    /// Start from the board in this file
    #[arg(long, value_name = "FILE", help_heading = heading::READING)]
    from: Option<PathBuf>,

    #[command(flatten)]
    marks: MarksFlag,

    /// Keep the game in this file, which replay reads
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

/// How a saved game starts.
const SAVED_GAME: &str = "# inarow replay";

struct Match<'a> {
    args: &'a Args,
    output: &'a Output,
    position: Position,
    /// So many moves only reach the board of `--from`, and cannot be undone.
    given: usize,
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
    let position = starting_position(args, output)?;
    if args.computer.is_some() {
        require_solvable(position.variant())?;
    }
    let cells = position.board().size().cells();
    ensure!(
        args.computer.is_none() || cells <= Solver::MAX_CELLS,
        "the computer plays on up to {} cells, and this board has {cells}",
        Solver::MAX_CELLS
    );
    let (given, request) = (position.moves().len(), args.budget.request());
    let (solver, seed) = (Solver::new(), args.seed.number());
    let mut game = Match { args, output, position, given, width: 0, solver, request, seed };
    game.width = check_fit(game.position.variant().sides())?;
    let console = &mut Console::open(output)?;
    if let Some(path) = &args.save {
        ensure!(path != "-", "--save needs a file, since the game is drawn on standard output");
        whole_file::check(path, Some(args.from.as_deref().map_or(Input::stdin(), Input)))?;
        // An earlier game in that file stays until this one has a move.
        if given > 0 || !path.exists() {
            game.save()?;
        }
    }
    game.play(console)?;
    let (variant, judgment) = (game.position.variant(), game.position.judgment());
    // The first moves may be those of some game that reaches the board of `--from`.
    let number = (given == 0 && !variant.is_as_is()).then_some(game.position.moves().len());
    let grounds = why_foul(variant, &judgment, number).unwrap_or_default();
    writeln!(output, "{grounds}{}", game.position.verdict())?;
    Ok(Status::Done)
}

/// The empty board, or a game that has reached the board of `--from`.
fn starting_position(args: &Args, output: &Output) -> Result<Position> {
    let choice = Choice::new(&args.game)?.with_puzzle(args.puzzle);
    let Some(input) = args.from.as_deref().map(Input) else {
        let variant = choice.on_usual_board()?;
        return check_fit(variant.sides()).map(|_| Position::new(variant));
    };
    ensure!(
        !input.is_stdin() || args.computer == Some(Turn::Either),
        "--from needs a file, since the moves come on standard input"
    );
    let mut boards = Boards::new(choice, &args.marks, Doubts::Refuse, output);
    let case = boards.only(input, "--from").map_err(|error| {
        match input.0.is_file() && is_saved_game(input) {
            true => anyhow!(
                "{input}: this is a saved game: `inarow replay --board` makes a board of it"
            ),
            false => error,
        }
    })?;
    boards.needs_turn = true;
    let (variant, judgment) = boards.judge(&case, input)?;
    check_fit(variant.sides())?;
    let refusal = || match variant.is_as_is() {
        true => format!("{input}:{}:1: this board is an ERROR even under --as-is", case.line),
        false => format!("{input}:{}:1: no game reaches this board", case.line),
    } + ": `inarow --explain` says why";
    let game = match variant.is_as_is() {
        true => {
            Position::from_board(case.board.clone(), variant.clone()).ok().with_context(refusal)?
        }
        false => {
            let mut game = Position::new(variant.clone());
            variant
                .moves(&case.board)
                .with_context(refusal)?
                .try_for_each(|step| game.play(step))?;
            game
        }
    };
    // The judgment has heeded `--to-move`, where it can hold.
    let mover = match judgment.ruling {
        Ruling::InProgress { next: Turn::X, .. } => Player::X,
        Ruling::InProgress { next: Turn::O, .. } => Player::O,
        _ => return Ok(game),
    };
    game.with_to_move(mover).with_context(refusal)
}

fn is_saved_game(input: Input<'_>) -> bool {
    let mut start = [0; SAVED_GAME.len()];
    let read = File::open(input.0).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == SAVED_GAME.as_bytes()
}

impl Match<'_> {
    fn play(&mut self, console: &mut Console<'_>) -> Result<()> {
        let output = self.output;
        let mut form = Syntax::of(&self.position).words();
        let offers_help = self.args.computer.is_some() || matches!(console, Console::Edited(..));
        writeln!(
            output,
            "{}. Type `{form}`, {}.",
            self.position.variant(),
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
                    .context("the game is over")?
                    .step;
                self.position.play(step)?;
                writeln!(output, "{player} plays {}.", move_name(self.position.variant(), step))?;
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
                let mut position = self.position.clone();
                for entry in entries {
                    let lacks_start = Syntax::of(&position).must_move && entry.from.is_none();
                    if let Err(error) = position.play(entry.to_move(&position)) {
                        let error = if lacks_start { MoveError::NoStoneLeft } else { error };
                        return Some(words::refusal(&entry, error, position.variant()));
                    }
                }
                self.position = position;
                None
            }
            Command::Undo => {
                // The computer's reply goes too.
                let count = 1 + usize::from(self.args.computer.is_some());
                if self.position.moves().len() < self.given + count {
                    return Some("There is no move to undo.".to_owned());
                }
                (0..count).for_each(|_| _ = self.position.undo());
                None
            }
            Command::Hint => self.hint().unwrap_or_else(|cause| Some(format!("No hint: {cause}."))),
            Command::Unreadable(cause) => Some(format!(
                "Not understood: {cause}.\nType `{}`, such as `{}`, or `undo` or `quit`.",
                Syntax::of(&self.position).words(),
                words::example(&self.position)
            )),
            _ => Some(words::help(&self.position)),
        }
    }

    fn hint(&mut self) -> Result<Option<String>> {
        require_solvable(self.position.variant())?;
        let advice = self.solver.advise(&self.position, &self.request, self.seed)?;
        Ok(advice.map(|advice| words::hint(advice, self.position.variant())))
    }

    /// Draws the board, and counts its lines.
    fn draw(&self) -> Result<usize> {
        let (game, judgment) = (&self.position, self.position.judgment());
        let picture = Picture {
            ringed: Vec::from_iter(game.moves()[self.given..].last().map(|step| step.to)),
            empty: '+',
            room: Room::Whole(self.width),
            ..Picture::new(game.board(), game.variant(), &judgment, Colour::of(io::stdout()))
        };
        let picture = picture.to_string();
        writeln!(self.output, "\n{picture}")?;
        Ok(picture.lines().count())
    }

    /// After every move, so that nothing is lost however the game ends.
    fn save(&self) -> Result<()> {
        let Some(path) = &self.args.save else { return Ok(()) };
        let variant = self.position.variant();
        let mut text = format!("{SAVED_GAME} {}\n", variant.flags());
        text.extend(
            self.position
                .moves()
                .iter()
                .map(|&step| move_name(variant, step).replace([',', '-'], " ") + "\n"),
        );
        whole_file::write(path, &text, self.output)
    }
}
