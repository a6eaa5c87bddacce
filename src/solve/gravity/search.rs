//! Negamax with a null window: does the side to move reach a score?

use super::follow_up::FollowUp;
use super::layout::{Layout, words};
use super::node::{Node, Score};
use super::ordering::MoveOrdering;
use crate::games::variant::Variant;
use crate::grid::geometry::Size;
use crate::solve::budget::{Budget, Result, Spent};
use crate::solve::cells::Cell;
use crate::solve::table::{TranspositionTable, hash};
use crate::solve::team::{Claims, Worker};

/// A search that meets a longer line fails as if its budget were spent, so that the stack is safe on a small thread.
pub(super) const MAX_PLIES: usize = 200;

/// What the transposition table says of a position's score.
#[derive(Clone, Copy)]
struct Bounds {
    least: Score,
    most: Score,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { least: -Score::MAX, most: Score::MAX }
    }
}

/// A move that waits to be searched.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    promise: i32,
    cell: Cell,
    child: Node<W>,
    /// The child's key. The claims name the move by it too, so a move and its mirror image share one claim.
    key: [u64; W],
}

pub(in crate::solve) struct Search<const W: usize> {
    pub(super) layout: Layout<W>,
    ordering: MoveOrdering,
    pub(super) budget: Budget,
    table: TranspositionTable<W, Bounds>,
    /// The moves of every node on the path, each node's after its parent's.
    candidates: Vec<Candidate<W>>,
    helpers: Vec<Self>,
    claims: Claims,
}

/// The most candidates that can wait at once on a board of this `size`.
fn max_candidates(size: Size) -> usize {
    size.cells().min(MAX_PLIES + 1) * size.cols()
}

/// About how many bytes a search for `variant` takes besides its table. A candidate is five bitboards and a few numbers.
pub(in crate::solve) fn footprint(variant: &Variant) -> usize {
    let size = variant.sides().stacked();
    max_candidates(size) * (5 * words(size) + 2) * size_of::<u64>()
}

impl<const W: usize> Search<W> {
    pub(in crate::solve) fn new(variant: &Variant) -> Self {
        let layout = Layout::new(variant);
        Self {
            ordering: MoveOrdering::new(&layout, variant),
            budget: Budget::default(),
            table: TranspositionTable::default(),
            candidates: Vec::with_capacity(max_candidates(layout.size)),
            helpers: Vec::new(),
            claims: Claims::default(),
            layout,
        }
    }

    /// Forgets all that was found.
    pub(super) fn restart(&mut self, budget: Budget, max_slots: usize) {
        (self.table, self.budget) = (TranspositionTable::new(max_slots, &budget), budget);
        (self.helpers, self.claims) = Default::default();
        self.budget.set_node_cost(self.layout.size.cols() * self.layout.length * 16 * W);
    }

    /// A move by which the side to move scores at least `target`, if there is one. There must be a move.
    pub(super) fn move_reaching(&mut self, node: &Node<W>, target: Score) -> Result<Option<Cell>> {
        self.budget.count_node()?;
        if let Some(cell) = node.winning_move(&self.layout) {
            return Ok((node.win_score(1) >= target).then_some(cell));
        }
        if node.safe_moves(&self.layout).is_empty() {
            return Ok(self
                .promising(node)
                .first()
                .copied()
                .filter(|_| -node.win_score(2) >= target));
        }
        self.candidates.clear();
        self.try_moves(node, target, 0)
    }

    /// The moves that do not lose at once, the most promising first. If all do, it gives those, with the
    /// blocks first.
    pub(super) fn promising(&self, node: &Node<W>) -> Vec<Cell> {
        let safe = node.safe_moves(&self.layout);
        let mut cells =
            Vec::from_iter(if safe.is_empty() { node.playable(&self.layout) } else { safe }.iter());
        cells.sort_by_cached_key(|&cell| {
            let child = node.after(&self.layout, cell);
            (
                !node.other_threats.has(cell),
                -self.ordering.promise(&self.layout, node, cell, &child),
            )
        });
        cells
    }

    /// Whether the side to move scores at least `target`, if that shows without a search. That side must not
    /// be able to win at once.
    #[inline]
    fn reaches_at_sight(&self, node: &Node<W>, target: Score) -> Option<bool> {
        if node.room == 0 {
            return Some(target <= 0);
        }
        if node.safe_moves(&self.layout).is_empty() {
            return Some(-node.win_score(2) >= target);
        }
        if target > node.win_score(3).max(0) {
            return Some(false);
        }
        if target <= -node.win_score(4).max(0) {
            return Some(true);
        }
        let is_below = match FollowUp::find(&self.layout, node) {
            Some(bound) => bound.most < target,
            // With an even number of free cells, `FollowUp::find` already covers a side that has no open line.
            None => target > 0 && node.room % 2 == 1 && node.has_no_open_line(&self.layout),
        };
        is_below.then_some(false)
    }

    /// Whether the side to move scores at least `target`, where that does not show at sight. The `node` has
    /// this `key`.
    fn reaches(
        &mut self,
        node: &Node<W>,
        key: [u64; W],
        target: Score,
        plies: usize,
    ) -> Result<bool> {
        self.budget.count_node()?;
        if plies > MAX_PLIES {
            return Err(Spent);
        }
        // A position with one move is not worth a place in the table.
        let moves = node.safe_moves(&self.layout);
        if moves.first().is_some_and(|first| moves.without(first).is_empty()) {
            return Ok(self.try_moves(node, target, plies)?.is_some());
        }
        let mut bounds = self.table.get(key).unwrap_or_default();
        if target <= bounds.least || target > bounds.most {
            return Ok(target <= bounds.least);
        }
        let before = self.budget.nodes;
        let is_reached = self.try_moves(node, target, plies)?.is_some();
        match is_reached {
            true => bounds.least = target,
            false => bounds.most = target - 1,
        }
        self.table.put(key, bounds, self.budget.nodes - before, &mut self.budget);
        Ok(is_reached)
    }

    /// The first safe move that is found to reach `target`. A move does that if the other side then fails to
    /// reach `1 - target`.
    #[inline]
    fn try_moves(&mut self, node: &Node<W>, target: Score, plies: usize) -> Result<Option<Cell>> {
        let start = self.candidates.len();
        let mut found =
            self.list_candidates(node, target).or_else(|| self.known_to_reach(start, target));
        let mut is_first = true;
        while found.is_none() && self.candidates.len() > start {
            // The first move often settles the node, so no thread puts that off.
            let best = (start..self.candidates.len()).max_by_key(|&index| {
                let Candidate { promise, key, .. } = self.candidates[index];
                (is_first || !self.claims.has(|| hash(key)), promise)
            });
            let Candidate { cell, child, key, .. } =
                self.candidates.swap_remove(best.unwrap_or(start));
            let claim = self.claims.add(|| hash(key));
            let is_refuted = self.reaches(&child, key, 1 - target, plies + 1);
            self.claims.remove(claim);
            (found, is_first) = ((!is_refuted?).then_some(cell), false);
        }
        self.candidates.truncate(start);
        Ok(found)
    }

    /// One of the candidates from `start` on that the table already knows to reach `target`. This is an enhanced
    /// transposition cutoff.
    #[inline]
    fn known_to_reach(&mut self, start: usize, target: Score) -> Option<Cell> {
        let (candidates, table) = (&self.candidates[start..], &mut self.table);
        let will_do = |it: &&Candidate<W>| table.get(it.key).is_some_and(|it| it.most < 1 - target);
        candidates.iter().find(will_do).map(|it| it.cell)
    }

    /// Adds the safe moves that need a search to the candidates, or gives one that reaches `target` at sight.
    #[inline]
    fn list_candidates(&mut self, node: &Node<W>, target: Score) -> Option<Cell> {
        for cell in node.safe_moves(&self.layout).iter() {
            let child = node.after(&self.layout, cell);
            match self.reaches_at_sight(&child, 1 - target) {
                Some(false) => return Some(cell),
                Some(true) => {}
                None => {
                    let promise = self.ordering.promise(&self.layout, node, cell, &child);
                    self.candidates.push(Candidate { promise, cell, child, key: self.key(&child) });
                }
            }
        }
        None
    }

    /// A position shares its key with its mirror image only while under a third of the board is filled.
    /// Later the image is seldom met.
    #[inline]
    fn key(&self, node: &Node<W>) -> [u64; W] {
        let key = node.key(&self.layout);
        match 3 * node.room as usize > 2 * self.layout.size.cells() {
            true => key.words().min(self.layout.mirrored(key).words()),
            false => key.words(),
        }
    }
}

impl<const W: usize> Worker for Search<W> {
    fn footprint(variant: &Variant) -> usize {
        footprint(variant)
    }

    fn new_helper(variant: &Variant) -> Self {
        Self::new(variant)
    }

    fn helpers(&mut self) -> &mut Vec<Self> {
        &mut self.helpers
    }

    fn lend_to(&mut self, helper: &mut Self, _: usize) {
        (helper.table, helper.claims) = (self.table.lend(), self.claims.lend());
    }

    fn take_back_from(&mut self, helper: &mut Self) {
        self.table.take_back(&mut helper.table);
    }
}
