//! Explains the `floating-stone` and `no-move-order` errors, where no order of moves reaches a
//! board.

use inarow::internals::{Terms, plural};
use inarow::{Board, DeadEnd, Judgment, Player, Point, Run};

use super::names::{NotationFormatter, list_points};

/// Explains a `floating-stone` error, in lines that each end in a newline.
pub fn explain_floating_stones(board: &Board, judgment: &Judgment) -> String {
    let which = match judgment.floating_stones() {
        [stone] => format!("the stone at {stone} has a free point below it.\n"),
        stones => {
            format!(
                "these have a free point below them:\n{}",
                list_points(stones, Point::to_string)
            )
        }
    };
    let hangs_from_top =
        |at: Point| at.row == 1 || board.get(Point::new(at.row - 1, at.col)).is_some();
    let is_upside_down = [Player::X, Player::O]
        .into_iter()
        .flat_map(|player| board.stones(player))
        .all(hangs_from_top);
    let hint = if is_upside_down {
        "The board may be upside down: its last row must be the floor.\n"
    } else {
        ""
    };
    format!("Stones fall, but {which}{hint}")
}

/// Explains a `no-move-order` error, in lines that each end in a newline. `runs` are the lines of
/// stones on the board that would have ended the game.
pub fn explain_no_move_order(
    names: NotationFormatter<'_>,
    runs: &[Run],
    dead_end: &DeadEnd,
) -> String {
    let variant = names.variant;
    let mover = dead_end.mover;
    let cause = variant.dead_end_cause(mover);
    // Prefer a run of the side that did not move last, because it shows most plainly that the game
    // should have ended earlier.
    let run = runs.iter().find(|run| run.player() != mover).or(runs.first());
    match (&dead_end.taken_back[..], run) {
        ([], Some(&run)) => format!("{}\n", variant.no_last_move_cause(run, mover)),
        ([], None) => format!("The counts say that {mover} moved last, but {cause}.\n"),
        (moves, _) => {
            let order = if moves.len() > 1 { ", from the last one on" } else { "" };
            format!(
                "No order of moves reaches this board.\n\
                 At most {} can be taken back{order}:\n{}\
                 {mover} moved before that, but {cause}.\n",
                plural(moves.len(), "move"),
                list_points(moves, |&point| names.move_name(point.into()))
            )
        }
    }
}
