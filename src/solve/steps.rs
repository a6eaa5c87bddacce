//! Keeps the steps of a proof as the search finds them.

use super::budget::{Budget, Result};
use super::cells::Cell;
use crate::grid::player::Player;

/// Leads to a step, which may be about an image of the position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: u32,
    /// The symmetries that take this position, and the step's, to one and the same.
    pub(super) turn: [u16; 2],
}

impl Link {
    /// The game is over, or as good as over.
    pub(super) const NONE: Self = Self::to(u32::MAX, 0, 0);

    pub(super) const fn to(step: u32, from: u16, to: u16) -> Self {
        Self { step, turn: [from, to] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// None for a pass.
    pub(super) cell: Option<Cell>,
    /// Its answer also serves for every reply outside that answer's zone.
    pub(super) covers: bool,
    pub(super) link: Link,
}

impl Reply {
    pub(super) fn to(cell: Cell, link: Link) -> Self {
        Self { cell: Some(cell), covers: false, link }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Play(Cell, Link),
    /// With where they start, and how many they are.
    Replies(u32, u16),
    Pairs(u32, u16),
    Potential,
}

/// All steps that were found, of which a proof uses a few.
#[derive(Default)]
pub(super) struct Steps {
    are_kept: bool,
    pub(super) steps: Vec<Step>,
    pub(super) replies: Vec<Reply>,
    pub(super) pairs: Vec<[Cell; 2]>,
}

/// A stone that moves has its old cell, from 1, in the bits from here up.
pub(super) const FROM_SHIFT: u32 = 10;

impl Steps {
    pub(super) fn new(are_kept: bool) -> Self {
        Self { are_kept, ..Self::default() }
    }

    pub(super) fn are_kept(&self) -> bool {
        self.are_kept
    }

    pub(super) fn len(&self) -> u32 {
        self.steps.len() as u32
    }

    /// Stands in for the cell of a move in morris.
    pub(super) fn code(from: Option<usize>, to: usize) -> Cell {
        (from.map_or(0, |from| from + 1) << FROM_SHIFT | to) as Cell
    }

    #[inline]
    fn add(
        &mut self,
        budget: &mut Budget,
        step: impl FnOnce(&mut Self, &mut Budget) -> Result<Step>,
    ) -> Result<Link> {
        if !self.are_kept {
            return Ok(Link::NONE);
        }
        let step = step(self, budget)?;
        Ok(Link::to(budget.store(&mut self.steps, &[step])?, 0, 0))
    }

    pub(super) fn play(&mut self, cell: Cell, then: Link, budget: &mut Budget) -> Result<Link> {
        self.add(budget, |_, _| Ok(Step::Play(cell, then)))
    }

    pub(super) fn replies(&mut self, replies: &[Reply], budget: &mut Budget) -> Result<Link> {
        self.add(budget, |steps, budget| {
            Ok(Step::Replies(budget.store(&mut steps.replies, replies)?, replies.len() as u16))
        })
    }

    pub(super) fn pairs(&mut self, pairs: &[[Cell; 2]], budget: &mut Budget) -> Result<Link> {
        self.add(budget, |steps, budget| {
            Ok(Step::Pairs(budget.store(&mut steps.pairs, pairs)?, pairs.len() as u16))
        })
    }

    pub(super) fn potential(&mut self, budget: &mut Budget) -> Result<Link> {
        self.add(budget, |_, _| Ok(Step::Potential))
    }

    pub(super) fn links(&self, step: Step) -> impl Iterator<Item = Link> {
        let (then, replies) = match step {
            Step::Play(_, then) => (Some(then), &[][..]),
            Step::Replies(start, count) => (None, &self.replies[start as usize..][..count.into()]),
            Step::Pairs(..) | Step::Potential => (None, &[][..]),
        };
        then.into_iter()
            .chain(replies.iter().map(|reply| reply.link))
            .filter(|link| link.step != Link::NONE.step)
    }
}

/// How one side wins, or at least does not lose.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) player: Player,
    pub(super) wins: bool,
    pub(super) root: Link,
}
