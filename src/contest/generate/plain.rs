//! Boards that aim at no kind: played out, coloured at random, or patterned.

use super::Generator;
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;

impl Generator {
    /// A game of random moves, stopped at its end or after `moves`.
    pub fn game(&mut self, size: Size, rules: Rules, moves: usize) -> Game {
        let mut game = Game::new(size, rules);
        let mut free: Vec<Point> = size.points().collect();
        while game.moves().len() < moves && game.to_move().is_some() {
            // A free point in a running game is never refused.
            let _ = game.play(free.swap_remove(self.dice.below(free.len())));
        }
        game
    }

    /// `stones` of X and of O on random points, whatever runs they make.
    pub fn colouring(&mut self, size: Size, stones: [usize; 2]) -> Board {
        let ([mut x, mut o], mut points) = (stones, size.cells());
        Board::from_fn(size, |_| {
            let lot = self.dice.below(points);
            points -= 1;
            let (stone, left) = if lot < x {
                (Player::X, &mut x)
            } else {
                (lot < x + o).then_some((Player::O, &mut o))?
            };
            *left -= 1;
            Some(stone)
        })
    }
}

/// Solid blocks of side `m - 1` between empty lines: X's in the top half, and as many of O's below.
/// Every line falls one short, so no scan can stop early.
pub fn blocks(size: Size, m: usize) -> Board {
    let half = size.rows() / 2;
    Board::from_fn(size, |point| {
        let (player, row) =
            if point.row <= half { (Player::X, point.row) } else { (Player::O, point.row - half) };
        (row <= half && row % m != 0 && point.col % m != 0).then_some(player)
    })
}

/// All `3^cells` boards of a size of up to 20 cells.
pub fn every_colouring(size: Size) -> impl Iterator<Item = Board> {
    debug_assert!(size.cells() <= 20);
    (0..3_u32.pow(size.cells() as u32)).map(move |mut digits| {
        Board::from_fn(size, |_| {
            let stone = [None, Some(Player::X), Some(Player::O)][digits as usize % 3];
            digits /= 3;
            stone
        })
    })
}
