//! The judge of flat m-in-a-row boards. `scan` finds the runs on a board, `rules` turns them into a
//! ruling, and `verdicts` is the fast path for callers that need no evidence.

pub(crate) mod rules;
pub(crate) mod ruling;
pub(crate) mod scan;
pub(crate) mod verdicts;
mod witness;
