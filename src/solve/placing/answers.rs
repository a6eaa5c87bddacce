//! Builds the win for a position from the wins of its children. If the attacker is to move, one
//! winning move is enough. If the defender is to move, every reply needs an answer.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::fouls::FoulRuling;
use super::search::Search;
use super::win::{Attempt, Win};
use super::zone::Zone;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::steps::Reply;

/// One win is used to cover other replies only if it would cover more than this many. Covering
/// enlarges the relevance zone, which is not worthwhile for fewer.
pub(super) const FEW_REPLIES: usize = 2;

/// The progress in a position with the defender to move: the attacker's wins against the replies
/// searched so far, and the replies that remain.
pub(super) struct Answers<const W: usize> {
    pub(super) unanswered: Cells<W>,
    /// The wins against all answered replies, merged into one.
    win: Win<W>,
    /// The index in `Search::replies` at which this position's answered replies start.
    first_reply: usize,
}

impl<const W: usize> Answers<W> {
    /// Returns how many of the unanswered replies lie outside the relevance zone of `win`, and so
    /// would be covered by it.
    pub(super) fn count_covered_by(&self, win: &Win<W>) -> usize {
        (self.unanswered & !win.zone.uncovered_replies()).len()
    }

    /// Returns whether using `win` to cover other replies would lower the slack of distant cells,
    /// so that the combined win tolerates fewer extra stones of the defender.
    pub(super) fn are_weakened_by(&self, win: &Win<W>) -> bool {
        win.zone.far_slack() <= self.win.zone.far_slack()
    }

    /// Marks the reply on `cell` as needing no answer because it is a foul. The cells that `ruling`
    /// depends on are added to the relevance zone.
    pub(super) fn excuse_foul(&mut self, cell: Cell, ruling: FoulRuling<W>) {
        self.unanswered.remove(cell);
        self.win.zone.add_ruling(ruling);
    }
}

impl<const W: usize> Search<W> {
    /// Returns a one-move win if the attacker, who is to move, can complete a goal.
    #[inline]
    pub(super) fn win_at_once(&mut self) -> Option<Win<W>> {
        let cell = self.board.winning_cells(self.attacker).first()?;
        let mut win = Win::done(Zone::of_goals(&self.board, self.attacker.opponent()), cell);
        win.zone.add_cells(self.board.ends_of_threats(self.attacker));
        Some(self.prepend_move(cell, FoulRuling::PLAIN, win))
    }

    /// Prepends the attacker's move on `cell` to `win`, and records the proof step. `ruling` is the
    /// result of the foul check for that move.
    pub(super) fn prepend_move(
        &mut self,
        cell: Cell,
        ruling: FoulRuling<W>,
        mut win: Win<W>,
    ) -> Win<W> {
        win.zone.add_move(&self.board, cell, self.attacker.opponent());
        win.zone.add_ruling(ruling);
        let link = self.steps.play(cell, win.link, &mut self.budget);
        Win { length: win.length + 1, cell, link, ..win }
    }

    /// Searches a position in which the attacker threatens to win at once and the defender, who is
    /// to move, has no immediate win. Calls `answer` on each of `parries` (the moves that stop the
    /// threat) that is not a foul. Returns the combined win, or the first parry against which no
    /// win was found.
    #[inline]
    pub(super) fn answer_parries<T>(
        &mut self,
        parries: Parries,
        mut answer: impl FnMut(&mut Self, Cell) -> Result<Attempt<W, T>>,
    ) -> Result<Attempt<W, (Cell, T)>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let mut replies = ArrayVec::<Reply, 2>::new();
        let mut all = Win::done(Zone::EMPTY, 0);
        for parry in parries {
            let ruling = self.foul_ruling(parry, defender)?;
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
            // The threat cannot be stopped, so no `replies` step is needed. The proof writes the
            // attacker's previous move as a `play` step without a link.
            let last = Win::done(Zone::of_goals(&self.board, defender), 0);
            all.include(threats.first(), Win { length: 1, ..last });
        } else {
            all.link = self.steps.replies(&replies, &mut self.budget);
        }
        Ok(Attempt::Won(all))
    }

    /// Starts collecting the attacker's wins in a position where the defender may play on any free
    /// cell. The caller must end with [`Self::finish_answers`] or [`Self::drop_answers`].
    pub(super) fn begin_answers(&self) -> Answers<W> {
        let free = self.board.free;
        let win = Win::done(Zone::EMPTY, free.first().unwrap_or(0));
        Answers { unanswered: free, win, first_reply: self.replies.len() }
    }

    /// Adds the attacker's `win` after a pass by the defender. That win covers every reply outside
    /// its relevance zone.
    pub(super) fn answer_pass(&mut self, answers: &mut Answers<W>, win: Win<W>) {
        self.add_answer(answers, None, win, true);
    }

    /// Adds the attacker's `win` after the reply on `cell`. If `covers` is set and the rule is
    /// freestyle, the win also covers every reply outside its relevance zone.
    pub(super) fn answer_reply(
        &mut self,
        answers: &mut Answers<W>,
        cell: Cell,
        win: Win<W>,
        covers: bool,
    ) {
        // A win after one reply can cover other replies only if the defender is no better off
        // without that reply's stone. Only freestyle guarantees this.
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
            answers.unanswered = answers.unanswered & win.zone.uncovered_replies();
            win.zone = win.zone.after_any_reply();
        }
        answers.win.include(cell, win);
        self.replies.push(Reply { cell, covers, link: win.link });
    }

    /// Records the `replies` proof step and returns the combined win. Every reply must have been
    /// answered.
    pub(super) fn finish_answers(&mut self, answers: Answers<W>) -> Win<W> {
        let link = self.steps.replies(&self.replies[answers.first_reply..], &mut self.budget);
        self.replies.truncate(answers.first_reply);
        Win { link, ..answers.win }
    }

    pub(super) fn drop_answers(&mut self, answers: Answers<W>) {
        self.replies.truncate(answers.first_reply);
    }
}
