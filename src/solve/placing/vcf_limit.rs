//! Limits the effort of one search for a VCF, a win in which every attacking move threatens to win
//! at once. It caps the number of threats tried, and skips sequences that only reorder threats
//! already tried.

use crate::solve::cells::Cell;

/// The bounds on the size of the hash table of visited threat sequences. Within them, the table has
/// about one slot for each threat that the search may try.
const MIN_SLOTS: usize = 1 << 10;
const MAX_SLOTS: usize = 1 << 16;

pub(super) struct VcfLimit {
    tries_left: usize,
    /// A hash table of the threat sequences already tried. Each slot holds the `generation` in
    /// which it was written, and the sequence's hash.
    seen: Vec<(u64, u64)>,
    /// The number of slots of `seen` that the current search uses. It is a power of two.
    slots: usize,
    /// A counter that increases with each new search, so that `seen` never has to be cleared.
    generation: u64,
}

/// Extends the `hash` of a threat sequence by one threat and the reply that stops it. The hash does
/// not depend on the order in which such pairs are added.
#[inline]
pub(super) fn sequence_hash(hash: u64, [threat, parry]: [Cell; 2]) -> u64 {
    let spread =
        (u64::from(threat) << 16 | u64::from(parry) | 1 << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash.wrapping_add(spread.wrapping_mul(spread >> 29 | 1))
}

impl VcfLimit {
    pub(super) fn new() -> Self {
        Self { tries_left: 0, seen: Vec::new(), slots: 0, generation: 0 }
    }

    pub(super) fn begin(&mut self, tries: usize) {
        self.tries_left = tries;
        self.generation += 1;
        self.slots = tries.clamp(MIN_SLOTS, MAX_SLOTS).next_power_of_two();
        if self.seen.len() < self.slots {
            self.seen.resize(self.slots, (0, 0));
        }
    }

    /// Returns whether the threat sequence with `hash` may be searched, and if so uses up one try.
    /// It is refused if it was already tried or no tries are left.
    #[inline]
    pub(super) fn admit(&mut self, hash: u64) -> bool {
        let slot = &mut self.seen[(hash >> 40) as usize & (self.slots - 1)];
        let is_admitted = self.tries_left > 0 && *slot != (self.generation, hash);
        if is_admitted {
            *slot = (self.generation, hash);
            self.tries_left -= 1;
        }
        is_admitted
    }
}
