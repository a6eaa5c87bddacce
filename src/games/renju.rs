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
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::ruling::Ruling;
use crate::judge::scan::run_through;

/// A move that Renju forbids.
#[derive(Clone, Debug)]
pub(super) struct ForbiddenMove {
    foul: Foul,
    point: Point,
    black: Player,
    /// The stones of its overlines, fours or threes.
    lines: Vec<Goal>,
}

impl ForbiddenMove {
    /// The judgment of a game that this move has ended.
    pub(super) fn judgment(&self) -> Judgment {
        let (winner, last_moves) = (self.black.opponent(), vec![self.point]);
        let ruling = Ruling::Won { winner, runs: Vec::new(), last_moves };
        Judgment { goals: self.lines.clone(), foul: Some(self.foul), ..ruling.into() }
    }
}

/// Judges the stone that `black` has just put on `point`, which made no five. The board ends as
/// it began.
pub(super) fn forbidden_move(
    board: &mut Board,
    black: Player,
    point: Point,
) -> Option<ForbiddenMove> {
    let mut stones = Stones { board, black };
    let (foul, runs) = stones.plain_foul(point).or_else(|| {
        let threes = stones.real_threes(point);
        (threes.len() > 1).then(|| (Foul::DoubleThree, threes.iter().map(|it| it.run).collect()))
    })?;
    let line = |run: Run| Goal {
        player: black,
        points: run.points().filter(|&point| board.get(point).is_some()).collect(),
    };
    Some(ForbiddenMove { foul, point, black, lines: runs.into_iter().map(line).collect() })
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
    open: Vec<Growth>,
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

struct Stones<'a> {
    board: &'a mut Board,
    black: Player,
}

impl Stones<'_> {
    /// The runs through `point`, as if it held a stone.
    fn runs(&self, point: Point) -> [Run; 4] {
        Direction::ALL.map(|direction| run_through(self.board, self.black, point, direction))
    }

    /// The stones that would make `run` exactly `length` long.
    fn growths(&self, run: Run, length: usize) -> impl Iterator<Item = Growth> {
        let is_free =
            |&point: &Point| self.board.size().contains(point) && self.board.get(point).is_none();
        let grown = move |point| Growth {
            point,
            run: run_through(self.board, self.black, point, run.direction),
        };
        run.beyond()
            .into_iter()
            .filter(is_free)
            .map(grown)
            .filter(move |it| it.run.length == length)
    }

    /// An overline or a double four, which need no look ahead.
    fn plain_foul(&self, point: Point) -> Option<(Foul, Vec<Run>)> {
        let runs = self.runs(point).into_iter();
        let overlines: Vec<Run> = runs.clone().filter(|run| run.length > 5).collect();
        if !overlines.is_empty() {
            return Some((Foul::Overline, overlines));
        }
        // A straight four is one four, though it has two ways to five.
        let fours = |run: Run| self.growths(run, 5).take(if run.length == 4 { 1 } else { 2 });
        let fours: Vec<Run> = runs.flat_map(fours).map(|growth| growth.run).collect();
        (fours.len() > 1).then_some((Foul::DoubleFour, fours))
    }

    fn is_straight(&mut self, four: Growth) -> bool {
        self.board.put(four.point, Some(self.black));
        let ways_to_five = self.growths(four.run, 5).count();
        self.board.put(four.point, None);
        ways_to_five == 2
    }

    fn trial(&mut self, point: Point) -> Trial {
        let fours = self.runs(point).into_iter().flat_map(|run| self.growths(run, 4));
        let mut open: Vec<Growth> = fours.collect();
        open.retain(|&four| self.is_straight(four));
        if open.iter().all(|growth| growth.run.direction == open[0].run.direction) {
            open.clear();
        }
        open.reverse();
        Trial { point, open, real: ArrayVec::new() }
    }

    /// The threes that count, if there may be two. Each trial puts a stone down and may wait for
    /// another, as deep as the board has points, so they wait in a list and not on the stack.
    fn real_threes(&mut self, point: Point) -> ArrayVec<Growth, 4> {
        let (mut trial, mut waiting) = (self.trial(point), Vec::new());
        loop {
            if let Some(&Growth { point, .. }) = trial.open.last() {
                self.board.put(point, Some(self.black));
                let makes_five = self.runs(point).iter().any(|run| run.length == 5);
                if makes_five || self.plain_foul(point).is_some() {
                    self.board.put(point, None);
                    trial.answer(false);
                } else {
                    waiting.push(std::mem::replace(&mut trial, self.trial(point)));
                }
            } else if let Some(asker) = waiting.pop() {
                let done = std::mem::replace(&mut trial, asker);
                self.board.put(done.point, None);
                trial.answer(done.real.len() < 2);
            } else {
                return trial.real;
            }
        }
    }
}
