//! Taking moves back under gravity: only the stone at the top of a column can be lifted.
//!
//! Lifting a stone never makes a winning run, so nothing else needs to be checked.

use super::search::{Path, Retraction, Search};
use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::{Board, MARGIN, ORIGIN, Word, first_set_bit};
use crate::grid::geometry::Point;
use crate::grid::player::Player;

/// Takes back as many moves as it can from `board` without the stone `last`. The first is `mover`'s.
/// There is no path if that stone is covered.
pub(super) fn take_back(
    board: &Board,
    last: Option<Point>,
    mover: Player,
    search: &mut Search<'_>,
) -> Result<Option<Path>, Unsettled> {
    if last.is_some_and(|last| board.get(Point::new(last.row - 1, last.col)).is_some()) {
        return Ok(None);
    }
    // A board of one word, such as 6×7, is much quicker in an array.
    match board.bits().len().div_ceil(64) {
        1 => Columns::of(board, [[0; 2]]).take_back(last, mover, search),
        words => Columns::of(board, vec![[0; 2]; words]).take_back(last, mover, search),
    }
    .map(Some)
}

/// The number of a stone is its bit on the board, so the highest stones are tried first.
struct Columns<'a, T> {
    board: &'a Board,
    /// The board's words, from its first row on.
    stones: &'a [Word],
    /// The top stone of each column, laid out as those words are.
    tops: T,
}

impl<'a, T: AsRef<[Word]> + AsMut<[Word]>> Columns<'a, T> {
    /// `tops` has as many words as the board's rows take.
    #[inline]
    fn of(board: &'a Board, mut tops: T) -> Self {
        for (tops, bit) in tops.as_mut().iter_mut().zip(board.bits().step_by(64)) {
            // On a wide board, a step upwards may go past the margin, where nothing stands.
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
        // The numbers of the stones are their bits, so they make a path as they are.
        search.take_back(&mut self, mover, count)
    }

    /// Lifts the top stone `bit`, or puts it back. The stone below it changes the other way.
    #[inline(always)]
    fn toggle(&mut self, player: Player, bit: usize) {
        let (index, tops) = (bit - ORIGIN, self.tops.as_mut());
        tops[index / 64][player as usize] ^= 1 << (index % 64);
        let below = index + self.board.stride();
        if let Some(tops) = tops.get_mut(below / 64) {
            let side = (self.stones[below / 64][1] >> (below % 64) & 1) as usize;
            tops[side] ^= self.stones[below / 64][side] & 1 << (below % 64);
        }
    }
}

impl<T: AsRef<[Word]> + AsMut<[Word]>> Retraction for Columns<'_, T> {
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
