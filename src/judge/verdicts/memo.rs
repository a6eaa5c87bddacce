//! Memoizes the verdicts of boards so small that a long input must contain the same boards many
//! times.

use crate::grid::board::{Word, low_bits};
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::judge::ruling::Verdict;

/// The most cells that a board may have for its verdict to be memoized. Nine cells can be filled in
/// 3⁹ = 19,683 ways, and that many verdicts fit in the L1 cache.
pub(super) const MAX_MEMO_CELLS: usize = 9;
/// The most bits that one player's bitboard may have, including the padding after each row, for the
/// board to be memoized. The bitboard is used as an index into a table, so this limits that table's
/// size.
const MAX_MEMO_BITS: usize = 16;

/// The properties that all boards in one memo share: the size, the stride (bits per row) and the
/// rules.
pub(super) type BoardKind = (Size, usize, Rules);

/// A cache of the verdicts computed so far for very small boards. All of its boards have the same
/// size, the same number of bits per row, and the same rules.
pub(super) struct VerdictMemo {
    kind: BoardKind,
    /// Maps one player's bitboard to a base-3 number with one digit for each cell, which is 1 where
    /// the player has a stone. A board's index in `verdicts` is X's number plus twice O's number.
    base3_of_plane: Vec<u16>,
    verdicts: Vec<Option<Verdict>>,
}

impl VerdictMemo {
    /// Returns the memo for boards of `kind`, or `None` if they are too big to memoize. The memo in
    /// `slot` is reused if it is for the same kind of board, and is replaced otherwise.
    pub(super) fn for_kind(slot: &mut Option<Self>, kind: BoardKind) -> Option<&mut Self> {
        let (size, stride, rules) = kind;
        if size.cells() > MAX_MEMO_CELLS || size.rows() * stride > MAX_MEMO_BITS {
            return None;
        }
        slot.take_if(|memo| memo.kind != kind);
        Some(slot.get_or_insert_with(|| Self::new(size, stride, rules)))
    }

    fn new(size: Size, stride: usize, rules: Rules) -> Self {
        let cell_mask = (0..size.rows())
            .map(|row| low_bits(size.cols()) << (row * stride))
            .sum::<u64>() as usize;
        let mut base3_of_plane = vec![0; cell_mask + 1];
        // Visit every bitboard that one player can have, in ascending order. Those are the subsets
        // of `cell_mask`, and `(plane - cell_mask) & cell_mask` steps from one to the next.
        // `number` holds the same stones as `plane`, but without the padding bits between the rows.
        let mut plane = 0;
        for number in 0..1_u16 << size.cells() {
            base3_of_plane[plane] =
                (0..size.cells()).rev().fold(0, |value, digit| 3 * value + (number >> digit & 1));
            plane = plane.wrapping_sub(cell_mask) & cell_mask;
        }
        Self {
            kind: (size, stride, rules),
            base3_of_plane,
            verdicts: vec![None; 3_usize.pow(size.cells() as u32)],
        }
    }

    /// Writes the verdict of each element of `boards` to the same index of `verdicts`. The boards
    /// are so small that each fits in one `Word`. If a board's verdict is not cached yet, calls
    /// `judge` with the board's index and caches the result.
    #[inline]
    pub(super) fn look_up_or_judge(
        &mut self,
        boards: &[Word],
        verdicts: &mut [Verdict],
        mut judge: impl FnMut(usize) -> Verdict,
    ) {
        let base3_of_plane = &self.base3_of_plane[..];
        let known = &mut self.verdicts[..];
        for (index, (&[x, o], verdict)) in boards.iter().zip(verdicts).enumerate() {
            let board_number = usize::from(base3_of_plane[x as usize])
                + 2 * usize::from(base3_of_plane[o as usize]);
            *verdict = *known[board_number].get_or_insert_with(|| judge(index));
        }
    }
}
