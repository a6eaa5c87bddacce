//! The nodes at which the attacker moves: one move that wins is enough.

use super::{Defence, Outcome, UNLIMITED, held, reach, threat_tries};
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::placing::ordering::UNIT;
use crate::solve::placing::search::{Key, MAX_PLIES, Search};
use crate::solve::placing::tuning::Aim;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::steps::Reply;

impl<const W: usize> Search<W> {
    /// The attacker moves, and tries `hint` first.
    pub(super) fn attack(&mut self, most_moves: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        if most_moves == 0 {
            return Ok(NotWon(Defence::NONE));
        }
        if let Some(win) = self.win_at_once() {
            return Ok(Won(win));
        }
        match self.board.parries_to(self.attacker.opponent()) {
            Some(parries) if parries.is_empty() => {
                Ok(held(self.steps.replies(&[], &mut self.budget)))
            }
            _ if self.plies > MAX_PLIES || most_moves == 1 && self.needs_goal(1) => {
                Ok(NotWon(Defence::NONE))
            }
            Some(parries) => {
                let start = self.moves.len();
                self.moves.extend(parries.into_iter().map(|cell| (0, cell)));
                self.try_moves(start, most_moves, None)
            }
            None => self.with_transposition_table(true, most_moves, |search, key| {
                search.attack_freely(key, most_moves, hint)
            }),
        }
    }

    /// Whether a win within so many `moves` must make a goal. In Renju, White can also win by leaving Black
    /// nothing but fouls.
    fn needs_goal(&self, moves: u8) -> bool {
        let fouls = self.fouls_of(self.attacker.opponent());
        !fouls.is_some_and(|fouls| fouls.may_leave_only_fouls(&self.board, moves))
    }

    fn attack_freely(
        &mut self,
        key: Key,
        most_moves: u8,
        hint: Option<Cell>,
    ) -> Result<Outcome<W>> {
        if let Some(win) = self.forced_win(most_moves, threat_tries(most_moves))? {
            return Ok(Won(win));
        }
        if most_moves == 2 && self.needs_goal(2) {
            return Ok(NotWon(Defence::NONE));
        }
        if let Some(defence) = self.defence_by_potential(most_moves, UNIT / 2) {
            return Ok(defence);
        }
        if let Some(defence) = self.defence_by_pairing(most_moves, false)? {
            return Ok(defence);
        }
        let (start, free) = (self.moves.len(), self.board.free);
        self.ordering.order(
            &self.board,
            self.attacker,
            Aim::Attack,
            reach(most_moves),
            free,
            &mut self.moves,
        );
        if let Some((score, _)) = self.moves[start..].iter_mut().find(|it| Some(it.1) == hint) {
            *score = u32::MAX;
        }
        self.try_moves(start, most_moves, Some(key))
    }

    /// Tries the moves from `start` on, and takes them off the stack. Threads share them out if the position has a
    /// `key`.
    fn try_moves(&mut self, start: usize, most_moves: u8, key: Option<Key>) -> Result<Outcome<W>> {
        let (first_reply, mut is_cut_short, mut won) =
            (self.replies.len(), most_moves != UNLIMITED, None);
        let moves_left = if most_moves == UNLIMITED { UNLIMITED } else { most_moves - 1 };
        for index in start..self.moves.len() {
            let cell = self.next_move(index, key);
            let ruling = self.ruling(cell, self.attacker)?;
            if ruling.is_foul {
                continue;
            }
            let go_on = |search: &mut Self| {
                search.after(cell, search.attacker, |search| search.defend(moves_left))
            };
            let outcome = match key {
                Some(key) => self.claiming(key, cell, go_on)?,
                None => go_on(self)?,
            };
            match outcome {
                Won(win) => {
                    won = Some(self.by_move(cell, ruling, win));
                    break;
                }
                NotWon(Defence { hold: Some(link), .. }) => {
                    self.replies.push(Reply::to(cell, link))
                }
                NotWon(_) => is_cut_short = true,
            }
        }
        let outcome = match won {
            Some(win) => Won(win),
            None if is_cut_short => NotWon(Defence::NONE),
            None => held(self.steps.replies(&self.replies[first_reply..], &mut self.budget)),
        };
        self.moves.truncate(start);
        self.replies.truncate(first_reply);
        Ok(outcome)
    }
}
