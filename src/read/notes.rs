//! What a reader has to say besides its boards.

use std::collections::VecDeque;

use crate::text::error::{Fault, Place, ReadError, Result, Warning};

/// Something that is said once a file, however often it applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Title,
    /// A title may be a board.
    Skipped,
    WinLength,
    /// A line may be a row or a whole board.
    Flat,
    /// An empty line may or may not end a board.
    Gap,
    /// The outer cells may be labels, a frame or stray separators.
    Edges,
    /// A board may be a list of moves.
    Moves,
}

#[derive(Clone, Default)]
pub(super) struct Notes {
    pub(super) warnings: VecDeque<Warning>,
    /// A check must not pass boards that may have been misread, so a doubt is then an error.
    pub(super) strict: bool,
    said: Vec<Topic>,
}

impl Notes {
    #[inline]
    pub(super) fn warn(&mut self, topic: Topic, place: Place, text: impl FnOnce() -> String) {
        if !self.said.contains(&topic) {
            self.said.push(topic);
            self.warnings.push_back(Warning { place, text: text() });
        }
    }

    /// Notes that the text may hold other boards than those that were read.
    pub(super) fn doubt(&mut self, topic: Topic, place: Place, text: String) -> Result<()> {
        if self.strict {
            return Err(ReadError::malformed(place, text).of_kind(Fault::Ambiguous));
        }
        self.warn(topic, place, || text);
        Ok(())
    }
}
