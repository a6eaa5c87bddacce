//! Relevance zones: where further stones of the defender could spoil a win.
//!
//! Each free cell has a slack. A win stands against further stones of the defender's if, for each k,
//! fewer than k of them lie on cells whose slack is at most k. A cell that the attacker uses has a
//! slack of 1, and one in a goal that the defender lacks k stones of at most k. `docs/proofs.md` has
//! the whole rule.

use super::board::SearchBoard;
use super::fouls::FoulRuling;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// Slacks from 1 to 4 are told apart. Any higher one is taken to be 5, which errs on the safe side.
const LEVELS: usize = 4;

/// For each slack from 1 up, the cells that have it. A cell may stand at several: the least counts.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize>([Cells<W>; LEVELS]);

impl<const W: usize> Zone<W> {
    pub(super) const EMPTY: Self = Self([Cells::NONE; LEVELS]);
    pub(super) const EVERYWHERE: Self = Self([Cells::ALL; LEVELS]);

    /// The zone of the goals that `defender` may still make, if one more move is left to that side.
    pub(super) fn of_goals(board: &SearchBoard<W>, defender: Player) -> Self {
        let mut zone = Self::EMPTY;
        for (level, need) in zone.0.iter_mut().zip(1..) {
            *level = board.cells_lacking(defender, need);
        }
        zone.after_any_reply()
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
            // The defender gets one more move, which leaves a slack of `need - 1`. Level 0 is a slack of 1.
            if let Some(level) = self.0.get_mut(need.saturating_sub(2)) {
                *level |= board.goals[goal as usize];
            }
        }
    }

    /// Notes that the win depends on a `ruling`. Unless that is plain, it bears only one further stone.
    #[inline]
    pub(super) fn add_ruling(&mut self, ruling: FoulRuling<W>) {
        if let Some(cells) = ruling.depends_on {
            self.0[0] |= cells;
            self.0[1] = Cells::ALL;
        }
    }

    pub(super) fn add_cells(&mut self, cells: Cells<W>) {
        self.0[0] |= cells;
    }

    /// The replies that this win does not answer.
    pub(super) fn replies(&self) -> Cells<W> {
        self.0[0]
    }

    /// What is left of the slack once the win has answered one reply outside [`Self::replies`].
    pub(super) fn after_any_reply(self) -> Self {
        let [mut first, second, third, fourth] = self.0;
        first |= second;
        Self([first, third, fourth, Cells::ALL])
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
