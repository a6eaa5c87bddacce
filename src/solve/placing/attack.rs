//! The nodes at which the attacker moves: one move that wins is enough.

use super::fouls::FoulRuling;
use super::ordering::{UNIT, pick};
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::search::{Search, UNLIMITED};
use super::tuning::Aim;
use super::zone::Zone;
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::steps::Reply;

/// Longer lines are left open, so that the stack is safe on a small thread.
pub(super) const MAX_PLIES: usize = 200;

impl<const W: usize> Search<W> {
    /// The attacker moves, and tries `hint` first.
    pub(super) fn attack(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let (defender, most_moves) = (self.attacker.opponent(), self.most_moves(effort));
        if most_moves == 0 {
            return Ok(Open(None));
        }
        if let Some(cell) = self.board.winning_cells(self.attacker).first() {
            let mut win = Win::done(Zone::of_goals(&self.board, defender), cell);
            win.zone.add_cells(self.board.ends_of_threats(self.attacker));
            return Ok(Won(self.by_move(cell, FoulRuling::PLAIN, win)));
        }
        match self.board.parries_to(defender) {
            Some(parries) if parries.is_empty() => {
                Ok(Held(self.steps.replies(&[], &mut self.budget), None))
            }
            _ if self.plies > MAX_PLIES || most_moves == 1 && self.needs_goal(1) => Ok(Open(None)),
            Some(parries) => {
                let start = self.moves.len();
                self.moves.extend(parries.into_iter().map(|cell| (0, cell)));
                self.try_moves(start, effort, true)
            }
            None => self.with_transposition_table(true, effort, |search| {
                search.attack_freely(effort, hint)
            }),
        }
    }

    /// Whether a win within so many `moves` must make a goal. In Renju, White can also win by leaving Black
    /// nothing but fouls.
    fn needs_goal(&self, moves: u8) -> bool {
        let fouls = self.fouls_of(self.attacker.opponent());
        !fouls.is_some_and(|fouls| fouls.may_leave_only_fouls(&self.board, moves))
    }

    fn attack_freely(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        if let Some(win) = self.forced_win(effort)? {
            return Ok(Won(win));
        }
        if effort == 0 || self.most_moves(effort) == 2 && self.needs_goal(2) {
            return Ok(Open(None));
        }
        let (attacker, reach) = (self.attacker, self.reach(effort));
        if let Some(held) =
            self.held_by_potential(reach, UNIT / 2).or_else(|| self.held_by_pairing(reach))
        {
            return Ok(held);
        }
        let (start, free) = (self.moves.len(), self.board.free);
        self.ordering.order(&self.board, attacker, Aim::Attack, reach, free, &mut self.moves);
        if let Some((score, _)) = self.moves[start..].iter_mut().find(|it| Some(it.1) == hint) {
            *score = u32::MAX;
        }
        self.try_moves(start, effort, false)
    }

    /// Tries the moves from `start` on, and takes them off the stack.
    fn try_moves(&mut self, start: usize, effort: u8, is_forced: bool) -> Result<Outcome<W>> {
        let (first_reply, mut is_open, mut won) = (self.replies.len(), self.counts_moves, None);
        let mut rank = 1;
        for index in start..self.moves.len() {
            let cost = match effort {
                _ if self.counts_moves => 1,
                UNLIMITED => 0,
                _ if is_forced => 0,
                _ => self.ordering.tuning.cost(rank),
            };
            let Some(left) = effort.checked_sub(cost) else {
                is_open = true;
                break;
            };
            let cell = pick(&mut self.moves[index..]);
            let ruling = self.ruling(cell, self.attacker)?;
            if ruling.is_foul {
                continue;
            }
            rank += 1;
            match self.after(cell, self.attacker, |search| search.defend(left))? {
                Won(win) => {
                    won = Some(self.by_move(cell, ruling, win));
                    break;
                }
                Held(link, _) => self.replies.push(Reply::to(cell, link)),
                Open(_) => is_open = true,
            }
        }
        let outcome = match won {
            Some(win) => Won(win),
            None if is_open => Open(None),
            None => Held(self.steps.replies(&self.replies[first_reply..], &mut self.budget), None),
        };
        self.moves.truncate(start);
        self.replies.truncate(first_reply);
        Ok(outcome)
    }

    /// The win that starts with the attacker's move on `cell`, which has this `ruling`, and goes on as `win`.
    pub(super) fn by_move(&mut self, cell: Cell, ruling: FoulRuling<W>, mut win: Win<W>) -> Win<W> {
        win.zone.add_move(&self.board, cell, self.attacker.opponent());
        win.zone.add_ruling(ruling);
        let link = self.steps.play(cell, win.link, &mut self.budget);
        Win { length: win.length + 1, cell, link, ..win }
    }
}
