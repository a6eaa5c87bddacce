//! The instructions, hints and error messages that `play` shows to a player.

use inarow::internals::{Entry, Notation, Syntax};
use inarow::{Advice, MoveError, Point, Position, Verdict};

use crate::cli::report::names::NotationFormatter;

/// Returns a phrase that says how to type a move, such as `` `row column` ``.
pub fn move_format(game: &Position, notation: Notation) -> String {
    match notation.has_letters {
        true => format!("a point such as `{}`", example_move(game, notation)),
        false => format!("`{}`", Syntax::of(game).words()),
    }
}

/// Returns a phrase that says how to type a move, and includes an example.
pub fn move_format_with_example(game: &Position, notation: Notation) -> String {
    match notation.has_letters {
        true => move_format(game, notation),
        false => {
            format!("{}, such as `{}`", move_format(game, notation), example_move(game, notation))
        }
    }
}

pub fn help(game: &Position, notation: Notation) -> String {
    let mut text = format!("Type a move as {}.\n", move_format_with_example(game, notation));
    if notation.has_letters {
        text += "`row column` works too: `1 1` is the top left point.\n";
    } else if Notation::letters_for(game.variant()).has_letters {
        text += "Gomoku notation works too: `a1` is the bottom left point.\n";
    }
    text + "`hint` suggests a move. `undo` takes your move back, and `quit` ends the game."
}

pub fn hint(Advice { step, value, .. }: Advice, names: NotationFormatter<'_>) -> String {
    let result = match value {
        Some(Verdict::XWins) => "With best play X wins",
        Some(Verdict::OWins) => "With best play O wins",
        Some(_) => "With best play it is a draw",
        None => "Nothing is proved",
    };
    format!("Try {}. {result}.", names.move_name(step))
}

/// Returns an example of how to type a move. In morris, once all stones are placed, the example is
/// a legal move. In all other positions it is the centre point if points are written like `h8`. If
/// they are written as numbers, it is the top right point, which shows that the row comes first.
fn example_move(game: &Position, notation: Notation) -> String {
    let size = game.board().size();
    let point = match notation.has_letters {
        true => Point::new(size.rows().div_ceil(2), size.cols().div_ceil(2)),
        false => Point::new(1, size.cols()),
    };
    let step = game.legal_moves().next().filter(|step| step.from.is_some()).unwrap_or(point.into());
    NotationFormatter { variant: game.variant(), notation }.move_as_typed(step)
}

/// Returns a sentence that explains why the typed move `entry` is illegal. The formatter `names`
/// must use the notation that the move was typed in.
pub fn illegal_move(entry: &Entry, error: MoveError, names: NotationFormatter<'_>) -> String {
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
