//! The transposition table. It starts small, and grows as far as the budget lets it.
//!
//! A table that several threads use is cut into *shards*, each with its own lock. Each shard grows by itself, and
//! meanwhile the other threads can use the other shards.

use std::sync::{Arc, Mutex, PoisonError};

use super::budget::Budget;

const MAX_SHARDS: usize = 1024;

/// The budget must have so many bytes for each shard. That keeps the initial buckets a small part of it.
const MEMORY_PER_SHARD: usize = 64 << 10;

/// The shards start with so many buckets in all, but each with at least one.
const INITIAL_BUCKETS: usize = 16;

/// A key may lie in any slot of its bucket.
const SLOTS: usize = 4;

/// The values come last, so that a lookup that misses reads little memory.
#[derive(Clone, Copy)]
#[repr(C)]
struct Bucket<const K: usize, V> {
    /// One more than the logarithm of the work that each value took to find. It is 0 for an empty slot.
    works: [u8; SLOTS],
    keys: [[u64; K]; SLOTS],
    values: [V; SLOTS],
}

struct Shard<const K: usize, V> {
    /// Their number is a power of two, or else there are none yet.
    buckets: Vec<Bucket<K, V>>,
    /// How many slots are filled.
    used: usize,
    max_buckets: usize,
}

enum Access<const K: usize, V> {
    /// No lock is taken.
    Sole(Vec<Mutex<Shard<K, V>>>),
    Shared(Arc<Vec<Mutex<Shard<K, V>>>>),
}

/// Keeps a value of type `V` for each position, under a key of `K` words. Where a bucket is full, the entry
/// that took the least work makes room.
pub(super) struct TranspositionTable<const K: usize, V> {
    access: Access<K, V>,
}

impl<const K: usize, V> Default for TranspositionTable<K, V> {
    fn default() -> Self {
        Self { access: Access::Sole(Vec::new()) }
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

impl<const K: usize, V: Copy + Default> Shard<K, V> {
    #[inline]
    fn bucket(&mut self, key: [u64; K]) -> Option<&mut Bucket<K, V>> {
        let index = hash(key) & self.buckets.len().wrapping_sub(1);
        self.buckets.get_mut(index)
    }

    /// Doubles the buckets in place, unless doubling every shard would take over a third of the memory that is
    /// left. So several tables and a proof can share the budget. After one refusal, the shard never grows again.
    #[cold]
    fn grow(&mut self, shard_count: usize, budget: &mut Budget) {
        let half = self.buckets.len();
        let more = half.max(INITIAL_BUCKETS.div_ceil(shard_count).min(self.max_buckets));
        let is_allowed = half + more <= self.max_buckets
            && 3 * shard_count * size_of_val(&self.buckets[..]) <= budget.memory_of_team();
        if !is_allowed || !budget.try_reserve_exact(&mut self.buckets, more) {
            (self.max_buckets, budget.is_cramped) = (0, true);
            return;
        }
        // Each entry stays, or moves to the same slot of the new half.
        for index in 0..half {
            let old = &mut self.buckets[index];
            let mut new = *old;
            for slot in 0..SLOTS {
                let stays = hash(old.keys[slot]) & half == 0;
                old.works[slot] *= u8::from(stays);
                new.works[slot] *= u8::from(!stays);
            }
            self.buckets.push(new);
        }
        self.buckets.resize(half + more, Bucket::empty());
    }
}

impl<const K: usize, V: Copy + Default> TranspositionTable<K, V> {
    /// An empty table for the threads of `budget`, which may grow to `max_slots`.
    pub(super) fn new(max_slots: usize, budget: &Budget) -> Self {
        let max_buckets = 1 << (max_slots / SLOTS).max(1).ilog2();
        let wanted = if budget.threads > 1 { budget.memory_left() / MEMORY_PER_SHARD } else { 1 };
        let count = 1 << wanted.clamp(1, MAX_SHARDS.min(max_buckets)).ilog2();
        let shard = |_| {
            Mutex::new(Shard { buckets: Vec::new(), used: 0, max_buckets: max_buckets / count })
        };
        Self { access: Access::Sole((0..count).map(shard).collect()) }
    }

    /// Gives the table's memory back to `budget`.
    pub(super) fn release(mut self, budget: &mut Budget) {
        self.sole_shards().for_each(|shard| budget.release(std::mem::take(&mut shard.buckets)));
    }

    /// Runs `visit` on the shard of `key`, and tells it how many shards there are.
    #[inline(always)]
    fn with_shard<T>(
        &mut self,
        key: [u64; K],
        visit: impl FnOnce(&mut Shard<K, V>, usize) -> T,
    ) -> T {
        // The low bits of the hash choose the bucket, so the high ones choose the shard.
        let index = |count: usize| hash(key).rotate_left(MAX_SHARDS.ilog2()) & (count - 1);
        let mut guard;
        let (count, shard) = match &mut self.access {
            Access::Sole(shards) => {
                let count = shards.len();
                (count, unlocked(&mut shards[index(count)]))
            }
            Access::Shared(shards) => {
                guard = shards[index(shards.len())].lock().unwrap_or_else(PoisonError::into_inner);
                (shards.len(), &mut *guard)
            }
        };
        visit(shard, count)
    }

    #[inline]
    pub(super) fn get(&mut self, key: [u64; K]) -> Option<V> {
        self.with_shard(key, |shard, _| {
            let bucket = shard.bucket(key)?;
            bucket.slot_of(key).map(|slot| bucket.values[slot])
        })
    }

    /// Keeps a `value` that took so much `work` to find.
    #[inline]
    pub(super) fn put(&mut self, key: [u64; K], value: V, work: u64, budget: &mut Budget) {
        self.with_shard(key, |shard, shard_count| {
            if shard.buckets.is_empty() || 2 * shard.used > shard.buckets.len() * SLOTS {
                shard.grow(shard_count, budget);
            }
            let Some(bucket) = shard.bucket(key) else { return };
            let cheapest = || (0..SLOTS).min_by_key(|&slot| bucket.works[slot]);
            let slot = bucket.slot_of(key).or_else(cheapest).unwrap_or(0);
            let was_empty = bucket.works[slot] == 0;
            (bucket.keys[slot], bucket.values[slot]) = (key, value);
            bucket.works[slot] = 1 + work.max(1).ilog2() as u8;
            shard.used += usize::from(was_empty);
        });
    }

    /// Calls `visit` on each value. The table must not be shared.
    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&mut V)) {
        for Bucket { works, values, .. } in self.sole_shards().flat_map(|shard| &mut shard.buckets)
        {
            values.iter_mut().zip(works).filter(|(_, work)| **work > 0).for_each(|it| visit(it.0));
        }
    }

    /// The shards, or none while the table is shared.
    fn sole_shards(&mut self) -> impl Iterator<Item = &mut Shard<K, V>> {
        let shards = match &mut self.access {
            Access::Sole(shards) => &mut shards[..],
            Access::Shared(_) => &mut [],
        };
        shards.iter_mut().map(unlocked)
    }

    /// A handle to this table for another thread. Locks are taken until each has come back to [`Self::take_back`].
    pub(super) fn lend(&mut self) -> Self {
        let shards = match &mut self.access {
            Access::Sole(shards) => Arc::new(std::mem::take(shards)),
            Access::Shared(shards) => Arc::clone(shards),
        };
        self.access = Access::Shared(Arc::clone(&shards));
        Self { access: Access::Shared(shards) }
    }

    pub(super) fn take_back(&mut self, handle: &mut Self) {
        *handle = Self::default();
        if let Access::Shared(shards) = &mut self.access
            && let Some(shards) = Arc::get_mut(shards)
        {
            self.access = Access::Sole(std::mem::take(shards));
        }
    }
}

fn unlocked<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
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
