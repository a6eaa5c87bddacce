//! The best-first search, which finds wins.
//!
//! Each position has an *estimate* of the remaining cost of proving a win there, measured in
//! evaluations of the neural network. The network supplies the estimate of a new position. After
//! that the estimate is updated like a proof number: it is the minimum over the attacker's moves,
//! or the sum over the defender's replies. The search follows the attacker's easiest move and the
//! defender's hardest reply.
//!
//! As in df-pn (Nagai, 2002), the search runs depth first, and stays in a subtree until its
//! estimate exceeds a *threshold* at which another line becomes the best. It tries only a few of
//! the attacker's moves, so it can never prove that there is no win.
//!
//! | file | job |
//! |---|---|
//! | `attack`, `defend` | the nodes with the attacker to move, and with the defender to move |
//! | `node` | the transposition table entry of an unsolved position |
//! | `scope`, `threat_moves` | restrict the attacker to threats |
//! | `lifts`, `liftable_reply` | reuse the wins of positions that have fewer stones |

mod attack;
mod defend;
pub(super) mod liftable_reply;
mod lifts;
pub(super) mod node;
pub(super) mod scope;
mod threat_moves;

use arrayvec::ArrayVec;

use super::search::{Key, Search};
use super::win::Attempt::{self, Won};
use crate::grid::player::Player;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
pub(super) use node::HOPELESS;
use node::{MAX_EDGES, Node};
pub(super) use scope::Scope;

pub(super) type WinOrEstimate<const W: usize> = Attempt<W, f32>;

/// The value that is passed as a limit on the estimated cost of a proof when there is no limit.
/// Only the infinite cost [`HOPELESS`] exceeds it.
const NO_THRESHOLD: f32 = f32::MAX;

/// The number of threats that the best-first search may try in each search for a VCF, a win in
/// which every attacking move threatens to win at once.
pub(super) const VCF_TRIES: usize = 30;

/// The neural network estimates log2 of the cost of proving a win. An estimate up to this limit is
/// used as it is, and a higher one is scaled down.
const TRUSTED_LOG_COST: f32 = 8.0;
/// If the neural network's estimate of log2 of the cost of proving a win exceeds
/// [`TRUSTED_LOG_COST`], the excess is multiplied by this factor.
const EXCESS_LOG_COST_FACTOR: f32 = 0.58;

/// Lowers `log_cost`, the neural network's estimate of log2 of the cost of proving a win, if it is
/// high. High estimates are often far too high, and could make the search neglect the only winning
/// line.
fn discounted(log_cost: f32) -> f32 {
    log_cost.min(TRUSTED_LOG_COST + EXCESS_LOG_COST_FACTOR * (log_cost - TRUSTED_LOG_COST))
}

/// Computes the inverse of [`discounted`], which recovers the neural network's original estimate.
#[cfg(feature = "fit")]
pub(super) fn undiscounted(log_cost: f32) -> f32 {
    log_cost.max(TRUSTED_LOG_COST + (log_cost - TRUSTED_LOG_COST) / EXCESS_LOG_COST_FACTOR)
}

impl<const W: usize> Search<W> {
    /// Searches the current position, with `mover` to move, for about `evaluations` neural network
    /// evaluations. If the budget runs out, stones from the search stay on the board, so the caller
    /// must set the position up again.
    pub(super) fn search_best_first(
        &mut self,
        mover: Player,
        evaluations: u64,
    ) -> Result<WinOrEstimate<W>> {
        self.clear_path();
        self.pause_at = self.evaluations.saturating_add(evaluations);
        match mover == self.attacker {
            true => self.visit_attack(NO_THRESHOLD),
            false => self.visit_defence(NO_THRESHOLD),
        }
    }

    /// Returns whether the search must return to the parent node. It must if `estimate`, the
    /// estimated cost of proving a win here, exceeds `threshold`, or if it has used up the neural
    /// network evaluations that it was allowed.
    fn must_return(&self, estimate: f32, threshold: f32) -> bool {
        estimate > threshold || self.evaluations >= self.pause_at
    }

    /// Runs the search `visit` with a limit of about `evaluations` more neural network evaluations.
    /// A lower limit that is already in force still applies.
    fn pausing_after<T>(&mut self, evaluations: u64, visit: impl FnOnce(&mut Self) -> T) -> T {
        let pause_at = self.pause_at;
        self.pause_at = pause_at.min(self.evaluations + evaluations);
        let result = visit(self);
        self.pause_at = pause_at;
        result
    }

    /// Loads the current position's node from the transposition table, runs `visit` on it, and
    /// stores the result. A known win is returned at once. A new node is first initialised by
    /// `expand`, and `visit` is skipped if `expand` returns a result.
    #[inline]
    fn with_node(
        &mut self,
        attacker_moves: bool,
        expand: impl FnOnce(&mut Self, &mut Node<W>) -> Result<Option<WinOrEstimate<W>>>,
        visit: impl FnOnce(&mut Self, Key, &mut Node<W>) -> Result<WinOrEstimate<W>>,
    ) -> Result<WinOrEstimate<W>> {
        let key = self.key(attacker_moves);
        let before = self.evaluations;
        if let Some(win) = self.known_win(key) {
            return Ok(Won(win));
        }
        // This search has two modes, in which the attacker tries all moves or only threats. Mix the
        // mode into the key, so that each has its own table entry for a position.
        let words = [key.words[0] ^ self.scope as u64, key.words[1]];
        let known = self.best_first_table.get(words);
        let mut node = known.map_or(Node::new(key.symmetry), |node| {
            node.reoriented(key.symmetry, &self.board.hashes)
        });
        let settled = if known.is_none() { expand(self, &mut node)? } else { None };
        let progress = settled.map_or_else(|| visit(self, key, &mut node), Ok);
        node.evaluations += self.evaluations - before;
        match progress {
            Ok(Won(win)) => self.keep_win(key, win, node.evaluations),
            _ if settled.is_some() => {}
            _ => self.best_first_table.put(words, node, node.evaluations, &mut self.budget),
        }
        progress
    }

    /// Evaluates the position with the neural network, and returns the most promising of `cells`
    /// with their logits, best first. The logits are shifted so that the best move on the board has
    /// 0. Of moves that are symmetric to each other, only one is listed.
    fn shortlist(
        &mut self,
        attacker_moves: bool,
        cells: Cells<W>,
    ) -> ArrayVec<(Cell, f32), MAX_EDGES> {
        self.evaluations += 1;
        let cells = self.board.hashes.without_images(cells);
        let activations = self.network.evaluate(&self.board, self.attacker, attacker_moves);
        let top = activations.top_logit;
        // Pack each move into a sort key. The high 16 bits say how far its logit is below the best,
        // in units of 1/256, and the low 16 bits are its cell.
        let ranked =
            |cell: Cell, gap: f32| ((gap * 256.0) as u32).min(0xFFFF) << 16 | u32::from(cell);
        let seen =
            activations.cells.iter().zip(&activations.logits).filter(|(cell, _)| cells.has(**cell));
        self.ranks.clear();
        self.ranks.extend(seen.map(|(&cell, logit)| ranked(cell, top - logit)));
        if self.ranks.len() < MAX_EDGES {
            // Fill up the list with cells that the network did not score. They get a large logit
            // penalty, which grows with their distance from the centre.
            let unseen = activations.cells.iter().fold(cells, |cells, &cell| cells.without(cell));
            let gap = |cell: Cell| {
                15.0 + f32::from(u8::MAX - self.board.centrality[usize::from(cell)]).sqrt()
            };
            self.ranks.extend(unseen.iter().map(|cell| ranked(cell, gap(cell))));
        }
        self.ranks.sort_unstable();
        self.ranks
            .iter()
            .take(MAX_EDGES)
            .map(|&rank| (rank as Cell, (rank >> 16) as f32 / -256.0))
            .collect()
    }
}
