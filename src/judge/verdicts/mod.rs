//! Verdicts without their evidence, at full speed.

mod memo;
mod table;

use fearless_simd::Level;

use super::rules::Rules;
use super::ruling::Verdict;
use super::scan::{BatchScanner, Scanner};
use crate::grid::board::{Batch, Board, MARGIN};
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use memo::{Game, MAX_CELLS, Memo};
use table::Table;

/// Judges one board or batch after another with the same scratch memory.
pub(crate) struct QuickJudge {
    scanner: Scanner,
    level: Level,
    /// It is made for the first batch, so that a file of one board does not pay for its memory.
    batch_scanner: Option<BatchScanner>,
    table: Table,
    memo: Option<Memo>,
    /// The game of the last tiny board that came alone, and how many in a row have had it.
    streak: (Option<Game>, usize),
    /// For a board of a batch that needs a closer look.
    single: Board,
}

impl QuickJudge {
    /// For games that `first` starts.
    pub(crate) fn new(level: Level, first: Turn) -> Self {
        Self {
            scanner: Scanner::new(level),
            level,
            batch_scanner: None,
            table: Table::new(first),
            memo: None,
            streak: (None, 0),
            single: Board::new(Size::TIC_TAC_TOE),
        }
    }

    #[inline]
    pub(crate) fn one(&mut self, board: &Board, rules: Rules) -> Verdict {
        if board.size().cells() <= MAX_CELLS {
            return self.one_tiny(board, rules);
        }
        rules.verdict(board, |found| self.scanner.find_runs(board, rules.run_length(), found))
    }

    /// Tiny boards come one at a time from a pasted form. Many of one game are worth a memo too.
    #[inline(never)]
    fn one_tiny(&mut self, board: &Board, rules: Rules) -> Verdict {
        const WORTH_A_MEMO: usize = 1000;
        let game = (board.size(), board.stride(), rules);
        self.streak = (Some(game), if self.streak.0 == Some(game) { self.streak.1 + 1 } else { 1 });
        let mut judge = |_| {
            rules.verdict(board, |found| self.scanner.find_runs(board, rules.run_length(), found))
        };
        let memo =
            (self.streak.1 >= WORTH_A_MEMO).then(|| Memo::for_game(&mut self.memo, game)).flatten();
        let Some(memo) = memo else { return judge(0) };
        let mut verdict = [Verdict::Error];
        memo.recall(&board.words()[MARGIN..], &mut verdict, judge);
        verdict[0]
    }

    /// Writes a verdict for each board of `batch`.
    #[inline(never)]
    pub(crate) fn batch(&mut self, batch: &Batch, rules: Rules, verdicts: &mut [Verdict]) {
        debug_assert_eq!(verdicts.len(), batch.boards());
        let (board, length) = (&mut self.single, rules.run_length());
        if let Some(memo) = Memo::for_game(&mut self.memo, (batch.size(), batch.stride(), rules)) {
            return memo.recall(batch.words(), verdicts, |index| {
                batch.copy_to(index, board);
                rules.verdict(board, |found| self.scanner.find_runs(board, length, found))
            });
        }
        let quick = &mut [None; Batch::WORDS][..batch.boards()];
        let (table, cells) = (&self.table, batch.size().cells() as u32);
        let scanner = self.batch_scanner.get_or_insert_with(|| BatchScanner::new(self.level));
        scanner.tally(batch, length, quick, |tally| table.get(tally, cells));
        for (index, (verdict, quick)) in verdicts.iter_mut().zip(quick).enumerate() {
            *verdict = quick.unwrap_or_else(|| {
                batch.copy_to(index, board);
                rules.verdict(board, |found| scanner.find_runs(batch, index, board, length, found))
            });
        }
    }
}
