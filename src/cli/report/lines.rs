//! Formats plain verdict lines in batches, for the fast path of `classify`.

use inarow::Verdict;
use inarow::internals::{Group, Words};

/// Each verdict's output line is stored padded to this many bytes, because copying a fixed number
/// of bytes is faster than copying a varying number. The standard verdicts all fit.
const SLOT_SIZE: usize = 16;

/// The prepared output line for each verdict, and a buffer in which a batch of lines is assembled.
pub struct VerdictLines {
    /// The output line for each verdict, indexed by `Verdict as usize`.
    lines: [String; 5],
    /// Each verdict's line padded to `SLOT_SIZE` bytes, with its real length. It is `None` if any
    /// line is too long for that.
    slots: Option<[([u8; SLOT_SIZE], usize); 5]>,
    text: Vec<u8>,
}

impl VerdictLines {
    /// Prepares the output line for each verdict. It is `prefix`, followed by the text that `words`
    /// gives for that verdict.
    pub fn new(prefix: &str, words: &Words) -> Self {
        let lines = Verdict::ALL.map(|verdict| [prefix, words.of_verdict(verdict), "\n"].concat());
        let pad = |line: &String| {
            let mut slot = [0; SLOT_SIZE];
            slot[..line.len()].copy_from_slice(line.as_bytes());
            (slot, line.len())
        };
        let slots =
            lines.iter().all(|line| line.len() <= SLOT_SIZE).then(|| lines.each_ref().map(pad));
        Self { lines, slots, text: vec![0; Group::MAX_CASES * SLOT_SIZE] }
    }

    /// Returns the output lines for a batch of judged boards, with one verdict on each line.
    #[inline(never)]
    pub fn render(&mut self, group: &Group<'_>) -> &[u8] {
        let Some(slots) = &self.slots else {
            self.text.clear();
            for &verdict in group.verdicts {
                self.text.extend(self.lines[verdict as usize].as_bytes());
            }
            return &self.text;
        };
        let text = &mut self.text[..];
        let mut end = 0;
        for &verdict in group.verdicts {
            let (slot, length) = &slots[verdict as usize];
            text[end..end + SLOT_SIZE].copy_from_slice(slot);
            end += length;
        }
        &text[..end]
    }
}
