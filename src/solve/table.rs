//! The transposition table. It starts small, and grows as far as the memory budget allows.
//!
//! A table for several threads is split into shards, each with its own lock. Each shard grows
//! independently, so the other threads can keep using the other shards meanwhile.

use std::sync::{Arc, Mutex, PoisonError};

use super::budget::Budget;

const MAX_SHARDS: usize = 1024;

/// A transposition table is split into at most one shard for each this many bytes of the memory
/// budget. That keeps the shards' first allocations small compared with the budget.
const MEMORY_PER_SHARD: usize = 64 << 10;

/// The initial number of buckets, summed over all shards. Each shard gets at least one.
const INITIAL_BUCKETS: usize = 16;

/// The number of entries in a bucket. A key may be stored in any slot of its bucket.
const SLOTS_PER_BUCKET: usize = 4;

/// One bucket of the transposition table. The values are laid out last, so that a lookup that
/// misses reads little memory.
#[derive(Clone, Copy)]
#[repr(C)]
struct Bucket<const K: usize, V> {
    /// For each slot, 1 plus the base-2 logarithm of the search effort that its value cost, or 0 if
    /// the slot is empty. The cheapest entry is evicted first.
    log_costs: [u8; SLOTS_PER_BUCKET],
    keys: [[u64; K]; SLOTS_PER_BUCKET],
    values: [V; SLOTS_PER_BUCKET],
}

struct Shard<const K: usize, V> {
    /// The shard's buckets. Their number is a power of two, or zero before the first insertion.
    buckets: Vec<Bucket<K, V>>,
    /// The number of filled slots in all of the shard's buckets.
    used: usize,
    max_buckets: usize,
}

enum Access<const K: usize, V> {
    /// Only one thread uses the table, so the mutexes are never locked.
    Exclusive(Vec<Mutex<Shard<K, V>>>),
    Shared(Arc<Vec<Mutex<Shard<K, V>>>>),
}

/// A hash table from position keys of `K` words to values of type `V`. When a bucket is full, the
/// entry that cost the least search effort is evicted.
pub(super) struct TranspositionTable<const K: usize, V> {
    access: Access<K, V>,
}

impl<const K: usize, V> Default for TranspositionTable<K, V> {
    fn default() -> Self {
        Self { access: Access::Exclusive(Vec::new()) }
    }
}

impl<const K: usize, V: Copy + Default> Bucket<K, V> {
    fn empty() -> Self {
        Self {
            log_costs: [0; SLOTS_PER_BUCKET],
            keys: [[0; K]; SLOTS_PER_BUCKET],
            values: [V::default(); SLOTS_PER_BUCKET],
        }
    }

    #[inline]
    fn slot_of(&self, key: [u64; K]) -> Option<usize> {
        (0..SLOTS_PER_BUCKET).find(|&slot| self.keys[slot] == key && self.log_costs[slot] > 0)
    }
}

impl<const K: usize, V: Copy + Default> Shard<K, V> {
    #[inline]
    fn bucket(&mut self, key: [u64; K]) -> Option<&mut Bucket<K, V>> {
        let index = hash(key) & self.buckets.len().wrapping_sub(1);
        self.buckets.get_mut(index)
    }

    /// Doubles the number of buckets in this shard. It refuses if doubling every shard would take
    /// over a third of the remaining memory, which leaves room for other tables and for a proof.
    /// After one refusal, the shard never grows again.
    #[cold]
    fn grow(&mut self, shard_count: usize, budget: &mut Budget) {
        let half = self.buckets.len();
        let more = half.max(INITIAL_BUCKETS.div_ceil(shard_count).min(self.max_buckets));
        let is_allowed = half + more <= self.max_buckets
            && 3 * shard_count * size_of_val(&self.buckets[..]) <= budget.memory_of_all_threads();
        if !is_allowed || !budget.try_reserve_exact(&mut self.buckets, more) {
            self.max_buckets = 0;
            budget.was_short_of_memory = true;
            return;
        }
        // Rehash: each entry either stays in its bucket, or moves to the same slot of the bucket
        // `half` places later.
        for index in 0..half {
            let old = &mut self.buckets[index];
            let mut new = *old;
            for slot in 0..SLOTS_PER_BUCKET {
                let stays = hash(old.keys[slot]) & half == 0;
                old.log_costs[slot] *= u8::from(stays);
                new.log_costs[slot] *= u8::from(!stays);
            }
            self.buckets.push(new);
        }
        self.buckets.resize(half + more, Bucket::empty());
    }
}

impl<const K: usize, V: Copy + Default> TranspositionTable<K, V> {
    /// Creates an empty table that may grow to `max_slots` entries. The table is sharded if
    /// `budget` allows several threads.
    pub(super) fn new(max_slots: usize, budget: &Budget) -> Self {
        let max_buckets = 1 << (max_slots / SLOTS_PER_BUCKET).max(1).ilog2();
        let wanted = if budget.threads > 1 { budget.memory_left() / MEMORY_PER_SHARD } else { 1 };
        let count = 1 << wanted.clamp(1, MAX_SHARDS.min(max_buckets)).ilog2();
        let shard = |_| {
            Mutex::new(Shard { buckets: Vec::new(), used: 0, max_buckets: max_buckets / count })
        };
        Self { access: Access::Exclusive((0..count).map(shard).collect()) }
    }

    /// Frees the table and returns its memory to `budget`.
    pub(super) fn release(mut self, budget: &mut Budget) {
        self.exclusive_shards()
            .for_each(|shard| budget.release(std::mem::take(&mut shard.buckets)));
    }

    /// Calls `visit` with the shard that holds `key` and the total number of shards. The shard is
    /// locked if other threads share the table.
    #[inline(always)]
    fn with_shard<T>(
        &mut self,
        key: [u64; K],
        visit: impl FnOnce(&mut Shard<K, V>, usize) -> T,
    ) -> T {
        // The low bits of the hash select the bucket, so use the high bits to select the shard.
        let index = |count: usize| hash(key).rotate_left(MAX_SHARDS.ilog2()) & (count - 1);
        let mut guard;
        let (count, shard) = match &mut self.access {
            Access::Exclusive(shards) => {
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

    /// Stores `value` under `key`. `cost` is the search effort that went into the value, and
    /// cheaper entries are evicted first.
    #[inline]
    pub(super) fn put(&mut self, key: [u64; K], value: V, cost: u64, budget: &mut Budget) {
        self.with_shard(key, |shard, shard_count| {
            if shard.buckets.is_empty() || 2 * shard.used > shard.buckets.len() * SLOTS_PER_BUCKET {
                shard.grow(shard_count, budget);
            }
            let Some(bucket) = shard.bucket(key) else { return };
            let cheapest = || (0..SLOTS_PER_BUCKET).min_by_key(|&slot| bucket.log_costs[slot]);
            let slot = bucket.slot_of(key).or_else(cheapest).unwrap_or(0);
            let was_empty = bucket.log_costs[slot] == 0;
            (bucket.keys[slot], bucket.values[slot]) = (key, value);
            bucket.log_costs[slot] = 1 + cost.max(1).ilog2() as u8;
            shard.used += usize::from(was_empty);
        });
    }

    /// Calls `visit` on each stored value. The table must not currently be shared with other
    /// threads.
    pub(super) fn for_each(&mut self, mut visit: impl FnMut(&mut V)) {
        for Bucket { log_costs, values, .. } in
            self.exclusive_shards().flat_map(|shard| &mut shard.buckets)
        {
            let filled = values.iter_mut().zip(log_costs).filter(|(_, log_cost)| **log_cost > 0);
            filled.for_each(|(value, _)| visit(value));
        }
    }

    /// Returns all shards without locking them. The iterator is empty while other threads share the
    /// table.
    fn exclusive_shards(&mut self) -> impl Iterator<Item = &mut Shard<K, V>> {
        let shards = match &mut self.access {
            Access::Exclusive(shards) => &mut shards[..],
            Access::Shared(_) => &mut [],
        };
        shards.iter_mut().map(unlocked)
    }

    /// Returns a handle to this table for another thread. Every access takes a lock until all
    /// handles have been returned to [`Self::take_back`].
    pub(super) fn lend(&mut self) -> Self {
        let shards = match &mut self.access {
            Access::Exclusive(shards) => Arc::new(std::mem::take(shards)),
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
            self.access = Access::Exclusive(std::mem::take(shards));
        }
    }
}

fn unlocked<T>(mutex: &mut Mutex<T>) -> &mut T {
    mutex.get_mut().unwrap_or_else(PoisonError::into_inner)
}

/// Hashes `key` so that every bit of the key affects the low bits of the result.
#[inline]
pub(super) fn hash<const K: usize>(key: [u64; K]) -> usize {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    key.into_iter().fold(0, mix) as usize
}
