//! Verdicts without their evidence, at full speed.

mod memo;
mod table;

use fearless_simd::Level;

use super::rules::Rules;
use super::ruling::Verdict;
use super::scan::{BatchScanner, Scanner};
use crate::grid::board::{Batch, Board};
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use memo::Memo;
use table::Table;

/// Judges one board or batch after another with the same scratch memory.
pub(crate) struct QuickJudge {
    scanner: Scanner,
    batch_scanner: BatchScanner,
    table: Table,
    memo: Option<Memo>,
    /// For a board of a batch that needs a closer look.
    single: Board,
}

impl QuickJudge {
    /// For games that `first` starts.
    pub(crate) fn new(level: Level, first: Turn) -> Self {
        Self {
            scanner: Scanner::new(level),
            batch_scanner: BatchScanner::new(level),
            table: Table::new(first),
            memo: None,
            single: Board::new(Size::TIC_TAC_TOE),
        }
    }

    #[inline]
    pub(crate) fn one(&mut self, board: &Board, rules: Rules) -> Verdict {
        rules.verdict(board, |found| self.scanner.find_runs(board, rules.run_length(), found))
    }

    /// Writes a verdict for each board of `batch`.
    #[inline(never)]
    pub(crate) fn batch(&mut self, batch: &Batch, rules: Rules, verdicts: &mut [Verdict]) {
        debug_assert_eq!(verdicts.len(), batch.boards());
        let (board, length) = (&mut self.single, rules.run_length());
        if let Some(memo) = Memo::for_batch(&mut self.memo, batch, rules) {
            return memo.recall(batch.words(), verdicts, |index| {
                batch.copy_to(index, board);
                rules.verdict(board, |found| self.scanner.find_runs(board, length, found))
            });
        }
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
}
