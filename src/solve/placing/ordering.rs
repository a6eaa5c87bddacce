//! One pass over the goals that are still open: their potential, and which moves are worth trying.

use super::board::SearchBoard;
use super::pairing::{self, Pairing};
use super::tuning::{Aim, Tuning};
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// A potential of 1, in fixed point.
pub(super) const UNIT: u64 = 1 << 40;

/// With more open goals than this, neither a bound nor a cell that dominates another is likely.
pub(super) const MANY_GOALS: usize = 200;

/// The memory for one look at a position.
pub(super) struct MoveOrdering<const W: usize> {
    /// Whether the rule lets a dominated move be left out.
    prunes_dominated: bool,
    pub(super) tuning: Tuning,
    /// The free cells of each goal that the attacker may still make.
    goals: Vec<Cells<W>>,
    scores: Vec<u32>,
    /// For each cell, the cells that lie in all of its open goals, of either side.
    dominators: Vec<Cells<W>>,
}

/// The sum of 2^-need over the goals of `attacker` that lack at most `reach` stones, rounded up. By
/// the theorem of Erdős and Selfridge, a defender who moves next holds if it is below 1.
pub(super) fn is_potential_below<const W: usize>(
    board: &SearchBoard<W>,
    attacker: Player,
    reach: u8,
    bound: u64,
) -> bool {
    let mut sum = 0;
    board.needs[attacker as usize].iter().all(|&need| {
        sum += u64::from(need <= reach) * (UNIT >> need.min(63)).max(1);
        sum < bound
    })
}

/// Whether the goals of `attacker` that lack at most `reach` stones may have a pairing. With many more goals than
/// cells, none has been seen.
pub(super) fn may_have_pairing<const W: usize>(
    board: &SearchBoard<W>,
    attacker: Player,
    reach: u8,
) -> bool {
    count_open(board, attacker, reach) * 5 <= 6 * board.free.len()
}

fn count_open<const W: usize>(board: &SearchBoard<W>, player: Player, reach: u8) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&need| u8::from(need <= reach)).sum::<u8>();
    board.needs[player as usize].chunks(255).map(in_chunk).map(usize::from).sum()
}

impl<const W: usize> MoveOrdering<W> {
    pub(super) fn new(cells: usize, prunes_dominated: bool, tuning: Tuning) -> Self {
        Self {
            prunes_dominated,
            tuning,
            goals: Vec::new(),
            scores: vec![0; cells],
            dominators: vec![Cells::ALL; cells],
        }
    }

    /// A pairing against the goals of `attacker` that lack at most `reach` stones. If the `defender_moves`, one
    /// of its stones comes first.
    pub(super) fn pairing(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        reach: u8,
        defender_moves: bool,
        budget: &mut Budget,
    ) -> Result<Option<Pairing>> {
        if !may_have_pairing(board, attacker, reach) {
            return Ok(None);
        }
        let open = board
            .goals
            .iter()
            .zip(&board.needs[attacker as usize])
            .filter(|&(_, &need)| need <= reach);
        self.goals.clear();
        self.goals.extend(open.map(|(&goal, _)| goal & board.free));
        pairing::find(&self.goals, defender_moves, budget)
    }

    /// Appends `cells` to `moves`, each with its promise for `aim`. In freestyle, an attacker's is left
    /// out if it is dominated: another cell lies in all of its open goals, and so is as good.
    pub(super) fn order(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        aim: Aim,
        reach: u8,
        cells: Cells<W>,
        moves: &mut Vec<(u32, Cell)>,
    ) {
        let has_many_goals = count_open(board, attacker, reach) > MANY_GOALS;
        let prunes = self.prunes_dominated && aim == Aim::Attack && !has_many_goals;
        if prunes {
            self.dominators.fill(board.free);
        }
        // Where goals are many, most have no stone. To save time those are not visited, and each cell starts
        // with a score for all of its goals instead.
        let longest =
            if has_many_goals { reach.min(board.goal_size.min(255) as u8 - 1) } else { reach };
        for (score, goals) in self.scores.iter_mut().zip(&board.through) {
            *score = if has_many_goals { goals.len() as u32 * 4 } else { 0 };
        }
        let sides = [attacker, attacker.opponent()];
        for (player, weights) in sides.into_iter().zip(self.tuning.weights(aim, has_many_goals)) {
            for (goal, &need) in board.needs[player as usize]
                .iter()
                .enumerate()
                .filter(|&(_, &need)| need <= longest)
            {
                let weight = weights[usize::from(need).min(weights.len() - 1)];
                for &cell in board.cells_of(goal) {
                    self.scores[usize::from(cell)] += weight;
                    if prunes {
                        self.dominators[usize::from(cell)] =
                            self.dominators[usize::from(cell)] & board.goals[goal];
                    }
                }
            }
        }
        let is_dominated = |cell: Cell| {
            let mut others = self.dominators[usize::from(cell)].without(cell).iter();
            others.any(|other| other < cell || !self.dominators[usize::from(other)].has(cell))
        };
        let kept = cells.iter().filter(|&cell| !(prunes && is_dominated(cell)));
        // Of two equal moves, the more central has more room for what follows.
        let promise = |cell: usize| self.scores[cell] << 8 | u32::from(board.centrality[cell]);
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
