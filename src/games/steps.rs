//! The limits of the search for an order of moves.

use super::rule::Rule;
use crate::grid::run::Run;

/// The most cells that a board may have if `Variant::try_judge` has to search for its move order.
pub(super) const MAX_CELLS: usize = 2500;

/// The most steps that the search for a move order may take on one board. `docs/reference/rules.md`
/// shows that no 6×7 board under gravity needs as many as five million.
pub(super) const MAX_STEPS: u64 = 10_000_000;

/// The reason why a board gets no verdict: the search for a move order is beyond its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// The board has too many cells to be judged under the given rule. The second value is its
    /// number of cells.
    #[error("under {0} a board may have {MAX_CELLS} cells, and this has {1}")]
    TooBig(Rule, usize),
    /// The search has used up its limit of steps.
    #[error("this board is not settled within the limit of {MAX_STEPS} steps")]
    OutOfSteps,
}

/// The number of steps that a search may still take. Trying one stone costs a step, and so does
/// reading up to 16 stones of a run.
pub(super) struct Steps(u64);

impl Steps {
    pub(super) fn limited() -> Self {
        Self(MAX_STEPS)
    }

    pub(super) fn unlimited() -> Self {
        Self(u64::MAX)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Unsettled> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Unsettled::OutOfSteps)?;
        Ok(())
    }

    /// Deducts the steps that it costs to examine `run`: one for every 16 stones, rounded up.
    #[inline]
    pub(super) fn spend_on(&mut self, run: Run) -> Result<(), Unsettled> {
        self.spend(run.length().div_ceil(16))
    }
}
