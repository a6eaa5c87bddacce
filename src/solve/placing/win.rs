//! The types in which the searches return a win, or their failure to find one.

use super::zone::Zone;
use crate::solve::cells::Cell;
use crate::solve::steps::Link;

/// A proved win for the attacker from some position.
#[derive(Clone, Copy)]
pub(super) struct Win<const W: usize> {
    /// The cells on which extra stones of the defender could spoil the win.
    pub(super) zone: Zone<W>,
    /// An upper bound on the number of moves that the attacker needs to win.
    pub(super) length: u16,
    /// The winning move if the attacker is to move, and otherwise the defender's longest-lasting
    /// reply.
    pub(super) cell: Cell,
    pub(super) link: Link,
}

/// The result of searching one position for a win. `T` is whatever the particular search reports
/// when it finds no win.
#[derive(Clone, Copy)]
pub(super) enum Attempt<const W: usize, T> {
    Won(Win<W>),
    NotWon(T),
}

impl<const W: usize> Default for Win<W> {
    fn default() -> Self {
        Self::finished(Zone::EMPTY, 0)
    }
}

impl<const W: usize> Win<W> {
    /// Creates a win of length 0. The moves that lead to it are added as the search returns towards
    /// the root.
    pub(super) fn finished(zone: Zone<W>, cell: Cell) -> Self {
        Self { zone, length: 0, cell, link: Link::NONE }
    }

    /// Merges `answer`, the attacker's win after one reply, into this win for a position with the
    /// defender to move. `cell` is the reply, or `None` for a pass.
    #[inline]
    pub(super) fn include(&mut self, cell: Option<Cell>, answer: Self) {
        self.zone.merge(answer.zone);
        if answer.length >= self.length {
            self.length = answer.length;
            self.cell = cell.unwrap_or(self.cell);
        }
    }
}
