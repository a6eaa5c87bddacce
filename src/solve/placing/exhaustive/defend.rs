//! The exhaustive search's AND nodes, where the defender is to move and the attacker must win
//! against every reply.

use super::{Defence, Outcome, UNLIMITED, held, max_need, vcf_tries};
use crate::solve::budget::Result;
use crate::solve::cells::Cell;
use crate::solve::placing::answers::{Answers, FEW_REPLIES};
use crate::solve::placing::ordering::POTENTIAL_ONE;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::tuning::Aim;
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::placing::win::Win;
use crate::solve::placing::zone::Zone;
use crate::solve::steps::Link;

impl<const W: usize> Search<W> {
    pub(super) fn defend(&mut self, max_moves: u8) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let defender = self.attacker.opponent();
        if let Some(cell) = self.board.winning_cells(defender).first() {
            return Ok(self.stopped_by(cell, Defence { hold: Some(Link::NONE), cell: None }));
        }
        if max_moves == 0 {
            return self.defend_last();
        }
        let Some(parries) = self.board.parries_to(self.attacker) else {
            return self.with_transposition_table(false, max_moves, |search, key| {
                search.defend_freely(key, max_moves)
            });
        };
        let attempt = self.answer_parries(parries, |search, parry| {
            search.after(parry, defender, |search| search.attack(max_moves, None))
        })?;
        Ok(match attempt {
            Won(win) => Won(win),
            NotWon((parry, defence)) => self.stopped_by(parry, defence),
        })
    }

    /// Handles a position in which the attacker has used all the moves that it was allowed. It has
    /// then won only if every reply is a foul. Only the search for the shortest win limits the
    /// moves, and that search writes no proof, so no proof step is recorded.
    fn defend_last(&mut self) -> Result<Outcome<W>> {
        for cell in self.board.free.iter() {
            if !self.foul_ruling(cell, self.attacker.opponent())?.is_foul {
                return Ok(NotWon(Defence::NONE));
            }
        }
        let foul = self.board.free.first();
        Ok(foul.map_or(NotWon(Defence::NONE), |cell| Won(Win::finished(Zone::EVERYWHERE, cell))))
    }

    fn defend_freely(&mut self, key: Key, max_moves: u8) -> Result<Outcome<W>> {
        let is_full = self.board.free.is_empty();
        if is_full && !self.defends_freely() {
            return Ok(held(self.steps.no_move(&mut self.budget)));
        }
        let threat = self.find_vcf(max_moves, vcf_tries(max_moves))?;
        // The Erdős–Selfridge potential can show that the defender holds, but does not give a move.
        // The root must return a move, so it skips this shortcut unless the board is full.
        if threat.is_none()
            && (self.plies > 0 || is_full)
            && let Some(defence) = self.defence_by_potential(max_moves, POTENTIAL_ONE)
        {
            return Ok(defence);
        }
        if let Some(defence) = self.defence_by_pairing(max_moves, true)? {
            return Ok(defence);
        }
        let start = self.moves.len();
        let mut answers = self.begin_answers();
        if let Some(win) = threat {
            self.answer_pass(&mut answers, win);
        }
        let aim = if max_moves == UNLIMITED { Aim::Hold } else { Aim::Defend };
        let attacker = self.attacker;
        let cells = answers.unanswered;
        self.ordering.order(
            &self.board,
            attacker,
            aim,
            max_need(max_moves),
            cells,
            &mut self.moves,
        );
        let stopped = self.try_replies(key, start, max_moves, &mut answers, threat.is_some())?;
        self.moves.truncate(start);
        Ok(match stopped {
            Some(outcome) => {
                self.drop_answers(answers);
                outcome
            }
            None => Won(self.finish_answers(answers)),
        })
    }

    /// Searches the defender's replies in `self.moves[start..]`. Returns the outcome of the first
    /// reply that stops the attack, or `None` if the attacker wins against all of them.
    fn try_replies(
        &mut self,
        key: Key,
        start: usize,
        max_moves: u8,
        answers: &mut Answers<W>,
        mut has_passed: bool,
    ) -> Result<Option<Outcome<W>>> {
        let defender = self.attacker.opponent();
        let mut hint = None;
        for index in start..self.moves.len() {
            if answers.unanswered.is_empty() {
                break;
            }
            // Postpone the replies that other threads are searching. The first reply is exempt,
            // because it often stops the attack.
            let cell = self.next_move(index, (index > start).then_some(key));
            if !answers.unanswered.has(cell) {
                continue;
            }
            let ruling = self.foul_ruling(cell, defender)?;
            if ruling.is_foul {
                answers.excuse_foul(cell, ruling);
                continue;
            }
            let search_child = |search: &mut Self| {
                search.after(cell, defender, |search| search.attack(max_moves, hint))
            };
            let win = match self.claiming(key, cell, search_child)? {
                Won(win) => win,
                NotWon(defence) => return Ok(Some(self.stopped_by(cell, defence))),
            };
            hint = Some(win.cell);
            let covers = has_passed && answers.count_covered_by(&win) > FEW_REPLIES;
            self.answer_reply(answers, cell, win, covers);
            // The most promising reply has been refuted, so the attacker probably also wins if the
            // defender passes. That one win would refute most of the remaining replies.
            if !has_passed
                && answers.unanswered.len() > FEW_REPLIES
                && let Won(win) = self.after_pass(|search| search.attack(max_moves, hint))?
            {
                self.answer_pass(answers, win);
            }
            has_passed = true;
        }
        Ok(None)
    }

    /// Returns the outcome of a position in which the defender stops the attack by playing `cell`.
    /// `defence` is the result for the position after that move.
    #[inline]
    pub(super) fn stopped_by(&mut self, cell: Cell, defence: Defence) -> Outcome<W> {
        let hold = defence.hold.map(|link| self.steps.play(cell, link, &mut self.budget));
        NotWon(Defence { hold, cell: Some(cell) })
    }
}
