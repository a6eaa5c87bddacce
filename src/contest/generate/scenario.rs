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
    /// The `loser` plays `stones` in order, which almost form a winning run, and then the opponent
    /// wins. `blocker` is a stone of the opponent that interrupts the loser's line.
    NearMiss { loser: Player, stones: Vec<Point>, blocker: Option<Point> },
    /// The board fills, and nobody wins.
    Draw,
    /// The move that fills the board wins.
    WinOnLastCell,
    /// The given player wins on a random board with any number of other stones.
    RandomWin(Player),
}

/// Returns wins in each direction, placed in the middle, on each edge and in each corner. Every
/// stone of each run is the winning move in one scenario.
pub(super) fn wins(size: Size, m: usize) -> Vec<Scenario> {
    let runs = runs_at_all_alignments(size, m).into_iter();
    runs.flat_map(|run| run.points().map(move |last| Scenario::Win { run, last, is_closed: false }))
        .collect()
}

/// Returns wins by more than `m` in a row, of each length that a single move can complete.
pub(super) fn overlines(size: Size, m: usize) -> Vec<Scenario> {
    let runs = (m + 1..2 * m).flat_map(|length| runs_in_the_middle(size, length));
    runs.map(|run| won_in_the_middle(run, false)).collect()
}

/// Returns a win in every row, column and diagonal that is long enough, as well as wins whose run
/// is blocked at both ends.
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

/// Returns scenarios in which the loser's `m` stones would form a line if the board wrapped around
/// at an edge, for each way of splitting the stones across the edge.
pub(super) fn wrapped_lines(size: Size, m: usize) -> Vec<Scenario> {
    let (rows, cols) = (size.rows() as isize, size.cols() as isize);
    let mut lines = Vec::new();
    for direction in Direction::ALL {
        let (down, right) = direction.delta();
        // An exit is the zero-based row and column of a line's first point off the board: below the
        // board, beside it, or past a corner.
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
    // Programs usually scan outwards from the latest move, so each line is played once in each
    // direction.
    let both_ways = lines.into_iter().flat_map(|line| [line.iter().rev().copied().collect(), line]);
    // Each line appears twice in a row, once in each order. Cycling through three losers instead of
    // two gives both players lines in both orders.
    let losers = [Player::X, Player::O, Player::O].into_iter().cycle();
    both_ways.zip(losers).map(|(stones, loser)| near_miss(loser, stones, None)).collect()
}

/// Returns scenarios in which the loser's line is one stone short of winning, because it is too
/// short, has a gap, is blocked or is bent.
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
        // The stone at the bend is played last. A program that does not reset its count between
        // directions then adds up both parts of the line.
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
        // On a small board, different alignments can give the same run.
        if !runs.contains(&run) {
            runs.push(run);
        }
    }
    runs
}

/// Returns a run for each player in each direction that fits, aligned vertically by `row` and
/// horizontally by `col`.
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
