//! Tracks which byte a file uses for X, for O and for an empty cell. The format accepts several
//! bytes for each, such as `x` and `X`. Knowing the three that are in use lets the SIMD code
//! classify cells with only three comparisons.

use fearless_simd::prelude::*;

use crate::grid::board::Word;
use crate::text::alphabet::Alphabet;

/// The three bytes that the fast paths expect for X, O and an empty cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct MarkBytes {
    x: u8,
    o: u8,
    pub(super) empty: u8,
}

impl MarkBytes {
    pub(super) fn new([x, o, empty]: [u8; 3]) -> Self {
        Self { x, o, empty }
    }

    pub(super) fn has(self, byte: u8) -> bool {
        [self.x, self.o, self.empty].contains(&byte)
    }

    /// Updates the three expected bytes to the marks that `text` uses. It looks at up to 256 marks,
    /// starting at the first one that is not among the expected bytes. Returns false if there is no
    /// such mark, or if those marks include two with the same meaning, such as `x` and `X`.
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

    /// Returns two bit masks with one bit for each of the `bytes`: the first for X's stones and the
    /// second for O's.
    #[inline(always)]
    pub(super) fn stones_in<S: Simd>(self, bytes: impl SimdBase<S, Element = u8>) -> Word {
        [bytes.simd_eq(self.x).to_bitmask(), bytes.simd_eq(self.o).to_bitmask()]
    }
}
