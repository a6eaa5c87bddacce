//! The exhaustive search's OR nodes, where the attacker is to move and one winning move is enough.

use super::{Defence, Outcome, UNLIMITED, held, max_need, vcf_tries};
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::placing::ordering::POTENTIAL_ONE;
use crate::solve::placing::search::{Key, MAX_PLIES, Search};
use crate::solve::placing::tuning::Aim;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::steps::Reply;

impl<const W: usize> Search<W> {
    /// Searches a position with the attacker to move for a win within `max_moves` moves. The move
    /// `hint` is tried first.
    pub(super) fn attack(&mut self, max_moves: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        if max_moves == 0 {
            return Ok(NotWon(Defence::NONE));
        }
        if let Some(win) = self.win_at_once() {
            return Ok(Won(win));
        }
        match self.board.parries_to(self.attacker.opponent()) {
            Some(parries) if parries.is_empty() => {
                Ok(held(self.steps.replies(&[], &mut self.budget)))
            }
            _ if self.plies > MAX_PLIES || max_moves == 1 && self.needs_goal(1) => {
                Ok(NotWon(Defence::NONE))
            }
            Some(parries) => {
                let start = self.moves.len();
                self.moves.extend(parries.into_iter().map(|cell| (0, cell)));
                self.try_moves(start, max_moves, None)
            }
            None => self.with_transposition_table(true, max_moves, |search, key| {
                search.attack_freely(key, max_moves, hint)
            }),
        }
    }

    /// Returns whether the attacker can win within `moves` moves only by completing a goal. In
    /// Renju, White can also win by leaving Black with nothing but fouls.
    fn needs_goal(&self, moves: u8) -> bool {
        let fouls = self.fouls_of(self.attacker.opponent());
        !fouls.is_some_and(|fouls| fouls.may_leave_only_fouls(&self.board, moves))
    }

    fn attack_freely(&mut self, key: Key, max_moves: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        if let Some(win) = self.find_vcf(max_moves, vcf_tries(max_moves))? {
            return Ok(Won(win));
        }
        if max_moves == 2 && self.needs_goal(2) {
            return Ok(NotWon(Defence::NONE));
        }
        if let Some(defence) = self.defence_by_potential(max_moves, POTENTIAL_ONE / 2) {
            return Ok(defence);
        }
        if let Some(defence) = self.defence_by_pairing(max_moves, false)? {
            return Ok(defence);
        }
        let start = self.moves.len();
        let free = self.board.free;
        self.ordering.order(
            &self.board,
            self.attacker,
            Aim::Attack,
            max_need(max_moves),
            free,
            &mut self.moves,
        );
        if let Some((score, _)) = self.moves[start..].iter_mut().find(|it| Some(it.1) == hint) {
            *score = u32::MAX;
        }
        self.try_moves(start, max_moves, Some(key))
    }

    /// Searches the attacker's moves in `self.moves[start..]`, and then pops them. If the
    /// position's `key` is given, moves that other threads are searching are postponed.
    fn try_moves(&mut self, start: usize, max_moves: u8, key: Option<Key>) -> Result<Outcome<W>> {
        let first_reply = self.replies.len();
        let mut is_cut_short = max_moves != UNLIMITED;
        let mut won = None;
        let moves_left = if max_moves == UNLIMITED { UNLIMITED } else { max_moves - 1 };
        for index in start..self.moves.len() {
            let cell = self.next_move(index, key);
            let ruling = self.foul_ruling(cell, self.attacker)?;
            if ruling.is_foul {
                continue;
            }
            let search_child = |search: &mut Self| {
                search.after(cell, search.attacker, |search| search.defend(moves_left))
            };
            let outcome = match key {
                Some(key) => self.claiming(key, cell, search_child)?,
                None => search_child(self)?,
            };
            match outcome {
                Won(win) => {
                    won = Some(self.prepend_move(cell, ruling, win));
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
