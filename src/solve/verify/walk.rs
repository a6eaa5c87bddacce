//! Follows one strategy, depth first, through every step that it can meet.

use std::collections::HashMap;

use super::conditions::{Checker, Visit};
use super::document::{Document, Strategy};
use super::error::{Result, out_of_memory, require, unchecked};
use super::game::{Game, Stones};
use super::slack::Slack;
use super::step::Link;
use crate::grid::player::Player;

/// The most memory for the steps that are remembered or are still being checked.
const MAX_MEMORY: usize = 1_073_741_824;

/// A step that has been met, and that several links lead to.
struct Met {
    stones: Stones,
    mover: Player,
    /// There is none while the step is still being checked.
    slack: Option<Slack>,
    /// How many of its links have not been followed yet. Once none is left, the step is forgotten.
    links_left: u32,
}

/// A step that is still being checked, with the link that led to it.
struct Frame {
    link: Link,
    visit: Visit,
}

struct Walk<'a> {
    proof: &'a Document<'a>,
    checker: Checker<'a>,
    met: HashMap<usize, Met>,
    /// The steps from the strategy's first one to the present one.
    path: Vec<Frame>,
}

pub(super) fn check(proof: &Document<'_>, game: &Game, strategy: &Strategy) -> Result<()> {
    let (board, Strategy { prover, wins, root, .. }) = (proof.position.board(), *strategy);
    let checker = Checker { game, prover, opponent: prover.opponent(), wins };
    let mut walk = Walk { proof, checker, met: HashMap::new(), path: Vec::new() };
    let stones = board.size().points().map(|point| board.get(point)).collect();
    walk.follow(root, stones, proof.position.to_move().unwrap_or(prover))?;
    while let Some(frame) = walk.path.last_mut() {
        let line = proof.steps[frame.link.step].line;
        let result = match frame.visit.next_link() {
            Some((link, stones, mover)) => walk.follow(link, stones, mover),
            None => walk.finish_step(),
        };
        result.map_err(|error| error.at(line))?;
    }
    Ok(())
}

impl Walk<'_> {
    /// Starts to check the step that `link` leads to, for these `stones` with `mover` to move. If that step
    /// has been met before, its slack is handed back at once.
    fn follow(&mut self, link: Link, mut stones: Stones, mover: Player) -> Result<()> {
        if let Some(index) = link.symmetry {
            let symmetries = &self.proof.symmetries;
            require(index < symmetries.len(), || format!("the link `{link}` names no symmetry"))?;
            stones = symmetries[index].image_of(&stones);
        }
        if let Some(met) = self.met.get_mut(&link.step) {
            let is_same = (&met.stones, met.mover) == (&stones, mover);
            require(is_same, || {
                format!("the link `{link}` leads to a step about another position")
            })?;
            let slack = met.slack.clone();
            met.links_left -= 1;
            if met.links_left == 0 {
                self.met.remove(&link.step);
            }
            match slack {
                Some(slack) => self.hand_back(link, slack),
                None => require(!self.checker.wins, || {
                    format!("the link `{link}` closes a cycle, so this is no win")
                })?,
            }
            return Ok(());
        }
        self.make_room(stones.len())?;
        let written = &self.proof.steps[link.step];
        if written.links > 1 {
            let links_left = written.links - 1;
            self.met
                .insert(link.step, Met { stones: stones.clone(), mover, slack: None, links_left });
        }
        let visit = self.checker.begin(written.step(self.proof.version)?, stones, mover);
        self.path.push(Frame { link, visit: visit.map_err(|error| error.at(written.line))? });
        Ok(())
    }

    /// Makes sure that one more step, on a board of so many `cells`, can be remembered.
    fn make_room(&mut self, cells: usize) -> Result<()> {
        // A step has a byte of stones and one of slack for each cell. One on the path also has its replies.
        let bytes = self.met.len() * (2 * cells + 128) + self.path.len() * (2 * cells + 512);
        if bytes > MAX_MEMORY {
            return Err(unchecked("the steps that must be remembered need over 1 GiB"));
        }
        self.met.try_reserve(1).map_err(out_of_memory)?;
        self.path.try_reserve(1).map_err(out_of_memory)?;
        // Checking a step allocates in many small parts, none of which could fail gracefully. So their sum is
        // tried first. `black_box` keeps the compiler from leaving that out.
        let mut trial = Vec::<u8>::new();
        let result = trial.try_reserve_exact(65_536 + 256 * self.checker.game.goals.iter().len());
        std::hint::black_box(trial);
        result.map_err(out_of_memory)
    }

    /// Ends the present step, all of whose links have been followed.
    fn finish_step(&mut self) -> Result<()> {
        let Some(Frame { link, visit }) = self.path.pop() else { return Ok(()) };
        let slack = self.checker.finish(visit)?;
        if let Some(met) = self.met.get_mut(&link.step) {
            met.slack = Some(slack.clone());
        }
        self.hand_back(link, slack);
        Ok(())
    }

    /// Tells the present step that its `link` is valid, and that the step there has this `slack`.
    fn hand_back(&mut self, link: Link, mut slack: Slack) {
        if let Some(index) = link.symmetry {
            slack = self.proof.symmetries[index].carry_back(&slack);
        }
        if let Some(frame) = self.path.last_mut() {
            frame.visit.absorb(&slack);
        }
    }
}
