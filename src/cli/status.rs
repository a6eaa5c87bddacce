//! Exit statuses: the command's own, and those of the judges' protocols.

use clap::ValueEnum;

/// How a run ended. Of the first three, the greater outranks the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// A check that was asked for failed.
    Failed = 1,
    /// Bad input, bad usage or a failed write.
    Trouble = 2,
    TestlibFail = 3,
    KattisAccepted = 42,
    KattisRejected = 43,
}

impl Status {
    pub const TESTLIB_PRESENTATION_ERROR: Self = Self::Trouble;
}

/// A judge's way of calling a validator or a checker.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Protocol {
    Kattis,
    Testlib,
}
