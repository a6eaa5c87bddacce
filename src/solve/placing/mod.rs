//! The engine for the games in which a stone goes on any free cell: freestyle with its boxes and shapes,
//! standard, caro and Renju.
//!
//! It asks whether one side, the *attacker*, can force a win against the *defender*. If not, the defender
//! *holds*. A *goal* is a set of cells that wins. A side *threatens* if one more stone makes a goal, and a
//! *parry* is a move that stops all of its threats. A move of the defender's is a *reply*, and the attacker's win
//! after it is its *answer*. In `best_first`, as among Gomoku players, a move also counts as a threat if a pass after it
//! would allow a forced win.
//!
//! | file | job |
//! |---|---|
//! | `questions`, `turns` | put the solver's questions to the searches |
//! | `best_first`, `network`, `fit` | the search for a win, the network that steers it, and how that is fitted |
//! | `exhaustive` | the search for a hold, and for the shortest win |
//! | `ordering`, `tuning`, `pairing` | which moves that one tries first, and the holds that need no search |
//! | `threats`, `forcing` | *forced* wins, in which each move threatens, and the limit on looking for them |
//! | `search`, `win`, `answers`, `zone` | what the searches share: their state, a win, and what lets one answer stand for many replies |
//! | `board`, `zobrist`, `fouls` | the position, its key, and what Renju forbids in it |

mod answers;
mod best_first;
mod board;
mod exhaustive;
#[cfg(feature = "fit")]
pub mod fit;
mod forcing;
mod fouls;
mod network;
mod ordering;
mod pairing;
mod questions;
mod search;
mod threats;
mod tuning;
mod turns;
mod win;
mod zobrist;
mod zone;

pub(super) use board::footprint;
pub(super) use search::Search;
