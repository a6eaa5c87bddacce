//! Looks for disjoint pairs of free cells, such that each of the attacker's goals holds a whole
//! pair. The defender then answers each stone with its partner, and no goal is ever made.

use arrayvec::ArrayVec;

use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// How many pairs are laid in vain before the search gives up. Failing proves nothing, so it may be soon.
const MAX_FAILURES: usize = 190;

/// The most cells of one goal among which a pair is chosen.
const MAX_CHOICES: usize = 32;

pub(super) type Pairs = Vec<[Cell; 2]>;

/// The cells are numbered anew, so that a set of them has `C` words. A set of goals has `G` words.
struct PairingSearch<'a, const C: usize, const G: usize> {
    goals: Vec<Cells<C>>,
    /// For each cell, its goals.
    through: Vec<Cells<G>>,
    pairs: Pairs,
    failures: usize,
    budget: &'a mut Budget,
}

/// `goals` has the free cells of each goal.
pub(super) fn find<const W: usize>(
    goals: &[Cells<W>],
    budget: &mut Budget,
) -> Result<Option<Pairs>> {
    let all = goals.iter().fold(Cells::NONE, |all, &goal| all | goal);
    match (all.len(), goals.len()) {
        (..=64, ..=128) => PairingSearch::<1, 2>::run(goals, all, budget),
        (..=256, ..=256) => PairingSearch::<4, 4>::run(goals, all, budget),
        (_, ..=1280) => PairingSearch::<16, 20>::run(goals, all, budget),
        _ => Ok(None),
    }
}

impl<'a, const C: usize, const G: usize> PairingSearch<'a, C, G> {
    /// `all` has the cells of the `goals`.
    fn run<const W: usize>(
        goals: &[Cells<W>],
        all: Cells<W>,
        budget: &'a mut Budget,
    ) -> Result<Option<Pairs>> {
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
        let open = (0..goals.len() as Cell).collect();
        let mut search =
            Self { goals, through, pairs: Pairs::with_capacity(32 * C), failures: 0, budget };
        if !search.cover(open, Cells::ALL)? {
            return Ok(None);
        }
        search.pairs.as_flattened_mut().iter_mut().for_each(|it| *it = cells[usize::from(*it)]);
        Ok(Some(search.pairs))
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
                let pair = Some((6 * served - a_count - b_count, [a, b]));
                best = if pair > best[0] { [pair, best[0]] } else { [best[0], best[1].max(pair)] };
            }
            seen.push((a, a_goals, a_count));
        }
        best.map(|pair| Some(pair?.1))
    }
}
