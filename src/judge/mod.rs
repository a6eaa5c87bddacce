//! The judge of flat m-in-a-row boards: from stones to a ruling.

pub(crate) mod rules;
pub(crate) mod ruling;
pub(crate) mod scan;
pub(crate) mod verdicts;
mod witness;
