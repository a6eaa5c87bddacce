//! A board under construction, which keeps what was planted and refuses any further winning run.

use super::dice::Dice;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::rules::Rules;
use crate::judge::scan::run_through;

pub(super) struct Canvas {
    board: Board,
    pub(super) rules: Rules,
    /// Further winning runs are welcome, since they cannot change the board's kind.
    pub(super) runs_allowed: bool,
    /// The winning runs. Their stones never change.
    planted: Vec<Run>,
    /// The near misses. Their stones change only if the counts need it.
    decoys: Board,
}

impl Canvas {
    pub(super) fn new(size: Size, rules: Rules) -> Self {
        Self::over(Board::new(size), rules, Vec::new())
    }

    /// Goes on with `board`, on which `planted` stand already.
    pub(super) fn over(board: Board, rules: Rules, planted: Vec<Run>) -> Self {
        Self { decoys: Board::new(board.size()), board, rules, runs_allowed: false, planted }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn into_board(self) -> Board {
        self.board
    }

    pub(super) fn size(&self) -> Size {
        self.board.size()
    }

    /// The win length.
    pub(super) fn m(&self) -> usize {
        self.rules.run_length()
    }

    /// Draws a winning run, unless the other player is in its way.
    pub(super) fn plant(&mut self, run: Run) -> Option<Run> {
        if run.points().any(|point| self.board.get(point) == Some(run.player.opponent())) {
            return None;
        }
        run.points().for_each(|point| self.board.put(point, Some(run.player)));
        self.planted.push(run);
        Some(run)
    }

    pub(super) fn is_planted(&self, point: Point) -> bool {
        self.planted.iter().any(|run| run.contains(point))
    }

    pub(super) fn is_decoy(&self, point: Point) -> bool {
        self.decoys.get(point).is_some()
    }

    /// Puts a stone on a point that is not planted, unless it would make an unwanted run.
    pub(super) fn place(&mut self, point: Point, player: Player) -> bool {
        debug_assert!(!self.is_planted(point));
        let wins = |&direction: &Direction| {
            run_through(&self.board, player, point, direction).length >= self.m()
        };
        let safe = self.runs_allowed || !Direction::ALL.iter().any(wins);
        if safe {
            self.board.put(point, Some(player));
        }
        safe
    }

    /// Places a stone of a near miss, if the point is free.
    pub(super) fn place_decoy(&mut self, point: Point, player: Player) {
        if self.board.get(point).is_none() && self.place(point, player) {
            self.decoys.put(point, Some(player));
        }
    }

    pub(super) fn clear(&mut self, point: Point) {
        self.board.put(point, None);
    }

    /// Some run of `length` that fits the board, often along an edge or into a corner.
    pub(super) fn any_run(&self, dice: &mut Dice, player: Player, length: usize) -> Option<Run> {
        let fitting: Vec<Direction> = Direction::ALL
            .into_iter()
            .filter(|direction| direction.fits(self.size(), length))
            .collect();
        let direction = *fitting.get(dice.below(fitting.len()))?;
        Some(self.run_along(dice, player, direction, length))
    }

    /// As [`Self::any_run`], in a direction in which it fits.
    pub(super) fn run_along(
        &self,
        dice: &mut Dice,
        player: Player,
        direction: Direction,
        length: usize,
    ) -> Run {
        debug_assert!(direction.fits(self.size(), length));
        let (rows, cols) = (self.size().rows(), self.size().cols());
        let (down, right) = direction.delta();
        let row = dice.edgy(1..=rows - (length - 1) * down.unsigned_abs());
        let col = dice.edgy(1..=cols - (length - 1) * right.unsigned_abs());
        let col = if right < 0 { col + length - 1 } else { col };
        Run { player, from: Point::new(row, col), direction, length }
    }

    /// How many points of the board follow `point` against `direction`, and how many along it.
    pub(super) fn room(&self, point: Point, direction: Direction) -> [usize; 2] {
        [-1, 1].map(|sense| {
            (1..)
                .take_while(|&steps| self.size().contains(point.step(direction, sense * steps)))
                .count()
        })
    }
}
