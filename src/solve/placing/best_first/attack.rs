//! The nodes at which the attacker moves: the search follows the move that has the least estimate.

use super::node::{Edges, Node};
use super::twins::Twin;
use super::{HOPELESS, Scope, THREAT_TRIES, WinOrEstimate, discounted};
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::exhaustive::UNLIMITED;
use crate::solve::placing::network::exp2;
use crate::solve::placing::ordering::UNIT;
use crate::solve::placing::search::{Key, MAX_PLIES, Search};
use crate::solve::placing::win::Attempt::{NotWon, Won};

/// For each unit by which a move's logit is below the best, its first estimate is multiplied by 2 to this power.
const BITS_PER_LOGIT: f32 = 0.7;

/// The logit of a move that wins in a twin, which is this position with fewer stones. The network's best move has 0.
const TWIN_LOGIT: f32 = 2.0;

/// This share of the work that a node has taken is added to its estimate. So a line that always seems nearly won, and
/// never is, must give way in the end.
const PENALTY: f32 = 0.4;

/// A move is followed until its estimate passes the second best times this factor, plus this offset. Otherwise the
/// search would keep changing between two moves. This is the 1 + ε trick of Pawlewicz and Lew (2007).
const SWITCH_FACTOR: f32 = 1.2;
const SWITCH_OFFSET: f32 = 0.5;

/// In a node that has taken so much work, threads follow different moves. The estimate of each may be so many times
/// the least. In an easier node the best move usually wins, and threads do better to share its replies.
const WORK_BEFORE_SPREADING: u64 = 300_000;
const SPREAD_FACTOR: f32 = 4.0;

/// In [`Scope::Threats`], a node that has taken so much work lists all threats, and not only the likely ones.
const WORK_BEFORE_ALL_THREATS: u64 = 20;

/// The threshold for a move that is followed until it is clearly worse than this `estimate`.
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

    /// Gives a new `node` its moves, unless the position is settled without them.
    fn expand_attack(&mut self, node: &mut Node<W>) -> Result<Option<WinOrEstimate<W>>> {
        let suggested = match self.consult_twins(true) {
            Some(Twin::Lends(win)) => return Ok(Some(Won(win))),
            Some(Twin::Suggests(cell)) => Some(cell),
            None => None,
        };
        if let Some(win) = self.forced_win(u8::MAX, THREAT_TRIES)? {
            return Ok(Some(Won(win)));
        }
        if self.holds_by_potential(UNLIMITED, UNIT / 2) {
            return Ok(Some(NotWon(HOPELESS)));
        }
        let cells = match self.scope {
            Scope::AllMoves => self.candidate_moves(),
            Scope::Threats => self.likely_threats(),
        };
        node.edges = self.list_moves(cells, suggested);
        Ok(None)
    }

    /// Every free cell, except that the attacker's first stone goes as near to the centre as it can. All first moves
    /// look alike to the network, and the search would spread its work over them.
    fn candidate_moves(&self) -> Cells<W> {
        let (board, free) = (&self.board, self.board.free);
        if !board.stones[self.attacker as usize].is_empty() {
            return free;
        }
        let centrality = |cell: Cell| board.centrality[usize::from(cell)];
        let most = free.iter().map(centrality).max();
        free.iter().filter(|&cell| Some(centrality(cell)) == most).collect()
    }

    /// The best of the moves on `cells`. One of them may be `suggested` by a twin.
    fn list_moves(&mut self, cells: Cells<W>, suggested: Option<Cell>) -> Edges {
        let (moves, log_work) =
            (self.shortlist(true, cells), discounted(self.network.found.log_work));
        let (trust, is_symmetric) = (self.scope.trust(), self.board.hashes.symmetry_count() > 1);
        let with_estimate = |(cell, logit): (Cell, f32)| {
            let logit = if Some(cell) == suggested { TWIN_LOGIT } else { logit };
            // The network does not see symmetry. A move that keeps it leaves fewer different replies.
            let images = if is_symmetric {
                self.board.hashes.symmetry_count_after(cell, self.attacker)
            } else {
                1
            };
            (cell, exp2(trust * (log_work - BITS_PER_LOGIT * logit)) / images as f32)
        };
        moves.into_iter().map(with_estimate).collect()
    }

    fn visit_moves(
        &mut self,
        key: Key,
        node: &mut Node<W>,
        threshold: f32,
    ) -> Result<WinOrEstimate<W>> {
        let start = self.work;
        loop {
            let work = node.work + self.work - start;
            if self.scope == Scope::Threats
                && !node.has_all_threats
                && (work >= WORK_BEFORE_ALL_THREATS || self.plies < 2)
            {
                let cells = self.all_threats()?;
                (node.edges, node.has_all_threats) = (self.list_moves(cells, None), true);
            }
            let (penalty, (cell, least, second)) = (PENALTY * work as f32, node.edges.two_least());
            if self.must_return(least + penalty, threshold) {
                return Ok(NotWon(least + penalty));
            }
            let (cell, threshold) =
                match self.alternative_move(key, &node.edges, (cell, least), work) {
                    Some((other, estimate)) => (other, switch_at(estimate)),
                    None => (cell, (threshold - penalty).min(switch_at(second)).max(least)),
                };
            match self.claiming(key, cell, |search| search.visit_move(cell, threshold))? {
                Won(win) => return Ok(Won(win)),
                NotWon(estimate) => node.edges.revise(cell, estimate),
            }
        }
    }

    /// A move to follow instead of the `best`, with its estimate, if another thread has claimed that. Once a node
    /// has taken much `work`, its estimates have proved unreliable, and threads do better on different moves.
    fn alternative_move(
        &self,
        key: Key,
        edges: &Edges,
        best: (Cell, f32),
        work: u64,
    ) -> Option<(Cell, f32)> {
        let ((cell, least), is_hard) =
            (best, work >= WORK_BEFORE_SPREADING || self.budget.skips_warm_up);
        if !is_hard || !self.is_claimed(key, cell) {
            return None;
        }
        let is_alternative = |&(other, estimate): &(Cell, f32)| {
            estimate <= SPREAD_FACTOR * least && !self.is_claimed(key, other)
        };
        edges.iter().filter(is_alternative).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn visit_move(&mut self, cell: Cell, threshold: f32) -> Result<WinOrEstimate<W>> {
        let ruling = self.ruling(cell, self.attacker)?;
        if ruling.is_foul {
            return Ok(NotWon(HOPELESS));
        }
        Ok(match self.after(cell, self.attacker, |search| search.visit_defence(threshold))? {
            Won(win) => Won(self.by_move(cell, ruling, win)),
            open => open,
        })
    }
}
