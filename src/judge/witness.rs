//! Builds a sequence of moves that reaches a legal board, and so proves that the board is legal.

use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;

impl Rules {
    /// Returns the moves of one game that reaches `board`, or `None` if no game does.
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
        self.moves_for_ruling(board, &self.judge(board))
    }

    /// Returns the moves of one game that reaches `board`, like [`Self::moves`], but uses an
    /// existing `ruling` on the board. The ruling may also be for a box or a shape, because those
    /// games too only ever add stones.
    pub(crate) fn moves_for_ruling<'a>(
        self,
        board: &'a Board,
        ruling: &Ruling,
    ) -> Option<impl Iterator<Item = Point> + use<'a>> {
        // The winning move, if there is one, must come last. Without that stone the board has no
        // winning run, so the other stones may be played in any order.
        let winning_move = match ruling {
            Ruling::Impossible { .. } => return None,
            Ruling::Won { last_moves, .. } => last_moves.last().copied(),
            _ => None,
        };
        let starter = self.starter(board, ruling);
        let mut unplayed_stones = [starter, starter.opponent()]
            .map(|player| board.stones(player).filter(move |&stone| Some(stone) != winning_move));
        Some(
            (0..)
                .map_while(move |turn: usize| unplayed_stones[turn % 2].next())
                .chain(winning_move),
        )
    }

    /// Returns the player who started a game that reaches `board`, which must be legal. Returns X
    /// if either player can have started.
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
