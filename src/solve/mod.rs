//! Who wins with best play, and the proof of it.
//!
//! `search` asks whether one side can force a win, on a `field` of cells and goals, by turns in
//! `attack` and `defend`. Its leaves are forced wins from `threats`, and draws from `survey` and
//! `pairing`. `zone` lets one answer stand for many replies. Morris has cycles, and is solved
//! backwards in `morris`. `solver` asks the `questions`, `steps` keeps the answers, and `proof` writes
//! them down. `verify` shares no code with any of them.

mod attack;
mod budget;
mod cells;
mod defend;
mod field;
mod forcing;
mod keys;
mod morris;
pub(crate) mod opponent;
mod outcome;
mod pairing;
pub(crate) mod proof;
mod questions;
mod retrospect;
pub(crate) mod review;
mod search;
pub(crate) mod solver;
mod steps;
mod survey;
mod table;
mod threats;
mod timeline;
pub(crate) mod verify;
mod zone;
