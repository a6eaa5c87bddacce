//! Takes back moves under gravity, where only the top stone of a column can be removed.
//!
//! Removing a stone never makes a winning run, so nothing else needs to be checked.

use super::search::{Path, Retraction, Search};
use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::{Board, MARGIN, ORIGIN, Word, first_set_bit};
use crate::grid::geometry::Point;
use crate::grid::player::Player;

/// Takes back as many moves as possible from `board`, starting with a move of `mover`, and returns
/// them. If `last` is given, that stone is removed beforehand and is not among the returned moves.
/// Returns `None` if `last` has another stone on top of it.
pub(super) fn take_back(
    board: &Board,
    last: Option<Point>,
    mover: Player,
    search: &mut Search<'_>,
) -> Result<Option<Path>, Unsettled> {
    if last.is_some_and(|last| board.get(Point::new(last.row - 1, last.col)).is_some()) {
        return Ok(None);
    }
    // If each player's bitboard fits in 64 bits, as on 6×7, keep the columns' top stones in an
    // array. The search is then much faster than with a `Vec`.
    match board.bits().len().div_ceil(64) {
        1 => ColumnRetraction::of(board, [[0; 2]]).take_back(last, mover, search),
        words => ColumnRetraction::of(board, vec![[0; 2]; words]).take_back(last, mover, search),
    }
    .map(Some)
}

/// A position under gravity from which the search takes back moves. Each stone is identified by its
/// bit index on the board. The search tries low indexes first, and so starts with the highest rows.
struct ColumnRetraction<'a, T> {
    board: &'a Board,
    /// Both players' bitboards before any move is taken back. Bit 0 is the top left cell.
    stones: &'a [Word],
    /// For each player, a bitboard of the stones that are currently at the top of a column.
    tops: T,
}

impl<'a, T: AsRef<[Word]> + AsMut<[Word]>> ColumnRetraction<'a, T> {
    /// Creates the starting position of the search, by finding the top stone of each column of
    /// `board`. `tops` is the storage for the bitboards of those stones, and must be long enough
    /// for all rows.
    #[inline]
    fn of(board: &'a Board, mut tops: T) -> Self {
        for (tops, bit) in tops.as_mut().iter_mut().zip(board.bits().step_by(64)) {
            // `above` marks the cells that have a stone directly above them. For the first row of a
            // wide board, the bit index of the row above would be negative, and that row counts as
            // empty.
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
        // `search.take_back` returns the numbers of the removed stones. Under gravity a stone's
        // number is its bit index on the board, which is what a `Path` holds, so no conversion is
        // needed.
        search.take_back(&mut self, mover, count)
    }

    /// Removes the top stone of a column, which is at bit index `bit`, or puts it back. The stone
    /// below it becomes the top of the column, or stops being the top.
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
    fn take_back_stone(
        &mut self,
        player: Player,
        stone: usize,
        _: &mut Steps,
    ) -> Result<bool, Unsettled> {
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
