//! Defines `Reader`, the public iterator over the cases of a board file, and its configuration
//! methods.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use fearless_simd::Level;

use super::case::{Case, Header};
use super::judge::fast::repeat::BatchLocation;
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

/// An iterator over the cases of a board file. The file may be in any layout and encoding of the
/// judge's format, or hold pasted pictures, arrays or tables.
///
/// The reader holds one case at a time, does its own buffering, and yields each case before reading
/// any further. Iteration ends after the first error.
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
/// // Extra boards beyond the case count would have been skipped with a warning.
/// assert_eq!(reader.take_warning(), None);
/// # Ok::<(), inarow::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<Decoded<R>>,
    /// Whether the reader has reached the end of the input or returned an error.
    pub(super) has_finished: bool,
}

impl<R: Read> Reader<R> {
    /// Creates a reader for `source`. By default X starts, and a board is 3×3 unless the input
    /// shows its size.
    pub fn new(source: R) -> Self {
        Self { source: Source::new(decode(source)), has_finished: false }
    }

    /// Sets the size of boards that have no header. Such a board may then also be written as one
    /// word of all its cells.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        self.source.settings.size = Some(size);
        self.source.settings.box_sides = None;
        self
    }

    /// Accepts boxes (boards of three or more dimensions), with headers such as `4x4x4 4`. If
    /// `sides` is given, it also sets the sides of boards that have no header.
    ///
    /// To judge a box, pass the case's sides to [`Variant::in_a_row`](crate::Variant::in_a_row).
    #[must_use]
    pub fn with_boxes(mut self, sides: Option<Sides>) -> Self {
        let settings = &mut self.source.settings;
        settings.takes_boxes = true;
        if let Some(sides) = sides {
            settings.size = Some(sides.stacked());
            settings.box_sides = Some(sides).filter(|it| !it.is_flat());
        }
        self
    }

    /// Sets which player starts, and the win length of boards that have no header. Without this
    /// call, such boards get the rules that [`Rules::for_size`] returns.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.source.settings.rules = Some(rules);
        self.with_first(rules.first())
    }

    /// Sets which player starts, without changing the win length.
    #[must_use]
    pub fn with_first(mut self, first: Turn) -> Self {
        self.source.settings.first = first;
        self
    }

    /// Sets custom marks for X, O and an empty cell. The call has no effect once a case has been
    /// read.
    #[must_use]
    pub fn with_marks(mut self, marks: Marks) -> Self {
        if self.source.cases == 0 {
            self.source.settings.legend = Legend::new(marks);
        }
        self
    }

    /// Removes and returns the oldest pending warning. The reader warns about skipped text, a
    /// setting that a header overrides, an assumed win length that may be wrong, and ambiguous
    /// input.
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.source.warnings.pending.pop_front()
    }

    pub(crate) fn level(&self) -> Level {
        self.source.settings.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn first(&self) -> Turn {
        self.source.settings.first
    }

    /// Consumes, as one batch, the buffered cases that differ from an earlier case only in their
    /// cells. Returns `None` if the next case is not one of them. Never waits for input.
    #[inline]
    pub(crate) fn next_batch(&mut self) -> Option<(&Batch, Rules, BatchLocation)> {
        if self.has_finished { None } else { self.source.next_batch() }
    }

    /// Reads the next case and returns its header. The board stays inside the reader, in memory
    /// that the following case reuses.
    #[inline(always)]
    pub(super) fn next_header(&mut self) -> Result<Option<Header>> {
        // `has_finished` is set before reading, so that returning an error ends the iteration.
        if std::mem::replace(&mut self.has_finished, true) {
            return Ok(None);
        }
        let header = self.source.next()?;
        self.has_finished = header.is_none();
        Ok(header)
    }

    /// Returns the case number and the board of the most recently read case.
    pub(super) fn last_case(&self) -> (u64, &Board) {
        (self.source.cases, self.source.builder.board())
    }

    /// Moves the most recently read board out of the reader, without copying, and returns it as a
    /// `Case`.
    pub(super) fn take_case(&mut self, header: Header) -> Case {
        let number = self.source.cases;
        let board = self.source.builder.take();
        Case { number, line: header.line, board, rules: header.rules, sides: header.sides() }
    }
}

/// Settings of a [`Reader`] that only the command-line tool and the tests need.
#[cfg(feature = "internals")]
pub trait ReaderSettings {
    /// Sets how to handle text that follows the last case promised by the case count.
    #[must_use]
    fn with_trailing(self, trailing: Trailing) -> Self;

    /// Sets whether ambiguous input, which could be read as different boards, is an error instead
    /// of a warning.
    #[must_use]
    fn refusing_doubts(self, refuses: bool) -> Self;

    /// Declares that the win length was not given with `-m`, but follows from another option, such
    /// as `--shape`. A header with a different win length then causes no warning that `-m` is
    /// ignored.
    #[must_use]
    fn with_implied_win_length(self) -> Self;

    /// Sets the defaults of the chosen game, such as 6×7 and 4 in a row for Connect Four. `size`
    /// applies to boards that do not show their size. The win length of `rules` applies to boards
    /// that state none, but is reduced to the board's shorter side if that is less.
    #[must_use]
    fn with_usual_game(self, size: Size, rules: Rules) -> Self;

    /// Enables a warning that suggests `--rule gravity` if the first board looks like Connect Four.
    #[must_use]
    fn suggesting_gravity(self) -> Self;

    /// Declares that the input starts with `count` numbers that form a case count or header.
    /// Without this hint, those numbers may be mistaken for a row when digits are used as marks.
    #[must_use]
    fn with_leading_numbers(self, count: usize) -> Self;

    /// Sets the SIMD instruction set of the fast paths. `None` disables the fast paths.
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
        self.source.settings.usual_game =
            Some(UsualGame { size, win_length: rules.capped_win_length() });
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

/// Bulk access to the cases of a [`Reader`], which only the command-line tool needs.
#[cfg(feature = "internals")]
pub trait ReadyCases {
    /// Calls `take` on each upcoming case that is already buffered and differs from an earlier case
    /// only in its cells. This is much faster than reading cases one by one, and never produces a
    /// warning.
    ///
    /// # Errors
    ///
    /// Returns the first error from `take`. The remaining cases of that batch are lost.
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
        while let Some((batch, rules, location)) = self.next_batch() {
            let mut case = Case::new(Board::new(batch.size()), rules);
            for index in 0..batch.boards() {
                batch.copy_to(index, &mut case.board);
                (case.number, case.line) = location.case(index as u64);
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
