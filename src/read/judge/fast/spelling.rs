//! Which of the accepted marks a file writes. The fast paths look for just those.

use fearless_simd::prelude::*;

use crate::grid::board::Word;
use crate::text::alphabet::Alphabet;

/// One mark each for X, O and an empty cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spelling {
    x: u8,
    o: u8,
    pub(super) empty: u8,
}

impl Spelling {
    pub(super) fn new([x, o, empty]: [u8; 3]) -> Self {
        Self { x, o, empty }
    }

    pub(super) fn has(self, byte: u8) -> bool {
        [self.x, self.o, self.empty].contains(&byte)
    }

    /// Adopts the first marks of `text` that this spelling lacks. Returns false if there are none, or
    /// if the text mixes two marks for one thing, which no spelling fits.
    #[cold]
    pub(super) fn learn(&mut self, text: &[u8], alphabet: &Alphabet) -> bool {
        const SAMPLE: usize = 256;
        let marks = text.iter().filter(|&&byte| alphabet.is_mark(byte));
        let known = [self.x, self.o, self.empty];
        let mut seen = [None; 3];
        for &mark in marks.skip_while(|mark| known.contains(mark)).take(SAMPLE) {
            let meaning = match alphabet.mark_bit(mark) {
                Alphabet::X => 0,
                Alphabet::O => 1,
                _ => 2,
            };
            if *seen[meaning].get_or_insert(mark) != mark {
                return false;
            }
        }
        let [x, o, empty] = [0, 1, 2].map(|meaning| seen[meaning].unwrap_or(known[meaning]));
        *self = Self { x, o, empty };
        seen != [None; 3]
    }

    /// Marks the bytes that are X's stones in one word, and O's in another.
    #[inline(always)]
    pub(super) fn stones_in<S: Simd>(self, bytes: impl SimdBase<S, Element = u8>) -> Word {
        [bytes.simd_eq(self.x).to_bitmask(), bytes.simd_eq(self.o).to_bitmask()]
    }
}
