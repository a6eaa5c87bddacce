//! The limits of the search for an order of moves.

use super::rule::Rule;
use crate::grid::run::Run;

/// The most cells of a board whose moves are searched for.
pub(super) const MAX_CELLS: usize = 2500;

/// The most steps for one board. No 6×7 board under gravity needs five million: `docs/rules.md` has
/// the count.
pub(super) const MAX_STEPS: u64 = 10_000_000;

/// Why a board gets no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsettled {
    /// The board has too many cells for this rule.
    #[error("under {0} a board may have {MAX_CELLS} cells, and this has {1}")]
    TooBig(Rule, usize),
    /// The search has met its limit.
    #[error("this board is not settled within the limit of {MAX_STEPS} steps")]
    OutOfSteps,
}

/// How many more steps a search may take. A step is a stone that is tried, or a short run that is
/// looked at.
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

    /// Pays for looking at `run`.
    #[inline]
    pub(super) fn spend_on(&mut self, run: Run) -> Result<(), Unsettled> {
        self.spend(run.length().div_ceil(16))
    }
}
