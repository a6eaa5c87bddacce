//! The transposition table. It starts small, and grows as far as the budget lets it.

use super::budget::Budget;

const FIRST_SLOTS: usize = 256;

/// A key may lie in any slot of its bucket.
const BUCKET: usize = 4;

#[derive(Clone, Copy)]
struct Entry<const K: usize, V> {
    key: [u64; K],
    value: V,
    /// One more than the logarithm of the nodes that the value took to find. It is 0 in an empty slot.
    work: u8,
}

/// Keeps a value of type `V` for each position, under a key of `K` words. Where a bucket is full, the entry
/// that took the least work makes room.
#[derive(Default)]
pub(super) struct TranspositionTable<const K: usize, V> {
    slots: Vec<Entry<K, V>>,
    used: usize,
    max_slots: usize,
}

impl<const K: usize, V: Copy + Default> TranspositionTable<K, V> {
    /// An empty table, which may take half of the budget's memory, and up to `max_slots`.
    pub(super) fn new(budget: &Budget, max_slots: usize) -> Self {
        let max_slots = max_slots.min(budget.memory_left() / 2 / size_of::<Entry<K, V>>());
        let slots = FIRST_SLOTS.min(max_slots.next_power_of_two()).max(BUCKET);
        Self { slots: vec![Self::empty_entry(); slots], used: 0, max_slots }
    }

    /// Gives the table's memory back to `budget`.
    pub(super) fn release(self, budget: &mut Budget) {
        budget.release(self.slots);
    }

    fn empty_entry() -> Entry<K, V> {
        Entry { key: [0; K], value: V::default(), work: 0 }
    }

    #[inline]
    fn bucket(&self, key: [u64; K]) -> std::ops::Range<usize> {
        let start = hash(key) & (self.slots.len() - BUCKET);
        start..start + BUCKET
    }

    #[inline]
    pub(super) fn get(&self, key: [u64; K]) -> Option<V> {
        let mut entries = self.slots[self.bucket(key)].iter();
        entries.find(|entry| entry.key == key && entry.work > 0).map(|entry| entry.value)
    }

    /// Keeps a `value` that took so many `nodes` to find.
    #[inline]
    pub(super) fn put(&mut self, key: [u64; K], value: V, nodes: u64, budget: &mut Budget) {
        if self.used * 2 > self.slots.len() && self.slots.len() * 2 <= self.max_slots {
            self.grow(budget);
        }
        let bucket = self.bucket(key);
        let slot = self.slots[bucket].iter_mut().min_by_key(|entry| (entry.key != key, entry.work));
        if let Some(slot) = slot {
            self.used += usize::from(slot.work == 0);
            *slot = Entry { key, value, work: 1 + nodes.max(1).ilog2() as u8 };
        }
    }

    /// Doubles in place: each entry stays, or moves to the same slot of the new half.
    #[cold]
    fn grow(&mut self, budget: &mut Budget) {
        let half = self.slots.len();
        if !budget.try_reserve(&mut self.slots, half) {
            self.max_slots = half;
            return;
        }
        self.slots.resize(2 * half, Self::empty_entry());
        for index in 0..half {
            if hash(self.slots[index].key) & half != 0 {
                self.slots.swap(index, index + half);
            }
        }
    }
}

/// Mixes all bits of `key` into the low ones.
#[inline]
fn hash<const K: usize>(key: [u64; K]) -> usize {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    key.into_iter().fold(0, mix) as usize
}
