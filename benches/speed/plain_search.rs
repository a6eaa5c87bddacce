//! The solver's yardstick: alpha-beta with a table, which takes a win and blocks a threat, and
//! otherwise tries the cells with most goals first.

use std::collections::HashMap;

pub struct PlainSearch {
    /// For each cell, its goals.
    through: Vec<Vec<u64>>,
    order: Vec<usize>,
    /// The least and the most that each position is worth to the side to move.
    table: HashMap<[u64; 2], [i8; 2]>,
    pub nodes: u64,
}

impl PlainSearch {
    pub const MAX_NODES: u64 = 3_000_000;

    pub fn new(cells: usize, goals: &[Vec<usize>]) -> Self {
        let mut through = vec![Vec::new(); cells];
        for goal in goals {
            goal.iter()
                .for_each(|&cell| through[cell].push(goal.iter().map(|cell| 1 << cell).sum()));
        }
        let mut order: Vec<usize> = (0..cells).collect();
        order.sort_by_key(|&cell| usize::MAX - through[cell].len());
        Self { through, order, table: HashMap::new(), nodes: 0 }
    }

    /// 1, 0 or -1 for the side that has `own` and moves, or none after too many nodes.
    pub fn value(&mut self, [own, other]: [u64; 2], alpha: i8, beta: i8) -> Option<i8> {
        self.nodes += 1;
        let free: Vec<usize> =
            self.order.iter().copied().filter(|cell| (own | other) >> cell & 1 == 0).collect();
        let wins = |stones: u64, cell: usize| {
            self.through[cell].iter().any(|goal| goal & !stones == 1 << cell)
        };
        if free.is_empty() || free.iter().any(|&cell| wins(own, cell)) {
            return Some(i8::from(!free.is_empty()));
        }
        let [least, most] = self.table.get(&[own, other]).copied().unwrap_or([-1, 1]);
        let (alpha, beta) = (alpha.max(least), beta.min(most));
        if alpha >= beta || self.nodes >= Self::MAX_NODES {
            return (alpha >= beta).then_some(if least >= beta { least } else { most });
        }
        let mut best = -1;
        for cell in
            free.iter().find(|&&cell| wins(other, cell)).map_or(free.clone(), |&block| vec![block])
        {
            best = best.max(-self.value([other, own | 1 << cell], -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        let bounds =
            [if best > alpha { best } else { least }, if best < beta { best } else { most }];
        self.table.insert([own, other], bounds);
        Some(best)
    }
}
