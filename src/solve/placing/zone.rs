//! Relevance zones: where further stones of the defender could spoil a win.
//!
//! Each cell has a slack. It is 0 on a cell that the attacker uses. On the cells of a goal of the defender's, it is
//! at most the number of further stones that would let the defender make that goal in time. `docs/proofs.md` has
//! the whole rule.

use super::board::{BLOCKED, SearchBoard};
use super::fouls::FoulRuling;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// Slacks from 0 to 3 are told apart. Any higher one is taken to be 4, which errs on the safe side.
const LEVELS: usize = 4;

/// For each slack from 0 up, the cells that have it. A cell may stand at several: the least counts.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize>([Cells<W>; LEVELS]);

impl<const W: usize> Zone<W> {
    pub(super) const EMPTY: Self = Self([Cells::NONE; LEVELS]);
    pub(super) const EVERYWHERE: Self = Self([Cells::ALL; LEVELS]);

    /// The zone of the goals that `defender` may still make, if one more move is left to that side.
    pub(super) fn of_goals(board: &SearchBoard<W>, defender: Player) -> Self {
        let lacking = |need| board.cells_of_goals_lacking(defender, need);
        Self([Cells::NONE, lacking(1) | lacking(2), lacking(3), lacking(4)])
    }

    /// Notes the attacker's next move, and the goals of `defender` that it is about to block.
    pub(super) fn add_move(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.0[0].add(cell);
        self.add_goals(board, &board.through[usize::from(cell)], defender);
        self.add_goals(board, &board.ending_at[usize::from(cell)], defender);
    }

    /// Notes the goals that `defender` is about to spoil for itself, by a reply just past their ends.
    #[inline]
    pub(super) fn add_reply(&mut self, board: &SearchBoard<W>, cell: Cell, defender: Player) {
        self.add_goals(board, &board.ending_at[usize::from(cell)], defender);
    }

    #[inline]
    fn add_goals(&mut self, board: &SearchBoard<W>, goals: &[u32], defender: Player) {
        for &goal in goals {
            let need = usize::from(board.needs[defender as usize][goal as usize]);
            // The defender gets one more move, which leaves a slack of `need - 1`.
            if let Some(level) = self.0.get_mut(need.max(2) - 1) {
                *level |= board.goals[goal as usize];
            }
        }
    }

    /// Notes that the win depends on a `ruling`. Unless that is plain, it bears only one further stone.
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

    /// The replies that this win does not answer.
    pub(super) fn replies(&self) -> Cells<W> {
        self.0[0] | self.0[1]
    }

    /// What is left of the slack once the win has answered one reply outside [`Self::replies`].
    pub(super) fn after_any_reply(self) -> Self {
        let [used, one, two, three] = self.0;
        Self([used, one | two, three, Cells::ALL])
    }

    /// What is left of the slack once `defender` has a further stone on `cell`, if the win bears that.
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
        let (at_most, mut left) = ([used | one, used | one | two, used | one | two | three], self);
        for &goal in &board.through[usize::from(cell)] {
            if board.needs[defender as usize][goal as usize] != BLOCKED {
                let cells = board.goals[goal as usize];
                // This is one less than the greatest slack among the goal's cells.
                match at_most.iter().filter(|&&level| cells & level != cells).count() {
                    0 => return None,
                    slack => left.0[slack] |= cells,
                }
            }
        }
        Some(left)
    }

    /// The slack of the cells that are far from all stones.
    pub(super) fn far_slack(&self) -> usize {
        self.0.iter().position(|&level| level == Cells::ALL).unwrap_or(LEVELS)
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(level, other)| *level |= other);
    }

    /// The zone on an image of the board, which has so many `cells`.
    pub(super) fn mapped(self, cells: usize, image: impl Fn(Cell) -> Cell) -> Self {
        Self(self.0.map(|level| match level == Cells::ALL {
            true => level,
            false => {
                level.iter().take_while(|&cell| usize::from(cell) < cells).map(&image).collect()
            }
        }))
    }
}
