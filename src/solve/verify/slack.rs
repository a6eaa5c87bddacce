//! How many further stones of the opponent's a win can bear, and where.

use super::game::{Cell, OpenGoal};

/// A number for each cell. The win stands against further stones of the opponent's if, for each k, fewer
/// than k of them lie on cells whose slack is at most k.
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

    /// What is left once the opponent has added one stone that the proof does not name.
    pub(super) fn less_one(&self) -> Self {
        self.0.iter().map(|slack| slack.saturating_sub(1).max(1)).collect()
    }
}

impl FromIterator<u8> for Slack {
    fn from_iter<I: IntoIterator<Item = u8>>(slacks: I) -> Self {
        Self(slacks.into_iter().collect())
    }
}
