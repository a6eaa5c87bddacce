//! Asks the rules of Renju about the moves of a search, and says which cells each answer depends on.

use super::board::SearchBoard;
use crate::games::renju::{self, Examination, FEWEST_OTHER_STONES};
use crate::games::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// A ruling counts as one node of the search for each so many runs that it looks at.
const RUNS_PER_NODE: u32 = 64;

/// Whether a move is a foul.
#[derive(Clone, Copy)]
pub(super) struct FoulRuling<const W: usize> {
    pub(super) is_foul: bool,
    /// The cells on which one more stone of the defender's could change that. It is none for a plain move, which
    /// stays allowed however many white stones are added.
    pub(super) depends_on: Option<Cells<W>>,
}

impl<const W: usize> FoulRuling<W> {
    pub(super) const PLAIN: Self = Self { is_foul: false, depends_on: None };
}

pub(super) struct Fouls<const W: usize> {
    pub(super) black: Player,
    /// The rules look at this board. It is brought up to date only when they are asked.
    board: Board,
    /// The stones that it has now.
    stones: [Cells<W>; 2],
    /// The point of each cell.
    points: Vec<Point>,
    /// For each cell, the cells that can be in one line of five with it.
    near: Vec<Cells<W>>,
}

impl<const W: usize> Fouls<W> {
    /// There are none unless `variant` has fouls.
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

    /// Whether a black stone on `cell` may be a foul. If not, no further white stone makes it one.
    #[inline]
    pub(super) fn is_suspect(&mut self, position: &SearchBoard<W>, cell: Cell) -> bool {
        if self.black_stones_near(position, cell) < FEWEST_OTHER_STONES {
            return false;
        }
        self.try_stone(position, cell);
        renju::may_be_foul(&self.board, self.black, self.points[usize::from(cell)])
    }

    /// Rules on a black stone on `cell`, which must not make five.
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
        let (size, mut seen, mut runs) = (self.board.size(), Cells::NONE, 0_u32);
        let see = |run: Run| {
            let on_board = run.with_both_ends().filter(|&point| size.contains(point));
            on_board.for_each(|point| seen.add(size.index(point) as Cell));
            runs += 1;
            if runs.is_multiple_of(RUNS_PER_NODE) { budget.count_node() } else { Ok(()) }
        };
        let point = self.points[usize::from(cell)];
        let examination = renju::examine(&mut self.board, self.black, point, see);
        // An examination that is stopped leaves its trial stones on the board.
        let examination = examination.inspect_err(|_| {
            (self.board, self.stones) = (Board::new(size), [Cells::NONE; 2]);
        });
        Ok(match examination? {
            Examination::Plain => FoulRuling::PLAIN,
            Examination::FalseDoubleThree => FoulRuling { is_foul: false, depends_on: Some(seen) },
            Examination::Foul(..) => FoulRuling { is_foul: true, depends_on: Some(seen) },
        })
    }

    /// Whether Black may have only fouls left, after White has made up to so many `moves`.
    pub(super) fn may_leave_only_fouls(&self, position: &SearchBoard<W>, moves: u8) -> bool {
        let black_moves = usize::from(moves.saturating_sub(1));
        let is_safe = |&cell: &Cell| {
            self.black_stones_near(position, cell) + black_moves < FEWEST_OTHER_STONES
        };
        // The moves of both sides may fill this many safe cells.
        position.free.iter().filter(is_safe).nth(usize::from(moves) + black_moves).is_none()
    }

    #[inline]
    fn black_stones_near(&self, position: &SearchBoard<W>, cell: Cell) -> usize {
        (position.stones[self.black as usize] & self.near[usize::from(cell)]).len()
    }

    /// Makes the board that of `position`, with one more black stone on `cell`.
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
