//! A batch: many small boards of one size, stored end to end like one tall board.

use super::{Board, MARGIN, Word};
use crate::grid::geometry::Size;

/// Several boards of the same size, stored end to end in one pair of bitboards, so that one pass
/// can find the winning runs of them all.
pub(crate) struct Batch {
    size: Size,
    stride: usize,
    /// The number of `Word`s (64 bits for each player) that each board takes. That includes more
    /// than a row of zero bits after the board, so that no run continues from one board into the
    /// next.
    words_per_board: usize,
    boards: usize,
    /// The bitboards of all boards, end to end. The part after the last board may hold stale data.
    words: Box<BatchWords>,
}

/// Storage for the bitboards of a batch of boards. It is twice as long as a full batch, so that a
/// read at an offset from the last board stays in bounds. It is aligned to a cache line, so that
/// the speed of SIMD loads does not depend on where the allocator puts it.
#[repr(align(64))]
pub(crate) struct BatchWords(pub(crate) [Word; 2 * Batch::WORDS]);

impl BatchWords {
    pub(crate) fn new() -> Box<Self> {
        Box::new(Self([[0; 2]; _]))
    }
}

impl Batch {
    /// The capacity of a batch of boards, in `Word`s of 16 bytes. At this size, the batch fits in
    /// the L1 cache together with the bitmaps that `BatchScanner` computes from it.
    pub(crate) const WORDS: usize = 256;

    /// The size limit for a board in a batch. Bigger boards are judged just as fast one at a time.
    const MAX_WORDS_PER_BOARD: usize = 20;

    /// Returns an empty batch for boards of `size` with `stride` bits per row, or `None` if such
    /// boards are too big to batch.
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

    /// Returns the number of boards in the batch.
    pub(crate) fn boards(&self) -> usize {
        self.boards
    }

    /// Returns the bitboards of all boards, end to end. At least [`Self::WORDS`] elements of
    /// arbitrary padding follow the last board.
    pub(crate) fn words(&self) -> &[Word] {
        &self.words.0
    }

    /// Returns whether every board in the batch is full.
    pub(crate) fn is_full(&self) -> bool {
        let planes = self.words.0[..self.boards * self.words_per_board].as_flattened();
        planes.iter().map(|plane| plane.count_ones() as usize).sum::<usize>()
            == self.boards * self.size.cells()
    }

    /// Replaces the batch's boards. `fill` writes the new boards into the slice that it is given,
    /// and returns how many it wrote.
    #[inline(always)]
    pub(crate) fn refill(&mut self, fill: impl FnOnce(&mut [Word]) -> usize) {
        self.boards = fill(&mut self.words.0[..Self::WORDS]);
    }

    /// Overwrites `board` with a copy of the batch's board at `index`, reusing the memory of
    /// `board`.
    pub(crate) fn copy_to(&self, index: usize, board: &mut Board) {
        debug_assert!(index < self.boards);
        let words = &self.words.0[index * self.words_per_board..][..self.words_per_board];
        let count = |plane: usize| words.iter().map(|word| word[plane].count_ones() as usize).sum();
        board.size = self.size;
        board.stride = self.stride;
        board.counts = [count(0), count(1)];
        let heap = board.words.heap();
        heap.clear();
        for part in [&[[0; 2]; MARGIN], words, &[[0; 2]; MARGIN]] {
            heap.extend(part);
        }
    }
}
