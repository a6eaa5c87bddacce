//! The nodes at which the attacker moves: one move that wins is enough.

use super::budget::Result;
use super::cells::Cell;
use super::field::Threats;
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::search::{Search, UNLIMITED};
use super::steps::Reply;
use super::survey::{Aim, UNIT, pick};
use super::zone::Zone;

/// Longer lines are left open, so that the stack is safe on a small thread.
const MAX_PLIES: usize = 200;

impl<const W: usize> Search<W> {
    /// The attacker moves, and tries `hint` first.
    pub(super) fn attack(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let (defender, most_moves) = (self.attacker.opponent(), self.most_moves(effort));
        if let Some(cell) = self.field.winning_cells(self.attacker).first() {
            let win = Win::done(Zone::of_goals(&self.field, defender), cell);
            return if most_moves == 0 { Ok(Open(None)) } else { self.by_move(cell, win).map(Won) };
        }
        match self.field.threats(defender) {
            Threats::Several => Ok(Held(self.steps.replies(&[], &mut self.budget)?, None)),
            _ if most_moves < 2 || self.plies > MAX_PLIES => Ok(Open(None)),
            Threats::One(block) => {
                self.moves.push((0, block));
                self.try_moves(self.moves.len() - 1, effort, true)
            }
            Threats::None => {
                self.remembered(true, effort, |search| search.attack_freely(effort, hint))
            }
        }
    }

    fn attack_freely(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        if let Some(win) = self.forced_win(effort)? {
            return Ok(Won(win));
        }
        if effort == 0 || self.most_moves(effort) == 2 {
            return Ok(Open(None));
        }
        let (attacker, reach) = (self.attacker, self.reach(effort));
        if let Some(outcome) = self.held_by_potential(reach, UNIT / 2)? {
            return Ok(outcome);
        }
        if let Some(pairs) = self.survey.pairing(&self.field, attacker, reach) {
            let link = self.steps.pairs(&pairs, &mut self.budget)?;
            return Ok(self.held_within_reach(link));
        }
        let (start, free) = (self.moves.len(), self.field.free);
        self.survey.order(&self.field, attacker, Aim::Attack, reach, free, &mut self.moves);
        if let Some((score, _)) = self.moves[start..].iter_mut().find(|it| Some(it.1) == hint) {
            *score = u32::MAX;
        }
        self.try_moves(start, effort, false)
    }

    /// Tries the moves from `start` on, and takes them off the stack.
    fn try_moves(&mut self, start: usize, effort: u8, is_forced: bool) -> Result<Outcome<W>> {
        let (first_reply, mut is_open, mut won) = (self.replies.len(), self.counts_moves, None);
        for rank in 0..self.moves.len() - start {
            let cost = match effort {
                _ if self.counts_moves => 1,
                UNLIMITED => 0,
                _ if is_forced => 0,
                _ => 1 + (rank + 1).pow(3).ilog2() as u8 / 2,
            };
            let Some(left) = effort.checked_sub(cost) else {
                is_open = true;
                break;
            };
            let cell = pick(&mut self.moves[start + rank..]);
            match self.after(cell, self.attacker, |search| search.defend(left))? {
                Won(win) => {
                    won = Some(self.by_move(cell, win)?);
                    break;
                }
                Held(link, _) => self.replies.push(Reply::to(cell, link)),
                Open(_) => is_open = true,
            }
        }
        let outcome = match won {
            Some(win) => Won(win),
            None if is_open => Open(None),
            None => Held(self.steps.replies(&self.replies[first_reply..], &mut self.budget)?, None),
        };
        self.moves.truncate(start);
        self.replies.truncate(first_reply);
        Ok(outcome)
    }

    /// The win that starts with the attacker's move on `cell`, and goes on as `win`.
    pub(super) fn by_move(&mut self, cell: Cell, mut win: Win<W>) -> Result<Win<W>> {
        win.zone.add_move(&self.field, cell, self.attacker.opponent());
        let link = self.steps.play(cell, win.link, &mut self.budget)?;
        Ok(Win { length: win.length + 1, cell, link, ..win })
    }
}
