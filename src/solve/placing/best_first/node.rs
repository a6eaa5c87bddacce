//! What is kept of a position between two visits.

use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::zobrist::ZobristHashes;

/// The estimate for a position in which the search sees no way to win.
pub(crate) const HOPELESS: f32 = f32::INFINITY;

/// A node lists at most so many moves.
pub(super) const MAX_EDGES: usize = 20;

/// A position that the search has met, and has not won yet. `answered`, `pass` and `sweeps` are for one in which the defender
/// moves.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize> {
    /// The attacker's best moves, or the defender's hardest replies that are still unanswered.
    pub(super) edges: Edges,
    /// The work that has been spent on it.
    pub(super) work: u64,
    /// The replies after which the attacker has been found to win. Those wins are in the table of wins.
    pub(super) answered: Cells<W>,
    pub(super) pass: Pass,
    /// How many sweeps have run. A sweep gives each listed reply a short search.
    pub(super) sweeps: u8,
    /// Whether the edges were chosen from all threats, and not only from the likely ones.
    pub(super) has_all_threats: bool,
    /// The orientation of the board in which `edges` and `answered` are stored.
    symmetry: u16,
}

/// What is known of the position after a pass of the defender's. In a *forced* win, each move threatens to win at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Unknown,
    /// No forced win was found.
    Quiet,
    /// The attacker has a forced win.
    Forced,
    /// The attacker has a win that is not forced.
    Answered,
    /// A win would take too much work to be worth having.
    Dropped,
}

/// Moves, each with the estimate of the position after it.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    cells: [Cell; MAX_EDGES],
    estimates: [f32; MAX_EDGES],
    len: u8,
}

impl<const W: usize> Default for Node<W> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<const W: usize> Node<W> {
    pub(super) fn new(symmetry: u16) -> Self {
        Self {
            edges: Edges::default(),
            work: 0,
            answered: Cells::NONE,
            pass: Pass::Unknown,
            sweeps: 0,
            has_all_threats: false,
            symmetry,
        }
    }

    /// The node for that image of its position which has this `symmetry`.
    pub(super) fn turned_to(mut self, symmetry: u16, hashes: &ZobristHashes) -> Self {
        let from = std::mem::replace(&mut self.symmetry, symmetry);
        if from != symmetry {
            let image = |cell| hashes.carry(cell, from, symmetry);
            self.edges.cells = self.edges.cells.map(image);
            self.answered = self.answered.iter().map(image).collect();
        }
        self
    }
}

impl Edges {
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, f32)> {
        (0..self.len.into()).map(|place: usize| (self.cells[place], self.estimates[place]))
    }

    pub(super) fn sum(&self) -> f32 {
        self.estimates[..self.len.into()].iter().sum()
    }

    /// The move with the least estimate, that estimate, and the second least.
    pub(super) fn two_least(&self) -> (Cell, f32, f32) {
        let (mut best, mut least, mut second) = (0, HOPELESS, HOPELESS);
        for (cell, estimate) in self.iter() {
            if estimate < least {
                (best, least, second) = (cell, estimate, least);
            } else if estimate < second {
                second = estimate;
            }
        }
        (best, least, second)
    }

    /// Drops the moves that are not on `cells`.
    pub(super) fn keep_only<const W: usize>(&mut self, cells: Cells<W>) {
        let mut kept = 0;
        for place in 0..self.len.into() {
            let cell = self.cells[place];
            (self.cells[kept], self.estimates[kept]) = (cell, self.estimates[place]);
            kept += usize::from(cells.has(cell));
        }
        self.len = kept as u8;
    }

    /// Gives the move on `cell` a new `estimate`.
    pub(super) fn revise(&mut self, cell: Cell, estimate: f32) {
        if let Some(place) = self.cells.iter().position(|&it| it == cell) {
            self.estimates[place] = estimate;
        }
    }
}

impl FromIterator<(Cell, f32)> for Edges {
    fn from_iter<I: IntoIterator<Item = (Cell, f32)>>(moves: I) -> Self {
        let mut edges = Self::default();
        for (place, (cell, estimate)) in moves.into_iter().take(MAX_EDGES).enumerate() {
            (edges.cells[place], edges.estimates[place]) = (cell, estimate);
            edges.len = place as u8 + 1;
        }
        edges
    }
}
