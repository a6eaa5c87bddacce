//! Many small boards of one size, laid end to end like one tall board.

use super::{Board, MARGIN, Word};
use crate::grid::geometry::Size;

/// Boards that the scanner can treat as one pair of planes.
pub(crate) struct Batch {
    size: Size,
    stride: usize,
    /// Each board ends in more than a row of empty bits, so no line joins two boards.
    words_per_board: usize,
    boards: usize,
    /// Unused words may be stale.
    words: Box<BatchWords>,
}

/// Room for the words of a batch, and as much again for shifted reads. It is aligned, so that the speed
/// of its vector loads does not depend on where the allocator puts it.
#[repr(align(64))]
pub(crate) struct BatchWords(pub(crate) [Word; 2 * Batch::WORDS]);

impl BatchWords {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self([[0; 2]; _]))
    }
}

impl Batch {
    /// The most words in a batch. With the scanner's copies, this fits the first-level cache.
    pub(crate) const WORDS: usize = 256;

    /// Bigger boards are as quick one at a time.
    const MAX_WORDS_PER_BOARD: usize = 20;

    /// An empty batch, if such boards are small enough.
    pub(crate) fn new(size: Size, stride: usize) -> Option<Self> {
        let words_per_board = (size.rows() * stride + size.cols() + 1).div_ceil(64);
        (words_per_board <= Self::MAX_WORDS_PER_BOARD).then(|| Self {
            size,
            stride,
            words_per_board,
            boards: 0,
            words: BatchWords::new(),
        })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn words_per_board(&self) -> usize {
        self.words_per_board
    }

    pub(crate) fn boards(&self) -> usize {
        self.boards
    }

    /// The boards, followed by at least [`Self::WORDS`] words that mean nothing.
    pub(crate) fn words(&self) -> &[Word] {
        &self.words.0
    }

    /// Whether every point of every board has a stone.
    pub(crate) fn is_full(&self) -> bool {
        let planes = self.words.0[..self.boards * self.words_per_board].as_flattened();
        planes.iter().map(|plane| plane.count_ones() as usize).sum::<usize>()
            == self.boards * self.size.cells()
    }

    /// Lends all of the room to `fill`, which returns how many boards it wrote.
    #[inline(always)]
    pub(crate) fn refill(&mut self, fill: impl FnOnce(&mut [Word]) -> usize) {
        self.boards = fill(&mut self.words.0[..Self::WORDS]);
    }

    /// Makes `board` a copy of the one at `index`, reusing its memory.
    pub(crate) fn copy_to(&self, index: usize, board: &mut Board) {
        debug_assert!(index < self.boards);
        let words = &self.words.0[index * self.words_per_board..][..self.words_per_board];
        let count = |side: usize| words.iter().map(|word| word[side].count_ones() as usize).sum();
        (board.size, board.stride, board.counts) = (self.size, self.stride, [count(0), count(1)]);
        let heap = board.words.heap();
        heap.clear();
        for part in [&[[0; 2]; MARGIN], words, &[[0; 2]; MARGIN]] {
            heap.extend(part);
        }
    }
}
