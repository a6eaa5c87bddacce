//! Evaluates a position from its open goals: the Erdős–Selfridge potential, pairing strategies, and
//! move ordering.

use super::board::SearchBoard;
use super::pairing::{self, Pairing};
use super::tuning::{Aim, Tuning};
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::{Cell, Cells};

/// The fixed-point representation of an Erdős–Selfridge potential of 1.
pub(super) const POTENTIAL_ONE: u64 = 1 << 40;

/// The number of goals above which the searches treat a board as large and take shortcuts. With
/// more open goals than this, dominated moves are rare, so move ordering does not look for them.
pub(super) const MANY_GOALS: usize = 200;

/// The weights and reusable scratch buffers for ordering moves and finding pairings.
pub(super) struct MoveOrdering<const W: usize> {
    /// Whether the game's rule allows dominated moves to be pruned, which only freestyle does.
    prunes_dominated: bool,
    pub(super) tuning: Tuning,
    /// The free cells of each goal that the attacker can still complete.
    goals: Vec<Cells<W>>,
    scores: Vec<u32>,
    /// For each cell, the free cells that lie in every open goal through that cell, counting the
    /// goals of both sides.
    dominators: Vec<Cells<W>>,
}

/// Returns whether the attacker's Erdős–Selfridge potential is below `bound`. Each open goal that
/// lacks k stones adds 2^-k to the potential, unless k exceeds `max_need`. If the potential is
/// below 1 and the defender is to move, the defender can block all of those goals.
pub(super) fn is_potential_below<const W: usize>(
    board: &SearchBoard<W>,
    attacker: Player,
    max_need: u8,
    bound: u64,
) -> bool {
    let mut sum = 0;
    board.needs[attacker as usize].iter().all(|&need| {
        sum += u64::from(need <= max_need) * (POTENTIAL_ONE >> need.min(63)).max(1);
        sum < bound
    })
}

/// Returns whether it is worth looking for a pairing strategy that blocks the attacker's goals.
/// Only goals that lack at most `max_need` stones count. In practice, no pairing is found if those
/// goals far outnumber the free cells.
pub(super) fn may_have_pairing<const W: usize>(
    board: &SearchBoard<W>,
    attacker: Player,
    max_need: u8,
) -> bool {
    count_open(board, attacker, max_need) * 5 <= 6 * board.free.len()
}

fn count_open<const W: usize>(board: &SearchBoard<W>, player: Player, max_need: u8) -> usize {
    let in_chunk = |chunk: &[u8]| chunk.iter().map(|&need| u8::from(need <= max_need)).sum::<u8>();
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

    /// Looks for a pairing strategy against the attacker's goals that lack at most `max_need`
    /// stones. If `defender_moves` is set, the defender may place one stone first.
    pub(super) fn pairing(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        max_need: u8,
        defender_moves: bool,
        budget: &mut Budget,
    ) -> Result<Option<Pairing>> {
        if !may_have_pairing(board, attacker, max_need) {
            return Ok(None);
        }
        let open = board
            .goals
            .iter()
            .zip(&board.needs[attacker as usize])
            .filter(|&(_, &need)| need <= max_need);
        self.goals.clear();
        self.goals.extend(open.map(|(&goal, _)| goal & board.free));
        pairing::find(&self.goals, defender_moves, budget)
    }

    /// Appends each of `cells` to `moves`, with its move-ordering score for `aim`. In freestyle,
    /// dominated attacking moves may be left out. A move is dominated if another cell lies in all
    /// of its open goals, and so is at least as good.
    pub(super) fn order(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        aim: Aim,
        max_need: u8,
        cells: Cells<W>,
        moves: &mut Vec<(u32, Cell)>,
    ) {
        let has_many_goals = count_open(board, attacker, max_need) > MANY_GOALS;
        let prunes = self.prunes_dominated && aim == Aim::Attack && !has_many_goals;
        if prunes {
            self.dominators.fill(board.free);
        }
        // If there are many open goals, most contain no stone. To save time those are skipped, and
        // each cell instead starts with a score for the number of goals through it.
        let max_scored_need = if has_many_goals {
            max_need.min(board.goal_size.min(255) as u8 - 1)
        } else {
            max_need
        };
        for (score, goals) in self.scores.iter_mut().zip(&board.goals_through) {
            *score = if has_many_goals { goals.len() as u32 * 4 } else { 0 };
        }
        let sides = [attacker, attacker.opponent()];
        for (player, weights) in sides.into_iter().zip(self.tuning.weights(aim, has_many_goals)) {
            for (goal, &need) in board.needs[player as usize]
                .iter()
                .enumerate()
                .filter(|&(_, &need)| need <= max_scored_need)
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
        // Break ties in favour of the more central cell, which leaves more room for later moves.
        let priority = |cell: usize| self.scores[cell] << 8 | u32::from(board.centrality[cell]);
        moves.extend(kept.map(|cell| (priority(cell.into()), cell)));
    }
}

/// Swaps the highest-scoring entry of `moves` to the front, and returns its cell. This is cheaper
/// than sorting, because the search usually needs only the first few moves.
pub(super) fn pick(moves: &mut [(u32, Cell)]) -> Cell {
    let best = (0..moves.len()).rev().max_by_key(|&index| moves[index].0).unwrap_or(0);
    moves.swap(0, best);
    moves[0].1
}
