//! The fast path of the judge, which computes verdicts without collecting their evidence.

mod memo;
mod table;

use fearless_simd::Level;

use super::rules::Rules;
use super::ruling::Verdict;
use super::scan::{BatchScanner, Scanner};
use crate::grid::board::{Batch, Board, MARGIN};
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use memo::{BoardKind, MAX_MEMO_CELLS, VerdictMemo};
use table::VerdictTable;

/// Computes the verdicts of single boards and of batches, and reuses its scratch memory between
/// calls.
pub(crate) struct QuickJudge {
    scanner: Scanner,
    level: Level,
    /// The scanner for batches. It is created when the first batch arrives, so that a file with a
    /// single board does not allocate its buffers.
    batch_scanner: Option<BatchScanner>,
    table: VerdictTable,
    memo: Option<VerdictMemo>,
    /// The size, stride and rules of the last tiny board that was judged outside a batch, and how
    /// many consecutive tiny boards have had the same. The count decides when to start memoizing.
    tiny_streak: (Option<BoardKind>, usize),
    /// A reusable copy of one board of a batch, for when the board's runs must be examined.
    board_copy: Board,
}

impl QuickJudge {
    /// Creates a judge that uses the SIMD level `level`. All rules that are later passed to the
    /// judge must have `first` as the player who starts.
    pub(crate) fn new(level: Level, first: Turn) -> Self {
        Self {
            scanner: Scanner::new(level),
            level,
            batch_scanner: None,
            table: VerdictTable::new(first),
            memo: None,
            tiny_streak: (None, 0),
            board_copy: Board::new(Size::TIC_TAC_TOE),
        }
    }

    /// Returns the verdict of a single board.
    #[inline]
    pub(crate) fn judge_board(&mut self, board: &Board, rules: Rules) -> Verdict {
        if board.size().cells() <= MAX_MEMO_CELLS {
            return self.judge_tiny_board(board, rules);
        }
        rules.verdict(board, |on_run| {
            self.scanner.find_runs(board, rules.capped_win_length(), on_run)
        })
    }

    /// Returns the verdict of a board that is small enough to memoize. Pasted boards are not
    /// batched, so a long input may bring many tiny boards here. The memo is used once enough
    /// consecutive boards have had the same size, stride and rules to repay the cost of building
    /// it.
    #[inline(never)]
    fn judge_tiny_board(&mut self, board: &Board, rules: Rules) -> Verdict {
        const MIN_STREAK_FOR_MEMO: usize = 1000;
        let kind = (board.size(), board.stride(), rules);
        self.tiny_streak =
            (Some(kind), if self.tiny_streak.0 == Some(kind) { self.tiny_streak.1 + 1 } else { 1 });
        let mut judge = |_| {
            rules.verdict(board, |on_run| {
                self.scanner.find_runs(board, rules.capped_win_length(), on_run)
            })
        };
        let memo = (self.tiny_streak.1 >= MIN_STREAK_FOR_MEMO)
            .then(|| VerdictMemo::for_kind(&mut self.memo, kind))
            .flatten();
        let Some(memo) = memo else { return judge(0) };
        let mut verdict = [Verdict::Error];
        memo.look_up_or_judge(&board.words()[MARGIN..], &mut verdict, judge);
        verdict[0]
    }

    /// Stores the verdict of each board of `batch` in `verdicts`. Tiny boards are memoized. For
    /// other boards, the numbers of stones and stretches usually decide the verdict, and the runs
    /// are examined only where they do not.
    #[inline(never)]
    pub(crate) fn judge_batch(&mut self, batch: &Batch, rules: Rules, verdicts: &mut [Verdict]) {
        debug_assert_eq!(verdicts.len(), batch.boards());
        let board = &mut self.board_copy;
        let length = rules.capped_win_length();
        if let Some(memo) =
            VerdictMemo::for_kind(&mut self.memo, (batch.size(), batch.stride(), rules))
        {
            return memo.look_up_or_judge(batch.words(), verdicts, |index| {
                batch.copy_to(index, board);
                rules.verdict(board, |on_run| self.scanner.find_runs(board, length, on_run))
            });
        }
        let table_verdicts = &mut [None; Batch::WORDS][..batch.boards()];
        let table = &self.table;
        let cells = batch.size().cells() as u32;
        let scanner = self.batch_scanner.get_or_insert_with(|| BatchScanner::new(self.level));
        scanner.count_boards(batch, length, table_verdicts, |counts| table.get(counts, cells));
        for (index, (verdict, from_table)) in verdicts.iter_mut().zip(table_verdicts).enumerate() {
            *verdict = from_table.unwrap_or_else(|| {
                batch.copy_to(index, board);
                rules
                    .verdict(board, |on_run| scanner.find_runs(batch, index, board, length, on_run))
            });
        }
    }
}
