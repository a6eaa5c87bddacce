//! Relevance zones, which record where extra stones of the defender could spoil a win.
//!
//! A zone gives each cell a slack. The slack is 0 on a cell that the attacker uses. On the cells of
//! one of the defender's goals, it is at most the number of extra stones that would let the
//! defender complete that goal in time. `docs/reference/proofs.md` has the full definition.

use super::board::{BLOCKED, SearchBoard};
use super::fouls::FoulRuling;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// The number of slack values that a zone distinguishes: 0 to 3. Any higher slack is treated as 4,
/// which is a safe underestimate.
const LEVELS: usize = 4;

/// The relevance zone of a win, stored as one set of cells for each slack from 0 to 3. If a cell is
/// in several sets, its slack is the lowest of them.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize>([Cells<W>; LEVELS]);

impl<const W: usize> Zone<W> {
    pub(super) const EMPTY: Self = Self([Cells::NONE; LEVELS]);
    pub(super) const EVERYWHERE: Self = Self([Cells::ALL; LEVELS]);

    /// Returns the zone that the open goals of `defender` impose, if the defender gets one more
    /// move.
    pub(super) fn of_goals(board: &SearchBoard<W>, defender: Player) -> Self {
        let lacking = |need| board.cells_of_goals_lacking(defender, need);
        Self([Cells::NONE, lacking(1) | lacking(2), lacking(3), lacking(4)])
    }

    /// Extends the zone for the attacker's move on `cell`, which is not yet on the board. The cell
    /// gets a slack of 0, and the defender's goals that the move blocks are added.
    pub(super) fn add_move(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.0[0].add(cell);
        self.add_goals(board, &board.goals_through[usize::from(cell)], defender);
        self.add_goals(board, &board.goals_ending_at[usize::from(cell)], defender);
    }

    /// Extends the zone for the defender's reply on `cell`, which is not yet on the board. It adds
    /// the defender's own goals that the reply may spoil by lying just past their ends.
    #[inline]
    pub(super) fn add_reply(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.add_goals(board, &board.goals_ending_at[usize::from(cell)], defender);
    }

    #[inline]
    fn add_goals(&mut self, board: &SearchBoard<W>, goals: &[u32], defender: Player) {
        for &goal in goals {
            let need = usize::from(board.needs[defender as usize][goal as usize]);
            // The defender gets one more move anyway, so `need - 1` extra stones would complete the
            // goal. That number, or at least 1, is the slack.
            if let Some(level) = self.0.get_mut(need.max(2) - 1) {
                *level |= board.goals[goal as usize];
            }
        }
    }

    /// Extends the zone for a foul check that the win depends on. If extra stones could change the
    /// check's result, the win tolerates at most one extra stone, and none on the cells examined.
    #[inline]
    pub(super) fn add_ruling(&mut self, ruling: FoulRuling<W>) {
        if let Some(cells) = ruling.depends_on {
            self.0[0] |= cells;
            self.0[2] = Cells::ALL;
        }
    }

    pub(super) fn add_cells(&mut self, cells: Cells<W>) {
        self.0[0] |= cells;
    }

    /// Returns the cells with a slack of at most 1. The win does not cover replies on these cells.
    pub(super) fn uncovered_replies(&self) -> Cells<W> {
        self.0[0] | self.0[1]
    }

    /// Returns the zone that remains after the win has been used to cover one reply outside
    /// [`Self::uncovered_replies`]. Every slack above 1 is lowered by 1.
    pub(super) fn after_any_reply(self) -> Self {
        let [used, one, two, three] = self.0;
        Self([used, one | two, three, Cells::ALL])
    }

    /// Returns the zone that remains if `defender` has an extra stone on `cell`, as in a `lift`
    /// step. Returns `None` if that stone could spoil the win.
    pub(super) fn with_stone(
        self,
        board: &SearchBoard<W>,
        cell: Cell,
        defender: Player,
    ) -> Option<Self> {
        let [used, one, two, three] = self.0;
        if used.has(cell) {
            return None;
        }
        let at_most = [used | one, used | one | two, used | one | two | three];
        let mut left = self;
        for &goal in &board.goals_through[usize::from(cell)] {
            if board.needs[defender as usize][goal as usize] != BLOCKED {
                let cells = board.goals[goal as usize];
                // The count is one less than the highest slack among the goal's cells, which
                // `docs/reference/proofs.md` calls the goal's margin.
                match at_most.iter().filter(|&&level| cells & level != cells).count() {
                    0 => return None,
                    slack => left.0[slack] |= cells,
                }
            }
        }
        Some(left)
    }

    /// Returns the slack of cells that are far from all stones, which is the lowest level that
    /// contains every cell.
    pub(super) fn far_slack(&self) -> usize {
        self.0.iter().position(|&level| level == Cells::ALL).unwrap_or(LEVELS)
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(level, other)| *level |= other);
    }

    /// Returns the zone transformed by the symmetry `image`. `cells` is the number of cells on the
    /// board.
    pub(super) fn mapped(self, cells: usize, image: impl Fn(Cell) -> Cell) -> Self {
        Self(self.0.map(|level| match level == Cells::ALL {
            true => level,
            false => {
                level.iter().take_while(|&cell| usize::from(cell) < cells).map(&image).collect()
            }
        }))
    }
}
