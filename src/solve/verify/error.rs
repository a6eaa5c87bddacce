//! Why a proof is not accepted.

use std::collections::TryReserveError;
use std::fmt::Display;

pub(super) type Result<T> = std::result::Result<T, ProofError>;

/// A proof that is wrong, or that could not be checked. It displays as `LINE: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct ProofError {
    line: usize,
    cause: String,
    is_wrong: bool,
}

/// The text was understood, and it does not prove its claim.
pub(super) fn wrong(cause: impl Display) -> ProofError {
    ProofError { line: 0, cause: cause.to_string(), is_wrong: true }
}

/// The text is no proof, or it passes a limit.
pub(super) fn unchecked(cause: impl Display) -> ProofError {
    ProofError { is_wrong: false, ..wrong(cause) }
}

pub(super) fn out_of_memory(_: TryReserveError) -> ProofError {
    unchecked("out of memory")
}

/// The proof is wrong, for that `cause`, unless the condition `holds`.
pub(super) fn require<C: Display>(holds: bool, cause: impl FnOnce() -> C) -> Result<()> {
    if holds { Ok(()) } else { Err(wrong(cause())) }
}

impl ProofError {
    /// Blames `line`, unless another is blamed already.
    pub(super) fn at(self, line: usize) -> Self {
        if self.line == 0 { Self { line, ..self } } else { self }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the proof is wrong or incomplete. Otherwise it is unreadable, has a line that the format
    /// does not know, is of an unknown version, or passes a limit.
    pub fn is_wrong(&self) -> bool {
        self.is_wrong
    }
}
