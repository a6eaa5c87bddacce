//! Looks for disjoint pairs of free cells, such that each of the attacker's goals holds a whole
//! pair. The defender then answers each stone with its partner, and no goal is ever made.

use arrayvec::ArrayVec;

use crate::grid::board::set_bits;
use crate::solve::cells::{Cell, Cells};

const MAX_GOALS: usize = 128;
const MAX_CELLS: usize = 64;

/// How many pairs are laid before the search gives up. Failing proves nothing, so it may be soon.
const MAX_STEPS: usize = 200;

pub(super) type Pairs = ArrayVec<[Cell; 2], { MAX_CELLS / 2 }>;

/// The cells are numbered anew, so that a set of them is one word.
struct PairingSearch {
    goals: ArrayVec<u64, MAX_GOALS>,
    /// For each cell, its goals.
    through: [u128; MAX_CELLS],
    pairs: Pairs,
    steps: usize,
}

/// `goals` has the free cells of each goal.
pub(super) fn find<const W: usize>(goals: &[Cells<W>]) -> Option<Pairs> {
    if goals.len() > MAX_GOALS {
        return None;
    }
    let mut all = Cells::NONE;
    goals.iter().for_each(|&goal| all |= goal);
    if all.len() > MAX_CELLS {
        return None;
    }
    let cells: ArrayVec<Cell, MAX_CELLS> = all.iter().collect();
    let mut numbers = [[0_u8; 64]; W];
    cells
        .iter()
        .zip(0..)
        .for_each(|(&cell, number)| numbers.as_flattened_mut()[usize::from(cell)] = number);
    let mut search = PairingSearch {
        goals: ArrayVec::new(),
        through: [0; MAX_CELLS],
        pairs: Pairs::new(),
        steps: 0,
    };
    for (index, goal) in goals.iter().enumerate() {
        let mut set = 0;
        for number in goal.iter().map(|cell| numbers.as_flattened()[usize::from(cell)]) {
            search.through[usize::from(number)] |= 1 << index;
            set |= 1 << number;
        }
        search.goals.push(set);
    }
    let open = u128::MAX.checked_shr((MAX_GOALS - goals.len()) as u32).unwrap_or(0);
    search.cover(open, u64::MAX).then(|| {
        search.pairs.iter().map(|pair| pair.map(|number| cells[usize::from(number)])).collect()
    })
}

fn members(goals: u128) -> impl Iterator<Item = usize> {
    set_bits(goals as u64).chain(set_bits((goals >> 64) as u64).map(|bit| bit + 64))
}

impl PairingSearch {
    /// Lays pairs of `free` cells in all `open` goals. It takes the tightest goal and tries its best
    /// two pairs: those that serve most goals, and take least from others.
    fn cover(&mut self, open: u128, free: u64) -> bool {
        let choices = |&goal: &usize| (self.goals[goal] & free).count_ones();
        let Some(tightest) = members(open).min_by_key(choices) else { return true };
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return false;
        }
        let mut cells = ArrayVec::<(usize, u128, i32), MAX_CELLS>::new();
        for cell in set_bits(self.goals[tightest] & free) {
            let goals = self.through[cell] & open;
            cells.push((cell, goals, goals.count_ones() as i32));
        }
        let mut best = [None; 2];
        for (index, &(a, a_goals, a_count)) in cells.iter().enumerate() {
            for &(b, b_goals, b_count) in &cells[..index] {
                let served = (a_goals & b_goals).count_ones() as i32;
                let pair = Some((6 * served - a_count - b_count, a, b));
                best = if pair > best[0] { [pair, best[0]] } else { [best[0], best[1].max(pair)] };
            }
        }
        best.into_iter().flatten().any(|(_, a, b)| {
            self.pairs.push([a as Cell, b as Cell]);
            let rest = open & !(self.through[a] & self.through[b]);
            let is_covered = self.cover(rest, free & !(1 << a | 1 << b));
            if !is_covered {
                self.pairs.pop();
            }
            is_covered
        })
    }
}
