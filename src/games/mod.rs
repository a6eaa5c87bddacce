//! All games that the crate supports. A `Variant` describes a game and judges its boards, and a
//! `Position` plays it move by move.
//!
//! | file | responsibility |
//! |---|---|
//! | `rule` | the rules' names and defaults, and whether stones are placed, dropped or moved |
//! | `judging` | which of the files below judges a board |
//! | `winning_runs` | which runs win on a flat board |
//! | `goals`, `shape`, `placing` | what wins, and what is legal, in a box or with a shape |
//! | `gravity`, `renju`, `morris` | the rules that are specific to each of these games |
//! | `move_order`, `steps` | the search for a move order that reaches a board, and its limits |
//! | `as_is` | who has won a puzzle, whose stones are taken as they stand |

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
