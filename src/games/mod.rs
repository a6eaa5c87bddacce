//! Whole games: counting their positions, and refereeing their records.

pub(crate) mod census;
pub(crate) mod replay;
