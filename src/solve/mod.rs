//! Who wins with best play, and the proof of it.
//!
//! | file or folder | job |
//! |---|---|
//! | `solver`, `opponent`, `review` | what the library offers: a value, a move to play, and a game's mistakes |
//! | `request`, `answer` | what can be asked about one position, and the order in which it is found |
//! | `retrospect`, `timeline` | the walk of a review through its game |
//! | `engine` | the questions that those put to an engine |
//! | `placing`, `gravity`, `morris` | the engines, one for each way in which a stone arrives |
//! | `budget`, `table`, `team`, `cells`, `random`, `steps`, `garbage`, `proof` | what the engines share |
//! | `verify` | the proof checker, which shares no code with any of them |

mod answer;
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
mod retrospect;
pub(crate) mod review;
pub(crate) mod solver;
mod steps;
mod table;
mod team;
mod timeline;
pub(crate) mod verify;
