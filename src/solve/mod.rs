//! Who wins with best play, and the proof of it.
//!
//! `search` asks whether one side can force a win, on a `field` of cells and goals. Its leaves are
//! forced wins from `threats`, and draws from `survey` and `pairing`. `zone` lets one answer stand
//! for many replies. Morris has cycles, and is solved backwards in `morris`. `solver` asks the
//! questions and `proof` writes the answers down. `verify` shares no code with any of them.

mod budget;
mod cells;
mod field;
mod forcing;
mod morris;
pub(crate) mod opponent;
mod pairing;
pub(crate) mod proof;
mod questions;
pub(crate) mod review;
mod search;
pub(crate) mod solver;
mod survey;
mod table;
mod threats;
pub(crate) mod verify;
mod zone;
