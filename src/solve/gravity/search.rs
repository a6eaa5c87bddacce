//! A null-window negamax search, which tests whether the side to move can reach a target score.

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

/// The maximum search depth. A deeper search fails as if its budget were spent, so that it cannot
/// overflow a small thread stack.
pub(super) const MAX_PLIES: usize = 200;

/// A transposition table entry: inclusive lower and upper bounds on a position's score.
#[derive(Clone, Copy)]
struct Bounds {
    lower_bound: Score,
    upper_bound: Score,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { lower_bound: -Score::MAX, upper_bound: Score::MAX }
    }
}

/// A move that has been generated but not yet searched.
#[derive(Clone, Copy)]
struct Candidate<const W: usize> {
    priority: i32,
    cell: Cell,
    child: Node<W>,
    /// The transposition table key of the position after the move. Threads also use this key to
    /// tell each other which moves they are searching.
    key: [u64; W],
}

pub(in crate::solve) struct Search<const W: usize> {
    pub(super) layout: Layout<W>,
    ordering: MoveOrdering,
    pub(super) budget: Budget,
    table: TranspositionTable<W, Bounds>,
    /// A stack of the unsearched moves of every node on the current path, with each node's moves
    /// above its parent's.
    candidates: Vec<Candidate<W>>,
    helpers: Vec<Self>,
    claims: Claims,
}

/// Returns an upper bound on the size of the search's move stack for a board of `size`.
fn max_candidates(size: Size) -> usize {
    size.cells().min(MAX_PLIES + 1) * size.cols()
}

/// Returns the approximate number of bytes that a search for `variant` needs besides its
/// transposition table. Each entry of the move stack holds five bitboards and a few numbers.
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

    /// Clears all search results and installs a new budget.
    pub(super) fn restart(&mut self, budget: Budget, max_slots: usize) {
        self.table = TranspositionTable::new(max_slots, &budget);
        self.budget = budget;
        self.helpers = Vec::new();
        self.claims = Claims::default();
        self.budget.set_node_cost(self.layout.size.cols() * self.layout.win_length * 16 * W);
    }

    /// Returns a move with which the side to move scores at least `target`, or `None` if no move
    /// does. The board must not be full.
    pub(super) fn move_reaching(&mut self, node: &Node<W>, target: Score) -> Result<Option<Cell>> {
        self.budget.count_node()?;
        if let Some(cell) = node.winning_move(&self.layout) {
            return Ok((node.win_score(1) >= target).then_some(cell));
        }
        if node.safe_moves(&self.layout).is_empty() {
            let losing_move = self.ordered_moves(node).first().copied();
            return Ok(losing_move.filter(|_| -node.win_score(2) >= target));
        }
        self.candidates.clear();
        self.try_moves(node, target, 0)
    }

    /// Returns the moves that do not lose at once, best first. If every move loses at once, returns
    /// all moves, starting with those that block a threat.
    pub(super) fn ordered_moves(&self, node: &Node<W>) -> Vec<Cell> {
        let safe = node.safe_moves(&self.layout);
        let mut cells =
            Vec::from_iter(if safe.is_empty() { node.playable(&self.layout) } else { safe }.iter());
        cells.sort_by_cached_key(|&cell| {
            let child = node.after(&self.layout, cell);
            (
                !node.other_threats.has(cell),
                -self.ordering.priority(&self.layout, node, cell, &child),
            )
        });
        cells
    }

    /// Returns whether the side to move scores at least `target`, or `None` if deciding that needs
    /// a search. The side to move must not have an immediate win.
    #[inline]
    fn reaches_without_search(&self, node: &Node<W>, target: Score) -> Option<bool> {
        if node.free_count == 0 {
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
            Some(bound) => bound.upper_bound < target,
            // A side that can no longer make any line cannot win. This needs testing only if the
            // number of free cells is odd, because `FollowUp::find` detects it otherwise.
            None => target > 0 && node.free_count % 2 == 1 && node.has_no_open_line(&self.layout),
        };
        is_below.then_some(false)
    }

    /// Searches whether the side to move scores at least `target`. The caller must already have
    /// tried [`Self::reaches_without_search`]. `key` is the transposition table key of `node`.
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
        // A position in which only one move avoids an immediate loss is not worth a transposition
        // table entry.
        let moves = node.safe_moves(&self.layout);
        if moves.first().is_some_and(|first| moves.without(first).is_empty()) {
            return Ok(self.try_moves(node, target, plies)?.is_some());
        }
        let mut bounds = self.table.get(key).unwrap_or_default();
        if target <= bounds.lower_bound || target > bounds.upper_bound {
            return Ok(target <= bounds.lower_bound);
        }
        let before = self.budget.nodes;
        let is_reached = self.try_moves(node, target, plies)?.is_some();
        match is_reached {
            true => bounds.lower_bound = target,
            false => bounds.upper_bound = target - 1,
        }
        self.table.put(key, bounds, self.budget.nodes - before, &mut self.budget);
        Ok(is_reached)
    }

    /// Searches the moves that do not lose at once, and returns the first that scores at least
    /// `target`. A move does so if the opponent then cannot score `1 - target`.
    #[inline]
    fn try_moves(&mut self, node: &Node<W>, target: Score, plies: usize) -> Result<Option<Cell>> {
        let start = self.candidates.len();
        let mut found =
            self.list_candidates(node, target).or_else(|| self.known_to_reach(start, target));
        let mut is_first = true;
        while found.is_none() && self.candidates.len() > start {
            // Postpone the moves that other threads are searching. The first move is exempt,
            // because it often causes a cutoff.
            let best = (start..self.candidates.len()).max_by_key(|&index| {
                let Candidate { priority, key, .. } = self.candidates[index];
                (is_first || !self.claims.has(|| hash(key)), priority)
            });
            let Candidate { cell, child, key, .. } =
                self.candidates.swap_remove(best.unwrap_or(start));
            let claim = self.claims.add(|| hash(key));
            let is_refuted = self.reaches(&child, key, 1 - target, plies + 1);
            self.claims.remove(claim);
            found = (!is_refuted?).then_some(cell);
            is_first = false;
        }
        self.candidates.truncate(start);
        Ok(found)
    }

    /// Returns a move from `candidates[start..]` that the transposition table already shows to
    /// score at least `target`. This is an enhanced transposition cutoff.
    #[inline]
    fn known_to_reach(&mut self, start: usize, target: Score) -> Option<Cell> {
        let candidates = &self.candidates[start..];
        let table = &mut self.table;
        let is_cutoff =
            |it: &&Candidate<W>| table.get(it.key).is_some_and(|it| it.upper_bound < 1 - target);
        candidates.iter().find(is_cutoff).map(|it| it.cell)
    }

    /// Pushes the moves that need a search onto the move stack. If some move is seen to score at
    /// least `target` without a search, stops and returns that move.
    #[inline]
    fn list_candidates(&mut self, node: &Node<W>, target: Score) -> Option<Cell> {
        for cell in node.safe_moves(&self.layout).iter() {
            let child = node.after(&self.layout, cell);
            match self.reaches_without_search(&child, 1 - target) {
                Some(false) => return Some(cell),
                Some(true) => {}
                None => {
                    let priority = self.ordering.priority(&self.layout, node, cell, &child);
                    self.candidates.push(Candidate {
                        priority,
                        cell,
                        child,
                        key: self.key(&child),
                    });
                }
            }
        }
        None
    }

    /// Returns the transposition table key of `node`. A position shares its key with its mirror
    /// image only while less than a third of the board is filled, because later the search rarely
    /// meets both.
    #[inline]
    fn key(&self, node: &Node<W>) -> [u64; W] {
        let key = node.key(&self.layout);
        match 3 * node.free_count as usize > 2 * self.layout.size.cells() {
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
        helper.table = self.table.lend();
        helper.claims = self.claims.lend();
    }

    fn take_back_from(&mut self, helper: &mut Self) {
        self.table.take_back(&mut helper.table);
    }
}
