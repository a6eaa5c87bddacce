//! Plain values: points, sizes, the two sides, and stones on a grid. They know no rules.

pub(crate) mod board;
pub(crate) mod geometry;
pub(crate) mod player;
pub(crate) mod run;
pub(crate) mod sides;
