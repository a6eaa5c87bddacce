//! Ranks the stones of a board by their part in refusals, to say which of them to try first.
//!
//! A stone is *involved* once a refusal to lift some stone has looked at its point. The others are
//! *bystanders*. Any bystander is as good as another of its colour, so they are lifted in one fixed order.

use std::ops::Range;

use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;

#[derive(Clone, Copy)]
pub(super) struct Stone {
    pub(super) point: Point,
    /// A number from 0 that stays the same however the stones are ranked.
    pub(super) id: usize,
}

pub(super) struct Ranking<'a> {
    board: &'a Board,
    /// All stones by their rank: those of X, and then those of O.
    pub(super) stones: Vec<Stone>,
    /// For each player, the ranks of the stones that were bystanders at the last sort.
    bystanders: [Range<usize>; 2],
    /// For each cell, how often refusals have looked at its stone. Older refusals count for less.
    activity: Vec<u32>,
    /// Whether a bystander has become involved since the last sort.
    pub(super) is_outdated: bool,
}

impl<'a> Ranking<'a> {
    /// At first all stones are bystanders.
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

    /// The rank to try next, once the stone at `rank` has led to a dead end. If one bystander does, so
    /// does every other.
    pub(super) fn after_dead_end(&self, player: Player, rank: usize) -> usize {
        let bystanders = &self.bystanders[player as usize];
        if bystanders.contains(&rank) { bystanders.end } else { rank + 1 }
    }

    pub(super) fn is_involved(&self, point: Point) -> bool {
        self.activity[self.board.size().index(point)] > 0
    }

    /// Notes that a refusal has looked at `run`.
    pub(super) fn note_refusal(&mut self, run: Run) {
        for point in run.with_both_ends().filter(|&point| self.board.get(point).is_some()) {
            let activity = &mut self.activity[self.board.size().index(point)];
            self.is_outdated |= *activity == 0;
            *activity = activity.saturating_add(1);
        }
    }

    /// Puts the most active stones first, since they are best lifted as soon as they can be. The
    /// stones of a `shielding` player keep the other's moves from being fouls, so they go the other way.
    pub(super) fn sort(&mut self, shielding: Option<Player>) {
        let size = self.board.size();
        for player in Player::BOTH {
            let activity = |stone: &Stone| i64::from(self.activity[size.index(stone.point)]);
            let sign = if shielding == Some(player) { 1 } else { -1 };
            let ranks = ranks(self.board, player);
            let stones = &mut self.stones[ranks.clone()];
            stones.sort_unstable_by_key(|stone| (sign * activity(stone), stone.id));
            let [start, end] =
                [0, 1].map(|it| stones.partition_point(|stone| sign * activity(stone) < it));
            self.bystanders[player as usize] = ranks.start + start..ranks.start + end;
        }
        self.activity.iter_mut().for_each(|activity| *activity = activity.div_ceil(2));
        self.is_outdated = false;
    }
}

/// The ranks of all stones of `player`.
fn ranks(board: &Board, player: Player) -> Range<usize> {
    let first = if player == Player::X { 0 } else { board.count(Player::X) };
    first..first + board.count(player)
}
