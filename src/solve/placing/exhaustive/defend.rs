//! The nodes at which the defender moves: a win needs an answer to every reply.

use super::{Defence, Outcome, UNLIMITED, held, reach, threat_tries};
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::placing::answers::{Answers, FEW_REPLIES};
use crate::solve::placing::ordering::UNIT;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::tuning::Aim;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::placing::win::Win;
use crate::solve::placing::zone::Zone;
use crate::solve::steps::Link;

impl<const W: usize> Search<W> {
    pub(super) fn defend(&mut self, most_moves: u8) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let defender = self.attacker.opponent();
        if let Some(cell) = self.board.winning_cells(defender).first() {
            return Ok(self.stopped_by(cell, Defence { hold: Some(Link::NONE), cell: None }));
        }
        if most_moves == 0 {
            return self.defend_last();
        }
        let Some(parries) = self.board.parries_to(self.attacker) else {
            return self.with_transposition_table(false, most_moves, |search, key| {
                search.defend_freely(key, most_moves)
            });
        };
        let attempt = self.answer_parries(parries, |search, parry| {
            search.after(parry, defender, |search| search.attack(most_moves, None))
        })?;
        Ok(match attempt {
            Won(win) => Won(win),
            NotWon((parry, defence)) => self.stopped_by(parry, defence),
        })
    }

    /// The attacker may make no more moves, and so has won only if each reply is a foul. This is only asked
    /// for the length of a win, which needs no zone and no proof.
    fn defend_last(&mut self) -> Result<Outcome<W>> {
        for cell in self.board.free.iter() {
            if !self.ruling(cell, self.attacker.opponent())?.is_foul {
                return Ok(NotWon(Defence::NONE));
            }
        }
        let foul = self.board.free.first();
        Ok(foul.map_or(NotWon(Defence::NONE), |cell| Won(Win::done(Zone::EVERYWHERE, cell))))
    }

    fn defend_freely(&mut self, key: Key, most_moves: u8) -> Result<Outcome<W>> {
        let is_full = self.board.free.is_empty();
        if is_full && !self.defends_freely() {
            return Ok(held(self.steps.no_move(&mut self.budget)));
        }
        let threat = self.forced_win(most_moves, threat_tries(most_moves))?;
        // The root needs a move, and so is searched on.
        if threat.is_none()
            && (self.plies > 0 || is_full)
            && let Some(defence) = self.defence_by_potential(most_moves, UNIT)
        {
            return Ok(defence);
        }
        if let Some(defence) = self.defence_by_pairing(most_moves, true)? {
            return Ok(defence);
        }
        let (start, mut answers) = (self.moves.len(), self.begin_answers());
        if let Some(win) = threat {
            self.answer_pass(&mut answers, win);
        }
        let aim = if most_moves == UNLIMITED { Aim::Hold } else { Aim::Defend };
        let (attacker, cells) = (self.attacker, answers.unanswered);
        self.ordering.order(&self.board, attacker, aim, reach(most_moves), cells, &mut self.moves);
        let stopped = self.try_replies(key, start, most_moves, &mut answers, threat.is_some())?;
        self.moves.truncate(start);
        Ok(match stopped {
            Some(outcome) => {
                self.drop_answers(answers);
                outcome
            }
            None => Won(self.finish_answers(answers)),
        })
    }

    /// Answers the replies from `start` on, or gives the outcome of the first that has no answer.
    fn try_replies(
        &mut self,
        key: Key,
        start: usize,
        most_moves: u8,
        answers: &mut Answers<W>,
        mut has_passed: bool,
    ) -> Result<Option<Outcome<W>>> {
        let (defender, mut hint) = (self.attacker.opponent(), None);
        for index in start..self.moves.len() {
            if answers.unanswered.is_empty() {
                break;
            }
            // The first reply often stops the attack, so no thread puts that off.
            let cell = self.next_move(index, (index > start).then_some(key));
            if !answers.unanswered.has(cell) {
                continue;
            }
            let ruling = self.ruling(cell, defender)?;
            if ruling.is_foul {
                answers.excuse_foul(cell, ruling);
                continue;
            }
            let go_on = |search: &mut Self| {
                search.after(cell, defender, |search| search.attack(most_moves, hint))
            };
            let win = match self.claiming(key, cell, go_on)? {
                Won(win) => win,
                NotWon(defence) => return Ok(Some(self.stopped_by(cell, defence))),
            };
            hint = Some(win.cell);
            let covers = has_passed && answers.served_by(&win) > FEW_REPLIES;
            self.answer_reply(answers, cell, win, covers);
            // The best defence has failed, so a pass should too, and that answers most replies.
            if !has_passed
                && answers.unanswered.len() > FEW_REPLIES
                && let Won(win) = self.after_pass(|search| search.attack(most_moves, hint))?
            {
                self.answer_pass(answers, win);
            }
            has_passed = true;
        }
        Ok(None)
    }

    /// The outcome for a defender whose move on `cell` has led to this `defence`.
    #[inline]
    pub(super) fn stopped_by(&mut self, cell: Cell, defence: Defence) -> Outcome<W> {
        let hold = defence.hold.map(|link| self.steps.play(cell, link, &mut self.budget));
        NotWon(Defence { hold, cell: Some(cell) })
    }
}
