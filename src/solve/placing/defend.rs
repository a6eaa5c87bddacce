//! The nodes at which the defender moves: a win needs an answer to every reply.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::ordering::{UNIT, pick};
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::search::{Search, UNLIMITED};
use super::tuning::Aim;
use super::zone::Zone;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::steps::{Link, Reply};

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
        if let Some(cell) = self.board.winning_cells(defender).first() {
            return Ok(self.stopped_by(cell, Held(Link::NONE, None)));
        }
        if self.most_moves(effort) == 0 {
            return self.defend_last();
        }
        match self.board.parries_to(self.attacker) {
            Some(parries) => self.answer_parries(parries, |search, parry| {
                search.after(parry, defender, |search| search.attack(effort, None))
            }),
            None => {
                self.with_transposition_table(false, effort, |search| search.defend_freely(effort))
            }
        }
    }

    /// The attacker may make no more moves, and so has won only if each reply is a foul. This is only asked
    /// for the length of a win, which needs no zone and no proof.
    fn defend_last(&mut self) -> Result<Outcome<W>> {
        for cell in self.board.free.iter() {
            if !self.ruling(cell, self.attacker.opponent())?.is_foul {
                return Ok(Open(None));
            }
        }
        Ok(self
            .board
            .free
            .first()
            .map_or(Open(None), |cell| Won(Win::done(Zone::EVERYWHERE, cell))))
    }

    /// The attacker threatens, and the defender cannot win at once. So only `parries` can save it, and
    /// `answer` searches each of them that is no foul.
    #[inline]
    pub(super) fn answer_parries(
        &mut self,
        parries: Parries,
        mut answer: impl FnMut(&mut Self, Cell) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let (mut replies, mut all) = (ArrayVec::<Reply, 2>::new(), Win::done(Zone::EMPTY, 0));
        for parry in parries {
            let ruling = self.ruling(parry, defender)?;
            if ruling.is_foul {
                all.zone.add_ruling(ruling);
                continue;
            }
            match answer(self, parry)? {
                Won(win) => {
                    all.include(Some(parry), win);
                    all.zone.add_reply(&self.board, parry, defender);
                    replies.push(Reply::to(parry, win.link));
                }
                other => return Ok(self.stopped_by(parry, other)),
            }
        }
        let threats = self.board.winning_cells(attacker);
        all.zone.add_cells(threats | self.board.ends_of_threats(attacker));
        if replies.is_empty() {
            // The proof needs no step for this: the move that led here stands without a link.
            let last = Win::done(Zone::of_goals(&self.board, defender), 0);
            all.include(threats.first(), Win { length: 1, ..last });
        } else {
            all.link = self.steps.replies(&replies, &mut self.budget);
        }
        Ok(Won(all))
    }

    fn defend_freely(&mut self, mut effort: u8) -> Result<Outcome<W>> {
        let (reach, free) = (self.reach(effort), self.board.free);
        if free.is_empty() && !self.defends_freely() {
            return Ok(Held(self.steps.no_move(&mut self.budget), None));
        }
        let threat = self.forced_win(effort)?;
        // The root needs a move, and so is searched on.
        if threat.is_none() && (self.plies > 0 || free.is_empty()) {
            let cost =
                if self.is_effort_limited(effort) { self.ordering.tuning.quiet_cost } else { 0 };
            let Some(left) = effort.checked_sub(cost) else { return Ok(Open(None)) };
            if let Some(outcome) = self.held_by_potential(reach, UNIT) {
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
        let aim = if effort == UNLIMITED { Aim::Hold } else { Aim::Defend };
        let (attacker, cells) = (self.attacker, answers.unanswered);
        self.ordering.order(&self.board, attacker, aim, reach, cells, &mut self.moves);
        let outcome = match self.try_replies(first_move, effort, &mut answers)? {
            Some(stopped) => stopped,
            None => {
                let link = self.steps.replies(&self.replies[first_reply..], &mut self.budget);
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
            let ruling = self.ruling(cell, defender)?;
            if ruling.is_foul {
                answers.unanswered.remove(cell);
                answers.win.zone.add_ruling(ruling);
                continue;
            }
            let answer = |search: &mut Self| match hint {
                None => search.attack(effort, hint),
                Some(_) => search.attack_by_stages(effort, hint),
            };
            let win = match self.after(cell, defender, answer)? {
                Won(win) => win,
                other => return Ok(Some(self.stopped_by(cell, other))),
            };
            hint = Some(win.cell);
            let served = answers.unanswered.len() - (answers.unanswered & win.zone.replies()).len();
            // The answer serves for other replies only if the defender is no better off without this stone.
            let covers = self.is_monotone && answers.has_passed && served > FEW_REPLIES;
            self.replies.push(answers.add(Some(cell), win, covers));
            answers.win.zone.add_reply(&self.board, cell, defender);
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
        if self.is_effort_limited(effort) {
            for less in (1..effort).step_by(2) {
                if let settled @ (Won(_) | Held(..)) = self.attack(less, hint)? {
                    return Ok(settled);
                }
            }
        }
        self.attack(effort, hint)
    }

    /// The outcome for a defender whose move on `cell` has led to `outcome`, which is no win.
    #[inline]
    fn stopped_by(&mut self, cell: Cell, outcome: Outcome<W>) -> Outcome<W> {
        match outcome {
            Held(link, _) => Held(self.steps.play(cell, link, &mut self.budget), Some(cell)),
            _ => Open(Some(cell)),
        }
    }
}

impl<const W: usize> Answers<W> {
    /// `win` answers the reply on `cell`, or a pass. If it `covers`, it also answers each reply
    /// outside its zone.
    fn add(&mut self, cell: Option<Cell>, mut win: Win<W>, covers: bool) -> Reply {
        cell.into_iter().for_each(|cell| self.unanswered.remove(cell));
        if covers {
            self.unanswered = self.unanswered & win.zone.replies();
            win.zone = win.zone.after_any_reply();
        }
        self.win.include(cell, win);
        Reply { cell, covers, link: win.link }
    }
}
