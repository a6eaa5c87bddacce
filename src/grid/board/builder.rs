//! Fills a board in reading order, taking memory only as its rows arrive.

use super::{Board, MARGIN, ORIGIN, OutOfMemory, Word, low_bits};
use crate::grid::geometry::Size;

/// Makes one board after another in the same memory.
pub(crate) struct Builder {
    board: Board,
    /// The next bit to write. All before it are final, and all from it on may be stale.
    end: usize,
}

impl Builder {
    pub(crate) fn new() -> Self {
        Self { board: Board::unfilled(Size::TIC_TAC_TOE), end: ORIGIN }
    }

    /// Begins a board of `stride` bits a row, which is more than its width.
    pub(crate) fn start(&mut self, size: Size, stride: usize) {
        debug_assert!(stride > size.cols());
        (self.board.size, self.board.stride, self.board.counts) = (size, stride, [0; 2]);
        self.end = ORIGIN;
        self.board.words.prepare_for(self.board.word_count());
    }

    /// Makes room to write `bits` more, which the board must have left.
    #[inline]
    pub(crate) fn reserve(&mut self, bits: usize) -> Result<(), OutOfMemory> {
        let needed = (self.end + bits).div_ceil(64) + MARGIN;
        if needed > self.board.words.len() { self.grow(needed) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, needed: usize) -> Result<(), OutOfMemory> {
        // Untouched memory is free, and each move of a small block touches more.
        const LEAST: usize = 16 * 1024;
        // Doubling stops at the final size: a board that fits under a memory cap must load.
        let capacity = needed.next_power_of_two().max(LEAST).min(self.board.word_count());
        let words = self.board.words.heap();
        words.try_reserve_exact(capacity - words.len()).map_err(|_| OutOfMemory)?;
        words.resize(needed, [0; 2]);
        Ok(())
    }

    /// Writes the lowest `bits` bits of `word`, at most 64. It has no higher ones set.
    #[inline(always)]
    pub(crate) fn push(&mut self, word: Word, bits: usize) {
        debug_assert!(bits <= 64 && (word[0] | word[1]) & !low_bits(bits) == 0);
        let (index, offset) = (self.end / 64, self.end % 64);
        let target = &mut self.board.words[index..index + 2];
        for (plane, stones) in word.into_iter().enumerate() {
            target[0][plane] = target[0][plane] & low_bits(offset) | stones << offset;
            // What spills into the next word. Two shifts, since one by 64 would overflow.
            target[1][plane] = stones >> 1 >> (63 - offset);
            self.board.counts[plane] += stones.count_ones() as usize;
        }
        self.end += bits;
    }

    /// How many bits to push before [`Self::push_words`] may be called.
    pub(crate) fn bits_to_boundary(&self) -> usize {
        self.end.wrapping_neg() % 64
    }

    /// Lends the next `count` whole words to `fill`, which returns the stones that it wrote.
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

    /// Runs `write`, and takes back what it wrote if it returns false.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, write: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = (self.end, self.board.counts);
        let kept = write(self);
        if !kept {
            (self.end, self.board.counts) = before;
        }
        kept
    }

    /// Writes the spare bits that follow a row's last cell.
    pub(crate) fn end_row(&mut self) -> Result<(), OutOfMemory> {
        let spare = self.board.stride - self.board.size.cols();
        self.reserve(spare)?;
        self.push([0; 2], spare);
        Ok(())
    }

    /// Clears the margin after the last row.
    #[inline(always)]
    pub(crate) fn finish(&mut self) {
        self.board.words[self.end.div_ceil(64)..][..MARGIN].fill([0; 2]);
    }

    /// The board, once finished.
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Gives the finished board away with its memory.
    pub(crate) fn take(&mut self) -> Board {
        std::mem::replace(self, Self::new()).board
    }
}

/// A push is costly, so short runs of bits wait here until they fill a word.
#[derive(Default)]
pub(crate) struct PendingBits {
    word: Word,
    bits: usize,
}

impl PendingBits {
    /// Adds the lowest `bits` bits of `word`, which has no higher ones set.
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
