//! The best-first search's OR nodes, where the attacker is to move. The search follows the move
//! with the lowest estimated proof cost.

use super::lifts::ReducedWin;
use super::node::{Edges, Node};
use super::{HOPELESS, Scope, VCF_TRIES, WinOrEstimate, discounted};
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::exhaustive::UNLIMITED;
use crate::solve::placing::network::exp2;
use crate::solve::placing::ordering::POTENTIAL_ONE;
use crate::solve::placing::search::{Key, MAX_PLIES, Search};
use crate::solve::placing::win::Attempt::{NotWon, Won};

/// Sets how much the neural network's score (logit) for a move affects the first estimate of the
/// cost of proving a win with it. If the logit is d below the best move's, the estimate is
/// multiplied by `2^(BITS_PER_LOGIT * d)`.
const BITS_PER_LOGIT: f32 = 0.7;

/// If a move is known to win in the same position with a few stones removed, this score replaces
/// the neural network's score for it. The network's scores are shifted to be at most 0, so that
/// move is tried first.
const SUGGESTED_MOVE_LOGIT: f32 = 2.0;

/// The search estimates how much more work it will take to prove a win in a position, and adds this
/// fraction of the work already spent there. So it eventually leaves a line that always looks
/// nearly won but never is.
const EFFORT_PENALTY: f32 = 0.4;

/// The search leaves the move that looked cheapest to prove only when its estimated cost exceeds
/// `second_lowest * SWITCH_FACTOR + SWITCH_OFFSET`. Without that margin it would keep switching
/// between two moves. This is the 1 + ε trick of Pawlewicz and Lew (2007).
const SWITCH_FACTOR: f32 = 1.2;
const SWITCH_OFFSET: f32 = 0.5;

/// Once a position has cost this many neural network evaluations, the threads try different moves
/// of the attacker there. Until then they all try the best move, which usually wins, and divide the
/// defender's replies among themselves.
const EVALUATIONS_BEFORE_SPREADING: u64 = 300_000;
/// If another thread is already searching the attacker's best move, a thread may try a different
/// move. The estimated cost of proving a win with that move may be at most this many times the best
/// move's.
const SPREAD_FACTOR: f32 = 4.0;

/// When the attacker may play only threats, the search first uses a quick, approximate list of
/// them. It computes the full list once a position has cost this many neural network evaluations.
const EVALUATIONS_BEFORE_ALL_THREATS: u64 = 20;

/// Returns a limit somewhat above `estimate`, which is an estimated cost of proving a win. The
/// search switches to another move when the current move's cost passes this limit.
fn switch_at(estimate: f32) -> f32 {
    estimate * SWITCH_FACTOR + SWITCH_OFFSET
}

impl<const W: usize> Search<W> {
    pub(super) fn visit_attack(&mut self, threshold: f32) -> Result<WinOrEstimate<W>> {
        self.budget.count_node()?;
        if let Some(win) = self.win_at_once() {
            return Ok(Won(win));
        }
        if self.plies > MAX_PLIES {
            return Ok(NotWon(HOPELESS));
        }
        let Some(parries) = self.board.parries_to(self.attacker.opponent()) else {
            return self.with_node(true, Self::expand_attack, |search, key, node| {
                search.visit_moves(key, node, threshold)
            });
        };
        let mut least = HOPELESS;
        for parry in parries {
            match self.visit_move(parry, threshold)? {
                Won(win) => return Ok(Won(win)),
                NotWon(estimate) => least = least.min(estimate),
            }
        }
        Ok(NotWon(least))
    }

    /// Fills a new node with the attacker's best moves. If a quick test already decides the
    /// position, returns that result instead.
    fn expand_attack(&mut self, node: &mut Node<W>) -> Result<Option<WinOrEstimate<W>>> {
        let suggested = match self.look_up_reduced_positions(true) {
            Some(ReducedWin::Lifted(win)) => return Ok(Some(Won(win))),
            Some(ReducedWin::Suggests(cell)) => Some(cell),
            None => None,
        };
        if let Some(win) = self.find_vcf(u8::MAX, VCF_TRIES)? {
            return Ok(Some(Won(win)));
        }
        if self.holds_by_potential(UNLIMITED, POTENTIAL_ONE / 2) {
            return Ok(Some(NotWon(HOPELESS)));
        }
        let cells = match self.scope {
            Scope::AllMoves => self.candidate_moves(),
            Scope::Threats => self.likely_threats(),
        };
        node.edges = self.list_moves(cells, suggested);
        Ok(None)
    }

    /// Returns the cells that the attacker may try. These are all free cells, except that the
    /// attacker's first stone must go on one of the most central cells. The neural network scores
    /// first moves alike, so the search would otherwise spread its effort over all of them.
    fn candidate_moves(&self) -> Cells<W> {
        let board = &self.board;
        let free = self.board.free;
        if !board.stones[self.attacker as usize].is_empty() {
            return free;
        }
        let centrality = |cell: Cell| board.centrality[usize::from(cell)];
        let most = free.iter().map(centrality).max();
        free.iter().filter(|&cell| Some(centrality(cell)) == most).collect()
    }

    /// Returns the attacker's best moves among `cells`, with initial estimates of their proof cost.
    /// `suggested` is a move that wins in a similar position, and its estimate is lowered.
    fn list_moves(&mut self, cells: Cells<W>, suggested: Option<Cell>) -> Edges {
        let moves = self.shortlist(true, cells);
        let log_cost = discounted(self.network.activations.log_cost);
        let trust = self.scope.trust();
        let is_symmetric = self.board.hashes.symmetry_count() > 1;
        let with_estimate = |(cell, logit): (Cell, f32)| {
            let logit = if Some(cell) == suggested { SUGGESTED_MOVE_LOGIT } else { logit };
            // After a move that keeps the position symmetric, fewer replies need a search. The
            // neural network cannot see that, so the estimated cost of proving a win with the move
            // is divided by the number of symmetries.
            let images = if is_symmetric {
                self.board.hashes.symmetry_count_after(cell, self.attacker)
            } else {
                1
            };
            (cell, exp2(trust * (log_cost - BITS_PER_LOGIT * logit)) / images as f32)
        };
        moves.into_iter().map(with_estimate).collect()
    }

    fn visit_moves(
        &mut self,
        key: Key,
        node: &mut Node<W>,
        threshold: f32,
    ) -> Result<WinOrEstimate<W>> {
        let start = self.evaluations;
        loop {
            let evaluations = node.evaluations + self.evaluations - start;
            if self.scope == Scope::Threats
                && !node.has_all_threats
                && (evaluations >= EVALUATIONS_BEFORE_ALL_THREATS || self.plies < 2)
            {
                let cells = self.all_threats()?;
                node.edges = self.list_moves(cells, None);
                node.has_all_threats = true;
            }
            let penalty = EFFORT_PENALTY * evaluations as f32;
            let (cell, least, second) = node.edges.two_least();
            if self.must_return(least + penalty, threshold) {
                return Ok(NotWon(least + penalty));
            }
            let (cell, threshold) =
                match self.alternative_move(key, &node.edges, cell, least, evaluations) {
                    Some((other, estimate)) => (other, switch_at(estimate)),
                    None => (cell, (threshold - penalty).min(switch_at(second)).max(least)),
                };
            match self.claiming(key, cell, |search| search.visit_move(cell, threshold))? {
                Won(win) => return Ok(Won(win)),
                NotWon(estimate) => node.edges.revise(cell, estimate),
            }
        }
    }

    /// If another thread is already searching `best_cell`, returns a different move to search, with
    /// the estimated cost of proving a win with it. This is done only in a hard position, one on
    /// which many neural network `evaluations` have already been spent.
    fn alternative_move(
        &self,
        key: Key,
        edges: &Edges,
        best_cell: Cell,
        least: f32,
        evaluations: u64,
    ) -> Option<(Cell, f32)> {
        let is_hard =
            evaluations >= EVALUATIONS_BEFORE_SPREADING || self.budget.forces_all_techniques;
        if !is_hard || !self.is_claimed(key, best_cell) {
            return None;
        }
        let is_alternative = |&(other, estimate): &(Cell, f32)| {
            estimate <= SPREAD_FACTOR * least && !self.is_claimed(key, other)
        };
        edges.iter().filter(is_alternative).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn visit_move(&mut self, cell: Cell, threshold: f32) -> Result<WinOrEstimate<W>> {
        let ruling = self.foul_ruling(cell, self.attacker)?;
        if ruling.is_foul {
            return Ok(NotWon(HOPELESS));
        }
        Ok(match self.after(cell, self.attacker, |search| search.visit_defence(threshold))? {
            Won(win) => Won(self.prepend_move(cell, ruling, win)),
            open => open,
        })
    }
}
