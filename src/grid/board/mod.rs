//! The `Board` type, which stores the stones as two bit planes (bitboards).
//!
//! Each player has a plane, with one bit for each byte of the board's text. Where the text has a
//! line end, the plane has one or two padding bits (`-`), which are always 0.
//!
//! ```text
//!   text     bit, from ORIGIN     X's plane    O's plane
//!   XO.\n     0  1  2  3          1 0 0 -      0 1 0 -
//!   .XO\n     4  5  6  7          0 1 0 -      0 0 1 -       stride = 4
//!   ..X\n     8  9 10 11          0 0 1 -      0 0 0 -
//! ```
//!
//! So a step to the right adds 1 to the bit index, a step down adds `stride`, and the diagonals add
//! `stride + 1` and `stride - 1`. A line that leaves the board meets a zero bit, either in a row's
//! padding or in the empty words around the rows, and ends there. In memory the two planes are
//! interleaved, 64 bits at a time:
//!
//! ```text
//!   | MARGIN empty words | X 0..64, O 0..64 | X 64..128, O 64..128 | ... | MARGIN empty words |
//!                        ^ ORIGIN
//! ```

mod batch;
mod builder;
mod memory;

use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::ops::Range;

pub(crate) use batch::{Batch, BatchWords};
pub(crate) use builder::{Builder, PendingBits};
use memory::Memory;

use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;

/// The unit in which a board is stored: 64 consecutive bits of X's bitboard, and the same 64 bits
/// of O's. They are adjacent in memory so that one SIMD vector serves both players.
pub(crate) type Word = [u64; 2];

/// The number of zero words before and after a board's rows. They let a SIMD load extend past
/// either end of the board.
pub(crate) const MARGIN: usize = 4;

/// The index of the top left cell's bit in a bitboard. The bits before it are zero padding.
pub(crate) const ORIGIN: usize = MARGIN * 64;

/// The error for a board whose memory could not be allocated.
#[derive(Debug, thiserror::Error)]
#[error("out of memory: the board is too big to hold, at two bits a cell")]
pub(crate) struct OutOfMemory;

/// Returns a mask of the lowest `count` bits. All bits are set if `count` is 64 or more.
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Returns the indexes of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // `bits & (bits - 1)` clears the lowest set bit: 0b1100 & 0b1011 = 0b1000.
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Returns the index of the first set bit at or after `from` in a bitset of several words.
/// `word(i)` must return the bitset's word number `i`, or `None` past its end.
#[inline]
pub(crate) fn first_set_bit(word: impl Fn(usize) -> Option<u64>, from: usize) -> Option<usize> {
    let mut index = from / 64;
    let mut bits = word(index)? & !low_bits(from % 64);
    while bits == 0 {
        index += 1;
        bits = word(index)?;
    }
    Some(index * 64 + bits.trailing_zeros() as usize)
}

/// A grid of stones, stored at two bits per cell. A board need not be legal:
/// [`Rules`](crate::Rules) decides whether a game reaches it.
///
/// A board can be parsed from the text of its rows, and displays as one line per row.
///
/// ```
/// use inarow::{Board, Player, Point};
///
/// let board: Board = "..X/OOX/..X".parse()?;
/// assert_eq!(board.get(Point::new(2, 1)), Some(Player::O));
/// assert_eq!(board.count(Player::X), 3);
/// assert_eq!(board.to_string(), "..X\nOOX\n..X\n");
/// # Ok::<(), inarow::ReadError>(())
/// ```
#[derive(Clone)]
pub struct Board {
    size: Size,
    /// The number of bits per row: one for each cell, plus padding where the text had its line end.
    /// There is at least one padding bit and it is always 0, so no line wraps around an edge.
    stride: usize,
    /// Both players' bitboards, with `MARGIN` zero words before the first row and after the last.
    /// If the memory has held a bigger board before, stale data may follow those last zero words.
    words: Memory,
    /// The number of stones of each player.
    counts: [usize; 2],
}

impl Board {
    /// Returns an empty board of `size`.
    pub fn new(size: Size) -> Self {
        let mut board = Self::unallocated(size);
        board.words = vec![[0; 2]; board.word_count()].into();
        board
    }

    /// Returns an empty board, or an error if its memory cannot be allocated. Use this for a size
    /// that comes from the input.
    pub(crate) fn try_new(size: Size) -> Result<Self, OutOfMemory> {
        // `Self::new` aborts if memory runs out, so first test that the allocation can succeed, and
        // free it again. The test's memory is not kept, because it would have to be zeroed by
        // writing to every page, whereas `vec!` gets pages that are already zero.
        Vec::<Word>::new()
            .try_reserve_exact(Self::unallocated(size).word_count())
            .map_err(|_| OutOfMemory)?;
        Ok(Self::new(size))
    }

    /// Returns a board that has `stone(point)` at each point. `stone` is called in reading order.
    ///
    /// ```
    /// use inarow::{Board, Player, Size};
    ///
    /// let board = Board::from_fn(Size::square(2)?, |at| (at.row == at.col).then_some(Player::X));
    /// assert_eq!(board.to_string(), "X.\n.X\n");
    /// # Ok::<(), inarow::LimitError>(())
    /// ```
    pub fn from_fn(size: Size, mut stone: impl FnMut(Point) -> Option<Player>) -> Self {
        let mut board = Self::new(size);
        let words = &mut *board.words;
        let mut counts = [0; 2];
        for row in 1..=size.rows() {
            for (col, bit) in (1..=size.cols()).zip(ORIGIN + (row - 1) * board.stride..) {
                let stone = stone(Point::new(row, col));
                for player in Player::BOTH {
                    let has_stone = stone == Some(player);
                    words[bit / 64][player as usize] |= u64::from(has_stone) << (bit % 64);
                    counts[player as usize] += usize::from(has_stone);
                }
            }
        }
        Self { counts, ..board }
    }

    /// Returns a board of `size` that has no memory for its stones yet.
    fn unallocated(size: Size) -> Self {
        Self { size, stride: size.cols() + 1, words: Memory::default(), counts: [0; 2] }
    }

    /// Returns the numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns the owner of the stone at `point`, or `None` if the point is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Player> {
        let bit = self.size.contains(point).then(|| self.bit(point))?;
        let [x, o] = self.words[bit / 64].map(|stones| stones >> (bit % 64) & 1);
        [None, Some(Player::X), Some(Player::O), None][(x + 2 * o) as usize]
    }

    /// Returns how many stones `player` has.
    pub fn count(&self, player: Player) -> usize {
        self.counts[player as usize]
    }

    /// Returns the points of `player`'s stones, in reading order.
    pub fn stones(&self, player: Player) -> impl Iterator<Item = Point> {
        self.words().iter().enumerate().flat_map(move |(index, word)| {
            set_bits(word[player as usize]).map(move |bit| self.point(index * 64 + bit))
        })
    }

    /// Puts a stone on `point`, or clears the point if `stone` is `None`. No rules are checked.
    /// Returns false, and changes nothing, if the point is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Player>) -> bool {
        let on_board = self.size.contains(point);
        if on_board {
            self.put(point, stone);
        }
        on_board
    }

    /// Puts a stone on `point`, or clears the point if `stone` is `None`. The point must be on the
    /// board.
    #[inline]
    pub(crate) fn put(&mut self, point: Point, stone: Option<Player>) {
        let bit = self.bit(point);
        let word = &mut self.words[bit / 64];
        for player in Player::BOTH {
            let had_stone = word[player as usize] >> (bit % 64) & 1 == 1;
            let has_stone = stone == Some(player);
            word[player as usize] ^= u64::from(had_stone != has_stone) << (bit % 64);
            self.counts[player as usize] += usize::from(has_stone);
            self.counts[player as usize] -= usize::from(had_stone);
        }
    }

    /// Returns whether `point` is on the board and holds no stone.
    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// Returns the stones that have an empty cell directly below them, in reading order.
    pub(crate) fn floating_stones(&self) -> impl Iterator<Item = Point> {
        let bottom_row = self.bits().end - self.stride;
        (ORIGIN..bottom_row).step_by(64).flat_map(move |bit| {
            let [here, below] = [bit, bit + self.stride].map(|bit| self.stones_from(bit));
            let floating = here & !below & low_bits(bottom_row - bit);
            set_bits(floating).map(move |offset| self.point(bit + offset))
        })
    }

    /// Returns the stones within four steps of `point` along its row, column, diagonal and
    /// antidiagonal. Each of these lines is nine bits for each player, with `point` at bit 4. The
    /// bits of points that are off the board may have any value.
    #[inline]
    pub(crate) fn lines_through(&self, point: Point) -> [Word; 4] {
        let mut lines = [[0; 2]; 4];
        let centre = self.bit(point);
        for square_row in 0..9 {
            if !(5..self.size.rows() + 5).contains(&(point.row + square_row)) {
                continue;
            }
            // Load one row of the 9×9 square that is centred on `point`.
            let row = self.word_from(centre + square_row * self.stride - 4 * self.stride - 4);
            for plane in 0..2 {
                let [across, down, diagonal, antidiagonal] = &mut lines;
                across[plane] |= if square_row == 4 { row[plane] & low_bits(9) } else { 0 };
                down[plane] |= (row[plane] >> 4 & 1) << square_row;
                diagonal[plane] |= row[plane] & 1 << square_row;
                antidiagonal[plane] |= row[plane] & 1 << (8 - square_row);
            }
        }
        lines
    }

    /// Returns the range of bit indexes that the rows take, including their padding.
    pub(crate) fn bits(&self) -> Range<usize> {
        ORIGIN..ORIGIN + self.size.rows() * self.stride
    }

    /// Returns 64 bits of each player's bitboard, starting at bit index `bit`. That index must lie
    /// in a row, or in the zero padding before the first row.
    #[inline]
    pub(crate) fn word_from(&self, bit: usize) -> Word {
        let (low, high) = (self.words[bit / 64], self.words[bit / 64 + 1]);
        let offset = bit % 64;
        [0, 1].map(|plane| low[plane] >> offset | high[plane] << 1 << (63 - offset))
    }

    /// Returns a mask of the cells that either player occupies, for the 64 bits that start at bit
    /// index `bit`.
    #[inline]
    pub(crate) fn stones_from(&self, bit: usize) -> u64 {
        let [x, o] = self.word_from(bit);
        x | o
    }

    /// Returns the total number of stones on the board.
    pub(crate) fn total(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    /// Returns the number of X's stones minus the number of O's stones.
    pub(crate) fn lead(&self) -> isize {
        self.counts[0] as isize - self.counts[1] as isize
    }

    /// Returns the number of bits per row, including the padding after the last cell.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Returns both players' bitboards, including the `MARGIN` zero words before the first row and
    /// after the last.
    pub(crate) fn words(&self) -> &[Word] {
        &self.words[..self.word_count()]
    }

    fn word_count(&self) -> usize {
        (self.size.rows() * self.stride).div_ceil(64) + 2 * MARGIN
    }

    /// Returns the bit index of `point`, which must be on the board.
    pub(crate) fn bit(&self, point: Point) -> usize {
        debug_assert!(self.size.contains(point));
        ORIGIN + (point.row - 1) * self.stride + (point.col - 1)
    }

    /// Returns the point whose bit index is `bit`.
    pub(crate) fn point(&self, bit: usize) -> Point {
        Point::new((bit - ORIGIN) / self.stride + 1, (bit - ORIGIN) % self.stride + 1)
    }

    /// Returns the cells in reading order, in chunks of up to 64 cells of one row. The chunks leave
    /// out the padding after each row, which may differ between equal boards, so they are suitable
    /// for comparing and hashing.
    fn row_chunks(&self) -> impl Iterator<Item = Word> {
        let cols = self.size.cols();
        (0..self.size.rows()).flat_map(move |row| {
            (0..cols).step_by(64).map(move |col| {
                let bit = ORIGIN + row * self.stride + col;
                self.word_from(bit).map(|stones| stones & low_bits(cols - col))
            })
        })
    }
}

/// Two boards are equal if they have the same size and stones. The number of padding bits after
/// each row, which depends on the line ends of the input, is ignored.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.row_chunks().eq(other.row_chunks())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.row_chunks().flatten().for_each(|stones| state.write_u64(stones));
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in 1..=self.size.rows() {
            let stones = (1..=self.size.cols()).map(|col| self.get(Point::new(row, col)));
            line.clear();
            line.extend(stones.map(|stone| stone.map_or('.', Player::letter)));
            f.write_str(&line)?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.to_string().trim_end().replace('\n', "/"))
    }
}
