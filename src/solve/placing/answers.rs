//! Builds a win from the wins after it: by one move of the attacker's, or by an answer to each reply.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::fouls::FoulRuling;
use super::search::Search;
use super::win::{Attempt, Win};
use super::zone::Zone;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::steps::Reply;

/// An answer that serves for no more replies than this is not worth the wider zone.
pub(super) const FEW_REPLIES: usize = 2;

/// The attacker's answers so far to the replies in one position.
pub(super) struct Answers<const W: usize> {
    pub(super) unanswered: Cells<W>,
    /// All of them as one win.
    win: Win<W>,
    /// Where they start among the search's replies.
    first_reply: usize,
}

impl<const W: usize> Answers<W> {
    /// How many of the unanswered replies lie outside the zone of `win`.
    pub(super) fn served_by(&self, win: &Win<W>) -> usize {
        (self.unanswered & !win.zone.replies()).len()
    }

    /// Whether the answers would bear fewer stones far away, if `win` covered replies.
    pub(super) fn are_weakened_by(&self, win: &Win<W>) -> bool {
        win.zone.far_slack() <= self.win.zone.far_slack()
    }

    /// The reply on `cell` needs no answer, since this `ruling` makes it a foul.
    pub(super) fn excuse_foul(&mut self, cell: Cell, ruling: FoulRuling<W>) {
        self.unanswered.remove(cell);
        self.win.zone.add_ruling(ruling);
    }
}

impl<const W: usize> Search<W> {
    /// The win of an attacker who moves, and can make a goal.
    #[inline]
    pub(super) fn win_at_once(&mut self) -> Option<Win<W>> {
        let cell = self.board.winning_cells(self.attacker).first()?;
        let mut win = Win::done(Zone::of_goals(&self.board, self.attacker.opponent()), cell);
        win.zone.add_cells(self.board.ends_of_threats(self.attacker));
        Some(self.by_move(cell, FoulRuling::PLAIN, win))
    }

    /// The win that starts with the attacker's move on `cell`, which has this `ruling`, and goes on as `win`.
    pub(super) fn by_move(&mut self, cell: Cell, ruling: FoulRuling<W>, mut win: Win<W>) -> Win<W> {
        win.zone.add_move(&self.board, cell, self.attacker.opponent());
        win.zone.add_ruling(ruling);
        let link = self.steps.play(cell, win.link, &mut self.budget);
        Win { length: win.length + 1, cell, link, ..win }
    }

    /// The attacker threatens, and the defender cannot win at once. So only `parries` can save it, and
    /// `answer` searches each of them that is no foul. Without a win, the result names the parry that has none.
    #[inline]
    pub(super) fn answer_parries<T>(
        &mut self,
        parries: Parries,
        mut answer: impl FnMut(&mut Self, Cell) -> Result<Attempt<W, T>>,
    ) -> Result<Attempt<W, (Cell, T)>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let (mut replies, mut all) = (ArrayVec::<Reply, 2>::new(), Win::done(Zone::EMPTY, 0));
        for parry in parries {
            let ruling = self.ruling(parry, defender)?;
            if ruling.is_foul {
                all.zone.add_ruling(ruling);
                continue;
            }
            match answer(self, parry)? {
                Attempt::Won(win) => {
                    all.include(Some(parry), win);
                    all.zone.add_reply(&self.board, parry, defender);
                    replies.push(Reply::to(parry, win.link));
                }
                Attempt::NotWon(known) => return Ok(Attempt::NotWon((parry, known))),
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
        Ok(Attempt::Won(all))
    }

    /// Starts on a position in which the defender may reply anywhere. It ends with
    /// [`Self::finish_answers`] or [`Self::drop_answers`].
    pub(super) fn begin_answers(&self) -> Answers<W> {
        let free = self.board.free;
        let win = Win::done(Zone::EMPTY, free.first().unwrap_or(0));
        Answers { unanswered: free, win, first_reply: self.replies.len() }
    }

    /// Adds the `win` that follows a pass. It answers each reply outside its zone.
    pub(super) fn answer_pass(&mut self, answers: &mut Answers<W>, win: Win<W>) {
        self.add_answer(answers, None, win, true);
    }

    /// Adds the `win` that follows the reply on `cell`. If it `covers`, it also answers the replies outside its
    /// zone.
    pub(super) fn answer_reply(
        &mut self,
        answers: &mut Answers<W>,
        cell: Cell,
        win: Win<W>,
        covers: bool,
    ) {
        // The answer serves for other replies only if the defender is no better off without this stone.
        let covers = covers && self.is_monotone;
        answers.unanswered.remove(cell);
        self.add_answer(answers, Some(cell), win, covers);
        answers.win.zone.add_reply(&self.board, cell, self.attacker.opponent());
    }

    fn add_answer(
        &mut self,
        answers: &mut Answers<W>,
        cell: Option<Cell>,
        mut win: Win<W>,
        covers: bool,
    ) {
        if covers {
            answers.unanswered = answers.unanswered & win.zone.replies();
            win.zone = win.zone.after_any_reply();
        }
        answers.win.include(cell, win);
        self.replies.push(Reply { cell, covers, link: win.link });
    }

    /// The win that `answers` make, once no reply is left unanswered.
    pub(super) fn finish_answers(&mut self, answers: Answers<W>) -> Win<W> {
        let link = self.steps.replies(&self.replies[answers.first_reply..], &mut self.budget);
        self.replies.truncate(answers.first_reply);
        Win { link, ..answers.win }
    }

    pub(super) fn drop_answers(&mut self, answers: Answers<W>) {
        self.replies.truncate(answers.first_reply);
    }
}
