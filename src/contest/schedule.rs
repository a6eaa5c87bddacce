//! Divides the `--time` budget of a stress test among the rounds (groups of inputs) of its plan.
//!
//! The time is spent in sweeps, each of which takes half of the remaining time. A sweep visits the
//! unfinished rounds in order and gives each an equal time slice. If a slow run of the solution
//! uses up a later round's slice, that round waits for the next sweep. The last round of a sweep
//! always gets at least one run.

use std::collections::VecDeque;
use std::time::Duration;

use super::plan::Round;
use super::test_input::TestInput;

/// Chooses the next input of a stress test so that every round (group of inputs, such as one range
/// of board sizes) gets a share of the time.
pub struct Schedule<'a> {
    limit: Duration,
    /// The rounds (groups of inputs) still to be visited in the current pass over the plan. Inputs
    /// are taken from the front round.
    waiting: VecDeque<Round<'a>>,
    /// The rounds (groups of inputs) whose time slice ended before their inputs did. They continue
    /// in the next pass over the plan.
    deferred: Vec<Round<'a>>,
    slice_length: Duration,
    /// The elapsed time at which the current group of inputs must give way to the next.
    slice_end: Duration,
}

impl<'a> Schedule<'a> {
    /// Creates a schedule that spreads the time `limit` over `rounds`. Without a limit, each round
    /// runs to completion before the next begins.
    pub fn new(rounds: Vec<Round<'a>>, limit: Option<Duration>) -> Self {
        let mut schedule = Self {
            limit: limit.unwrap_or(Duration::MAX),
            waiting: VecDeque::new(),
            deferred: rounds,
            slice_length: Duration::ZERO,
            slice_end: Duration::ZERO,
        };
        schedule.start_sweep(Duration::ZERO);
        schedule
    }

    /// Returns the next input, given the time `elapsed` since the test began, or `None` if all
    /// inputs have been tried. The caller is responsible for stopping at the time limit.
    pub fn next(&mut self, elapsed: Duration) -> Option<TestInput> {
        if elapsed >= self.slice_end {
            self.defer_round();
            while elapsed >= self.slice_end && self.waiting.len() > 1 {
                self.defer_round();
            }
        }
        loop {
            if self.waiting.is_empty() {
                self.start_sweep(elapsed);
            }
            if let Some(input) = self.waiting.front_mut()?.next() {
                return Some(input);
            }
            // The front group of inputs is exhausted, so the next group gets the rest of its time
            // slice in addition to its own.
            self.waiting.pop_front();
            self.slice_end = self.slice_end.saturating_add(self.slice_length);
        }
    }

    fn defer_round(&mut self) {
        self.deferred.extend(self.waiting.pop_front());
        self.slice_end = self.slice_end.saturating_add(self.slice_length);
    }

    fn start_sweep(&mut self, elapsed: Duration) {
        self.waiting = std::mem::take(&mut self.deferred).into();
        let slices = self.waiting.len().max(1) as u32;
        self.slice_length = self.limit.saturating_sub(elapsed) / 2 / slices;
        self.slice_end = elapsed + self.slice_length;
    }
}
