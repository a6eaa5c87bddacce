//! Judges a board under the rules in which the order of the moves matters: gravity, standard, caro
//! and Renju. `docs/reference/rules.md` shows why the search is exact.
//!
//! The reasons for `ERROR` that need no search are checked first. A board that passes them is legal
//! if all of its moves can be taken back. This file finds the move that ended the game, and
//! `search` takes back the others. `columns` (for gravity) and `lines` (for the other rules) decide
//! which stones can be removed.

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

/// A judgment, with the longest sequence of moves that could be taken back. For a legal board, that
/// sequence is a whole game in reverse.
pub(super) struct SearchResult {
    pub(super) judgment: Judgment,
    path: Path,
}

impl SearchResult {
    /// Returns the moves of one game that reaches `board`, or `None` if the board is impossible.
    pub(super) fn moves(&self, board: &Board) -> Option<Vec<Point>> {
        let is_legal = !matches!(self.judgment.ruling, Ruling::Impossible { .. });
        is_legal.then(|| self.path.iter().rev().map(|&bit| board.point(bit)).collect())
    }

    /// Returns a sort key for how close an impossible board came to being legal, or `None` for a
    /// legal board. A later `Reason` is closer, because the reasons are declared in the order in
    /// which they are checked. Ties go to the longer sequence of moves taken back.
    fn closeness_to_legal(&self) -> Option<(Reason, usize)> {
        let Ruling::Impossible { reason, .. } = self.judgment.ruling else { return None };
        Some((reason, self.path.len()))
    }
}

/// Judges `board` for each player whom `first` allows to start. The `starter` field of
/// `winning_runs` is ignored.
#[inline]
pub(super) fn judge(
    board: &Board,
    winning_runs: WinningRuns,
    first: Turn,
    steps: &mut Steps,
) -> Result<SearchResult, Unsettled> {
    let mut started_by = |starter| {
        let winning_runs = WinningRuns { starter, ..winning_runs };
        MoveOrderJudge { board, winning_runs, search: Search::new(steps), longest: Path::new() }
            .judge()
    };
    match first {
        Turn::X => started_by(Player::X),
        Turn::O => started_by(Player::O),
        Turn::Either => Ok(for_either_starter(started_by(Player::X)?, started_by(Player::O)?)),
    }
}

/// Combines the results for games that X starts and games that O starts. A legal result is
/// preferred, and of two impossible ones, the one that came closer to being legal.
fn for_either_starter(mut x_first: SearchResult, o_first: SearchResult) -> SearchResult {
    match (x_first.closeness_to_legal(), o_first.closeness_to_legal()) {
        (None, None) => {
            if let Ruling::InProgress { next } = &mut x_first.judgment.ruling {
                *next = Turn::Either;
            }
            x_first
        }
        (None, Some(_)) => x_first,
        (Some(x_closeness), Some(o_closeness)) if x_closeness >= o_closeness => x_first,
        (Some(_), _) => o_first,
    }
}

/// Decides whether a game reaches a board, for one given starting player.
struct MoveOrderJudge<'a> {
    board: &'a Board,
    winning_runs: WinningRuns,
    search: Search<'a>,
    /// The longest sequence of moves taken back so far. If it includes every stone, it is a whole
    /// game in reverse.
    longest: Path,
}

impl MoveOrderJudge<'_> {
    fn judge(mut self) -> Result<SearchResult, Unsettled> {
        let (board, winning_runs) = (self.board, self.winning_runs);
        let rules = Rules::of_length(winning_runs.length).with_first(winning_runs.starter.into());
        let ruling = rules.judge_with_run_filter(board, |run| winning_runs.wins(board, run));
        let judgment = match ruling {
            Ruling::Impossible { .. } => ruling.into(),
            _ if self.has_gravity() && board.floating_stones().next().is_some() => {
                gravity::judgment_of_floating_stones(board)
            }
            Ruling::Won { winner, runs, last_moves } => self.judge_win(winner, runs, last_moves)?,
            _ if self.reaches_unfinished(None)? => ruling.into(),
            _ => self.judge_foul()?,
        };
        Ok(SearchResult { judgment, path: self.longest })
    }

    fn has_gravity(&self) -> bool {
        self.winning_runs.rule.arrival() == Arrival::Dropped
    }

    /// Returns the player who moved last, according to the stone counts.
    fn last_mover(&self) -> Player {
        let starter = self.winning_runs.starter;
        if self.board.lead() == 0 { starter.opponent() } else { starter }
    }

    /// Judges a board on which `winner` has the winning `runs`. `last_moves` are the stones that
    /// can have completed all of those runs. Each is kept only if some game reaches the board
    /// without it, and if none is kept, the verdict is `ERROR`.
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

    /// Judges a board that has no winning run, after the search has found no order of allowed moves
    /// that reaches it. Such a board is legal only if its last move was a Renju foul.
    fn judge_foul(&mut self) -> Result<Judgment, Unsettled> {
        let black = self.winning_runs.starter;
        let mut fouls = Vec::new();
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

    /// Returns whether some order of moves reaches the board minus the stone on `last`, without a
    /// win or a foul on the way. If `last` is `None`, the whole board is checked. Also updates
    /// `self.longest`, the longest sequence of moves taken back so far.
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

    /// Returns the `no-move-order` judgment, after every order of moves has failed. Its evidence is
    /// the winning `runs`, and up to two overlines that Renju forbids.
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
