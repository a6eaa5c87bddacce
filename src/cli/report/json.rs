//! `--json`: the object for one board or game. `docs/evidence.md` lists its keys.

use std::borrow::Cow;

use inarow::{Board, Goal, Move, Player, Point, Ruling, Run, Sides, Variant};
use serde::{Serialize, Serializer};

use super::judged::Judged;
use super::names::rule_name;
use crate::cli::json::AsText;

#[derive(Serialize)]
struct Object<'a> {
    file: Cow<'a, str>,
    case: u64,
    line: u64,
    rows: usize,
    cols: usize,
    win_length: u64,
    verdict: &'static str,
    x: usize,
    o: usize,
    next: Option<AsText<inarow::Turn>>,
    reason: Option<String>,
    runs: Vec<RunObject>,
    last_moves: Vec<Step>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    illegal_move: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves<'a>>,
    size: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<GoalObject>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<Option<&'static str>>,
}

#[derive(Serialize)]
struct RunObject {
    player: AsText<Player>,
    from: [usize; 2],
    to: [usize; 2],
    length: usize,
}

#[derive(Serialize)]
struct GoalObject {
    player: AsText<Player>,
    points: Vec<Step>,
}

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
struct Moves<'a>(&'a Board, &'a Variant);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1.moves(self.0) {
            Some(moves) => serializer.collect_seq(moves.map(|step| Step(self.1.sides(), step))),
            None => serializer.serialize_none(),
        }
    }
}

pub fn object(judged: &Judged<'_>, with_moves: bool) -> impl Serialize {
    let &Judged { input, case, line, board, variant, judgment, replay } = judged;
    let (sides, ruling) = (variant.sides(), &judgment.ruling);
    let steps = |points: &[Point]| points.iter().map(|&point| Step(sides, point.into())).collect();
    let goal =
        |goal: &Goal| GoalObject { player: AsText(goal.player), points: steps(&goal.points) };
    let has_runs =
        sides.is_flat() && variant.winning_shape().is_none() && variant.moving().is_none();
    let (next, last_moves) = match (judged.illegal(), ruling) {
        (None, Ruling::Won { last_moves, .. }) => (None, &last_moves[..]),
        (None, Ruling::InProgress { next, .. }) => (Some(AsText(*next)), &[][..]),
        _ => (None, &[][..]),
    };
    let run = |run: &Run| RunObject {
        player: AsText(run.player()),
        from: pair(run.from()),
        to: pair(run.to()),
        length: run.length(),
    };
    Object {
        file: String::from_utf8_lossy(input.name()),
        case,
        line,
        rows: sides.lengths().nth_back(1).unwrap_or(1),
        cols: board.size().cols(),
        win_length: variant.rules().win_length(),
        verdict: judged.verdict().as_str(),
        x: board.count(Player::X),
        o: board.count(Player::O),
        next,
        reason: judged.reason(),
        runs: ruling.runs().iter().map(run).collect(),
        last_moves: steps(last_moves),
        illegal_move: replay.map(|replay| replay.illegal.as_ref().map(|illegal| illegal.number)),
        moves: with_moves.then_some(Moves(board, variant)),
        size: sides.lengths().collect(),
        goals: (!has_runs || !judgment.goals.is_empty())
            .then(|| judgment.goals.iter().map(goal).collect()),
        rule: judged.referee().map(rule_name),
        foul: judged.referee().map(|game| game.foul().map(|foul| foul.kind.code())),
    }
}

fn pair(Point { row, col }: Point) -> [usize; 2] {
    [row, col]
}
