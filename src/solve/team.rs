//! Lets several threads search one position.
//!
//! All threads run the same search on a shared transposition table. A thread *claims* the move that
//! it is searching. At a node where every move must be searched, the other threads postpone claimed
//! moves. So they search different moves, and later find each other's results in the table. This is
//! the idea of ABDADA (Weill, 1996). In a hard position, the best-first search also spreads the
//! threads over the attacker's moves, although only one of those has to win.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ScopedJoinHandle};

use super::engine::Engine;
use super::request::Request;
use super::system_memory::has_room;
use crate::games::variant::Variant;

/// The maximum number of threads that search one position.
const MAX_THREADS: usize = 64;

/// The minimum memory for each thread. A thread records its proof steps within its own share of the
/// memory, so the shares must not be too small.
const MIN_MEMORY_PER_THREAD: usize = 4 << 20;

/// A time slice with fewer nodes than this runs on one thread, because starting more would cost too
/// much.
const MIN_NODES_FOR_THREADS: u64 = 2000;

const CLAIM_SLOTS: usize = 1 << 12;

/// Returns how many threads may search one position under the limits of `request`.
pub(super) fn max_threads(request: &Request) -> usize {
    // A node limit promises reproducible results, but with several threads the node count differs
    // from run to run.
    let wanted = if request.nodes.is_some() { 1 } else { request.threads };
    let affordable =
        if request.forces_all_techniques { wanted } else { request.memory / MIN_MEMORY_PER_THREAD };
    wanted.min(affordable).clamp(1, MAX_THREADS)
}

/// A search that can run on several threads. The instance that the solver calls is the *leader*,
/// and it owns one *helper* instance for each further thread.
pub(super) trait Worker: Engine + Sized {
    /// Returns the approximate number of bytes that one helper search for `variant` needs.
    fn footprint(variant: &Variant) -> usize;

    fn new_helper(variant: &Variant) -> Self;

    /// Returns the helper searches that this search has created so far, which are kept for reuse.
    fn helpers(&mut self) -> &mut Vec<Self>;

    /// Gives a helper search access to the state that all threads share, such as the transposition
    /// tables. `number` identifies the helper, counting from 1.
    fn lend_to(&mut self, helper: &mut Self, number: usize);

    fn take_back_from(&mut self, helper: &mut Self);
}

/// Runs `task` on `leader` and, if the current time slice is long enough, on as many helper threads
/// as the budget allows. When one thread finishes, the others stop. Returns the result of any
/// thread that produced one.
pub(super) fn run_on_threads<S: Worker, T: Send>(
    leader: &mut S,
    variant: &Variant,
    task: impl Fn(&mut S) -> Option<T> + Sync,
) -> Option<T> {
    let threads = leader.budget().threads_now();
    let forces_all_techniques = leader.budget().forces_all_techniques;
    if threads < 2
        || leader.budget().nodes_left_in_slice() < MIN_NODES_FOR_THREADS && !forces_all_techniques
    {
        return task(leader);
    }
    let mut helpers = std::mem::take(leader.helpers());
    while helpers.len() + 1 < threads {
        let bytes = S::footprint(variant);
        if !has_room(bytes) || !leader.budget().charge(bytes) {
            break;
        }
        helpers.push(S::new_helper(variant));
    }
    helpers.iter_mut().zip(1..).for_each(|(helper, number)| leader.lend_to(helper, number));
    let is_over = Arc::new(AtomicBool::new(false));
    let budgets = leader.budget().split(helpers.len(), &is_over);
    helpers.iter_mut().zip(budgets).for_each(|(helper, budget)| *helper.budget() = budget);
    let run = |worker: &mut S| {
        let result = task(worker);
        is_over.store(true, Relaxed);
        result
    };
    let result = thread::scope(|scope| {
        // If a thread cannot be spawned, the search continues without that helper.
        let start = |helper| thread::Builder::new().spawn_scoped(scope, || run(helper)).ok();
        let started = Vec::from_iter(helpers.iter_mut().filter_map(start));
        let join = |thread: ScopedJoinHandle<'_, _>| {
            thread.join().unwrap_or_else(|panic| resume_unwind(panic))
        };
        started.into_iter().map(join).fold(run(leader), Option::or)
    });
    for helper in &mut helpers {
        leader.budget().rejoin(std::mem::take(helper.budget()));
        leader.take_back_from(helper);
    }
    *leader.helpers() = helpers;
    result
}

/// A shared hash set of the moves that threads are currently searching, so that other threads can
/// postpone those moves. A move is identified by a hash of its position and cell. If two moves
/// collide, one is forgotten, and at worst two threads search it.
#[derive(Default)]
pub(super) struct Claims(Option<Arc<[AtomicUsize]>>);

impl Claims {
    /// Returns a handle to the same set of claimed moves for another thread. The first call
    /// allocates the set.
    pub(super) fn lend(&mut self) -> Self {
        let new = || (0..CLAIM_SLOTS).map(|_| AtomicUsize::new(0)).collect();
        Self(Some(Arc::clone(self.0.get_or_insert_with(new))))
    }

    /// Returns whether some thread is currently searching the move. `move_hash` is a closure so
    /// that a single-threaded search never computes the hash.
    #[inline]
    pub(super) fn has(&self, move_hash: impl FnOnce() -> usize) -> bool {
        let Some(slots) = &self.0 else { return false };
        let move_hash = move_hash();
        slots[move_hash % CLAIM_SLOTS].load(Relaxed) == move_hash
    }

    /// Marks a move as being searched by the calling thread. Returns the slot to pass to
    /// [`Self::remove`] afterwards.
    #[inline]
    pub(super) fn add(&self, move_hash: impl FnOnce() -> usize) -> usize {
        let Some(slots) = &self.0 else { return 0 };
        let move_hash = move_hash();
        slots[move_hash % CLAIM_SLOTS].store(move_hash, Relaxed);
        move_hash % CLAIM_SLOTS
    }

    #[inline]
    pub(super) fn remove(&self, slot: usize) {
        if let Some(slots) = &self.0 {
            slots[slot].store(0, Relaxed);
        }
    }
}
