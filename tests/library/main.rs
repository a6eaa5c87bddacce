//! Tests of the library. No test here starts a process, so all of them also run under an emulator.

#[path = "../common/all_orders.rs"]
mod all_orders;
#[path = "../common/drawn.rs"]
mod drawn;
#[path = "../common/evidence.rs"]
mod evidence;
#[path = "../common/minimax.rs"]
mod minimax;
#[path = "../common/naive.rs"]
mod naive;
#[path = "../common/oracle.rs"]
mod oracle;
#[path = "../common/renju_book.rs"]
mod renju_book;
#[path = "../common/rule_minimax.rs"]
mod rule_minimax;
#[path = "../common/saved.rs"]
mod saved;
#[path = "../common/small_boards.rs"]
mod small_boards;
#[path = "../common/transcript.rs"]
mod transcript;

mod api;
mod archives;
mod checker;
mod crowded;
mod damaged;
mod edges;
mod fast_paths;
mod forms;
mod generator;
mod lifts;
mod lost_moves;
mod malformed;
mod move_order;
mod move_tables;
mod named_marks;
mod opponent;
mod pasted;
mod played_out;
mod problems;
mod puzzles;
mod records;
mod referee;
mod relatives;
mod reviews;
mod skipped;
mod solved_rules;
mod solver;
mod strict;
mod threads;
mod tournament;

use inarow::internals::{Dialect, Overrides, Problem};
use inarow::{Rules, Size};

fn problem(dialect: &str) -> Problem {
    Problem::new(Dialect::named(dialect).unwrap(), &Overrides::default()).unwrap()
}

fn game(rows: usize, cols: usize, m: usize) -> (Size, Rules) {
    (Size::new(rows, cols).unwrap(), Rules::new(m as u64).unwrap())
}

/// Returns every board size whose number of cells is in the range `cells`, paired with each win
/// length from 1 to the board's longer side plus 1.
fn small_games(cells: std::ops::RangeInclusive<usize>) -> Vec<(Size, Rules)> {
    let shapes =
        (1..=*cells.end()).flat_map(|rows| (1..=*cells.end()).map(move |cols| (rows, cols)));
    let shapes = shapes.filter(|(rows, cols)| cells.contains(&(rows * cols)));
    shapes
        .flat_map(|(rows, cols)| (1..=rows.max(cols) + 1).map(move |m| game(rows, cols, m)))
        .collect()
}
