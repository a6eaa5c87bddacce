//! Takes back moves under gravity, where only the top stone of a column can be lifted.
//!
//! Lifting a stone never makes a winning run, so nothing else needs to be checked.

use super::search::{Path, Retraction, Search};
use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::{Board, MARGIN, ORIGIN, Word, first_set_bit};
use crate::grid::geometry::Point;
use crate::grid::player::Player;

/// Takes back as many moves as possible from `board`, starting with a move of `mover`. If `last` is
/// given, that stone is removed first and is not part of the path. Returns `None` if `last` has
/// another stone on top of it.
pub(super) fn take_back(
    board: &Board,
    last: Option<Point>,
    mover: Player,
    search: &mut Search<'_>,
) -> Result<Option<Path>, Unsettled> {
    if last.is_some_and(|last| board.get(Point::new(last.row - 1, last.col)).is_some()) {
        return Ok(None);
    }
    // A board that fits in one word, such as 6×7, is searched much faster with an array than with a
    // `Vec`.
    match board.bits().len().div_ceil(64) {
        1 => ColumnRetraction::of(board, [[0; 2]]).take_back(last, mover, search),
        words => ColumnRetraction::of(board, vec![[0; 2]; words]).take_back(last, mover, search),
    }
    .map(Some)
}

/// The state of the search for a move order under gravity. A stone's number is its bit index on the
/// board, so the stones in the highest rows are tried first.
struct ColumnRetraction<'a, T> {
    board: &'a Board,
    /// The bits of the original board, starting at its first row.
    stones: &'a [Word],
    /// A bitmap of the current top stone of each column, in the same layout as `stones`.
    tops: T,
}

impl<'a, T: AsRef<[Word]> + AsMut<[Word]>> ColumnRetraction<'a, T> {
    /// Finds the top stone of each column of `board`. `tops` is the storage for them, and must have
    /// as many words as the board's rows take.
    #[inline]
    fn of(board: &'a Board, mut tops: T) -> Self {
        for (tops, bit) in tops.as_mut().iter_mut().zip(board.bits().step_by(64)) {
            // On a wide board, the row above the first one may start before bit 0. There are no
            // stones there.
            let above = bit.checked_sub(board.stride()).map_or(0, |bit| board.stones_from(bit));
            *tops = board.word_from(bit).map(|stones| stones & !above);
        }
        Self { board, stones: &board.words()[MARGIN..], tops }
    }

    #[inline]
    fn take_back(
        mut self,
        last: Option<Point>,
        mover: Player,
        search: &mut Search<'_>,
    ) -> Result<Path, Unsettled> {
        let count = self.board.total() - usize::from(last.is_some());
        if let Some(last) = last {
            self.toggle(mover.opponent(), self.board.bit(last));
        }
        // The search returns stone numbers. Here those are bit indexes, so they already form a
        // `Path`.
        search.take_back(&mut self, mover, count)
    }

    /// Lifts the top stone at bit index `bit`, or puts it back. The stone below it becomes the top
    /// of the column, or stops being the top.
    #[inline(always)]
    fn toggle(&mut self, player: Player, bit: usize) {
        let index = bit - ORIGIN;
        let tops = self.tops.as_mut();
        tops[index / 64][player as usize] ^= 1 << (index % 64);
        let below = index + self.board.stride();
        if let Some(tops) = tops.get_mut(below / 64) {
            let owner = (self.stones[below / 64][1] >> (below % 64) & 1) as usize;
            tops[owner] ^= self.stones[below / 64][owner] & 1 << (below % 64);
        }
    }
}

impl<T: AsRef<[Word]> + AsMut<[Word]>> Retraction for ColumnRetraction<'_, T> {
    #[inline]
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize> {
        let word = |index: usize| Some(self.tops.as_ref().get(index)?[player as usize]);
        Some(ORIGIN + first_set_bit(word, from.saturating_sub(ORIGIN))?)
    }

    #[inline]
    fn lift(&mut self, player: Player, stone: usize, _: &mut Steps) -> Result<bool, Unsettled> {
        self.toggle(player, stone);
        Ok(true)
    }

    #[inline]
    fn put_back(&mut self, player: Player, stone: usize) -> usize {
        self.toggle(player, stone);
        stone + 1
    }

    fn key(&self) -> &[u64] {
        self.tops.as_ref().as_flattened()
    }
}
