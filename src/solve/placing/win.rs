//! A win that a search has found.

use super::zone::Zone;
use crate::solve::cells::Cell;
use crate::solve::steps::Link;

/// The attacker wins.
#[derive(Clone, Copy)]
pub(super) struct Win<const W: usize> {
    pub(super) zone: Zone<W>,
    /// At most so many moves of the attacker's.
    pub(super) length: u16,
    /// The winning move, or the longest defence.
    pub(super) cell: Cell,
    pub(super) link: Link,
}

/// What a search of one position comes to. Each kind of search has its own `T`, for what it knows if it has
/// found no win.
#[derive(Clone, Copy)]
pub(super) enum Attempt<const W: usize, T> {
    Won(Win<W>),
    NotWon(T),
}

impl<const W: usize> Default for Win<W> {
    fn default() -> Self {
        Self::done(Zone::EMPTY, 0)
    }
}

impl<const W: usize> Win<W> {
    /// A win that needs no more moves. Those that lead to it are added on the way back.
    pub(super) fn done(zone: Zone<W>, cell: Cell) -> Self {
        Self { zone, length: 0, cell, link: Link::NONE }
    }

    /// Makes this win, in which the defender moves, also stand for the one that is the `answer` to a reply
    /// on `cell`, or to a pass.
    #[inline]
    pub(super) fn include(&mut self, cell: Option<Cell>, answer: Self) {
        self.zone.merge(answer.zone);
        if answer.length >= self.length {
            (self.length, self.cell) = (answer.length, cell.unwrap_or(self.cell));
        }
    }
}
