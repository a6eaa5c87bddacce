//! Reads case after case, in whatever layout the first numbers tell.

use std::collections::VecDeque;
use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use fearless_simd::Level;

use super::cursor::{Cursor, Symbol};
use super::encoding::Decoder;
use super::error::{ReadError, Result, Warning};
use super::grid::read_grid;
use super::header::{AFTER_ZERO, Header, Layout};
use super::repeat::Pattern;
use super::row::RowReader;
use super::title::skip_titles;
use crate::board::{Batch, Board, Builder};
use crate::escape::quote;
use crate::geometry::Size;
use crate::player::Turn;
use crate::plural::plural;
use crate::rules::Rules;

/// So many cases alike in a row promise more, and are worth a pattern.
const STREAK: usize = 6;

/// One board of an input, with the rules to judge it by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case {
    /// Its place among the cases, from 1.
    pub number: u64,
    /// The line where it starts, from 1.
    pub line: u64,
    /// The stones.
    pub board: Board,
    /// The win length from its header, or else the reader's.
    pub rules: Rules,
}

/// Where consecutive cases of equal length stand in the input.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) number: u64,
    pub(crate) line: u64,
    pub(crate) lines_per_case: u64,
}

/// What to do about text after the last counted case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Give a warning.
    Warn,
    /// Call the input malformed.
    Refuse,
    /// Do not look, so that a person at a terminal need not end the input.
    Unread,
}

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
    /// The size and rules of the last case that was read singly, and how many in a row had them.
    last: Option<(Size, Rules)>,
    streak: usize,
    repeat: Option<Repeat>,
    warnings: VecDeque<Warning>,
}

/// A pattern of text, and what a case that matches it means.
struct Repeat {
    pattern: Pattern,
    rules: Rules,
    /// Empty lines and comments before the case starts.
    lines_before: u64,
    lines_per_case: u64,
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
            last: None,
            streak: 0,
            repeat: None,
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

    /// Takes the oldest warning so far. Titles cost one, and so does text after the last counted case.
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
        let Repeat { pattern, rules, lines_before, lines_per_case } = self.repeat.as_mut()?;
        if self.finished
            || !self.cursor.at_line_start()
            || !pattern.leads(self.cursor.buffer.unread())
        {
            return None;
        }
        let left = self.layout.as_ref()?.count.map_or(u64::MAX, |count| count - self.cases);
        pattern.fill_batch(
            self.level?,
            self.cursor.buffer.padded(),
            usize::try_from(left).unwrap_or(usize::MAX),
        );
        let boards = pattern.batch.boards();
        if boards == 0 {
            return None;
        }
        let line = self.cursor.place().line + *lines_before;
        let span = Span { number: self.cases + 1, line, lines_per_case: *lines_per_case };
        self.cursor.advance_lines(boards * pattern.bytes, boards as u64 * *lines_per_case);
        self.cases += boards as u64;
        Some((&pattern.batch, *rules, span))
    }

    /// Reads one case into memory that the next one will reuse.
    pub(crate) fn next_board(&mut self) -> Result<Option<(&Board, Rules, Span)>> {
        if std::mem::replace(&mut self.finished, true) {
            return Ok(None);
        }
        let start = self
            .cursor
            .at_line_start()
            .then(|| (self.cursor.buffer.mark(), self.cursor.place().line));
        let Some(Header { line, size, rules }) = self.next_header()? else {
            return Ok(None);
        };
        let rules = rules.with_first(self.first());
        self.cases += 1;
        let bare = self.layout.as_ref().is_some_and(|layout| layout.header.is_none());
        let first_row = RowReader {
            size,
            may_be_board: bare && self.size.is_some(),
            size_in_doubt: bare && self.cases == 1 && self.size.is_none(),
        };
        let clean = read_grid(&mut self.cursor, &mut self.builder, first_row, self.level)
            .map_err(|(row, error)| error.within(format_args!("case {}, row {row}", self.cases)))?;
        self.finished = false;

        let alike = self.last.replace((size, rules)) == Some((size, rules));
        self.streak = if alike { self.streak % STREAK + 1 } else { 1 };
        if self.streak == STREAK
            && clean
            && let Some((mark, start_line)) = start
            && let Some(text) = self.cursor.buffer.since(mark)
            && let Some(pattern) = Pattern::new(text, size, self.builder.board().stride())
        {
            let (lines_before, lines_per_case) =
                (line - start_line, self.cursor.place().line - start_line);
            self.repeat = Some(Repeat { pattern, rules, lines_before, lines_per_case });
        }
        Ok(Some((
            self.builder.board(),
            rules,
            Span { number: self.cases, line, lines_per_case: 0 },
        )))
    }

    /// Reads up to the first row of the next case, if there is one.
    fn next_header(&mut self) -> Result<Option<Header>> {
        let &Layout { count, header: first_header } = match &self.layout {
            Some(layout) => layout,
            None => {
                self.warnings.extend(skip_titles(&mut self.cursor)?);
                self.layout
                    .insert(Layout::read(&mut self.cursor, self.trailing == Trailing::Unread)?)
            }
        };
        if count == Some(self.cases) {
            return self.check_trailing().map(|()| None);
        }
        if self.cases == 0 && first_header.is_some() {
            return Ok(first_header);
        }
        if self.cursor.skip_space()? == Symbol::End {
            return match count {
                Some(count) => Err(self.cursor.error(format_args!(
                    "expected {}, but the input ends after {}",
                    plural(count, "case"),
                    self.cases
                ))),
                None if self.cases == 0 => {
                    Err(self.cursor.error("the input is empty: expected a board"))
                }
                None => Ok(None),
            };
        }
        if first_header.is_some() {
            let number = self.cases + 1;
            return Header::read(&mut self.cursor)
                .map(Some)
                .map_err(|error| error.within(format_args!("case {number}")));
        }
        let size = self.size.unwrap_or(Size::TIC_TAC_TOE);
        Ok(Some(Header {
            line: self.cursor.place().line,
            size,
            rules: self.rules.unwrap_or(Rules::for_size(size)),
        }))
    }

    fn check_trailing(&mut self) -> Result<()> {
        if self.trailing == Trailing::Unread || self.cursor.skip_space()? == Symbol::End {
            return Ok(());
        }
        if self.cases == 0 {
            return Err(self.cursor.error(AFTER_ZERO));
        }
        let text = format!(
            "the count says {}, but {} follows",
            plural(self.cases, "case"),
            quote(&self.cursor.word()?)
        );
        if self.trailing == Trailing::Refuse {
            return Err(self.cursor.error(text));
        }
        self.warnings.push_back(Warning {
            place: self.cursor.place(),
            text: text + "; the rest is not judged",
        });
        Ok(())
    }
}

/// Settings of a [`Reader`] that only the command and the tests need.
pub trait Tune {
    /// Sets what to do about text after the last counted case.
    #[must_use]
    fn with_trailing(self, trailing: Trailing) -> Self;

    /// Sets the vector instructions. With none, the plain reader does all the work.
    #[must_use]
    fn with_level(self, level: Option<Level>) -> Self;
}

impl<R> Tune for Reader<R> {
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
        let next = self.next_board().transpose()?.map(|(_, rules, span)| (rules, span));
        Some(next.map(|(rules, Span { number, line, .. })| Case {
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
