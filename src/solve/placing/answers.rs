//! Combines the attacker's wins in child positions into a win for their parent. If the attacker is
//! to move, one winning move is enough. If the defender is to move, the attacker needs a win
//! against every reply.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::fouls::FoulRuling;
use super::search::Search;
use super::win::{Attempt, Win};
use super::zone::Zone;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::steps::Reply;

/// A win against a pass, or against one reply, can also refute the replies that are too far away to
/// affect it. The searches do not look for a win against a pass if at most this many replies are
/// left. The exhaustive search also reuses a win only if that refutes more replies than this.
pub(super) const FEW_REPLIES: usize = 2;

/// The progress in a position with the defender to move: the attacker's wins against the replies
/// searched so far, and the replies that remain.
pub(super) struct Answers<const W: usize> {
    pub(super) unanswered: Cells<W>,
    /// The attacker's wins against the replies that have been refuted so far, merged into one.
    win: Win<W>,
    /// The index at which this position's refuted replies start in the stack `Search::replies`.
    first_reply: usize,
}

impl<const W: usize> Answers<W> {
    /// Returns how many of the defender's remaining replies cannot affect `win`, so that the same
    /// win refutes them without a search.
    pub(super) fn count_covered_by(&self, win: &Win<W>) -> usize {
        (self.unanswered & !win.zone.uncovered_replies()).len()
    }

    /// Returns whether reusing `win` against other replies has a cost: the win for the whole
    /// position would then survive fewer extra stones of the defender on distant cells.
    pub(super) fn are_weakened_by(&self, win: &Win<W>) -> bool {
        win.zone.far_slack() <= self.win.zone.far_slack()
    }

    /// Notes that the defender's reply on `cell` is a foul, and so need not be refuted. The
    /// attacker's win then depends on the cells that decided the foul, which `ruling` lists.
    pub(super) fn excuse_foul(&mut self, cell: Cell, ruling: FoulRuling<W>) {
        self.unanswered.remove(cell);
        self.win.zone.add_foul_ruling(ruling);
    }
}

impl<const W: usize> Search<W> {
    /// Returns a one-move win if the attacker, who is to move, can complete a goal.
    #[inline]
    pub(super) fn win_at_once(&mut self) -> Option<Win<W>> {
        let cell = self.board.winning_cells(self.attacker).first()?;
        let mut win = Win::finished(Zone::of_goals(&self.board, self.attacker.opponent()), cell);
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
        win.zone.add_foul_ruling(ruling);
        let link = self.steps.play(cell, win.link, &mut self.budget);
        Win { length: win.length + 1, cell, link, ..win }
    }

    /// Searches a position in which the attacker threatens to win at once. The defender is to move,
    /// and must have no immediate win. `parries` are the moves that stop the threat, and `answer`
    /// searches the position after each one that is not a foul. Returns the attacker's win, or the
    /// first of those moves against which no win was found.
    #[inline]
    pub(super) fn answer_parries<T>(
        &mut self,
        parries: Parries,
        mut answer: impl FnMut(&mut Self, Cell) -> Result<Attempt<W, T>>,
    ) -> Result<Attempt<W, (Cell, T)>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let mut replies = ArrayVec::<Reply, 2>::new();
        let mut all = Win::finished(Zone::EMPTY, 0);
        for parry in parries {
            let ruling = self.foul_ruling(parry, defender)?;
            if ruling.is_foul {
                all.zone.add_foul_ruling(ruling);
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
            let last = Win::finished(Zone::of_goals(&self.board, defender), 0);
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
        let win = Win::finished(Zone::EMPTY, free.first().unwrap_or(0));
        Answers { unanswered: free, win, first_reply: self.replies.len() }
    }

    /// Adds to `answers` the `win` that the attacker would have if the defender passed. The same
    /// win refutes every reply that is too far away to affect it.
    pub(super) fn answer_pass(&mut self, answers: &mut Answers<W>, win: Win<W>) {
        self.add_answer(answers, None, win, true);
    }

    /// Adds to `answers` the attacker's `win` after the defender's reply on `cell`. If `covers` is
    /// set and the rule is freestyle, the same win also refutes every reply that is too far away to
    /// affect it.
    pub(super) fn answer_reply(
        &mut self,
        answers: &mut Answers<W>,
        cell: Cell,
        win: Win<W>,
        covers: bool,
    ) {
        // A win against one reply can be reused against other replies only if the first reply's
        // stone did not harm the defender. Only in freestyle can a stone never harm its owner.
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

    /// Records the `replies` proof step for a position with the defender to move, and returns the
    /// attacker's win there. Every reply must already be refuted in `answers`.
    pub(super) fn finish_answers(&mut self, answers: Answers<W>) -> Win<W> {
        let link = self.steps.replies(&self.replies[answers.first_reply..], &mut self.budget);
        self.replies.truncate(answers.first_reply);
        Win { link, ..answers.win }
    }

    pub(super) fn drop_answers(&mut self, answers: Answers<W>) {
        self.replies.truncate(answers.first_reply);
    }
}
