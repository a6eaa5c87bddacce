//! `inarow play`: two people at one console.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use inarow::internals::{Command, Commands};
use inarow::{Game, MoveError, Size};

use crate::cli::flags::{GameFlags, Usual, without_input};
use crate::cli::input::Input;
use crate::cli::output::{Output, WriteError, wants_colour};
use crate::cli::report::explain;
use crate::cli::report::picture::{self, Picture};
use crate::cli::status::Status;

const EXAMPLES: &str = "\
Type a move as `row column`, or `undo` or `quit`. The last move is drawn as (X)
and a winning line as [X]. The last line of output is the verdict.

Examples:
  inarow play
  inarow play --size 3
  echo '2 2/1 1/undo/1 3/quit' | inarow play --size 6x7 -m 4";

/// The longest side, where the screen is large or unknown.
const MAX_SIDE: usize = 50;

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES, mut_args(without_input(Usual::Gomoku)))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let size = args.game.size_or(Usual::Gomoku)?;
    check_fit(size)?;
    let (mut game, input) = (Game::new(size, args.game.rules_for(size)), Input::stdin());
    let mut commands = Commands::new(input.require(output)?);
    // Only a terminal echoes the line end that closes a prompt.
    let echoed = input.is_terminal() && io::stdout().is_terminal();

    writeln!(
        output,
        "{}. Type `row column`, `undo` or `quit`.",
        explain::game(game.board(), game.rules())
    )?;
    draw(&game, output)?;
    while let Some(player) = game.to_move() {
        write!(output, "{player} to move:{}", if echoed { ' ' } else { '\n' })?;
        let hint = match commands.read().map_err(|error| input.blame(error))? {
            Command::End if echoed => {
                writeln!(output)?;
                break;
            }
            Command::End | Command::Quit => break,
            Command::Nothing => continue,
            Command::Undo => game.undo().is_none().then(|| "There is no move to undo.".to_owned()),
            Command::Unreadable(cause) => Some(format!(
                "Not understood: {cause}.\nType `row column`, such as `1 {}`, or `undo` or `quit`.",
                size.cols()
            )),
            Command::Move(point) => game.play(point).err().map(|error| match error {
                MoveError::OffBoard => format!(
                    "{point} is off the board: rows are 1 to {}, columns 1 to {}.",
                    size.rows(),
                    size.cols()
                ),
                MoveError::PointTaken => format!("{point} is taken: choose a point marked +."),
                other => format!("{point} cannot be played: {other}."),
            }),
        };
        match hint {
            Some(hint) => writeln!(output, "{hint}")?,
            None => draw(&game, output)?,
        }
    }
    writeln!(output, "{}", game.ruling().verdict())?;
    Ok(Status::Done)
}

fn check_fit(size: Size) -> Result<()> {
    const HINT: &str = "try --size 19, or record the moves for `inarow replay`";
    ensure!(
        size.rows().max(size.cols()) <= MAX_SIDE,
        "a side above {MAX_SIDE} is too big for a terminal: {HINT}"
    );
    if let Some((terminal_size::Width(available), _)) =
        terminal_size::terminal_size_of(io::stdout())
    {
        let needed = picture::width(size);
        ensure!(
            needed <= available.into(),
            "this board needs {needed} columns and the terminal has {available}: widen it, or use a smaller --size"
        );
    }
    Ok(())
}

fn draw(game: &Game, output: &Output) -> Result<(), WriteError> {
    let (runs, last_move) =
        (game.ruling().runs(), game.moves().last().map_or(&[][..], std::slice::from_ref));
    let colour = wants_colour(io::stdout());
    writeln!(
        output,
        "\n{}",
        Picture {
            board: game.board(),
            runs,
            ringed: last_move,
            empty: '+',
            cropped: false,
            colour
        }
    )
}
