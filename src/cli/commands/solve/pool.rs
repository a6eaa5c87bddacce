//! Solves several positions side by side. They share the threads and the memory of one request.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use inarow::{Position, Request, Solution, Solver};

use crate::cli::progress::Progress;

/// A position is not started with less memory than this, unless it is the only one.
const LEAST_MEMORY: usize = 4 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Pool {
    /// Each solution comes with the number of its case.
    solutions: Receiver<(u64, Option<Solution>)>,
    /// For each case that has been handed in, its solution once that has come.
    cases: HashMap<u64, Option<Option<Solution>>>,
    is_cancelled: Arc<AtomicBool>,
    has_node_limit: bool,
}

/// Starts on `positions`, each of which has the number of its case, and lends `work` their solutions. A single
/// position is left to the caller, who can give it every thread.
pub fn with_pool<T>(
    positions: &[(u64, Position)],
    request: &Request,
    work: impl FnOnce(&mut Pool) -> T,
) -> T {
    let workers = positions.len().min(request.threads).min(request.memory / LEAST_MEMORY);
    let workers = if workers > 1 { workers } else { 0 };
    let (next, is_cancelled) = (&AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    let (sender, solutions) = mpsc::channel();
    thread::scope(|scope| {
        for worker in 0..workers {
            let (mut share, sender, is_cancelled) =
                (request.clone(), sender.clone(), Arc::clone(&is_cancelled));
            (share.threads, share.memory) =
                ((request.threads + worker) / workers, request.memory / workers);
            // If no thread can be started, the caller gets no solution, and solves each position itself.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut solver = Solver::new().with_cancel_flag(Arc::clone(&is_cancelled));
                while let Some((case, position)) = positions.get(next.fetch_add(1, Relaxed)) {
                    let solution = solver.solve(position, &share).ok();
                    if is_cancelled.load(Relaxed) || sender.send((*case, solution)).is_err() {
                        return;
                    }
                }
            });
        }
        drop(sender);
        let cases = positions.iter().map(|&(case, _)| (case, None)).collect();
        work(&mut Pool { solutions, cases, is_cancelled, has_node_limit: request.nodes.is_some() })
    })
}

impl Pool {
    /// Waits for the solution of this `case`. If there is none, the caller must solve it.
    pub fn take(&mut self, case: u64, progress: &Progress) -> Option<Solution> {
        while self.cases.get(&case)?.is_none() {
            match self.solutions.recv_timeout(PROGRESS_INTERVAL) {
                Ok((case, solution)) => _ = self.cases.insert(case, Some(solution)),
                Err(RecvTimeoutError::Timeout) => {
                    progress
                        .show(|time| format!("solving: case {case}, {} s so far", time.as_secs()));
                }
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        let solution = self.cases.remove(&case)???;
        // A share of the memory must not lose a board, nor change what a limit on nodes gives.
        if solution.out_of_memory || self.has_node_limit && solution.was_cramped {
            self.stop();
            return None;
        }
        Some(solution)
    }

    /// Stops the threads, and waits until they have freed their memory.
    fn stop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
        self.cases.extend(self.solutions.iter().map(|(case, solution)| (case, Some(solution))));
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}
