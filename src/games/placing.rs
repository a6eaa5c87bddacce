//! Judges the boards of m-in-a-row games in a box, and of Harary's game.
//!
//! The rules are those of freestyle. The stone counts must fit alternating turns, only the player
//! who moved last may hold a goal, and one stone must lie in all of that player's goals.

use super::goals::Goals;
use super::judgment::{Goal, Judgment};
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Turn;
use crate::judge::rules::{BoardSummary, GameState, WinningLines};
use crate::judge::ruling::{Reason, Ruling};

/// A run that is longer than the win length holds several overlapping goals. Up to this win length,
/// all of them are listed as evidence. Above it, only the goals at the run's two ends are listed,
/// because the others would lengthen the output and prove nothing more.
const MAX_LENGTH_LISTED_IN_FULL: usize = 64;

/// The goals found so far for one player, and the stones that lie in all of them.
#[derive(Default)]
struct PlayerGoals {
    goals: Vec<Goal>,
    common_stones: Vec<Point>,
}

impl PlayerGoals {
    fn add(&mut self, goal: Goal) {
        if self.goals.is_empty() {
            self.common_stones.clone_from(&goal.points);
        }
        self.common_stones.retain(|point| goal.points.binary_search(point).is_ok());
        self.goals.push(goal);
    }

    fn lines(&self) -> WinningLines {
        match (self.goals.is_empty(), self.common_stones.is_empty()) {
            (true, _) => WinningLines::None,
            (false, false) => WinningLines::CommonMove,
            (false, true) => WinningLines::NoCommonMove,
        }
    }
}

/// Judges `board` in a game with the given `goals`. `line_length` is the win length if the goals
/// are lines, and `None` if they are shapes.
pub(super) fn judge(
    goals: &Goals,
    line_length: Option<usize>,
    first: Turn,
    board: &Board,
) -> Judgment {
    let mut found: [PlayerGoals; 2] = Default::default();
    let decide = |found: &[PlayerGoals; 2]| {
        BoardSummary::of(board, found.each_ref().map(PlayerGoals::lines)).decide(first)
    };
    if decide(&found).is_ok() {
        goals.find(board, |player, pattern, start| {
            if line_length.is_none_or(|length| length <= MAX_LENGTH_LISTED_IN_FULL)
                || !goals.is_inside_run(board, player, pattern, start)
            {
                found[player as usize]
                    .add(Goal { player, points: pattern.points(start).collect() });
            }
            let both_win = found.iter().all(|found| !found.goals.is_empty());
            found.each_ref().map(|found| !both_win && found.lines() != WinningLines::NoCommonMove)
        });
    }
    let state = decide(&found);
    let [x, o] = found;
    let last_moves = if o.goals.is_empty() { x.common_stones } else { o.common_stones };
    let mut evidence = x.goals;
    evidence.extend(o.goals);
    let ruling = match state {
        Ok(GameState::Won(winner)) => Ruling::Won { winner, runs: Vec::new(), last_moves },
        Ok(GameState::Draw) => Ruling::Draw,
        Ok(GameState::InProgress(next)) => Ruling::InProgress { next },
        Err(Reason::NoCommonMove) => {
            let too_long = line_length.and_then(|length| halves_of_long_run(goals, length, board));
            let reason = if too_long.is_some() { Reason::RunTooLong } else { Reason::NoCommonMove };
            evidence = too_long.unwrap_or_else(|| minimal_conflicting_goals(evidence));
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

/// Looks for a line of `2 * length` stones of one player, and returns its two halves as goals. They
/// share no stone, which proves `run-too-long`.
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

/// Reduces `goals`, which have no stone common to all, to a minimal subset that still has none.
fn minimal_conflicting_goals(mut goals: Vec<Goal>) -> Vec<Goal> {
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
