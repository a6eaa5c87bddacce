//! A lookup table that gives a board's verdict from each player's numbers of stones and of winning
//! lines. It lets most small boards be judged without branching.

use crate::grid::player::Turn;
use crate::judge::rules::{BoardSummary, WinningLines};
use crate::judge::ruling::Verdict;
use crate::judge::scan::BoardCounts;

/// The verdict for each combination of stone counts and numbers of stretches (exactly m stones in a
/// line). An entry is `None` if the verdict also depends on where the stretches lie.
///
/// The four indexes are X's lead in stones (-2 to 2, plus 2), whether the board is full, and the
/// numbers of X's and of O's winning stretches (0, 1, or 2 for more).
pub(super) struct VerdictTable([[[[Option<Verdict>; 3]; 3]; 2]; 5]);

impl VerdictTable {
    pub(super) fn new(first: Turn) -> Self {
        use std::array::from_fn;
        // If a player has two or more stretches (exactly m stones in a line), the counts do not
        // show whether they share a stone. So each entry is computed under both assumptions, and
        // gets a verdict only if the two agree. These two arrays are indexed by the number of
        // stretches.
        const WITH_COMMON_STONE: [WinningLines; 3] =
            [WinningLines::None, WinningLines::CommonMove, WinningLines::CommonMove];
        const WITHOUT_COMMON_STONE: [WinningLines; 3] =
            [WinningLines::None, WinningLines::CommonMove, WinningLines::NoCommonMove];
        let entry = |lead: usize, full: usize, x: usize, o: usize| {
            let [best, worst] = [WITH_COMMON_STONE, WITHOUT_COMMON_STONE].map(|lines| {
                BoardSummary {
                    x_lead: lead as isize - 2,
                    is_full: full == 1,
                    lines: [lines[x], lines[o]],
                }
                .verdict(first)
            });
            (best == worst).then_some(best)
        };
        Self(from_fn(|lead| from_fn(|full| from_fn(|x| from_fn(|o| entry(lead, full, x, o))))))
    }

    /// Returns the verdict of a board with `cells` cells, given each player's numbers of stones and
    /// of winning lines. Returns `None` if those numbers are not enough to decide it.
    #[inline(always)]
    pub(super) fn get(
        &self,
        BoardCounts { stones: [x, o], stretches }: BoardCounts,
        cells: u32,
    ) -> Option<Verdict> {
        let lead = (x + 2).saturating_sub(o).min(4) as usize;
        self.0[lead][usize::from(x + o == cells)][stretches[0].min(2) as usize]
            [stretches[1].min(2) as usize]
    }
}
