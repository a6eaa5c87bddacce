//! Taking moves back under gravity: only the stone at the top of a column can be lifted.
//!
//! Lifting a stone never makes a winning run, so nothing else needs to be checked.

use super::search::{Path, Search, Stones};
use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::{Board, ORIGIN, Word, first_set_bit};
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
    let (mut columns, mut count) = (Columns::of(board), board.total());
    if let Some(last) = last {
        columns.toggle(mover.opponent(), board.bit(last));
        count -= 1;
    }
    search.take_back(&mut columns, mover, count).map(Some)
}

/// The number of a stone is its bit on the board, so the highest stones are tried first.
struct Columns<'a> {
    board: &'a Board,
    /// The top stone of each column, laid out as the board's words are, but without the margins.
    tops: Vec<Word>,
}

impl<'a> Columns<'a> {
    fn of(board: &'a Board) -> Self {
        let uncovered = |bit: usize| {
            // A wide board's step upwards may go past the margin, where nothing stands.
            let above = bit.checked_sub(board.stride()).map_or(0, |bit| board.stones_from(bit));
            board.word_from(bit).map(|stones| stones & !above)
        };
        Self { board, tops: board.bits().step_by(64).map(uncovered).collect() }
    }

    /// Lifts the top stone `bit`, or puts it back. The stone below it changes the other way.
    #[inline]
    fn toggle(&mut self, player: Player, bit: usize) {
        let index = bit - ORIGIN;
        self.tops[index / 64][player as usize] ^= 1 << (index % 64);
        let below = index + self.board.stride();
        if let Some(tops) = self.tops.get_mut(below / 64) {
            let stones = self.board.words()[(ORIGIN + below) / 64];
            *tops = [0, 1].map(|side| tops[side] ^ stones[side] & 1 << (below % 64));
        }
    }
}

impl Stones for Columns<'_> {
    #[inline]
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize> {
        let word = |index: usize| Some(self.tops.get(index)?[player as usize]);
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
        self.tops.as_flattened()
    }
}
