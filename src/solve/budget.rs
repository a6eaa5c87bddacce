//! Tracks the time, nodes and memory that a search may spend.
//!
//! Several searches can take turns within one budget. One turn is called a time slice, although its
//! length is measured in nodes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::system_memory::leaves_spare;

/// The approximate number of basic operations between two readings of the clock. They take about a
/// millisecond.
const OPERATIONS_PER_CLOCK_CHECK: usize = 1 << 20;

/// Whether the target has a clock. On bare WebAssembly, `Instant::now` panics.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The rate at which a time limit is converted to a node limit on targets without a clock.
const NODES_PER_SECOND: f64 = 250_000.0;

/// The error that stops a search when its budget or its current time slice has run out.
pub(super) struct Spent;

pub(super) type Result<T> = std::result::Result<T, Spent>;

/// A callback that receives the number of nodes searched so far, several times a second.
pub(super) type ProgressCallback = Box<dyn FnMut(u64) + Send>;

/// The limits on one thread's search, and the resources that the thread has used so far.
#[derive(Default)]
pub(super) struct Budget {
    /// The number of nodes searched so far.
    pub(super) nodes: u64,
    /// The node count at which the running search must stop, so that another search can take its
    /// turn. It is never set higher than `max_nodes`.
    slice_end: u64,
    /// The node count at which the whole budget is spent.
    max_nodes: u64,
    deadline: Option<Instant>,
    /// The clock is read whenever `nodes & clock_mask` is zero.
    clock_mask: u64,
    /// The number of bytes that growing tables must leave to the system, so that the search can
    /// still go deeper.
    pub(super) path_memory: usize,
    /// The number of bytes that may still be allocated.
    memory: usize,
    /// Whether the recorded proof steps were discarded for lack of memory. The search can continue
    /// without them.
    pub(super) has_dropped_proof: bool,
    /// Whether some allocation was refused, in which case a higher memory limit might have changed
    /// the search.
    pub(super) was_short_of_memory: bool,
    out_of_time: bool,
    /// The maximum number of threads that may search.
    pub(super) threads: usize,
    /// The number of threads that the caller asked for. It may exceed `threads`, for example if the
    /// memory is too small for all of them.
    pub(super) requested_threads: usize,
    /// The number of solvers that currently share the requested threads, or `None` if this solver
    /// has them to itself.
    pub(super) solvers: Option<Arc<AtomicUsize>>,
    /// Whether to use threads and every kind of search even in a short search, so that tests on
    /// small boards exercise them.
    pub(super) forces_all_techniques: bool,
    /// A flag that the first thread to finish sets in order to stop the others. It is `None`
    /// outside a parallel search.
    is_slice_over: Option<Arc<AtomicBool>>,
    /// The number of other threads that are searching in the current time slice.
    other_threads: usize,
    /// A flag that the library's caller can set to stop the search.
    pub(super) is_cancelled: Option<Arc<AtomicBool>>,
    pub(super) progress: Option<ProgressCallback>,
}

impl Budget {
    /// Resets the budget to the given limits. The thread settings, the progress callback and the
    /// cancel flag are kept.
    pub(super) fn start(&mut self, time: Option<Duration>, nodes: Option<u64>, memory: usize) {
        let mut max_nodes = nodes.unwrap_or(u64::MAX);
        let mut deadline = None;
        match time {
            Some(time) if HAS_CLOCK => deadline = Instant::now().checked_add(time),
            Some(time) => max_nodes = max_nodes.min((time.as_secs_f64() * NODES_PER_SECOND) as u64),
            None => {}
        }
        *self = Self {
            slice_end: max_nodes,
            max_nodes,
            deadline,
            memory,
            progress: self.progress.take(),
            solvers: self.solvers.take(),
            ..self.with_same_settings()
        };
    }

    /// Returns a budget that has no nodes or memory yet. It copies this budget's thread counts,
    /// cancel flag, test setting, spare memory and interval between readings of the clock.
    fn with_same_settings(&self) -> Self {
        let Self { clock_mask, threads, requested_threads, forces_all_techniques, .. } = *self;
        Self {
            clock_mask,
            path_memory: self.path_memory,
            threads,
            requested_threads,
            forces_all_techniques,
            is_cancelled: self.is_cancelled.clone(),
            ..Self::default()
        }
    }

    /// Returns how many threads may search in the next time slice, given that other solvers may be
    /// sharing the threads.
    pub(super) fn threads_now(&self) -> usize {
        let solvers = self.solvers.as_ref().map_or(1, |solvers| solvers.load(Relaxed).max(1));
        self.threads.min(self.requested_threads / solvers)
    }

    /// Creates a budget for each of `helpers` extra threads that join the search. Each may search
    /// as many nodes as the calling thread has left in its time slice, and gets an equal share of
    /// the memory. All threads, including the calling one, stop when `is_slice_over` is set.
    pub(super) fn split(&mut self, helpers: usize, is_slice_over: &Arc<AtomicBool>) -> Vec<Self> {
        let nodes = self.nodes_left_in_slice();
        let memory = self.memory / (helpers + 1);
        let deadline = self.deadline;
        self.memory -= helpers * memory;
        self.other_threads = helpers;
        self.is_slice_over = Some(Arc::clone(is_slice_over));
        let share = |_| {
            let is_slice_over = self.is_slice_over.clone();
            Self {
                slice_end: nodes,
                max_nodes: nodes,
                deadline,
                memory,
                is_slice_over,
                other_threads: helpers,
                ..self.with_same_settings()
            }
        };
        (0..helpers).map(share).collect()
    }

    /// Merges a helper thread's budget from [`Self::split`] back into this one. The helper's nodes
    /// count as spent, and its unused memory is returned.
    pub(super) fn rejoin(&mut self, share: Self) {
        self.is_slice_over = None;
        self.other_threads = 0;
        self.nodes += share.nodes;
        self.memory += share.memory;
        self.out_of_time |= share.out_of_time;
        self.was_short_of_memory |= share.was_short_of_memory;
        self.has_dropped_proof |= share.has_dropped_proof;
    }

    /// Sets how often the clock is read, given that one node takes about `operations` basic
    /// operations.
    pub(super) fn set_node_cost(&mut self, operations: usize) {
        let nodes_per_check = (OPERATIONS_PER_CLOCK_CHECK / operations.max(1)).clamp(1, 64);
        self.clock_mask = (1 << nodes_per_check.ilog2()) - 1;
    }

    /// Replaces the time and node limits with new ones that count from now. The memory that is left
    /// stays the same.
    pub(super) fn renew(&mut self, time: Option<Duration>, nodes: Option<u64>) {
        let spent = self.nodes;
        let memory = self.memory;
        let was_short_of_memory = self.was_short_of_memory;
        self.start(time, nodes, memory);
        self.max_nodes = self.max_nodes.saturating_add(spent);
        self.slice_end = self.max_nodes;
        self.nodes = spent;
        self.was_short_of_memory = was_short_of_memory;
    }

    /// Lets the next search run for `nodes` nodes, or fewer if the budget has fewer left.
    pub(super) fn start_slice(&mut self, nodes: u64) {
        self.slice_end = self.max_nodes.min(self.nodes.saturating_add(nodes));
    }

    pub(super) fn nodes_left_in_slice(&self) -> u64 {
        self.slice_end.saturating_sub(self.nodes)
    }

    /// Temporarily lowers the whole budget to at most `nodes` more nodes. Returns the previous
    /// limit, to be passed to [`Self::restore_node_limit`].
    pub(super) fn limit_nodes(&mut self, nodes: u64) -> u64 {
        self.start_slice(nodes);
        std::mem::replace(&mut self.max_nodes, self.slice_end)
    }

    pub(super) fn restore_node_limit(&mut self, max_nodes: u64) {
        self.max_nodes = max_nodes;
    }

    /// Returns whether the current time slice or the whole budget has run out.
    pub(super) fn is_slice_spent(&self) -> bool {
        self.nodes >= self.slice_end || self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes || self.out_of_time || is_set(&self.is_cancelled)
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<()> {
        if self.nodes >= self.slice_end {
            return Err(Spent);
        }
        self.nodes += 1;
        if self.nodes & self.clock_mask == 0 { self.check_clock() } else { Ok(()) }
    }

    #[cold]
    fn check_clock(&mut self) -> Result<()> {
        if let Some(progress) =
            self.progress.as_mut().filter(|_| self.nodes.is_multiple_of(1 << 16))
        {
            progress(self.nodes);
        }
        self.out_of_time |= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let must_stop =
            self.out_of_time || is_set(&self.is_cancelled) || is_set(&self.is_slice_over);
        if must_stop { Err(Spent) } else { Ok(()) }
    }

    pub(super) fn memory_left(&self) -> usize {
        self.memory
    }

    /// Estimates the memory that all searching threads have left, assuming that each has as much as
    /// this thread.
    pub(super) fn memory_of_all_threads(&self) -> usize {
        self.memory.saturating_mul(self.other_threads + 1)
    }

    /// Deducts `bytes` that the caller allocates itself from the memory budget. Returns `false` and
    /// deducts nothing if the budget is too small.
    pub(super) fn charge(&mut self, bytes: usize) -> bool {
        let fits = self.memory.checked_sub(bytes).map(|left| self.memory = left).is_some();
        self.was_short_of_memory |= !fits;
        fits
    }

    /// Frees `items` and returns their bytes to the memory budget. The vector must have been
    /// allocated through this budget, as by [`Self::try_reserve`].
    pub(super) fn release<T>(&mut self, items: Vec<T>) {
        self.memory += items.capacity() * size_of::<T>();
    }

    /// Frees the spare capacity of `items`, and returns those bytes to the memory budget.
    pub(super) fn shrink<T>(&mut self, items: &mut Vec<T>) {
        let before = items.capacity();
        items.shrink_to_fit();
        self.memory += (before - items.capacity()) * size_of::<T>();
    }

    /// Reserves capacity for at least `more` further items. Returns `false` if the memory budget or
    /// the allocator refuses.
    pub(super) fn try_reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> bool {
        if items.capacity() - items.len() >= more {
            return true;
        }
        // Grow by a quarter instead of doubling, so that little of the memory budget is wasted.
        self.try_reserve_exact(items, more.max(items.len() / 4).max(16))
    }

    /// Reserves capacity for exactly `more` further items. Returns `false` if the memory budget or
    /// the allocator refuses.
    pub(super) fn try_reserve_exact<T>(&mut self, items: &mut Vec<T>, more: usize) -> bool {
        let before = items.capacity();
        let bytes = more * size_of::<T>();
        let fits = bytes <= self.memory
            && leaves_spare(bytes, self.path_memory)
            && items.try_reserve_exact(more).is_ok();
        self.memory = self.memory.saturating_sub((items.capacity() - before) * size_of::<T>());
        self.was_short_of_memory |= !fits;
        fits
    }

    /// Appends `new` to `items`, and returns the index of the first appended item. Returns `None`
    /// if there is not enough memory.
    pub(super) fn store<T: Copy>(&mut self, items: &mut Vec<T>, new: &[T]) -> Option<u32> {
        let start = u32::try_from(items.len()).ok()?;
        self.try_reserve(items, new.len()).then(|| items.extend(new))?;
        Some(start)
    }
}

fn is_set(flag: &Option<Arc<AtomicBool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.load(Relaxed))
}
