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
    Lift(Cell, Link),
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

/// The steps that one thread has recorded, and the lists that they name.
#[derive(Default)]
pub(super) struct Part {
    pub(super) steps: Vec<Step>,
    pub(super) replies: Vec<Reply>,
    pub(super) cells: Vec<Cell>,
}

/// All steps that were found, of which a proof may use only a few. If they outgrow the memory, they are
/// dropped and the recording stops, so that the search can still find the value.
///
/// The threads take the numbers of steps in turn: with `n` parts, step `s` is in part `s % n`.
#[derive(Default)]
pub(super) struct ProofSteps {
    /// There are none if no steps are recorded.
    pub(super) parts: Vec<Part>,
    /// The part that new steps go to.
    own: usize,
}

impl ProofSteps {
    /// It records steps for so many `threads`, which may be none.
    pub(super) fn new(threads: usize) -> Self {
        Self { parts: (0..threads).map(|_| Part::default()).collect(), own: 0 }
    }

    pub(super) fn is_recording(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Gives the proof up for lack of memory, and records no more.
    fn abandon(&mut self, budget: &mut Budget) {
        budget.has_dropped_proof |= self.is_recording();
        std::mem::take(self).release(budget);
    }

    /// Gives the memory of the steps back to `budget`.
    pub(super) fn release(self, budget: &mut Budget) {
        for Part { steps, replies, cells } in self.parts {
            budget.release(steps);
            budget.release(replies);
            budget.release(cells);
        }
    }

    /// Hands the part of this `number` to another thread, until [`Self::take_back`].
    pub(super) fn lend(&mut self, number: usize) -> Self {
        let mut lent = Self { own: number, ..Self::new(self.parts.len()) };
        if self.is_recording() {
            std::mem::swap(&mut lent.parts[number], &mut self.parts[number]);
        }
        lent
    }

    /// If either thread has given the proof up, it is lost for both.
    pub(super) fn take_back(&mut self, mut lent: Self, budget: &mut Budget) {
        if self.is_recording() && lent.is_recording() {
            std::mem::swap(&mut lent.parts[lent.own], &mut self.parts[lent.own]);
        } else {
            self.abandon(budget);
            lent.release(budget);
        }
    }

    /// Every step has a lower number than this.
    pub(super) fn end(&self) -> usize {
        self.parts.len() * self.parts.iter().map(|part| part.steps.len()).max().unwrap_or(0)
    }

    /// The memory that the steps take.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |Part { steps, replies, cells }: &Part| {
            size_of_val(&steps[..]) + size_of_val(&replies[..]) + size_of_val(&cells[..])
        };
        self.parts.iter().map(bytes).sum()
    }

    /// The step of this `number`, and the part that has its list.
    pub(super) fn get(&self, number: u32) -> (Step, &Part) {
        let (number, count) = (number as usize, self.parts.len());
        let part = &self.parts[number % count];
        (part.steps[number / count], part)
    }

    /// The links from the step of this `number` to others.
    pub(super) fn links(&self, number: u32) -> impl Iterator<Item = Link> {
        let (then, replies) = match self.get(number) {
            (Step::Play(_, then) | Step::Lift(_, then), _) => (Some(then), &[][..]),
            (Step::Replies(start, count), part) => (None, part.listed_replies(start, count)),
            _ => (None, &[][..]),
        };
        then.into_iter()
            .chain(replies.iter().map(|reply| reply.link))
            .filter(|link| !link.is_none())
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
        step: impl FnOnce(&mut Part, &mut Budget) -> Option<Step>,
    ) -> Link {
        let (count, own) = (self.parts.len() as u32, self.own as u32);
        let Some(part) = self.parts.get_mut(self.own) else { return Link::NONE };
        let place = step(part, budget).and_then(|step| budget.store(&mut part.steps, &[step]));
        match place.filter(|&place| place < Link::NONE.step / count) {
            Some(place) => Link::to(place * count + own),
            None => {
                self.abandon(budget);
                Link::NONE
            }
        }
    }

    pub(super) fn play(&mut self, cell: Cell, then: Link, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Play(cell, then)))
    }

    pub(super) fn lift(&mut self, cell: Cell, then: Link, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Lift(cell, then)))
    }

    pub(super) fn replies(&mut self, replies: &[Reply], budget: &mut Budget) -> Link {
        self.add(budget, |part, budget| {
            Some(Step::Replies(budget.store(&mut part.replies, replies)?, replies.len() as u16))
        })
    }

    pub(super) fn pairs(&mut self, pairs: &[[Cell; 2]], budget: &mut Budget) -> Link {
        let cells = pairs.as_flattened();
        self.add(budget, |part, budget| {
            Some(Step::Pairs(budget.store(&mut part.cells, cells)?, cells.len() as u16))
        })
    }

    pub(super) fn potential(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Potential))
    }

    pub(super) fn follow_up(&mut self, stops: &[Cell], budget: &mut Budget) -> Link {
        self.add(budget, |part, budget| {
            Some(Step::FollowUp(budget.store(&mut part.cells, stops)?, stops.len() as u16))
        })
    }

    pub(super) fn no_move(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::NoMove))
    }
}

impl Part {
    pub(super) fn listed_replies(&self, start: u32, count: u16) -> &[Reply] {
        &self.replies[start as usize..][..count.into()]
    }

    pub(super) fn listed_cells(&self, start: u32, count: u16) -> &[Cell] {
        &self.cells[start as usize..][..count.into()]
    }
}
