//! The run-length scanner: from boards to their whole runs of a given length or more.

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

pub(crate) use batch::{BatchScanner, Tally};
pub(crate) use stretch::{Found, run_through};

use crate::grid::board::Board;
use crate::grid::geometry::Direction;
use crate::grid::player::Player;
use crate::grid::run::Run;

/// Scans one board after another with the same scratch memory.
pub(crate) struct Scanner {
    level: Level,
    /// For the stones carried up from an anchor: up to 12 lanes for each row.
    trail: Vec<u64>,
}

impl Default for Scanner {
    fn default() -> Self {
        Self::new(Level::new())
    }
}

impl Scanner {
    pub(crate) fn new(level: Level) -> Self {
        Self { level, trail: Vec::new() }
    }

    /// Reports each whole run of `length` or more once. One player's runs come in the same order at
    /// every vector level and stride.
    pub(crate) fn find_runs(
        &mut self,
        board: &Board,
        length: usize,
        found: &mut Found<'_>,
    ) -> ControlFlow<()> {
        if length == 1 {
            self.find_runs(board, 2, found)?;
            return lone_stones(board).try_for_each(found);
        }
        if Player::BOTH.iter().all(|&player| board.count(player) < length) {
            return ControlFlow::Continue(());
        }
        if length > board.size().rows() {
            return dispatch!(self.level, simd => rows::find_runs(simd, board, length, found));
        }
        if self.trail.len() < 12 * length {
            self.trail.resize(12 * length, 0);
        }
        let trail = &mut self.trail;
        if narrow::applies(board, length) {
            // On a small board a second dispatch would show in the time.
            dispatch!(self.level, simd => {
                rows::find_runs(simd, board, length, found)?;
                narrow::find_runs(simd, board, length, trail, found)
            })
        } else {
            dispatch!(self.level, simd => rows::find_runs(simd, board, length, found))?;
            dispatch!(self.level, simd => wide::find_runs(simd, board, length, trail, found))
        }
    }
}

/// The stones that touch none of their own colour. Each is one run, not one in every direction.
fn lone_stones(board: &Board) -> impl Iterator<Item = Run> {
    Player::BOTH.into_iter().flat_map(move |player| {
        board.stones(player).filter_map(move |point| {
            let runs = Direction::ALL.map(|direction| run_through(board, player, point, direction));
            runs.iter().all(|run| run.length == 1).then_some(runs[0])
        })
    })
}
