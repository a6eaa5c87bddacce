//! Builds the proof steps of one side's strategy under gravity, once the result is known. Each move
//! of the strategy comes from a new search, which is fast because the transposition table still
//! holds most results.

use super::follow_up::FollowUp;
use super::node::{Node, Score};
use super::search::{MAX_PLIES, Search};
use crate::solve::budget::{Result, Spent};
use crate::solve::cells::Cell;
use crate::solve::steps::{Link, ProofSteps, Reply};
use crate::solve::table::TranspositionTable;

pub(super) struct StrategyFinder<'a, const W: usize> {
    search: &'a mut Search<W>,
    steps: &'a mut ProofSteps,
    /// The minimum score that the strategy must guarantee: 1 for a win, or 0 for a draw.
    target: Score,
    /// Maps each position to the proof step already recorded for it. If an entry is evicted, the
    /// position merely gets a duplicate step.
    known_steps: TranspositionTable<W, u32>,
    plies: usize,
}

impl<'a, const W: usize> StrategyFinder<'a, W> {
    /// Prepares to build one side's strategy. The strategy must win if `wins` is set, and must
    /// otherwise at least draw.
    pub(super) fn new(search: &'a mut Search<W>, steps: &'a mut ProofSteps, wins: bool) -> Self {
        let known_steps = TranspositionTable::new(usize::MAX, &search.budget);
        Self { search, steps, target: wins.into(), known_steps, plies: 0 }
    }

    /// Records the strategy for `root`, and returns the link to its first step. Fails if the budget
    /// runs out or the steps do not fit in memory.
    pub(super) fn find(mut self, root: &Node<W>, prover_moves: bool) -> Result<Link> {
        let link = self.step(root, prover_moves);
        self.known_steps.release(&mut self.search.budget);
        link
    }

    /// Returns a link to the proof step for `node`, first recording the step and its descendants if
    /// necessary.
    fn step(&mut self, node: &Node<W>, prover_moves: bool) -> Result<Link> {
        if let Some(link) = self.link_to(node) {
            return Ok(link);
        }
        let before = self.search.budget.nodes;
        self.search.budget.count_node()?;
        self.plies += 1;
        let link = match prover_moves {
            _ if self.plies > MAX_PLIES => return Err(Spent),
            _ if node.free_count == 0 => self.steps.no_move(&mut self.search.budget),
            true => self.play(node)?,
            false => self.replies(node)?,
        };
        self.plies -= 1;
        if link.is_none() {
            return Err(Spent);
        }
        let key = node.key(&self.search.layout).words();
        let budget = &mut self.search.budget;
        self.known_steps.put(key, link.step, budget.nodes - before, budget);
        Ok(link)
    }

    fn link_to(&mut self, node: &Node<W>) -> Option<Link> {
        self.known_steps.get(node.key(&self.search.layout).words()).map(Link::to)
    }

    fn play(&mut self, node: &Node<W>) -> Result<Link> {
        let (cell, then) = match node.winning_move(&self.search.layout) {
            Some(cell) => (cell, Link::NONE),
            None => {
                let cell = self.choose(node)?;
                let child = node.after(&self.search.layout, cell);
                let needs_step = !child.safe_moves(&self.search.layout).is_empty();
                (cell, if needs_step { self.step(&child, false)? } else { Link::NONE })
            }
        };
        Ok(self.steps.play(self.proof_cell(cell), then, &mut self.search.budget))
    }

    /// Chooses a move that preserves the prover's result. It prefers a move to a position that
    /// already has a step, which keeps the proof small.
    fn choose(&mut self, node: &Node<W>) -> Result<Cell> {
        let moves = node.safe_moves(&self.search.layout);
        let has_step =
            |&cell: &Cell| self.link_to(&node.after(&self.search.layout, cell)).is_some();
        match moves.iter().find(has_step) {
            Some(cell) => Ok(cell),
            None => self.search.move_reaching(node, self.target)?.ok_or(Spent),
        }
    }

    fn replies(&mut self, node: &Node<W>) -> Result<Link> {
        let follow_up = FollowUp::find(&self.search.layout, node);
        if let Some(FollowUp { stops, .. }) = follow_up.filter(|it| -it.upper_bound >= self.target)
        {
            let stops = Vec::from_iter(stops.iter().map(|stop| self.proof_cell(stop)));
            return Ok(self.steps.follow_up(&stops, &mut self.search.budget));
        }
        if self.target == 0 && node.has_no_open_line(&self.search.layout) {
            return Ok(self.steps.pairs(&[], &mut self.search.budget));
        }
        let mut replies = Vec::new();
        for cell in node.safe_moves(&self.search.layout).iter() {
            let link = self.step(&node.after(&self.search.layout, cell), true)?;
            replies.push(Reply::to(self.proof_cell(cell), link));
        }
        Ok(self.steps.replies(&replies, &mut self.search.budget))
    }

    /// Converts a bitboard index to the cell's index in reading order, which proof steps use.
    fn proof_cell(&self, cell: Cell) -> Cell {
        let layout = &self.search.layout;
        layout.size.index(layout.point(cell)) as Cell
    }
}
