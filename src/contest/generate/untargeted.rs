//! Generates boards without aiming at a particular verdict: by random play, by random placement,
//! from a fixed pattern, or by enumeration.

use super::Generator;
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;

impl Generator {
    /// Plays random moves until the game ends or `moves` moves have been made.
    pub fn game(&mut self, size: Size, rules: Rules, moves: usize) -> Game {
        let mut game = Game::new(size, rules);
        let mut free: Vec<Point> = size.points().collect();
        while game.moves().len() < moves && game.to_move().is_some() {
            // The result can be ignored, because a move on an empty point of an unfinished game is
            // always legal.
            let _ = game.play(free.swap_remove(self.rng.below(free.len())));
        }
        game
    }

    /// Returns a board with `stones[0]` X stones and `stones[1]` O stones on random points,
    /// whatever runs they form.
    pub fn random_board(&mut self, size: Size, stones: [usize; 2]) -> Board {
        let [mut x_left, mut o_left] = stones;
        let mut points_left = size.cells();
        Board::from_fn(size, |_| {
            let roll = self.rng.below(points_left);
            points_left -= 1;
            let (stone, left) = if roll < x_left {
                (Player::X, &mut x_left)
            } else {
                (roll < x_left + o_left).then_some((Player::O, &mut o_left))?
            };
            *left -= 1;
            Some(stone)
        })
    }
}

/// Returns a board of solid square blocks of side `m - 1`, separated by empty rows and columns. The
/// top half holds X stones, and the bottom half holds equally many O stones. Rows and columns are
/// full of runs that are one stone short of winning, so a search for a win cannot finish early.
pub fn block_pattern_board(size: Size, m: usize) -> Board {
    let half = size.rows() / 2;
    Board::from_fn(size, |point| {
        let (player, row) =
            if point.row <= half { (Player::X, point.row) } else { (Player::O, point.row - half) };
        (row <= half && row % m != 0 && point.col % m != 0).then_some(player)
    })
}

/// Returns all `3^cells` boards of `size`, which must have at most 20 cells.
pub fn all_boards(size: Size) -> impl Iterator<Item = Board> {
    debug_assert!(size.cells() <= 20);
    (0..3_u32.pow(size.cells() as u32)).map(move |mut digits| {
        Board::from_fn(size, |_| {
            let stone = [None, Some(Player::X), Some(Player::O)][digits as usize % 3];
            digits /= 3;
            stone
        })
    })
}
