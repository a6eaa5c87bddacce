//! Takes back moves under standard, caro and Renju. Any stone can be lifted, unless that leaves a
//! winning run or playing the stone was a foul.
//!
//! An early choice may lead to a dead end that shows only much later. So the search restarts from
//! time to time, and reorders the stones by how often they were involved in a refusal to lift. Dead
//! ends that have been proved are kept across restarts.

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

/// After each restart, the number of dead ends allowed before the next one grows by itself divided
/// by this constant.
const LIMIT_GROWTH_DIVISOR: usize = 16;

/// Takes back as many moves as possible from `board`, starting with a move of `mover`. If `last` is
/// given, that stone is removed first and is not part of the path. Returns `None` if the game is
/// over even without `last`.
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

/// The state of the search for a move order under standard, caro and Renju. A stone's number is its
/// rank: its position in the order in which stones are currently tried.
struct LineRetraction<'a> {
    winning_runs: WinningRuns,
    /// The position that the search has reached.
    board: Board,
    ranking: Ranking<'a>,
    /// A bitset of the stones that are still on the board, indexed by rank. It is used to find the
    /// next stone to try.
    present_by_rank: Vec<u64>,
    /// A bitset of the stones that are still on the board, indexed by stone id. Ids do not change
    /// at a restart, so this is the key under which dead ends are remembered.
    present_by_id: Vec<u64>,
    /// The stones that lie in a run of at least the win length, or just past one of its ends.
    /// Lifting any other stone cannot leave a winning run.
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

    /// Returns whether the search must restart before its failure proves anything. That is so if a
    /// stone that was treated as a bystander has become involved, or if there have been enough dead
    /// ends to try another order.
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

    /// Lifts the stone at `rank` if `stone` is `None`, and otherwise puts it back for the given
    /// player.
    fn toggle(&mut self, rank: usize, stone: Option<Player>) {
        let Stone { point, id } = self.ranking.stones[rank];
        self.board.put(point, stone);
        self.present_by_rank[rank / 64] ^= 1 << (rank % 64);
        self.present_by_id[id / 64] ^= 1 << (id % 64);
    }

    /// Returns whether playing `player`'s stone on `point` was a foul. If it was, marks the stones
    /// that the foul depends on as involved.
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
        // If a restart is already due and this stone is already involved, recording another refusal
        // would add little, so skip the work.
        if self.ranking.is_outdated && self.ranking.is_involved(point) {
            return Ok(true);
        }
        // Repeat the check, and this time record the runs that it reads. Fouls are rare, so that is
        // cheaper than recording the runs of every check.
        renju::forbidden_move(&mut self.board, player, point, |run| {
            self.ranking.note_refusal(run);
            steps.spend_on(run)
        })?;
        Ok(true)
    }

    /// Returns whether a winning run ends next to the empty `point`. If one does, marks its stones
    /// and those just past its ends as involved.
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

    fn lift(&mut self, player: Player, rank: usize, steps: &mut Steps) -> Result<bool, Unsettled> {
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
