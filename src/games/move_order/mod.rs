//! Judges a board under the rules in which the order of the moves matters: gravity, standard, caro
//! and Renju. `docs/rules.md` shows why this is exact.
//!
//! The cheap reasons come first. A board that passes them is legal if all of its moves can be taken
//! back. This file finds the move that ended the game, and `search` takes back the others. It asks
//! `columns` or `lines` which stones can be lifted.

mod columns;
mod lines;
mod ranking;
mod search;

use super::gravity;
use super::judgment::{DeadEnd, Judgment, Obstacle};
use super::renju;
use super::rule::Arrival;
use super::steps::{Steps, Unsettled};
use super::winning_runs::WinningRuns;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;
use crate::judge::rules::Rules;
use crate::judge::ruling::{Reason, Ruling};
use search::{Path, Search};

/// A judgment, with the game that bears it out.
pub(super) struct Finding {
    pub(super) judgment: Judgment,
    path: Path,
}

impl Finding {
    /// The moves of one game that reaches `board`, unless it is impossible.
    pub(super) fn moves(&self, board: &Board) -> Option<Vec<Point>> {
        let is_legal = !matches!(self.judgment.ruling, Ruling::Impossible { .. });
        is_legal.then(|| self.path.iter().rev().map(|&bit| board.point(bit)).collect())
    }

    /// For an impossible board, how near it came to being legal. `Reason` lists its variants in
    /// the order in which they are tried.
    fn progress(&self) -> Option<(Reason, usize)> {
        let Ruling::Impossible { reason, .. } = self.judgment.ruling else { return None };
        Some((reason, self.path.len()))
    }
}

/// Judges `board` for each starter that `first` allows, whichever one `winning_runs` names.
#[inline]
pub(super) fn judge(
    board: &Board,
    winning_runs: WinningRuns,
    first: Turn,
    steps: &mut Steps,
) -> Result<Finding, Unsettled> {
    let mut started_by = |starter| {
        let winning_runs = WinningRuns { starter, ..winning_runs };
        Question { board, winning_runs, search: Search::new(steps), longest: Path::new() }.answer()
    };
    match first {
        Turn::X => started_by(Player::X),
        Turn::O => started_by(Player::O),
        Turn::Either => Ok(for_either_starter(started_by(Player::X)?, started_by(Player::O)?)),
    }
}

/// Joins what was found for games that X starts and for games that O starts.
fn for_either_starter(mut x_first: Finding, o_first: Finding) -> Finding {
    match (x_first.progress(), o_first.progress()) {
        (None, None) => {
            if let Ruling::InProgress { next } = &mut x_first.judgment.ruling {
                *next = Turn::Either;
            }
            x_first
        }
        (None, Some(_)) => x_first,
        (Some(x_progress), Some(o_progress)) if x_progress >= o_progress => x_first,
        (Some(_), _) => o_first,
    }
}

/// The question whether a game with one given starter reaches a board.
struct Question<'a> {
    board: &'a Board,
    winning_runs: WinningRuns,
    search: Search<'a>,
    /// The most moves that have been taken back so far. Once they are all, it is a whole game.
    longest: Path,
}

impl Question<'_> {
    fn answer(mut self) -> Result<Finding, Unsettled> {
        let (board, winning_runs) = (self.board, self.winning_runs);
        let rules = Rules::of_length(winning_runs.length).with_first(winning_runs.starter.into());
        let ruling = rules.judge_by(board, |run| winning_runs.wins(board, run));
        let judgment = match ruling {
            Ruling::Impossible { .. } => ruling.into(),
            _ if self.has_gravity() && board.floating_stones().next().is_some() => {
                gravity::judgment_of_floating_stones(board)
            }
            Ruling::Won { winner, runs, last_moves } => self.judge_win(winner, runs, last_moves)?,
            _ if self.reaches_unfinished(None)? => ruling.into(),
            _ => self.judge_foul()?,
        };
        Ok(Finding { judgment, path: self.longest })
    }

    fn has_gravity(&self) -> bool {
        self.winning_runs.rule.arrival() == Arrival::Dropped
    }

    /// Who moved last, as the counts tell.
    fn last_mover(&self) -> Player {
        let starter = self.winning_runs.starter;
        if self.board.lead() == 0 { starter.opponent() } else { starter }
    }

    /// Judges a board whose winning `runs` all pass through each of `last_moves`.
    fn judge_win(
        &mut self,
        winner: Player,
        runs: Vec<Run>,
        mut last_moves: Vec<Point>,
    ) -> Result<Judgment, Unsettled> {
        for index in (0..last_moves.len()).rev() {
            if !self.reaches_unfinished(Some(last_moves[index]))? {
                last_moves.remove(index);
            }
        }
        Ok(match last_moves.is_empty() {
            true => self.no_move_order(runs),
            false => Ruling::Won { winner, runs, last_moves }.into(),
        })
    }

    /// Judges a board without a winning run, which only a game that ends in a foul can still reach.
    fn judge_foul(&mut self) -> Result<Judgment, Unsettled> {
        let (black, mut fouls) = (self.winning_runs.starter, Vec::new());
        if !self.winning_runs.rule.has_fouls() {
            return Ok(self.no_move_order(Vec::new()));
        }
        if self.last_mover() == black {
            let mut board = self.board.clone();
            for stone in self.board.stones(black) {
                let spend = |run| self.search.steps.spend_on(run);
                if let Some(foul) = renju::forbidden_move(&mut board, black, stone, spend)?
                    && self.reaches_unfinished(Some(stone))?
                {
                    fouls.push(foul);
                }
            }
        }
        Ok(renju::judgment(&fouls).unwrap_or_else(|| self.no_move_order(Vec::new())))
    }

    /// Whether a game that is not over reaches the board as it was before the move `last`, or else
    /// as it is.
    fn reaches_unfinished(&mut self, last: Option<Point>) -> Result<bool, Unsettled> {
        let mover = if last.is_some() { self.last_mover().opponent() } else { self.last_mover() };
        let path = match self.has_gravity() {
            true => columns::take_back(self.board, last, mover, &mut self.search)?,
            false => {
                lines::take_back(self.board, last, mover, self.winning_runs, &mut self.search)?
            }
        };
        let Some(mut path) = path else { return Ok(false) };
        if let Some(last) = last {
            path.insert(0, self.board.bit(last));
        }
        let is_whole_game = path.len() == self.board.total();
        if path.len() > self.longest.len() {
            self.longest = path;
        }
        Ok(is_whole_game)
    }

    /// The judgment once every order has failed. Its evidence is the winning `runs`, and any overlines
    /// that Renju forbids.
    fn no_move_order(&self, mut runs: Vec<Run>) -> Judgment {
        if self.winning_runs.rule.has_fouls() {
            let mut overlines = lines::long_runs(self.board, self.winning_runs.length);
            overlines.retain(|run| !runs.contains(run));
            runs = overlines.into_iter().take(2).chain(runs).take(4).collect();
            runs.sort_unstable();
        }
        let taken_back: Vec<Point> =
            self.longest.iter().map(|&bit| self.board.point(bit)).collect();
        let last_mover = self.last_mover();
        let mover =
            if taken_back.len().is_multiple_of(2) { last_mover } else { last_mover.opponent() };
        Judgment::impossible(Obstacle::DeadEnd(DeadEnd { taken_back, mover }), runs)
    }
}
