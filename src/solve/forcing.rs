//! Bounds one look for a forced win: the same threats in another order are not tried again.

use super::cells::Cell;

const SLOTS: usize = 1024;

pub(super) struct Forcing {
    tries_left: usize,
    /// For each slot, the look that filled it and the sum of the threats that led there.
    seen: Vec<(u64, u64)>,
    look: u64,
}

impl Forcing {
    pub(super) fn new() -> Self {
        Self { tries_left: 0, seen: vec![(0, 0); SLOTS], look: 0 }
    }

    pub(super) fn begin(&mut self, tries: usize) {
        (self.tries_left, self.look) = (tries, self.look + 1);
    }

    /// The sum after one more threat and its block, if that is new and a try is left.
    #[inline]
    pub(super) fn admit(&mut self, sum: u64, [cell, block]: [Cell; 2]) -> Option<u64> {
        let spread = (u64::from(cell) << 16 | u64::from(block) | 1 << 32)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let sum = sum.wrapping_add(spread.wrapping_mul(spread >> 29 | 1));
        let slot = &mut self.seen[(sum >> 40) as usize % SLOTS];
        let is_new = std::mem::replace(slot, (self.look, sum)) != (self.look, sum);
        self.tries_left = self.tries_left.checked_sub(is_new.into())?;
        is_new.then_some(sum)
    }
}
