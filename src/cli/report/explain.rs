//! `--explain`: the verdict, why, and the picture.

use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::{Foul, plural};
use inarow::{
    Board, Direction, MoveError, Player, Point, Reason, Rules, Ruling, Run, Turn, Verdict,
};

use super::judged::{Judged, case_name};
use super::picture::{Picture, paint};

pub fn diagnostic(judged: &Judged<'_>, with_moves: bool, colour: bool) -> impl Display {
    fmt::from_fn(move |f| {
        let &Judged { input, case, line, board, rules, ruling, .. } = judged;
        let style = if judged.verdict() == Verdict::Error {
            AnsiColor::Red.on_default()
        } else {
            Style::new()
        };
        let verdict = paint(judged.verdict(), style.bold(), colour);
        let line = judged.foul().map_or(line, |foul| foul.line);
        let reason = judged.reason().map_or(String::new(), |code| format!(" ({code})"));
        writeln!(
            f,
            "{} ({}): {verdict}{reason}",
            case_name(input, case, line),
            game(board, rules)
        )?;
        match judged.foul() {
            None => write!(
                f,
                "{}\n{}",
                why(board, rules, ruling),
                picture(board, rules, ruling, colour)
            )?,
            Some(foul) => write_foul(f, judged, foul, colour)?,
        }
        match with_moves.then(|| rules.moves(board)).flatten() {
            Some(moves) => write_moves(f, board, moves),
            None => Ok(()),
        }
    })
}

/// As in `6×7, 4 in a row`.
pub fn game(board: &Board, rules: Rules) -> String {
    format!("{}×{}, {} in a row", board.size().rows(), board.size().cols(), rules.win_length())
}

/// A few whole lines that give the grounds of a ruling.
pub fn why(board: &Board, rules: Rules, ruling: &Ruling) -> String {
    let (m, runs) = (rules.win_length(), ruling.runs());
    let counts = format!(
        "X has {} and O has {}",
        plural(board.count(Player::X), "stone"),
        board.count(Player::O)
    );
    let lines = if runs.len() == 1 {
        "a winning line".to_owned()
    } else {
        format!("{} winning lines", runs.len())
    };
    let owner = runs.first().map_or(Player::X, |run| run.player());
    let mut text = match ruling {
        Ruling::Won { last_moves, .. } => {
            let by = match &last_moves[..] {
                [stone] => format!(", completed by the move at {stone}"),
                _ => format!(" of {m} or more"),
            };
            format!("{owner} has {lines}{by}.\n{counts}, which fits {owner} moving last.\n")
        }
        Ruling::Draw => format!("The board is full, and nobody has {m} in a row.\n"),
        Ruling::InProgress { next, .. } => {
            let free = board.size().cells() - board.count(Player::X) - board.count(Player::O);
            let next = if *next == Turn::Either {
                "either side may move".to_owned()
            } else {
                format!("{next} moves")
            };
            format!(
                "Nobody has {m} in a row, with {} free.\n{counts}, so {next} next.\n",
                plural(free, "point")
            )
        }
        Ruling::Impossible { reason, .. } => match *reason {
            Reason::TooMany(player) if rules.first().allows(player) => {
                format!("{counts}.\nTurns alternate, so {player} is never more than one ahead.\n")
            }
            Reason::TooMany(player) => {
                format!("{counts}.\n{} starts, so {player} is never ahead.\n", player.opponent())
            }
            Reason::BothWin => {
                "Both sides have a winning line, but the game stops at the first.\n".to_owned()
            }
            Reason::MovedAfterWin => {
                format!(
                    "{owner} has a winning line, but the game went on.\n{counts}, so {} moved last.\n",
                    owner.opponent()
                )
            }
            Reason::RunTooLong => {
                let length = runs.first().map_or(0, |run| run.length());
                format!(
                    "{owner} has {length} in a row, and one move makes at most {}.\n\
                     Whichever of them came last, {m} in a row had won before it.\n",
                    2 * m - 1
                )
            }
            Reason::NoCommonMove => {
                let all = if runs.len() == 2 { "both" } else { "all three" };
                format!("{owner} has winning lines, and no single move completes {all} of these:\n")
            }
            other => format!("No game reaches this board: {other}.\n"),
        },
    };
    for &run in runs {
        text += &match completing(rules, ruling, run) {
            _ if run.length() == 1 => format!("  {} at {}\n", run.player(), run.from()),
            _ if matches!(ruling, Ruling::Won { .. }) && runs.len() > 1 => {
                format!("  {}\n", place(run))
            }
            Some(stones) if stones.length() == 1 => {
                format!("  {}: only {} can have come last\n", place(run), stones.from())
            }
            Some(stones) if stones == run => {
                format!("  {}: any of its {} can have come last\n", place(run), run.length())
            }
            Some(stones) => format!(
                "  {}: only {} to {} can have come last\n",
                place(run),
                stones.from(),
                stones.to()
            ),
            None => format!("  {} in {}\n", run.player(), place(run)),
        };
    }
    text
}

/// The stones that complete `run`, if the ruling turns on them.
fn completing(rules: Rules, ruling: &Ruling, run: Run) -> Option<Run> {
    let matters = matches!(
        ruling,
        Ruling::Won { .. } | Ruling::Impossible { reason: Reason::NoCommonMove, .. }
    );
    rules.completing_stones(run).filter(|_| matters)
}

fn place(run: Run) -> String {
    let (from, to) = (run.from(), run.to());
    match run.direction() {
        Direction::Row => format!("row {}, columns {}-{}", from.row, from.col, to.col),
        Direction::Column => format!("column {}, rows {}-{}", from.col, from.row, to.row),
        Direction::Diagonal | Direction::Antidiagonal => format!("diagonal {from} to {to}"),
    }
}

/// The board with its deciding stones marked, and the key to the marks.
pub fn picture(board: &Board, rules: Rules, ruling: &Ruling, colour: bool) -> String {
    let runs = ruling.runs();
    // Rings say something only where they single stones out of a longer run.
    let (ringed, meaning): (Vec<Point>, _) = match ruling {
        Ruling::Won { last_moves, .. }
            if runs.iter().any(|run| run.length() > last_moves.len()) =>
        {
            (last_moves.clone(), "can have come last")
        }
        _ => {
            let parts = runs
                .iter()
                .filter_map(|&run| completing(rules, ruling, run).filter(|&stones| stones != run));
            (parts.flat_map(Run::points).collect(), "can have completed its line")
        }
    };
    let mut text =
        Picture { board, runs, ringed: &ringed, empty: '.', cropped: true, colour }.to_string();
    if !ringed.is_empty() {
        text += &format!("  [ ] winning line   ( ) {meaning}\n");
    }
    text
}

fn write_foul(
    f: &mut Formatter<'_>,
    judged: &Judged<'_>,
    foul: &Foul,
    colour: bool,
) -> fmt::Result {
    let (board, number) = (judged.board, judged.next_move());
    write!(f, "Move {number} ({}) ", foul.written)?;
    match (foul.error, board.get(foul.point), judged.ruling) {
        (MoveError::PointTaken, Some(owner), _) => {
            writeln!(f, "is on {}, where {owner} has a stone already.", foul.point)?
        }
        (MoveError::GameOver, _, Ruling::Won { winner, .. }) => {
            writeln!(f, "comes after the end: {winner} won with move {}.", number - 1)?
        }
        (MoveError::GameOver, ..) => {
            writeln!(f, "comes after the end: move {} filled the board.", number - 1)?
        }
        (MoveError::OffBoard, ..) => writeln!(f, "is off the board.")?,
        (other, ..) => writeln!(f, "cannot be played: {other}.")?,
    }
    let ringed = Vec::from_iter(board.size().contains(foul.point).then_some(foul.point));
    write!(
        f,
        "\n{}",
        Picture {
            board,
            runs: judged.ruling.runs(),
            ringed: &ringed,
            empty: '.',
            cropped: true,
            colour
        }
    )?;
    if ringed.is_empty() { Ok(()) } else { writeln!(f, "  ( ) where move {number} was played") }
}

/// The moves, wrapped to the screen.
fn write_moves(
    f: &mut Formatter<'_>,
    board: &Board,
    moves: impl Iterator<Item = Point>,
) -> fmt::Result {
    const WIDTH: usize = 80;
    let mut moves = moves.peekable();
    let Some(starter) = moves.peek().and_then(|&first| board.get(first)) else {
        return writeln!(f, "\nNo move has been made.");
    };
    writeln!(f, "\nOne game that reaches it, with {starter} first:")?;
    let mut line = " ".to_owned();
    for point in moves {
        let word = format!(" {point}");
        if line.len() + word.len() > WIDTH {
            writeln!(f, "{line}")?;
            line.truncate(1);
        }
        line += &word;
    }
    writeln!(f, "{line}")
}
