//! Judges a board as a puzzle (`--as-is`): the stones are taken as they stand, and no game has to
//! reach them.

use std::ops::ControlFlow;

use super::goals::Goals;
use super::gravity;
use super::judgment::{Goal, Judgment};
use super::rule::Arrival;
use super::winning_runs::WinningRuns;
use crate::grid::board::Board;
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;
use crate::judge::rules::{BoardSummary, GameState, WinningLines};
use crate::judge::ruling::{Reason, Ruling};
use crate::judge::scan::Scanner;

/// The most winning runs or goals of one player that are kept as evidence. A board may hold
/// millions.
const MAX_LISTED: usize = 100;

/// Judges a flat m-in-a-row board as a puzzle.
pub(super) fn judge_runs(board: &Board, winning_runs: WinningRuns, first: Turn) -> Judgment {
    let mut wins = WinsByPlayer::<Run>::default();
    let mut record_if_winning = |run: Run| {
        if winning_runs.wins(board, run) {
            wins.add(run.player, run);
        }
        if wins.both_have_won() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let _ = if winning_runs.length == 1 && winning_runs.must_be_exact(Player::X) {
        // If the rule demands exactly 1 in a row, a stone wins when there is some direction in
        // which it has no neighbour of its own colour. `Scanner::find_runs` misses such a stone if
        // it has a neighbour in another direction, so check each stone directly.
        Player::BOTH.into_iter().try_for_each(|player| {
            let stones = board.stones(player);
            stones
                .flat_map(|point| winning_runs.through(board, player, point))
                .try_for_each(&mut record_if_winning)
        })
    } else {
        Scanner::default().find_runs(board, winning_runs.length, &mut record_if_winning)
    };
    let has_gravity = winning_runs.rule.arrival() == Arrival::Dropped;
    if has_gravity && !wins.both_have_won() && board.floating_stones().next().is_some() {
        return gravity::judgment_of_floating_stones(board);
    }
    let (has_won, runs) = wins.finish();
    ruling(board, has_won, runs, first).into()
}

/// Judges a puzzle in a box, in Harary's game or in morris. In these games the evidence for a win
/// is a list of goals, not of runs.
pub(super) fn judge_goals(board: &Board, goals: &Goals, first: Turn) -> Judgment {
    let mut wins = WinsByPlayer::<Goal>::default();
    goals.find(board, |player, pattern, start| {
        wins.add(player, Goal { player, points: pattern.points(start).collect() });
        wins.0.each_ref().map(|goals| !wins.both_have_won() && goals.len() < MAX_LISTED)
    });
    let (has_won, goals) = wins.finish();
    Judgment { goals, ..ruling(board, has_won, Vec::new(), first).into() }
}

/// Returns the ruling on a puzzle. `has_won` says for each player whether the board holds a winning
/// run or goal of that player.
fn ruling(board: &Board, has_won: [bool; 2], runs: Vec<Run>, first: Turn) -> Ruling {
    let won = |winner, runs| Ruling::Won { winner, runs, last_moves: Vec::new() };
    match has_won {
        [true, true] => Ruling::Impossible { reason: Reason::BothWin, runs },
        [true, false] => won(Player::X, runs),
        [false, true] => won(Player::O, runs),
        [false, false] if board.total() == board.size().cells() => Ruling::Draw,
        [false, false] => match BoardSummary::of(board, [WinningLines::None; 2]).decide(first) {
            Ok(GameState::InProgress(next)) => Ruling::InProgress { next },
            // The numbers of X's and O's stones cannot come from alternating turns, so they do not
            // tell who moves next.
            _ => Ruling::InProgress { next: Turn::Either },
        },
    }
}

/// The winning runs or goals found so far for each player, at most [`MAX_LISTED`] each.
struct WinsByPlayer<T>([Vec<T>; 2]);

impl<T> Default for WinsByPlayer<T> {
    fn default() -> Self {
        Self([Vec::new(), Vec::new()])
    }
}

impl<T: Ord> WinsByPlayer<T> {
    fn add(&mut self, player: Player, item: T) {
        let items = &mut self.0[player as usize];
        if items.len() < MAX_LISTED {
            items.push(item);
        }
    }

    fn both_have_won(&self) -> bool {
        self.0.iter().all(|items| !items.is_empty())
    }

    /// Returns whether each player has won, and a sorted list of the winning runs or goals. If both
    /// players have won, the list has only one item for each.
    fn finish(self) -> ([bool; 2], Vec<T>) {
        let has_won = self.0.each_ref().map(|items| !items.is_empty());
        let max_per_player = if self.both_have_won() { 1 } else { MAX_LISTED };
        let mut evidence: Vec<T> =
            self.0.into_iter().flat_map(|items| items.into_iter().take(max_per_player)).collect();
        evidence.sort_unstable();
        (has_won, evidence)
    }
}
