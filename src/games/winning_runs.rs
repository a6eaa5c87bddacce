//! Says which runs win on a flat board.

use super::rule::Rule;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::scan::run_through;

/// All that it takes to tell whether a run wins.
#[derive(Clone, Copy)]
pub(crate) struct WinningRuns {
    pub(super) rule: Rule,
    /// The win length.
    pub(super) length: usize,
    /// Renju is stricter with the side that starts.
    pub(super) starter: Player,
}

impl WinningRuns {
    /// Whether a longer run than the win length does not win for `player`.
    #[inline]
    pub(crate) fn must_be_exact(self, player: Player) -> bool {
        match self.rule {
            Rule::Standard | Rule::Caro => true,
            Rule::Renju => player == self.starter,
            _ => false,
        }
    }

    /// Whether a run does not win if the opponent's stones close both of its ends.
    #[inline]
    pub(crate) fn can_be_closed(self) -> bool {
        self.rule == Rule::Caro
    }

    /// Whether `run`, which is a whole run on `board`, wins.
    #[inline]
    pub(super) fn wins(self, board: &Board, run: Run) -> bool {
        let is_closed = |end| board.get(end) == Some(run.player.opponent());
        let is_long_enough = match self.must_be_exact(run.player) {
            true => run.length == self.length,
            false => run.length >= self.length,
        };
        is_long_enough && !(self.can_be_closed() && run.beyond().into_iter().all(is_closed))
    }

    /// Every run of just the win length that fits on a board of `size`, in each direction.
    pub(crate) fn all(self, size: Size) -> impl Iterator<Item = Run> {
        let (player, length) = (self.starter, self.length);
        let directions = Direction::ALL.into_iter().filter(move |it| it.fits(size, length));
        let runs = directions.flat_map(move |direction| {
            size.points().map(move |from| Run { player, from, direction, length })
        });
        runs.filter(move |run| size.contains(run.to()))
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
