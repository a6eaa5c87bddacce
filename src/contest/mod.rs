//! What setters and solvers of the judge's problem need: its formats, a generator, a validator, a
//! checker, a plan of tests and a shrinker.

pub(crate) mod checker;
pub(crate) mod dialect;
mod first_bytes;
pub(crate) mod generate;
pub(crate) mod plan;
pub(crate) mod shrink;
pub(crate) mod validator;
pub(crate) mod words;
