//! Decides which runs win on a flat board under each rule.

use super::rule::Rule;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::scan::run_through;

/// The settings that decide whether a run wins.
#[derive(Clone, Copy)]
pub(crate) struct WinningRuns {
    pub(super) rule: Rule,
    /// The number of stones in a row that win.
    pub(super) length: usize,
    /// The player who starts. Under Renju, this player needs exactly five in a row.
    pub(super) starter: Player,
}

impl WinningRuns {
    /// Returns whether `player` needs exactly the win length, so that a longer run does not win.
    #[inline]
    pub(crate) fn must_be_exact(self, player: Player) -> bool {
        match self.rule {
            Rule::Standard | Rule::Caro => true,
            Rule::Renju => player == self.starter,
            _ => false,
        }
    }

    /// Returns whether a run fails to win when the opponent's stones block both of its ends, as in
    /// caro.
    #[inline]
    pub(crate) fn can_be_closed(self) -> bool {
        self.rule == Rule::Caro
    }

    /// Returns whether `run` wins. It must be a maximal run on `board`.
    #[inline]
    pub(super) fn wins(self, board: &Board, run: Run) -> bool {
        let is_closed = |end| board.get(end) == Some(run.player.opponent());
        let has_winning_length = match self.must_be_exact(run.player) {
            true => run.length == self.length,
            false => run.length >= self.length,
        };
        has_winning_length
            && !(self.can_be_closed() && run.points_past_ends().into_iter().all(is_closed))
    }

    /// Returns every line of exactly the win length that fits on a board of `size`, in all
    /// directions. A `Run` needs an owner, so each is labelled with the player who starts.
    pub(crate) fn all(self, size: Size) -> impl Iterator<Item = Run> {
        let (player, length) = (self.starter, self.length);
        let directions = Direction::ALL.into_iter().filter(move |it| it.fits(size, length));
        let runs = directions.flat_map(move |direction| {
            size.points().map(move |from| Run { player, from, direction, length })
        });
        runs.filter(move |run| size.contains(run.to()))
    }

    /// Returns whether `run` ends the game, either because it wins or because it is an overline
    /// that Renju forbids.
    pub(super) fn ends_game(self, board: &Board, run: Run) -> bool {
        self.wins(board, run) || self.rule.has_fouls() && run.length > self.length
    }

    /// Returns the winning runs through `player`'s stone at `point`.
    pub(super) fn through(
        self,
        board: &Board,
        player: Player,
        point: Point,
    ) -> impl Iterator<Item = Run> {
        let run = move |direction| run_through(board, player, point, direction);
        // With a win length of 1, a stone counts as one winning run, not as one in each direction.
        let max_runs = if self.length == 1 { 1 } else { Direction::ALL.len() };
        Direction::ALL.into_iter().map(run).filter(move |&run| self.wins(board, run)).take(max_runs)
    }
}
