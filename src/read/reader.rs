//! The public reader of board files: its settings, and its cases one by one.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use fearless_simd::Level;

use super::case::{Case, Header};
use super::judge::fast::repeat::Span;
use super::marks::{Legend, Marks};
#[cfg(feature = "internals")]
use super::settings::{Trailing, UsualGame};
use super::source::Source;
use crate::grid::board::{Batch, Board};
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::text::decode::{Decoded, decode};
use crate::text::error::{ReadError, Result, Warning};

/// An iterator over the cases of a board file, in any of its layouts and encodings, or as people
/// paste boards: as pictures, arrays or tables.
///
/// It holds one case at a time, does its own buffering, and yields each case before it reads any
/// further. Nothing follows an error.
///
/// ```
/// use inarow::{Reader, Verdict};
///
/// let input = "2\n3 3\n..X\nOOX\n..X\n2 2\nXO\nXO\n";
/// let mut verdicts = Vec::new();
/// let mut reader = Reader::new(input.as_bytes());
/// for case in &mut reader {
///     let case = case?;
///     verdicts.push(case.rules.judge(&case.board).verdict());
/// }
/// assert_eq!(verdicts, [Verdict::XWins, Verdict::Error]);
/// // Boards beyond the count would have been skipped, with a warning.
/// assert_eq!(reader.take_warning(), None);
/// # Ok::<(), inarow::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<Decoded<R>>,
    /// Whether the end or an error has come.
    pub(super) has_finished: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`. X starts, and a board that does not show its size is 3×3.
    pub fn new(source: R) -> Self {
        Self { source: Source::new(decode(source)), has_finished: false }
    }

    /// Sets the size of bare boards, each of which may then also be one word of all its cells.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        (self.source.settings.size, self.source.settings.box_sides) = (Some(size), None);
        self
    }

    /// Lets headers such as `4x4x4 4` through, and sets the sides of bare boards if they are given.
    /// A box is then judged by [`Variant::in_a_row`](crate::Variant::in_a_row) on its case's sides.
    #[must_use]
    pub fn with_boxes(mut self, sides: Option<Sides>) -> Self {
        let settings = &mut self.source.settings;
        settings.takes_boxes = true;
        if let Some(sides) = sides {
            (settings.size, settings.box_sides) =
                (Some(sides.stacked()), Some(sides).filter(|it| !it.is_flat()));
        }
        self
    }

    /// Sets who starts, and the win length of bare boards. The default is [`Rules::for_size`].
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.source.settings.rules = Some(rules);
        self.with_first(rules.first())
    }

    /// Sets only who starts.
    #[must_use]
    pub fn with_first(mut self, first: Turn) -> Self {
        self.source.settings.first = first;
        self
    }

    /// Names the marks of the cells. It has no effect once a case has been read.
    #[must_use]
    pub fn with_marks(mut self, marks: Marks) -> Self {
        if self.source.cases == 0 {
            self.source.settings.legend = Legend::new(marks);
        }
        self
    }

    /// Takes the oldest warning so far. There is one for text that is skipped, for a setting that
    /// a header overrides, for a win length that may not be the one meant, and for a text that has a
    /// second reading.
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.source.warnings.waiting.pop_front()
    }

    pub(crate) fn level(&self) -> Level {
        self.source.settings.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn first(&self) -> Turn {
        self.source.settings.first
    }

    /// Takes the cases that have arrived already and repeat a known pattern, if there are any.
    #[inline]
    pub(crate) fn next_batch(&mut self) -> Option<(&Batch, Rules, Span)> {
        if self.has_finished { None } else { self.source.next_batch() }
    }

    /// Reads one case into memory that the next one will reuse.
    #[inline(always)]
    pub(super) fn next_header(&mut self) -> Result<Option<Header>> {
        // Whatever returns early, an error or the end, is final.
        if std::mem::replace(&mut self.has_finished, true) {
            return Ok(None);
        }
        let header = self.source.next()?;
        self.has_finished = header.is_none();
        Ok(header)
    }

    /// The number and the board of the last case.
    pub(super) fn last_case(&self) -> (u64, &Board) {
        (self.source.cases, self.source.builder.board())
    }

    /// Gives the last case away with its memory.
    pub(super) fn take_case(&mut self, header: Header) -> Case {
        let (number, board) = (self.source.cases, self.source.builder.take());
        Case { number, line: header.line, board, rules: header.rules, sides: header.sides() }
    }
}

/// Settings of a [`Reader`] that only the command and the tests need.
#[cfg(feature = "internals")]
pub trait ReaderSettings {
    /// Sets what to do about text after the last counted case.
    #[must_use]
    fn with_trailing(self, trailing: Trailing) -> Self;

    /// Sets whether a text that may hold other boards than those read is malformed.
    #[must_use]
    fn refusing_doubts(self, refuses: bool) -> Self;

    /// Says that the win length follows from the game, so that no warning takes it for a flag.
    #[must_use]
    fn with_implied_win_length(self) -> Self;

    /// Sets the `size` of boards that do not show theirs, and the longest win length that is assumed.
    #[must_use]
    fn with_usual_game(self, size: Size, rules: Rules) -> Self;

    /// Has a first board that looks like one of Connect Four get a warning.
    #[must_use]
    fn suggesting_gravity(self) -> Self;

    /// Says that the input starts with so many numbers. Where digits are marks, they may look like a row.
    #[must_use]
    fn with_leading_numbers(self, count: usize) -> Self;

    /// Sets the vector instructions. With none, the plain reader does all the work.
    #[must_use]
    fn with_level(self, level: Option<Level>) -> Self;
}

#[cfg(feature = "internals")]
impl<R> ReaderSettings for Reader<R> {
    fn with_trailing(mut self, trailing: Trailing) -> Self {
        self.source.settings.trailing = trailing;
        self
    }

    fn refusing_doubts(mut self, refuses: bool) -> Self {
        self.source.warnings.refuses_doubts = refuses;
        self
    }

    fn with_implied_win_length(mut self) -> Self {
        self.source.settings.is_win_length_implied = true;
        self
    }

    fn with_usual_game(mut self, size: Size, rules: Rules) -> Self {
        self.source.settings.usual_game = Some(UsualGame { size, win_length: rules.run_length() });
        self
    }

    fn suggesting_gravity(mut self) -> Self {
        self.source.settings.suggests_gravity = true;
        self
    }

    fn with_leading_numbers(mut self, count: usize) -> Self {
        self.source.settings.leading_numbers = count;
        self
    }

    fn with_level(mut self, level: Option<Level>) -> Self {
        self.source.settings.level = level;
        self
    }
}

/// Takes the cases of a [`Reader`] in bulk, as only the command needs to.
#[cfg(feature = "internals")]
pub trait ReadyCases {
    /// Gives `take` the cases that have arrived already and repeat a known pattern, if there are any.
    /// That is much quicker than taking them one by one, and never brings a warning.
    ///
    /// # Errors
    ///
    /// If `take` fails. Some of the cases are then lost.
    fn for_each_ready_case<E>(
        &mut self,
        take: impl FnMut(&Case) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E>;
}

#[cfg(feature = "internals")]
impl<R: Read> ReadyCases for Reader<R> {
    fn for_each_ready_case<E>(
        &mut self,
        mut take: impl FnMut(&Case) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        while let Some((batch, rules, span)) = self.next_batch() {
            let mut case = Case::new(Board::new(batch.size()), rules);
            for index in 0..batch.boards() {
                batch.copy_to(index, &mut case.board);
                (case.number, case.line) = span.case(index as u64);
                take(&case)?;
            }
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = std::result::Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_header().transpose()?.map(|header| self.take_case(header)))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("cases", &self.source.cases).finish_non_exhaustive()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}
