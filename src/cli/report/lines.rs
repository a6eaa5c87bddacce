//! Plain verdict lines, many at a time.

use inarow::Verdict;
use inarow::internals::{Group, Words};

/// Room for the longest of the usual lines. Copying this much each time is quicker than a branch on the length.
const SLOT: usize = 16;

pub struct Lines {
    /// By `Verdict as usize`: its line, padded, and the length.
    slots: [([u8; SLOT], usize); 5],
    /// Words that are too long for the slots.
    long: Option<Words>,
    text: Vec<u8>,
}

impl Lines {
    pub fn new(words: &Words) -> Self {
        let slots = Verdict::ALL.map(|verdict| {
            let (mut slot, word) = ([b'\n'; SLOT], words.of(verdict));
            slot.iter_mut().zip(word.bytes()).for_each(|(slot, byte)| *slot = byte);
            (slot, word.len() + 1)
        });
        let long = (words.longest() >= SLOT).then(|| words.clone());
        Self { slots, long, text: vec![0; Group::MAX_CASES * SLOT] }
    }

    #[inline(never)]
    pub fn of(&mut self, group: &Group<'_>) -> &[u8] {
        if let Some(words) = &self.long {
            self.text.clear();
            self.text
                .extend(group.verdicts.iter().flat_map(|&it| words.of(it).bytes().chain([b'\n'])));
            return &self.text;
        }
        let (text, mut end) = (&mut self.text[..], 0);
        for &verdict in group.verdicts {
            let (slot, length) = &self.slots[verdict as usize];
            text[end..end + SLOT].copy_from_slice(slot);
            end += length;
        }
        &text[..end]
    }
}
