//! The basic value types: points, sizes, players, runs and boards. None of them knows the rules of
//! a game.

pub(crate) mod board;
pub(crate) mod geometry;
pub(crate) mod player;
pub(crate) mod run;
pub(crate) mod sides;
