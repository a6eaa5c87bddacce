//! The rules, asked in advance, so that a batch needs no branches.

use crate::grid::player::Turn;
use crate::judge::rules::{Facts, Lines};
use crate::judge::ruling::Verdict;
use crate::judge::scan::Tally;

/// The rules' answer to every kind of tally: by lead from -2 to 2, by fullness, and by whether X
/// and O have 0, 1 or more stretches. It is `None` where the answer depends on how the stretches
/// lie.
pub(super) struct Table([[[[Option<Verdict>; 3]; 3]; 2]; 5]);

impl Table {
    pub(super) fn new(first: Turn) -> Self {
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
    pub(super) fn get(
        &self,
        Tally { stones: [x, o], stretches }: Tally,
        cells: u32,
    ) -> Option<Verdict> {
        let lead = (x + 2).saturating_sub(o).min(4) as usize;
        self.0[lead][usize::from(x + o == cells)][stretches[0].min(2) as usize]
            [stretches[1].min(2) as usize]
    }
}
