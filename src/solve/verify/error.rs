//! Why a proof is not accepted.

use std::fmt::Display;

/// A proof that is wrong, or that could not be checked. It displays as `LINE: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct ProofError {
    line: usize,
    cause: String,
    is_wrong: bool,
}

impl ProofError {
    pub(super) fn wrong(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string(), is_wrong: true }
    }

    pub(super) fn unchecked(line: usize, cause: impl Display) -> Self {
        Self { is_wrong: false, ..Self::wrong(line, cause) }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the proof is wrong or incomplete. Otherwise it is unreadable, is of an unknown
    /// version, or passes a limit.
    pub fn is_wrong(&self) -> bool {
        self.is_wrong
    }
}
