//! Why no order of moves reaches a board, in words.

use inarow::internals::{Terms, plural};
use inarow::{Board, DeadEnd, Judgment, Player, Point, Run};

use super::names::{Names, list};

/// The grounds for `floating-stone`, in whole lines.
pub fn why_floating(board: &Board, judgment: &Judgment) -> String {
    let which = match judgment.floating_stones() {
        [stone] => format!("the stone at {stone} has a free point below it.\n"),
        stones => {
            format!("these have a free point below them:\n{}", list(stones, Point::to_string))
        }
    };
    let hangs = |at: Point| at.row == 1 || board.get(Point::new(at.row - 1, at.col)).is_some();
    let is_upside_down =
        [Player::X, Player::O].into_iter().flat_map(|it| board.stones(it)).all(hangs);
    let hint = if is_upside_down {
        "The board may be upside down: its last row must be the floor.\n"
    } else {
        ""
    };
    format!("Stones fall, but {which}{hint}")
}

/// The grounds for `no-move-order`, in whole lines. The `runs` would have ended the game.
pub fn why_no_move_order(names: Names<'_>, runs: &[Run], dead_end: &DeadEnd) -> String {
    let variant = names.variant;
    let (mover, cause) = (dead_end.mover, variant.dead_end_cause(dead_end.mover));
    // A run of the side that did not move last is the plainest evidence.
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
                list(moves, |&point| names.step(point.into()))
            )
        }
    }
}
