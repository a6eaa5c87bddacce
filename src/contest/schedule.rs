//! Divides the `--time` limit of a stress test among its rounds. A round is a group of inputs, such
//! as those for one range of board sizes.
//!
//! The schedule makes repeated passes, called sweeps, over the unfinished rounds. Each pass takes
//! half of the remaining time, and gives every round an equal slice of that. If the solution is so
//! slow on one input that it uses up a later round's slice, that round waits for the next pass. The
//! last round of a pass always gets to run at least one input.

use std::collections::VecDeque;
use std::time::Duration;

use super::plan::Round;
use super::test_input::TestInput;

/// Chooses the next input of a stress test so that every round (group of inputs, such as one range
/// of board sizes) gets a share of the time.
pub struct Schedule<'a> {
    limit: Duration,
    /// The groups of test inputs that have yet to get their time slice in the current pass over all
    /// groups. The next input is taken from the group at the front.
    waiting: VecDeque<Round<'a>>,
    /// The groups of test inputs whose time slice ended before all their inputs were tried. They
    /// continue once every other group has had its slice.
    deferred: Vec<Round<'a>>,
    slice_length: Duration,
    /// The elapsed time at which the current group of inputs must give way to the next.
    slice_end: Duration,
}

impl<'a> Schedule<'a> {
    /// Creates a schedule that shares the time `limit` among `rounds`, which are groups of test
    /// inputs. Without a limit, each group runs to completion before the next begins.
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
            // The current group of inputs is exhausted. Its unused time is added to the time slice
            // of the next group.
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
