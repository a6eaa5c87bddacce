//! What `play` says to a person who needs help.

use inarow::internals::{Syntax, Terms};
use inarow::{Advice, Move, MoveError, Position, Sides, Verdict};

use crate::cli::report::names::move_name;

pub fn help(game: &Position) -> String {
    let (syntax, example) = (Syntax::of(game), example(game));
    let mut text = format!("Type a move as `{}`, such as `{example}`.\n", syntax.words());
    if syntax.numbers == 2 && !syntax.must_move {
        text += "Gomoku notation works too: `a1` is the bottom left point.\n";
    }
    text += if game.variant().is_solvable() { "`hint` suggests a move. " } else { "" };
    text + "`undo` takes your move back, and `quit` ends the game."
}

pub fn hint(Advice { step, value, .. }: Advice, sides: Sides) -> String {
    let result = match value {
        Some(Verdict::XWins) => "With best play X wins",
        Some(Verdict::OWins) => "With best play O wins",
        Some(_) => "With best play it is a draw",
        None => "Nothing is proved",
    };
    format!("Try {}. {result}.", move_name(sides, step))
}

/// A move as it is typed: the top right point, or a stone that can move.
pub fn example(game: &Position) -> String {
    let corner = inarow::Point::new(1, game.board().size().cols());
    let step =
        game.legal_moves().next().filter(|step| step.from.is_some()).unwrap_or(corner.into());
    move_name(game.variant().sides(), step).replace([',', '-'], " ")
}

pub fn refusal(error: MoveError, sides: Sides, step: Move) -> String {
    match (error, &sides.lengths().collect::<Vec<_>>()[..]) {
        (MoveError::OffBoard, [rows, cols]) => {
            format!("is off the board: rows are 1 to {rows}, columns 1 to {cols}")
        }
        (MoveError::OffBoard, _) => format!("is off the board, which is {sides:#}"),
        (MoveError::PointTaken, _) if step.from.is_some() => {
            "ends on a stone: choose a point marked +".to_owned()
        }
        (MoveError::PointTaken, _) => "is taken: choose a point marked +".to_owned(),
        (other, _) => format!("cannot be played: {other}"),
    }
}
