//! The moves that Renju forbids to Black, in the terms of the Renju International Federation.
//!
//! ```text
//! four            one more stone makes exactly five             OXXXX.   XX.XX
//! straight four   an unbroken four, with two ways to do that    .XXXX.
//! three           one more stone makes a straight four          .XXX..   .XX.X.
//! ```
//!
//! A three counts only if that stone makes no five and is not itself forbidden, which may turn on
//! further threes.

use arrayvec::ArrayVec;

use super::judgment::{Foul, Goal, Judgment};
use super::steps::{Steps, Unsettled};
use crate::grid::board::{Board, Word};
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::Ruling;
use crate::judge::scan::run_through;

/// A foul has at least so many other black stones on the points that are [`within_reach`] of it.
pub(crate) const FEWEST_OTHER_STONES: usize = 4;

/// A move that Renju forbids.
#[derive(Clone, Debug)]
pub(super) struct ForbiddenMove {
    foul: Foul,
    point: Point,
    black: Player,
    /// The stones of its overlines, fours or threes.
    lines: Vec<Goal>,
}

/// The judgment of a game that any one of `moves` can have ended, if there is one. It shows the lines
/// of the first.
pub(super) fn judgment(moves: &[ForbiddenMove]) -> Option<Judgment> {
    let ForbiddenMove { foul, black, lines, .. } = moves.first()?;
    let last_moves = moves.iter().map(|it| it.point).collect();
    let ruling = Ruling::Won { winner: black.opponent(), runs: Vec::new(), last_moves };
    Some(Judgment { goals: lines.clone(), foul: Some(*foul), ..ruling.into() })
}

/// What a stone of Black's that makes no five comes to.
pub(crate) enum Examination {
    /// It is allowed, and would be with any further white stones.
    Plain,
    /// It is allowed, though it has two threes by their look. A further white stone may change that.
    FalseDoubleThree,
    /// With the runs that make it one.
    Foul(Foul, Vec<Run>),
}

/// Examines the stone that `black` has just put on `point`, which made no five.
///
/// `see` is shown each run that is looked at. Unless the result is plain, it depends only on the points of
/// those runs and on the points just past their ends. The board ends as it began, unless `see` stops the
/// work with an error.
pub(crate) fn examine<E>(
    board: &mut Board,
    black: Player,
    point: Point,
    see: impl FnMut(Run) -> Result<(), E>,
) -> Result<Examination, E> {
    if !may_be_foul(board, black, point) {
        return Ok(Examination::Plain);
    }
    let mut examiner = Examiner { board, black, see };
    let runs = examiner.runs(point)?;
    if let Some((foul, runs)) = examiner.plain_foul(runs)? {
        return Ok(Examination::Foul(foul, runs));
    }
    let trial = examiner.trial(point, runs)?;
    if trial.open.is_empty() {
        return Ok(Examination::Plain);
    }
    Ok(match examiner.real_threes(trial)? {
        threes if threes.len() < 2 => Examination::FalseDoubleThree,
        threes => Examination::Foul(Foul::DoubleThree, threes.iter().map(|it| it.run).collect()),
    })
}

/// As [`examine`], with the evidence for a foul.
pub(super) fn forbidden_move<E>(
    board: &mut Board,
    black: Player,
    point: Point,
    see: impl FnMut(Run) -> Result<(), E>,
) -> Result<Option<ForbiddenMove>, E> {
    let Examination::Foul(foul, runs) = examine(board, black, point, see)? else { return Ok(None) };
    let line = |run: Run| Goal {
        player: black,
        points: run.points().filter(|&point| board.get(point).is_some()).collect(),
    };
    Ok(Some(ForbiddenMove { foul, point, black, lines: runs.into_iter().map(line).collect() }))
}

/// A quick test that lets most moves pass. Each three and each four lies in five points in a line that
/// hold three black stones and no white one. A foul needs two such lines, or five stones in one, so it
/// takes five black stones at least.
pub(crate) fn may_be_foul(board: &Board, black: Player, point: Point) -> bool {
    let weight = |line: Word| {
        let (own, white) = (line[black as usize], line[black.opponent() as usize]);
        // In each of these, a bit stands for the five points from that place on.
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|shift| own >> shift);
        let has_three = a & b & c | (a & b | a & c | b & c) & (d | e) | (a | b | c) & d & e;
        let has_white = (0..5).fold(0, |bits, shift| bits | white >> shift);
        u32::from(has_three & !has_white & 0b11111 != 0) * (1 + u32::from(own.count_ones() >= 5))
    };
    board.count(black) >= 5 && board.lines_through(point).into_iter().map(weight).sum::<u32>() >= 2
}

/// The free points of `board` that are forbidden to `black`, in reading order.
pub(super) fn forbidden_points(
    board: &Board,
    black: Player,
    steps: &mut Steps,
) -> Result<Vec<Point>, Unsettled> {
    // Each foul has a black stone nearby. This board is only the set of such points.
    let mut candidates = Board::new(board.size());
    for point in board.stones(black).flat_map(nearby).filter(|&point| board.is_free(point)) {
        candidates.put(point, Some(black));
    }
    let (mut board, mut forbidden) = (board.clone(), Vec::new());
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

/// The points that can be in one line of five with `point`. They may be off the board.
pub(crate) fn within_reach(point: Point) -> impl Iterator<Item = Point> {
    let steps = || (-4..=4).filter(|&steps| steps != 0);
    Direction::ALL.into_iter().flat_map(move |way| steps().map(move |steps| point.step(way, steps)))
}

/// The points that are one or two steps from `point` along a line. They may be off the board.
fn nearby(point: Point) -> impl Iterator<Item = Point> {
    Direction::ALL
        .into_iter()
        .flat_map(move |way| [-2, -1, 1, 2].map(|steps| point.step(way, steps)))
}

fn has_five(runs: [Run; 4]) -> bool {
    runs.iter().any(|run| run.length == 5)
}

/// A free point, and the run that a stone there would make.
#[derive(Clone, Copy)]
struct Growth {
    point: Point,
    run: Run,
}

/// The question whether the stone on `point` makes a double three.
struct Trial {
    point: Point,
    /// The ways to a straight four that are still to be tried, from the last.
    open: ArrayVec<Growth, 8>,
    /// Those found allowed, one a direction.
    real: ArrayVec<Growth, 4>,
}

impl Trial {
    fn answer(&mut self, is_allowed: bool) {
        if let Some(growth) = self.open.pop().filter(|_| is_allowed) {
            self.open.retain(|other| other.run.direction != growth.run.direction);
            self.real.push(growth);
        }
    }
}

/// Looks for fouls among Black's stones, and puts more down for a trial.
struct Examiner<'a, F> {
    board: &'a mut Board,
    black: Player,
    see: F,
}

impl<E, F: FnMut(Run) -> Result<(), E>> Examiner<'_, F> {
    /// The run through `point`, as if it held a stone. Every look at the board goes through here.
    fn run(&mut self, point: Point, direction: Direction) -> Result<Run, E> {
        let run = run_through(self.board, self.black, point, direction);
        (self.see)(run).map(|()| run)
    }

    fn runs(&mut self, point: Point) -> Result<[Run; 4], E> {
        let [a, b, c, d] = Direction::ALL.map(|direction| self.run(point, direction));
        Ok([a?, b?, c?, d?])
    }

    /// The stones that would make `run` exactly `length` long.
    fn growths(&mut self, run: Run, length: usize) -> Result<ArrayVec<Growth, 2>, E> {
        let mut growths = ArrayVec::new();
        for point in run.beyond() {
            if self.board.is_free(point) {
                let run = self.run(point, run.direction)?;
                growths.extend((run.length == length).then_some(Growth { point, run }));
            }
        }
        Ok(growths)
    }

    /// An overline or a double four among the `runs` through a stone. These need no look ahead.
    fn plain_foul(&mut self, runs: [Run; 4]) -> Result<Option<(Foul, Vec<Run>)>, E> {
        let overlines: Vec<Run> = runs.into_iter().filter(|run| run.length > 5).collect();
        if !overlines.is_empty() {
            return Ok(Some((Foul::Overline, overlines)));
        }
        let mut fours = ArrayVec::<Run, 8>::new();
        for run in runs {
            // A straight four is one four, though it has two ways to five.
            let most = if run.length == 4 { 1 } else { 2 };
            fours.extend(self.growths(run, 5)?.iter().take(most).map(|growth| growth.run));
        }
        Ok((fours.len() > 1).then(|| (Foul::DoubleFour, fours.to_vec())))
    }

    fn is_straight(&mut self, four: Growth) -> Result<bool, E> {
        self.board.put(four.point, Some(self.black));
        let ways_to_five = self.growths(four.run, 5)?.len();
        self.board.put(four.point, None);
        Ok(ways_to_five == 2)
    }

    /// Starts a trial of the stone on `point`, through which these `runs` pass.
    fn trial(&mut self, point: Point, runs: [Run; 4]) -> Result<Trial, E> {
        let mut open = ArrayVec::<Growth, 8>::new();
        for run in runs {
            for four in self.growths(run, 4)? {
                open.extend(self.is_straight(four)?.then_some(four));
            }
        }
        if open.iter().all(|growth| growth.run.direction == open[0].run.direction) {
            open.clear();
        }
        open.reverse();
        Ok(Trial { point, open, real: ArrayVec::new() })
    }

    /// The threes that count, if there may be two. Each trial puts a stone down and may wait for
    /// another, as deep as the board has points, so they wait in a list and not on the stack.
    fn real_threes(&mut self, mut trial: Trial) -> Result<ArrayVec<Growth, 4>, E> {
        let mut waiting = Vec::new();
        loop {
            if let Some(&Growth { point, .. }) = trial.open.last() {
                self.board.put(point, Some(self.black));
                let runs = self.runs(point)?;
                if has_five(runs) || self.plain_foul(runs)?.is_some() {
                    self.board.put(point, None);
                    trial.answer(false);
                } else {
                    waiting.push(std::mem::replace(&mut trial, self.trial(point, runs)?));
                }
            } else if let Some(asker) = waiting.pop() {
                let done = std::mem::replace(&mut trial, asker);
                self.board.put(done.point, None);
                trial.answer(done.real.len() < 2);
            } else {
                return Ok(trial.real);
            }
        }
    }
}
