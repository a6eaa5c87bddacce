//! Reads the text of a proof, and sees that each number in it names something.

use std::io::Read;

use super::error::ProofError;
use crate::games::morris::Morris;
use crate::games::position::Position;
use crate::games::variant::{Variant, goal_cells};
use crate::grid::player::Player;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::judge::ruling::Verdict;
use crate::text::escape::quote;

const MAX_BYTES: u64 = 1 << 29;
const MAX_CELLS: usize = 1024;
const MAX_SYMMETRIES: usize = 4096;

pub(super) struct Proof {
    pub(super) position: Position,
    pub(super) goals: Vec<Vec<usize>>,
    pub(super) claim: Verdict,
    pub(super) claim_line: usize,
    pub(super) symmetries: Vec<Vec<usize>>,
    pub(super) strategies: Vec<Strategy>,
    /// Each step's text after its number, as a range of `text`. The first stands on `first_line`.
    pub(super) steps: Vec<[u32; 2]>,
    pub(super) first_line: usize,
    pub(super) text: String,
}

pub(super) struct Strategy {
    pub(super) player: Player,
    pub(super) wins: bool,
    pub(super) link: String,
    pub(super) line: usize,
}

/// The lines that are left, and the number of the last that was taken.
struct Lines<'a>(std::iter::Peekable<std::str::Lines<'a>>, usize);

impl<'a> Lines<'a> {
    /// The rest of the next line, if that starts with `keyword`.
    fn take(&mut self, keyword: &str) -> Option<&'a str> {
        let rest = self.0.peek()?.strip_prefix(keyword)?.strip_prefix(' ')?;
        (_, self.1) = (self.0.next(), self.1 + 1);
        Some(rest)
    }

    /// The next line, which must start with `keyword` and make sense to `parse`.
    fn need<T>(
        &mut self,
        keyword: &str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ProofError> {
        let (line, found) = (
            self.1 + 1,
            self.0.peek().map_or("the end of the file".to_owned(), |it| quote(it.as_bytes())),
        );
        let cause = || {
            ProofError::wrong(
                line,
                format_args!("expected a valid `{keyword}` line, found {found}"),
            )
        };
        self.take(keyword).and_then(parse).ok_or_else(cause)
    }
}

fn player(text: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| player.to_string() == text)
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

fn position(lines: &mut Lines<'_>) -> Result<Position, ProofError> {
    let variant = lines.need("game", game)?.with_first(lines.need("first", player)?.into());
    let (size, mut rows) = (variant.sides().stacked(), Vec::new());
    for _ in 0..size.rows() {
        let is_row =
            |row: &&str| row.len() == size.cols() && row.bytes().all(|cell| b"XO.".contains(&cell));
        rows.push(lines.need("row", |row| Some(row).filter(is_row))?.as_bytes());
    }
    let stone = |at: crate::grid::geometry::Point| {
        Player::BOTH.into_iter().find(|it| it.letter() == rows[at.row - 1][at.col - 1].into())
    };
    let position = Position::from_board(crate::grid::board::Board::from_fn(size, stone), variant)
        .map_err(|reason| {
        ProofError::wrong(lines.1, format_args!("no game reaches the board: {reason}"))
    })?;
    match position.to_move() {
        Some(_) if size.cells() > MAX_CELLS => {
            Err(ProofError::unchecked(2, format_args!("the board has over {MAX_CELLS} cells")))
        }
        Some(_) => lines.need("to-move", |mover| position.with_to_move(player(mover)?)),
        None => Ok(position),
    }
}

/// A permutation of the cells, if it takes goals to goals.
fn symmetry(text: &str, cells: usize, goals: &[Vec<usize>]) -> Option<Vec<usize>> {
    let images: Vec<usize> = text
        .split(' ')
        .map(|cell| cell.parse::<usize>().ok()?.checked_sub(1))
        .take(cells + 1)
        .collect::<Option<_>>()?;
    let sorted = |mut cells: Vec<usize>| (cells.sort_unstable(), cells).1;
    let keeps = |goal: &Vec<usize>| {
        goals.binary_search(&sorted(goal.iter().map(|&cell| images[cell]).collect())).is_ok()
    };
    (sorted(images.clone()).into_iter().eq(0..cells) && goals.iter().all(keeps)).then_some(images)
}

pub(super) fn parse(source: impl Read) -> Result<Proof, ProofError> {
    let mut source = source.take(MAX_BYTES + 1);
    let mut text = Vec::new();
    source
        .by_ref()
        .take(64)
        .read_to_end(&mut text)
        .map_err(|error| ProofError::unchecked(1, error))?;
    let start = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&text);
    match start
        .split(|byte| b"\r\n".contains(byte))
        .next()
        .unwrap_or_default()
        .strip_prefix(b"inarow-proof ")
    {
        Some(b"1") => {
            source.read_to_end(&mut text).map_err(|error| ProofError::unchecked(1, error))?
        }
        Some(version) => {
            return Err(ProofError::unchecked(
                1,
                format_args!("unknown version {}: this reads version 1", quote(version)),
            ));
        }
        None => {
            return Err(ProofError::unchecked(1, "this is no proof: expected `inarow-proof 1`"));
        }
    };
    if text.len() as u64 > MAX_BYTES {
        return Err(ProofError::unchecked(
            1,
            format_args!("the proof is longer than {MAX_BYTES} bytes"),
        ));
    }
    let text =
        String::from_utf8(text).map_err(|_| ProofError::unchecked(1, "the proof is not UTF-8"))?;
    let lines = &mut Lines(text.lines().peekable(), 1);
    lines.0.next();

    let position = position(lines)?;
    let mut goals =
        if position.to_move().is_some() { goal_cells(position.variant()) } else { Vec::new() };
    goals.sort_unstable();
    let (claim, claim_line) = (
        lines.need("claim", |claim| Verdict::ALL.into_iter().find(|it| it.as_str() == claim))?,
        lines.1,
    );
    let (mut symmetries, mut strategies, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(rest) = lines.take("symmetry").filter(|_| position.to_move().is_some()) {
        if symmetries.len() == MAX_SYMMETRIES {
            return Err(ProofError::unchecked(
                lines.1,
                format_args!("there are over {MAX_SYMMETRIES} symmetries"),
            ));
        }
        let images = symmetry(rest, position.board().size().cells(), &goals);
        symmetries.push(images.ok_or_else(|| {
            ProofError::wrong(lines.1, "this is no permutation that takes goals to goals")
        })?);
    }
    while strategies.len() < 2 && lines.0.peek().is_some_and(|line| line.starts_with("strategy")) {
        let line = lines.1 + 1;
        strategies.push(lines.need(
            "strategy",
            |rest| match rest.splitn(3, ' ').collect::<Vec<_>>()[..] {
                [side, aim @ ("wins" | "holds"), link] => Some(Strategy {
                    player: player(side)?,
                    wins: aim == "wins",
                    link: link.to_owned(),
                    line,
                }),
                _ => None,
            },
        )?);
    }
    let first_line = lines.1 + 1;
    while let Some(step) = lines.take(&(steps.len() + 1).to_string()) {
        let start = step.as_ptr().addr() - text.as_ptr().addr();
        steps.try_reserve(1).map_err(|_| ProofError::unchecked(lines.1, "out of memory"))?;
        steps.push([start, start + step.len()].map(|at| at as u32));
    }
    match lines.0.next() {
        Some("end") if lines.0.all(str::is_empty) => {}
        Some(other) => {
            return Err(ProofError::wrong(
                lines.1 + 1,
                format_args!(
                    "expected step {} or the last line, found {}",
                    steps.len() + 1,
                    quote(other.as_bytes())
                ),
            ));
        }
        None => {
            return Err(ProofError::wrong(lines.1 + 1, "the proof is cut off: `end` is missing"));
        }
    }
    Ok(Proof {
        position,
        goals,
        claim,
        claim_line,
        symmetries,
        strategies,
        steps,
        first_line,
        text,
    })
}
