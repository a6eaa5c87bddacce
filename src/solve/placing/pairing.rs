//! Looks for a pairing strategy: disjoint pairs of free cells, such that each of the attacker's
//! goals contains a whole pair. Whenever the attacker takes one cell of a pair, the defender takes
//! the other, so the attacker never completes a goal.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// The number of times that the pairing search may backtrack before it gives up. The limit is low,
/// because a missed pairing only means that the game-tree search continues.
const MAX_FAILURES: usize = 20;

/// If the defender is to move, it can place one stone before its pairing strategy starts. This many
/// cells are tried for that stone, starting with those that lie in the most goals.
const STONES_TRIED: usize = 8;

/// The maximum number of cells of one goal that are considered when choosing a pair in that goal.
const MAX_CHOICES: usize = 32;

/// When pairs of cells are ranked, a pair gains this many points for each goal without a pair that
/// contains both cells. Each of its cells loses one point for each such goal through that cell.
const COVERED_GOAL_WEIGHT: i32 = 6;

pub(super) struct Pairing {
    /// The move that the defender plays first, if the defender is to move. Goals through this cell
    /// need no pair.
    pub(super) stone: Option<Cell>,
    pub(super) pairs: Vec<[Cell; 2]>,
}

/// A backtracking search for a pairing. It renumbers the relevant cells densely, so that a bitset
/// of cells fits in `C` words. A bitset of goals has `G` words.
struct PairingSearch<'a, const C: usize, const G: usize> {
    goals: Vec<Cells<C>>,
    /// For each cell, the set of goals that contain the cell.
    goals_through: Vec<Cells<G>>,
    pairs: Vec<[Cell; 2]>,
    failures: usize,
    budget: &'a mut Budget,
}

/// Looks for a pairing against `goals`, each given as its set of free cells. If `defender_moves` is
/// set, the defender places one stone first. The search is incomplete, so it may return `None`
/// although a pairing exists.
pub(super) fn find<const W: usize>(
    goals: &[Cells<W>],
    defender_moves: bool,
    budget: &mut Budget,
) -> Result<Option<Pairing>> {
    let all = goals.iter().fold(Cells::NONE, |all, &goal| all | goal);
    // Choose the smallest compiled bitset sizes that hold all the cells and all the goals.
    match (all.len(), goals.len()) {
        (..=64, ..=64) => PairingSearch::<1, 1>::run(goals, all, defender_moves, budget),
        (..=64, ..=128) => PairingSearch::<1, 2>::run(goals, all, defender_moves, budget),
        (..=256, ..=256) => PairingSearch::<4, 4>::run(goals, all, defender_moves, budget),
        (_, ..=1280) => PairingSearch::<16, 20>::run(goals, all, defender_moves, budget),
        _ => Ok(None),
    }
}

impl<'a, const C: usize, const G: usize> PairingSearch<'a, C, G> {
    /// Renumbers the cells, searches for a pairing, and maps the result back to the board's cell
    /// indices. `all` is the union of `goals`.
    fn run<const W: usize>(
        goals: &[Cells<W>],
        all: Cells<W>,
        defender_moves: bool,
        budget: &'a mut Budget,
    ) -> Result<Option<Pairing>> {
        let mut cells = Vec::with_capacity(64 * C);
        let mut numbers = [[0; 64]; W];
        all.iter().for_each(|cell| {
            numbers.as_flattened_mut()[usize::from(cell)] = cells.len() as Cell;
            cells.push(cell);
        });
        let mut goals_through = vec![Cells::NONE; cells.len()];
        let renumber = |(goal, index): (&Cells<W>, Cell)| {
            let members = goal.iter().map(|cell| numbers.as_flattened()[usize::from(cell)]);
            members.inspect(|&number| goals_through[usize::from(number)].add(index)).collect()
        };
        let goals = Vec::from_iter(goals.iter().zip(0..).map(renumber));
        let search =
            Self { goals, goals_through, pairs: Vec::with_capacity(32 * C), failures: 0, budget };
        let Some(mut pairing) = search.pair_all(defender_moves)? else { return Ok(None) };
        let named = pairing.stone.iter_mut().chain(pairing.pairs.as_flattened_mut());
        named.for_each(|it| *it = cells[usize::from(*it)]);
        Ok(Some(pairing))
    }

    fn pair_all(mut self, defender_moves: bool) -> Result<Option<Pairing>> {
        let all: Cells<G> = (0..self.goals.len() as Cell).collect();
        if !defender_moves {
            let is_found = self.cover(all, Cells::ALL)?;
            return Ok(is_found.then_some(Pairing { stone: None, pairs: self.pairs }));
        }
        let mut stones = Vec::from_iter(0..self.goals_through.len() as Cell);
        stones.sort_by_cached_key(|&stone| Reverse(self.goals_through[usize::from(stone)].len()));
        for &stone in stones.iter().take(STONES_TRIED) {
            self.failures = 0;
            if self.cover(all & !self.goals_through[usize::from(stone)], Cells::ALL)? {
                return Ok(Some(Pairing { stone: Some(stone), pairs: self.pairs }));
            }
        }
        Ok(None)
    }

    /// Tries to choose disjoint pairs of `free` cells so that every goal in `open` contains a pair,
    /// and returns whether it succeeded. It takes the goal with the fewest free cells, tries the
    /// two best pairs in that goal, and recurses.
    fn cover(&mut self, open: Cells<G>, free: Cells<C>) -> Result<bool> {
        let choices = |goal: Cell| self.goals[usize::from(goal)] & free;
        let Some(tightest) = open.iter().min_by_key(|&goal| choices(goal).len()) else {
            return Ok(true);
        };
        let best = self.best_pairs(choices(tightest), open);
        if C > 1 {
            // With more than 64 cells, one step of the pairing search costs about as much as a node
            // of the game-tree search.
            self.budget.count_node()?;
        }
        for pair @ [a, b] in best.into_iter().flatten() {
            if self.failures > MAX_FAILURES {
                break;
            }
            self.pairs.push(pair);
            let served = self.goals_through[usize::from(a)] & self.goals_through[usize::from(b)];
            if self.cover(open & !served, free.without(a).without(b))? {
                return Ok(true);
            }
            self.pairs.pop();
            self.failures += 1;
        }
        Ok(false)
    }

    /// Returns the best two pairs among `cells`. A pair is better the more `open` goals contain
    /// both of its cells, and the fewer contain only one.
    #[inline(never)]
    fn best_pairs(&self, cells: Cells<C>, open: Cells<G>) -> [Option<[Cell; 2]>; 2] {
        let mut seen = ArrayVec::<(Cell, Cells<G>, i32), MAX_CHOICES>::new();
        let mut best = [None; 2];
        for a in cells.iter().take(MAX_CHOICES) {
            let a_goals = self.goals_through[usize::from(a)] & open;
            let a_count = a_goals.len() as i32;
            for &(b, b_goals, b_count) in &seen {
                let served = (a_goals & b_goals).len() as i32;
                let pair = Some((COVERED_GOAL_WEIGHT * served - a_count - b_count, [a, b]));
                best = if pair > best[0] { [pair, best[0]] } else { [best[0], best[1].max(pair)] };
            }
            seen.push((a, a_goals, a_count));
        }
        best.map(|pair| Some(pair?.1))
    }
}
