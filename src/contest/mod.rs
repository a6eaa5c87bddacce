//! Tools for people who set or solve programming contest problems about boards.
//!
//! A [`problem::Problem`] describes one problem. The generator, the validator, the output checkers,
//! the stress test plan and the shrinker all work from that description.

pub(crate) mod announcement;
pub(crate) mod checker;
pub(crate) mod dialect;
mod first_bytes;
pub(crate) mod format;
pub(crate) mod generate;
pub(crate) mod layout;
pub(crate) mod plan;
pub(crate) mod problem;
pub(crate) mod schedule;
pub(crate) mod shrink;
pub(crate) mod test_input;
pub(crate) mod validator;
pub(crate) mod words;
