//! Taking moves back under standard, caro and Renju. Any stone can be lifted, unless that leaves a
//! winning run, or the stone was a foul.
//!
//! An early choice may lead to a dead end that shows only much later. So the search starts again now and
//! then, with the stones ranked by what it has met, and keeps the dead ends that it has proved.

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

/// The search starts again after so many dead ends, at first.
const FIRST_PATIENCE: usize = 32;

/// Each time, that number grows by one part in so many.
const GROWTH: usize = 16;

/// Takes back as many moves as it can from `board` without the stone `last`. The first is `mover`'s.
/// There is no path if the game is over even without that stone.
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
    let (mut lines, mut longest) = (Lines::new(&start, winning_runs, &long_runs), Path::new());
    loop {
        let ranks = search.take_back(&mut lines, mover, start.total())?;
        if ranks.len() > longest.len() {
            longest =
                ranks.iter().map(|&rank| board.bit(lines.ranking.stones[rank].point)).collect();
        }
        if ranks.len() == start.total() || !lines.must_start_again() {
            return Ok(Some(longest));
        }
        search.steps.spend(start.size().cells())?;
        lines.start_again(&start);
    }
}

/// The runs of `length` or more.
pub(super) fn long_runs(board: &Board, length: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    let _ = Scanner::default().find_runs(board, length, &mut |run| {
        runs.push(run);
        ControlFlow::Continue(())
    });
    runs
}

/// The number of a stone is its rank.
struct Lines<'a> {
    winning_runs: WinningRuns,
    /// The position that the search has reached.
    board: Board,
    ranking: Ranking<'a>,
    /// For each stone, a bit at its rank that is set while it is on the board.
    present_by_rank: Vec<u64>,
    /// The same, at its id.
    present_by_id: Vec<u64>,
    /// The stones in runs of the win length or more, and just past their ends. Lifting any other
    /// stone leaves no winning run.
    near_long_runs: Board,
    /// The dead ends that the search has met since it last started, and how many it may meet.
    dead_ends: usize,
    patience: usize,
}

impl<'a> Lines<'a> {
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
            patience: FIRST_PATIENCE,
        }
    }

    /// Whether the search has stopped short of a proof: a bystander has turned out to be involved, or
    /// another ranking may do better.
    fn must_start_again(&self) -> bool {
        self.ranking.is_outdated || self.dead_ends > self.patience
    }

    fn start_again(&mut self, start: &Board) {
        let WinningRuns { rule, starter, .. } = self.winning_runs;
        self.ranking.sort(rule.has_fouls().then_some(starter.opponent()));
        self.board.clone_from(start);
        self.present_by_rank.fill(u64::MAX);
        self.present_by_id.fill(u64::MAX);
        // The patience grows, so that a search ends even when no more dead ends can be remembered.
        (self.dead_ends, self.patience) = (0, self.patience + self.patience / GROWTH);
    }

    /// Lifts the stone at `rank`, or puts it back as `stone` says.
    fn toggle(&mut self, rank: usize, stone: Option<Player>) {
        let Stone { point, id } = self.ranking.stones[rank];
        self.board.put(point, stone);
        self.present_by_rank[rank / 64] ^= 1 << (rank % 64);
        self.present_by_id[id / 64] ^= 1 << (id % 64);
    }

    /// Whether `player`'s stone on `point` was a foul. If so, all stones that had a part are involved.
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
        // A search that will start again anyway learns little from one stone's second refusal.
        if self.ranking.is_outdated && self.ranking.is_involved(point) {
            return Ok(true);
        }
        // Fouls are rare, so it is cheaper to look again than to note every run the first time.
        renju::forbidden_move(&mut self.board, player, point, |run| {
            self.ranking.note_refusal(run);
            steps.spend_on(run)
        })?;
        Ok(true)
    }

    /// Whether a run that ends at the free `point` wins. If so, its stones are involved.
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

impl Retraction for Lines<'_> {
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
        self.must_start_again()
    }
}
