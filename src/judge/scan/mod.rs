//! Finds all maximal runs of at least a given length on a board.
//!
//! `rows` finds horizontal runs. `narrow` and `wide` find vertical and diagonal runs, with the
//! algorithm that `anchor` describes. `batch` scans many small boards at once.

mod anchor;
mod batch;
#[cfg(feature = "internals")]
pub(crate) mod level;
mod narrow;
mod rows;
mod stretch;
mod wide;

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

pub(crate) use batch::{BatchScanner, BoardCounts};
pub(crate) use stretch::{OnRun, run_through};

use crate::grid::board::Board;
use crate::grid::geometry::Direction;
use crate::grid::player::Player;
use crate::grid::run::Run;

/// The scans for vertical and diagonal runs need this many `u64`s of scratch memory for each row
/// that a winning line spans. `narrow.rs` stores three vectors of 4 for each row, and `wide.rs` one
/// vector of 8.
const SCRATCH_LANES_PER_ROW: usize = 12;

/// A scanner that finds the runs on a board, and reuses its scratch memory from board to board.
pub(crate) struct Scanner {
    level: Level,
    /// Scratch memory for finding vertical and diagonal runs. The scan follows lines of stones
    /// upward from every m-th row, and stores here which lines are still unbroken after each step.
    scratch: Vec<u64>,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Scanner {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, scratch: Vec::new() }
    }

    /// Calls `on_run` once for each maximal run of at least `length` stones, until it returns
    /// `Break`. The order of one player's runs depends neither on the SIMD instruction set nor on
    /// the padding between the board's rows.
    pub(crate) fn find_runs(
        &mut self,
        board: &Board,
        length: usize,
        on_run: &mut OnRun<'_>,
    ) -> ControlFlow<()> {
        if length == 1 {
            self.find_runs(board, 2, on_run)?;
            return lone_stones(board).try_for_each(on_run);
        }
        if Player::BOTH.iter().all(|&player| board.count(player) < length) {
            return ControlFlow::Continue(());
        }
        if length > board.size().rows() {
            return dispatch!(self.level, simd => rows::find_runs(simd, board, length, on_run));
        }
        if self.scratch.len() < SCRATCH_LANES_PER_ROW * length {
            self.scratch.resize(SCRATCH_LANES_PER_ROW * length, 0);
        }
        let scratch = &mut self.scratch;
        if narrow::applies(board, length) {
            // Run both scans inside one `dispatch!`, which selects the SIMD instruction set at run
            // time. On a small board, a second `dispatch!` would take measurable time.
            dispatch!(self.level, simd => {
                rows::find_runs(simd, board, length, on_run)?;
                narrow::find_runs(simd, board, length, scratch, on_run)
            })
        } else {
            dispatch!(self.level, simd => rows::find_runs(simd, board, length, on_run))?;
            dispatch!(self.level, simd => wide::find_runs(simd, board, length, scratch, on_run))
        }
    }
}

/// Returns a run of length 1 for each stone that has no neighbour of its own colour. Such a stone
/// counts as one run, not as one in each direction.
fn lone_stones(board: &Board) -> impl Iterator<Item = Run> {
    Player::BOTH.into_iter().flat_map(move |player| {
        board.stones(player).filter_map(move |point| {
            let runs = Direction::ALL.map(|direction| run_through(board, player, point, direction));
            runs.iter().all(|run| run.length == 1).then_some(runs[0])
        })
    })
}
