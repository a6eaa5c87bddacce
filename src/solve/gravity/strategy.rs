//! Finds the steps of one side's strategy, once its result is known. The search chooses each of its moves,
//! which is quick, since the transposition table still has most of the answers.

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
    /// The least that the prover scores: the slowest win, or a draw.
    target: Score,
    /// The step of each position that has one. One that is forgotten gets a second.
    written: TranspositionTable<W, u32>,
    plies: usize,
}

impl<'a, const W: usize> StrategyFinder<'a, W> {
    /// A finder for a side that `wins`, or else holds.
    pub(super) fn new(search: &'a mut Search<W>, steps: &'a mut ProofSteps, wins: bool) -> Self {
        let written = TranspositionTable::new(usize::MAX, &search.budget);
        Self { search, steps, target: wins.into(), written, plies: 0 }
    }

    /// The link to the first step of the strategy for `root`. It fails if the budget runs out, or if the steps
    /// outgrow the memory.
    pub(super) fn find(mut self, root: &Node<W>, prover_moves: bool) -> Result<Link> {
        let link = self.step(root, prover_moves);
        self.written.release(&mut self.search.budget);
        link
    }

    /// The link to the step about `node`.
    fn step(&mut self, node: &Node<W>, prover_moves: bool) -> Result<Link> {
        if let Some(link) = self.link_to(node) {
            return Ok(link);
        }
        let before = self.search.budget.nodes;
        self.search.budget.count_node()?;
        self.plies += 1;
        let link = match prover_moves {
            _ if self.plies > MAX_PLIES => return Err(Spent),
            _ if node.room == 0 => self.steps.no_move(&mut self.search.budget),
            true => self.play(node)?,
            false => self.replies(node)?,
        };
        self.plies -= 1;
        if link.is_none() {
            return Err(Spent);
        }
        let (key, budget) = (node.key(&self.search.layout).words(), &mut self.search.budget);
        self.written.put(key, link.step, budget.nodes - before, budget);
        Ok(link)
    }

    fn link_to(&mut self, node: &Node<W>) -> Option<Link> {
        self.written.get(node.key(&self.search.layout).words()).map(Link::to)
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
        Ok(self.steps.play(self.name(cell), then, &mut self.search.budget))
    }

    /// A move that keeps the result. One that leads to a written step adds nothing to the proof.
    fn choose(&mut self, node: &Node<W>) -> Result<Cell> {
        let moves = node.safe_moves(&self.search.layout);
        let is_written =
            |&cell: &Cell| self.link_to(&node.after(&self.search.layout, cell)).is_some();
        match moves.iter().find(is_written) {
            Some(cell) => Ok(cell),
            None => self.search.move_reaching(node, self.target)?.ok_or(Spent),
        }
    }

    fn replies(&mut self, node: &Node<W>) -> Result<Link> {
        let follow_up = FollowUp::find(&self.search.layout, node);
        if let Some(FollowUp { stops, .. }) = follow_up.filter(|it| -it.most >= self.target) {
            let stops = Vec::from_iter(stops.iter().map(|stop| self.name(stop)));
            return Ok(self.steps.follow_up(&stops, &mut self.search.budget));
        }
        if self.target == 0 && node.has_no_open_line(&self.search.layout) {
            return Ok(self.steps.pairs(&[], &mut self.search.budget));
        }
        let mut replies = Vec::new();
        for cell in node.safe_moves(&self.search.layout).iter() {
            let link = self.step(&node.after(&self.search.layout, cell), true)?;
            replies.push(Reply::to(self.name(cell), link));
        }
        Ok(self.steps.replies(&replies, &mut self.search.budget))
    }

    /// The number that a proof has for `cell`, which is its place in reading order.
    fn name(&self, cell: Cell) -> Cell {
        let layout = &self.search.layout;
        layout.size.index(layout.point(cell)) as Cell
    }
}
