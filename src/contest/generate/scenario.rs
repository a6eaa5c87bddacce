//! Describes games that expose the classic bugs of a console program. `games.rs` turns each
//! description into moves.

use super::near_misses::wrapped_line;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::Player;
use crate::grid::run::Run;

/// A description of what must happen in a generated game. X always starts.
#[derive(Clone)]
pub(super) enum Scenario {
    /// The owner of `run` wins by playing `last`. If `is_closed` is set, the loser's stones block
    /// both ends of the run.
    Win { run: Run, last: Point, is_closed: bool },
    /// The `loser` plays `stones` in order, and they almost form a winning run. The opponent then
    /// wins. `blocker`, if given, is a point inside the loser's line on which the opponent has a
    /// stone.
    NearMiss { loser: Player, stones: Vec<Point>, blocker: Option<Point> },
    /// The board fills, and nobody wins.
    Draw,
    /// The move that fills the board wins.
    WinOnLastCell,
    /// The given player wins on a random board with any number of other stones.
    RandomWin(Player),
}

/// Describes games that are won by a run of `m` stones. There are runs in each direction, in the
/// middle of the board, on each edge and in each corner. Each run gives `m` games, so that each of
/// its stones is the winning move once.
pub(super) fn wins(size: Size, m: usize) -> Vec<Scenario> {
    let runs = runs_at_all_alignments(size, m).into_iter();
    runs.flat_map(|run| run.points().map(move |last| Scenario::Win { run, last, is_closed: false }))
        .collect()
}

/// Describes games that are won by a run of more than `m` stones. They cover every length up to
/// 2m - 1, which is the longest run that a single move can complete.
pub(super) fn overlines(size: Size, m: usize) -> Vec<Scenario> {
    let runs = (m + 1..2 * m).flat_map(|length| runs_in_the_middle(size, length));
    runs.map(|run| won_in_the_middle(run, false)).collect()
}

/// Describes games that are won in each row, column and diagonal that is long enough. Also
/// describes games whose winning run is blocked at both ends.
pub(super) fn wins_on_every_line(size: Size, m: usize) -> Vec<Scenario> {
    let closed = runs_in_the_middle(size, m).into_iter().map(|run| won_in_the_middle(run, true));
    let mut scenarios: Vec<Scenario> = closed.collect();
    for direction in Direction::ALL {
        for from in size.points().filter(|point| !size.contains(point.step(direction, -1))) {
            let runs = Player::BOTH.map(|player| Run { player, from, direction, length: m });
            let fitting = runs.into_iter().filter(|run| size.contains(run.to()));
            scenarios.extend(fitting.map(|run| won_in_the_middle(run, false)));
        }
    }
    scenarios
}

fn won_in_the_middle(run: Run, is_closed: bool) -> Scenario {
    Scenario::Win { run, last: run.from.step(run.direction, (run.length / 2) as isize), is_closed }
}

/// Describes games in which the loser has `m` stones that would form a line if the board wrapped
/// around at an edge. The games cover each way of splitting the stones between the two sides.
pub(super) fn wrapped_lines(size: Size, m: usize) -> Vec<Scenario> {
    let (rows, cols) = (size.rows() as isize, size.cols() as isize);
    let mut lines = Vec::new();
    for direction in Direction::ALL {
        let (down, right) = direction.delta();
        // `exits` lists the places where a test line leaves the board: below it, beside it, or past
        // a corner. Each is the zero-based row and column of the line's first point off the board.
        let past_side = if right > 0 { cols } else { -1 };
        let exits = [
            (down != 0).then_some((rows, cols / 2)),
            (right != 0).then_some((rows / 2, past_side)),
            (down != 0 && right != 0).then_some((rows, past_side)),
        ];
        for exit in exits.into_iter().flatten() {
            for before in 1..m {
                lines.extend([false, true].map(|is_flat_array| {
                    wrapped_line(size, m, direction, exit, before, is_flat_array)
                }));
            }
        }
    }
    lines.dedup();
    // Programs usually look for a win by scanning outwards from the latest move. So the stones of
    // each line are played from first to last in one test game, and from last to first in another.
    let both_ways = lines.into_iter().flat_map(|line| [line.iter().rev().copied().collect(), line]);
    // The list of lines alternates between reversed and forward move order. If the losing player
    // alternated too, each player would get only one of the two orders, so the losers repeat in a
    // cycle of three.
    let losers = [Player::X, Player::O, Player::O].into_iter().cycle();
    both_ways.zip(losers).map(|(stones, loser)| near_miss(loser, stones, None)).collect()
}

/// Describes games in which the loser has a line that almost wins. The line is one stone too short,
/// is broken by an empty cell or an opponent's stone, or is bent.
pub(super) fn short_lines(size: Size, m: usize) -> Vec<Scenario> {
    let mut scenarios = Vec::new();
    if m < 2 {
        return scenarios;
    }
    for run in runs_at_all_alignments(size, m - 1) {
        scenarios.push(near_miss(run.player, run.points().collect(), None));
    }
    for run in runs_in_the_middle(size, m + 1) {
        let gap = run.from.step(run.direction, (m / 2) as isize);
        let stones: Vec<Point> = run.points().filter(|&point| point != gap).collect();
        scenarios.extend([None, Some(gap)].map(|it| near_miss(run.player, stones.clone(), it)));
    }
    for run in runs_in_the_middle(size, m - 1) {
        // These games give the loser a bent line of m stones, and the stone at the bend is played
        // last. A program that does not reset its count between directions then adds up both parts
        // of the line, and reports a false win.
        for other in Direction::ALL.into_iter().filter(|&other| other != run.direction) {
            let mut stones: Vec<Point> = run.points().collect();
            stones.insert(0, run.to().step(other, 1));
            scenarios.push(near_miss(run.player, stones, None));
        }
    }
    scenarios
}

fn near_miss(loser: Player, stones: Vec<Point>, blocker: Option<Point>) -> Scenario {
    Scenario::NearMiss { loser, stones, blocker }
}

/// Where a run is placed along one axis of the board: centred, or touching one of the two edges.
#[derive(Clone, Copy)]
enum Alignment {
    Middle,
    Start,
    End,
}

fn runs_in_the_middle(size: Size, length: usize) -> Vec<Run> {
    aligned_runs(size, length, [Alignment::Middle; 2]).collect()
}

/// Returns runs of `length` stones in the middle of the board, followed by runs on each edge and in
/// each corner.
fn runs_at_all_alignments(size: Size, length: usize) -> Vec<Run> {
    const ALIGNMENTS: [Alignment; 3] = [Alignment::Middle, Alignment::Start, Alignment::End];
    let places = ALIGNMENTS.into_iter().flat_map(|row| ALIGNMENTS.map(|col| [row, col]));
    let mut runs = Vec::new();
    for run in places.flat_map(|place| aligned_runs(size, length, place)) {
        // On a small board, a run in the middle may be the same as a run on an edge or in a corner,
        // so duplicates are skipped.
        if !runs.contains(&run) {
            runs.push(run);
        }
    }
    runs
}

/// Returns a run of `length` stones for each player in each direction that fits. `row` places the
/// runs at the top, middle or bottom of the board, and `col` at the left, middle or right.
fn aligned_runs(
    size: Size,
    length: usize,
    [row, col]: [Alignment; 2],
) -> impl Iterator<Item = Run> {
    let directions = Direction::ALL.into_iter().filter(move |it| it.fits(size, length));
    directions.flat_map(move |direction| {
        let first_coordinate = |alignment, side: usize, step: isize| {
            let room = side - 1 - (length - 1) * step.unsigned_abs();
            match alignment {
                Alignment::Start => 1,
                Alignment::Middle => 1 + room / 2,
                Alignment::End => 1 + room,
            }
        };
        let (down, right) = direction.delta();
        let (top, left) =
            (first_coordinate(row, size.rows(), down), first_coordinate(col, size.cols(), right));
        let from = Point::new(top, if right < 0 { left + length - 1 } else { left });
        Player::BOTH.map(|player| Run { player, from, direction, length })
    })
}
