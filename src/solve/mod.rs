//! Who wins with best play, and the proof of it.
//!
//! | file or folder | job |
//! |---|---|
//! | `solver`, `opponent`, `review` | what the library offers: a value, a move to play, and a game's mistakes |
//! | `request`, `answer` | what can be asked about one position, and the order in which it is found |
//! | `retrospect`, `timeline` | the walk of a review through its game |
//! | `engine` | the questions that those put to an engine |
//! | `placing`, `gravity`, `morris` | the engines, one for each way in which a stone arrives |
//! | `budget`, `table`, `cells`, `random`, `steps`, `proof` | what the engines share |
//! | `verify` | the proof checker, which shares no code with any of them |

mod answer;
mod budget;
mod cells;
mod engine;
mod gravity;
mod morris;
pub(crate) mod opponent;
mod placing;
pub(crate) mod proof;
mod random;
pub(crate) mod request;
mod retrospect;
pub(crate) mod review;
pub(crate) mod solver;
mod steps;
mod table;
mod timeline;
pub(crate) mod verify;
