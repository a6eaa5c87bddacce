//! The transposition table. It starts small, and grows as far as the budget lets it.

use super::budget::Budget;
use super::keys::Key;

const FIRST_SLOTS: usize = 256;

/// A key may lie in any slot of its bucket.
const BUCKET: usize = 4;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Known {
    #[default]
    Nothing,
    /// No win was found with this effort.
    Tried(u8),
    /// With its place among the search's wins.
    Won(u32),
    /// With its step of the proof.
    Held(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    /// In halves, so that an entry needs no padding.
    key: [u64; 2],
    pub(super) known: Known,
    /// The symmetry of the position as it was searched.
    pub(super) symmetry: u16,
    /// The logarithm of the nodes that it took.
    worth: u8,
}

#[derive(Default)]
pub(super) struct Table {
    slots: Vec<Entry>,
    used: usize,
    max_slots: usize,
}

fn halves(key: Key) -> [u64; 2] {
    [key as u64, (key >> 64) as u64]
}

impl Table {
    /// An empty table, which may take half of the budget's memory, and up to `max_slots`.
    pub(super) fn new(budget: &Budget, max_slots: usize) -> Self {
        let max_slots = max_slots.min(budget.memory_left() / 2 / size_of::<Entry>());
        Self {
            slots: vec![
                Entry::default();
                FIRST_SLOTS.min(max_slots.next_power_of_two()).max(BUCKET)
            ],
            used: 0,
            max_slots,
        }
    }

    fn bucket(&self, key: [u64; 2]) -> std::ops::Range<usize> {
        let start = key[0] as usize & (self.slots.len() - BUCKET);
        start..start + BUCKET
    }

    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let key = halves(key);
        self.slots[self.bucket(key)]
            .iter()
            .find(|entry| entry.key == key && entry.known != Known::Nothing)
            .copied()
    }

    /// Keeps what is `known` of a position, in the place of the entry that was least work.
    pub(super) fn put(
        &mut self,
        (key, symmetry): (Key, u16),
        known: Known,
        nodes: u64,
        budget: &mut Budget,
    ) {
        if self.used * 2 > self.slots.len() && self.slots.len() * 2 <= self.max_slots {
            self.grow(budget);
        }
        let (key, bucket) = (halves(key), self.bucket(halves(key)));
        let slot =
            self.slots[bucket].iter_mut().min_by_key(|entry| (entry.key != key, entry.worth));
        if let Some(slot) = slot {
            self.used += usize::from(slot.known == Known::Nothing);
            *slot = Entry { key, known, symmetry, worth: 1 + nodes.max(1).ilog2() as u8 };
        }
    }

    /// Doubles in place: each entry stays, or moves to the same slot of the new half.
    fn grow(&mut self, budget: &mut Budget) {
        let half = self.slots.len();
        if !budget.try_reserve(&mut self.slots, half) {
            self.max_slots = half;
            return;
        }
        self.slots.resize(2 * half, Entry::default());
        for index in 0..half {
            if self.slots[index].key[0] as usize & half != 0 {
                self.slots.swap(index, index + half);
            }
        }
    }
}
