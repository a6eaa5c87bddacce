//! `inarow play`: two people at one console.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use inarow::internals::{Command, Commands, syntax, to_move};
use inarow::{MoveError, Position, Sides};

use crate::cli::choice::{Choice, RelativeFlags};
use crate::cli::flags::{GameFlags, Usual, without_input};
use crate::cli::input::Input;
use crate::cli::output::{Output, WriteError, wants_colour};
use crate::cli::report::names::move_name;
use crate::cli::report::picture::{Picture, Room};
use crate::cli::status::Status;

const EXAMPLES: &str = "\
Type a move as `row column`, or `undo` or `quit`. The last move is drawn as (X)
and a winning line as [X]. The last line of output is the verdict. In a box a
point has a number for each side, and in morris a stone moves by
`row column row column`.

Examples:
  inarow play
  inarow play --size 3
  inarow play --size 4x4x4
  inarow play --rule morris-adjacent
  echo '2 2/1 1/undo/1 3/quit' | inarow play --size 6x7 -m 4";

/// The longest side, where the screen is large or unknown.
const MAX_SIDE: usize = 50;

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES, mut_args(without_input(Usual::Gomoku)))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    relative: RelativeFlags,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let variant = Choice::new(&args.game, &args.relative)?.on_usual_board(Usual::Gomoku)?;
    let (sides, input) = (variant.sides(), Input::stdin());
    let width = check_fit(sides)?;
    let mut game = Position::new(variant);
    let mut commands = Commands::new(input.require(output)?);
    // Only a terminal echoes the line end that closes a prompt.
    let echoed = input.is_terminal() && io::stdout().is_terminal();

    let mut form = syntax(&game).words();
    writeln!(output, "{}. Type `{form}`, `undo` or `quit`.", game.variant())?;
    if let Some(shape) = game.variant().winning_shape() {
        writeln!(
            output,
            "The first to make this shape wins, turned or mirrored:\n  {}",
            shape.picture().replace('/', "\n  ")
        )?;
    }
    draw(&game, width, output)?;
    while let Some(player) = game.to_move() {
        if std::mem::replace(&mut form, syntax(&game).words()) != form {
            let hint = if syntax(&game).must_move { ", to move a stone from and to" } else { "" };
            writeln!(output, "Now type `{form}`{hint}.")?;
        }
        write!(output, "{player} to move:{}", if echoed { ' ' } else { '\n' })?;
        let hint = match commands.read(syntax(&game)).map_err(|error| input.blame(error))? {
            Command::End if echoed => {
                writeln!(output)?;
                break;
            }
            Command::End | Command::Quit => break,
            Command::Nothing => continue,
            Command::Undo => game.undo().is_none().then(|| "There is no move to undo.".to_owned()),
            Command::Unreadable(cause) => Some(format!(
                "Not understood: {cause}.\nType `{form}`, such as `{}`, or `undo` or `quit`.",
                example(&game)
            )),
            Command::Move(entry) => game
                .play(to_move(&entry, sides))
                .err()
                .map(|error| format!("{entry} {}.", refusal(error, sides, entry.from.is_some()))),
        };
        match hint {
            Some(hint) => writeln!(output, "{hint}")?,
            None => draw(&game, width, output)?,
        }
    }
    writeln!(output, "{}", game.verdict())?;
    Ok(Status::Done)
}

/// A move as it is typed: the top right point, or a stone that can move.
fn example(game: &Position) -> String {
    let corner = inarow::Point::new(1, game.board().size().cols());
    let step =
        game.legal_moves().next().filter(|step| step.from.is_some()).unwrap_or(corner.into());
    move_name(game.variant().sides(), step).replace([',', '-'], " ")
}

fn refusal(error: MoveError, sides: Sides, moves: bool) -> String {
    match (error, &sides.lengths().collect::<Vec<_>>()[..]) {
        (MoveError::OffBoard, [rows, cols]) => {
            format!("is off the board: rows are 1 to {rows}, columns 1 to {cols}")
        }
        (MoveError::OffBoard, _) => format!("is off the board, which is {sides:#}"),
        (MoveError::PointTaken, _) if moves => {
            "ends on a stone: choose a point marked +".to_owned()
        }
        (MoveError::PointTaken, _) => "is taken: choose a point marked +".to_owned(),
        (other, _) => format!("cannot be played: {other}"),
    }
}

/// The width to draw in, if the board fits.
fn check_fit(sides: Sides) -> Result<usize> {
    const HINT: &str = "try --size 19, or record the moves for `inarow replay`";
    ensure!(
        sides.lengths().all(|side| side <= MAX_SIDE),
        "a side above {MAX_SIDE} is too big for a terminal: {HINT}"
    );
    ensure!(
        sides.stacked().cells() <= MAX_SIDE * MAX_SIDE,
        "a box of over {} cells is too big for a terminal: try --size 4x4x4",
        MAX_SIDE * MAX_SIDE
    );
    let Some((terminal_size::Width(available), _)) = terminal_size::terminal_size_of(io::stdout())
    else {
        return Ok(Room::SCREEN_WIDTH);
    };
    let needed = Picture::layer_width(sides);
    ensure!(
        needed <= available.into(),
        "this board needs {needed} columns and the terminal has {available}: widen it, or use a smaller --size"
    );
    Ok(available.into())
}

fn draw(game: &Position, width: usize, output: &Output) -> Result<(), WriteError> {
    let judgment = game.judgment();
    let picture = Picture {
        ringed: Vec::from_iter(game.moves().last().map(|step| step.to)),
        empty: '+',
        room: Room::Whole(width),
        ..Picture::new(game.board(), game.variant(), &judgment, wants_colour(io::stdout()))
    };
    writeln!(output, "\n{picture}")
}
