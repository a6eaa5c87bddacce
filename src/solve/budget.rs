//! What a search may spend.

use std::time::{Duration, Instant};

/// About so many operations take a millisecond.
const OPERATIONS_BETWEEN_LOOKS: usize = 1 << 20;

/// The budget has run out.
pub(super) struct Spent;

pub(super) type Result<T> = std::result::Result<T, Spent>;

/// Is told how many nodes have been searched, several times a second.
pub(super) type Progress = Box<dyn FnMut(u64) + Send>;

#[derive(Default)]
pub(super) struct Budget {
    pub(super) nodes: u64,
    /// The search stops at so many nodes: the whole budget, or the end of one turn at a question.
    pub(super) limit: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    /// The clock is read whenever the count of nodes has none of these bits.
    clock_mask: u64,
    /// Bytes that may still be taken.
    memory: usize,
    pub(super) out_of_memory: bool,
    /// The steps of a proof have outgrown the memory. The search can go on without them.
    pub(super) has_dropped_proof: bool,
    out_of_time: bool,
    pub(super) progress: Option<Progress>,
}

impl Budget {
    pub(super) fn start(&mut self, time: Option<Duration>, nodes: Option<u64>, memory: usize) {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let (max_nodes, progress) = (nodes.unwrap_or(u64::MAX), self.progress.take());
        let (limit, clock_mask) = (max_nodes, self.clock_mask);
        *self =
            Self { limit, max_nodes, deadline, clock_mask, memory, progress, ..Self::default() };
    }

    /// Has the clock read often enough for nodes that each take about so many `operations`.
    pub(super) fn set_node_cost(&mut self, operations: usize) {
        let nodes_between_looks = (OPERATIONS_BETWEEN_LOOKS / operations.max(1)).clamp(1, 256);
        self.clock_mask = (1 << nodes_between_looks.ilog2()) - 1;
    }

    /// Gives more time and nodes, for the same memory.
    pub(super) fn renew(&mut self, time: Option<Duration>, nodes: Option<u64>) {
        let (spent, memory) = (self.nodes, self.memory);
        self.start(time, nodes.map(|nodes| spent.saturating_add(nodes)), memory);
        self.nodes = spent;
    }

    /// Lets the search go on for so many more nodes, if the budget has them.
    pub(super) fn allow(&mut self, nodes: u64) {
        self.limit = self.max_nodes.min(self.nodes.saturating_add(nodes));
    }

    /// Makes the budget count as spent after so many more `nodes` at most. It returns the old limit, which
    /// [`Self::widen`] puts back.
    pub(super) fn narrow(&mut self, nodes: u64) -> u64 {
        self.allow(nodes);
        std::mem::replace(&mut self.max_nodes, self.limit)
    }

    pub(super) fn widen(&mut self, max_nodes: u64) {
        self.max_nodes = max_nodes;
    }

    /// Whether the nodes that were allowed last are used up, or the whole budget is.
    pub(super) fn is_allowance_spent(&self) -> bool {
        self.nodes >= self.limit || self.is_spent()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.nodes >= self.max_nodes || self.out_of_time || self.out_of_memory
    }

    #[inline]
    pub(super) fn count_node(&mut self) -> Result<()> {
        if self.nodes >= self.limit {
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
        if self.out_of_time { Err(Spent) } else { Ok(()) }
    }

    pub(super) fn memory_left(&self) -> usize {
        self.memory
    }

    /// Takes `bytes` that are allocated elsewhere, if the cap has them.
    pub(super) fn charge(&mut self, bytes: usize) -> bool {
        self.memory.checked_sub(bytes).map(|left| self.memory = left).is_some()
    }

    /// Frees `items`, which [`Self::try_reserve`] has paid for, and takes their bytes back.
    pub(super) fn release<T>(&mut self, items: Vec<T>) {
        self.memory += items.capacity() * size_of::<T>();
    }

    /// Makes `items` able to hold so many `more`, if the cap and the allocator allow.
    pub(super) fn try_reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> bool {
        if items.capacity() - items.len() >= more {
            return true;
        }
        // Small steps, so that little of the cap goes unused.
        let (before, step) = (items.capacity(), more.max(items.len() / 4).max(16));
        let fits = step * size_of::<T>() <= self.memory && items.try_reserve_exact(step).is_ok();
        self.memory = self.memory.saturating_sub((items.capacity() - before) * size_of::<T>());
        fits
    }

    /// Appends `new` to `items`, and gives the place of the first, if there is memory for them.
    pub(super) fn store<T: Copy>(&mut self, items: &mut Vec<T>, new: &[T]) -> Option<u32> {
        let start = u32::try_from(items.len()).ok().filter(|&start| start < 1 << 31)?;
        self.try_reserve(items, new.len()).then(|| items.extend(new))?;
        Some(start)
    }
}
