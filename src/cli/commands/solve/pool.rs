//! Solves several positions side by side. They share the threads and the memory of one request.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use inarow::{Position, Request, Solution, Solver};

use crate::cli::progress::Progress;

/// A position is not started with less memory than this, unless it is the only one.
const LEAST_MEMORY_PER_POSITION: usize = 4 << 20;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

pub struct Pool {
    /// Each solution comes with the number of its case.
    solutions: Receiver<(u64, Solution)>,
    /// The cases whose solutions have not come yet.
    awaited: HashSet<u64>,
    /// The solutions that have come, and have not been taken.
    arrived: HashMap<u64, Solution>,
    is_cancelled: Arc<AtomicBool>,
    has_node_limit: bool,
}

/// Starts on `positions`, each of which has the number of its case, and lends `take_all` their solutions. A
/// single position is left to the caller, who can give it all of the memory. None may be too big to solve.
pub fn with_pool<T>(
    positions: &[(u64, Position)],
    request: &Request,
    take_all: impl FnOnce(&mut Pool) -> T,
) -> T {
    let workers =
        positions.len().min(request.threads).min(request.memory / LEAST_MEMORY_PER_POSITION);
    let workers = if workers > 1 { workers } else { 0 };
    let (next, is_cancelled) = (&AtomicUsize::new(0), Arc::new(AtomicBool::new(false)));
    let (busy_workers, (sender, solutions)) =
        (Arc::new(AtomicUsize::new(workers)), mpsc::channel());
    thread::scope(|scope| {
        for _ in 0..workers {
            let mut share = request.clone();
            share.memory /= workers;
            let (sender, is_cancelled, busy_workers) =
                (sender.clone(), Arc::clone(&is_cancelled), Arc::clone(&busy_workers));
            // If no thread can be started, the caller gets no solution, and solves each position itself.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut solver = Solver::new()
                    .with_cancel_flag(Arc::clone(&is_cancelled))
                    .sharing_threads(Arc::clone(&busy_workers));
                while let Some((case, position)) = positions.get(next.fetch_add(1, Relaxed))
                    && let Ok(solution) = solver.solve(position, &share)
                    && !is_cancelled.load(Relaxed)
                {
                    let _ = sender.send((*case, solution));
                }
                // The positions that are still being solved get this worker's threads.
                busy_workers.fetch_sub(1, Relaxed);
            });
        }
        drop(sender);
        take_all(&mut Pool {
            solutions,
            awaited: positions.iter().map(|&(case, _)| case).collect(),
            arrived: HashMap::new(),
            is_cancelled,
            has_node_limit: request.nodes.is_some(),
        })
    })
}

impl Pool {
    /// Waits for the solution of this `case`. If there is none, the caller must solve it.
    pub fn take(&mut self, case: u64, progress: &Progress) -> Option<Solution> {
        while self.awaited.contains(&case) {
            match self.solutions.recv_timeout(PROGRESS_INTERVAL) {
                Ok((case, solution)) => self.receive(case, solution),
                Err(RecvTimeoutError::Timeout) => {
                    progress
                        .show(|time| format!("solving: case {case}, {} s so far", time.as_secs()));
                }
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
        let solution = self.arrived.remove(&case)?;
        // A board is solved again, alone, if its game did not fit in a share of the memory, or if the share may
        // have changed what a limit on nodes gives.
        if solution.out_of_memory || self.has_node_limit && solution.was_cramped {
            self.stop();
            return None;
        }
        Some(solution)
    }

    fn receive(&mut self, case: u64, solution: Solution) {
        self.awaited.remove(&case);
        self.arrived.insert(case, solution);
    }

    /// Stops the threads, and waits until they have freed their memory.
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
