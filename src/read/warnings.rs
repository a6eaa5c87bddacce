//! Collects the reader's warnings, and limits how often each kind is repeated.

use std::collections::VecDeque;

use crate::text::error::{Place, ReadError, Result, Warning};

/// The subject of a warning. Warnings are limited for each subject, so that a file of a million
/// boards does not produce a million warnings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// A title (a line of words that is not part of a board) was skipped.
    Title,
    /// Text that appears to state the board size or win length was ignored.
    StatedGame,
    /// Text that may be a row or a board was skipped.
    SkippedCells,
    /// Neither the input nor a flag gives the win length, and the default may be wrong.
    WinLength,
    /// The board looks like Connect Four, but no rule was chosen.
    Gravity,
    /// A case's header overrides `--size` or `-m`.
    IgnoredFlag,
    /// A line of cells could be either one row or a whole board.
    RowOrBoard,
    /// The rows that were read as one board could be several boards, one below the other.
    StackedBoards,
    /// An empty line between two rows may or may not end a board.
    EmptyLine,
    /// The outermost rows or columns could be either cells, or labels or a frame.
    Margins,
    /// The empty fields at the edge of a table may or may not be cells.
    EmptyFields,
    /// A line of dashes could be either a row of empty cells or a separator line.
    Dashes,
    /// Separator lines appear between some of a board's rows, but not between all of them.
    UnevenSeparators,
    /// A character after a row's cells, such as `#`, was read as the start of a comment, but could
    /// be one more cell.
    CommentSign,
    /// A row in quotes or brackets differs in length from the first row, and the missing cells were
    /// read as empty.
    ShortRow,
    /// A picture that draws each board row over several text lines may be missing some lines.
    TallRows,
    /// Text that was read as a board could be a list of moves.
    Moves,
    /// A board differs in size from the previous board, so it may have lost or gained a row.
    SizeChange,
    /// The digit `0` may be a typo for the letter `O`.
    ZeroForO,
}

/// The most warnings of one kind that quote different pieces of skipped text. One more warning then
/// says that later text of that kind is skipped silently.
const MAX_QUOTED: usize = 8;

#[derive(Default)]
pub(super) struct Warnings {
    /// The warnings that the caller has not yet taken, oldest first.
    pub(super) pending: VecDeque<Warning>,
    /// Whether ambiguous input, which could be read as different boards, is an error instead of a
    /// warning. `--expect` sets this flag, because a check must not pass on boards that may have
    /// been misread.
    pub(super) refuses_doubts: bool,
    /// The topic and deduplication key of every warning issued so far.
    issued: Vec<(Topic, String)>,
}

impl Warnings {
    /// Issues a warning, unless this file has already had one about `topic`.
    #[inline]
    pub(super) fn warn_once(&mut self, topic: Topic, place: Place, text: impl FnOnce() -> String) {
        if self.issued.iter().all(|issued| issued.0 != topic) {
            self.issue(topic, "", place, text());
        }
    }

    /// Warns about skipped text, unless a warning with the same `topic` and `key` was already
    /// issued. After `MAX_QUOTED` warnings on the topic, one final warning says that the rest go
    /// unreported.
    pub(super) fn warn_skipped(
        &mut self,
        topic: Topic,
        key: &str,
        place: Place,
        text: impl FnOnce() -> String,
    ) {
        let mut keys =
            self.issued.iter().filter(|issued| issued.0 == topic).map(|issued| &issued.1);
        let count = keys.clone().count();
        if count < MAX_QUOTED && keys.all(|issued| issued != key) {
            self.issue(topic, key, place, text());
        } else if count == MAX_QUOTED && keys.all(|issued| issued != key) {
            let text = format!("{}; later text of this kind gets no warning", text());
            self.issue(topic, key, place, text);
        }
    }

    /// Reports that the input could be read as different boards. The report is an error if
    /// `refuses_doubts` is set, and otherwise a warning that is issued once for each topic.
    pub(super) fn doubt(&mut self, topic: Topic, place: Place, text: String) -> Result<()> {
        if self.refuses_doubts {
            return Err(ReadError::malformed(place, text));
        }
        self.warn_once(topic, place, || text);
        Ok(())
    }

    /// Reports skipped input that may hold cells. The report is an error if `refuses_doubts` is
    /// set, and otherwise a warning that is issued once for each distinct message `text`.
    pub(super) fn doubt_skipped(&mut self, place: Place, text: String) -> Result<()> {
        if self.refuses_doubts {
            return Err(ReadError::malformed(place, text));
        }
        self.warn_skipped(Topic::SkippedCells, &text, place, || text.clone());
        Ok(())
    }

    fn issue(&mut self, topic: Topic, key: &str, place: Place, text: String) {
        self.issued.push((topic, key.to_owned()));
        self.pending.push_back(Warning { place, text });
    }
}
