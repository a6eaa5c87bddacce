//! `--json`: the object for one board or game. `docs/evidence.md` lists its keys.

use std::borrow::Cow;

use inarow::{Board, Player, Point, Rules, Ruling, Run};
use serde::{Serialize, Serializer};

use super::judged::{Judged, Origin};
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
    last_moves: Vec<[usize; 2]>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    illegal_move: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Moves<'a>>,
}

#[derive(Serialize)]
struct RunObject {
    player: AsText<Player>,
    from: [usize; 2],
    to: [usize; 2],
    length: usize,
}

/// A game that reaches a board. It is written as it goes, since it may have a billion moves.
struct Moves<'a>(&'a Board, Rules);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1.moves(self.0) {
            Some(moves) => serializer.collect_seq(moves.map(pair)),
            None => serializer.serialize_none(),
        }
    }
}

pub fn object(judged: &Judged<'_>, with_moves: bool) -> impl Serialize {
    let &Judged { input, case, line, board, rules, ruling, origin } = judged;
    let (next, last_moves) = match (judged.foul(), ruling) {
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
        rows: board.size().rows(),
        cols: board.size().cols(),
        win_length: rules.win_length(),
        verdict: judged.verdict().as_str(),
        x: board.count(Player::X),
        o: board.count(Player::O),
        next,
        reason: judged.reason(),
        runs: ruling.runs().iter().map(run).collect(),
        last_moves: last_moves.iter().copied().map(pair).collect(),
        illegal_move: match origin {
            Origin::Board => None,
            Origin::Record(foul) => Some(foul.map(|_| judged.next_move())),
        },
        moves: with_moves.then_some(Moves(board, rules)),
    }
}

fn pair(Point { row, col }: Point) -> [usize; 2] {
    [row, col]
}
