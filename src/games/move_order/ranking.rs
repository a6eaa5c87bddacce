//! Chooses the order in which the search for a move order tries to take stones back. A stone's
//! *rank* is its index in that order.
//!
//! A *refusal* happens when a stone cannot be taken back, because playing it was a foul or removing
//! it leaves a winning run. A stone is *involved* once some refusal has depended on it. The other
//! stones are *bystanders*. Bystanders of one colour are interchangeable, so they are taken back in
//! one fixed order.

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
    /// All stones, in the order in which the search tries to take them back, with X's before O's. A
    /// stone's index in this list is called its rank.
    pub(super) stones: Vec<Stone>,
    /// For each player, the range of `stones` that held the bystanders when `stones` was last
    /// sorted. A bystander is a stone that has never been part of the reason why a removal was
    /// refused.
    bystanders: [Range<usize>; 2],
    /// For each cell, how often its stone was part of the reason why some stone could not be taken
    /// back. The counts are halved at each restart of the search, so that recent events weigh more.
    activity: Vec<u32>,
    /// Whether `stones` must be sorted again, because a stone whose order was assumed not to matter
    /// has turned out to affect whether some stone can be taken back.
    pub(super) is_outdated: bool,
}

impl<'a> Ranking<'a> {
    /// Returns the initial order, in which each player's stones are tried in reading order. Every
    /// stone starts as a bystander, which means that its order is assumed not to matter.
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

    /// Returns the index in `self.stones` of the next stone to try, after taking back the stone at
    /// index `rank` has led to a dead end. If that stone is a bystander (one whose order does not
    /// matter), the player's other bystanders are skipped, because they would fail too.
    pub(super) fn after_dead_end(&self, player: Player, rank: usize) -> usize {
        let bystanders = &self.bystanders[player as usize];
        if bystanders.contains(&rank) { bystanders.end } else { rank + 1 }
    }

    pub(super) fn is_involved(&self, point: Point) -> bool {
        self.activity[self.board.size().index(point)] > 0
    }

    /// Records that `run` was part of the reason why some stone could not be taken back. This
    /// raises the activity count of each stone in the run, and of the stones just past its ends.
    pub(super) fn note_refusal(&mut self, run: Run) {
        for point in run.with_both_ends().filter(|&point| self.board.get(point).is_some()) {
            let activity = &mut self.activity[self.board.size().index(point)];
            self.is_outdated |= *activity == 0;
            *activity = activity.saturating_add(1);
        }
    }

    /// Sorts each player's stones by how often they were part of the reason why some stone could
    /// not be taken back. The most frequent come first, because they are best removed early.
    ///
    /// The stones of `reversed_player` are sorted the other way. In Renju that is the player who
    /// moves second, whose stones keep the opponent's moves from being fouls, and so should stay on
    /// the board longest.
    pub(super) fn sort(&mut self, reversed_player: Option<Player>) {
        let size = self.board.size();
        for player in Player::BOTH {
            let activity = |stone: &Stone| i64::from(self.activity[size.index(stone.point)]);
            let sign = if reversed_player == Some(player) { 1 } else { -1 };
            let ranks = ranks(self.board, player);
            let stones = &mut self.stones[ranks.clone()];
            stones.sort_unstable_by_key(|stone| (sign * activity(stone), stone.id));
            // Find the range of the bystanders, the stones that have never been part of the reason
            // why a removal was refused. Their activity count is 0, so the sort has put them next
            // to each other.
            let [start, end] =
                [0, 1].map(|bound| stones.partition_point(|stone| sign * activity(stone) < bound));
            self.bystanders[player as usize] = ranks.start + start..ranks.start + end;
        }
        self.activity.iter_mut().for_each(|activity| *activity = activity.div_ceil(2));
        self.is_outdated = false;
    }
}

/// Returns the range of indexes that `player`'s stones take in `Ranking::stones`, which lists all
/// of X's stones before O's.
fn ranks(board: &Board, player: Player) -> Range<usize> {
    let first = if player == Player::X { 0 } else { board.count(Player::X) };
    first..first + board.count(player)
}
