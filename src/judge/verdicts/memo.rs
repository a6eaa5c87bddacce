//! Remembers verdicts, for games so small that a long input must repeat its boards.

use crate::grid::board::{Word, low_bits};
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::judge::ruling::Verdict;

/// Nine cells have 19,683 colourings, whose verdicts fit the first-level cache.
pub(super) const MAX_CELLS: usize = 9;
const MAX_BITS: usize = 16;

/// The size of some boards, the bits that each of their rows takes, and their rules.
pub(super) type Game = (Size, usize, Rules);

/// The verdicts so far of one game.
pub(super) struct Memo {
    game: Game,
    /// For each value of a plane, its cells read as the digits of a number in base 3.
    ternary: Vec<u16>,
    verdicts: Vec<Option<Verdict>>,
}

impl Memo {
    /// The memo for the boards of `game`, if they are small enough: `kept`, or else a new one there.
    pub(super) fn for_game(kept: &mut Option<Self>, game: Game) -> Option<&mut Self> {
        let (size, stride, rules) = game;
        if size.cells() > MAX_CELLS || size.rows() * stride > MAX_BITS {
            return None;
        }
        kept.take_if(|memo| memo.game != game);
        Some(kept.get_or_insert_with(|| Self::new(size, stride, rules)))
    }

    fn new(size: Size, stride: usize, rules: Rules) -> Self {
        let cells = (0..size.rows()).map(|row| low_bits(size.cols()) << (row * stride)).sum::<u64>()
            as usize;
        let mut ternary = vec![0; cells + 1];
        // The subsets of the cells, in rising order, are the binary numbers with the gaps opened
        // up. `(plane - cells) & cells` is the next: it adds 1 and carries across the gaps.
        let mut plane = 0;
        for number in 0..1_u16 << size.cells() {
            ternary[plane] =
                (0..size.cells()).rev().fold(0, |value, digit| 3 * value + (number >> digit & 1));
            plane = plane.wrapping_sub(cells) & cells;
        }
        Self {
            game: (size, stride, rules),
            ternary,
            verdicts: vec![None; 3_usize.pow(size.cells() as u32)],
        }
    }

    /// Writes the verdict of each board, asking `judge` about the index of any that is new.
    #[inline]
    pub(super) fn recall(
        &mut self,
        boards: &[Word],
        verdicts: &mut [Verdict],
        mut judge: impl FnMut(usize) -> Verdict,
    ) {
        let (ternary, known) = (&self.ternary[..], &mut self.verdicts[..]);
        for (index, (&[x, o], verdict)) in boards.iter().zip(verdicts).enumerate() {
            let colouring = usize::from(ternary[x as usize]) + 2 * usize::from(ternary[o as usize]);
            *verdict = *known[colouring].get_or_insert_with(|| judge(index));
        }
    }
}
