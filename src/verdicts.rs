//! The verdicts of a whole input, without their evidence, at full speed.

use std::io::Read;

use crate::board::{Batch, Board};
use crate::geometry::Size;
use crate::player::Turn;
use crate::read::{ReadError, Reader, Span};
use crate::rules::{Facts, Lines};
use crate::ruling::Verdict;
use crate::scan::{BatchScanner, Scanner, Tally};

/// Joins a reader to the scanners and the rules.
pub struct Verdicts<R> {
    reader: Reader<R>,
    scanner: Scanner,
    batch_scanner: BatchScanner,
    table: Table,
    /// For a board of a batch that needs a closer look.
    single: Board,
    verdicts: [Verdict; Batch::WORDS],
}

/// The verdicts of consecutive cases.
pub struct Group<'a> {
    /// At least one, and at most [`Group::MAX_CASES`].
    pub verdicts: &'a [Verdict],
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
            single: Board::new(Size::TIC_TAC_TOE),
            verdicts: [Verdict::Error; Batch::WORDS],
            reader,
        }
    }

    /// The reader, for its warnings.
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
            let mut quick = [None; Batch::WORDS];
            let quick = &mut quick[..batch.boards()];
            let (table, cells) = (&self.table, batch.size().cells() as u32);
            self.batch_scanner
                .tally(batch, rules.run_length(), quick, |tally| table.get(tally, cells));
            for (index, (verdict, quick)) in self.verdicts.iter_mut().zip(quick).enumerate() {
                *verdict = quick.unwrap_or_else(|| {
                    batch.copy_to(index, &mut self.single);
                    rules.verdict_with(&mut self.scanner, &self.single)
                });
            }
            return Ok(Some(Group { verdicts: &self.verdicts[..batch.boards()], span }));
        }
        let Some((board, rules, span)) = self.reader.next_board()? else {
            return Ok(None);
        };
        self.verdicts[0] = rules.verdict_with(&mut self.scanner, board);
        Ok(Some(Group { verdicts: &self.verdicts[..1], span }))
    }
}

/// The rules' answer to every kind of tally: by lead from -2 to 2, by fullness, and by whether X and
/// O have 0, 1 or more stretches. It is `None` where the answer depends on how the stretches lie.
struct Table([[[[Option<Verdict>; 3]; 3]; 2]; 5]);

impl Table {
    fn new(first: Turn) -> Self {
        use std::array::from_fn;
        const AT_BEST: [Lines; 3] = [Lines::None, Lines::Joined, Lines::Joined];
        const AT_WORST: [Lines; 3] = [Lines::None, Lines::Joined, Lines::Apart];
        let entry = |lead: usize, full: usize, x: usize, o: usize| {
            let [best, worst] = [AT_BEST, AT_WORST].map(|lines| {
                Facts { lead: lead as isize - 2, full: full == 1, lines: [lines[x], lines[o]] }
                    .verdict(first)
            });
            (best == worst).then_some(best)
        };
        Self(from_fn(|lead| from_fn(|full| from_fn(|x| from_fn(|o| entry(lead, full, x, o))))))
    }

    #[inline(always)]
    fn get(&self, Tally { stones: [x, o], stretches }: Tally, cells: u32) -> Option<Verdict> {
        let lead = (x + 2).saturating_sub(o).min(4) as usize;
        self.0[lead][usize::from(x + o == cells)][stretches[0].min(2) as usize]
            [stretches[1].min(2) as usize]
    }
}
