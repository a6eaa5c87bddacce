//! The nodes at which the defender moves: a win needs an answer to every reply.

use super::budget::Result;
use super::cells::{Cell, Cells};
use super::field::Threats;
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::search::{Search, UNLIMITED};
use super::steps::{Link, Reply};
use super::survey::{Aim, UNIT, pick};
use super::zone::Zone;

/// What a move costs on top, if it leaves the attacker no forced win. Such a move is seldom the
/// way, and dear to prove.
const QUIET_COST: u8 = 3;

/// An answer that serves for no more replies than this is not worth the wider zone.
const FEW_REPLIES: usize = 2;

/// The attacker's answers to the defender's replies so far.
struct Answers<const W: usize> {
    unanswered: Cells<W>,
    /// All of them as one win.
    win: Win<W>,
    /// A pass has been tried.
    has_passed: bool,
}

impl<const W: usize> Search<W> {
    pub(super) fn defend(&mut self, effort: u8) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let defender = self.attacker.opponent();
        if let Some(cell) = self.field.winning_cells(defender).first() {
            return self.stopped_by(cell, Held(Link::NONE, None));
        }
        match self.field.threats(self.attacker) {
            _ if self.most_moves(effort) == 0 => Ok(Open(self.field.free.first())),
            Threats::Several => {
                let link = self.steps.replies(&[], &mut self.budget)?;
                Ok(Won(Win { link, ..self.unstoppable() }))
            }
            Threats::One(block) => {
                match self.after(block, defender, |search| search.attack(effort, None))? {
                    Won(win) => self.by_block(block, win).map(Won),
                    other => self.stopped_by(block, other),
                }
            }
            Threats::None => self.remembered(false, effort, |search| search.defend_freely(effort)),
        }
    }

    fn defend_freely(&mut self, mut effort: u8) -> Result<Outcome<W>> {
        let (reach, free) = (self.reach(effort), self.field.free);
        let threat = self.forced_win(effort)?;
        // The root needs a move, and so is searched on.
        if threat.is_none() && (self.plies > 0 || free.is_empty()) {
            let cost = if self.rations(effort) { QUIET_COST } else { 0 };
            let Some(left) = effort.checked_sub(cost) else { return Ok(Open(None)) };
            if let Some(outcome) = self.held_by_potential(reach, UNIT)? {
                return Ok(outcome);
            }
            effort = left;
        }
        let (first_move, first_reply) = (self.moves.len(), self.replies.len());
        let win = Win::done(Zone::EMPTY, free.first().unwrap_or(0));
        let mut answers = Answers { unanswered: free, win, has_passed: threat.is_some() };
        if let Some(win) = threat {
            self.replies.push(answers.add(None, win, true));
        }
        let aim = if effort == UNLIMITED { Aim::Hold } else { Aim::Parry };
        let (attacker, cells) = (self.attacker, answers.unanswered);
        self.survey.order(&self.field, attacker, aim, reach, cells, &mut self.moves);
        let outcome = match self.try_replies(first_move, effort, &mut answers)? {
            Some(stopped) => stopped,
            None => {
                let link = self.steps.replies(&self.replies[first_reply..], &mut self.budget)?;
                Won(Win { link, ..answers.win })
            }
        };
        self.moves.truncate(first_move);
        self.replies.truncate(first_reply);
        Ok(outcome)
    }

    /// Answers the replies from `start` on, or gives the outcome of the first that has no answer.
    fn try_replies(
        &mut self,
        start: usize,
        effort: u8,
        answers: &mut Answers<W>,
    ) -> Result<Option<Outcome<W>>> {
        let (defender, mut hint) = (self.attacker.opponent(), None);
        for index in start..self.moves.len() {
            if answers.unanswered.is_empty() {
                break;
            }
            let cell = pick(&mut self.moves[index..]);
            if !answers.unanswered.has(cell) {
                continue;
            }
            let answer = |search: &mut Self| match index == start {
                true => search.attack(effort, hint),
                false => search.attack_by_stages(effort, hint),
            };
            let win = match self.after(cell, defender, answer)? {
                Won(win) => win,
                other => return self.stopped_by(cell, other).map(Some),
            };
            hint = Some(win.cell);
            let served = answers.unanswered.len() - (answers.unanswered & win.zone.replies()).len();
            let covers = answers.has_passed && served > FEW_REPLIES;
            self.replies.push(answers.add(Some(cell), win, covers));
            // The best defence has failed, so a pass should too, and that answers most replies.
            if !answers.has_passed && answers.unanswered.len() > FEW_REPLIES {
                self.plies += 1;
                if let Won(win) = self.attack_by_stages(effort, hint)? {
                    self.replies.push(answers.add(None, win, true));
                }
                self.plies -= 1;
            }
            answers.has_passed = true;
        }
        Ok(None)
    }

    /// Where a win is likely, a small effort finds one with a small zone.
    fn attack_by_stages(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        if self.rations(effort) {
            for less in (1..effort).step_by(2) {
                if let settled @ (Won(_) | Held(..)) = self.attack(less, hint)? {
                    return Ok(settled);
                }
            }
        }
        self.attack(effort, hint)
    }

    /// The defender is to move against two threats, and has none.
    pub(super) fn unstoppable(&self) -> Win<W> {
        let mut zone = Zone::of_goals(&self.field, self.attacker.opponent());
        let threats = self.field.winning_cells(self.attacker);
        zone.add_cells(threats);
        Win { length: 1, ..Win::done(zone, threats.first().unwrap_or(0)) }
    }

    /// The win in which the defender must block on `cell`, and that goes on as `win`.
    pub(super) fn by_block(&mut self, cell: Cell, mut win: Win<W>) -> Result<Win<W>> {
        win.zone.add_cells(Cells::from_iter([cell]));
        let link = self.steps.replies(&[Reply::to(cell, win.link)], &mut self.budget)?;
        Ok(Win { cell, link, ..win })
    }

    /// The outcome for a defender whose move on `cell` has led to `outcome`, which is no win.
    fn stopped_by(&mut self, cell: Cell, outcome: Outcome<W>) -> Result<Outcome<W>> {
        Ok(match outcome {
            Held(link, _) => Held(self.steps.play(cell, link, &mut self.budget)?, Some(cell)),
            _ => Open(Some(cell)),
        })
    }
}

impl<const W: usize> Answers<W> {
    /// `win` answers the reply on `cell`, or a pass. If it `covers`, it also answers each reply
    /// outside its zone.
    fn add(&mut self, cell: Option<Cell>, win: Win<W>, covers: bool) -> Reply {
        cell.into_iter().for_each(|cell| self.unanswered.remove(cell));
        if covers {
            self.unanswered = self.unanswered & win.zone.replies();
        }
        self.win.zone.merge(if covers { win.zone.after_any_reply() } else { win.zone });
        if win.length >= self.win.length {
            (self.win.length, self.win.cell) = (win.length, cell.unwrap_or(self.win.cell));
        }
        Reply { cell, covers, link: win.link }
    }
}
