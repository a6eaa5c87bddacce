//! Builds a board in reading order, and allocates memory only as the rows arrive.

use super::{Board, MARGIN, ORIGIN, OutOfMemory, Word, low_bits};
use crate::grid::geometry::Size;

/// A builder that fills one board after another, reusing the same memory.
pub(crate) struct Builder {
    board: Board,
    /// The index of the next bit to write. Earlier bits are final, and later bits may be left over
    /// from the previous board.
    end: usize,
}

impl Builder {
    pub(crate) fn new() -> Self {
        Self { board: Board::unallocated(Size::TIC_TAC_TOE), end: ORIGIN }
    }

    /// Starts a new board with `stride` bits per row. The stride must be greater than the board's
    /// width.
    pub(crate) fn start(&mut self, size: Size, stride: usize) {
        debug_assert!(stride > size.cols());
        self.board.size = size;
        self.board.stride = stride;
        self.board.counts = [0; 2];
        self.end = ORIGIN;
        self.board.words.prepare_for(self.board.word_count());
    }

    /// Makes sure that `bits` more bits can be written. They must not go past the end of the board.
    #[inline]
    pub(crate) fn reserve(&mut self, bits: usize) -> Result<(), OutOfMemory> {
        let needed = (self.end + bits).div_ceil(64) + MARGIN;
        if needed > self.board.words.len() { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), OutOfMemory> {
        // Allocate at least this many elements at once. Reserved memory costs nothing until it is
        // written, whereas each reallocation copies the board and so touches new pages.
        const MIN_CAPACITY: usize = 16 * 1024;
        // The capacity doubles, but never exceeds the board's final size, so that a board that just
        // fits under a memory limit can still be loaded.
        let capacity = needed.next_power_of_two().max(MIN_CAPACITY).min(self.board.word_count());
        let words = self.board.words.heap();
        words.try_reserve_exact(capacity - words.len()).map_err(|_| OutOfMemory)?;
        words.resize(needed, [0; 2]);
        Ok(())
    }

    /// Appends `bits` bits to each player's bitboard, taking X's from the low end of `word[0]` and
    /// O's from that of `word[1]`. `bits` must be at most 64, and all higher bits must be 0.
    #[inline(always)]
    pub(crate) fn push(&mut self, word: Word, bits: usize) {
        debug_assert!(bits <= 64 && (word[0] | word[1]) & !low_bits(bits) == 0);
        let (index, offset) = (self.end / 64, self.end % 64);
        let target = &mut self.board.words[index..index + 2];
        for (plane, stones) in word.into_iter().enumerate() {
            target[0][plane] = target[0][plane] & low_bits(offset) | stones << offset;
            // Write the bits that spill into the next word. The shift is done in two steps, because
            // a single shift by 64 would overflow when `offset` is 0.
            target[1][plane] = stones >> 1 >> (63 - offset);
            self.board.counts[plane] += stones.count_ones() as usize;
        }
        self.end += bits;
    }

    /// Returns how many more bits must be appended to reach a multiple of 64. [`Self::push_words`]
    /// may be called only when this is 0.
    pub(crate) fn bits_to_boundary(&self) -> usize {
        self.end.wrapping_neg() % 64
    }

    /// Appends `64 * count` bits to each player's bitboard. `fill` writes them in place, and
    /// returns how many stones of X and of O it wrote.
    #[inline(always)]
    pub(crate) fn push_words(
        &mut self,
        count: usize,
        fill: impl FnOnce(&mut [Word]) -> [usize; 2],
    ) {
        debug_assert!(count == 0 || self.bits_to_boundary() == 0);
        let [x, o] = fill(&mut self.board.words[self.end / 64..][..count]);
        self.board.counts[0] += x;
        self.board.counts[1] += o;
        self.end += count * 64;
    }

    /// Calls `write` and returns its result. If the result is false, everything that `write`
    /// appended is rolled back.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, write: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = (self.end, self.board.counts);
        let succeeded = write(self);
        if !succeeded {
            (self.end, self.board.counts) = before;
        }
        succeeded
    }

    /// Appends the zero bits that pad a row after its last cell.
    pub(crate) fn end_row(&mut self) -> Result<(), OutOfMemory> {
        let padding = self.board.stride - self.board.size.cols();
        self.reserve(padding)?;
        self.push([0; 2], padding);
        Ok(())
    }

    /// Completes the board by writing `MARGIN` zero words after its last row, which SIMD loads may
    /// read.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.board.words[self.end.div_ceil(64)..][..MARGIN].fill([0; 2]);
    }

    /// Returns the board, which is valid only after [`Self::finish`].
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Moves the finished board out of the builder. The next board will need new memory.
    pub(crate) fn take(&mut self) -> Board {
        std::mem::replace(self, Self::new()).board
    }
}

/// A buffer that collects up to 64 bits for each player before they are appended to a board. It
/// saves calls of [`Builder::push`], which are expensive.
#[derive(Default)]
pub(crate) struct PendingBits {
    word: Word,
    bits: usize,
}

impl PendingBits {
    /// Appends the lowest `bits` bits of `x` and `o`, whose higher bits must be 0. If they do not
    /// fit, the buffered bits are first flushed to `builder`.
    #[inline(always)]
    pub(crate) fn add(&mut self, [x, o]: Word, bits: usize, builder: &mut Builder) {
        if self.bits + bits > 64 {
            std::mem::take(self).flush(builder);
        }
        self.word = [self.word[0] | x << self.bits, self.word[1] | o << self.bits];
        self.bits += bits;
    }

    #[inline(always)]
    pub(crate) fn flush(self, builder: &mut Builder) {
        builder.push(self.word, self.bits);
    }
}
