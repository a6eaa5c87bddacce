//! Judges a board whose stones are taken as they stand, as in a puzzle. No game need reach it.

use std::ops::ControlFlow;

use super::goals::Goals;
use super::gravity;
use super::judgment::{Goal, Judgment};
use super::rule::Arrival;
use super::winning_runs::WinningRuns;
use crate::grid::board::Board;
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;
use crate::judge::rules::{Facts, Lines, Standing};
use crate::judge::ruling::{Reason, Ruling};
use crate::judge::scan::Scanner;

/// So many of a winner's runs or goals are kept as evidence. A board may hold millions.
const MAX_LISTED: usize = 100;

/// Judges a flat board of m in a row.
pub(super) fn judge_runs(board: &Board, winning_runs: WinningRuns, first: Turn) -> Judgment {
    let mut held = Held::<Run>::default();
    let mut hold = |run: Run| {
        if winning_runs.wins(board, run) {
            held.add(run.player, run);
        }
        if held.is_by_both() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let _ = if winning_runs.length == 1 && winning_runs.must_be_exact(Player::X) {
        // A stone may be alone in one direction, and have a neighbour in another. The scanner reports only the
        // longer run then, so each stone is asked about instead.
        Player::BOTH.into_iter().try_for_each(|player| {
            let stones = board.stones(player);
            stones
                .flat_map(|point| winning_runs.through(board, player, point))
                .try_for_each(&mut hold)
        })
    } else {
        Scanner::default().find_runs(board, winning_runs.length, &mut hold)
    };
    let has_gravity = winning_runs.rule.arrival() == Arrival::Dropped;
    if has_gravity && !held.is_by_both() && board.floating_stones().next().is_some() {
        return gravity::judgment_of_floating_stones(board);
    }
    let (holders, runs) = held.finish();
    ruling(board, holders, runs, first).into()
}

/// Judges a board of any other game.
pub(super) fn judge_goals(board: &Board, goals: &Goals, first: Turn) -> Judgment {
    let mut held = Held::<Goal>::default();
    goals.find(board, |player, pattern, start| {
        held.add(player, Goal { player, points: pattern.points(start).collect() });
        held.0.each_ref().map(|goals| !held.is_by_both() && goals.len() < MAX_LISTED)
    });
    let (holders, goals) = held.finish();
    Judgment { goals, ..ruling(board, holders, Vec::new(), first).into() }
}

/// `holders` says for each player whether it holds a winning run or a goal.
fn ruling(board: &Board, holders: [bool; 2], runs: Vec<Run>, first: Turn) -> Ruling {
    let won = |winner, runs| Ruling::Won { winner, runs, last_moves: Vec::new() };
    match holders {
        [true, true] => Ruling::Impossible { reason: Reason::BothWin, runs },
        [true, false] => won(Player::X, runs),
        [false, true] => won(Player::O, runs),
        [false, false] if board.total() == board.size().cells() => Ruling::Draw,
        [false, false] => match Facts::of(board, [Lines::None; 2]).decide(first) {
            Ok(Standing::InProgress(next)) => Ruling::InProgress { next },
            // The counts do not fit, so they do not tell who moves.
            _ => Ruling::InProgress { next: Turn::Either },
        },
    }
}

/// The runs or the goals that each player holds.
struct Held<T>([Vec<T>; 2]);

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self([Vec::new(), Vec::new()])
    }
}

impl<T: Ord> Held<T> {
    fn add(&mut self, player: Player, item: T) {
        let items = &mut self.0[player as usize];
        if items.len() < MAX_LISTED {
            items.push(item);
        }
    }

    fn is_by_both(&self) -> bool {
        self.0.iter().all(|items| !items.is_empty())
    }

    /// Whether each player holds any, and the evidence in order. If both do, one of each is enough.
    fn finish(self) -> ([bool; 2], Vec<T>) {
        let holders = self.0.each_ref().map(|items| !items.is_empty());
        let most = if self.is_by_both() { 1 } else { MAX_LISTED };
        let mut evidence: Vec<T> =
            self.0.into_iter().flat_map(|items| items.into_iter().take(most)).collect();
        evidence.sort_unstable();
        (holders, evidence)
    }
}
