//! A game that reaches a legal board: the proof that it is legal.

use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;

impl Rules {
    /// The moves of one game that reaches `board`, or none if it is impossible.
    ///
    /// ```
    /// use inarow::{Board, Point, Rules};
    ///
    /// let board: Board = "..X/OOX/..X".parse()?;
    /// let moves: Vec<Point> = Rules::new(3)?.moves(&board).into_iter().flatten().collect();
    /// assert_eq!(moves.len(), 5);
    /// assert_eq!(moves.last(), Some(&Point::new(3, 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(self, board: &Board) -> Option<impl Iterator<Item = Point>> {
        // Without the last move the board has no winning run, so the others may come in any order.
        let (starter_if_level, last) = match self.judge(board) {
            Ruling::Impossible { .. } => return None,
            Ruling::Won { winner, last_moves, .. } => {
                (winner.opponent(), last_moves.last().copied())
            }
            _ if self.first() == Turn::O => (Player::O, None),
            _ => (Player::X, None),
        };
        let ahead = |player: &Player| board.count(*player) > board.count(player.opponent());
        let starter = Player::BOTH.into_iter().find(ahead).unwrap_or(starter_if_level);
        let mut hands = [starter, starter.opponent()]
            .map(|player| board.stones(player).filter(move |&stone| Some(stone) != last));
        Some((0..).map_while(move |turn: usize| hands[turn % 2].next()).chain(last))
    }
}
