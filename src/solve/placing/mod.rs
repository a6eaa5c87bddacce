//! The engine for the games in which a stone goes on any free cell: freestyle with its boxes and shapes,
//! standard, caro and Renju.
//!
//! It asks whether one side, the *attacker*, can force a win against the *defender*. If not, the defender
//! *holds*. A *goal* is a set of cells that wins. A side *threatens* if one more stone makes a goal, and a
//! *parry* is a move that stops all of its threats.
//!
//! | file | job |
//! |---|---|
//! | `questions` | puts the solver's questions to the search |
//! | `search`, `attack`, `defend`, `outcome` | the depth-first search, and its two kinds of node |
//! | `threats`, `forcing` | wins in which each move threatens, and the limit on looking for them |
//! | `ordering`, `tuning`, `pairing` | which moves are tried first, and the holds that need no search |
//! | `zone` | lets one answer stand for many replies |
//! | `board`, `zobrist`, `fouls` | the position, its key, and what Renju forbids in it |

mod attack;
mod board;
mod defend;
mod forcing;
mod fouls;
mod ordering;
mod outcome;
mod pairing;
mod questions;
mod search;
mod threats;
mod tuning;
mod zobrist;
mod zone;

pub(super) use board::footprint;
pub(super) use search::Search;
