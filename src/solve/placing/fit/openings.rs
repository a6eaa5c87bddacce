//! Generates the random opening positions of the self-play games.

use super::rng::Rng;
use crate::grid::player::Player::{self, O, X};
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::board::SearchBoard;

/// The minimum number of stones in a training position. It keeps the empty board, and the openings
/// that the docs report on, out of the training data.
const MIN_STONES: usize = 5;

/// Sets up a random opening on `board`, which has `cols` columns, and returns the side to move.
/// Most stones lie close together. The first few may go on an edge or anywhere on the board, where
/// they matter little, so that some openings resemble ones with fewer stones.
pub(super) fn set_up(board: &mut SearchBoard<4>, cols: usize, rng: &mut Rng) -> Player {
    let sides = [board.cells / cols, cols];
    let centre = sides.map(|side| (rng.below(side) + rng.below(side) + rng.below(side) + 1) / 3);
    let spread = 1 + rng.below(3);
    let close = 2 + rng.below(4) + rng.below(3) * rng.below(4);
    let far = MIN_STONES.saturating_sub(close) + rng.below(2);
    let mut mover = if rng.below(5) == 0 { O } else { X };
    board.set_stones([Cells::NONE; 2]);
    while board.cells - board.free.len() < far + close {
        let [row, col] = if board.cells - board.free.len() >= far {
            centre
                .map(|at| (at + rng.below(spread + 1) + rng.below(spread + 1)).wrapping_sub(spread))
        } else if mover == X || rng.below(2) == 0 {
            [rng.below(2) * (sides[0] - 1), rng.below(cols)]
        } else {
            sides.map(|side| rng.below(side))
        };
        let near = (row < sides[0] && col < cols).then(|| (row * cols + col) as Cell);
        // If the chosen cell is occupied or off the board, the loop tries again. It occasionally
        // picks from the whole board, so that it cannot get stuck in a full region.
        let cell = if rng.below(50) == 0 { Some(rng.below(board.cells) as Cell) } else { near };
        if let Some(cell) = cell.filter(|&cell| board.free.has(cell)) {
            board.play(cell, mover);
            mover = mover.opponent();
        }
    }
    mover
}
