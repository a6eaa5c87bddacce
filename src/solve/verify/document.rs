//! Reads the lines of a proof in their order, and checks all that needs no step to be followed.

use super::error::{Result, out_of_memory, require, unchecked, wrong};
use super::game::Game;
use super::heading::{self, player};
use super::lines::{Lines, first_word};
use super::step::{self, Link, Step};
use super::symmetry::{Symmetry, SymmetryTest};
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;
use crate::text::escape::quote;

const MAX_SYMMETRIES: usize = 4096;

pub(super) struct Document<'a> {
    pub(super) version: u8,
    pub(super) position: Position,
    /// A game that is over needs no rules.
    pub(super) game: Option<Game>,
    pub(super) claim: Verdict,
    pub(super) symmetries: Vec<Symmetry>,
    /// Just those that the claim needs.
    pub(super) strategies: Vec<Strategy>,
    pub(super) steps: Vec<StepLine<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) prover: Player,
    /// Otherwise the prover holds.
    pub(super) wins: bool,
    pub(super) root: Link,
    pub(super) line: usize,
}

/// A step is kept as its text, which takes the least memory.
pub(super) struct StepLine<'a> {
    /// What follows its number.
    pub(super) text: &'a str,
    pub(super) line: usize,
    /// How many links lead to it.
    pub(super) links: u32,
}

pub(super) fn parse(version: u8, text: &str) -> Result<Document<'_>> {
    let lines = &mut Lines::new(text);
    // The line of the version has been read already.
    lines.advance();
    let position = heading::position(lines, version)?;
    let verdict = |text| Verdict::ALL.into_iter().find(|it| it.as_str() == text);
    let (claim, claim_line) = lines.need("claim", verdict)?;
    let game = position.to_move().map(|_| Game::new(position.variant()));
    let game = game.transpose().map_err(|error| error.at(claim_line))?;
    let symmetries = match &game {
        Some(game) => symmetries(lines, game).map_err(|error| error.at(claim_line))?,
        None => Vec::new(),
    };
    let strategies = strategies(lines, &position, claim).map_err(|error| error.at(claim_line))?;
    let mut steps = steps(lines)?;
    count_links(&mut steps, &strategies, version)?;
    Ok(Document { version, position, game, claim, symmetries, strategies, steps })
}

fn symmetries(lines: &mut Lines<'_>, game: &Game) -> Result<Vec<Symmetry>> {
    let (mut symmetries, mut test) = (Vec::new(), None);
    while lines.comes("symmetry") {
        let (images, line) = lines.need("symmetry", |text| step::list(text, step::index))?;
        if symmetries.len() == MAX_SYMMETRIES {
            return Err(
                unchecked(format_args!("there are over {MAX_SYMMETRIES} symmetries")).at(line)
            );
        }
        let test = match &test {
            Some(test) => test,
            None => test.insert(SymmetryTest::new(game)?),
        };
        symmetries.push(test.symmetry(images).map_err(|error| error.at(line))?);
    }
    Ok(symmetries)
}

/// Reads the strategies, which must be just those that `claim` needs, in any order.
fn strategies(lines: &mut Lines<'_>, position: &Position, claim: Verdict) -> Result<Vec<Strategy>> {
    let aim = |wins| if wins { "wins" } else { "holds" };
    let mut needed = match (position.to_move(), claim) {
        (None, claim) if claim == position.verdict() => vec![],
        (Some(_), Verdict::XWins) => vec![(Player::X, true)],
        (Some(_), Verdict::OWins) => vec![(Player::O, true)],
        (Some(_), Verdict::Draw) => vec![(Player::X, false), (Player::O, false)],
        _ => return Err(wrong("the claim does not fit the board")),
    };
    let mut strategies = Vec::new();
    while lines.comes("strategy") {
        let ((prover, wins, root), line) = lines.need("strategy", strategy)?;
        let Some(index) = needed.iter().position(|&it| it == (prover, wins)) else {
            let aim = aim(wins);
            let cause = format!("the claim has no use for this strategy, by which {prover} {aim}");
            return Err(wrong(cause).at(line));
        };
        needed.remove(index);
        strategies.push(Strategy { prover, wins, root, line });
    }
    match needed.first() {
        Some(&(prover, wins)) => {
            Err(wrong(format_args!("the claim needs a strategy by which {prover} {}", aim(wins))))
        }
        None => Ok(strategies),
    }
}

/// Reads the prover, whether it wins, and the link to the first step.
fn strategy(text: &str) -> Option<(Player, bool, Link)> {
    let (prover, rest) = first_word(text);
    let (wins, link) = match first_word(rest) {
        ("wins", link) => (true, link),
        ("holds", link) => (false, link),
        _ => return None,
    };
    Some((player(prover)?, wins, Link::parse(link)?))
}

/// Takes the steps and the last line.
fn steps<'a>(lines: &mut Lines<'a>) -> Result<Vec<StepLine<'a>>> {
    let mut steps = Vec::new();
    loop {
        let number = (steps.len() + 1).to_string();
        if !lines.comes(&number) {
            lines.finish(&format!("step {number} or `end`"))?;
            return Ok(steps);
        }
        let (text, line) = lines.need(&number, Some)?;
        steps.try_reserve(1).map_err(|error| out_of_memory(error).at(line))?;
        steps.push(StepLine { text, line, links: 0 });
    }
}

/// This reads every step, so one that no strategy reaches must still be well formed.
fn count_links(steps: &mut [StepLine<'_>], strategies: &[Strategy], version: u8) -> Result<()> {
    for strategy in strategies {
        count_link(steps, strategy.root).map_err(|error| error.at(strategy.line))?;
    }
    for index in 0..steps.len() {
        let line = steps[index].line;
        for link in steps[index].step(version)?.links() {
            count_link(steps, link).map_err(|error| error.at(line))?;
        }
    }
    Ok(())
}

fn count_link(steps: &mut [StepLine<'_>], link: Link) -> Result<()> {
    require(link.step < steps.len(), || format!("the link `{link}` names no step"))?;
    steps[link.step].links += 1;
    Ok(())
}

impl StepLine<'_> {
    pub(super) fn step(&self, version: u8) -> Result<Step> {
        Step::parse(self.text, version).ok_or_else(|| {
            let text = quote(self.text.as_bytes());
            let fault = match Step::parse(self.text, u8::MAX) {
                Some(_) => "needs a later version of the format than the proof states",
                None => "is not written as the format says",
            };
            unchecked(format_args!("{text} {fault}")).at(self.line)
        })
    }
}
