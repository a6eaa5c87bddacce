//! `--json`: the object for one board or game. `docs/evidence.md` lists its keys.

use std::io::{self, Write};

use inarow::internals::{Terms, as_text};
use inarow::{Foul, Move, Player, Point, Rule, Ruling, Sides, Verdict};
use serde::{Serialize, Serializer};

use super::judged::{Detail, Judged};
use crate::cli::input::Input;
use crate::cli::json::{AsText, Fields};

/// A point as its numbers, or a stone that moves as `[from, to]`.
pub struct Step(pub Sides, pub Move);

impl Serialize for Step {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(sides, Move { from: None, to }) if sides.is_flat() => {
                pair(to).serialize(serializer)
            }
            Self(sides, Move { from: None, to }) => serializer.collect_seq(sides.coordinates(to)),
            Self(_, Move { from: Some(from), to }) => [from, to].map(pair).serialize(serializer),
        }
    }
}

/// A game that reaches a board. It is written as it goes, since it may have a billion moves.
struct Moves<'a>(&'a Judged<'a>);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.moves() {
            Some(moves) => {
                serializer.collect_seq(moves.map(|step| Step(self.0.variant.sides(), step)))
            }
            None => serializer.serialize_none(),
        }
    }
}

/// Some points, as a list.
struct Points<'a>(Sides, &'a [Point]);

impl Serialize for Points<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&point| Step(self.0, point.into())))
    }
}

/// The sides of a board, as a list.
struct Lengths(Sides);

impl Serialize for Lengths {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.lengths())
    }
}

pub fn add_fields(
    object: &mut Fields<'_, impl Write>,
    judged: &Judged<'_>,
    detail: Detail,
) -> io::Result<()> {
    add_place(object, judged.input, judged.case, judged.line)?;
    add_judgment(object, judged, detail)
}

/// Adds the fields that say where a case stands.
pub fn add_place(
    object: &mut Fields<'_, impl Write>,
    input: Input<'_>,
    case: u64,
    line: u64,
) -> io::Result<()> {
    object.add("file", as_text(input.name()))?;
    object.add("case", case)?;
    object.add("line", line)
}

/// Adds the fields that depend only on the board and its game.
pub fn add_judgment(
    object: &mut Fields<'_, impl Write>,
    judged: &Judged<'_>,
    detail: Detail,
) -> io::Result<()> {
    let &Judged { board, variant, judgment, replay, .. } = judged;
    let (sides, ruling) = (variant.sides(), &judgment.ruling);
    let (next, last_moves) = match (judged.illegal(), ruling) {
        (None, Ruling::Won { last_moves, .. }) => (None, &last_moves[..]),
        (None, Ruling::InProgress { next, .. }) => (Some(AsText(*next)), &[][..]),
        _ => (None, &[][..]),
    };
    object.add("rows", sides.lengths().nth_back(1).unwrap_or(1))?;
    object.add("cols", board.size().cols())?;
    object.add("win_length", variant.rules().win_length())?;
    object.add("verdict", judged.verdict().as_str())?;
    object.add("x", board.count(Player::X))?;
    object.add("o", board.count(Player::O))?;
    object.add("next", next)?;
    object.add("reason", judged.reason())?;
    object.add_objects("runs", ruling.runs(), |object, run| {
        object.add("player", AsText(run.player()))?;
        object.add("from", pair(run.from()))?;
        object.add("to", pair(run.to()))?;
        object.add("length", run.length())
    })?;
    object.add("last_moves", Points(sides, last_moves))?;
    if let Some(replay) = replay {
        object.add("move", replay.illegal.as_ref().map(|illegal| illegal.number))?;
    }
    if detail == Detail::WithMoves {
        object.add("moves", Moves(judged))?;
    }
    object.add("size", Lengths(sides))?;
    if !variant.has_runs() || !judgment.goals.is_empty() {
        object.add_objects("goals", &judgment.goals, |object, goal| {
            object.add("player", AsText(goal.player))?;
            object.add("points", Points(sides, &goal.points))
        })?;
    }
    if replay.is_some() || variant.rule() != Rule::default() {
        object.add("rule", variant.rule().name())?;
    }
    if replay.is_some() || variant.has_fouls() {
        object.add("foul", judgment.foul.map(Foul::code))?;
    }
    if variant.has_fouls() {
        object.add("forbidden", Points(sides, judged.forbidden))?;
    }
    if !judgment.floating_stones().is_empty() {
        object.add("floating", Points(sides, judgment.floating_stones()))?;
    }
    if let Some(replay) = replay {
        object.add("recorded", replay.recorded.map(Verdict::as_str))?;
    }
    if let Some(dead_end) = judgment.dead_end() {
        object.add("taken_back", Points(sides, &dead_end.taken_back))?;
    }
    Ok(())
}

fn pair(Point { row, col }: Point) -> [usize; 2] {
    [row, col]
}
