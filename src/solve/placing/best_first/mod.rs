//! The best-first search, which finds wins.
//!
//! Each position has an *estimate* of the *work* that is left to prove a win there, counted in calls of the network.
//! A new position gets its estimate from the network. After that it is the least among the attacker's moves, or the
//! sum over the defender's replies, as a proof number is. The search follows the attacker's easiest move and the
//! defender's hardest reply.
//!
//! As in df-pn (Nagai, 2002), it goes depth first, and stays below a position until the estimate there passes a
//! *threshold*, at which another line has become the best. It tries only a few of the attacker's moves, so it never
//! shows that there is no win.
//!
//! | file | job |
//! |---|---|
//! | `attack`, `defend` | the two kinds of node |
//! | `node` | what the table keeps of one |
//! | `scope`, `threat_moves` | limit the attacker to threats |
//! | `twins`, `detour` | borrow wins from positions that have fewer stones |

mod attack;
mod defend;
pub(super) mod detour;
pub(super) mod node;
pub(super) mod scope;
mod threat_moves;
mod twins;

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

/// The threshold that only a hopeless position passes.
const NO_THRESHOLD: f32 = f32::MAX;

/// How many threats a look for a forced win may try.
pub(super) const THREAT_TRIES: usize = 30;

/// The network is believed up to so many bits of work. Of each further bit, only this share counts.
const SURE_BITS: f32 = 8.0;
const SHARE_OF_FURTHER_BITS: f32 = 0.58;

/// What the search makes of the network's `log_work`. A high estimate is often far too high, and a line that is passed
/// over for it may be the only win.
fn discounted(log_work: f32) -> f32 {
    log_work.min(SURE_BITS + SHARE_OF_FURTHER_BITS * (log_work - SURE_BITS))
}

/// The inverse of [`discounted`].
#[cfg(feature = "fit")]
pub(super) fn undiscounted(log_work: f32) -> f32 {
    log_work.max(SURE_BITS + (log_work - SURE_BITS) / SHARE_OF_FURTHER_BITS)
}

impl<const W: usize> Search<W> {
    /// Searches the board, on which `mover` is to move, and pauses after about so much `work`. If the budget stops
    /// that, the board must be set up again.
    pub(super) fn search_best_first(
        &mut self,
        mover: Player,
        work: u64,
    ) -> Result<WinOrEstimate<W>> {
        self.clear_path();
        self.pause_at = self.work.saturating_add(work);
        match mover == self.attacker {
            true => self.visit_attack(NO_THRESHOLD),
            false => self.visit_defence(NO_THRESHOLD),
        }
    }

    /// Whether a visit to a position with this `estimate` must end.
    fn must_return(&self, estimate: f32, threshold: f32) -> bool {
        estimate > threshold || self.work >= self.pause_at
    }

    /// Runs `visit`, which pauses after about so much `work` at the latest.
    fn pausing_after<T>(&mut self, work: u64, visit: impl FnOnce(&mut Self) -> T) -> T {
        let pause_at = self.pause_at;
        self.pause_at = pause_at.min(self.work + work);
        let result = visit(self);
        self.pause_at = pause_at;
        result
    }

    /// Runs `visit` on the node of the position, which is taken from its table and put back, unless the position is
    /// known to be won. A position that has no node gets one from `expand`, unless that settles it.
    #[inline]
    fn with_node(
        &mut self,
        attacker_moves: bool,
        expand: impl FnOnce(&mut Self, &mut Node<W>) -> Result<Option<WinOrEstimate<W>>>,
        visit: impl FnOnce(&mut Self, Key, &mut Node<W>) -> Result<WinOrEstimate<W>>,
    ) -> Result<WinOrEstimate<W>> {
        let (key, before) = (self.key(attacker_moves), self.work);
        if let Some(win) = self.known_win(key) {
            return Ok(Won(win));
        }
        // A position has a node for each scope.
        let words = [key.words[0] ^ self.scope as u64, key.words[1]];
        let known = self.best_first_table.get(words);
        let mut node = known.map_or(Node::new(key.symmetry), |node| {
            node.turned_to(key.symmetry, &self.board.hashes)
        });
        let settled = if known.is_none() { expand(self, &mut node)? } else { None };
        let progress = settled.map_or_else(|| visit(self, key, &mut node), Ok);
        node.work += self.work - before;
        match progress {
            Ok(Won(win)) => self.keep_win(key, win, node.work),
            _ if settled.is_some() => {}
            _ => self.best_first_table.put(words, node, node.work, &mut self.budget),
        }
        progress
    }

    /// Asks the network about the position, and gives the most promising of `cells` with their logits. The best
    /// move on the board has a logit of 0. Of moves that mirror each other, only one is listed.
    fn shortlist(
        &mut self,
        attacker_moves: bool,
        cells: Cells<W>,
    ) -> ArrayVec<(Cell, f32), MAX_EDGES> {
        self.work += 1;
        let cells = self.board.hashes.without_images(cells);
        let found = self.network.evaluate(&self.board, self.attacker, attacker_moves);
        let top = found.top_logit;
        // The high half of a rank is how far its logit is below the top, in 256ths. The low half is its cell.
        let ranked =
            |cell: Cell, gap: f32| ((gap * 256.0) as u32).min(0xFFFF) << 16 | u32::from(cell);
        let seen = found.cells.iter().zip(&found.logits).filter(|(cell, _)| cells.has(**cell));
        self.ranks.clear();
        self.ranks.extend(seen.map(|(&cell, logit)| ranked(cell, top - logit)));
        if self.ranks.len() < MAX_EDGES {
            // The cells that the network does not look at come far behind, the most central first.
            let unseen = found.cells.iter().fold(cells, |cells, &cell| cells.without(cell));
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
