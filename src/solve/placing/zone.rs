//! Relevance zones, which record where extra stones of the defender could spoil a win.
//!
//! A zone gives each cell a number, its slack. A slack of 0 means that the attacker needs the cell.
//! The higher the slack, the more extra stones of the defender the win survives on such cells.
//! `docs/reference/proofs.md` has the full definition.

use super::board::{BLOCKED, SearchBoard};
use super::fouls::FoulRuling;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// The number of slack values that a zone distinguishes: 0 to 3. Any higher slack is treated as 4,
/// which is a safe underestimate.
const LEVELS: usize = 4;

/// A win's relevance zone: the cells on which extra stones of the defender could spoil the win. It
/// is stored as one set of cells for each slack from 0 to 3, as the proof format defines slack. A
/// cell that is in several sets has the lowest of those slacks.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize>([Cells<W>; LEVELS]);

impl<const W: usize> Zone<W> {
    pub(super) const EMPTY: Self = Self([Cells::NONE; LEVELS]);
    pub(super) const EVERYWHERE: Self = Self([Cells::ALL; LEVELS]);

    /// Returns the cells on which extra stones could let `defender` complete a goal, given that the
    /// defender also gets one more move. The fewer stones a goal lacks, the lower the slack of its
    /// cells.
    pub(super) fn of_goals(board: &SearchBoard<W>, defender: Player) -> Self {
        let lacking = |need| board.cells_of_goals_lacking(defender, need);
        Self([Cells::NONE, lacking(1) | lacking(2), lacking(3), lacking(4)])
    }

    /// Extends a win's relevance zone back over the attacker's move on `cell`, which must not be on
    /// the board. The attacker needs that cell, so it gets a slack of 0. The defender's goals that
    /// the move blocks are still open before it, so their cells join the zone.
    pub(super) fn add_move(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.0[0].add(cell);
        self.add_goals(board, &board.goals_through[usize::from(cell)], defender);
        self.add_goals(board, &board.goals_ending_at[usize::from(cell)], defender);
    }

    /// Extends a win's relevance zone back over the defender's reply on `cell`, which must not be
    /// on the board. Outside freestyle, a stone just past the end of its owner's line can spoil
    /// that line. Such lines are still open before the reply, so their cells join the zone.
    #[inline]
    pub(super) fn add_reply(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.add_goals(board, &board.goals_ending_at[usize::from(cell)], defender);
    }

    #[inline]
    fn add_goals(&mut self, board: &SearchBoard<W>, goals: &[u32], defender: Player) {
        for &goal in goals {
            let need = usize::from(board.needs[defender as usize][goal as usize]);
            // The goal lacks `need` stones and the defender gets one more move, so `need - 1` extra
            // stones would be enough to complete it. The goal's cells get that number as their
            // slack, but at least 1.
            if let Some(level) = self.0.get_mut(need.max(2) - 1) {
                *level |= board.goals[goal as usize];
            }
        }
    }

    /// Adds the cells that decided whether a move is a foul, because the win relies on that
    /// decision. If extra stones could change it, the win survives no extra stone on those cells,
    /// and only one elsewhere.
    #[inline]
    pub(super) fn add_foul_ruling(&mut self, ruling: FoulRuling<W>) {
        if let Some(cells) = ruling.depends_on {
            self.0[0] |= cells;
            self.0[2] = Cells::ALL;
        }
    }

    pub(super) fn add_cells(&mut self, cells: Cells<W>) {
        self.0[0] |= cells;
    }

    /// Returns the cells on which a single extra stone of the defender might spoil the win. They
    /// are the cells with a slack of at most 1.
    pub(super) fn uncovered_replies(&self) -> Cells<W> {
        self.0[0] | self.0[1]
    }

    /// Returns the zone for a win that must also survive one reply by the defender, on any cell
    /// outside [`Self::uncovered_replies`]. That reply uses up one of the extra stones that the win
    /// survives, so every slack above 1 is lowered by 1.
    pub(super) fn after_any_reply(self) -> Self {
        let [used, one, two, three] = self.0;
        Self([used, one | two, three, Cells::ALL])
    }

    /// Returns the relevance zone of the same win if `defender` has an extra stone on `cell`, as in
    /// a `lift` step. Returns `None` if that stone could spoil the win.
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
                // Count how many of the slacks 1, 2 and 3 are exceeded by some cell of this goal.
                // The count is one less than the goal's highest slack, and becomes the new limit on
                // the slack of its cells.
                match at_most.iter().filter(|&&level| cells & level != cells).count() {
                    0 => return None,
                    slack => left.0[slack] |= cells,
                }
            }
        }
        Some(left)
    }

    /// Returns the slack of the cells that are far from all stones. It is the lowest slack whose
    /// set contains the whole board.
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
