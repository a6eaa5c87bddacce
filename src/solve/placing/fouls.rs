//! Checks the search's moves against Renju's rules for fouls, and reports which cells each decision
//! depends on.

use super::board::SearchBoard;
use crate::games::renju::{self, FEWEST_OTHER_STONES, FoulCheck};
use crate::games::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// Checking whether a move is a foul can take long, so it uses up the search's budget. Every time a
/// check has examined this many runs of stones, it counts as one node.
const RUNS_PER_NODE: u32 = 64;

/// The result of checking whether a move is a foul in Renju.
#[derive(Clone, Copy)]
pub(super) struct FoulRuling<const W: usize> {
    pub(super) is_foul: bool,
    /// The cells on which an extra stone could change whether Black's move is a foul. It is `None`
    /// for an ordinary legal move, which stays legal however many white stones are added.
    pub(super) depends_on: Option<Cells<W>>,
}

impl<const W: usize> FoulRuling<W> {
    pub(super) const PLAIN: Self = Self { is_foul: false, depends_on: None };
}

pub(super) struct Fouls<const W: usize> {
    pub(super) black: Player,
    /// A copy of the position as a `Board`, the type that the code for Renju's rules works on. It
    /// is updated only when a move has to be checked.
    board: Board,
    /// The stones of each side that are currently on `board`.
    stones: [Cells<W>; 2],
    /// The row and column of each cell, by cell index.
    points: Vec<Point>,
    /// For each cell, the cells that can share a line of five with it.
    near: Vec<Cells<W>>,
}

impl<const W: usize> Fouls<W> {
    /// Creates the foul checker for `variant`, or returns `None` if its rule has no fouls.
    pub(super) fn new(variant: &Variant) -> Option<Self> {
        let size = variant.sides().stacked();
        let near = |point| {
            let on_board = renju::within_reach(point).filter(|&other| size.contains(other));
            on_board.map(|other| size.index(other) as Cell).collect()
        };
        variant.rule().has_fouls().then(|| Self {
            black: variant.starter(),
            board: Board::new(size),
            stones: [Cells::NONE; 2],
            points: size.points().collect(),
            near: size.points().map(near).collect(),
        })
    }

    /// Returns whether a black stone on `cell` might be a foul, by a cheap test. If the result is
    /// `false`, no extra white stone can make the move a foul.
    #[inline]
    pub(super) fn may_be_foul(&mut self, position: &SearchBoard<W>, cell: Cell) -> bool {
        if self.black_stones_near(position, cell) < FEWEST_OTHER_STONES {
            return false;
        }
        self.try_stone(position, cell);
        renju::may_be_foul(&self.board, self.black, self.points[usize::from(cell)])
    }

    /// Decides whether a black stone on `cell` is a foul. The stone must not make five in a row.
    pub(super) fn ruling(
        &mut self,
        position: &SearchBoard<W>,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<FoulRuling<W>> {
        if self.black_stones_near(position, cell) < FEWEST_OTHER_STONES {
            return Ok(FoulRuling::PLAIN);
        }
        self.try_stone(position, cell);
        let size = self.board.size();
        let mut seen = Cells::NONE;
        let mut runs = 0_u32;
        let see = |run: Run| {
            let on_board = run.with_both_ends().filter(|&point| size.contains(point));
            on_board.for_each(|point| seen.add(size.index(point) as Cell));
            runs += 1;
            if runs.is_multiple_of(RUNS_PER_NODE) { budget.count_node() } else { Ok(()) }
        };
        let point = self.points[usize::from(cell)];
        let examination = renju::examine(&mut self.board, self.black, point, see);
        // The foul check places stones on the board to try them out. If the budget runs out midway,
        // they are left there, so the board must be cleared.
        let examination = examination.inspect_err(|_| {
            self.board = Board::new(size);
            self.stones = [Cells::NONE; 2];
        });
        Ok(match examination? {
            FoulCheck::Allowed => FoulRuling::PLAIN,
            FoulCheck::FalseDoubleThree => FoulRuling { is_foul: false, depends_on: Some(seen) },
            FoulCheck::Foul(..) => FoulRuling { is_foul: true, depends_on: Some(seen) },
        })
    }

    /// Returns whether Black might be left with nothing but fouls after White has made at most
    /// `moves` moves.
    pub(super) fn may_leave_only_fouls(&self, position: &SearchBoard<W>, moves: u8) -> bool {
        let black_moves = usize::from(moves.saturating_sub(1));
        let is_safe = |&cell: &Cell| {
            self.black_stones_near(position, cell) + black_moves < FEWEST_OTHER_STONES
        };
        // The two sides will fill at most `moves + black_moves` cells. If more free cells than that
        // are too far from black stones to become fouls, one of them stays legal for Black.
        position.free.iter().filter(is_safe).nth(usize::from(moves) + black_moves).is_none()
    }

    #[inline]
    fn black_stones_near(&self, position: &SearchBoard<W>, cell: Cell) -> usize {
        (position.stones[self.black as usize] & self.near[usize::from(cell)]).len()
    }

    /// Updates `self.board` to match `position`, with an extra black stone on `cell`.
    fn try_stone(&mut self, position: &SearchBoard<W>, cell: Cell) {
        let mut stones = position.stones;
        stones[self.black as usize].add(cell);
        for changed in (stones[0] ^ self.stones[0] | stones[1] ^ self.stones[1]).iter() {
            let stone =
                Player::BOTH.into_iter().find(|&player| stones[player as usize].has(changed));
            self.board.put(self.points[usize::from(changed)], stone);
        }
        self.stones = stones;
    }
}
