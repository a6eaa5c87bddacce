//! Records the steps of a proof as an engine finds them.

use super::budget::Budget;
use super::cells::Cell;
use crate::games::symmetry::Permutation;
use crate::grid::player::Player;

/// A stone that moves has its old cell, from 1, in the bits from here up.
pub(super) const FROM_SHIFT: u32 = 10;

/// Leads to a step, which may be about an image of the position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: u32,
    /// The symmetries that take this position, and the step's, to one and the same.
    pub(super) symmetries: [u16; 2],
}

impl Link {
    /// The game is over or as good as over, or no steps are recorded.
    pub(super) const NONE: Self = Self::to(u32::MAX);

    /// The link to a `step` about this very position.
    pub(super) const fn to(step: u32) -> Self {
        Self { step, symmetries: [0; 2] }
    }

    pub(super) fn is_none(self) -> bool {
        self.step == Self::NONE.step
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

/// `docs/proofs.md` says what each kind means. A list is held as where it starts, and how long it is.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Play(Cell, Link),
    Replies(u32, u16),
    /// Its list has the two cells of each pair in turn.
    Pairs(u32, u16),
    Potential,
    FollowUp(u32, u16),
    NoMove,
}

/// How one side wins, or at least does not lose.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) player: Player,
    pub(super) wins: bool,
    pub(super) root: Link,
}

/// All that an engine hands over for a proof.
#[derive(Default)]
pub(super) struct Argument {
    pub(super) strategies: Vec<Strategy>,
    pub(super) steps: ProofSteps,
    /// The symmetries that the links name.
    pub(super) symmetries: Vec<Permutation>,
}

/// All steps that were found, of which a proof may use only a few. If they outgrow the memory, they are
/// dropped and the recording stops, so that the search can still find the value.
#[derive(Default)]
pub(super) struct ProofSteps {
    is_recording: bool,
    pub(super) steps: Vec<Step>,
    replies: Vec<Reply>,
    cells: Vec<Cell>,
}

impl ProofSteps {
    pub(super) fn new(is_recording: bool) -> Self {
        Self { is_recording, ..Self::default() }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// Gives the proof up for lack of memory, and records no more.
    pub(super) fn abandon(&mut self, budget: &mut Budget) {
        budget.has_dropped_proof |= self.is_recording;
        std::mem::take(self).release(budget);
    }

    /// Gives the memory of the steps back to `budget`.
    pub(super) fn release(self, budget: &mut Budget) {
        budget.release(self.steps);
        budget.release(self.replies);
        budget.release(self.cells);
    }

    /// Stands in for the cell of a move in morris.
    pub(super) fn code(from: Option<usize>, to: usize) -> Cell {
        (from.map_or(0, |from| from + 1) << FROM_SHIFT | to) as Cell
    }

    /// Records what `step` gives, which is none if its list did not fit in memory.
    #[inline]
    fn add(
        &mut self,
        budget: &mut Budget,
        step: impl FnOnce(&mut Self, &mut Budget) -> Option<Step>,
    ) -> Link {
        if !self.is_recording {
            return Link::NONE;
        }
        match step(self, budget).and_then(|step| budget.store(&mut self.steps, &[step])) {
            Some(index) => Link::to(index),
            None => {
                self.abandon(budget);
                Link::NONE
            }
        }
    }

    pub(super) fn play(&mut self, cell: Cell, then: Link, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Play(cell, then)))
    }

    pub(super) fn replies(&mut self, replies: &[Reply], budget: &mut Budget) -> Link {
        self.add(budget, |steps, budget| {
            Some(Step::Replies(budget.store(&mut steps.replies, replies)?, replies.len() as u16))
        })
    }

    pub(super) fn pairs(&mut self, pairs: &[[Cell; 2]], budget: &mut Budget) -> Link {
        let cells = pairs.as_flattened();
        self.add(budget, |steps, budget| {
            Some(Step::Pairs(budget.store(&mut steps.cells, cells)?, cells.len() as u16))
        })
    }

    pub(super) fn potential(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Potential))
    }

    pub(super) fn follow_up(&mut self, stops: &[Cell], budget: &mut Budget) -> Link {
        self.add(budget, |steps, budget| {
            Some(Step::FollowUp(budget.store(&mut steps.cells, stops)?, stops.len() as u16))
        })
    }

    pub(super) fn no_move(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::NoMove))
    }

    pub(super) fn listed_replies(&self, start: u32, count: u16) -> &[Reply] {
        &self.replies[start as usize..][..count.into()]
    }

    pub(super) fn listed_cells(&self, start: u32, count: u16) -> &[Cell] {
        &self.cells[start as usize..][..count.into()]
    }

    pub(super) fn links(&self, step: Step) -> impl Iterator<Item = Link> {
        let (then, replies) = match step {
            Step::Play(_, then) => (Some(then), &[][..]),
            Step::Replies(start, count) => (None, self.listed_replies(start, count)),
            _ => (None, &[][..]),
        };
        then.into_iter()
            .chain(replies.iter().map(|reply| reply.link))
            .filter(|link| !link.is_none())
    }
}
