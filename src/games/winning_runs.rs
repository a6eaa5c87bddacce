//! Says which runs win on a flat board.

use super::rule::Rule;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::scan::run_through;

/// All that it takes to tell whether a run wins.
#[derive(Clone, Copy)]
pub(super) struct WinningRuns {
    pub(super) rule: Rule,
    /// The win length.
    pub(super) length: usize,
    /// Renju is stricter with the side that starts.
    pub(super) starter: Player,
}

impl WinningRuns {
    /// Whether `run`, which is a whole run on `board`, wins.
    #[inline]
    pub(super) fn wins(self, board: &Board, run: Run) -> bool {
        let is_closed = |end| board.get(end) == Some(run.player.opponent());
        match self.rule {
            Rule::Standard => run.length == self.length,
            Rule::Caro => run.length == self.length && !run.beyond().into_iter().all(is_closed),
            Rule::Renju if run.player == self.starter => run.length == self.length,
            _ => run.length >= self.length,
        }
    }

    /// Whether the game is over once `run` stands on `board`: it wins, or is an overline that Renju forbids.
    pub(super) fn ends_game(self, board: &Board, run: Run) -> bool {
        self.wins(board, run) || self.rule.has_fouls() && run.length > self.length
    }

    /// The winning runs through the stone that `player` has at `point`.
    pub(super) fn through(
        self,
        board: &Board,
        player: Player,
        point: Point,
    ) -> impl Iterator<Item = Run> {
        let run = move |direction| run_through(board, player, point, direction);
        // A stone that wins alone is one run, and not four.
        let most = if self.length == 1 { 1 } else { Direction::ALL.len() };
        Direction::ALL.into_iter().map(run).filter(move |&run| self.wins(board, run)).take(most)
    }
}
