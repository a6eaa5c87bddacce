//! The exhaustive search, which goes depth first through every move that may matter.
//!
//! It shows that the attacker has no win: none at all, or none within so many moves. The first proves a draw,
//! and the second that a win is the shortest. Where there is a win, it finds that too, if slowly.

mod attack;
mod defend;
pub(super) mod outcome;

use super::board::BLOCKED;
use super::ordering::{is_potential_below, pick};
use super::pairing::Pairing;
use super::search::{Key, Search};
use super::win::Attempt::{NotWon, Won};
use crate::grid::player::Player;
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::steps::Link;
use outcome::Entry;
pub(super) use outcome::{Defence, Outcome};

/// The most moves that the attacker may make, if that is not limited.
pub(super) const UNLIMITED: u8 = u8::MAX;

fn held<const W: usize>(link: Link) -> Outcome<W> {
    NotWon(Defence { hold: Some(link), cell: None })
}

impl<const W: usize> Search<W> {
    /// Searches the board, on which `mover` is to move, for a win within `most_moves`. If the budget stops
    /// that, the board must be set up again.
    pub(super) fn search_exhaustively(
        &mut self,
        mover: Player,
        most_moves: u8,
    ) -> Result<Outcome<W>> {
        self.clear_path();
        if mover == self.attacker { self.attack(most_moves, None) } else { self.defend(most_moves) }
    }

    /// Whether the defender holds because the potential of the goals within `most_moves` is below `bound`. That
    /// is 1 if the defender moves, and a half if the attacker does.
    pub(super) fn holds_by_potential(&self, most_moves: u8, bound: u64) -> bool {
        self.defends_freely()
            && is_potential_below(&self.board, self.attacker, reach(most_moves), bound)
    }

    /// Whether the defender may answer on any free cell, as a pairing and the potential take for granted.
    fn defends_freely(&self) -> bool {
        self.fouls_of(self.attacker.opponent()).is_none()
    }

    /// The defence that there is if the potential of the goals within `most_moves` is below `bound`.
    fn defence_by_potential(&mut self, most_moves: u8, bound: u64) -> Option<Outcome<W>> {
        self.holds_by_potential(most_moves, bound)
            .then(|| NotWon(defence_within(most_moves, || self.steps.potential(&mut self.budget))))
    }

    /// The defence that there is if the goals within `most_moves` have a pairing. If the `defender_moves`, one of
    /// its stones may come first.
    fn defence_by_pairing(
        &mut self,
        most_moves: u8,
        defender_moves: bool,
    ) -> Result<Option<Outcome<W>>> {
        if !self.defends_freely() {
            return Ok(None);
        }
        let (board, budget) = (&self.board, &mut self.budget);
        let found = self.ordering.pairing(
            board,
            self.attacker,
            reach(most_moves),
            defender_moves,
            budget,
        )?;
        let Some(Pairing { stone, pairs }) = found else { return Ok(None) };
        let defence = defence_within(most_moves, || self.steps.pairs(&pairs, &mut self.budget));
        Ok(Some(stone.map_or(NotWon(defence), |stone| self.stopped_by(stone, defence))))
    }

    /// Brings the best of the moves from `index` on to that place, and gives its cell. A move that another thread
    /// has claimed in the position with this `key` is put off.
    #[inline]
    fn next_move(&mut self, index: usize, key: Option<Key>) -> Cell {
        loop {
            let cell = pick(&mut self.moves[index..]);
            if self.moves[index].0 == 0 || !key.is_some_and(|key| self.is_claimed(key, cell)) {
                return cell;
            }
            self.moves[index].0 = 0;
        }
    }

    /// Asks the tables before `search`, and tells them after. The root is always searched, for its move.
    #[inline]
    fn with_transposition_table(
        &mut self,
        attacker_moves: bool,
        most_moves: u8,
        search: impl FnOnce(&mut Self, Key) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let key = self.key(attacker_moves);
        match self.exhaustive_table.get(key.words).filter(|_| self.plies > 0) {
            Some(Entry::Tried(tried)) if tried >= most_moves => return Ok(NotWon(Defence::NONE)),
            Some(Entry::Held(Link { step, symmetries: [_, symmetry] })) => {
                return Ok(held(Link { step, symmetries: [key.symmetry, symmetry] }));
            }
            Some(Entry::Won) => {
                let is_short_enough =
                    |length| most_moves == UNLIMITED || length <= most_moves.into();
                if let Some(win) = self.known_win(key).filter(|win| is_short_enough(win.length)) {
                    return Ok(Won(win));
                }
            }
            _ => {}
        }
        let before = self.budget.nodes;
        let outcome = search(self, key)?;
        let nodes = self.budget.nodes - before;
        let entry = match outcome {
            Won(win) => {
                self.keep_win(key, win, nodes);
                Entry::Won
            }
            NotWon(Defence { hold: Some(link), .. }) => {
                Entry::Held(Link { symmetries: [0, key.symmetry], ..link })
            }
            NotWon(_) => Entry::Tried(most_moves),
        };
        self.exhaustive_table.put(key.words, entry, nodes, &mut self.budget);
        Ok(outcome)
    }
}

/// How many stones a goal may lack, and still be made within `most_moves`.
fn reach(most_moves: u8) -> u8 {
    most_moves.min(BLOCKED - 1)
}

/// A hold against the goals that can be made within `most_moves` is no hold against all.
fn defence_within(most_moves: u8, record_step: impl FnOnce() -> Link) -> Defence {
    Defence { hold: (most_moves == UNLIMITED).then(record_step), cell: None }
}

/// How many threats a look for a forced win may try. A hold must try every move anyway, so a short look
/// serves it.
fn threat_tries(most_moves: u8) -> usize {
    if most_moves == UNLIMITED { 20 } else { 300 }
}
