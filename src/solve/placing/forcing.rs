//! Limits one look for a forced win: it has so many tries, and the same threats in another order are not
//! tried again.

use crate::solve::cells::Cell;

/// A look remembers about as many lines as it has tries, within these bounds.
const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 16;

pub(super) struct ForcingLimit {
    tries_left: usize,
    /// For each slot, the look that filled it and the hash of the line that led there.
    seen: Vec<(u64, u64)>,
    /// How many of the slots the present look uses. It is a power of two.
    slots: usize,
    look: u64,
}

/// The `hash` of a forcing line after one more threat and its parry. Their order makes no difference.
#[inline]
pub(super) fn line_hash(hash: u64, [threat, parry]: [Cell; 2]) -> u64 {
    let spread =
        (u64::from(threat) << 16 | u64::from(parry) | 1 << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash.wrapping_add(spread.wrapping_mul(spread >> 29 | 1))
}

impl ForcingLimit {
    pub(super) fn new() -> Self {
        Self { tries_left: 0, seen: Vec::new(), slots: 0, look: 0 }
    }

    pub(super) fn begin(&mut self, tries: usize) {
        (self.tries_left, self.look) = (tries, self.look + 1);
        self.slots = tries.clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two();
        if self.seen.len() < self.slots {
            self.seen.resize(self.slots, (0, 0));
        }
    }

    /// Takes a try for the line that has this `hash`, if that is new and a try is left.
    #[inline]
    pub(super) fn admit(&mut self, hash: u64) -> bool {
        let slot = &mut self.seen[(hash >> 40) as usize & (self.slots - 1)];
        let is_admitted = self.tries_left > 0 && *slot != (self.look, hash);
        if is_admitted {
            (*slot, self.tries_left) = ((self.look, hash), self.tries_left - 1);
        }
        is_admitted
    }
}
