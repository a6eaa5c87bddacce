//! Drops the recorded steps that nothing leads to any more. A long search finds far more wins than its proof
//! uses, and the transposition table forgets most of them.

use super::budget::Budget;
use super::steps::{Link, Part, ProofSteps, Step};
use crate::grid::board::set_bits;

/// The steps of one part that are kept.
struct Kept {
    /// A bit for each step.
    words: Vec<u64>,
    /// For each word, how many bits are set in the words before it.
    counts: Vec<u32>,
}

/// Keeps the steps that some root leads to, and gives them new numbers. `for_each_root` must call its argument
/// on every link to a step that is held outside of `steps`.
pub(super) fn collect(
    steps: &mut ProofSteps,
    budget: &mut Budget,
    mut for_each_root: impl FnMut(&mut dyn FnMut(&mut Link)),
) {
    let none =
        |part: &Part| Kept { words: vec![0; part.steps.len().div_ceil(64)], counts: Vec::new() };
    let (mut kept, mut waiting) = (Vec::from_iter(steps.parts.iter().map(none)), Vec::new());
    let parts = kept.len() as u32;
    for_each_root(&mut |root| {
        waiting.extend((!root.is_none()).then_some(root.step));
        while let Some(step) = waiting.pop() {
            if kept[(step % parts) as usize].add(step / parts) {
                waiting.extend(steps.links(step).map(|link| link.step));
            }
        }
    });
    kept.iter_mut().for_each(Kept::count);
    let mut renumber = |link: &mut Link| {
        if !link.is_none() {
            let part = link.step % parts;
            link.step = kept[part as usize].new_place(link.step / parts) * parts + part;
        }
    };
    for_each_root(&mut renumber);
    for (part, kept) in steps.parts.iter_mut().zip(&kept) {
        compact(part, kept, renumber);
        budget.shrink(&mut part.steps);
        budget.shrink(&mut part.replies);
        budget.shrink(&mut part.cells);
    }
}

/// Moves the `kept` steps of `part`, and their lists, to the front.
fn compact(part: &mut Part, kept: &Kept, renumber: impl Fn(&mut Link)) {
    let (mut steps, mut replies, mut cells) = (0, 0, 0);
    for place in kept.places() {
        let mut step = part.steps[place];
        match &mut step {
            Step::Play(_, link) | Step::Lift(_, link) => renumber(link),
            Step::Replies(start, count) => {
                move_list(&mut part.replies, start, *count, &mut replies)
            }
            Step::Pairs(start, count) | Step::FollowUp(start, count) => {
                move_list(&mut part.cells, start, *count, &mut cells);
            }
            Step::Potential | Step::NoMove => {}
        }
        part.steps[steps] = step;
        steps += 1;
    }
    part.steps.truncate(steps);
    part.replies.truncate(replies);
    part.cells.truncate(cells);
    part.replies.iter_mut().for_each(|reply| renumber(&mut reply.link));
}

/// Moves the list of so many items at `start` to the `end` of those that have been moved.
fn move_list<T: Copy>(items: &mut [T], start: &mut u32, count: u16, end: &mut usize) {
    let (old, count) = (*start as usize, usize::from(count));
    items.copy_within(old..old + count, *end);
    *start = *end as u32;
    *end += count;
}

impl Kept {
    /// Says whether the step at `place` is new to the set.
    fn add(&mut self, place: u32) -> bool {
        let (word, bit) = (&mut self.words[place as usize / 64], 1 << (place % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn count(&mut self) {
        let mut count = 0;
        for word in &self.words {
            self.counts.push(count);
            count += word.count_ones();
        }
    }

    fn new_place(&self, place: u32) -> u32 {
        let (index, lower) = (place as usize / 64, (1 << (place % 64)) - 1);
        self.counts[index] + (self.words[index] & lower).count_ones()
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
    }
}
