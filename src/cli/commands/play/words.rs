//! What `play` says to a person who needs help.

use inarow::internals::{Entry, Syntax};
use inarow::{Advice, MoveError, Position, Variant, Verdict};

use crate::cli::report::names::move_name;

pub fn help(game: &Position) -> String {
    let (syntax, example) = (Syntax::of(game), example(game));
    let mut text = format!("Type a move as `{}`, such as `{example}`.\n", syntax.words());
    if syntax.numbers == 2 && !syntax.must_move && syntax.columns.is_none() {
        text += "Gomoku notation works too: `a1` is the bottom left point.\n";
    }
    text += if game.variant().is_solvable() { "`hint` suggests a move. " } else { "" };
    text + "`undo` takes your move back, and `quit` ends the game."
}

pub fn hint(Advice { step, value, .. }: Advice, variant: &Variant) -> String {
    let result = match value {
        Some(Verdict::XWins) => "With best play X wins",
        Some(Verdict::OWins) => "With best play O wins",
        Some(_) => "With best play it is a draw",
        None => "Nothing is proved",
    };
    format!("Try {}. {result}.", move_name(variant, step))
}

/// A move as it is typed: the top right point, or a stone that can move.
pub fn example(game: &Position) -> String {
    let corner = inarow::Point::new(1, game.board().size().cols());
    let step =
        game.legal_moves().next().filter(|step| step.from.is_some()).unwrap_or(corner.into());
    move_name(game.variant(), step).replace([',', '-'], " ")
}

/// Why `entry` cannot be played, as a sentence.
pub fn refusal(entry: &Entry, error: MoveError, variant: &Variant) -> String {
    let sides = variant.sides();
    let is_column = entry.to.len() == 1;
    let cause = match (error, &sides.lengths().collect::<Vec<_>>()[..]) {
        (MoveError::OffBoard, [_, cols]) if is_column => {
            format!("is off the board: columns are 1 to {cols}")
        }
        (MoveError::OffBoard, [rows, cols]) => {
            format!("is off the board: rows are 1 to {rows}, columns 1 to {cols}")
        }
        (MoveError::OffBoard, _) => format!("is off the board, which is {sides:#}"),
        (MoveError::ColumnFull, _) if is_column => "is full: choose another".to_owned(),
        (MoveError::PointTaken, _) if entry.from.is_some() => {
            "ends on a stone: choose a point marked +".to_owned()
        }
        (MoveError::PointTaken, _) => "is taken: choose a point marked +".to_owned(),
        (other, _) => format!("cannot be played: {other}"),
    };
    format!("{}{entry} {cause}.", if is_column { "Column " } else { "" })
}
