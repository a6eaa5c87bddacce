//! Why no order of moves reaches a board, in words.

use inarow::internals::{Terms, plural};
use inarow::{DeadEnd, Judgment, Point, Run, Variant};

use super::names::{list, move_name};

/// The grounds for `floating-stone`, in whole lines.
pub fn why_floating(judgment: &Judgment) -> String {
    let which = match judgment.floating_stones() {
        [stone] => format!("the stone at {stone} has a free point below it.\n"),
        stones => {
            format!("these have a free point below them:\n{}", list(stones, Point::to_string))
        }
    };
    format!("Stones fall, but {which}")
}

/// The grounds for `no-move-order`, in whole lines. The `runs` would have ended the game.
pub fn why_no_move_order(variant: &Variant, runs: &[Run], dead_end: &DeadEnd) -> String {
    let (mover, cause) = (dead_end.mover, variant.dead_end_cause(dead_end.mover));
    match (&dead_end.taken_back[..], runs.first()) {
        ([], Some(&run)) => format!("{}\n", variant.no_last_move_cause(run, mover)),
        ([], None) => format!("The counts say that {mover} moved last, but {cause}.\n"),
        (moves, _) => {
            let order = if moves.len() > 1 { ", from the last one on" } else { "" };
            format!(
                "No order of moves reaches this board.\n\
                 At most {} can be taken back{order}:\n{}\
                 {mover} moved before that, but {cause}.\n",
                plural(moves.len(), "move"),
                list(moves, |&point| move_name(variant, point.into()))
            )
        }
    }
}
