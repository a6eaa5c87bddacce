//! What a search may spend.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// About so many operations take a millisecond.
const OPERATIONS_BETWEEN_LOOKS: usize = 1 << 20;

/// Bare WebAssembly has no clock, and `Instant::now` panics there.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Where there is no clock, a time limit becomes a limit on nodes, at this rate.
const NODES_PER_SECOND: f64 = 250_000.0;

/// The budget has run out.
pub(super) struct Spent;

pub(super) type Result<T> = std::result::Result<T, Spent>;

/// Is told how many nodes have been searched, several times a second.
pub(super) type ProgressCallback = Box<dyn FnMut(u64) + Send>;

#[derive(Default)]
pub(super) struct Budget {
    pub(super) nodes: u64,
    /// The search stops at so many nodes: the whole budget, or the end of one turn at a question.
    turn_end: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    /// The clock is read whenever the count of nodes has none of these bits.
    clock_mask: u64,
    /// Bytes that may still be taken.
    memory: usize,
    /// The steps of a proof have outgrown the memory. The search can go on without them.
    pub(super) has_dropped_proof: bool,
    /// Something was refused memory, so a larger cap might have changed the search.
    pub(super) is_cramped: bool,
    out_of_time: bool,
    /// The most threads that may search.
    pub(super) threads: usize,
    /// The threads that the caller asked for. The memory may not suffice for all.
    pub(super) requested_threads: usize,
    /// How many solvers share the requested threads just now, if this is one of several.
    pub(super) solvers: Option<Arc<AtomicUsize>>,
    /// Whether threads and every kind of search are used even in a short turn, so that small tests reach them.
    pub(super) skips_warm_up: bool,
    /// While several threads search, this is set once one of them has ended.
    is_turn_over: Option<Arc<AtomicBool>>,
    /// How many other threads search in the present turn.
    teammates: usize,
    /// The caller sets this to stop the search.
    pub(super) is_cancelled: Option<Arc<AtomicBool>>,
    pub(super) progress: Option<ProgressCallback>,
}

impl Budget {
    /// Starts anew. It keeps the number of threads, and the caller's ways to watch and to cancel.
    pub(super) fn start(&mut self, time: Option<Duration>, nodes: Option<u64>, memory: usize) {
        let mut max_nodes = nodes.unwrap_or(u64::MAX);
        let mut deadline = None;
        match time {
            Some(time) if HAS_CLOCK => deadline = Instant::now().checked_add(time),
            Some(time) => max_nodes = max_nodes.min((time.as_secs_f64() * NODES_PER_SECOND) as u64),
            None => {}
        }
        *self = Self {
            turn_end: max_nodes,
            max_nodes,
            deadline,
            memory,
            progress: self.progress.take(),
            solvers: self.solvers.take(),
            ..self.settings()
        };
    }

    /// An empty budget that looks at the clock as this one does.
    fn settings(&self) -> Self {
        let Self { clock_mask, threads, requested_threads, skips_warm_up, .. } = *self;
        Self {
            clock_mask,
            threads,
            requested_threads,
            skips_warm_up,
            is_cancelled: self.is_cancelled.clone(),
            ..Self::default()
        }
    }

    /// How many threads may search in the next turn.
    pub(super) fn threads_now(&self) -> usize {
        let solvers = self.solvers.as_ref().map_or(1, |solvers| solvers.load(Relaxed).max(1));
        self.threads.min(self.requested_threads / solvers)
    }

    /// Budgets for so many `helpers`. Each has the nodes that are allowed now, and an equal share of the memory.
    /// They and this one stop when `is_turn_over` is set.
    pub(super) fn split(&mut self, helpers: usize, is_turn_over: &Arc<AtomicBool>) -> Vec<Self> {
        let (nodes, memory, deadline) =
            (self.allowance(), self.memory / (helpers + 1), self.deadline);
        (self.memory, self.teammates) = (self.memory - helpers * memory, helpers);
        self.is_turn_over = Some(Arc::clone(is_turn_over));
        let share = |_| {
            let is_turn_over = self.is_turn_over.clone();
            Self {
                turn_end: nodes,
                max_nodes: nodes,
                deadline,
                memory,
                is_turn_over,
                teammates: helpers,
                ..self.settings()
            }
        };
        (0..helpers).map(share).collect()
    }

    /// Takes back what is left of a budget that [`Self::split`] gave.
    pub(super) fn rejoin(&mut self, share: Self) {
        (self.is_turn_over, self.teammates) = (None, 0);
        self.nodes += share.nodes;
        self.memory += share.memory;
        self.out_of_time |= share.out_of_time;
        self.is_cramped |= share.is_cramped;
        self.has_dropped_proof |= share.has_dropped_proof;
    }

    /// Has the clock read often enough for nodes that each take about so many `operations`.
    pub(super) fn set_node_cost(&mut self, operations: usize) {
        let nodes_between_looks = (OPERATIONS_BETWEEN_LOOKS / operations.max(1)).clamp(1, 64);
        self.clock_mask = (1 << nodes_between_looks.ilog2()) - 1;
    }

    /// Gives more time and nodes, for the same memory.
    pub(super) fn renew(&mut self, time: Option<Duration>, nodes: Option<u64>) {
        let (spent, memory, is_cramped) = (self.nodes, self.memory, self.is_cramped);
        self.start(time, nodes, memory);
        self.max_nodes = self.max_nodes.saturating_add(spent);
        self.turn_end = self.max_nodes;
        (self.nodes, self.is_cramped) = (spent, is_cramped);
    }

    /// Lets the search go on for so many more nodes, if the budget has them.
    pub(super) fn allow(&mut self, nodes: u64) {
        self.turn_end = self.max_nodes.min(self.nodes.saturating_add(nodes));
    }

    /// How many of the nodes that were allowed last are left.
    pub(super) fn allowance(&self) -> u64 {
        self.turn_end.saturating_sub(self.nodes)
    }

    /// Makes the budget count as spent after so many more `nodes` at most. It returns the old limit, which
    /// [`Self::widen`] puts back.
    pub(super) fn narrow(&mut self, nodes: u64) -> u64 {
        self.allow(nodes);
        std::mem::replace(&mut self.max_nodes, self.turn_end)
    }

    pub(super) fn widen(&mut self, max_nodes: u64) {
        self.max_nodes = max_nodes;
    }

    /// Whether the nodes that were allowed last are used up, or the whole budget is.
    pub(super) fn is_allowance_spent(&self) -> bool {
        self.nodes >= self.turn_end || self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes || self.out_of_time || is_set(&self.is_cancelled)
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<()> {
        if self.nodes >= self.turn_end {
            return Err(Spent);
        }
        self.nodes += 1;
        if self.nodes & self.clock_mask == 0 { self.look_at_clock() } else { Ok(()) }
    }

    #[cold]
    fn look_at_clock(&mut self) -> Result<()> {
        if let Some(progress) =
            self.progress.as_mut().filter(|_| self.nodes.is_multiple_of(1 << 16))
        {
            progress(self.nodes);
        }
        self.out_of_time |= self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let must_stop =
            self.out_of_time || is_set(&self.is_cancelled) || is_set(&self.is_turn_over);
        if must_stop { Err(Spent) } else { Ok(()) }
    }

    pub(super) fn memory_left(&self) -> usize {
        self.memory
    }

    /// About the memory that all threads of the present turn have left.
    pub(super) fn memory_of_team(&self) -> usize {
        self.memory.saturating_mul(self.teammates + 1)
    }

    /// Takes `bytes` that are allocated elsewhere, if the cap has them.
    pub(super) fn charge(&mut self, bytes: usize) -> bool {
        let fits = self.memory.checked_sub(bytes).map(|left| self.memory = left).is_some();
        self.is_cramped |= !fits;
        fits
    }

    /// Frees `items`, which [`Self::try_reserve`] has paid for, and takes their bytes back.
    pub(super) fn release<T>(&mut self, items: Vec<T>) {
        self.memory += items.capacity() * size_of::<T>();
    }

    /// Frees the room that `items` has to spare, and takes its bytes back.
    pub(super) fn shrink<T>(&mut self, items: &mut Vec<T>) {
        let before = items.capacity();
        items.shrink_to_fit();
        self.memory += (before - items.capacity()) * size_of::<T>();
    }

    /// Makes `items` able to hold so many `more`, if the cap and the allocator allow.
    pub(super) fn try_reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> bool {
        if items.capacity() - items.len() >= more {
            return true;
        }
        // Small steps, so that little of the cap goes unused.
        self.try_reserve_exact(items, more.max(items.len() / 4).max(16))
    }

    /// Makes `items` able to hold just so many `more`, if the cap and the allocator allow.
    pub(super) fn try_reserve_exact<T>(&mut self, items: &mut Vec<T>, more: usize) -> bool {
        let before = items.capacity();
        let fits = more * size_of::<T>() <= self.memory && items.try_reserve_exact(more).is_ok();
        self.memory = self.memory.saturating_sub((items.capacity() - before) * size_of::<T>());
        self.is_cramped |= !fits;
        fits
    }

    /// Appends `new` to `items`, and gives the place of the first, if there is memory for them.
    pub(super) fn store<T: Copy>(&mut self, items: &mut Vec<T>, new: &[T]) -> Option<u32> {
        let start = u32::try_from(items.len()).ok()?;
        self.try_reserve(items, new.len()).then(|| items.extend(new))?;
        Some(start)
    }
}

/// Whether the system has so many `bytes` to give. Setting up a game allocates in many small steps, none of which
/// could fail gracefully, so their sum is tried first.
pub(super) fn has_room(bytes: usize) -> bool {
    Vec::<u8>::new().try_reserve_exact(bytes).is_ok()
}

fn is_set(flag: &Option<Arc<AtomicBool>>) -> bool {
    flag.as_ref().is_some_and(|flag| flag.load(Relaxed))
}
