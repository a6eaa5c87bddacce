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
        self.moves_to(board, &self.judge(board))
    }

    /// As [`Self::moves`], given the `ruling` of any game in which stones are only added.
    pub(crate) fn moves_to<'a>(
        self,
        board: &'a Board,
        ruling: &Ruling,
    ) -> Option<impl Iterator<Item = Point> + use<'a>> {
        // Without the last move the board has no winning run, so the others may come in any order.
        let last = match ruling {
            Ruling::Impossible { .. } => return None,
            Ruling::Won { last_moves, .. } => last_moves.last().copied(),
            _ => None,
        };
        let starter = self.starter(board, ruling);
        let mut hands = [starter, starter.opponent()]
            .map(|player| board.stones(player).filter(move |&stone| Some(stone) != last));
        Some((0..).map_while(move |turn: usize| hands[turn % 2].next()).chain(last))
    }

    /// Who started a game that reaches the legal `board`: X, where either can have.
    pub(crate) fn starter(self, board: &Board, ruling: &Ruling) -> Player {
        match (board.lead(), ruling) {
            (0, Ruling::Won { winner, .. }) => winner.opponent(),
            (0, Ruling::InProgress { next: Turn::O }) => Player::O,
            (0, _) if self.first() == Turn::O => Player::O,
            (0.., _) => Player::X,
            _ => Player::O,
        }
    }
}
