//! The exit statuses of the command, including those that the Kattis and testlib protocols require.

use clap::ValueEnum;

/// The exit status of the command. `Done`, `Failed` and `Error` are ordered by severity, so `max`
/// picks the worse of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A check that the user asked for failed.
    Failed = 1,
    /// The input or the usage was bad, or a write failed.
    Error = 2,
    TestlibFail = 3,
    KattisAccepted = 42,
    KattisRejected = 43,
}

impl Status {
    pub const TESTLIB_PRESENTATION_ERROR: Self = Self::Error;
}

/// The calling convention that a contest system uses for a validator or a checker.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    Kattis,
    Testlib,
}
