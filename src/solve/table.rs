//! The transposition table. It starts small, and grows as far as the budget lets it. Several threads can use one
//! table, since each of its buckets has a lock.

use std::sync::{Arc, Mutex, PoisonError};

use super::budget::Budget;

const FIRST_BUCKETS: usize = 16;

/// A key may lie in any slot of its bucket.
const SLOTS: usize = 4;

/// The keys come first, so that a look for one that is missing reads little memory.
#[derive(Clone, Copy)]
#[repr(C)]
struct Bucket<const K: usize, V> {
    /// One more than the logarithm of the work that each value took to find. It is 0 for an empty slot.
    works: [u8; SLOTS],
    keys: [[u64; K]; SLOTS],
    values: [V; SLOTS],
}

type Buckets<const K: usize, V> = Vec<Mutex<Bucket<K, V>>>;

enum Access<const K: usize, V> {
    /// No lock is taken, and the table can grow.
    Sole(Buckets<K, V>),
    Shared(Arc<Buckets<K, V>>),
}

/// Keeps a value of type `V` for each position, under a key of `K` words. Where a bucket is full, the entry
/// that took the least work makes room.
pub(super) struct TranspositionTable<const K: usize, V> {
    access: Access<K, V>,
    /// How many slots have been filled through this handle.
    used: usize,
    max_buckets: usize,
}

impl<const K: usize, V> Default for TranspositionTable<K, V> {
    fn default() -> Self {
        Self { access: Access::Sole(Vec::new()), used: 0, max_buckets: 0 }
    }
}

impl<const K: usize, V: Copy + Default> Bucket<K, V> {
    fn empty() -> Self {
        Self { works: [0; SLOTS], keys: [[0; K]; SLOTS], values: [V::default(); SLOTS] }
    }

    #[inline]
    fn slot_of(&self, key: [u64; K]) -> Option<usize> {
        (0..SLOTS).find(|&slot| self.keys[slot] == key && self.works[slot] > 0)
    }
}

impl<const K: usize, V: Copy + Default> TranspositionTable<K, V> {
    /// An empty table, which may grow to `max_slots`.
    pub(super) fn new(max_slots: usize) -> Self {
        let max_buckets = max_slots / SLOTS;
        let count = FIRST_BUCKETS.min(max_buckets.next_power_of_two());
        let buckets = (0..count).map(|_| Mutex::new(Bucket::empty())).collect();
        Self { access: Access::Sole(buckets), used: 0, max_buckets }
    }

    /// Gives the table's memory back to `budget`.
    pub(super) fn release(self, budget: &mut Budget) {
        if let Access::Sole(buckets) = self.access {
            budget.release(buckets);
        }
    }

    #[inline]
    fn with_bucket<T>(&mut self, key: [u64; K], visit: impl FnOnce(&mut Bucket<K, V>) -> T) -> T {
        let mut guard;
        let bucket = match &mut self.access {
            Access::Sole(buckets) => {
                let index = hash(key) & (buckets.len() - 1);
                unlocked(&mut buckets[index])
            }
            Access::Shared(buckets) => {
                let bucket = &buckets[hash(key) & (buckets.len() - 1)];
                guard = bucket.lock().unwrap_or_else(PoisonError::into_inner);
                &mut *guard
            }
        };
        visit(bucket)
    }

    #[inline]
    pub(super) fn get(&mut self, key: [u64; K]) -> Option<V> {
        self.with_bucket(key, |bucket| bucket.slot_of(key).map(|slot| bucket.values[slot]))
    }

    /// Keeps a `value` that took so much `work` to find.
    #[inline]
    pub(super) fn put(&mut self, key: [u64; K], value: V, work: u64, budget: &mut Budget) {
        self.make_room(2, budget);
        let was_empty = self.with_bucket(key, |bucket| {
            let cheapest = || (0..SLOTS).min_by_key(|&slot| bucket.works[slot]);
            let slot = bucket.slot_of(key).or_else(cheapest).unwrap_or(0);
            (bucket.keys[slot], bucket.values[slot]) = (key, value);
            std::mem::replace(&mut bucket.works[slot], 1 + work.max(1).ilog2() as u8) == 0
        });
        self.used += usize::from(was_empty);
    }

    /// Calls `visit` on each value. The table must not be shared.
    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&mut V)) {
        let Access::Sole(buckets) = &mut self.access else { return };
        for Bucket { works, values, .. } in buckets.iter_mut().map(unlocked) {
            values.iter_mut().zip(works).filter(|(_, work)| **work > 0).for_each(|it| visit(it.0));
        }
    }

    /// A handle to this table for another thread. The table cannot grow until each has come back to
    /// [`Self::take_back`], so it grows ahead.
    pub(super) fn lend(&mut self, budget: &mut Budget) -> Self {
        self.make_room(3, budget);
        let buckets = match &mut self.access {
            Access::Sole(buckets) => Arc::new(std::mem::take(buckets)),
            Access::Shared(buckets) => Arc::clone(buckets),
        };
        self.access = Access::Shared(Arc::clone(&buckets));
        Self { access: Access::Shared(buckets), used: 0, max_buckets: 0 }
    }

    pub(super) fn take_back(&mut self, handle: &mut Self) {
        self.used += std::mem::take(handle).used;
        if let Access::Shared(buckets) = &mut self.access
            && let Some(buckets) = Arc::get_mut(buckets)
        {
            self.access = Access::Sole(std::mem::take(buckets));
        }
    }

    /// Grows until there are so many `slots_per_entry`, if that is possible.
    #[inline]
    fn make_room(&mut self, slots_per_entry: usize, budget: &mut Budget) {
        while let Access::Sole(buckets) = &mut self.access
            && self.used * slots_per_entry > buckets.len() * SLOTS
        {
            if 2 * buckets.len() > self.max_buckets || !double(buckets, budget) {
                (self.max_buckets, budget.is_cramped) = (0, true);
                return;
            }
        }
    }
}

fn unlocked<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// Doubles `buckets` in place, if that takes at most a third of the memory that is left. So several tables and a
/// proof can share the budget. Each entry stays, or moves to the same slot of the new half.
#[cold]
fn double<const K: usize, V: Copy + Default>(
    buckets: &mut Buckets<K, V>,
    budget: &mut Budget,
) -> bool {
    let half = buckets.len();
    if 3 * size_of_val(&buckets[..]) > budget.memory_left() || !budget.try_reserve(buckets, half) {
        return false;
    }
    for index in 0..half {
        let old = unlocked(&mut buckets[index]);
        let mut new = *old;
        for slot in 0..SLOTS {
            let stays = hash(old.keys[slot]) & half == 0;
            (if stays { &mut new } else { &mut *old }).works[slot] = 0;
        }
        buckets.push(Mutex::new(new));
    }
    true
}

/// Mixes all bits of `key` into the low ones.
#[inline]
pub(super) fn hash<const K: usize>(key: [u64; K]) -> usize {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    key.into_iter().fold(0, mix) as usize
}
