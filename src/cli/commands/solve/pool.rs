//! Solves several positions in parallel, dividing the threads of `--threads` and the memory of
//! `--memory` among them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use inarow::{Position, Request, Solution, Solver};

use crate::cli::progress::Progress;

/// The minimum memory for each worker thread, in bytes. Fewer workers are started if `--memory`
/// cannot give each this much.
const MIN_MEMORY_PER_WORKER: usize = 4 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// A handle for collecting the solutions of the worker threads. Dropping it cancels their searches.
pub struct Pool {
    /// Receives each solution from the worker threads, with the number of its case.
    solutions: Receiver<(u64, Solution)>,
    /// The numbers of the cases whose solutions have not been received yet.
    pending: HashSet<u64>,
    /// The solutions that worker threads have sent but the caller has not asked for yet, by case
    /// number.
    received: HashMap<u64, Solution>,
    is_cancelled: Arc<AtomicBool>,
    has_node_limit: bool,
}

/// Starts worker threads that solve `positions`, and calls `collect` with a `Pool` from which it
/// can take the results. Each position comes with its case number, and must be within the solver's
/// size limit.
///
/// If there would be only one worker, none is started. The caller then solves the positions itself,
/// with all of the memory.
pub fn with_pool<T>(
    positions: &[(u64, Position)],
    request: &Request,
    collect: impl FnOnce(&mut Pool) -> T,
) -> T {
    let workers = positions.len().min(request.threads).min(request.memory / MIN_MEMORY_PER_WORKER);
    let workers = if workers > 1 { workers } else { 0 };
    let next_index = &AtomicUsize::new(0);
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let busy_workers = Arc::new(AtomicUsize::new(workers));
    let (sender, solutions) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..workers {
            let mut worker_request = request.clone();
            worker_request.memory /= workers;
            let sender = sender.clone();
            let is_cancelled = Arc::clone(&is_cancelled);
            let busy_workers = Arc::clone(&busy_workers);
            // A failure to spawn is ignored. If no worker starts, the pool returns no solutions,
            // and the caller solves each position itself.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut solver = Solver::new()
                    .with_cancel_flag(Arc::clone(&is_cancelled))
                    .sharing_threads(Arc::clone(&busy_workers));
                while let Some((case, position)) = positions.get(next_index.fetch_add(1, Relaxed))
                    && let Ok(solution) = solver.solve(position, &worker_request)
                    && !is_cancelled.load(Relaxed)
                {
                    let _ = sender.send((*case, solution));
                }
                // Each search divides `--threads` by the number of busy workers. Lowering that
                // number therefore gives this worker's threads to the searches that are still
                // running.
                busy_workers.fetch_sub(1, Relaxed);
            });
        }
        drop(sender);
        collect(&mut Pool {
            solutions,
            pending: positions.iter().map(|&(case, _)| case).collect(),
            received: HashMap::new(),
            is_cancelled,
            has_node_limit: request.nodes.is_some(),
        })
    })
}

impl Pool {
    /// Waits for the solution of the case with this number. Returns `None` if the pool cannot
    /// supply it, and the caller must then solve the case itself.
    pub fn take(&mut self, case: u64, progress: &Progress) -> Option<Solution> {
        while self.pending.contains(&case) {
            match self.solutions.recv_timeout(PROGRESS_INTERVAL) {
                Ok((case, solution)) => self.receive(case, solution),
                Err(RecvTimeoutError::Timeout) => {
                    progress
                        .show(|time| format!("solving: case {case}, {} s so far", time.as_secs()));
                }
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        let solution = self.received.remove(&case)?;
        // A worker has only a share of the memory, and that share may have run out. Under
        // `--nodes`, even being short of memory can change the result. In either case all workers
        // are stopped, so that the caller can solve the board again with all of the memory.
        if solution.out_of_memory || self.has_node_limit && solution.was_short_of_memory {
            self.stop();
            return None;
        }
        Some(solution)
    }

    fn receive(&mut self, case: u64, solution: Solution) {
        self.pending.remove(&case);
        self.received.insert(case, solution);
    }

    /// Cancels the worker threads, and waits until they have freed their memory.
    fn stop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        while let Ok((case, solution)) = self.solutions.recv() {
            self.receive(case, solution);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}
