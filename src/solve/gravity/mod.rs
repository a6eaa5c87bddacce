//! The engine for games with gravity, such as Connect Four. It is a null-window alpha-beta search
//! on bitboards.
//!
//! As is usual in Connect Four, a *threat* is a free cell on which a side would complete a line,
//! whether or not a stone can land there yet.
//!
//! | file | job |
//! |---|---|
//! | `questions` | implements the `Engine` trait on top of the search |
//! | `search`, `ordering` | the alpha-beta search and its move ordering |
//! | `follow_up` | an upper bound on the score that needs no search |
//! | `strategy` | builds the steps of a proof, once the result is known |
//! | `layout`, `node` | the bitboard layout, and a position stored in it |

mod follow_up;
mod layout;
mod node;
mod ordering;
mod questions;
mod search;
mod strategy;

pub(super) use layout::words;
pub(super) use search::{Search, footprint};
