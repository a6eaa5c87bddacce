//! What a solver is asked for, and what it gives.

use std::time::Duration;

use super::proof::Proof;
use crate::games::judgment::Move;
use crate::judge::ruling::Verdict;

/// What a [`Solver`](crate::Solver) may spend on one position, and what it finds besides the value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The time that the search may take. The default is one minute. `wasm32-unknown-unknown` has no
    /// clock, so on that target each second stands for 250,000 nodes.
    pub time: Option<Duration>,
    /// Unlike time, nodes give the same result on every machine. By default there is no limit.
    pub nodes: Option<u64>,
    /// In bytes, taken only as they are needed. By default, 1 GiB.
    pub memory: usize,
    /// How many threads may search, all within the same `memory`. By default, 1. With more, a value that
    /// is proved is the same, but the moves and the proof may differ from run to run. At most 64 are used, and one for
    /// each 4 MiB of `memory`. With a limit on `nodes`, only one is used.
    pub threads: usize,
    /// Asks for [`Solution::options`].
    pub options: bool,
    /// Asks for [`Solution::moves_to_win`].
    pub shortest: bool,
    /// Asks for [`Solution::line`].
    pub line: bool,
    /// Asks for [`Solution::proof`], which takes memory for every position that is settled.
    pub proof: bool,
    /// Whether a long search in freestyle may reuse a win for a position that has a few more stones. That makes it
    /// faster, and its proof smaller, but such a proof is of version 3. By default, it may.
    pub lifts: bool,
    /// Asks for [`Solution::guess`], which may take a twentieth more time and nodes.
    pub guess: bool,
    /// The most positions that are remembered, for tests.
    #[doc(hidden)]
    pub table_slots: usize,
    /// Threads, lifts and every kind of search are used from the first node on, so that tests on small boards reach them.
    #[doc(hidden)]
    pub skips_warm_up: bool,
}

impl Default for Request {
    fn default() -> Self {
        let (time, memory) = (Some(Duration::from_secs(60)), 1 << 30);
        Self {
            time,
            nodes: None,
            memory,
            threads: 1,
            options: false,
            shortest: false,
            line: false,
            proof: false,
            lifts: true,
            guess: false,
            table_slots: usize::MAX,
            skips_warm_up: false,
        }
    }
}

/// What was proved of a position. Whatever the budget did not reach is missing.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The result with best play: a win or a draw.
    pub value: Option<Verdict>,
    /// A move that keeps the value, unless the game is over.
    pub best: Option<Move>,
    /// If the value was not found, a move that is chosen as [`Solver::advise`](crate::Solver::advise) chooses
    /// one. It proves nothing.
    pub guess: Option<Move>,
    /// How many positions were searched.
    pub nodes: u64,
    /// Each legal move, with the value after it.
    pub options: Vec<(Move, Option<Verdict>)>,
    /// How many more moves the winner needs against the best defence. With it, `best` is the
    /// fastest win or the slowest loss.
    pub moves_to_win: Option<u32>,
    /// Moves of both sides that keep the value. They start with `best`, unless `moves_to_win` was found and
    /// the budget ran out before a line of that length was.
    pub line: Vec<Move>,
    /// Whether the winner's moves in `line` are the fastest, and the loser's the slowest.
    pub is_line_shortest: bool,
    /// The proof of the value.
    pub proof: Option<Proof>,
    /// It was memory that ran out, for the search or for the proof, and not time or nodes.
    pub out_of_memory: bool,
    /// Whether more memory might have given another solution. The command asks that of a board that had only a share.
    #[doc(hidden)]
    pub was_cramped: bool,
}
