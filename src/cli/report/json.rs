//! Writes the `--json` object for one board or recorded game. `docs/reference/output.md` lists the
//! keys.

use std::io::{self, Write};

use inarow::internals::{Terms, as_text};
use inarow::{Foul, Move, Player, Point, Rule, Ruling, Sides, Verdict};
use serde::{Serialize, Serializer};

use super::judged::{Detail, Judged};
use crate::cli::input::Input;
use crate::cli::json::{AsText, ObjectWriter};

/// A move in JSON: the coordinates of its point, or `[from, to]` for a stone that moves in morris.
pub struct MoveJson(pub Sides, pub Move);

impl Serialize for MoveJson {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self(sides, Move { from: None, to }) if sides.is_flat() => {
                row_and_column(to).serialize(serializer)
            }
            Self(sides, Move { from: None, to }) => serializer.collect_seq(sides.coordinates(to)),
            Self(_, Move { from: Some(from), to }) => {
                [from, to].map(row_and_column).serialize(serializer)
            }
        }
    }
}

/// Serializes the moves of one game that reaches a board, as a JSON array, or `null` if no game
/// reaches it. The moves are streamed, because a huge board may need a billion of them.
struct MoveListJson<'a>(&'a Judged<'a>);

impl Serialize for MoveListJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.moves() {
            Some(moves) => {
                serializer.collect_seq(moves.map(|step| MoveJson(self.0.variant.sides(), step)))
            }
            None => serializer.serialize_none(),
        }
    }
}

/// A list of points, serialized as an array of coordinate arrays.
struct PointListJson<'a>(Sides, &'a [Point]);

impl Serialize for PointListJson<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&point| MoveJson(self.0, point.into())))
    }
}

/// The side lengths of a board, serialized as an array.
struct SidesJson(Sides);

impl Serialize for SidesJson {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.lengths())
    }
}

pub fn add_fields(
    object: &mut ObjectWriter<'_, impl Write>,
    judged: &Judged<'_>,
    detail: Detail,
) -> io::Result<()> {
    add_location(object, judged.input, judged.case, judged.line)?;
    add_judgment(object, judged, detail)
}

/// Adds the fields `file`, `case` and `line`, which locate a case in the input.
pub fn add_location(
    object: &mut ObjectWriter<'_, impl Write>,
    input: Input<'_>,
    case: u64,
    line: u64,
) -> io::Result<()> {
    object.add("file", as_text(input.name()))?;
    object.add("case", case)?;
    object.add("line", line)
}

/// Adds every field except `file`, `case` and `line`. These fields do not depend on where a board
/// stands in the input, so they can be cached.
pub fn add_judgment(
    object: &mut ObjectWriter<'_, impl Write>,
    judged: &Judged<'_>,
    detail: Detail,
) -> io::Result<()> {
    let &Judged { board, variant, judgment, replay, .. } = judged;
    let sides = variant.sides();
    let ruling = &judgment.ruling;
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
        object.add("from", row_and_column(run.from()))?;
        object.add("to", row_and_column(run.to()))?;
        object.add("length", run.length())
    })?;
    object.add("last_moves", PointListJson(sides, last_moves))?;
    if let Some(replay) = replay {
        object.add("move", replay.illegal.as_ref().map(|illegal| illegal.number))?;
    }
    if detail == Detail::WithMoves {
        object.add("moves", MoveListJson(judged))?;
    }
    object.add("size", SidesJson(sides))?;
    if !variant.has_runs() || !judgment.goals.is_empty() {
        object.add_objects("goals", &judgment.goals, |object, goal| {
            object.add("player", AsText(goal.player))?;
            object.add("points", PointListJson(sides, &goal.points))
        })?;
    }
    if replay.is_some() || variant.rule() != Rule::default() {
        object.add("rule", variant.rule().name())?;
    }
    if replay.is_some() || variant.has_fouls() {
        object.add("foul", judgment.foul.map(Foul::code))?;
    }
    if variant.has_fouls() {
        object.add("forbidden", PointListJson(sides, judged.forbidden))?;
    }
    if !judgment.floating_stones().is_empty() {
        object.add("floating", PointListJson(sides, judgment.floating_stones()))?;
    }
    if let Some(replay) = replay {
        object.add("recorded", replay.recorded.map(Verdict::as_str))?;
    }
    if let Some(dead_end) = judgment.dead_end() {
        object.add("taken_back", PointListJson(sides, &dead_end.taken_back))?;
    }
    Ok(())
}

fn row_and_column(Point { row, col }: Point) -> [usize; 2] {
    [row, col]
}
