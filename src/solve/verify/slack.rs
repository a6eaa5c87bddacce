//! How many further stones of the opponent's a win can bear, and where.

use super::error::{Result, require};
use super::game::{Cell, OpenGoal};

/// A number for each cell. It is 0 where the prover needs the cell, and otherwise says how many further stones a
/// goal through it can bear. `docs/proofs.md` has the exact claim.
#[derive(Clone)]
pub(super) struct Slack(Vec<u8>);

impl Slack {
    /// The most slack that there is, on so many `cells`.
    pub(super) fn full(cells: usize) -> Self {
        Self(vec![u8::MAX; cells])
    }

    /// The slack that the opponent's open `goals` leave: on each cell, the least that a goal through it lacks.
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

    pub(super) fn lower_at(&mut self, cell: Cell, most: u8) {
        self.0[cell] = self.0[cell].min(most);
    }

    pub(super) fn lower_to(&mut self, other: &Self) {
        for (own, &other) in self.0.iter_mut().zip(&other.0) {
            *own = other.min(*own);
        }
    }

    /// What is left once the opponent has added a stone on `cell`, if the win bears that. `goals` are those that
    /// are open for the opponent.
    pub(super) fn with_stone(&self, cell: Cell, goals: &[OpenGoal<'_>]) -> Result<Self> {
        let name = cell + 1;
        require(self.at(cell) > 0, || format!("the win needs cell {name}, whose stone is lifted"))?;
        let mut left = self.clone();
        for cells in goals.iter().map(|open| open.goal.cells).filter(|cells| cells.contains(&cell))
        {
            let most = cells.iter().map(|&cell| self.at(cell)).max().unwrap_or(0);
            require(most > 1, || {
                format!("a goal through cell {name} has no slack for the lifted stone")
            })?;
            cells.iter().for_each(|&cell| left.lower_at(cell, most - 1));
        }
        Ok(left)
    }

    /// What is left once the opponent has added one stone that the proof does not name.
    pub(super) fn less_one(&self) -> Self {
        self.0.iter().map(|&slack| if slack > 1 { slack - 1 } else { slack }).collect()
    }
}

impl FromIterator<u8> for Slack {
    fn from_iter<I: IntoIterator<Item = u8>>(slacks: I) -> Self {
        Self(slacks.into_iter().collect())
    }
}
