//! Takes back moves under standard, caro and Renju. Any stone can be removed, unless that leaves a
//! winning run or playing the stone was a foul.
//!
//! An early choice may lead to a dead end that shows only much later. So the search restarts from
//! time to time, and reorders the stones by how often each was part of the reason why some stone
//! could not be removed. Dead ends that have been proved are kept across restarts.

use std::ops::ControlFlow;

use super::ranking::{Ranking, Stone};
use super::search::{Path, Retraction, Search};
use crate::games::renju;
use crate::games::steps::{Steps, Unsettled};
use crate::games::winning_runs::WinningRuns;
use crate::grid::board::{Board, first_set_bit};
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::scan::{Scanner, run_through};

/// The number of dead ends that the search may meet before its first restart.
const INITIAL_DEAD_END_LIMIT: usize = 32;

/// The search restarts after a limited number of dead ends. Each restart raises that limit by
/// `limit / LIMIT_GROWTH_DIVISOR`.
const LIMIT_GROWTH_DIVISOR: usize = 16;

/// Takes back as many moves as possible from `board`, starting with a move of `mover`, and returns
/// them. If `last` is given, that stone is removed beforehand and is not among the returned moves.
/// Returns `None` if the board shows a finished game even without `last`.
pub(super) fn take_back(
    board: &Board,
    last: Option<Point>,
    mover: Player,
    winning_runs: WinningRuns,
    search: &mut Search<'_>,
) -> Result<Option<Path>, Unsettled> {
    let mut start = board.clone();
    last.into_iter().for_each(|last| start.put(last, None));
    search.steps.spend(start.total())?;
    let long_runs = long_runs(&start, winning_runs.length);
    if long_runs.iter().any(|&run| winning_runs.ends_game(&start, run)) {
        return Ok(None);
    }
    search.forget_dead_ends();
    let mut retraction = LineRetraction::new(&start, winning_runs, &long_runs);
    let mut longest = Path::new();
    loop {
        let ranks = search.take_back(&mut retraction, mover, start.total())?;
        if ranks.len() > longest.len() {
            longest = ranks
                .iter()
                .map(|&rank| board.bit(retraction.ranking.stones[rank].point))
                .collect();
        }
        if ranks.len() == start.total() || !retraction.must_restart() {
            return Ok(Some(longest));
        }
        search.steps.spend(start.size().cells())?;
        retraction.restart(&start);
    }
}

/// Returns all maximal runs of at least `length` stones on `board`.
pub(super) fn long_runs(board: &Board, length: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    let _ = Scanner::default().find_runs(board, length, &mut |run| {
        runs.push(run);
        ControlFlow::Continue(())
    });
    runs
}

/// A position under standard, caro or Renju from which the search takes back moves. The search
/// identifies each stone by its rank, which is its index in the order in which stones are tried.
struct LineRetraction<'a> {
    winning_runs: WinningRuns,
    /// The position that the search has reached.
    board: Board,
    ranking: Ranking<'a>,
    /// A bitset of the stones that are still on the board. Bit i stands for the i-th stone in the
    /// order in which the search tries them, so the next set bit is the next stone to try.
    present_by_rank: Vec<u64>,
    /// A bitset of the stones that are still on the board, indexed by `Stone::id`. A restart
    /// reorders the stones but keeps their ids, so this bitset serves as the key in the table of
    /// dead ends.
    present_by_id: Vec<u64>,
    /// The stones that lie in a run of at least the win length, or just past one of its ends.
    /// Removing any other stone cannot leave a winning run.
    near_long_runs: Board,
    /// The number of dead ends met since the last restart.
    dead_ends: usize,
    /// The number of dead ends that the search may meet before it restarts.
    dead_end_limit: usize,
}

impl<'a> LineRetraction<'a> {
    fn new(start: &'a Board, winning_runs: WinningRuns, long_runs: &[Run]) -> Self {
        let mut near_long_runs = Board::new(start.size());
        for point in long_runs.iter().flat_map(|run| run.with_both_ends()) {
            near_long_runs.set(point, start.get(point));
        }
        let all_present = vec![u64::MAX; start.total().div_ceil(64)];
        Self {
            winning_runs,
            board: start.clone(),
            ranking: Ranking::new(start),
            present_by_rank: all_present.clone(),
            present_by_id: all_present,
            near_long_runs,
            dead_ends: 0,
            dead_end_limit: INITIAL_DEAD_END_LIMIT,
        }
    }

    /// Returns whether the search must restart instead of reporting failure. That is so if it has
    /// met more dead ends than its limit allows. It is also so if a bystander (a stone whose order
    /// was assumed not to matter) has turned out to affect whether some stone can be removed.
    fn must_restart(&self) -> bool {
        self.ranking.is_outdated || self.dead_ends > self.dead_end_limit
    }

    fn restart(&mut self, start: &Board) {
        let WinningRuns { rule, starter, .. } = self.winning_runs;
        self.ranking.sort(rule.has_fouls().then_some(starter.opponent()));
        self.board.clone_from(start);
        self.present_by_rank.fill(u64::MAX);
        self.present_by_id.fill(u64::MAX);
        self.dead_ends = 0;
        // The limit grows with each restart, so that the search terminates even when there is no
        // memory left to remember dead ends.
        self.dead_end_limit += self.dead_end_limit / LIMIT_GROWTH_DIVISOR;
    }

    /// Removes the stone `self.ranking.stones[rank]` from the board if `stone` is `None`. Otherwise
    /// puts it back, as a stone of the given player.
    fn toggle(&mut self, rank: usize, stone: Option<Player>) {
        let Stone { point, id } = self.ranking.stones[rank];
        self.board.put(point, stone);
        self.present_by_rank[rank / 64] ^= 1 << (rank % 64);
        self.present_by_id[id / 64] ^= 1 << (id % 64);
    }

    /// Returns whether playing `player`'s stone on `point` was a foul. If it was, tells
    /// `self.ranking` which stones the foul depends on, so that the search tries those in every
    /// order.
    fn is_foul(
        &mut self,
        player: Player,
        point: Point,
        steps: &mut Steps,
    ) -> Result<bool, Unsettled> {
        if !self.winning_runs.rule.has_fouls() || player != self.winning_runs.starter {
            return Ok(false);
        }
        let board = &mut self.board;
        if renju::forbidden_move(board, player, point, |run| steps.spend_on(run))?.is_none() {
            return Ok(false);
        }
        // The code below records which stones this foul depends on. Skip that work if it would add
        // little: the search is already due to restart, and already knows that this stone's order
        // matters.
        if self.ranking.is_outdated && self.ranking.is_involved(point) {
            return Ok(true);
        }
        // The move is a foul. Repeat the foul check, and this time record each run that it
        // examines. Fouls are rare, so checking twice is cheaper than recording during every check.
        renju::forbidden_move(&mut self.board, player, point, |run| {
            self.ranking.note_refusal(run);
            steps.spend_on(run)
        })?;
        Ok(true)
    }

    /// Returns whether a winning run ends next to `point`, whose stone has just been removed. If
    /// so, the removal is not allowed, and `self.ranking` is told that this depends on the run's
    /// stones and on those just past its ends.
    fn is_next_to_win(&mut self, point: Point, steps: &mut Steps) -> Result<bool, Unsettled> {
        for direction in Direction::ALL {
            for neighbour in [-1, 1].map(|sign| point.step(direction, sign)) {
                let Some(owner) = self.board.get(neighbour) else { continue };
                let run = run_through(&self.board, owner, neighbour, direction);
                steps.spend_on(run)?;
                if self.winning_runs.wins(&self.board, run) {
                    self.ranking.note_refusal(run);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

impl Retraction for LineRetraction<'_> {
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize> {
        let ranks = self.ranking.ranks(player);
        let word = |index: usize| self.present_by_rank.get(index).copied();
        first_set_bit(word, from.max(ranks.start)).filter(|rank| ranks.contains(rank))
    }

    fn take_back_stone(
        &mut self,
        player: Player,
        rank: usize,
        steps: &mut Steps,
    ) -> Result<bool, Unsettled> {
        let point = self.ranking.stones[rank].point;
        if self.is_foul(player, point, steps)? {
            return Ok(false);
        }
        self.toggle(rank, None);
        if self.near_long_runs.get(point).is_some() && self.is_next_to_win(point, steps)? {
            self.toggle(rank, Some(player));
            return Ok(false);
        }
        Ok(true)
    }

    fn put_back(&mut self, player: Player, rank: usize) -> usize {
        self.toggle(rank, Some(player));
        self.ranking.after_dead_end(player, rank)
    }

    fn key(&self) -> &[u64] {
        &self.present_by_id
    }

    fn stops_at_dead_end(&mut self) -> bool {
        self.dead_ends += 1;
        self.must_restart()
    }
}
