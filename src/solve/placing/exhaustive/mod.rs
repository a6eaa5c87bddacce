//! The exhaustive search, a depth-first search of every move that can matter.
//!
//! Its main job is to show that the attacking side has no win. If neither side has one, the
//! position is a draw. It can also rule out a win within a number of moves, which is how the
//! shortest win is found. It finds wins too, but more slowly than the best-first search.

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

/// The value of `max_moves` that means that the attacker may make any number of moves.
pub(super) const UNLIMITED: u8 = u8::MAX;

fn held<const W: usize>(link: Link) -> Outcome<W> {
    NotWon(Defence { hold: Some(link), cell: None })
}

impl<const W: usize> Search<W> {
    /// Searches the current position, with `mover` to move, for a win by the attacker within
    /// `max_moves` moves. If the budget runs out, stones from the search stay on the board, so the
    /// caller must set the position up again.
    pub(super) fn search_exhaustively(
        &mut self,
        mover: Player,
        max_moves: u8,
    ) -> Result<Outcome<W>> {
        self.clear_path();
        if mover == self.attacker { self.attack(max_moves, None) } else { self.defend(max_moves) }
    }

    /// Returns whether the Erdős–Selfridge potential shows that the attacker cannot win within
    /// `max_moves` moves. `bound` is a fixed-point number, and must be 1 if the defender is to
    /// move, or 1/2 if the attacker is.
    pub(super) fn holds_by_potential(&self, max_moves: u8, bound: u64) -> bool {
        self.defends_freely()
            && is_potential_below(&self.board, self.attacker, max_need(max_moves), bound)
    }

    /// Returns whether the defender may play on any free cell, which Black in Renju may not.
    /// Pairing strategies and the Erdős–Selfridge potential both rely on that freedom.
    fn defends_freely(&self) -> bool {
        self.fouls_of(self.attacker.opponent()).is_none()
    }

    /// Returns a successful defence if the Erdős–Selfridge potential of the goals that the attacker
    /// could complete within `max_moves` moves is below `bound`.
    fn defence_by_potential(&mut self, max_moves: u8, bound: u64) -> Option<Outcome<W>> {
        self.holds_by_potential(max_moves, bound)
            .then(|| NotWon(defence_within(max_moves, || self.steps.potential(&mut self.budget))))
    }

    /// Returns a successful defence if a pairing strategy blocks every goal that the attacker could
    /// complete within `max_moves` moves. If `defender_moves` is set, the defender may place one
    /// stone first.
    fn defence_by_pairing(
        &mut self,
        max_moves: u8,
        defender_moves: bool,
    ) -> Result<Option<Outcome<W>>> {
        if !self.defends_freely() {
            return Ok(None);
        }
        let board = &self.board;
        let budget = &mut self.budget;
        let found = self.ordering.pairing(
            board,
            self.attacker,
            max_need(max_moves),
            defender_moves,
            budget,
        )?;
        let Some(Pairing { stone, pairs }) = found else { return Ok(None) };
        let defence = defence_within(max_moves, || self.steps.pairs(&pairs, &mut self.budget));
        Ok(Some(stone.map_or(NotWon(defence), |stone| self.stopped_by(stone, defence))))
    }

    /// Swaps the best move of `self.moves[index..]` to `index`, and returns its cell. If `key` is
    /// given, a move that another thread is searching in that position is postponed.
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

    /// Returns the current position's result from the transposition tables, or else runs `search`
    /// and stores its result. The root is always searched, because the caller needs a move.
    #[inline]
    fn with_transposition_table(
        &mut self,
        attacker_moves: bool,
        max_moves: u8,
        search: impl FnOnce(&mut Self, Key) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let key = self.key(attacker_moves);
        match self.exhaustive_table.get(key.words).filter(|_| self.plies > 0) {
            Some(Entry::Tried(tried)) if tried >= max_moves => return Ok(NotWon(Defence::NONE)),
            Some(Entry::Held(Link { step, symmetries: [_, symmetry] })) => {
                return Ok(held(Link { step, symmetries: [key.symmetry, symmetry] }));
            }
            Some(Entry::Won) => {
                let is_short_enough = |length| max_moves == UNLIMITED || length <= max_moves.into();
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
            NotWon(_) => Entry::Tried(max_moves),
        };
        self.exhaustive_table.put(key.words, entry, nodes, &mut self.budget);
        Ok(outcome)
    }
}

/// Returns the largest number of stones that a goal can lack and still be completed within
/// `max_moves` moves.
fn max_need(max_moves: u8) -> u8 {
    max_moves.min(BLOCKED - 1)
}

/// Builds the result for a position in which the attacker cannot win within `max_moves` moves.
/// `record_step` records the proof step. It is called only if there is no move limit, because only
/// then is the defender proved not to lose.
fn defence_within(max_moves: u8, record_step: impl FnOnce() -> Link) -> Defence {
    Defence { hold: (max_moves == UNLIMITED).then(record_step), cell: None }
}

/// At each node, a quick search looks for a win by an unbroken series of immediate threats. This
/// returns how many threats it may try. Without a move limit it gets only a few, because the aim is
/// then to show that there is no win, which means trying every move anyway.
fn vcf_tries(max_moves: u8) -> usize {
    if max_moves == UNLIMITED { 20 } else { 300 }
}
