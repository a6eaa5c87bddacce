//! The best-first search's AND nodes, where the defender is to move. The search follows the reply
//! with the highest estimated proof cost, because that reply is the most likely to stop the attack.

use super::liftable_reply::LiftableReply;
use super::lifts::ReducedWin;
use super::node::{Edges, Node, Pass};
use super::{HOPELESS, NO_THRESHOLD, Scope, VCF_TRIES, WinOrEstimate, discounted};
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::answers::{Answers, FEW_REPLIES};
use crate::solve::placing::network::exp2;
use crate::solve::placing::search::{Key, Search};
use crate::solve::placing::win::Attempt::{NotWon, Won};
use crate::solve::placing::win::Win;

/// The defender's replies are searched in order of how costly they look to refute, highest first.
/// In freestyle, that cost is multiplied by this factor for a reply that threatens to win at once.
/// Such a reply usually only delays the loss, and searching it late lets it reuse the wins against
/// other replies.
const THREAT_PRIORITY: f32 = 0.1;

/// The factor applied to a position's estimated proof cost if the same position with a few stones
/// removed is known to be won. Most of that win can usually be reused.
const REDUCED_WIN_FACTOR: f32 = 0.5;

/// The search may look for a win against a pass by the defender, because such a win refutes many
/// real replies at once. It gives up when the estimated cost exceeds
/// `PASS_OFFSET + PASS_FACTOR * c`, where c is the estimated total cost of refuting the replies one
/// by one.
const PASS_FACTOR: f32 = 4.0;
const PASS_OFFSET: f32 = 100.0;

/// The win against one reply can be reused against other replies. But the win for the whole
/// position may then survive fewer extra stones of the defender. If so, the win is reused only if
/// it refutes more than this many replies.
const MANY_REPLIES: usize = 10;

/// Once a position has cost this many neural network evaluations, the search briefly tries each of
/// the defender's most promising replies. It does so again each time that cost has quadrupled.
const EVALUATIONS_BEFORE_SWEEP: u64 = 64;

/// From time to time, the search briefly tries each of the defender's most promising replies. Each
/// reply then gets about the effort spent on the position so far, divided by this number.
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

    /// Fills a new node with the defender's replies that look hardest to refute. If a quick test
    /// already decides the position, returns that result instead.
    fn expand_defence(&mut self, node: &mut Node<W>) -> Result<Option<WinOrEstimate<W>>> {
        let factor = match self.look_up_reduced_positions(false) {
            Some(ReducedWin::Lifted(win)) => return Ok(Some(Won(win))),
            Some(ReducedWin::Suggests(_)) => REDUCED_WIN_FACTOR,
            None => 1.0,
        };
        let mut cells = self.board.free;
        if self.scope == Scope::Threats {
            let Some(win) = self.vcf_after_pass(node)? else {
                return Ok(Some(NotWon(HOPELESS)));
            };
            cells = cells & win.zone.uncovered_replies();
        }
        node.edges = self.list_replies(cells, factor);
        Ok(None)
    }

    /// Tests whether the attacker could win by an unbroken series of immediate threats if the
    /// defender passed. Returns that win, and records in `node.pass` whether there is one.
    fn vcf_after_pass(&mut self, node: &mut Node<W>) -> Result<Option<Win<W>>> {
        if node.pass == Pass::Vcf
            && let Some(win) = self.known_win(self.key(true))
        {
            return Ok(Some(win));
        }
        let threat = self.find_vcf(u8::MAX, VCF_TRIES)?;
        threat.into_iter().for_each(|win| self.keep_win(self.key(true), win, 0));
        node.pass = if threat.is_some() { Pass::Vcf } else { Pass::NoVcf };
        Ok(threat)
    }

    /// Returns the replies among `cells` that look hardest to refute, each with an estimate of what
    /// refuting it will cost. The neural network estimates the cost for the whole position. That
    /// cost is multiplied by `factor`, and divided among the replies by a softmax of their scores.
    fn list_replies(&mut self, cells: Cells<W>, factor: f32) -> Edges {
        let replies = self.shortlist(false, cells);
        let activations = &self.network.activations;
        let top = activations.top_logit;
        let total = activations.logits.iter().map(|logit| exp2(logit - top)).sum::<f32>().max(1.0);
        let log_cost = self.scope.trust() * discounted(activations.log_cost);
        let share = |logit: f32| exp2(log_cost + logit) / total;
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
        let mut answers = self.begin_answers();
        let start = self.evaluations;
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
            let total = node.edges.sum();
            let max_total = NO_THRESHOLD.min(threshold * confidence(node));
            let evaluations = node.evaluations + self.evaluations - start;
            let next_sweep = EVALUATIONS_BEFORE_SWEEP << (2 * node.sweeps);
            if node.pass == Pass::NoVcf
                && !node.answered.is_empty()
                && answers.unanswered.len() > FEW_REPLIES
            {
                // At least one strong reply has been refuted, so the attacker probably also wins if
                // the defender passes. That one win would refute most of the remaining replies.
                self.try_pass(
                    node,
                    &mut answers,
                    PASS_OFFSET + PASS_FACTOR * (total + node.evaluations as f32),
                )?;
            } else if evaluations >= next_sweep {
                node.sweeps += 1;
                self.sweep(key, node, &mut answers, max_total, next_sweep / SWEEP_DIVISOR)?;
            } else {
                let (cell, reply_estimate) = self.hardest_reply(key, &node.edges);
                let threshold = (max_total - (total - reply_estimate)).max(reply_estimate);
                self.pausing_after(next_sweep - evaluations, |search| {
                    search.claiming(key, cell, |search| {
                        search.try_reply(node, &mut answers, cell, threshold)
                    })
                })?;
            }
        }
        Ok(Won(self.finish_answers(answers)))
    }

    /// Searches each of the replies stored in `node` briefly, for about `evaluations` neural
    /// network evaluations. A reply that the network underrates may stop the attack, and this finds
    /// it before effort is wasted on the others. Stops early if the estimated cost of refuting all
    /// the replies exceeds `max_total`.
    fn sweep(
        &mut self,
        key: Key,
        node: &mut Node<W>,
        answers: &mut Answers<W>,
        max_total: f32,
        evaluations: u64,
    ) -> Result<()> {
        let listed = node.edges;
        for (cell, _) in listed.iter() {
            if answers.unanswered.has(cell)
                && !self.is_claimed(key, cell)
                && node.edges.sum() <= max_total
            {
                self.pausing_after(evaluations, |search| {
                    search.try_reply(node, answers, cell, max_total)
                })?;
            }
        }
        Ok(())
    }

    /// Adds to `answers` the wins that earlier visits to `node` found. A win that has been evicted
    /// from the transposition table is searched for again.
    fn recall_answers(&mut self, node: &mut Node<W>, answers: &mut Answers<W>) -> Result<()> {
        match node.pass {
            Pass::Unknown | Pass::Vcf => {
                if let Some(win) = self.vcf_after_pass(node)? {
                    self.answer_pass(answers, win);
                }
            }
            Pass::Answered => self.try_pass(node, answers, NO_THRESHOLD)?,
            Pass::NoVcf | Pass::Dropped => {}
        }
        for cell in node.answered.iter() {
            if answers.unanswered.has(cell) {
                self.try_reply(node, answers, cell, NO_THRESHOLD)?;
            }
        }
        Ok(())
    }

    /// Returns the reply to search next, with the estimated cost of refuting it. The costliest
    /// reply comes first, but one that another thread is searching is chosen only if there is no
    /// other.
    fn hardest_reply(&self, key: Key, edges: &Edges) -> (Cell, f32) {
        let threats = self.board.cells_of_goals_lacking(self.attacker.opponent(), 2);
        let priority = |&(cell, estimate): &(Cell, f32)| {
            let estimate = if threats.has(cell) && self.is_monotone {
                estimate * THREAT_PRIORITY
            } else {
                estimate
            };
            // Estimates are never negative, so their bit patterns sort in the same order as their
            // values.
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
            NotWon(_) => Pass::NoVcf,
        };
        Ok(())
    }

    /// Searches the defender's reply on `cell` until the attacker wins, the estimated cost exceeds
    /// `threshold`, or the search pauses. Updates `node` and `answers` with the result.
    fn try_reply(
        &mut self,
        node: &mut Node<W>,
        answers: &mut Answers<W>,
        cell: Cell,
        threshold: f32,
    ) -> Result<()> {
        let defender = self.attacker.opponent();
        let liftable_count = self.liftable_replies.len();
        let ruling = self.foul_ruling(cell, defender)?;
        if ruling.is_foul {
            answers.excuse_foul(cell, ruling);
            node.answered.add(cell);
            return Ok(());
        }
        let progress = self.after(cell, defender, |search| {
            let parry = search.board.winning_cells(defender).first();
            // Remember this reply, so that deeper positions can try to reuse a win that was found
            // without its stone. That is pointless if the reply blocks a series of threats with
            // which the attacker was about to win, unless the reply is itself a threat.
            if parry.is_some() || node.pass != Pass::Vcf {
                search.liftable_replies.push(LiftableReply { reply: cell, parry });
            }
            search.visit_attack(threshold)
        })?;
        self.liftable_replies.truncate(liftable_count);
        match progress {
            Won(win) => {
                let few = if answers.are_weakened_by(&win) { MANY_REPLIES } else { 1 };
                let covers = node.pass != Pass::NoVcf && answers.count_covered_by(&win) > few;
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

/// Returns the number by which the estimated cost of refuting the remaining replies is divided. It
/// grows with each refuted reply, because the others then become more likely to lose too.
fn confidence<const W: usize>(node: &Node<W>) -> f32 {
    1.0 + 0.1 * node.answered.len() as f32
}
