//! Defines `Verdicts`, which reads and judges a whole input in batches and yields only the
//! verdicts.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::ops::Range;

use super::case::Header;
use super::judge::fast::repeat::BatchLocation;
use super::judge::header::NOT_FLAT;
use super::reader::Reader;
use crate::grid::board::Batch;
use crate::judge::ruling::Verdict;
use crate::judge::verdicts::QuickJudge;
use crate::text::error::{ReadError, Warning};

/// An iterator over the verdicts of a board file, created by [`Reader::verdicts`].
///
/// It yields neither the boards nor the reasons for their verdicts, which lets it judge small
/// boards hundreds at a time. A box (a board of three or more dimensions) is an error. Iteration
/// ends after the first error.
pub struct Verdicts<R> {
    reader: Reader<R>,
    judge: QuickJudge,
    /// The verdicts of the most recently judged batch or single case.
    judged: [Verdict; Batch::WORDS],
    /// The indices in `judged` of the verdicts that have not been yielded yet.
    pending: Range<usize>,
}

/// The result of reading and judging the next batch or single case.
enum Step {
    /// One or more flat boards were judged, and their verdicts are ready to be yielded.
    Judged(
        #[cfg_attr(
            not(feature = "internals"),
            expect(dead_code, reason = "only `Groups` reports case numbers and lines")
        )]
        BatchLocation,
    ),
    /// A box was read but not judged, because `QuickJudge` handles only flat boards.
    Box(Header),
    End,
}

impl<R: Read> Reader<R> {
    /// Returns an iterator over the verdicts of the remaining cases. This is many times faster than
    /// judging one [`Case`](crate::Case) at a time.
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
            pending: 0..0,
            reader: self,
        }
    }
}

impl<R: Read> Verdicts<R> {
    /// Removes and returns the oldest pending warning, as [`Reader::take_warning`] does.
    pub fn take_warning(&mut self) -> Option<Warning> {
        self.reader.take_warning()
    }

    /// Judges the next batch of buffered cases, or else the next single case, and stores the
    /// verdicts in `self.judged`.
    #[inline]
    fn judge_more(&mut self) -> Result<Step, ReadError> {
        if let Some((batch, rules, location)) = self.reader.next_batch() {
            self.pending = 0..batch.boards();
            self.judge.judge_batch(batch, rules, &mut self.judged[..batch.boards()]);
            return Ok(Step::Judged(location));
        }
        let Some(header) = self.reader.next_header()? else { return Ok(Step::End) };
        if header.box_sides.is_some() {
            return Ok(Step::Box(header));
        }
        let (number, board) = self.reader.last_case();
        self.judged[0] = self.judge.judge_board(board, header.rules);
        self.pending = 0..1;
        Ok(Step::Judged(BatchLocation::single(number, header.line)))
    }
}

impl<R: Read> Iterator for Verdicts<R> {
    type Item = Result<Verdict, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.pending.is_empty() {
            match self.judge_more() {
                Ok(Step::Judged(_) | Step::End) => {}
                Ok(Step::Box(header)) => {
                    self.reader.has_finished = true;
                    return Some(Err(ReadError::malformed(header.place(), NOT_FLAT)));
                }
                Err(error) => return Some(Err(error)),
            }
        }
        self.pending.next().map(|index| Ok(self.judged[index]))
    }
}

impl<R: Read> FusedIterator for Verdicts<R> {}

impl<R> fmt::Debug for Verdicts<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verdicts").field("reader", &self.reader).finish_non_exhaustive()
    }
}

/// The verdicts of consecutive cases that were judged together.
#[cfg(feature = "internals")]
pub struct Group<'a> {
    /// The verdicts in input order. There are between 1 and [`Group::MAX_CASES`] of them.
    pub verdicts: &'a [Verdict],
    /// The warnings that the reader produced up to and including this group's cases.
    pub warnings: Vec<Warning>,
    location: BatchLocation,
}

#[cfg(feature = "internals")]
impl Group<'_> {
    /// The maximum number of verdicts in a group.
    pub const MAX_CASES: usize = Batch::WORDS;

    /// Returns the case number and the starting line of the group's case at `index`.
    pub fn case(&self, index: usize) -> (u64, u64) {
        self.location.case(index as u64)
    }
}

/// The next item of a board file: either a group of verdicts or an unjudged box.
#[cfg(feature = "internals")]
pub enum Next<'a> {
    /// The verdicts of one or more flat boards.
    Group(Group<'a>),
    /// A box, which the caller must judge itself.
    Box(super::case::Case),
}

/// Access to [`Verdicts`] one group at a time, which only the command-line tool and the tests need.
#[cfg(feature = "internals")]
pub trait Groups {
    /// Returns the next group of verdicts or the next box, or `None` at the end of the input.
    ///
    /// # Errors
    ///
    /// Fails if the input is malformed or cannot be read. Later calls then return `None`.
    fn next_group(&mut self) -> Result<Option<Next<'_>>, ReadError>;
}

#[cfg(feature = "internals")]
impl<R: Read> Groups for Verdicts<R> {
    fn next_group(&mut self) -> Result<Option<Next<'_>>, ReadError> {
        let location = match self.judge_more()? {
            Step::Judged(location) => location,
            Step::Box(header) => return Ok(Some(Next::Box(self.reader.take_case(header)))),
            Step::End => return Ok(None),
        };
        let warnings = std::iter::from_fn(|| self.take_warning()).collect();
        let verdicts = &self.judged[std::mem::take(&mut self.pending)];
        Ok(Some(Next::Group(Group { verdicts, warnings, location })))
    }
}
