//! The state that the best-first search keeps for a position between visits.

use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::zobrist::ZobristHashes;

/// The estimated proof cost of a position in which the search sees no way to win.
pub(crate) const HOPELESS: f32 = f32::INFINITY;

/// The maximum number of moves that a node stores.
pub(super) const MAX_EDGES: usize = 20;

/// The transposition table entry for a position that the best-first search has visited but not yet
/// won. The fields `answered`, `pass` and `sweeps` are used only if the defender is to move.
#[derive(Clone, Copy)]
pub(crate) struct Node<const W: usize> {
    /// The moves that are being searched here. They are the attacker's most promising moves, or the
    /// defender's strongest replies that are not refuted yet.
    pub(super) edges: Edges,
    /// The number of neural network evaluations spent on this position and its subtree.
    pub(super) evaluations: u64,
    /// The defender's replies that are already dealt with, because they are fouls or the attacker
    /// wins after them. The wins themselves are stored in `Search::wins`.
    pub(super) answered: Cells<W>,
    pub(super) pass: Pass,
    /// How many times the search has gone through all of this node's stored replies, giving each a
    /// short search.
    pub(super) sweeps: u8,
    /// When the attacker may play only threats, the node's moves first come from a quick,
    /// approximate list of threats. This flag is set once they come from the full list.
    pub(super) has_all_threats: bool,
    /// Rotations and reflections of a position share one node. This is the `Key::symmetry` of the
    /// one to which the node's cell numbers refer.
    symmetry: u16,
}

/// What is known about the position that would arise if the defender passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Unknown,
    /// No win is known for the attacker if the defender passes. The search has looked for a win by
    /// an unbroken series of immediate threats, and found none.
    NoVcf,
    /// After a pass the attacker has a VCF, a win in which every move threatens to win at once.
    Vcf,
    /// After a pass the attacker has a win, which took the full best-first search to find.
    Answered,
    /// The search has stopped looking for a win against a pass by the defender, because refuting
    /// the real replies one by one looks cheaper.
    Dropped,
}

/// A short list of moves, each with the estimated cost of proving a win after that move.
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
            evaluations: 0,
            answered: Cells::NONE,
            pass: Pass::Unknown,
            sweeps: 0,
            has_all_threats: false,
            symmetry,
        }
    }

    /// Rotations and reflections of a position share one node. This converts the node's cell
    /// numbers to the one that is now on the board, whose `Key::symmetry` is `symmetry`.
    pub(super) fn reoriented(mut self, symmetry: u16, hashes: &ZobristHashes) -> Self {
        let from = std::mem::replace(&mut self.symmetry, symmetry);
        if from != symmetry {
            let image = |cell| hashes.map_cell(cell, from, symmetry);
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
        (0..self.len.into()).map(|index: usize| (self.cells[index], self.estimates[index]))
    }

    pub(super) fn sum(&self) -> f32 {
        self.estimates[..self.len.into()].iter().sum()
    }

    /// Returns the move with the lowest estimated cost of proving a win, that cost, and the
    /// second-lowest cost.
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

    /// Removes the moves whose cells are not in `cells`.
    pub(super) fn keep_only<const W: usize>(&mut self, cells: Cells<W>) {
        let mut kept = 0;
        for index in 0..self.len.into() {
            let cell = self.cells[index];
            (self.cells[kept], self.estimates[kept]) = (cell, self.estimates[index]);
            kept += usize::from(cells.has(cell));
        }
        self.len = kept as u8;
    }

    /// Sets the estimated proof cost of the move on `cell`. Has no effect if the move is not
    /// listed.
    pub(super) fn revise(&mut self, cell: Cell, estimate: f32) {
        if let Some(index) = self.cells.iter().position(|&it| it == cell) {
            self.estimates[index] = estimate;
        }
    }
}

impl FromIterator<(Cell, f32)> for Edges {
    fn from_iter<I: IntoIterator<Item = (Cell, f32)>>(moves: I) -> Self {
        let mut edges = Self::default();
        for (index, (cell, estimate)) in moves.into_iter().take(MAX_EDGES).enumerate() {
            (edges.cells[index], edges.estimates[index]) = (cell, estimate);
            edges.len = index as u8 + 1;
        }
        edges
    }
}
