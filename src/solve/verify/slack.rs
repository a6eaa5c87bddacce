//! Slack, which measures how many extra opponent stones a proved win can tolerate, and where.

use super::error::{Result, require};
use super::game::{Cell, OpenGoal};

/// The slack of each cell in a winning step. It is 0 on a cell that the prover needs. Elsewhere,
/// higher values mean that the win tolerates more extra opponent stones in the goals through the
/// cell. `docs/reference/proofs.md` has the exact definition.
#[derive(Clone)]
pub(super) struct Slack(Vec<u8>);

impl Slack {
    /// Returns the maximum slack, 255, on every cell of a board with `cells` cells.
    pub(super) fn full(cells: usize) -> Self {
        Self(vec![u8::MAX; cells])
    }

    /// Returns the slack that the opponent's open `goals` allow. Each cell gets the smallest number
    /// of free cells of any of these goals through it. This is *G* in `docs/reference/proofs.md`.
    pub(super) fn of_goals(cells: usize, goals: &[OpenGoal<'_>]) -> Self {
        let mut slack = Self::full(cells);
        for open in goals {
            let lacks = u8::try_from(open.lacks).unwrap_or(u8::MAX);
            open.goal.cells.iter().for_each(|&cell| slack.lower_at(cell, lacks));
        }
        slack
    }

    pub(super) fn at(&self, cell: Cell) -> u8 {
        self.0[cell]
    }

    pub(super) fn lower_at(&mut self, cell: Cell, limit: u8) {
        self.0[cell] = self.0[cell].min(limit);
    }

    pub(super) fn lower_to(&mut self, other: &Self) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = other.min(*own);
        }
    }

    /// Given the slack of a win without the opponent's stone on `cell`, returns the slack with that
    /// stone, as a `lift` step needs. `goals` are the opponent's open goals. Fails if the win
    /// cannot tolerate the stone.
    pub(super) fn with_opponent_stone(&self, cell: Cell, goals: &[OpenGoal<'_>]) -> Result<Self> {
        let name = cell + 1;
        require(self.at(cell) > 0, || format!("the win needs cell {name}, whose stone is lifted"))?;
        let mut remaining = self.clone();
        for cells in goals.iter().map(|open| open.goal.cells).filter(|cells| cells.contains(&cell))
        {
            let margin = cells.iter().map(|&cell| self.at(cell)).max().unwrap_or(0);
            require(margin > 1, || {
                format!("a goal through cell {name} has no slack for the lifted stone")
            })?;
            cells.iter().for_each(|&cell| remaining.lower_at(cell, margin - 1));
        }
        Ok(remaining)
    }

    /// Returns the slack that remains after one extra opponent stone on an unknown cell: every
    /// value above 1 drops by 1. This is *less(S)* in `docs/reference/proofs.md`.
    pub(super) fn less_one(&self) -> Self {
        self.0.iter().map(|&slack| if slack > 1 { slack - 1 } else { slack }).collect()
    }
}

impl FromIterator<u8> for Slack {
    fn from_iter<I: IntoIterator<Item = u8>>(slacks: I) -> Self {
        Self(slacks.into_iter().collect())
    }
}
