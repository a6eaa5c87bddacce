//! One pass over the goals that are still open: their potential, and which moves are worth trying.

use super::cells::{Cell, Cells};
use super::field::Field;
use super::pairing::{self, Pairs};
use crate::grid::player::Player;

/// A potential of 1, in fixed point.
pub(super) const UNIT: u64 = 1 << 40;

/// With more open goals than this, neither a bound nor a cell that outdoes another is likely.
pub(super) const CROWDED: usize = 200;

/// What a move is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Attack,
    /// To stop the attacks that a limited effort finds.
    Parry,
    /// To make every attack hopeless soon, for which forcing moves serve best.
    Hold,
    /// To build and to block, where nothing is proved.
    Play,
}

/// The memory for one look at a position.
pub(super) struct Survey<const W: usize> {
    /// The free cells of each goal that the attacker may still make.
    goals: Vec<Cells<W>>,
    scores: Vec<u32>,
    /// For each cell, the cells that lie in all of its open goals, of either side.
    companions: Vec<Cells<W>>,
}

/// The sum of 2^-need over the goals of `attacker` that lack at most `reach` stones, rounded up. By
/// the theorem of Erdős and Selfridge, a defender who moves next holds if it is below 1.
pub(super) fn is_potential_below<const W: usize>(
    field: &Field<W>,
    attacker: Player,
    reach: u8,
    bound: u64,
) -> bool {
    let mut sum = 0;
    field.needs[attacker as usize].iter().all(|&need| {
        sum += u64::from(need <= reach) * (UNIT >> need.min(63)).max(1);
        sum < bound
    })
}

fn count_open<const W: usize>(field: &Field<W>, player: Player, reach: u8) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&need| u8::from(need <= reach)).sum::<u8>();
    field.needs[player as usize].chunks(255).map(in_chunk).map(usize::from).sum()
}

impl<const W: usize> Survey<W> {
    pub(super) fn new(cells: usize) -> Self {
        Self { goals: Vec::new(), scores: vec![0; cells], companions: vec![Cells::ALL; cells] }
    }

    /// A pairing against the goals of `attacker` that lack at most `reach` stones.
    pub(super) fn pairing(
        &mut self,
        field: &Field<W>,
        attacker: Player,
        reach: u8,
    ) -> Option<Pairs> {
        // With many more goals than cells, none has been seen.
        if count_open(field, attacker, reach) * 5 > 6 * field.free.len() {
            return None;
        }
        let open = field
            .goals
            .iter()
            .zip(&field.needs[attacker as usize])
            .filter(|&(_, &need)| need <= reach);
        self.goals.clear();
        self.goals.extend(open.map(|(&goal, _)| goal & field.free));
        pairing::find(&self.goals)
    }

    /// Appends `cells` to `moves`, each with its promise for `aim`. An attacker's is left out if
    /// another cell lies in all of its open goals, and so is as good.
    pub(super) fn order(
        &mut self,
        field: &Field<W>,
        attacker: Player,
        aim: Aim,
        reach: u8,
        cells: Cells<W>,
        moves: &mut Vec<(u32, Cell)>,
    ) {
        let is_crowded = count_open(field, attacker, reach) > CROWDED;
        let prunes = aim == Aim::Attack && !is_crowded;
        if prunes {
            self.companions.fill(field.free);
        }
        // In a crowd, the goals without a stone count the same for every position.
        let longest =
            if is_crowded { reach.min(field.goal_size.min(255) as u8 - 1) } else { reach };
        for (score, goals) in self.scores.iter_mut().zip(&field.through) {
            *score = if is_crowded { goals.len() as u32 * 4 } else { 0 };
        }
        for player in Player::BOTH {
            let weights = weights(aim, player == attacker, is_crowded);
            for (goal, &need) in field.needs[player as usize]
                .iter()
                .enumerate()
                .filter(|&(_, &need)| need <= longest)
            {
                let weight = weights[usize::from(need).min(weights.len() - 1)];
                for &cell in field.cells_of(goal) {
                    self.scores[usize::from(cell)] += weight;
                    if prunes {
                        self.companions[usize::from(cell)] =
                            self.companions[usize::from(cell)] & field.goals[goal];
                    }
                }
            }
        }
        let is_outdone = |cell: Cell| {
            let mut others = self.companions[usize::from(cell)].without(cell).iter();
            others.any(|other| other < cell || !self.companions[usize::from(other)].has(cell))
        };
        let kept = cells.iter().filter(|&cell| !(prunes && is_outdone(cell)));
        // Of two equal moves, the more central has more room for what follows.
        let promise = |cell: usize| self.scores[cell] << 8 | u32::from(field.centrality[cell]);
        moves.extend(kept.map(|cell| (promise(cell.into()), cell)));
    }
}

/// Swaps the best of `moves` to the front, and gives its cell. Few are ever asked for, so this is
/// cheaper than a sort.
pub(super) fn pick(moves: &mut [(u32, Cell)]) -> Cell {
    let best = (0..moves.len()).rev().max_by_key(|&index| moves[index].0).unwrap_or(0);
    moves.swap(0, best);
    moves[0].1
}

/// What a goal adds to the score of its cells, by its need. They were tuned on the benchmark's games
/// and on openings of Gomoku and Qubic.
fn weights(aim: Aim, is_attackers: bool, is_crowded: bool) -> [u32; 8] {
    match (aim, is_attackers) {
        // With room to spare, a threat that leads nowhere only spends itself.
        (Aim::Attack, true) if is_crowded => [0, 0, 200, 200, 56, 16, 6, 2],
        (Aim::Attack, true) => [0, 0, 580, 200, 40, 16, 6, 2],
        (Aim::Attack, false) => [0, 0, 400, 50, 16, 4, 2, 1],
        (Aim::Play, true) => [0, 0, 60, 130, 40, 10, 3, 1],
        (Aim::Play, false) => [0, 0, 400, 110, 32, 8, 2, 1],
        (Aim::Parry, true) => [0, 0, 800, 200, 80, 32, 12, 4],
        (Aim::Parry, false) => [0, 0, 100, 60, 20, 8, 2, 1],
        (Aim::Hold, true) => [0, 0, 200, 120, 80, 40, 16, 6],
        (Aim::Hold, false) => [0, 0, 290, 70, 12, 12, 4, 1],
    }
}
