//! A position under gravity, stored as bitboards from the point of view of the side to move.

use super::layout::Layout;
use crate::grid::board::Board;
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};

/// A game result from the point of view of the side to move. A draw scores 0. A win scores 1 plus
/// the number of cells still free after the winning move, so a faster win scores more. A loss
/// scores the negative of the opponent's win.
pub(super) type Score = i16;

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    /// The stones of the side to move.
    pub(super) own: Cells<W>,
    pub(super) other: Cells<W>,
    /// The free cells on which the side to move would complete a line, whether or not a stone can
    /// land there yet.
    pub(super) own_threats: Cells<W>,
    pub(super) other_threats: Cells<W>,
    /// The number of free cells on the board.
    pub(super) free_count: Score,
}

impl<const W: usize> Node<W> {
    pub(super) fn new(layout: &Layout<W>, board: &Board, mover: Player) -> Self {
        let stones = |player| board.stones(player).map(|point| layout.cell(point)).collect();
        let (own, other): (Cells<W>, Cells<W>) = (stones(mover), stones(mover.opponent()));
        let free = layout.board & !(own | other);
        let [own_threats, other_threats] = [own, other].map(|it| layout.completions(it) & free);
        Self { own, other, own_threats, other_threats, free_count: free.len() as Score }
    }

    #[inline]
    pub(super) fn free(&self, layout: &Layout<W>) -> Cells<W> {
        layout.board & !(self.own | self.other)
    }

    /// Returns the lowest empty bit of each column. For a full column, that is the spare bit above
    /// the board.
    #[inline]
    fn surface(&self, layout: &Layout<W>) -> Cells<W> {
        let stones = self.own | self.other;
        (stones << 1 | layout.floor) & !stones
    }

    /// Returns the cells on which a dropped stone can land.
    #[inline]
    pub(super) fn playable(&self, layout: &Layout<W>) -> Cells<W> {
        self.surface(layout) & layout.board
    }

    /// Returns a key that is unique to this position. The key is a bitboard of the stones of the
    /// side to move, plus one bit just above the top stone of each column to show its height.
    #[inline]
    pub(super) fn key(&self, layout: &Layout<W>) -> Cells<W> {
        self.surface(layout) | self.own
    }

    /// Returns whether the side to move could not make a line even if it got every free cell.
    #[inline]
    pub(super) fn has_no_open_line(&self, layout: &Layout<W>) -> bool {
        !layout.has_line(layout.board & !self.other)
    }

    /// Returns a move that wins at once for the side to move, if there is one.
    pub(super) fn winning_move(&self, layout: &Layout<W>) -> Option<Cell> {
        (self.playable(layout) & self.own_threats).first()
    }

    /// Returns the moves after which the opponent cannot win at once.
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

    /// Returns the position after the side to move plays on `cell`.
    #[inline]
    pub(super) fn after(&self, layout: &Layout<W>, cell: Cell) -> Self {
        let mut stones = self.own;
        stones.add(cell);
        Self {
            own: self.other,
            other: stones,
            own_threats: self.other_threats.without(cell),
            other_threats: layout.completions(stones) & self.free(layout).without(cell),
            free_count: self.free_count - 1,
        }
    }

    /// Returns the score of a win that is completed `plies` plies from now, where 1 means the next
    /// move.
    #[inline]
    pub(super) fn win_score(&self, plies: Score) -> Score {
        self.free_count - plies + 1
    }
}
