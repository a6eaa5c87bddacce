//! Holds a test board while the generator builds it.

use super::rng::SeededRng;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::rules::Rules;
use crate::judge::scan::run_through;

/// A board under construction. It remembers the winning runs that were added on purpose, and
/// refuses stones that would form another one by accident.
pub(super) struct BoardBuilder {
    board: Board,
    pub(super) rules: Rules,
    /// Whether new stones may form winning runs besides those that were added on purpose. This is
    /// set only if the board is impossible for a reason that more runs cannot change, such as
    /// `both-win`.
    pub(super) allows_extra_runs: bool,
    /// The winning runs that were added on purpose. Their stones are never changed or removed.
    winning_runs: Vec<Run>,
    /// A second board that holds only the stones of near misses, which are lines that almost win.
    /// When the stone counts need correcting, these stones are changed only as a last resort.
    near_misses: Board,
}

impl BoardBuilder {
    pub(super) fn new(size: Size, rules: Rules) -> Self {
        Self::from_board(Board::new(size), rules, Vec::new())
    }

    /// Starts from an existing `board`, on which `winning_runs` are already present and must be
    /// kept.
    pub(super) fn from_board(board: Board, rules: Rules, winning_runs: Vec<Run>) -> Self {
        Self {
            near_misses: Board::new(board.size()),
            board,
            rules,
            allows_extra_runs: false,
            winning_runs,
        }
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

    /// Returns the win length.
    pub(super) fn m(&self) -> usize {
        self.rules.capped_win_length()
    }

    /// Places the stones of `run` and protects them from later changes. Returns `None`, and changes
    /// nothing, if an opponent's stone is in the way.
    pub(super) fn add_run(&mut self, run: Run) -> Option<Run> {
        if run.points().any(|point| self.board.get(point) == Some(run.player.opponent())) {
            return None;
        }
        run.points().for_each(|point| self.board.put(point, Some(run.player)));
        self.winning_runs.push(run);
        Some(run)
    }

    pub(super) fn is_in_winning_run(&self, point: Point) -> bool {
        self.winning_runs.iter().any(|run| run.contains(point))
    }

    pub(super) fn is_in_near_miss(&self, point: Point) -> bool {
        self.near_misses.get(point).is_some()
    }

    /// Places a stone unless it would form an unwanted winning run, and returns whether the stone
    /// was placed. `point` must not lie in a winning run that was added on purpose.
    pub(super) fn try_place(&mut self, point: Point, player: Player) -> bool {
        debug_assert!(!self.is_in_winning_run(point));
        let wins = |&direction: &Direction| {
            run_through(&self.board, player, point, direction).length >= self.m()
        };
        let is_allowed = self.allows_extra_runs || !Direction::ALL.iter().any(wins);
        if is_allowed {
            self.board.put(point, Some(player));
        }
        is_allowed
    }

    /// Places a stone and marks it as part of a near miss (a line that almost wins). Does nothing
    /// if the point is occupied or the stone would form an unwanted winning run.
    pub(super) fn place_near_miss_stone(&mut self, point: Point, player: Player) {
        if self.board.get(point).is_none() && self.try_place(point, player) {
            self.near_misses.put(point, Some(player));
        }
    }

    pub(super) fn clear(&mut self, point: Point) {
        self.board.put(point, None);
    }

    /// Picks a random position for a run of `length` stones, often along an edge or into a corner.
    /// Returns `None` if the run fits in no direction. No stones are placed.
    pub(super) fn random_run(
        &self,
        rng: &mut SeededRng,
        player: Player,
        length: usize,
    ) -> Option<Run> {
        let fitting: Vec<Direction> = Direction::ALL
            .into_iter()
            .filter(|direction| direction.fits(self.size(), length))
            .collect();
        let direction = *fitting.get(rng.below(fitting.len()))?;
        Some(self.random_run_along(rng, player, direction, length))
    }

    /// Picks a random position for a run of `length` stones along `direction`, without placing any
    /// stones. The board must be large enough for such a run.
    pub(super) fn random_run_along(
        &self,
        rng: &mut SeededRng,
        player: Player,
        direction: Direction,
        length: usize,
    ) -> Run {
        debug_assert!(direction.fits(self.size(), length));
        let (rows, cols) = (self.size().rows(), self.size().cols());
        let (down, right) = direction.delta();
        let row = rng.within_favouring_ends(1..=rows - (length - 1) * down.unsigned_abs());
        let col = rng.within_favouring_ends(1..=cols - (length - 1) * right.unsigned_abs());
        let col = if right < 0 { col + length - 1 } else { col };
        Run { player, from: Point::new(row, col), direction, length }
    }

    /// Returns how many points of the board lie before `point` and how many after it, along
    /// `direction`.
    pub(super) fn distances_to_edges(&self, point: Point, direction: Direction) -> [usize; 2] {
        [-1, 1].map(|sign| {
            (1..)
                .take_while(|&steps| self.size().contains(point.step(direction, sign * steps)))
                .count()
        })
    }
}
