//! An exact judge for tic-tac-toe, Gomoku and every other m-in-a-row game.
//!
//! Make or parse a [`Board`], judge it by some [`Rules`], and match on the [`Ruling`]:
//!
//! ```
//! use inarow::{Board, Reason, Rules, Ruling};
//!
//! let board: Board = "XO./XO./X.O".parse()?;
//! match Rules::new(3)?.judge(&board) {
//!     Ruling::Impossible { reason, runs, .. } => {
//!         assert_eq!(reason, Reason::MovedAfterWin);
//!         assert_eq!(runs[0].length(), 3);
//!     }
//!     other => panic!("X won, and O moved again, but this says {}", other.verdict()),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Reader`] iterates over the cases of a file, and a [`Game`] referees one move at a time.
//! Nothing here prints or exits, and no input makes it panic.
//!
//! With `default-features = false`, the crate builds without the command and its dependencies.

// Without the command, parts of the core have no caller.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod board;
mod escape;
mod game;
mod geometry;
mod player;
mod plural;
mod read;
mod rules;
mod ruling;
mod run;
mod scan;
mod witness;

#[cfg(feature = "internals")]
mod census;
#[cfg(feature = "internals")]
mod generate;
#[cfg(feature = "internals")]
mod kit;
#[cfg(feature = "internals")]
mod level;
#[cfg(feature = "internals")]
mod record;
#[cfg(feature = "internals")]
mod verdicts;

pub use board::Board;
pub use game::{Game, MoveError};
pub use geometry::{Direction, LimitError, Point, Size};
pub use player::{Player, Turn};
pub use read::{Case, ReadError, Reader, Warning};
pub use rules::Rules;
pub use ruling::{Reason, Ruling, Verdict};
pub use run::Run;

/// Not part of the API: what the command, the tests and the fuzzers share. Any release may change
/// it.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::census::Census;
    pub use crate::escape::{escape, quote};
    pub use crate::generate::{
        Dice, Generator, Kind, Problem, Request, Sizes, blocks, every_colouring,
    };
    pub use crate::kit::checker::{Checker, Mismatch};
    pub use crate::kit::dialect::Dialect;
    pub use crate::kit::plan::plan;
    pub use crate::kit::shrink::shrink;
    pub use crate::kit::validator::validate;
    pub use crate::level::levels;
    pub use crate::plural::plural;
    pub use crate::read::{Trailing, Tune};
    pub use crate::record::{Command, Commands, Foul, Replay};
    pub use crate::verdicts::{Group, Verdicts};
}
