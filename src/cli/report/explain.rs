//! `--explain`: the verdict, why, and the picture.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{
    Board, IllegalMove, Judgment, Move, MoveError, Player, Point, Ruling, Run, Turn, Variant,
    Verdict,
};

use super::judged::{Detail, Judged, case_name};
use super::names::{move_name, point_name, wrapped};
use super::picture::Picture;
use super::why::{completing, free_points, why, why_foul};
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
        match (
            judged.illegal(),
            judged.replay.and_then(|replay| why_foul(&replay.position, judgment)),
        ) {
            (Some(illegal), _) => write_illegal(f, judged, illegal, colour)?,
            (None, Some(grounds)) => {
                let Ruling::Won { last_moves, .. } = &judgment.ruling else { return Ok(()) };
                let ringed = last_moves.clone();
                let picture = Picture { ringed, ..Picture::new(board, variant, judgment, colour) };
                writeln!(f, "{grounds}\n{picture}  [ ] its lines   ( ) the forbidden move")?;
            }
            (None, None) => {
                let grounds = why(board, variant, judgment);
                write!(f, "{grounds}\n{}", picture(board, variant, judgment, colour))?;
            }
        }
        match (detail == Detail::WithMoves).then(|| variant.moves(board)).flatten() {
            Some(moves) => write_moves(f, board, variant, moves),
            None => Ok(()),
        }
    })
}

/// The board with its deciding stones marked, and the key to the marks.
pub fn picture(board: &Board, variant: &Variant, judgment: &Judgment, colour: Colour) -> String {
    let (rules, ruling, runs) = (variant.rules(), &judgment.ruling, judgment.ruling.runs());
    let lengths = runs
        .iter()
        .map(|run| run.length())
        .chain(judgment.goals.iter().map(|goal| goal.points.len()));
    // Rings say something only where they single stones out of a longer run.
    let (ringed, meaning): (Vec<Point>, _) = match ruling {
        Ruling::Won { last_moves, .. } if lengths.max() > Some(last_moves.len()) => {
            (last_moves.clone(), "can have come last")
        }
        _ => {
            let parts = runs
                .iter()
                .filter_map(|&run| completing(rules, ruling, run).filter(|&stones| stones != run));
            (parts.flat_map(Run::points).collect(), "can have completed its line")
        }
    };
    let picture = Picture { ringed, ..Picture::new(board, variant, judgment, colour) };
    let goal = variant.goal_name();
    match picture.ringed.is_empty() {
        true => picture.to_string(),
        false => format!("{picture}  [ ] winning {goal}   ( ) {meaning}\n"),
    }
}

fn write_illegal(
    f: &mut Formatter<'_>,
    judged: &Judged<'_>,
    illegal: &IllegalMove,
    colour: Colour,
) -> fmt::Result {
    let (board, number) = (judged.board, illegal.number);
    write!(f, "Move {number} ({}) ", illegal.written)?;
    match (illegal.error, board.get(illegal.point), &judged.judgment.ruling) {
        (MoveError::PointTaken, Some(owner), _) => writeln!(
            f,
            "is on {}, where {owner} has a stone already.",
            point_name(judged.variant.sides(), illegal.point)
        )?,
        (MoveError::GameOver, ..) if judged.judgment.foul.is_some() => {
            writeln!(f, "comes after the end: move {} was forbidden.", number - 1)?
        }
        (MoveError::GameOver, _, Ruling::Won { winner, .. }) => {
            writeln!(f, "comes after the end: {winner} won with move {}.", number - 1)?
        }
        (MoveError::GameOver, ..) if free_points(board) > 0 => {
            writeln!(f, "comes after the end: move {} drew by repetition.", number - 1)?
        }
        (MoveError::GameOver, ..) => {
            writeln!(f, "comes after the end: move {} filled the board.", number - 1)?
        }
        (MoveError::OffBoard, ..) => writeln!(f, "is off the board.")?,
        (other, ..) => writeln!(f, "cannot be played: {other}.")?,
    }
    let ringed = Vec::from_iter(board.size().contains(illegal.point).then_some(illegal.point));
    let picture =
        Picture { ringed, ..Picture::new(board, judged.variant, judged.judgment, colour) };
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
    variant: &Variant,
    moves: impl Iterator<Item = Move>,
) -> fmt::Result {
    let mut moves = moves.peekable();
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
    wrapped(moves.map(|step| move_name(variant.sides(), step)))
        .try_for_each(|line| writeln!(f, "{line}"))
}
