//! What a reader has to say besides its boards.

use std::collections::VecDeque;

use crate::text::error::{Place, ReadError, Result, Warning};

/// The subject of a warning. A file of a million boards must not give a million warnings, so each
/// subject comes up only so often.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// A line of words was skipped.
    Title,
    /// Text that may state the size or the win length was not used.
    StatedGame,
    /// Text that may be a row or a board was skipped.
    SkippedCells,
    /// The win length was assumed.
    WinLength,
    /// The game may be Connect Four.
    Gravity,
    /// A header overrides a flag.
    IgnoredFlag,
    /// A line may be a row or a whole board.
    RowOrBoard,
    /// The rows of a board may be those of several.
    StackedBoards,
    /// An empty line may or may not end a board.
    EmptyLine,
    /// The outer cells may be labels or a frame.
    Margins,
    /// The empty fields at the edge of a table may or may not be cells.
    EmptyFields,
    /// A line of dashes may be a row or a separator.
    Dashes,
    /// A separator parts some of a board's rows, but not all.
    UnevenSeparators,
    /// The sign of a comment after a row's cells may be a cell.
    CommentSign,
    /// A row in quotes is shorter than the others.
    ShortRow,
    /// A tall picture may have lost a line.
    Bands,
    /// A board may be a list of moves.
    Moves,
    /// A board may have lost or gained a row.
    SizeChange,
    /// A `0` may have been typed for an `O`.
    Zero,
}

/// How many different lines are quoted for one topic.
const MAX_QUOTED: usize = 8;

#[derive(Default)]
pub(super) struct Warnings {
    /// The warnings that the caller has not taken yet.
    pub(super) waiting: VecDeque<Warning>,
    /// Whether a doubt is an error. A check must not pass boards that may have been misread.
    pub(super) refuses_doubts: bool,
    /// Each warning so far, with the key that tells it from others of its topic.
    given: Vec<(Topic, String)>,
}

impl Warnings {
    /// Warns, unless this file has had a warning about `topic`.
    #[inline]
    pub(super) fn warn_once(&mut self, topic: Topic, place: Place, text: impl FnOnce() -> String) {
        if self.given.iter().all(|given| given.0 != topic) {
            self.give(topic, "", place, text());
        }
    }

    /// Warns about skipped text, unless text with the same `key` has had its warning. After a few of
    /// these, one last warning says that more is skipped.
    pub(super) fn warn_skipped(
        &mut self,
        topic: Topic,
        key: &str,
        place: Place,
        text: impl FnOnce() -> String,
    ) {
        let mut keys = self.given.iter().filter(|given| given.0 == topic).map(|given| &given.1);
        let count = keys.clone().count();
        if count < MAX_QUOTED && keys.all(|given| given != key) {
            self.give(topic, key, place, text());
        } else if count == MAX_QUOTED && keys.all(|given| given != key) {
            let text = format!("{}; later text of this kind gets no warning", text());
            self.give(topic, key, place, text);
        }
    }

    /// Reports that the text may hold other boards than those that were read.
    pub(super) fn doubt(&mut self, topic: Topic, place: Place, text: String) -> Result<()> {
        if self.refuses_doubts {
            return Err(ReadError::malformed(place, text));
        }
        self.warn_once(topic, place, || text);
        Ok(())
    }

    /// As [`Self::doubt`], for skipped text that `text` quotes.
    pub(super) fn doubt_skipped(&mut self, place: Place, text: String) -> Result<()> {
        if self.refuses_doubts {
            return Err(ReadError::malformed(place, text));
        }
        self.warn_skipped(Topic::SkippedCells, &text, place, || text.clone());
        Ok(())
    }

    fn give(&mut self, topic: Topic, key: &str, place: Place, text: String) {
        self.given.push((topic, key.to_owned()));
        self.waiting.push_back(Warning { place, text });
    }
}
