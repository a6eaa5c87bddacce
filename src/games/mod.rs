//! Every game that the crate knows. A `Variant` says what a game is, and a `Position` plays it.
//!
//! | file | what it knows |
//! |---|---|
//! | `rule` | the names of the rules, and how a stone arrives under each |
//! | `judging` | which of the files below judges a board |
//! | `winning_runs` | which runs win on a flat board |
//! | `goals`, `shape`, `placing` | what wins in a box or with a shape, and which such boards are legal |
//! | `gravity`, `renju`, `morris` | what is particular to that game |
//! | `move_order`, `steps` | whether some order of moves reaches a board, and the limits of that search |
//! | `as_is` | who has won, if the stones are taken as they stand |

mod as_is;
#[cfg(feature = "internals")]
pub(crate) mod census;
pub(crate) mod game;
mod goals;
pub(crate) mod gravity;
mod judging;
pub(crate) mod judgment;
pub(crate) mod morris;
pub(crate) mod move_error;
mod move_order;
pub(crate) mod options;
mod placing;
pub(crate) mod position;
pub(crate) mod renju;
pub(crate) mod rule;
pub(crate) mod shape;
pub(crate) mod steps;
pub(crate) mod symmetry;
#[cfg(feature = "internals")]
pub(crate) mod terms;
pub(crate) mod variant;
pub(crate) mod winning_runs;
