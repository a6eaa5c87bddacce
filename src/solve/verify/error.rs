//! The error type for a proof that is not accepted.

use std::collections::TryReserveError;
use std::fmt::Display;

pub(super) type Result<T> = std::result::Result<T, ProofError>;

/// The error for a proof that is wrong, or that could not be checked. It displays as `LINE: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct ProofError {
    line: usize,
    cause: String,
    is_wrong: bool,
}

/// Returns the error for a proof that could be parsed, but is incomplete or does not prove its
/// claim.
pub(super) fn wrong(cause: impl Display) -> ProofError {
    ProofError { line: 0, cause: cause.to_string(), is_wrong: true }
}

/// Returns the error for input that could not be checked, because it is unreadable, is not in the
/// proof format, or exceeds a limit.
pub(super) fn unchecked(cause: impl Display) -> ProofError {
    ProofError { is_wrong: false, ..wrong(cause) }
}

pub(super) fn out_of_memory(_: TryReserveError) -> ProofError {
    unchecked("out of memory")
}

/// Rejects the proof as wrong, with the message from `cause`, unless `condition` is true.
pub(super) fn require<C: Display>(condition: bool, cause: impl FnOnce() -> C) -> Result<()> {
    if condition { Ok(()) } else { Err(wrong(cause())) }
}

impl ProofError {
    /// Sets the error's line number to `line`, unless the error already has a line number.
    pub(super) fn at_line(self, line: usize) -> Self {
        if self.line == 0 { Self { line, ..self } } else { self }
    }

    /// Returns the number of the proof's line that has the error, counting from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Returns `true` if the proof is wrong or incomplete. Returns `false` if the proof could not
    /// be checked: it is unreadable, has a malformed line or an unknown version, or exceeds a
    /// limit.
    pub fn is_wrong(&self) -> bool {
        self.is_wrong
    }
}
