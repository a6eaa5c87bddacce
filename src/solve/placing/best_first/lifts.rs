//! Reuses a win that was found for a *reduced position*, which is the current position without a
//! few of the defender's recent stones.
//!
//! This often works, because most of the defender's moves affect only a small part of the
//! attacker's win, and most of the defender's threats only delay it. The proof expresses the reuse
//! with `lift` steps, which are allowed only in freestyle.

use arrayvec::ArrayVec;

use super::liftable_reply::LiftableReply;
use crate::solve::cells::Cell;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::win::Win;

/// To reuse a known win, the search looks up the position with some of the defender's stones
/// removed. It considers this many of the latest stones, and tries every combination of them.
const MAX_LIFTED_REPLIES: usize = 3;

/// The result of finding a stored win for a reduced position, which is the current position with a
/// few stones removed.
pub(super) enum ReducedWin<const W: usize> {
    /// The win of a position with fewer stones still works with the extra stones. The payload is
    /// that win, adapted to the current position.
    Lifted(Win<W>),
    /// A position with fewer stones is won, but the extra stones might spoil that win. The payload
    /// is the win's first move, which may still be good.
    Suggests(Cell),
}

impl<const W: usize> Search<W> {
    /// Looks for a stored win of the current position with some of the defender's recent replies
    /// removed.
    pub(super) fn look_up_reduced_positions(
        &mut self,
        attacker_moves: bool,
    ) -> Option<ReducedWin<W>> {
        if !self.is_monotone || self.evaluations < self.lifts_from {
            return None;
        }
        let recent = ArrayVec::<_, MAX_LIFTED_REPLIES>::from_iter(
            self.liftable_replies.iter().rev().take(MAX_LIFTED_REPLIES).copied(),
        );
        let subset = |bits: usize| {
            let chosen = recent.iter().enumerate().filter(|(index, _)| bits >> index & 1 == 1);
            ArrayVec::<_, MAX_LIFTED_REPLIES>::from_iter(
                chosen.map(|(_, &liftable_reply)| liftable_reply),
            )
        };
        // Compute all keys before any lookup, so that the cache misses of the lookups can overlap.
        let mut keys = ArrayVec::<Key, { 1 << MAX_LIFTED_REPLIES }>::new();
        for lifted in (1..1 << recent.len()).map(subset) {
            self.toggle_in_key(&lifted);
            keys.push(self.key(attacker_moves));
            self.toggle_in_key(&lifted);
        }
        let mut suggestion = None;
        for (key, bits) in keys.into_iter().zip(1..) {
            let Some(win) = self.known_win(key).filter(|win| self.board.free.has(win.cell)) else {
                continue;
            };
            if let Some(win) = self.lift_win(win, &subset(bits)) {
                return Some(ReducedWin::Lifted(win));
            }
            suggestion = suggestion.or(Some(win.cell));
        }
        suggestion.map(ReducedWin::Suggests)
    }

    /// Toggles the stones of `lifted` in the position's hash key. A second call restores the key.
    fn toggle_in_key(&mut self, lifted: &[LiftableReply]) {
        for &LiftableReply { reply, parry } in lifted {
            self.board.flip_in_key(reply, self.attacker.opponent());
            parry.into_iter().for_each(|parry| self.board.flip_in_key(parry, self.attacker));
        }
    }

    /// Adapts `win`, which was found for the position without the stones of `lifted`, to the
    /// current position. Returns `None` if those stones could spoil the win.
    fn lift_win(&mut self, mut win: Win<W>, lifted: &[LiftableReply]) -> Option<Win<W>> {
        let replies = lifted.iter().map(|liftable_reply| liftable_reply.reply);
        for reply in replies.clone() {
            win.zone = win.zone.with_stone(&self.board, reply, self.attacker.opponent())?;
        }
        // The proof must lift the defender's stones first, while the attacker's stones still block
        // the defender's goals. Steps are recorded from last to first, so the attacker's stones
        // come first here.
        for cell in lifted.iter().filter_map(|liftable_reply| liftable_reply.parry).chain(replies) {
            win.link = self.steps.lift(cell, win.link, &mut self.budget);
        }
        Some(win)
    }
}
