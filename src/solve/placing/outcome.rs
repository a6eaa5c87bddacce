//! What a search of one position comes to.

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

#[derive(Clone, Copy)]
pub(super) enum Outcome<const W: usize> {
    Won(Win<W>),
    /// The attacker cannot win. With the defender's move, at the root.
    Held(Link, Option<Cell>),
    /// No win was found with this effort. With the defender's move, at the root.
    Open(Option<Cell>),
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
