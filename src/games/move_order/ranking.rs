//! Chooses the order in which the search tries to lift stones. A stone's *rank* is its position in
//! that order.
//!
//! A *refusal* is a check that found that some stone cannot be lifted. A stone is *involved* once a
//! refusal has read its point. The other stones are *bystanders*. Bystanders of one colour are
//! interchangeable, so they are lifted in one fixed order.

use std::ops::Range;

use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;

#[derive(Clone, Copy)]
pub(super) struct Stone {
    pub(super) point: Point,
    /// A zero-based number that identifies the stone, and does not change when the stones are
    /// reordered.
    pub(super) id: usize,
}

pub(super) struct Ranking<'a> {
    board: &'a Board,
    /// All stones in the order in which they are tried, X's before O's. A stone's index here is its
    /// rank.
    pub(super) stones: Vec<Stone>,
    /// For each player, the ranks of the stones that were bystanders at the last sort.
    bystanders: [Range<usize>; 2],
    /// For each cell, how often its stone has been read by a check that refused to lift a stone.
    /// The counts are halved at each sort, so that recent refusals weigh more.
    activity: Vec<u32>,
    /// Whether a bystander has become involved since the last sort.
    pub(super) is_outdated: bool,
}

impl<'a> Ranking<'a> {
    /// Returns a ranking in which each player's stones are in reading order, and all are
    /// bystanders.
    pub(super) fn new(board: &'a Board) -> Self {
        let mut stones = Vec::with_capacity(board.total());
        for player in Player::BOTH {
            board.stones(player).for_each(|point| stones.push(Stone { point, id: stones.len() }));
        }
        let bystanders = Player::BOTH.map(|player| ranks(board, player));
        let activity = vec![0; board.size().cells()];
        Self { board, stones, bystanders, activity, is_outdated: false }
    }

    pub(super) fn ranks(&self, player: Player) -> Range<usize> {
        ranks(self.board, player)
    }

    /// Returns the rank to try next, after lifting the stone at `rank` has led to a dead end. If
    /// that stone is a bystander, the player's other bystanders are skipped, because they would
    /// fail too.
    pub(super) fn after_dead_end(&self, player: Player, rank: usize) -> usize {
        let bystanders = &self.bystanders[player as usize];
        if bystanders.contains(&rank) { bystanders.end } else { rank + 1 }
    }

    pub(super) fn is_involved(&self, point: Point) -> bool {
        self.activity[self.board.size().index(point)] > 0
    }

    /// Records that `run` was read by a check that refused to lift a stone. The stones of the run,
    /// and those just past its ends, become involved.
    pub(super) fn note_refusal(&mut self, run: Run) {
        for point in run.with_both_ends().filter(|&point| self.board.get(point).is_some()) {
            let activity = &mut self.activity[self.board.size().index(point)];
            self.is_outdated |= *activity == 0;
            *activity = activity.saturating_add(1);
        }
    }

    /// Sorts each player's stones so that those that were most often involved in a refusal to lift
    /// come first, because they are best lifted as early as possible.
    ///
    /// The stones of `reversed_player` are sorted the other way. That is White in Renju, whose
    /// stones keep Black's moves from being fouls, and so should stay on the board longest.
    pub(super) fn sort(&mut self, reversed_player: Option<Player>) {
        let size = self.board.size();
        for player in Player::BOTH {
            let activity = |stone: &Stone| i64::from(self.activity[size.index(stone.point)]);
            let sign = if reversed_player == Some(player) { 1 } else { -1 };
            let ranks = ranks(self.board, player);
            let stones = &mut self.stones[ranks.clone()];
            stones.sort_unstable_by_key(|stone| (sign * activity(stone), stone.id));
            // The bystanders are the stones that no refusal has read (activity 0). They are
            // adjacent after sorting.
            let [start, end] =
                [0, 1].map(|bound| stones.partition_point(|stone| sign * activity(stone) < bound));
            self.bystanders[player as usize] = ranks.start + start..ranks.start + end;
        }
        self.activity.iter_mut().for_each(|activity| *activity = activity.div_ceil(2));
        self.is_outdated = false;
    }
}

/// Returns the range of ranks that `player`'s stones occupy.
fn ranks(board: &Board, player: Player) -> Range<usize> {
    let first = if player == Player::X { 0 } else { board.count(Player::X) };
    first..first + board.count(player)
}
