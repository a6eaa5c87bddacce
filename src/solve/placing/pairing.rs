//! Looks for disjoint pairs of free cells, such that each of the attacker's goals holds a whole
//! pair. The defender then answers each stone with its partner, and no goal is ever made.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// How many pairs are laid in vain before the search gives up. A missed pairing only means more search,
/// so the limit is low.
const MAX_FAILURES: usize = 20;

/// If the defender is to move, so many cells are tried for its stone. They are those that lie in most goals.
const STONES_TRIED: usize = 8;

/// The most cells of one goal among which a pair is chosen.
const MAX_CHOICES: usize = 32;

/// A pair scores this for each goal that it serves, and minus one for each goal through each of its cells.
const SERVED_WEIGHT: i32 = 6;

pub(super) struct Pairing {
    /// The defender's move, if it is that side's turn. The goals through it need no pair.
    pub(super) stone: Option<Cell>,
    pub(super) pairs: Vec<[Cell; 2]>,
}

/// The cells are numbered anew, so that a set of them has `C` words. A set of goals has `G` words.
struct PairingSearch<'a, const C: usize, const G: usize> {
    goals: Vec<Cells<C>>,
    /// For each cell, its goals.
    through: Vec<Cells<G>>,
    pairs: Vec<[Cell; 2]>,
    failures: usize,
    budget: &'a mut Budget,
}

/// `goals` has the free cells of each goal. If the `defender_moves`, it puts down one stone first. The
/// search is not complete, so a pairing may exist although none is given.
pub(super) fn find<const W: usize>(
    goals: &[Cells<W>],
    defender_moves: bool,
    budget: &mut Budget,
) -> Result<Option<Pairing>> {
    let all = goals.iter().fold(Cells::NONE, |all, &goal| all | goal);
    // Each arm has the fewest words of 64 bits that hold its cells and its goals.
    match (all.len(), goals.len()) {
        (..=64, ..=64) => PairingSearch::<1, 1>::run(goals, all, defender_moves, budget),
        (..=64, ..=128) => PairingSearch::<1, 2>::run(goals, all, defender_moves, budget),
        (..=256, ..=256) => PairingSearch::<4, 4>::run(goals, all, defender_moves, budget),
        (_, ..=1280) => PairingSearch::<16, 20>::run(goals, all, defender_moves, budget),
        _ => Ok(None),
    }
}

impl<'a, const C: usize, const G: usize> PairingSearch<'a, C, G> {
    /// `all` has the cells of the `goals`.
    fn run<const W: usize>(
        goals: &[Cells<W>],
        all: Cells<W>,
        defender_moves: bool,
        budget: &'a mut Budget,
    ) -> Result<Option<Pairing>> {
        let (mut cells, mut numbers) = (Vec::with_capacity(64 * C), [[0; 64]; W]);
        all.iter().for_each(|cell| {
            numbers.as_flattened_mut()[usize::from(cell)] = cells.len() as Cell;
            cells.push(cell);
        });
        let mut through = vec![Cells::NONE; cells.len()];
        let renumber = |(goal, index): (&Cells<W>, Cell)| {
            let members = goal.iter().map(|cell| numbers.as_flattened()[usize::from(cell)]);
            members.inspect(|&number| through[usize::from(number)].add(index)).collect()
        };
        let goals = Vec::from_iter(goals.iter().zip(0..).map(renumber));
        let search =
            Self { goals, through, pairs: Vec::with_capacity(32 * C), failures: 0, budget };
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
        let mut stones = Vec::from_iter(0..self.through.len() as Cell);
        stones.sort_by_cached_key(|&stone| Reverse(self.through[usize::from(stone)].len()));
        for &stone in stones.iter().take(STONES_TRIED) {
            self.failures = 0;
            if self.cover(all & !self.through[usize::from(stone)], Cells::ALL)? {
                return Ok(Some(Pairing { stone: Some(stone), pairs: self.pairs }));
            }
        }
        Ok(None)
    }

    /// Lays pairs of `free` cells in all `open` goals. It takes the tightest goal, and tries its best two pairs.
    fn cover(&mut self, open: Cells<G>, free: Cells<C>) -> Result<bool> {
        let choices = |goal: Cell| self.goals[usize::from(goal)] & free;
        let Some(tightest) = open.iter().min_by_key(|&goal| choices(goal).len()) else {
            return Ok(true);
        };
        let best = self.best_pairs(choices(tightest), open);
        if C > 1 {
            // Among so many cells, one step costs as much as a node of the search.
            self.budget.count_node()?;
        }
        for pair @ [a, b] in best.into_iter().flatten() {
            if self.failures > MAX_FAILURES {
                break;
            }
            self.pairs.push(pair);
            let served = self.through[usize::from(a)] & self.through[usize::from(b)];
            if self.cover(open & !served, free.without(a).without(b))? {
                return Ok(true);
            }
            self.pairs.pop();
            self.failures += 1;
        }
        Ok(false)
    }

    /// The two pairs of `cells` that serve most of the `open` goals, and take least from the others.
    #[inline(never)]
    fn best_pairs(&self, cells: Cells<C>, open: Cells<G>) -> [Option<[Cell; 2]>; 2] {
        let mut seen = ArrayVec::<(Cell, Cells<G>, i32), MAX_CHOICES>::new();
        let mut best = [None; 2];
        for a in cells.iter().take(MAX_CHOICES) {
            let a_goals = self.through[usize::from(a)] & open;
            let a_count = a_goals.len() as i32;
            for &(b, b_goals, b_count) in &seen {
                let served = (a_goals & b_goals).len() as i32;
                let pair = Some((SERVED_WEIGHT * served - a_count - b_count, [a, b]));
                best = if pair > best[0] { [pair, best[0]] } else { [best[0], best[1].max(pair)] };
            }
            seen.push((a, a_goals, a_count));
        }
        best.map(|pair| Some(pair?.1))
    }
}
