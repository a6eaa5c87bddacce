//! Which of the accepted marks a file writes. The fast paths look for just those.

use fearless_simd::prelude::*;

use crate::grid::board::Word;
use crate::text::alphabet::Alphabet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spelling {
    x: u8,
    o: u8,
    pub(super) empty: u8,
}

impl Spelling {
    pub(super) const USUAL: Self = Self { x: b'X', o: b'O', empty: b'.' };

    /// Takes over the first marks of `text` that it lacks. It is false if there are none, or if the
    /// text mixes two marks for one thing, which no spelling fits.
    #[cold]
    pub(super) fn learn(&mut self, text: &[u8]) -> bool {
        const SAMPLE: usize = 256;
        let marks = text.iter().filter(|&&byte| Alphabet::USUAL.cell(byte) != 0);
        let known = [self.x, self.o, self.empty];
        let mut seen = [None; 3];
        for &mark in marks.skip_while(|mark| known.contains(mark)).take(SAMPLE) {
            let meaning = match Alphabet::USUAL.cell(mark) {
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

    /// The bit of [`Alphabet::cell`] for its empty mark.
    pub(super) fn empty_bit(self) -> u8 {
        Alphabet::USUAL.cell(self.empty)
    }

    /// A bit for each byte, in each player's plane.
    #[inline(always)]
    pub(super) fn stones_in<S: Simd>(self, bytes: impl SimdBase<S, Element = u8>) -> Word {
        [bytes.simd_eq(self.x).to_bitmask(), bytes.simd_eq(self.o).to_bitmask()]
    }
}
