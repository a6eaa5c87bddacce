//! The engine for gravity, as in Connect Four: an alpha-beta search with a null window, on bitboards.
//!
//! As is usual in Connect Four, a *threat* here is a free cell on which a side would make a line, whether or not
//! a stone can land there yet.
//!
//! | file | job |
//! |---|---|
//! | `questions` | puts the solver's questions to the search |
//! | `search`, `ordering` | whether a position reaches a score, and which moves are tried first |
//! | `follow_up` | a bound that needs no search |
//! | `strategy` | finds the steps of a proof, once the value is known |
//! | `layout`, `node` | the bitboards, and a position on them |

mod follow_up;
mod layout;
mod node;
mod ordering;
mod questions;
mod search;
mod strategy;

pub(super) use layout::words;
pub(super) use search::{Search, footprint};
