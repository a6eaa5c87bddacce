//! Judges a board of a game in which stones are only ever added, whatever its goals.
//!
//! The rules are the flat judge's: the counts fit, only the side that moved last holds a goal, and
//! one stone lies in all of its goals.

use super::goals::Goals;
use super::judgment::{Goal, Judgment};
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Turn;
use crate::judge::rules::{Facts, Lines, Standing};
use crate::judge::ruling::{Reason, Ruling};

/// Of longer lines, only those at the ends of a run are evidence. The others add nothing but bulk.
const LONGEST_LISTED: usize = 64;

/// One player's goals so far, and the stones that lie in all of them.
#[derive(Default)]
struct Held {
    goals: Vec<Goal>,
    common: Vec<Point>,
}

impl Held {
    fn add(&mut self, goal: Goal) {
        if self.goals.is_empty() {
            self.common.clone_from(&goal.points);
        }
        self.common.retain(|point| goal.points.binary_search(point).is_ok());
        self.goals.push(goal);
    }

    fn lines(&self) -> Lines {
        match (self.goals.is_empty(), self.common.is_empty()) {
            (true, _) => Lines::None,
            (false, false) => Lines::Joined,
            (false, true) => Lines::Apart,
        }
    }
}

/// `line_length` is the length of the goals, if they are lines.
pub(super) fn judge(
    goals: &Goals,
    line_length: Option<usize>,
    first: Turn,
    board: &Board,
) -> Judgment {
    let mut held: [Held; 2] = Default::default();
    let decide =
        |held: &[Held; 2]| Facts::of(board, held.each_ref().map(Held::lines)).decide(first);
    if decide(&held).is_ok() {
        goals.find(board, |player, pattern, start| {
            if line_length.is_none_or(|length| length <= LONGEST_LISTED)
                || !goals.is_inside_run(board, player, pattern, start)
            {
                held[player as usize].add(Goal { player, points: pattern.points(start).collect() });
            }
            let both_win = held.iter().all(|held| !held.goals.is_empty());
            held.each_ref().map(|held| !both_win && held.lines() != Lines::Apart)
        });
    }
    let standing = decide(&held);
    let [x, o] = held;
    let (mut evidence, last_moves) =
        (x.goals, if o.goals.is_empty() { x.common } else { o.common });
    evidence.extend(o.goals);
    let ruling = match standing {
        Ok(Standing::Won(winner)) => Ruling::Won { winner, runs: Vec::new(), last_moves },
        Ok(Standing::Draw) => Ruling::Draw,
        Ok(Standing::InProgress(next)) => Ruling::InProgress { next },
        Err(Reason::NoCommonMove) => {
            let too_long = line_length.and_then(|length| halves_of_long_run(goals, length, board));
            let reason = if too_long.is_some() { Reason::RunTooLong } else { Reason::NoCommonMove };
            evidence = too_long.unwrap_or_else(|| fewest_apart(evidence));
            Ruling::Impossible { reason, runs: Vec::new() }
        }
        Err(reason) => {
            evidence.dedup_by_key(|goal| goal.player);
            Ruling::Impossible { reason, runs: Vec::new() }
        }
    };
    evidence.sort_unstable();
    Judgment { goals: evidence, ..ruling.into() }
}

/// The two goals of a line of twice `length`, if there is one.
fn halves_of_long_run(goals: &Goals, length: usize, board: &Board) -> Option<Vec<Goal>> {
    goals.sides.lengths().find(|&side| side >= 2 * length)?;
    let mut halves = None;
    Goals::lines(goals.sides, 2 * length).find(board, |player, pattern, start| {
        let points: Vec<Point> = pattern.points(start).collect();
        halves = Some(
            points.chunks(length).map(|half| Goal { player, points: half.to_vec() }).collect(),
        );
        [false; 2]
    });
    halves
}

/// Cuts `goals` that share no stone down to some that share none, and would with any one less.
fn fewest_apart(mut goals: Vec<Goal>) -> Vec<Goal> {
    for index in (0..goals.len()).rev() {
        let mut others =
            goals.iter().enumerate().filter(|&(at, _)| at != index).map(|(_, goal)| goal);
        let Some(first) = others.next() else { break };
        let is_common = |point| others.clone().all(|goal| goal.points.binary_search(point).is_ok());
        if !first.points.iter().any(is_common) {
            goals.remove(index);
        }
    }
    goals
}
