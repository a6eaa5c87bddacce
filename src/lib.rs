//! An exact judge for tic-tac-toe, Gomoku and every other m-in-a-row game.
//!
//! Make or parse a [`Board`], judge it by some [`Rules`], and match on the resulting [`Ruling`]:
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
//! A [`Reader`] iterates over the cases of a file. If only the verdicts are needed, [`Verdicts`] is
//! faster. A [`Game`] referees one move at a time, and a bot can use it for its search.
//!
//! A [`Variant`] describes any of the supported games:
//!
//! - m in a row under some [`Rule`], such as gravity or Renju;
//! - m in a row on a board of three or more dimensions;
//! - Harary's game, which is won by filling a [`Shape`];
//! - three men's [`Morris`].
//!
//! A variant can judge boards too, and a [`Position`] plays it move by move. [`Replays`] reads
//! recorded games. A [`Solver`] says who wins from a position, and can supply a [`Proof`] that
//! [`verify`] checks.
//!
//! The library never prints or exits, and no input makes it panic.
//!
//! With `default-features = false`, the crate builds without the command and its dependencies.

#[cfg(feature = "internals")]
mod contest;
mod games;
mod grid;
mod judge;
mod read;
mod record;
mod solve;
mod text;

#[cfg(feature = "fit")]
#[doc(hidden)]
pub use solve::placing::fit;

pub use games::game::Game;
pub use games::judgment::{DeadEnd, Foul, Goal, Judgment, Move};
pub use games::morris::Morris;
pub use games::move_error::MoveError;
pub use games::options::{VariantError, VariantOptions};
pub use games::position::Position;
pub use games::rule::Rule;
pub use games::shape::Shape;
pub use games::steps::Unsettled;
pub use games::variant::Variant;
pub use grid::board::Board;
pub use grid::geometry::{Direction, LimitError, Point, Size};
pub use grid::player::{Player, Turn};
pub use grid::run::Run;
pub use grid::sides::Sides;
pub use judge::rules::Rules;
pub use judge::ruling::{Reason, Ruling, Verdict};
pub use read::case::Case;
pub use read::marks::Marks;
pub use read::reader::Reader;
pub use read::verdicts::Verdicts;
pub use record::replay::{IllegalMove, Replay, Replays};
pub use solve::opponent::Advice;
pub use solve::proof::Proof;
pub use solve::request::{Request, Solution};
pub use solve::review::{Mistake, Review, Suspect, WonFrom};
pub use solve::solver::{Solver, TooBig};
pub use solve::verify::error::ProofError;
pub use solve::verify::{Proved, verify};
pub use text::error::{ReadError, Warning};

/// The items that the command, the tests and the fuzzers need from the library. They are not part
/// of the API, and any release may change them.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::contest::announcement::Announcement;
    pub use crate::contest::checker::{Checker, Comparison, Mismatch, Spacing};
    pub use crate::contest::dialect::Dialect;
    pub use crate::contest::format::{BoardFormat, Format};
    pub use crate::contest::generate::{
        Generator, Kind, Request, SeededRng, Sizes, all_boards, block_pattern_board,
    };
    pub use crate::contest::layout::{Framing, Layout};
    pub use crate::contest::plan::{Round, plan, samples};
    pub use crate::contest::problem::{LayoutChoice, Overrides, Problem};
    pub use crate::contest::schedule::Schedule;
    pub use crate::contest::shrink::shrink;
    pub use crate::contest::test_input::TestInput;
    pub use crate::contest::validator::{Header, StrictReader, validate};
    pub use crate::contest::words::Words;
    pub use crate::games::census::Census;
    pub use crate::games::rule::Arrival;
    pub use crate::games::symmetry::symmetries;
    pub use crate::games::terms::Terms;
    pub use crate::games::variant::goal_cells;
    pub use crate::judge::scan::level::levels;
    pub use crate::read::reader::{ReaderSettings, ReadyCases};
    pub use crate::read::settings::Trailing;
    pub use crate::read::verdicts::{Group, Groups, Next};
    pub use crate::record::commands::{Command, Commands};
    pub use crate::record::entry::{Entry, Syntax};
    pub use crate::record::notation::Notation;
    pub use crate::record::rows::is_saved_game;
    pub use crate::record::saved::SAVED_GAME;
    pub use crate::text::decode::as_text;
    pub use crate::text::escape::{escape, quote};
    pub use crate::text::plural::plural;
}

/// This item makes `cargo test` run the Rust examples in the library's guide.
#[cfg(doctest)]
#[doc = include_str!("../docs/guide/library.md")]
struct LibraryPage;
