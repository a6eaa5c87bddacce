//! Lets several threads work on one position.
//!
//! All of them run the same search, on one transposition table. Where every move of a node has to be searched, a
//! thread puts off those that another has *claimed*. So they search different moves, and later find each other's
//! results in the table. This is the idea of ABDADA (Weill, 1996). In a hard position, the best-first search also
//! spreads the threads over the attacker's moves, of which only one need win.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, ScopedJoinHandle};

use super::budget::has_room;
use super::engine::Engine;
use super::request::Request;
use crate::games::variant::Variant;

/// The most threads that work on one position.
const MAX_THREADS: usize = 64;

/// Each thread records its proof steps within its own share of the memory, which must not be less than this.
const LEAST_MEMORY_PER_THREAD: usize = 4 << 20;

/// A task that is allowed fewer nodes than this is not worth starting threads for.
const FEWEST_NODES: u64 = 2000;

const CLAIM_SLOTS: usize = 1 << 12;

/// How many threads may work on one position for this `request`.
pub(super) fn most_threads(request: &Request) -> usize {
    // Threads would make the count of nodes, and so the result, differ from run to run.
    let wanted = if request.nodes.is_some() { 1 } else { request.threads };
    let affordable =
        if request.skips_warm_up { wanted } else { request.memory / LEAST_MEMORY_PER_THREAD };
    wanted.min(affordable).clamp(1, MAX_THREADS)
}

/// A search that others like it can help. The one that the solver asks is the *leader*.
pub(super) trait Worker: Engine + Sized {
    /// About how many bytes a helper for `variant` takes.
    fn footprint(variant: &Variant) -> usize;

    fn new_helper(variant: &Variant) -> Self;

    /// The helpers that the leader has made so far.
    fn helpers(&mut self) -> &mut Vec<Self>;

    /// Gives the helper of this `number`, from 1, what it shares with the leader.
    fn lend_to(&mut self, helper: &mut Self, number: usize);

    fn take_back_from(&mut self, helper: &mut Self);
}

/// Runs `task` on the leader and, if the nodes that it is allowed are worth it, on as many helpers as the
/// budget has threads for. When one has ended, the others stop too.
pub(super) fn together<S: Worker, T: Send>(
    leader: &mut S,
    variant: &Variant,
    task: impl Fn(&mut S) -> Option<T> + Sync,
) -> Option<T> {
    let (threads, skips_warm_up) = (leader.budget().threads_now(), leader.budget().skips_warm_up);
    if threads < 2 || leader.budget().allowance() < FEWEST_NODES && !skips_warm_up {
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
        // A helper whose thread cannot be started is simply left out.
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

/// The moves that some thread is searching now. Each is named by a hash of its position and its cell. Two that
/// share a slot may hide each other, which only costs time.
#[derive(Default)]
pub(super) struct Claims(Option<Arc<[AtomicUsize]>>);

impl Claims {
    /// The same claims for another thread.
    pub(super) fn lend(&mut self) -> Self {
        let new = || (0..CLAIM_SLOTS).map(|_| AtomicUsize::new(0)).collect();
        Self(Some(Arc::clone(self.0.get_or_insert_with(new))))
    }

    /// A thread that works alone has no claims, and never works out a `name`.
    #[inline]
    pub(super) fn has(&self, name: impl FnOnce() -> usize) -> bool {
        let Some(slots) = &self.0 else { return false };
        let name = name();
        slots[name % CLAIM_SLOTS].load(Relaxed) == name
    }

    /// Gives the slot of the claim, for [`Self::remove`].
    #[inline]
    pub(super) fn add(&self, name: impl FnOnce() -> usize) -> usize {
        let Some(slots) = &self.0 else { return 0 };
        let name = name();
        slots[name % CLAIM_SLOTS].store(name, Relaxed);
        name % CLAIM_SLOTS
    }

    #[inline]
    pub(super) fn remove(&self, slot: usize) {
        if let Some(slots) = &self.0 {
            slots[slot].store(0, Relaxed);
        }
    }
}
