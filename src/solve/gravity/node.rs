//! A position, as the side to move sees it.

use super::layout::Layout;
use crate::grid::board::Board;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// A result for the side to move. A draw is 0. A win is one more than the cells that are still free when it
/// is made, so a faster one scores more. A loss is the negative of the other side's win.
pub(super) type Score = i16;

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    /// The stones of the side to move.
    pub(super) own: Cells<W>,
    pub(super) other: Cells<W>,
    pub(super) own_threats: Cells<W>,
    pub(super) other_threats: Cells<W>,
    /// How many cells are free.
    pub(super) room: Score,
}

impl<const W: usize> Node<W> {
    pub(super) fn new(layout: &Layout<W>, board: &Board, mover: Player) -> Self {
        let stones = |player| board.stones(player).map(|point| layout.cell(point)).collect();
        let (own, other): (Cells<W>, Cells<W>) = (stones(mover), stones(mover.opponent()));
        let free = layout.board & !(own | other);
        let [own_threats, other_threats] = [own, other].map(|it| layout.completions(it) & free);
        Self { own, other, own_threats, other_threats, room: free.len() as Score }
    }

    #[inline]
    pub(super) fn free(&self, layout: &Layout<W>) -> Cells<W> {
        layout.board & !(self.own | self.other)
    }

    /// The bit above the stones of each column, which is the spare one if that is full.
    #[inline]
    fn surface(&self, layout: &Layout<W>) -> Cells<W> {
        let stones = self.own | self.other;
        (stones << 1 | layout.floor) & !stones
    }

    /// The cells on which a stone can land.
    #[inline]
    pub(super) fn playable(&self, layout: &Layout<W>) -> Cells<W> {
        self.surface(layout) & layout.board
    }

    /// No other position has the same bits: the surface shows where the stones are, and the rest whose.
    #[inline]
    pub(super) fn key(&self, layout: &Layout<W>) -> Cells<W> {
        self.surface(layout) | self.own
    }

    /// Whether the side to move would have no line even with all free cells.
    #[inline]
    pub(super) fn has_no_open_line(&self, layout: &Layout<W>) -> bool {
        !layout.has_line(layout.board & !self.other)
    }

    /// A move that wins at once.
    pub(super) fn winning_move(&self, layout: &Layout<W>) -> Option<Cell> {
        (self.playable(layout) & self.own_threats).first()
    }

    /// The moves after which the other side cannot win at once.
    #[inline]
    pub(super) fn safe_moves(&self, layout: &Layout<W>) -> Cells<W> {
        let playable = self.playable(layout);
        let blocks = playable & self.other_threats;
        let candidates = match blocks.first() {
            None => playable,
            Some(block) if blocks.without(block).is_empty() => blocks,
            Some(_) => Cells::NONE,
        };
        candidates & !(self.other_threats >> 1)
    }

    /// The position after a stone has landed on `cell`.
    #[inline]
    pub(super) fn after(&self, layout: &Layout<W>, cell: Cell) -> Self {
        let mut stones = self.own;
        stones.add(cell);
        Self {
            own: self.other,
            other: stones,
            own_threats: self.other_threats.without(cell),
            other_threats: layout.completions(stones) & self.free(layout).without(cell),
            room: self.room - 1,
        }
    }

    /// The score of a win that is made with the last of so many more `plies`.
    #[inline]
    pub(super) fn win_score(&self, plies: Score) -> Score {
        self.room - plies + 1
    }
}
