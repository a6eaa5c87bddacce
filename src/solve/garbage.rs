//! Garbage-collects the recorded proof steps that are no longer reachable. A long search finds far
//! more wins than its proof uses, and the transposition table evicts most of them.

use super::budget::Budget;
use super::steps::{Link, ProofSteps, Step, StepBuffer};
use crate::grid::board::set_bits;

/// The set of reachable proof steps in one thread's buffer.
struct LiveSteps {
    /// A bitset with one bit for each proof step that the thread has recorded. The bit is set if
    /// the step is reachable.
    words: Vec<u64>,
    /// For each word of the bitset, the number of set bits in all earlier words.
    counts: Vec<u32>,
}

/// Removes the proof steps that are unreachable from every root, and renumbers the rest.
/// `for_each_root` must call its argument on every link that is stored outside `steps`.
pub(super) fn collect(
    steps: &mut ProofSteps,
    budget: &mut Budget,
    mut for_each_root: impl FnMut(&mut dyn FnMut(&mut Link)),
) {
    let empty_set = |buffer: &StepBuffer| LiveSteps {
        words: vec![0; buffer.steps.len().div_ceil(64)],
        counts: Vec::new(),
    };
    let mut live = Vec::from_iter(steps.buffers.iter().map(empty_set));
    let mut pending = Vec::new();
    let buffers = live.len() as u32;
    for_each_root(&mut |root| {
        pending.extend((!root.is_none()).then_some(root.step));
        while let Some(step) = pending.pop() {
            if live[(step % buffers) as usize].insert(step / buffers) {
                pending.extend(steps.links(step).map(|link| link.step));
            }
        }
    });
    live.iter_mut().for_each(LiveSteps::compute_counts);
    let mut renumber = |link: &mut Link| {
        if !link.is_none() {
            let buffer = link.step % buffers;
            link.step = live[buffer as usize].new_index(link.step / buffers) * buffers + buffer;
        }
    };
    for_each_root(&mut renumber);
    for (buffer, live) in steps.buffers.iter_mut().zip(&live) {
        compact(buffer, live, renumber);
        budget.shrink(&mut buffer.steps);
        budget.shrink(&mut buffer.replies);
        budget.shrink(&mut buffer.cells);
    }
}

/// Compacts `buffer` so that it keeps only the proof steps in `live`, with their lists of replies
/// and cells. `renumber` is called to update each link in those steps.
fn compact(buffer: &mut StepBuffer, live: &LiveSteps, renumber: impl Fn(&mut Link)) {
    let (mut steps, mut replies, mut cells) = (0, 0, 0);
    for index in live.indices() {
        let mut step = buffer.steps[index];
        match &mut step {
            Step::Play(_, link) | Step::Lift(_, link) => renumber(link),
            Step::Replies(start, count) => {
                move_list(&mut buffer.replies, start, *count, &mut replies)
            }
            Step::Pairs(start, count) | Step::FollowUp(start, count) => {
                move_list(&mut buffer.cells, start, *count, &mut cells);
            }
            Step::Potential | Step::NoMove => {}
        }
        buffer.steps[steps] = step;
        steps += 1;
    }
    buffer.steps.truncate(steps);
    buffer.replies.truncate(replies);
    buffer.cells.truncate(cells);
    buffer.replies.iter_mut().for_each(|reply| renumber(&mut reply.link));
}

/// Moves one list down during the compaction of `items`. The list has `count` items and begins at
/// `start`, and the part that is already compacted stops at `end`. Both indices are updated.
fn move_list<T: Copy>(items: &mut [T], start: &mut u32, count: u16, end: &mut usize) {
    let old = *start as usize;
    let count = usize::from(count);
    items.copy_within(old..old + count, *end);
    *start = *end as u32;
    *end += count;
}

impl LiveSteps {
    /// Marks the step at `index` as reachable. Returns `true` if it was not marked before.
    fn insert(&mut self, index: u32) -> bool {
        let word = &mut self.words[index as usize / 64];
        let bit = 1 << (index % 64);
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn compute_counts(&mut self) {
        let mut count = 0;
        for word in &self.words {
            self.counts.push(count);
            count += word.count_ones();
        }
    }

    /// Returns the index that the step at `index` will have after compaction.
    fn new_index(&self, index: u32) -> u32 {
        let word = index as usize / 64;
        let lower_bits = (1 << (index % 64)) - 1;
        self.counts[word] + (self.words[word] & lower_bits).count_ones()
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
    }
}
