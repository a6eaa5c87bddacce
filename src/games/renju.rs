//! Detects the moves that Renju forbids to Black, the player who starts. The terms are those of the
//! Renju International Federation:
//!
//! ```text
//! four            one more stone makes exactly five             OXXXX.   XX.XX
//! straight four   an unbroken four, with two ways to do that    .XXXX.
//! three           one more stone makes a straight four          .XXX..   .XX.X.
//! ```
//!
//! A three counts only if the stone that turns it into a straight four makes no five and is not
//! itself forbidden. That may depend on further threes, so the definition is recursive.

use arrayvec::ArrayVec;

use super::judgment::{Foul, Goal, Judgment};
use super::steps::{Steps, Unsettled};
use crate::grid::board::{Board, Word};
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::Ruling;
use crate::judge::scan::run_through;

/// A Renju move can be a foul only if the same player has at least this many other stones
/// [`within_reach`] of it, that is, up to four steps away along a row, column or diagonal.
pub(crate) const FEWEST_OTHER_STONES: usize = 4;

/// A move that Renju forbids, with the evidence for the foul.
#[derive(Clone, Debug)]
pub(super) struct ForbiddenMove {
    foul: Foul,
    point: Point,
    black: Player,
    /// The stones of the overlines, fours or threes that make the move a foul.
    lines: Vec<Goal>,
}

/// Returns the judgment for a game that was lost by a foul. `moves` are the forbidden moves that
/// can have been the last move, and the first of them supplies the evidence. Returns `None` if
/// `moves` is empty.
pub(super) fn judgment(moves: &[ForbiddenMove]) -> Option<Judgment> {
    let ForbiddenMove { foul, black, lines, .. } = moves.first()?;
    let last_moves = moves.iter().map(|it| it.point).collect();
    let ruling = Ruling::Won { winner: black.opponent(), runs: Vec::new(), last_moves };
    Some(Judgment { goals: lines.clone(), foul: Some(*foul), ..ruling.into() })
}

/// The result of checking whether a move of Black (the player who starts) is a foul. The check is
/// only for moves that do not make five in a row.
pub(crate) enum FoulCheck {
    /// The move is allowed, and would still be allowed if any white stones were added.
    Allowed,
    /// The move is allowed: it appears to make two threes, but fewer than two of them count. An
    /// added white stone may turn it into a foul.
    FalseDoubleThree,
    /// The move is a foul, and the runs are the evidence. For an overline they are the overlines.
    /// For a double four they are the fives that the fours can become, and for a double three they
    /// are the straight fours that the threes can become.
    Foul(Foul, Vec<Run>),
}

/// Checks whether the stone that `black` has just put on `point` is a foul. The stone must not have
/// made a five.
///
/// `on_run` is called with each run that the check examines, so that the caller can learn which
/// points the result depends on. Any result but [`FoulCheck::Allowed`] depends only on the points
/// of those runs and the points just past their ends.
///
/// The check puts trial stones on the board and removes them again. If `on_run` returns an error,
/// the check stops at once, and may leave trial stones behind.
pub(crate) fn examine<E>(
    board: &mut Board,
    black: Player,
    point: Point,
    on_run: impl FnMut(Run) -> Result<(), E>,
) -> Result<FoulCheck, E> {
    if !may_be_foul(board, black, point) {
        return Ok(FoulCheck::Allowed);
    }
    let mut examiner = Examiner { board, black, on_run };
    let runs = examiner.runs(point)?;
    if let Some((foul, runs)) = examiner.overline_or_double_four(runs)? {
        return Ok(FoulCheck::Foul(foul, runs));
    }
    let check = examiner.start_check(point, runs)?;
    if check.untried.is_empty() {
        return Ok(FoulCheck::Allowed);
    }
    Ok(match examiner.threes_that_count(check)? {
        threes if threes.len() < 2 => FoulCheck::FalseDoubleThree,
        threes => FoulCheck::Foul(Foul::DoubleThree, threes.iter().map(|it| it.run).collect()),
    })
}

/// Checks the stone on `point` like [`examine`], and returns the foul with its evidence, or `None`
/// if the move is allowed.
pub(super) fn forbidden_move<E>(
    board: &mut Board,
    black: Player,
    point: Point,
    on_run: impl FnMut(Run) -> Result<(), E>,
) -> Result<Option<ForbiddenMove>, E> {
    let FoulCheck::Foul(foul, runs) = examine(board, black, point, on_run)? else {
        return Ok(None);
    };
    let line = |run: Run| Goal {
        player: black,
        points: run.points().filter(|&point| board.get(point).is_some()).collect(),
    };
    Ok(Some(ForbiddenMove { foul, point, black, lines: runs.into_iter().map(line).collect() }))
}

/// A cheap test that rules out most moves before the full foul check. Returns false if the stone
/// that `black` has on `point` is certainly no foul.
///
/// Every three and every four lies within five consecutive points that hold at least three black
/// stones and no white one. A foul needs five such points in two of the lines through `point`, or
/// in one line that has at least five black stones. Either way, Black needs five stones or more.
pub(crate) fn may_be_foul(board: &Board, black: Player, point: Point) -> bool {
    let line_score = |line: Word| {
        let (own, white) = (line[black as usize], line[black.opponent() as usize]);
        // `own` has one bit for each of nine points along a line. Bit i of `a`, `b`, `c`, `d` and
        // `e` holds the points i, i + 1, ..., i + 4, so the formulas below test every group of five
        // consecutive points at once.
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|shift| own >> shift);
        let has_three = a & b & c | (a & b | a & c | b & c) & (d | e) | (a | b | c) & d & e;
        let has_white = (0..5).fold(0, |bits, shift| bits | white >> shift);
        u32::from(has_three & !has_white & 0b11111 != 0) * (1 + u32::from(own.count_ones() >= 5))
    };
    board.count(black) >= 5
        && board.lines_through(point).into_iter().map(line_score).sum::<u32>() >= 2
}

/// Returns the empty points of `board` that are forbidden to `black`, in reading order.
pub(super) fn forbidden_points(
    board: &Board,
    black: Player,
    steps: &mut Steps,
) -> Result<Vec<Point>, Unsettled> {
    // A move can be a foul only if another black stone is at most two steps away along a line.
    // `candidates` collects the empty points for which that holds. It is a `Board` only because
    // that makes a convenient set of points.
    let mut candidates = Board::new(board.size());
    for point in board.stones(black).flat_map(nearby).filter(|&point| board.is_free(point)) {
        candidates.put(point, Some(black));
    }
    let mut board = board.clone();
    let mut forbidden = Vec::new();
    for point in candidates.stones(black) {
        board.put(point, Some(black));
        let runs = Direction::ALL.map(|direction| run_through(&board, black, point, direction));
        if !has_five(runs)
            && forbidden_move(&mut board, black, point, |run| steps.spend_on(run))?.is_some()
        {
            forbidden.push(point);
        }
        board.put(point, None);
    }
    Ok(forbidden)
}

/// Returns the points that are up to four steps from `point` along a line, and so can be in a five
/// with it. Some may be off the board.
pub(crate) fn within_reach(point: Point) -> impl Iterator<Item = Point> {
    let steps = || (-4..=4).filter(|&steps| steps != 0);
    Direction::ALL
        .into_iter()
        .flat_map(move |direction| steps().map(move |steps| point.step(direction, steps)))
}

/// Returns the points that are one or two steps from `point` along a line. Some may be off the
/// board.
fn nearby(point: Point) -> impl Iterator<Item = Point> {
    Direction::ALL
        .into_iter()
        .flat_map(move |direction| [-2, -1, 1, 2].map(|steps| point.step(direction, steps)))
}

fn has_five(runs: [Run; 4]) -> bool {
    runs.iter().any(|run| run.length == 5)
}

/// An empty point at the end of a black run, and the longer run that a black stone there would
/// make.
#[derive(Clone, Copy)]
struct Extension {
    point: Point,
    run: Run,
}

/// The state of an unfinished check of whether the stone on `point` makes a double three.
struct DoubleThreeCheck {
    point: Point,
    /// The moves that would turn one of the new stone's threes into a straight four, and that have
    /// not been checked for fouls yet. The last one in the list is checked next.
    untried: ArrayVec<Extension, 8>,
    /// The moves that turn a three into a straight four and have been found to be allowed, at most
    /// one per direction. A three counts toward a double three only if it has such a move.
    allowed: ArrayVec<Extension, 4>,
}

impl DoubleThreeCheck {
    /// Removes the last move from `self.untried`, and records whether Renju allows it. The move
    /// would turn a three into a straight four. If it is allowed, that three counts toward a double
    /// three, and no other move in the same direction needs to be checked.
    fn record_result(&mut self, is_allowed: bool) {
        if let Some(extension) = self.untried.pop().filter(|_| is_allowed) {
            self.untried.retain(|other| other.run.direction != extension.run.direction);
            self.allowed.push(extension);
        }
    }
}

/// The context for checking black moves for fouls. The checks put trial stones on `board`, and
/// report each run that they read to `on_run`.
struct Examiner<'a, F> {
    board: &'a mut Board,
    black: Player,
    on_run: F,
}

impl<E, F: FnMut(Run) -> Result<(), E>> Examiner<'_, F> {
    /// Returns the run of black stones through `point` in `direction`, as if the point held a black
    /// stone. The foul check gets all its runs from this method, which reports each to
    /// `self.on_run`.
    fn run(&mut self, point: Point, direction: Direction) -> Result<Run, E> {
        let run = run_through(self.board, self.black, point, direction);
        (self.on_run)(run).map(|()| run)
    }

    fn runs(&mut self, point: Point) -> Result<[Run; 4], E> {
        let [a, b, c, d] = Direction::ALL.map(|direction| self.run(point, direction));
        Ok([a?, b?, c?, d?])
    }

    /// Returns the moves at either end of `run` that would make it exactly `length` stones long.
    fn extensions(&mut self, run: Run, length: usize) -> Result<ArrayVec<Extension, 2>, E> {
        let mut extensions = ArrayVec::new();
        for point in run.points_past_ends() {
            if self.board.is_free(point) {
                let run = self.run(point, run.direction)?;
                extensions.extend((run.length == length).then_some(Extension { point, run }));
            }
        }
        Ok(extensions)
    }

    /// Returns the overline or double four that a stone makes, if any, given the four `runs`
    /// through it. Unlike a double three, these fouls need no recursion.
    fn overline_or_double_four(&mut self, runs: [Run; 4]) -> Result<Option<(Foul, Vec<Run>)>, E> {
        let overlines: Vec<Run> = runs.into_iter().filter(|run| run.length > 5).collect();
        if !overlines.is_empty() {
            return Ok(Some((Foul::Overline, overlines)));
        }
        let mut fours = ArrayVec::<Run, 8>::new();
        for run in runs {
            // A straight four counts as one four, although two different moves turn it into a five.
            let max_fours = if run.length == 4 { 1 } else { 2 };
            fours.extend(
                self.extensions(run, 5)?.iter().take(max_fours).map(|extension| extension.run),
            );
        }
        Ok((fours.len() > 1).then(|| (Foul::DoubleFour, fours.to_vec())))
    }

    /// Returns whether the move `four`, which makes four in a row, makes a straight four. That is
    /// so if a further stone at either end would make exactly five.
    fn is_straight_four(&mut self, four: Extension) -> Result<bool, E> {
        self.board.put(four.point, Some(self.black));
        let ways_to_five = self.extensions(four.run, 5)?.len();
        self.board.put(four.point, None);
        Ok(ways_to_five == 2)
    }

    /// Starts checking whether the stone on `point` makes a double three, given the four `runs`
    /// through it. The result lists the moves that would turn one of the stone's threes into a
    /// straight four. That list is left empty unless there are threes in at least two directions.
    fn start_check(&mut self, point: Point, runs: [Run; 4]) -> Result<DoubleThreeCheck, E> {
        let mut untried = ArrayVec::<Extension, 8>::new();
        for run in runs {
            for four in self.extensions(run, 4)? {
                untried.extend(self.is_straight_four(four)?.then_some(four));
            }
        }
        if untried.iter().all(|extension| extension.run.direction == untried[0].run.direction) {
            untried.clear();
        }
        untried.reverse();
        Ok(DoubleThreeCheck { point, untried, allowed: ArrayVec::new() })
    }

    /// Finishes the double-three check `check`. A three counts only if an allowed move turns it
    /// into a straight four, and the result holds one such move for each three that counts.
    ///
    /// Deciding whether such a move is allowed may need a nested check, and the nesting can be as
    /// deep as the board has points. So suspended checks are kept in a `Vec` and not on the call
    /// stack.
    fn threes_that_count(
        &mut self,
        mut check: DoubleThreeCheck,
    ) -> Result<ArrayVec<Extension, 4>, E> {
        let mut suspended = Vec::new();
        loop {
            if let Some(&Extension { point, .. }) = check.untried.last() {
                self.board.put(point, Some(self.black));
                let runs = self.runs(point)?;
                if has_five(runs) || self.overline_or_double_four(runs)?.is_some() {
                    self.board.put(point, None);
                    check.record_result(false);
                } else {
                    suspended.push(std::mem::replace(&mut check, self.start_check(point, runs)?));
                }
            } else if let Some(outer_check) = suspended.pop() {
                let finished = std::mem::replace(&mut check, outer_check);
                self.board.put(finished.point, None);
                check.record_result(finished.allowed.len() < 2);
            } else {
                return Ok(check.allowed);
            }
        }
    }
}
