//! A position: two bit planes and a size.
//!
//! Each player has a plane, whose bits follow the board's text byte for byte. Where the text has a
//! line end, the plane has one or two spare bits (`-`), which are always 0.
//!
//! ```text
//!   text     bit, from ORIGIN     X's plane    O's plane
//!   XO.\n     0  1  2  3          1 0 0 -      0 1 0 -
//!   .XO\n     4  5  6  7          0 1 0 -      0 0 1 -       stride = 4
//!   ..X\n     8  9 10 11          0 0 1 -      0 0 0 -
//! ```
//!
//! So a step right is +1, down is +stride, and the diagonals are +stride + 1 and +stride - 1. A line
//! that leaves the board meets a spare bit or a margin, and ends there. In memory the planes take
//! turns, 64 bits at a time:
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

/// 64 points of both planes: X's bits, then O's. Side by side, one vector serves both players.
pub(crate) type Word = [u64; 2];

/// Empty words before and after the rows, so that a vector may hang over either end.
pub(crate) const MARGIN: usize = 4;

/// The bit of the first point.
pub(crate) const ORIGIN: usize = MARGIN * 64;

/// The allocator refused the memory for a board.
#[derive(Debug, thiserror::Error)]
#[error("out of memory: the board is too big to hold, at two bits a cell")]
pub(crate) struct OutOfMemory;

/// A mask of the lowest `count` bits: all of them from 64 up.
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The places of the set bits, lowest first.
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        // Subtracting 1 flips the lowest set bit and all below it: 0b1100 & 0b1011 = 0b1000.
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The place of the lowest set bit from `from` on, in a set whose words `word` gives by their index.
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

/// Stones on a grid, at two bits a point. No game need reach it: [`Rules`](crate::Rules) says.
///
/// A board parses from its rows, and displays as them.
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
    /// Bits a row. The spare ones are where the text had its line end. There is at least one and
    /// they are empty, so no line wraps round an edge.
    stride: usize,
    /// The rows between two margins. A reused board may keep stale words after those.
    words: Memory,
    counts: [usize; 2],
}

impl Board {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let mut board = Self::unfilled(size);
        board.words = vec![[0; 2]; board.word_count()].into();
        board
    }

    /// As [`Self::new`], for a size that came from outside.
    pub(crate) fn try_new(size: Size) -> Result<Self, OutOfMemory> {
        // Asking first, since only the infallible call gets zeroed pages without touching them.
        Vec::<Word>::new()
            .try_reserve_exact(Self::unfilled(size).word_count())
            .map_err(|_| OutOfMemory)?;
        Ok(Self::new(size))
    }

    /// A board with `stone(point)` at each point, asked in reading order.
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
        let (words, mut counts) = (&mut *board.words, [0; 2]);
        for row in 1..=size.rows() {
            for (col, bit) in (1..=size.cols()).zip(ORIGIN + (row - 1) * board.stride..) {
                let stone = stone(Point::new(row, col));
                for player in Player::BOTH {
                    let has = stone == Some(player);
                    words[bit / 64][player as usize] |= u64::from(has) << (bit % 64);
                    counts[player as usize] += usize::from(has);
                }
            }
        }
        Self { counts, ..board }
    }

    fn unfilled(size: Size) -> Self {
        Self { size, stride: size.cols() + 1, words: Memory::default(), counts: [0; 2] }
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone at `point`: none if it is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Player> {
        let bit = self.size.contains(point).then(|| self.bit(point))?;
        let [x, o] = self.words[bit / 64].map(|stones| stones >> (bit % 64) & 1);
        [None, Some(Player::X), Some(Player::O), None][(x + 2 * o) as usize]
    }

    /// How many stones `player` has.
    pub fn count(&self, player: Player) -> usize {
        self.counts[player as usize]
    }

    /// The stones of `player`, in reading order.
    pub fn stones(&self, player: Player) -> impl Iterator<Item = Point> {
        self.words().iter().enumerate().flat_map(move |(index, word)| {
            set_bits(word[player as usize]).map(move |bit| self.point(index * 64 + bit))
        })
    }

    /// Puts a stone on `point`, or clears it, whatever the rules say. For a point off the board,
    /// it changes nothing and returns false.
    pub fn set(&mut self, point: Point, stone: Option<Player>) -> bool {
        let on_board = self.size.contains(point);
        if on_board {
            self.put(point, stone);
        }
        on_board
    }

    /// As [`Self::set`], for a point on the board.
    #[inline]
    pub(crate) fn put(&mut self, point: Point, stone: Option<Player>) {
        let bit = self.bit(point);
        let word = &mut self.words[bit / 64];
        for player in Player::BOTH {
            let (had, has) = (word[player as usize] >> (bit % 64) & 1 == 1, stone == Some(player));
            word[player as usize] ^= u64::from(had != has) << (bit % 64);
            self.counts[player as usize] += usize::from(has);
            self.counts[player as usize] -= usize::from(had);
        }
    }

    /// Whether `point` is on the board, and holds no stone.
    pub(crate) fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// The stones that have a free point right below them, in reading order.
    pub(crate) fn floating_stones(&self) -> impl Iterator<Item = Point> {
        let bottom_row = self.bits().end - self.stride;
        (ORIGIN..bottom_row).step_by(64).flat_map(move |bit| {
            let [here, below] = [bit, bit + self.stride].map(|bit| self.stones_from(bit));
            let floating = here & !below & low_bits(bottom_row - bit);
            set_bits(floating).map(move |offset| self.point(bit + offset))
        })
    }

    /// The four lines through `point`, from four steps before it to four steps after it. Each has nine
    /// bits for each player. The bits of points that are off the board may have any value.
    #[inline]
    pub(crate) fn lines_through(&self, point: Point) -> [Word; 4] {
        let (mut lines, centre) = ([[0; 2]; 4], self.bit(point));
        for place in 0..9 {
            if !(5..self.size.rows() + 5).contains(&(point.row + place)) {
                continue;
            }
            // These are the nine points of one row of the square around `point`.
            let row = self.word_from(centre + place * self.stride - 4 * self.stride - 4);
            for side in 0..2 {
                let [across, down, diagonal, antidiagonal] = &mut lines;
                across[side] |= if place == 4 { row[side] & low_bits(9) } else { 0 };
                down[side] |= (row[side] >> 4 & 1) << place;
                diagonal[side] |= row[side] & 1 << place;
                antidiagonal[side] |= row[side] & 1 << (8 - place);
            }
        }
        lines
    }

    /// The bits of all rows.
    pub(crate) fn bits(&self) -> Range<usize> {
        ORIGIN..ORIGIN + self.size.rows() * self.stride
    }

    /// The 64 bits of both planes from `bit` on, which lies in a row or in the margin above them.
    #[inline]
    pub(crate) fn word_from(&self, bit: usize) -> Word {
        let (low, high, offset) = (self.words[bit / 64], self.words[bit / 64 + 1], bit % 64);
        [0, 1].map(|side| low[side] >> offset | high[side] << 1 << (63 - offset))
    }

    /// As [`Self::word_from`], for the stones of both sides together.
    #[inline]
    pub(crate) fn stones_from(&self, bit: usize) -> u64 {
        let [x, o] = self.word_from(bit);
        x | o
    }

    /// The stones of both sides.
    pub(crate) fn total(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    /// X's stones less O's.
    pub(crate) fn lead(&self) -> isize {
        self.counts[0] as isize - self.counts[1] as isize
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Both planes, with their margins.
    pub(crate) fn words(&self) -> &[Word] {
        &self.words[..self.word_count()]
    }

    fn word_count(&self) -> usize {
        (self.size.rows() * self.stride).div_ceil(64) + 2 * MARGIN
    }

    pub(crate) fn bit(&self, point: Point) -> usize {
        debug_assert!(self.size.contains(point));
        ORIGIN + (point.row - 1) * self.stride + (point.col - 1)
    }

    pub(crate) fn point(&self, bit: usize) -> Point {
        Point::new((bit - ORIGIN) / self.stride + 1, (bit - ORIGIN) % self.stride + 1)
    }

    /// The points in reading order, up to 64 of one row at a time. These do not show the stride.
    fn pieces(&self) -> impl Iterator<Item = Word> {
        let cols = self.size.cols();
        (0..self.size.rows()).flat_map(move |row| {
            (0..cols).step_by(64).map(move |col| {
                let bit = ORIGIN + row * self.stride + col;
                self.word_from(bit).map(|stones| stones & low_bits(cols - col))
            })
        })
    }
}

/// Equal stones make equal boards, whatever line ends they were read with.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.pieces().eq(other.pieces())
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.pieces().flatten().for_each(|stones| state.write_u64(stones));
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
