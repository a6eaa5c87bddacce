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

/// Computes verdicts without their evidence, for one board or for a batch of small boards at once.
/// It reuses its scratch memory between calls.
pub(crate) struct QuickJudge {
    scanner: Scanner,
    level: Level,
    /// Finds the winning lines on many small boards at once. It is created on first use, so that a
    /// file with a single board does not allocate its buffers.
    batch_scanner: Option<BatchScanner>,
    table: VerdictTable,
    memo: Option<VerdictMemo>,
    /// The size, bits per row and rules of the last board of at most nine cells that was judged
    /// singly, and how many such boards in succession have shared them. Once that count is high
    /// enough, verdicts are cached in `memo`.
    same_kind_streak: (Option<BoardKind>, usize),
    /// A reusable `Board`. One board of a batch is copied into it when that board has to be judged
    /// on its own.
    board_copy: Board,
}

impl QuickJudge {
    /// Creates a judge that uses the SIMD instruction set `level`. Every `Rules` value that is
    /// later passed to the judge must have `first` as the player who starts.
    pub(crate) fn new(level: Level, first: Turn) -> Self {
        Self {
            scanner: Scanner::new(level),
            level,
            batch_scanner: None,
            table: VerdictTable::new(first),
            memo: None,
            same_kind_streak: (None, 0),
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

    /// Returns the verdict of a board of at most nine cells. Pasted boards are judged one at a
    /// time, so a long input may call this very often. A cache of verdicts takes time to build, so
    /// it is used only after many boards in succession have had the same size, bits per row and
    /// rules.
    #[inline(never)]
    fn judge_tiny_board(&mut self, board: &Board, rules: Rules) -> Verdict {
        const MIN_STREAK_FOR_MEMO: usize = 1000;
        let kind = (board.size(), board.stride(), rules);
        self.same_kind_streak = (
            Some(kind),
            if self.same_kind_streak.0 == Some(kind) { self.same_kind_streak.1 + 1 } else { 1 },
        );
        let mut judge = |_| {
            rules.verdict(board, |on_run| {
                self.scanner.find_runs(board, rules.capped_win_length(), on_run)
            })
        };
        let memo = (self.same_kind_streak.1 >= MIN_STREAK_FOR_MEMO)
            .then(|| VerdictMemo::for_kind(&mut self.memo, kind))
            .flatten();
        let Some(memo) = memo else { return judge(0) };
        let mut verdict = [Verdict::Error];
        memo.look_up_or_judge(&board.words()[MARGIN..], &mut verdict, judge);
        verdict[0]
    }

    /// Stores the verdict of each board of `batch` in `verdicts`. Verdicts of very small boards are
    /// cached. For other boards, it is usually enough to count each player's stones and lines of m
    /// stones. A board's runs are examined only if those counts leave its verdict open.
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
