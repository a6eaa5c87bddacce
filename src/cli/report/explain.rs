//! `--explain`: the verdict, why, and the picture.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{
    Board, IllegalMove, Move, MoveError, Player, Point, Reason, Ruling, Run, Turn, Variant, Verdict,
};

use super::judged::{Detail, Judged, case_name};
use super::names::{move_name, point_name, wrapped};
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
        match judged.illegal() {
            Some(illegal) => write_illegal(f, judged, illegal, colour)?,
            None => write!(f, "{}\n{}", why(judged), picture(judged, colour))?,
        }
        match (detail == Detail::WithMoves).then(|| judged.moves()).flatten() {
            Some(moves) => write_moves(f, board, variant, moves),
            None => Ok(()),
        }
    })
}

/// The board with its deciding stones marked, and the key to the marks.
pub fn picture(judged: &Judged<'_>, colour: Colour) -> String {
    let &Judged { board, variant, judgment, .. } = judged;
    let (ringed, key) = rings(judged);
    let picture = Picture { ringed, ..Picture::new(board, variant, judgment, colour) };
    if picture.ringed.is_empty() { picture.to_string() } else { format!("{picture}  {key}\n") }
}

/// The points that a picture singles out with rings, and the key to its marks.
fn rings(&Judged { board, variant, judgment, forbidden, .. }: &Judged<'_>) -> (Vec<Point>, String) {
    let (ruling, runs) = (&judgment.ruling, judgment.ruling.runs());
    let goal_key = |meaning| format!("[ ] winning {}   ( ) {meaning}", variant.goal_name());
    let lengths = runs.iter().map(|run| run.length());
    let longest = lengths.chain(judgment.goals.iter().map(|goal| goal.points.len())).max();
    match (ruling, judgment.dead_end()) {
        (Ruling::Won { last_moves, .. }, _) if judgment.foul.is_some() => {
            (last_moves[..1].to_vec(), "[ ] its lines   ( ) the forbidden move".to_owned())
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
    wrapped(moves.map(|step| move_name(variant, step))).try_for_each(|line| writeln!(f, "{line}"))
}
