//! Records the steps of a proof as an engine finds them.

use super::budget::Budget;
use super::cells::Cell;
use crate::games::symmetry::Permutation;
use crate::grid::player::Player;

/// A morris move is packed into one number. The low `FROM_SHIFT` bits hold the cell that the stone
/// moves to. The higher bits hold the cell that it leaves, counted from 1, or 0 if a new stone is
/// placed.
pub(super) const FROM_SHIFT: u32 = 10;

/// A reference from a position to the proof step that handles it. The step may have been recorded
/// for a rotation or reflection of that position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: u32,
    /// The indices of two symmetries, which map two positions onto the same board. The first
    /// applies to the position that the link comes from, and the second to the position for which
    /// the step was recorded.
    pub(super) symmetries: [u16; 2],
}

impl Link {
    /// A link that leads to no step. It is used when the prover has won, or has a threat that
    /// cannot be stopped. It also stands in for every link when no proof is being recorded.
    pub(super) const NONE: Self = Self::to(u32::MAX);

    /// Creates a link to a step that was recorded for the same position, with no symmetry applied.
    pub(super) const fn to(step: u32) -> Self {
        Self { step, symmetries: [0; 2] }
    }

    pub(super) fn is_none(self) -> bool {
        self.step == Self::NONE.step
    }
}

/// One move of the opponent in a `replies` step, with a link to the prover's answer.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The cell that the opponent plays, or `None` for a pass.
    pub(super) cell: Option<Cell>,
    /// Whether the linked win also answers every other reply that is too far away to affect it. A
    /// proof writes such a reply with `>>`.
    pub(super) covers: bool,
    pub(super) link: Link,
}

impl Reply {
    pub(super) fn to(cell: Cell, link: Link) -> Self {
        Self { cell: Some(cell), covers: false, link }
    }
}

/// One step of a proof, as defined in `docs/reference/proofs.md`. A `(u32, u16)` payload is the
/// start and length of a list that is stored in the same [`StepBuffer`].
#[derive(Clone, Copy)]
pub(super) enum Step {
    Play(Cell, Link),
    Lift(Cell, Link),
    Replies(u32, u16),
    /// A pairing strategy. Each two consecutive cells of the list form one pair.
    Pairs(u32, u16),
    Potential,
    FollowUp(u32, u16),
    NoMove,
}

/// The root of one side's strategy in a proof. The side wins if `wins` is set, and otherwise at
/// least draws.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) player: Player,
    pub(super) wins: bool,
    pub(super) root: Link,
}

/// The strategies and recorded steps from which a `Proof` is built. It may include steps that no
/// strategy uses.
#[derive(Default)]
pub(super) struct RawProof {
    pub(super) strategies: Vec<Strategy>,
    pub(super) steps: ProofSteps,
    /// The board's symmetries, which links refer to by index.
    pub(super) symmetries: Vec<Permutation>,
}

/// The proof steps that one thread has recorded, with the storage for their lists of replies and
/// cells.
#[derive(Default)]
pub(super) struct StepBuffer {
    pub(super) steps: Vec<Step>,
    pub(super) replies: Vec<Reply>,
    pub(super) cells: Vec<Cell>,
}

/// All proof steps that a search has recorded, of which the final proof may use only a few. If the
/// steps exceed the memory budget, they are discarded and recording stops, so that the search can
/// still find the result.
///
/// Step IDs are interleaved between threads: with `n` buffers, step `s` is in buffer `s % n`.
#[derive(Default)]
pub(super) struct ProofSteps {
    /// One buffer of steps for each thread. The vector is empty if steps are not being recorded.
    pub(super) buffers: Vec<StepBuffer>,
    /// The index of the buffer to which the current thread adds its steps.
    own_buffer: usize,
}

impl ProofSteps {
    /// Creates an empty store with a buffer for each of `threads` threads. With zero threads,
    /// nothing is recorded.
    pub(super) fn new(threads: usize) -> Self {
        Self { buffers: (0..threads).map(|_| StepBuffer::default()).collect(), own_buffer: 0 }
    }

    pub(super) fn is_recording(&self) -> bool {
        !self.buffers.is_empty()
    }

    /// Discards all steps for lack of memory, and stops recording.
    fn abandon(&mut self, budget: &mut Budget) {
        budget.has_dropped_proof |= self.is_recording();
        std::mem::take(self).release(budget);
    }

    /// Frees the steps and returns their memory to `budget`.
    pub(super) fn release(self, budget: &mut Budget) {
        for StepBuffer { steps, replies, cells } in self.buffers {
            budget.release(steps);
            budget.release(replies);
            budget.release(cells);
        }
    }

    /// Moves the buffer with index `number` into a new store for a helper thread.
    /// [`Self::take_back`] moves the buffer back.
    pub(super) fn lend(&mut self, number: usize) -> Self {
        let mut lent = Self { own_buffer: number, ..Self::new(self.buffers.len()) };
        if self.is_recording() {
            std::mem::swap(&mut lent.buffers[number], &mut self.buffers[number]);
        }
        lent
    }

    /// Takes back the buffer that [`Self::lend`] gave to a helper thread. If either thread has run
    /// out of memory for steps, the whole proof is discarded.
    pub(super) fn take_back(&mut self, mut lent: Self, budget: &mut Budget) {
        if self.is_recording() && lent.is_recording() {
            std::mem::swap(&mut lent.buffers[lent.own_buffer], &mut self.buffers[lent.own_buffer]);
        } else {
            self.abandon(budget);
            lent.release(budget);
        }
    }

    /// Returns an exclusive upper bound on the IDs of all recorded steps.
    pub(super) fn id_bound(&self) -> usize {
        self.buffers.len() * self.buffers.iter().map(|buffer| buffer.steps.len()).max().unwrap_or(0)
    }

    /// Returns the number of bytes that the recorded steps and their lists occupy.
    pub(super) fn bytes(&self) -> usize {
        let bytes = |StepBuffer { steps, replies, cells }: &StepBuffer| {
            size_of_val(&steps[..]) + size_of_val(&replies[..]) + size_of_val(&cells[..])
        };
        self.buffers.iter().map(bytes).sum()
    }

    /// Returns the step with the given ID, and the buffer that stores the step's list of replies or
    /// cells.
    pub(super) fn get(&self, number: u32) -> (Step, &StepBuffer) {
        let number = number as usize;
        let count = self.buffers.len();
        let buffer = &self.buffers[number % count];
        (buffer.steps[number / count], buffer)
    }

    /// Returns the outgoing links of the step with the given ID, without null links.
    pub(super) fn links(&self, number: u32) -> impl Iterator<Item = Link> {
        let (then, replies) = match self.get(number) {
            (Step::Play(_, then) | Step::Lift(_, then), _) => (Some(then), &[][..]),
            (Step::Replies(start, count), buffer) => (None, buffer.listed_replies(start, count)),
            _ => (None, &[][..]),
        };
        then.into_iter()
            .chain(replies.iter().map(|reply| reply.link))
            .filter(|link| !link.is_none())
    }

    /// Packs a morris move into a `Cell`, so that a step can store it like any other move. `from`
    /// is `None` if a new stone is placed.
    pub(super) fn encode_move(from: Option<usize>, to: usize) -> Cell {
        (from.map_or(0, |from| from + 1) << FROM_SHIFT | to) as Cell
    }

    /// Records the step that the closure `step` builds, and returns a link to it. The closure
    /// returns `None` if it runs out of memory, which discards the whole proof.
    #[inline]
    fn add(
        &mut self,
        budget: &mut Budget,
        step: impl FnOnce(&mut StepBuffer, &mut Budget) -> Option<Step>,
    ) -> Link {
        let count = self.buffers.len() as u32;
        let own_buffer = self.own_buffer as u32;
        let Some(buffer) = self.buffers.get_mut(self.own_buffer) else { return Link::NONE };
        let index = step(buffer, budget).and_then(|step| budget.store(&mut buffer.steps, &[step]));
        match index.filter(|&index| index < Link::NONE.step / count) {
            Some(index) => Link::to(index * count + own_buffer),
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
        self.add(budget, |buffer, budget| {
            Some(Step::Replies(budget.store(&mut buffer.replies, replies)?, replies.len() as u16))
        })
    }

    pub(super) fn pairs(&mut self, pairs: &[[Cell; 2]], budget: &mut Budget) -> Link {
        let cells = pairs.as_flattened();
        self.add(budget, |buffer, budget| {
            Some(Step::Pairs(budget.store(&mut buffer.cells, cells)?, cells.len() as u16))
        })
    }

    pub(super) fn potential(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::Potential))
    }

    pub(super) fn follow_up(&mut self, stops: &[Cell], budget: &mut Budget) -> Link {
        self.add(budget, |buffer, budget| {
            Some(Step::FollowUp(budget.store(&mut buffer.cells, stops)?, stops.len() as u16))
        })
    }

    pub(super) fn no_move(&mut self, budget: &mut Budget) -> Link {
        self.add(budget, |_, _| Some(Step::NoMove))
    }
}

impl StepBuffer {
    pub(super) fn listed_replies(&self, start: u32, count: u16) -> &[Reply] {
        &self.replies[start as usize..][..count.into()]
    }

    pub(super) fn listed_cells(&self, start: u32, count: u16) -> &[Cell] {
        &self.cells[start as usize..][..count.into()]
    }
}
