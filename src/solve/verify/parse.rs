//! Reads the text of a proof: its game, its claim, and where each step stands.

use std::io::Read;
use std::iter::Peekable;

use super::error::{Result, require, unchecked, wrong};
use crate::games::morris::Morris;
use crate::games::position::Position;
use crate::games::variant::{Variant, goal_cells};
use crate::grid::board::Board;
use crate::grid::player::Player;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::judge::ruling::Verdict;
use crate::text::escape::quote;

const MAX_BYTES: usize = 1 << 29;
const MAX_CELLS: usize = 1024;
const MAX_SYMMETRIES: usize = 4096;

/// Cells, by their places in reading order from 0.
pub(super) type Cells = Vec<usize>;

pub(super) struct Proof<'a> {
    pub(super) position: Position,
    pub(super) goals: Vec<Cells>,
    pub(super) claim: Verdict,
    pub(super) claim_line: usize,
    pub(super) symmetries: Vec<Cells>,
    pub(super) strategies: Vec<Strategy<'a>>,
    /// Each step's text after its number. The first stands on `first_line`.
    pub(super) steps: Vec<&'a str>,
    pub(super) first_line: usize,
}

pub(super) struct Strategy<'a> {
    pub(super) player: Player,
    /// `wins` or `holds`.
    pub(super) aim: &'a str,
    pub(super) link: &'a str,
    pub(super) line: usize,
}

/// The whole text, if its first line names this version.
pub(super) fn read(mut source: impl Read) -> Result<String> {
    let mut text = Vec::new();
    source.by_ref().take(64).read_to_end(&mut text).map_err(unchecked)?;
    let start = String::from_utf8_lossy(&text);
    let first = start.trim_start_matches('\u{FEFF}').split(['\r', '\n']).next().unwrap_or_default();
    let version = first.strip_prefix("inarow-proof ");
    let version =
        version.ok_or_else(|| unchecked("this is no proof: expected `inarow-proof 1`"))?;
    require!(
        version == "1",
        unchecked,
        "unknown version {}: this reads version 1",
        quote(version.as_bytes())
    );
    source.take(MAX_BYTES as u64).read_to_end(&mut text).map_err(unchecked)?;
    require!(text.len() <= MAX_BYTES, unchecked, "the proof is longer than {MAX_BYTES} bytes");
    String::from_utf8(text).map_err(|_| unchecked("the proof is not UTF-8"))
}

pub(super) fn parse(text: &str) -> Result<Proof<'_>> {
    let mut lines = Lines { rest: text.lines().peekable(), number: 1 };
    lines.rest.next();
    lines.proof().map_err(|error| error.at(lines.number))
}

/// A number from 1 to `count`, less 1.
pub(super) fn number(text: &str, count: usize) -> Option<usize> {
    let number: usize = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    (1..=count).contains(&number).then(|| number - 1)
}

struct Lines<'a> {
    rest: Peekable<std::str::Lines<'a>>,
    /// That of the last line taken.
    number: usize,
}

impl<'a> Lines<'a> {
    fn proof(&mut self) -> Result<Proof<'a>> {
        let position = self.position()?;
        let (cells, is_open) = (position.board().size().cells(), position.to_move().is_some());
        let mut goals = if is_open { goal_cells(position.variant()) } else { Vec::new() };
        goals.sort_unstable();
        let claim =
            self.need("claim", |text| Verdict::ALL.into_iter().find(|it| it.as_str() == text))?;
        let claim_line = self.number;
        let (mut symmetries, mut strategies, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        while is_open && let Some(text) = self.take("symmetry") {
            require!(
                symmetries.len() < MAX_SYMMETRIES,
                unchecked,
                "there are over {MAX_SYMMETRIES} symmetries"
            );
            let fault = || wrong("this is no permutation that takes goals to goals");
            symmetries.push(symmetry(text, cells, &goals).ok_or_else(fault)?);
        }
        while strategies.len() < 2 && self.rest.peek().is_some_and(|it| it.starts_with("strategy"))
        {
            let line = self.number + 1;
            strategies.push(self.need("strategy", |text| strategy(text, line))?);
        }
        let first_line = self.number + 1;
        while let Some(step) = self.take(&(steps.len() + 1).to_string()) {
            require!(steps.try_reserve(1).is_ok(), unchecked, "out of memory");
            steps.push(step);
        }
        self.number += 1;
        let last =
            self.rest.next().ok_or_else(|| wrong("the proof is cut off: `end` is missing"))?;
        let (due, found) = (steps.len() + 1, quote(last.as_bytes()));
        let is_end = last == "end" && self.rest.all(str::is_empty);
        require!(is_end, wrong, "expected step {due} or the last line, found {found}");
        Ok(Proof { position, goals, claim, claim_line, symmetries, strategies, steps, first_line })
    }

    fn position(&mut self) -> Result<Position> {
        let variant = self.need("game", game)?.with_first(self.need("first", player)?.into());
        let size = variant.sides().stacked();
        let is_row =
            |row: &&str| row.len() == size.cols() && row.chars().all(|it| "XO.".contains(it));
        let rows = (0..size.rows()).map(|_| self.need("row", |row| Some(row).filter(is_row)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let board = Board::from_fn(size, |at| player(&rows[at.row - 1][at.col - 1..at.col]));
        let position = Position::from_board(board, variant)
            .map_err(|reason| wrong(format_args!("no game reaches the board: {reason}")))?;
        if position.to_move().is_none() {
            return Ok(position);
        }
        require!(size.cells() <= MAX_CELLS, unchecked, "the board has over {MAX_CELLS} cells");
        self.need("to-move", |mover| position.with_to_move(player(mover)?))
    }

    /// The rest of the next line, if that starts with `keyword`.
    fn take(&mut self, keyword: &str) -> Option<&'a str> {
        let text = self.rest.peek()?.strip_prefix(keyword)?.strip_prefix(' ')?;
        self.rest.next();
        self.number += 1;
        Some(text)
    }

    /// The next line, which must start with `keyword` and make sense to `parse`.
    fn need<T>(&mut self, keyword: &str, parse: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let found =
            self.rest.peek().map_or("the end of the file".into(), |it| quote(it.as_bytes()));
        let fault = wrong(format_args!("expected a valid `{keyword}` line, found {found}"));
        let fault = fault.at(self.number + 1);
        self.take(keyword).and_then(parse).ok_or(fault)
    }
}

fn player(text: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| text.chars().eq([player.letter()]))
}

fn game(text: &str) -> Option<Variant> {
    let (sides, rest) = text.split_once(' ')?;
    let sides: Sides = sides.parse().ok()?;
    let variant = match rest.split_once(' ').unwrap_or((rest, "")) {
        ("in-a-row", length) => Variant::in_a_row(sides, Rules::new(length.parse().ok()?).ok()?),
        ("shape", picture) => Variant::shape(sides.stacked(), picture.parse().ok()?),
        ("morris", "") => Variant::morris(Morris::Anywhere),
        ("morris-adjacent", "") => Variant::morris(Morris::Adjacent),
        _ => return None,
    };
    (variant.sides() == sides).then_some(variant)
}

fn strategy(text: &str, line: usize) -> Option<Strategy<'_>> {
    let (side, rest) = text.split_once(' ')?;
    let (aim, link) = rest.split_once(' ').filter(|(aim, _)| matches!(*aim, "wins" | "holds"))?;
    Some(Strategy { player: player(side)?, aim, link, line })
}

/// A permutation of the cells, if it takes the sorted `goals` to goals.
fn symmetry(text: &str, cells: usize, goals: &[Cells]) -> Option<Cells> {
    let images = text.split(' ').take(cells + 1).map(|cell| number(cell, cells));
    let images: Cells = images.collect::<Option<_>>().filter(|it: &Cells| it.len() == cells)?;
    let image = |set: &Cells| {
        let mut image: Cells = set.iter().map(|&cell| images[cell]).collect();
        image.sort_unstable();
        image
    };
    let all: Cells = (0..cells).collect();
    let keeps_goals = goals.iter().all(|goal| goals.binary_search(&image(goal)).is_ok());
    (image(&all) == all && keeps_goals).then_some(images)
}
