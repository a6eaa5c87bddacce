//! Borrows the win of a *twin*: the same position without a few of the defender's recent replies.
//!
//! Most replies to a quiet move change only a small part of the win that follows a pass, and most of the defender's
//! threats only put off the same end. The proof says so with `lift` steps, which only freestyle has.

use arrayvec::ArrayVec;

use super::detour::Detour;
use crate::solve::cells::Cell;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::win::Win;

/// A twin leaves out some of so many last detours.
const MAX_DETOURS: usize = 3;

/// A twin that is known to be won.
pub(super) enum Twin<const W: usize> {
    /// Its win bears the further stones. This is that win, for the present position.
    Lends(Win<W>),
    /// It does not, but its move may still be good.
    Suggests(Cell),
}

impl<const W: usize> Search<W> {
    pub(super) fn consult_twins(&mut self, attacker_moves: bool) -> Option<Twin<W>> {
        if !self.is_monotone || self.work < self.borrows_from {
            return None;
        }
        let recent = ArrayVec::<_, MAX_DETOURS>::from_iter(
            self.detours.iter().rev().take(MAX_DETOURS).copied(),
        );
        let subset = |bits: usize| {
            let chosen = recent.iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
            ArrayVec::<_, MAX_DETOURS>::from_iter(chosen.map(|(_, &detour)| detour))
        };
        // All keys are worked out first, so that the processor can wait for their buckets together.
        let mut keys = ArrayVec::<Key, { 1 << MAX_DETOURS }>::new();
        for detours in (1..1 << recent.len()).map(subset) {
            self.flip_detours(&detours);
            keys.push(self.key(attacker_moves));
            self.flip_detours(&detours);
        }
        let mut suggestion = None;
        for (key, bits) in keys.into_iter().zip(1..) {
            let Some(win) = self.known_win(key).filter(|win| self.board.free.has(win.cell)) else {
                continue;
            };
            if let Some(win) = self.borrow(win, &subset(bits)) {
                return Some(Twin::Lends(win));
            }
            suggestion = suggestion.or(Some(win.cell));
        }
        suggestion.map(Twin::Suggests)
    }

    /// Takes the stones of `detours` out of the position's key, or puts them back.
    fn flip_detours(&mut self, detours: &[Detour]) {
        for &Detour { reply, parry } in detours {
            self.board.flip_in_key(reply, self.attacker.opponent());
            parry.into_iter().for_each(|parry| self.board.flip_in_key(parry, self.attacker));
        }
    }

    /// The `win` of the twin that lacks these `detours`, if it bears them.
    fn borrow(&mut self, mut win: Win<W>, detours: &[Detour]) -> Option<Win<W>> {
        let replies = detours.iter().map(|detour| detour.reply);
        for reply in replies.clone() {
            win.zone = win.zone.with_stone(&self.board, reply, self.attacker.opponent())?;
        }
        // Steps are recorded from the twin back. So the proof lifts the parries last, and they still block the
        // defender's goals while its replies are lifted.
        for cell in detours.iter().filter_map(|detour| detour.parry).chain(replies) {
            win.link = self.steps.lift(cell, win.link, &mut self.budget);
        }
        Some(win)
    }
}
