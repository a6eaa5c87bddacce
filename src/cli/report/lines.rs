//! Plain verdict lines, many at a time.

use inarow::Verdict;
use inarow::internals::Group;

/// Room for the longest line. Copying this much each time is quicker than a branch on the length.
const SLOT: usize = 16;

pub struct Lines {
    /// By `Verdict as usize`: its line, padded, and the length.
    slots: [([u8; SLOT], usize); 5],
    text: Vec<u8>,
}

impl Lines {
    pub fn new() -> Self {
        let slots = Verdict::ALL.map(|verdict| {
            let (mut slot, word) = ([b'\n'; SLOT], verdict.as_str());
            slot[..word.len()].copy_from_slice(word.as_bytes());
            (slot, word.len() + 1)
        });
        Self { slots, text: vec![0; Group::MAX_CASES * SLOT] }
    }

    #[inline(never)]
    pub fn of(&mut self, group: &Group<'_>) -> &[u8] {
        let (text, mut end) = (&mut self.text[..], 0);
        for &verdict in group.verdicts {
            let (slot, length) = &self.slots[verdict as usize];
            text[end..end + SLOT].copy_from_slice(slot);
            end += length;
        }
        &text[..end]
    }
}
