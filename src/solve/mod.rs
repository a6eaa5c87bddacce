//! The solver, which finds who wins with best play and can write a proof of the result.
//!
//! The *value* of a position is its result with best play. A *slice* is a limited number of nodes
//! that one search may use before another search gets to run.
//!
//! | file or folder | job |
//! |---|---|
//! | `solver`, `opponent`, `review` | the public API: a value, a move to play, a game's mistakes |
//! | `request`, `answer` | what can be asked about a position, and the order in which it is found |
//! | `backward_analysis`, `timeline` | solve each position of a played game, for a review |
//! | `engine` | the trait that every engine implements |
//! | `placing`, `gravity`, `morris` | the engines for placed, dropped and moved stones |
//! | `budget`, `system_memory`, `table`, `team` | resource limits, the transposition table, and parallel search |
//! | `cells`, `random` | bitsets of cells, and deterministic pseudo-random numbers |
//! | `steps`, `garbage`, `proof` | record, garbage-collect and write the steps of a proof |
//! | `verify` | the proof checker, which shares no code with the rest of this folder |

mod answer;
mod backward_analysis;
mod budget;
mod cells;
mod engine;
mod garbage;
mod gravity;
mod morris;
pub(crate) mod opponent;
pub(crate) mod placing;
pub(crate) mod proof;
mod random;
pub(crate) mod request;
pub(crate) mod review;
pub(crate) mod solver;
mod steps;
mod system_memory;
mod table;
mod team;
mod timeline;
pub(crate) mod verify;
