//! What `play` says to a person who needs help.

use inarow::internals::{Entry, Notation, Syntax};
use inarow::{Advice, MoveError, Point, Position, Verdict};

use crate::cli::report::names::Names;

/// What to type for a move in `game`, as in `` `row column` ``.
pub fn form(game: &Position, notation: Notation) -> String {
    match notation.has_letters {
        true => format!("a point such as `{}`", example(game, notation)),
        false => format!("`{}`", Syntax::of(game).words()),
    }
}

/// As [`form`], with an example.
pub fn form_and_example(game: &Position, notation: Notation) -> String {
    match notation.has_letters {
        true => form(game, notation),
        false => format!("{}, such as `{}`", form(game, notation), example(game, notation)),
    }
}

pub fn help(game: &Position, notation: Notation) -> String {
    let mut text = format!("Type a move as {}.\n", form_and_example(game, notation));
    if notation.has_letters {
        text += "`row column` works too: `1 1` is the top left point.\n";
    } else if Notation::letters_for(game.variant()).has_letters {
        text += "Gomoku notation works too: `a1` is the bottom left point.\n";
    }
    text + "`hint` suggests a move. `undo` takes your move back, and `quit` ends the game."
}

pub fn hint(Advice { step, value, .. }: Advice, names: Names<'_>) -> String {
    let result = match value {
        Some(Verdict::XWins) => "With best play X wins",
        Some(Verdict::OWins) => "With best play O wins",
        Some(_) => "With best play it is a draw",
        None => "Nothing is proved",
    };
    format!("Try {}. {result}.", names.step(step))
}

/// A move as it is typed: a stone that can move, or else a point. In numbers that is the top right one,
/// which shows their order, and in letters the centre.
fn example(game: &Position, notation: Notation) -> String {
    let size = game.board().size();
    let point = match notation.has_letters {
        true => Point::new(size.rows().div_ceil(2), size.cols().div_ceil(2)),
        false => Point::new(1, size.cols()),
    };
    let step = game.legal_moves().next().filter(|step| step.from.is_some()).unwrap_or(point.into());
    Names { variant: game.variant(), notation }.typed(step)
}

/// Why `entry`, which is in the notation of `names`, cannot be played, as a sentence.
pub fn refusal(entry: &Entry, error: MoveError, names: Names<'_>) -> String {
    let sides = names.variant.sides();
    let is_column = entry.to.len() == 1;
    let cause = match (error, &sides.lengths().collect::<Vec<_>>()[..]) {
        (MoveError::OffBoard, [_, cols]) if is_column => {
            format!("is off the board: columns are 1 to {cols}")
        }
        (MoveError::OffBoard, &[rows, cols]) => {
            let [first, last] = [1, cols].map(|col| names.notation.column(col));
            format!("is off the board: rows are 1 to {rows}, columns {first} to {last}")
        }
        (MoveError::OffBoard, _) => format!("is off the board, which is {sides:#}"),
        (MoveError::ColumnFull, _) if is_column => "is full: choose another".to_owned(),
        (MoveError::PointTaken, _) if entry.from.is_some() => {
            "ends on a stone: choose a free point".to_owned()
        }
        (MoveError::PointTaken, _) => "is taken: choose a free point".to_owned(),
        (other, _) => format!("cannot be played: {other}"),
    };
    format!("{}{entry} {cause}.", if is_column { "Column " } else { "" })
}
