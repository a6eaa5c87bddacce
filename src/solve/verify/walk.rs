//! Follows one strategy of a proof depth first, and checks every step that the strategy can reach.

use std::collections::HashMap;

use super::conditions::{PendingStep, StepChecker};
use super::document::{Document, Strategy};
use super::error::{Result, out_of_memory, require, unchecked};
use super::game::{Game, Stones};
use super::slack::Slack;
use super::step::Link;
use crate::grid::player::Player;

/// The limit, in bytes, on the memory for proof steps that are cached or are still being checked.
const MAX_MEMORY: usize = 1_073_741_824;

/// The cache entry for a proof step that several links point to, so that it is checked only once.
struct SharedStep {
    stones: Stones,
    mover: Player,
    /// The step's slack, or `None` while the step is still being checked.
    slack: Option<Slack>,
    /// The number of links to this step that have not been followed yet. At 0, the entry is
    /// dropped.
    unfollowed_links: u32,
}

/// A proof step that is still being checked, with the link through which it was reached.
struct Frame {
    link: Link,
    pending: PendingStep,
}

struct Walk<'a> {
    proof: &'a Document<'a>,
    checker: StepChecker<'a>,
    shared_steps: HashMap<usize, SharedStep>,
    /// The stack of steps being checked, from the strategy's first step to the current step.
    path: Vec<Frame>,
}

pub(super) fn check_strategy(proof: &Document<'_>, game: &Game, strategy: &Strategy) -> Result<()> {
    let Strategy { prover, must_win, root, .. } = *strategy;
    let board = proof.position.board();
    let checker = StepChecker { game, prover, opponent: prover.opponent(), must_win };
    let mut walk = Walk { proof, checker, shared_steps: HashMap::new(), path: Vec::new() };
    let stones = board.size().points().map(|point| board.get(point)).collect();
    walk.follow(root, stones, proof.position.to_move().unwrap_or(prover))?;
    while let Some(frame) = walk.path.last_mut() {
        let line = proof.steps[frame.link.step].line;
        let result = match frame.pending.next_link() {
            Some((link, stones, mover)) => walk.follow(link, stones, mover),
            None => walk.finish_step(),
        };
        result.map_err(|error| error.at_line(line))?;
    }
    Ok(())
}

impl Walk<'_> {
    /// Starts to check the step that `link` points to, for the given `stones` with `mover` to move.
    /// A step that has already been checked is not checked again: its cached slack is passed to the
    /// step that contains the link.
    fn follow(&mut self, link: Link, mut stones: Stones, mover: Player) -> Result<()> {
        if let Some(index) = link.symmetry {
            let symmetries = &self.proof.symmetries;
            require(index < symmetries.len(), || format!("the link `{link}` names no symmetry"))?;
            stones = symmetries[index].image_of(&stones);
        }
        if let Some(shared) = self.shared_steps.get_mut(&link.step) {
            let is_same = (&shared.stones, shared.mover) == (&stones, mover);
            require(is_same, || {
                format!("the link `{link}` leads to a step about another position")
            })?;
            let slack = shared.slack.clone();
            shared.unfollowed_links -= 1;
            if shared.unfollowed_links == 0 {
                self.shared_steps.remove(&link.step);
            }
            match slack {
                Some(slack) => self.pass_slack_to_parent(link, slack),
                None => require(!self.checker.must_win, || {
                    format!("the link `{link}` closes a cycle, so this is no win")
                })?,
            }
            return Ok(());
        }
        self.reserve_memory(stones.len())?;
        let step_line = &self.proof.steps[link.step];
        if step_line.incoming_links > 1 {
            let unfollowed_links = step_line.incoming_links - 1;
            self.shared_steps.insert(
                link.step,
                SharedStep { stones: stones.clone(), mover, slack: None, unfollowed_links },
            );
        }
        let pending = self.checker.begin(step_line.parse(self.proof.version)?, stones, mover);
        self.path
            .push(Frame { link, pending: pending.map_err(|error| error.at_line(step_line.line))? });
        Ok(())
    }

    /// Reserves memory for one more proof step on a board with `cells` cells. Fails if the 1 GiB
    /// limit is exceeded or an allocation fails.
    fn reserve_memory(&mut self, cells: usize) -> Result<()> {
        // Estimate the memory in use. Each stored step takes two bytes per cell, for the stone and
        // the slack, plus overhead. A step that is still being checked also stores its replies.
        let bytes =
            self.shared_steps.len() * (2 * cells + 128) + self.path.len() * (2 * cells + 512);
        if bytes > MAX_MEMORY {
            return Err(unchecked("the steps that must be remembered need over 1 GiB"));
        }
        self.shared_steps.try_reserve(1).map_err(out_of_memory)?;
        self.path.try_reserve(1).map_err(out_of_memory)?;
        // Checking a step makes many small allocations, any of which would abort the process on
        // failure. So first test that their total can be allocated. `black_box` keeps the compiler
        // from removing the test.
        let mut trial = Vec::<u8>::new();
        let result = trial.try_reserve_exact(65_536 + 256 * self.checker.game.goals.iter().len());
        std::hint::black_box(trial);
        result.map_err(out_of_memory)
    }

    /// Finishes the check of the current step, whose links have all been followed, and pops it.
    fn finish_step(&mut self) -> Result<()> {
        let Some(Frame { link, pending }) = self.path.pop() else { return Ok(()) };
        let slack = self.checker.finish(pending)?;
        if let Some(shared) = self.shared_steps.get_mut(&link.step) {
            shared.slack = Some(slack.clone());
        }
        self.pass_slack_to_parent(link, slack);
        Ok(())
    }

    /// Passes the `slack` of a step that has been found valid to its parent, which is the step that
    /// contains `link`. If the link applies a symmetry, the slack is first mapped back through it.
    fn pass_slack_to_parent(&mut self, link: Link, mut slack: Slack) {
        if let Some(index) = link.symmetry {
            slack = self.proof.symmetries[index].pull_back(&slack);
        }
        if let Some(frame) = self.path.last_mut() {
            frame.pending.merge_link_slack(&slack);
        }
    }
}
