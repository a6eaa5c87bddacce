//! The random positions that games start from.

use super::dice::Dice;
use crate::grid::player::Player::{self, O, X};
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::board::SearchBoard;

/// No lesson has fewer stones. So none is an empty board, or an opening that the docs report on.
const FEWEST_STONES: usize = 5;

/// Sets up an opening on `board`, which has so many `cols`, and says who moves. Its first stones lie out of the way,
/// so that some openings play like ones of fewer stones. The others lie close together.
pub(super) fn set_up(board: &mut SearchBoard<4>, cols: usize, dice: &mut Dice) -> Player {
    let sides = [board.cells / cols, cols];
    let centre = sides.map(|side| (dice.below(side) + dice.below(side) + dice.below(side) + 1) / 3);
    let (spread, close) = (1 + dice.below(3), 2 + dice.below(4) + dice.below(3) * dice.below(4));
    let far = FEWEST_STONES.saturating_sub(close) + dice.below(2);
    let mut mover = if dice.below(5) == 0 { O } else { X };
    board.set_stones([Cells::NONE; 2]);
    while board.cells - board.free.len() < far + close {
        let [row, col] = if board.cells - board.free.len() >= far {
            centre.map(|at| {
                (at + dice.below(spread + 1) + dice.below(spread + 1)).wrapping_sub(spread)
            })
        } else if mover == X || dice.below(2) == 0 {
            [dice.below(2) * (sides[0] - 1), dice.below(cols)]
        } else {
            sides.map(|side| dice.below(side))
        };
        let near = (row < sides[0] && col < cols).then(|| (row * cols + col) as Cell);
        // A place that is taken or off the board is drawn again, and now and then from the whole board.
        let cell = if dice.below(50) == 0 { Some(dice.below(board.cells) as Cell) } else { near };
        if let Some(cell) = cell.filter(|&cell| board.free.has(cell)) {
            board.play(cell, mover);
            mover = mover.opponent();
        }
    }
    mover
}
