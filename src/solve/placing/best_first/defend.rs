//! The nodes at which the defender moves: the search follows the reply that has the greatest estimate, since
//! that is the likeliest to stop the attack.

use super::detour::Detour;
use super::node::{Edges, Node, Pass};
use super::twins::Twin;
use super::{HOPELESS, NO_THRESHOLD, Scope, THREAT_TRIES, WinOrEstimate, discounted};
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::answers::{Answers, FEW_REPLIES};
use crate::solve::placing::network::exp2;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::placing::win::Win;

/// A reply that threatens to win is ranked by its estimate times this. It usually only delays the other replies, so it
/// is searched after them, and borrows the wins against them.
const THREAT_PRIORITY: f32 = 0.1;

/// The estimates of a position are multiplied by this if it has a twin that is won, since most answers can be borrowed.
const TWIN_FACTOR: f32 = 0.5;

/// A pass is dropped once its estimate is so many times the work on all replies, spent and expected, and so much
/// more.
const PASS_FACTOR: f32 = 4.0;
const PASS_OFFSET: f32 = 100.0;

/// An answer must serve for more replies than this, to be worth a zone that bears fewer stones far away.
const MANY_REPLIES: usize = 10;

/// A node sweeps its replies once it has taken so much work, and again each time that has grown fourfold.
const FIRST_SWEEP: u64 = 64;

/// In a sweep, each reply gets the node's work divided by this.
const SWEEP_DIVISOR: u64 = 25;

impl<const W: usize> Search<W> {
    pub(super) fn visit_defence(&mut self, threshold: f32) -> Result<WinOrEstimate<W>> {
        self.budget.count_node()?;
        let defender = self.attacker.opponent();
        if self.board.free.is_empty() || !self.board.winning_cells(defender).is_empty() {
            return Ok(NotWon(HOPELESS));
        }
        let Some(parries) = self.board.parries_to(self.attacker) else {
            return self.with_node(false, Self::expand_defence, |search, key, node| {
                search.visit_replies(key, node, threshold)
            });
        };
        let attempt = self.answer_parries(parries, |search, parry| {
            search.after(parry, defender, |search| search.visit_attack(threshold))
        })?;
        Ok(match attempt {
            Won(win) => Won(win),
            NotWon((_, estimate)) => NotWon(estimate),
        })
    }

    /// Gives a new `node` its replies, unless the position is settled without them.
    fn expand_defence(&mut self, node: &mut Node<W>) -> Result<Option<WinOrEstimate<W>>> {
        let factor = match self.consult_twins(false) {
            Some(Twin::Lends(win)) => return Ok(Some(Won(win))),
            Some(Twin::Suggests(_)) => TWIN_FACTOR,
            None => 1.0,
        };
        let mut cells = self.board.free;
        if self.scope == Scope::Threats {
            let Some(win) = self.forced_win_after_pass(node)? else {
                return Ok(Some(NotWon(HOPELESS)));
            };
            cells = cells & win.zone.replies();
        }
        node.edges = self.list_replies(cells, factor);
        Ok(None)
    }

    /// The forced win that a pass would allow, if there is one. The `node` notes which it is.
    fn forced_win_after_pass(&mut self, node: &mut Node<W>) -> Result<Option<Win<W>>> {
        if node.pass == Pass::Forced
            && let Some(win) = self.known_win(self.key(true))
        {
            return Ok(Some(win));
        }
        let threat = self.forced_win(u8::MAX, THREAT_TRIES)?;
        threat.into_iter().for_each(|win| self.keep_win(self.key(true), win, 0));
        node.pass = if threat.is_some() { Pass::Forced } else { Pass::Quiet };
        Ok(threat)
    }

    /// The hardest of the replies on `cells`. The network's estimate for the position, times `factor`, is shared
    /// out among all.
    fn list_replies(&mut self, cells: Cells<W>, factor: f32) -> Edges {
        let (replies, found) = (self.shortlist(false, cells), &self.network.found);
        let top = found.top_logit;
        let total = found.logits.iter().map(|logit| exp2(logit - top)).sum::<f32>().max(1.0);
        let log_work = self.scope.trust() * discounted(found.log_work);
        let share = |logit: f32| exp2(log_work + logit) / total;
        replies.into_iter().map(|(cell, logit)| (cell, factor * share(logit))).collect()
    }

    fn visit_replies(
        &mut self,
        key: Key,
        node: &mut Node<W>,
        threshold: f32,
    ) -> Result<WinOrEstimate<W>> {
        let estimate = |node: &Node<W>| node.edges.sum() / confidence(node);
        if estimate(node) > threshold {
            return Ok(NotWon(estimate(node)));
        }
        let (mut answers, start) = (self.begin_answers(), self.work);
        self.recall_answers(node, &mut answers)?;
        while !answers.unanswered.is_empty() {
            node.edges.keep_only(answers.unanswered);
            if node.edges.is_empty() {
                node.edges = self.list_replies(answers.unanswered, 1.0);
            }
            if self.must_return(estimate(node), threshold) {
                self.drop_answers(answers);
                return Ok(NotWon(estimate(node)));
            }
            let (total, most) = (node.edges.sum(), NO_THRESHOLD.min(threshold * confidence(node)));
            let (work, next_sweep) =
                (node.work + self.work - start, FIRST_SWEEP << (2 * node.sweeps));
            if node.pass == Pass::Quiet
                && !node.answered.is_empty()
                && answers.unanswered.len() > FEW_REPLIES
            {
                // The best defence has failed, so a pass should too, and that answers most replies.
                self.try_pass(
                    node,
                    &mut answers,
                    PASS_OFFSET + PASS_FACTOR * (total + node.work as f32),
                )?;
            } else if work >= next_sweep {
                node.sweeps += 1;
                self.sweep(key, node, &mut answers, most, next_sweep / SWEEP_DIVISOR)?;
            } else {
                let (cell, own) = self.hardest_reply(key, &node.edges);
                let threshold = (most - (total - own)).max(own);
                self.pausing_after(next_sweep - work, |search| {
                    search.claiming(key, cell, |search| {
                        search.try_reply(node, &mut answers, cell, threshold)
                    })
                })?;
            }
        }
        Ok(Won(self.finish_answers(answers)))
    }

    /// Gives each listed reply so much `work`, until the sum of their estimates passes `most`. The reply that stops the
    /// attack may be one that the network takes lightly. This finds it before all others have been answered in vain.
    fn sweep(
        &mut self,
        key: Key,
        node: &mut Node<W>,
        answers: &mut Answers<W>,
        most: f32,
        work: u64,
    ) -> Result<()> {
        let listed = node.edges;
        for (cell, _) in listed.iter() {
            if answers.unanswered.has(cell)
                && !self.is_claimed(key, cell)
                && node.edges.sum() <= most
            {
                self.pausing_after(work, |search| search.try_reply(node, answers, cell, most))?;
            }
        }
        Ok(())
    }

    /// Adds the wins that earlier visits have found to `answers`. One that the table has forgotten is found again.
    fn recall_answers(&mut self, node: &mut Node<W>, answers: &mut Answers<W>) -> Result<()> {
        match node.pass {
            Pass::Unknown | Pass::Forced => {
                if let Some(win) = self.forced_win_after_pass(node)? {
                    self.answer_pass(answers, win);
                }
            }
            Pass::Answered => self.try_pass(node, answers, NO_THRESHOLD)?,
            Pass::Quiet | Pass::Dropped => {}
        }
        for cell in node.answered.iter() {
            if answers.unanswered.has(cell) {
                self.try_reply(node, answers, cell, NO_THRESHOLD)?;
            }
        }
        Ok(())
    }

    /// The edge that has the greatest estimate. One that another thread has claimed is taken only if all are.
    fn hardest_reply(&self, key: Key, edges: &Edges) -> (Cell, f32) {
        let threats = self.board.cells_of_goals_lacking(self.attacker.opponent(), 2);
        let priority = |&(cell, estimate): &(Cell, f32)| {
            let estimate = if threats.has(cell) && self.is_monotone {
                estimate * THREAT_PRIORITY
            } else {
                estimate
            };
            // No estimate is negative, so their bits are in the same order as they are.
            (!self.is_claimed(key, cell), estimate.to_bits())
        };
        edges.iter().max_by_key(priority).unwrap_or_default()
    }

    fn try_pass(
        &mut self,
        node: &mut Node<W>,
        answers: &mut Answers<W>,
        threshold: f32,
    ) -> Result<()> {
        node.pass = match self.after_pass(|search| search.visit_attack(threshold))? {
            Won(win) => {
                self.answer_pass(answers, win);
                Pass::Answered
            }
            NotWon(estimate) if estimate > threshold => Pass::Dropped,
            NotWon(_) => Pass::Quiet,
        };
        Ok(())
    }

    /// Works on the reply on `cell`, until it is answered or its estimate passes `threshold`.
    fn try_reply(
        &mut self,
        node: &mut Node<W>,
        answers: &mut Answers<W>,
        cell: Cell,
        threshold: f32,
    ) -> Result<()> {
        let (defender, detours) = (self.attacker.opponent(), self.detours.len());
        let ruling = self.ruling(cell, defender)?;
        if ruling.is_foul {
            answers.excuse_foul(cell, ruling);
            node.answered.add(cell);
            return Ok(());
        }
        let progress = self.after(cell, defender, |search| {
            let parry = search.board.winning_cells(defender).first();
            // A reply that stops a forced win always makes a difference.
            if parry.is_some() || node.pass != Pass::Forced {
                search.detours.push(Detour { reply: cell, parry });
            }
            search.visit_attack(threshold)
        })?;
        self.detours.truncate(detours);
        match progress {
            Won(win) => {
                let few = if answers.are_weakened_by(&win) { MANY_REPLIES } else { 1 };
                let covers = node.pass != Pass::Quiet && answers.served_by(&win) > few;
                self.answer_reply(answers, cell, win, covers);
                node.answered.add(cell);
            }
            NotWon(estimate) => {
                node.answered.remove(cell);
                node.edges.revise(cell, estimate);
            }
        }
        Ok(())
    }
}

/// The sum of a node's estimates is divided by this. Each reply that has been answered makes it likelier that the
/// others will be.
fn confidence<const W: usize>(node: &Node<W>) -> f32 {
    1.0 + 0.1 * node.answered.len() as f32
}
