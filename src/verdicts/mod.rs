//! The verdicts of a whole input, without their evidence, at full speed.

mod memo;
mod table;

use std::io::Read;

use crate::board::{Batch, Board};
use crate::geometry::Size;
use crate::read::{ReadError, Reader, Span, Warning};
use crate::ruling::Verdict;
use crate::scan::{BatchScanner, Scanner};
use memo::Memo;
use table::Table;

/// Joins a reader to the scanners and the rules.
pub struct Verdicts<R> {
    reader: Reader<R>,
    scanner: Scanner,
    batch_scanner: BatchScanner,
    table: Table,
    memo: Option<Memo>,
    /// For a board of a batch that needs a closer look.
    single: Board,
    verdicts: [Verdict; Batch::WORDS],
}

/// The verdicts of consecutive cases.
pub struct Group<'a> {
    /// At least one, and at most [`Group::MAX_CASES`].
    pub verdicts: &'a [Verdict],
    /// What was skipped on the way to them.
    pub warning: Option<Warning>,
    span: Span,
}

impl Group<'_> {
    /// The most verdicts in a group.
    pub const MAX_CASES: usize = Batch::WORDS;

    /// The number and the first line of the case at `index`.
    pub fn case(&self, index: usize) -> (u64, u64) {
        let index = index as u64;
        (self.span.number + index, self.span.line + index * self.span.lines_per_case)
    }
}

impl<R: Read> Verdicts<R> {
    /// Judges what `reader` has left.
    pub fn new(reader: Reader<R>) -> Self {
        Self {
            scanner: Scanner::new(reader.level()),
            batch_scanner: BatchScanner::new(reader.level()),
            table: Table::new(reader.first()),
            memo: None,
            single: Board::new(Size::TIC_TAC_TOE),
            verdicts: [Verdict::Error; Batch::WORDS],
            reader,
        }
    }

    /// The reader, for any warning that no group has brought.
    pub fn reader(&mut self) -> &mut Reader<R> {
        &mut self.reader
    }

    /// Judges the next case, and any like it that have arrived already.
    ///
    /// # Errors
    ///
    /// As the reader's. Nothing follows an error.
    pub fn next_group(&mut self) -> Result<Option<Group<'_>>, ReadError> {
        if let Some((batch, rules, span)) = self.reader.next_batch() {
            let verdicts = &mut self.verdicts[..batch.boards()];
            let (board, length) = (&mut self.single, rules.run_length());
            if let Some(memo) = Memo::for_batch(&mut self.memo, batch, rules) {
                memo.recall(batch.words(), verdicts, |index| {
                    batch.copy_to(index, board);
                    rules.verdict(board, |found| self.scanner.find_runs(board, length, found))
                });
            } else {
                let quick = &mut [None; Batch::WORDS][..batch.boards()];
                let (table, cells) = (&self.table, batch.size().cells() as u32);
                self.batch_scanner.tally(batch, length, quick, |tally| table.get(tally, cells));
                for (index, (verdict, quick)) in verdicts.iter_mut().zip(quick).enumerate() {
                    *verdict = quick.unwrap_or_else(|| {
                        batch.copy_to(index, board);
                        rules.verdict(board, |found| {
                            self.batch_scanner.find_runs(batch, index, board, length, found)
                        })
                    });
                }
            }
            return Ok(Some(Group { verdicts, warning: None, span }));
        }
        let Some((board, rules, span)) = self.reader.next_board()? else {
            return Ok(None);
        };
        self.verdicts[0] =
            rules.verdict(board, |found| self.scanner.find_runs(board, rules.run_length(), found));
        Ok(Some(Group { verdicts: &self.verdicts[..1], warning: self.reader.take_warning(), span }))
    }
}
