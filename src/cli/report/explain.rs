//! Formats the output of `--explain`: the verdict, the reasons for it, and a picture of the board.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{
    Board, IllegalMove, Move, MoveError, Player, Point, Reason, Ruling, Run, Turn, Verdict,
};

use super::judged::{Detail, Judged, case_name};
use super::names::{NotationFormatter, wrap_words};
use super::picture::Picture;
use super::why::{completing_stones, free_point_count, why};
use crate::cli::colour::Colour;

/// Returns the whole `--explain` text for one board or recorded game.
pub fn explanation(judged: &Judged<'_>, detail: Detail, colour: Colour) -> impl Display {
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

/// Draws the board, and highlights the stones that decide the verdict. If any point is drawn in
/// parentheses, as in `(X)`, a line below the board says what they mean.
pub fn picture(judged: &Judged<'_>, colour: Colour) -> String {
    let &Judged { board, judgment, .. } = judged;
    let (parenthesized, legend) = parenthesized_points(judged);
    let picture =
        Picture { parenthesized, ..Picture::new(board, judged.names(), judgment, colour) };
    if picture.parenthesized.is_empty() {
        picture.to_string()
    } else {
        format!("{picture}  {legend}\n")
    }
}

/// Returns the points that the picture draws in parentheses, such as the last move. Also returns
/// the legend, a line that says what `( )` and `[ ]` mean in the picture.
fn parenthesized_points(
    &Judged { board, variant, judgment, forbidden, replay, .. }: &Judged<'_>,
) -> (Vec<Point>, String) {
    let ruling = &judgment.ruling;
    let runs = ruling.runs();
    let goal_legend = |meaning| format!("[ ] winning {}   ( ) {meaning}", variant.goal_name());
    let lengths = runs.iter().map(|run| run.length());
    let longest = lengths.chain(judgment.goals.iter().map(|goal| goal.points.len())).max();
    let last_move = replay.and_then(|replay| replay.position.moves().last()).map(|step| step.to);
    match (ruling, judgment.dead_end()) {
        (Ruling::Won { last_moves, .. }, _) if judgment.foul.is_some() => {
            (last_moves[..1].to_vec(), "[ ] its lines   ( ) the forbidden move".to_owned())
        }
        (Ruling::Won { .. }, _) if last_move.is_some() => {
            (Vec::from_iter(last_move), goal_legend("the last move"))
        }
        // The picture puts parentheses around the stones that can have been the winning move. They
        // are left out if that holds for every stone of the winning line.
        (Ruling::Won { last_moves, .. }, _) => {
            let parenthesized =
                if longest > Some(last_moves.len()) { &last_moves[..] } else { &[] };
            (parenthesized.to_vec(), goal_legend("can have come last"))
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
            let part = |&run: &Run| {
                completing_stones(variant.rules(), ruling, run).filter(|&stones| stones != run)
            };
            let parenthesized = runs.iter().filter_map(part).flat_map(Run::points).collect();
            (parenthesized, goal_legend("can have completed its line"))
        }
    }
}

/// Explains why a recorded move is illegal, and draws the position before that move.
fn write_illegal(
    f: &mut Formatter<'_>,
    judged: &Judged<'_>,
    illegal: &IllegalMove,
    colour: Colour,
) -> fmt::Result {
    let board = judged.board;
    let number = illegal.number;
    let last_number = judged.replay.map_or(0, |replay| replay.position.turns().count());
    write!(f, "Move {number} ({}) ", illegal.written)?;
    match (illegal.error, board.get(illegal.point), &judged.judgment.ruling) {
        (MoveError::PointTaken, Some(owner), _) => writeln!(
            f,
            "is on {}, where {owner} has a stone already.",
            judged.names().point_name(illegal.point)
        )?,
        (MoveError::GameOver, ..) if judged.judgment.foul.is_some() => {
            writeln!(f, "comes after the end: move {last_number} was forbidden.")?
        }
        (MoveError::GameOver, _, Ruling::Won { winner, .. }) => {
            writeln!(f, "comes after the end: {winner} won with move {last_number}.")?
        }
        (MoveError::GameOver, ..) if free_point_count(board) > 0 => {
            writeln!(f, "comes after the end: move {last_number} drew by repetition.")?
        }
        (MoveError::GameOver, ..) => {
            writeln!(f, "comes after the end: move {last_number} filled the board.")?
        }
        (MoveError::OffBoard, ..) => writeln!(f, "is off the board.")?,
        (other, ..) => writeln!(f, "cannot be played: {other}.")?,
    }
    let parenthesized =
        Vec::from_iter(board.size().contains(illegal.point).then_some(illegal.point));
    let picture =
        Picture { parenthesized, ..Picture::new(board, judged.names(), judged.judgment, colour) };
    write!(f, "\n{picture}")?;
    if picture.parenthesized.is_empty() {
        Ok(())
    } else {
        writeln!(f, "  ( ) where move {number} was played")
    }
}

/// Writes the output of `--moves`: one sequence of moves that reaches `board`.
fn write_moves(
    f: &mut Formatter<'_>,
    board: &Board,
    names: NotationFormatter<'_>,
    moves: impl Iterator<Item = Move>,
) -> fmt::Result {
    let variant = names.variant;
    let mut moves = moves.peekable();
    let Some(first) = moves.peek() else { return writeln!(f, "\nNo move has been made.") };
    // Under `--first either`, the player who started is the owner of the stone on the first move's
    // point. In morris that stone may have moved away, so if both sides have equally many stones, X
    // is assumed to have started.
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
    wrap_words(moves.map(|step| names.move_name(step))).try_for_each(|line| writeln!(f, "{line}"))
}
