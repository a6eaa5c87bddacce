//! Joins a reader to the quick judge: the verdicts of a whole input.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::ops::Range;

use super::case::Header;
use super::judge::fast::repeat::Span;
use super::judge::header::NOT_FLAT;
use super::reader::Reader;
use crate::grid::board::Batch;
use crate::judge::ruling::Verdict;
use crate::judge::verdicts::QuickJudge;
use crate::text::error::{ReadError, Warning};

/// An iterator over the verdicts of a board file, from [`Reader::verdicts`].
///
/// It gives no evidence and keeps no boards, and judges small boards hundreds at a time. A box is
/// an error, and nothing follows an error.
pub struct Verdicts<R> {
    reader: Reader<R>,
    judge: QuickJudge,
    /// The verdicts of the last batch or case.
    judged: [Verdict; Batch::WORDS],
    /// The indices of the verdicts that have not been given out.
    waiting: Range<usize>,
}

/// What the reader had next.
enum Step {
    /// Flat boards, whose verdicts are now waiting.
    Judged(
        #[cfg_attr(
            not(feature = "internals"),
            expect(dead_code, reason = "only groups say where they stand")
        )]
        Span,
    ),
    /// A box, which the quick judge cannot take.
    Box(Header),
    End,
}

impl<R: Read> Reader<R> {
    /// Judges the cases that are left, many times faster than one [`Case`](crate::Case) at a time.
    ///
    /// ```
    /// use inarow::{Reader, Verdict};
    ///
    /// let input = "..X/OOX/..X\nOO./.../...\n";
    /// let verdicts: Result<Vec<_>, _> = Reader::new(input.as_bytes()).verdicts().collect();
    /// assert_eq!(verdicts?, [Verdict::XWins, Verdict::Error]);
    /// # Ok::<(), inarow::ReadError>(())
    /// ```
    pub fn verdicts(self) -> Verdicts<R> {
        Verdicts {
            judge: QuickJudge::new(self.level(), self.first()),
            judged: [Verdict::Error; Batch::WORDS],
            waiting: 0..0,
            reader: self,
        }
    }
}

impl<R: Read> Verdicts<R> {
    /// As [`Reader::take_warning`].
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.reader.take_warning()
    }

    /// Judges the next case, and any like it that have arrived already, and says where they stand.
    #[inline]
    fn judge_more(&mut self) -> Result<Step, ReadError> {
        if let Some((batch, rules, span)) = self.reader.next_batch() {
            self.waiting = 0..batch.boards();
            self.judge.batch(batch, rules, &mut self.judged[..batch.boards()]);
            return Ok(Step::Judged(span));
        }
        let Some(header) = self.reader.next_header()? else { return Ok(Step::End) };
        if header.box_sides.is_some() {
            return Ok(Step::Box(header));
        }
        let (number, board) = self.reader.last_case();
        (self.judged[0], self.waiting) = (self.judge.one(board, header.rules), 0..1);
        Ok(Step::Judged(Span::single(number, header.line)))
    }
}

impl<R: Read> Iterator for Verdicts<R> {
    type Item = Result<Verdict, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.waiting.is_empty() {
            match self.judge_more() {
                Ok(Step::Judged(_) | Step::End) => {}
                Ok(Step::Box(header)) => {
                    self.reader.has_finished = true;
                    return Some(Err(ReadError::malformed(header.place(), NOT_FLAT)));
                }
                Err(error) => return Some(Err(error)),
            }
        }
        self.waiting.next().map(|index| Ok(self.judged[index]))
    }
}

impl<R: Read> FusedIterator for Verdicts<R> {}

impl<R> fmt::Debug for Verdicts<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verdicts").field("reader", &self.reader).finish_non_exhaustive()
    }
}

/// The verdicts of consecutive cases.
#[cfg(feature = "internals")]
pub struct Group<'a> {
    /// At least one, and at most [`Group::MAX_CASES`].
    pub verdicts: &'a [Verdict],
    /// What the reader has said on the way to them.
    pub warnings: Vec<Warning>,
    span: Span,
}

#[cfg(feature = "internals")]
impl Group<'_> {
    /// The most verdicts in a group.
    pub const MAX_CASES: usize = Batch::WORDS;

    /// The number and the first line of the case at `index`.
    pub fn case(&self, index: usize) -> (u64, u64) {
        self.span.case(index as u64)
    }
}

/// What a file has next.
#[cfg(feature = "internals")]
pub enum Next<'a> {
    /// Flat boards, judged.
    Group(Group<'a>),
    /// A box, which is left to the caller.
    Box(super::case::Case),
}

/// Takes [`Verdicts`] a group at a time, as only the command and the tests need to.
#[cfg(feature = "internals")]
pub trait Groups {
    /// The next verdicts that were judged together.
    ///
    /// # Errors
    ///
    /// As the reader's. Nothing follows an error.
    fn next_group(&mut self) -> Result<Option<Next<'_>>, ReadError>;
}

#[cfg(feature = "internals")]
impl<R: Read> Groups for Verdicts<R> {
    fn next_group(&mut self) -> Result<Option<Next<'_>>, ReadError> {
        let span = match self.judge_more()? {
            Step::Judged(span) => span,
            Step::Box(header) => return Ok(Some(Next::Box(self.reader.take_case(header)))),
            Step::End => return Ok(None),
        };
        let warnings = std::iter::from_fn(|| self.take_warning()).collect();
        let verdicts = &self.judged[std::mem::take(&mut self.waiting)];
        Ok(Some(Next::Group(Group { verdicts, warnings, span })))
    }
}
