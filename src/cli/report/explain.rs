//! `--explain`: the verdict, why, and the picture.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{
    Board, IllegalMove, Move, MoveError, Player, Point, Reason, Ruling, Run, Turn, Verdict,
};

use super::judged::{Detail, Judged, case_name};
use super::names::{Names, wrapped};
use super::picture::Picture;
use super::why::{completing, free_points, why};
use crate::cli::colour::Colour;

pub fn diagnostic(judged: &Judged<'_>, detail: Detail, colour: Colour) -> impl Display {
    fmt::from_fn(move |f| {
        let &Judged { input, case, line, board, variant, judgment, .. } = judged;
        let style = if judged.verdict() == Verdict::Error {
            AnsiColor::Red.on_default()
        } else {
            Style::new()
        };
        let verdict = colour.paint(judged.verdict(), style.bold());
        let line = judged.illegal().map_or(line, |illegal| illegal.line);
        let code = judged.reason().or(judgment.foul.map(|foul| foul.code().to_owned()));
        let code = code.map_or(String::new(), |code| format!(" ({code})"));
        writeln!(f, "{} ({variant}): {verdict}{code}", case_name(input, case, line))?;
        if let Some(recorded) = judged.replay.and_then(|replay| replay.recorded) {
            writeln!(f, "The record says {recorded}.")?;
        }
        match judged.illegal() {
            Some(illegal) => write_illegal(f, judged, illegal, colour)?,
            None => write!(f, "{}\n{}", why(judged), picture(judged, colour))?,
        }
        match (detail == Detail::WithMoves).then(|| judged.moves()).flatten() {
            Some(moves) => write_moves(f, board, judged.names(), moves),
            None => Ok(()),
        }
    })
}

/// The board with its deciding stones marked, and the key to the marks.
pub fn picture(judged: &Judged<'_>, colour: Colour) -> String {
    let &Judged { board, judgment, .. } = judged;
    let (ringed, key) = rings(judged);
    let picture = Picture { ringed, ..Picture::new(board, judged.names(), judgment, colour) };
    if picture.ringed.is_empty() { picture.to_string() } else { format!("{picture}  {key}\n") }
}

/// The points that a picture singles out with rings, and the key to its marks.
fn rings(
    &Judged { board, variant, judgment, forbidden, replay, .. }: &Judged<'_>,
) -> (Vec<Point>, String) {
    let (ruling, runs) = (&judgment.ruling, judgment.ruling.runs());
    let goal_key = |meaning| format!("[ ] winning {}   ( ) {meaning}", variant.goal_name());
    let lengths = runs.iter().map(|run| run.length());
    let longest = lengths.chain(judgment.goals.iter().map(|goal| goal.points.len())).max();
    let last_move = replay.and_then(|it| it.position.moves().last()).map(|step| step.to);
    match (ruling, judgment.dead_end()) {
        (Ruling::Won { last_moves, .. }, _) if judgment.foul.is_some() => {
            (last_moves[..1].to_vec(), "[ ] its lines   ( ) the forbidden move".to_owned())
        }
        (Ruling::Won { .. }, _) if last_move.is_some() => {
            (Vec::from_iter(last_move), goal_key("the last move"))
        }
        // Rings say something only where they single stones out of a longer run.
        (Ruling::Won { last_moves, .. }, _) => {
            let ringed = if longest > Some(last_moves.len()) { &last_moves[..] } else { &[] };
            (ringed.to_vec(), goal_key("can have come last"))
        }
        (Ruling::InProgress { .. }, _) => {
            (forbidden.to_vec(), format!("( ) forbidden to {}", variant.starter_of(board, ruling)))
        }
        (Ruling::Impossible { reason: Reason::FloatingStone, .. }, _) => {
            (judgment.floating_stones().to_vec(), "( ) floats".to_owned())
        }
        (_, Some(dead_end)) => {
            let lines = if runs.is_empty() { "" } else { "[ ] ends the game   " };
            (dead_end.taken_back.clone(), format!("{lines}( ) can be taken back"))
        }
        _ => {
            let part =
                |&run: &Run| completing(variant.rules(), ruling, run).filter(|&it| it != run);
            let ringed = runs.iter().filter_map(part).flat_map(Run::points).collect();
            (ringed, goal_key("can have completed its line"))
        }
    }
}

fn write_illegal(
    f: &mut Formatter<'_>,
    judged: &Judged<'_>,
    illegal: &IllegalMove,
    colour: Colour,
) -> fmt::Result {
    let (board, number) = (judged.board, illegal.number);
    let last = judged.replay.map_or(0, |replay| replay.position.turns().count());
    write!(f, "Move {number} ({}) ", illegal.written)?;
    match (illegal.error, board.get(illegal.point), &judged.judgment.ruling) {
        (MoveError::PointTaken, Some(owner), _) => writeln!(
            f,
            "is on {}, where {owner} has a stone already.",
            judged.names().point(illegal.point)
        )?,
        (MoveError::GameOver, ..) if judged.judgment.foul.is_some() => {
            writeln!(f, "comes after the end: move {last} was forbidden.")?
        }
        (MoveError::GameOver, _, Ruling::Won { winner, .. }) => {
            writeln!(f, "comes after the end: {winner} won with move {last}.")?
        }
        (MoveError::GameOver, ..) if free_points(board) > 0 => {
            writeln!(f, "comes after the end: move {last} drew by repetition.")?
        }
        (MoveError::GameOver, ..) => {
            writeln!(f, "comes after the end: move {last} filled the board.")?
        }
        (MoveError::OffBoard, ..) => writeln!(f, "is off the board.")?,
        (other, ..) => writeln!(f, "cannot be played: {other}.")?,
    }
    let ringed = Vec::from_iter(board.size().contains(illegal.point).then_some(illegal.point));
    let picture =
        Picture { ringed, ..Picture::new(board, judged.names(), judged.judgment, colour) };
    write!(f, "\n{picture}")?;
    if picture.ringed.is_empty() {
        Ok(())
    } else {
        writeln!(f, "  ( ) where move {number} was played")
    }
}

fn write_moves(
    f: &mut Formatter<'_>,
    board: &Board,
    names: Names<'_>,
    moves: impl Iterator<Item = Move>,
) -> fmt::Result {
    let (variant, mut moves) = (names.variant, moves.peekable());
    let Some(first) = moves.peek() else { return writeln!(f, "\nNo move has been made.") };
    // A stone that moves may have left its first point.
    let starter = match variant.rules().first() {
        Turn::Either
            if variant.stones_in_hand().is_none()
                || board.count(Player::X) != board.count(Player::O) =>
        {
            board.get(first.to).map_or(Turn::X, Turn::from)
        }
        Turn::Either => Turn::X,
        first => first,
    };
    writeln!(f, "\nOne game that reaches it, with {starter} first:")?;
    wrapped(moves.map(|step| names.step(step))).try_for_each(|line| writeln!(f, "{line}"))
}
