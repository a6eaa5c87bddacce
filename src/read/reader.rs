//! Reads case after case, in whatever layout the first numbers tell.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use fearless_simd::Level;

use super::case::Case;
use super::fast::repeat::{Repeats, Span, Start};
use super::header::Header;
use super::layout::{Layout, Trailing};
use super::row::RowReader;
use super::rows::read_rows;
use super::title::skip_titles;
use crate::grid::board::{Batch, Board, Builder};
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::judge::rules::Rules;
use crate::text::cursor::Cursor;
use crate::text::encoding::Decoder;
use crate::text::error::{ReadError, Result, Warning};

/// An iterator over the cases of a board file, in any of its layouts and encodings.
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
    cursor: Cursor<Decoder<R>>,
    size: Option<Size>,
    rules: Option<Rules>,
    trailing: Trailing,
    level: Option<Level>,
    /// Known from the first case on.
    layout: Option<Layout>,
    cases: u64,
    finished: bool,
    builder: Builder,
    repeats: Repeats,
    warnings: VecDeque<Warning>,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`. Bare boards are 3×3, and X starts.
    pub fn new(source: R) -> Self {
        Self {
            cursor: Cursor::new(Decoder::new(source)),
            size: None,
            rules: None,
            trailing: Trailing::Warn,
            level: Some(Level::new()),
            layout: None,
            cases: 0,
            finished: false,
            builder: Builder::new(),
            repeats: Repeats::default(),
            warnings: VecDeque::new(),
        }
    }

    /// Sets the size of bare boards, each of which may then also be one word of all its cells.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets who starts, and the win length of bare boards. The default is [`Rules::for_size`].
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Takes the oldest warning so far. Titles cost one, and so does text after the last counted
    /// case.
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.warnings.pop_front()
    }

    pub(crate) fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn first(&self) -> Turn {
        self.rules.map_or(Turn::X, Rules::first)
    }

    /// Takes the cases that have arrived already and repeat a known pattern, if there are any.
    #[inline]
    pub(crate) fn next_batch(&mut self) -> Option<(&Batch, Rules, Span)> {
        let limit = self.layout.as_ref().filter(|_| !self.finished)?.cases_left(self.cases);
        let taken = self.repeats.take(&mut self.cursor, self.level?, self.cases + 1, limit)?;
        self.cases += taken.0.boards() as u64;
        Some(taken)
    }

    /// Reads one case into memory that the next one will reuse.
    pub(crate) fn next_board(&mut self) -> Result<Option<(&Board, Rules, Span)>> {
        // Whatever returns early, an error or the end, is final.
        if std::mem::replace(&mut self.finished, true) {
            return Ok(None);
        }
        let start = Start::here(&self.cursor);
        let Some(header) = self.next_header()? else { return Ok(None) };
        let header = Header { rules: header.rules.with_first(self.first()), ..header };
        self.cases += 1;

        let bare = self.layout.as_ref().is_some_and(Layout::is_bare);
        let first_row = RowReader {
            size: header.size,
            may_be_board: bare && self.size.is_some(),
            size_in_doubt: bare && self.cases == 1 && self.size.is_none(),
        };
        let clean = read_rows(&mut self.cursor, &mut self.builder, first_row, self.level)
            .map_err(|(row, error)| error.within(format_args!("case {}, row {row}", self.cases)))?;
        self.finished = false;

        let board = self.builder.board();
        self.repeats.note(&self.cursor, header, start.filter(|_| clean), board.stride());
        Ok(Some((board, header.rules, Span::single(self.cases, header.line))))
    }

    /// Reads up to the first row of the next case, if there is one.
    fn next_header(&mut self) -> Result<Option<Header>> {
        let cursor = &mut self.cursor;
        let layout = match &self.layout {
            Some(layout) => layout,
            None => {
                self.warnings.extend(skip_titles(cursor)?);
                self.layout.insert(Layout::read(cursor, self.trailing == Trailing::Unread)?)
            }
        };
        if layout.cases_left(self.cases) == 0 {
            self.warnings.extend(self.trailing.check(cursor, self.cases)?);
            return Ok(None);
        }
        let size = self.size.unwrap_or(Size::TIC_TAC_TOE);
        layout.next_header(cursor, self.cases, (size, self.rules.unwrap_or(Rules::for_size(size))))
    }
}

/// Settings of a [`Reader`] that only the command and the tests need.
#[cfg(feature = "internals")]
pub trait ReaderSettings {
    /// Sets what to do about text after the last counted case.
    #[must_use]
    fn with_trailing(self, trailing: Trailing) -> Self;

    /// Sets the vector instructions. With none, the plain reader does all the work.
    #[must_use]
    fn with_level(self, level: Option<Level>) -> Self;
}

#[cfg(feature = "internals")]
impl<R> ReaderSettings for Reader<R> {
    fn with_trailing(self, trailing: Trailing) -> Self {
        Self { trailing, ..self }
    }

    fn with_level(self, level: Option<Level>) -> Self {
        Self { level, ..self }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = std::result::Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_board().transpose()?.map(|(_, rules, span)| (rules, span.case(0)));
        Some(next.map(|(rules, (number, line))| Case {
            number,
            line,
            board: self.builder.take(),
            rules,
        }))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("cases", &self.cases).finish_non_exhaustive()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}
