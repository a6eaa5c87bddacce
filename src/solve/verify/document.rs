//! Parses a whole proof, and checks everything that can be checked without following a strategy.

use super::error::{Result, out_of_memory, require, unchecked, wrong};
use super::game::Game;
use super::heading::{self, parse_player};
use super::lines::{Lines, split_first_word};
use super::step::{self, Link, Step};
use super::symmetry::{Symmetry, SymmetryTest};
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;
use crate::text::escape::quote;

const MAX_SYMMETRIES: usize = 4096;

/// A parsed proof whose strategies have not been checked yet.
pub(super) struct Document<'a> {
    pub(super) version: u8,
    pub(super) position: Position,
    /// The rules and goals of the proof's game, or `None` if the game is already over.
    pub(super) game: Option<Game>,
    pub(super) claim: Verdict,
    pub(super) symmetries: Vec<Symmetry>,
    /// The strategies that the claim needs: one for a win, two for a draw, none for a finished
    /// game.
    pub(super) strategies: Vec<Strategy>,
    pub(super) steps: Vec<StepLine<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) prover: Player,
    /// Whether the strategy must win for the prover. If false, the strategy only has to avoid
    /// losing.
    pub(super) must_win: bool,
    pub(super) root: Link,
    pub(super) line: usize,
}

/// One numbered step of a proof. The step is kept as text and parsed on demand, which saves memory.
pub(super) struct StepLine<'a> {
    /// The rest of the step's line, after the step number.
    pub(super) text: &'a str,
    pub(super) line: usize,
    /// The number of links in the whole proof that point to this step.
    pub(super) incoming_links: u32,
}

pub(super) fn parse(version: u8, text: &str) -> Result<Document<'_>> {
    let lines = &mut Lines::new(text);
    // Skip the `inarow-proof` line, from which the caller has already parsed the version.
    lines.advance();
    let position = heading::read_position(lines, version)?;
    let verdict = |text| Verdict::ALL.into_iter().find(|it| it.as_str() == text);
    let (claim, claim_line) = lines.parse_next("claim", verdict)?;
    let game = position.to_move().map(|_| Game::new(position.variant()));
    let game = game.transpose().map_err(|error| error.at_line(claim_line))?;
    let symmetries = match &game {
        Some(game) => read_symmetries(lines, game).map_err(|error| error.at_line(claim_line))?,
        None => Vec::new(),
    };
    let strategies =
        read_strategies(lines, &position, claim).map_err(|error| error.at_line(claim_line))?;
    let mut steps = read_steps(lines)?;
    count_links(&mut steps, &strategies, version)?;
    Ok(Document { version, position, game, claim, symmetries, strategies, steps })
}

fn read_symmetries(lines: &mut Lines<'_>, game: &Game) -> Result<Vec<Symmetry>> {
    let mut symmetries = Vec::new();
    let mut test = None;
    while lines.next_starts_with("symmetry") {
        let (images, line) =
            lines.parse_next("symmetry", |text| step::parse_list(text, step::parse_index))?;
        if symmetries.len() == MAX_SYMMETRIES {
            return Err(
                unchecked(format_args!("there are over {MAX_SYMMETRIES} symmetries")).at_line(line)
            );
        }
        let test = match &test {
            Some(test) => test,
            None => test.insert(SymmetryTest::new(game)?),
        };
        symmetries.push(test.check(images).map_err(|error| error.at_line(line))?);
    }
    Ok(symmetries)
}

/// Reads the `strategy` lines. They must be exactly the strategies that `claim` needs, in any
/// order.
fn read_strategies(
    lines: &mut Lines<'_>,
    position: &Position,
    claim: Verdict,
) -> Result<Vec<Strategy>> {
    let aim = |must_win| if must_win { "wins" } else { "holds" };
    let mut needed = match (position.to_move(), claim) {
        (None, claim) if claim == position.verdict() => vec![],
        (Some(_), Verdict::XWins) => vec![(Player::X, true)],
        (Some(_), Verdict::OWins) => vec![(Player::O, true)],
        (Some(_), Verdict::Draw) => vec![(Player::X, false), (Player::O, false)],
        _ => return Err(wrong("the claim does not fit the board")),
    };
    let mut strategies = Vec::new();
    while lines.next_starts_with("strategy") {
        let ((prover, must_win, root), line) = lines.parse_next("strategy", parse_strategy)?;
        let Some(index) = needed.iter().position(|&it| it == (prover, must_win)) else {
            let aim = aim(must_win);
            let cause = format!("the claim has no use for this strategy, by which {prover} {aim}");
            return Err(wrong(cause).at_line(line));
        };
        needed.remove(index);
        strategies.push(Strategy { prover, must_win, root, line });
    }
    match needed.first() {
        Some(&(prover, must_win)) => Err(wrong(format_args!(
            "the claim needs a strategy by which {prover} {}",
            aim(must_win)
        ))),
        None => Ok(strategies),
    }
}

/// Parses the rest of a `strategy` line into the prover, whether the prover must win, and the link
/// to the strategy's first step.
fn parse_strategy(text: &str) -> Option<(Player, bool, Link)> {
    let (prover, rest) = split_first_word(text);
    let (must_win, link) = match split_first_word(rest) {
        ("wins", link) => (true, link),
        ("holds", link) => (false, link),
        _ => return None,
    };
    Some((parse_player(prover)?, must_win, Link::parse(link)?))
}

/// Reads the numbered step lines and the final `end` line.
fn read_steps<'a>(lines: &mut Lines<'a>) -> Result<Vec<StepLine<'a>>> {
    let mut steps = Vec::new();
    loop {
        let number = (steps.len() + 1).to_string();
        if !lines.next_starts_with(&number) {
            lines.finish(&format!("step {number} or `end`"))?;
            return Ok(steps);
        }
        let (text, line) = lines.parse_next(&number, Some)?;
        steps.try_reserve(1).map_err(|error| out_of_memory(error).at_line(line))?;
        steps.push(StepLine { text, line, incoming_links: 0 });
    }
}

/// Counts the links that point to each step. This parses every step, so even a step that no
/// strategy reaches must be well formed.
fn count_links(steps: &mut [StepLine<'_>], strategies: &[Strategy], version: u8) -> Result<()> {
    for strategy in strategies {
        count_link(steps, strategy.root).map_err(|error| error.at_line(strategy.line))?;
    }
    for index in 0..steps.len() {
        let line = steps[index].line;
        for link in steps[index].parse(version)?.links() {
            count_link(steps, link).map_err(|error| error.at_line(line))?;
        }
    }
    Ok(())
}

fn count_link(steps: &mut [StepLine<'_>], link: Link) -> Result<()> {
    require(link.step < steps.len(), || format!("the link `{link}` names no step"))?;
    steps[link.step].incoming_links += 1;
    Ok(())
}

impl StepLine<'_> {
    pub(super) fn parse(&self, version: u8) -> Result<Step> {
        Step::parse(self.text, version).ok_or_else(|| {
            let text = quote(self.text.as_bytes());
            let fault = match Step::parse(self.text, u8::MAX) {
                Some(_) => "needs a later version of the format than the proof states",
                None => "is not written as the format says",
            };
            unchecked(format_args!("{text} {fault}")).at_line(self.line)
        })
    }
}
