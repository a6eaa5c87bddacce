//! The solver's input and output types: `Request` and `Solution`.

use std::time::Duration;

use super::proof::Proof;
use crate::games::judgment::Move;
use crate::judge::ruling::Verdict;

/// The resources that a [`Solver`](crate::Solver) may spend on one position, and the results that
/// it should find besides who wins.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The time limit of the search. The default is one minute. `wasm32-unknown-unknown` has no
    /// clock, so on that target each second counts as 250,000 nodes.
    pub time: Option<Duration>,
    /// The maximum number of positions to search. Unlike a time limit, a node limit gives the same
    /// result on every machine. By default there is no limit.
    pub nodes: Option<u64>,
    /// The memory limit in bytes. Memory is allocated only as it is needed. The default is 1 GiB.
    pub memory: usize,
    /// The number of threads that may search, which all share `memory`. The default is 1. More
    /// threads never change a proved result, but the moves and the proof may then differ from run
    /// to run. The solver uses at most 64 threads, at most one for each 4 MiB of `memory`, and only
    /// one if `nodes` is set.
    pub threads: usize,
    /// Whether to find the result after every legal move, for [`Solution::options`].
    pub options: bool,
    /// Whether to find the length of the shortest win, for [`Solution::moves_to_win`].
    pub shortest: bool,
    /// Whether to find a line of play to the end of the game, for [`Solution::line`].
    pub line: bool,
    /// Whether to build [`Solution::proof`]. A proof takes memory for every position that the
    /// search solves.
    pub proof: bool,
    /// Whether a long search in freestyle may reuse a win in a position that has a few more stones.
    /// Reuse makes the search faster and the proof smaller, but needs version 3 of the proof
    /// format. The default is `true`.
    pub lifts: bool,
    /// Whether to suggest a move in [`Solution::guess`] if the position is not solved. The guess
    /// may exceed the time and node limits by a twentieth.
    pub guess: bool,
    /// The maximum number of entries in each transposition table. Tests lower it to force
    /// evictions.
    #[doc(hidden)]
    pub table_slots: usize,
    /// Whether to use threads, lifts and every kind of search from the first node on. Normally they
    /// start only in a long search, which tests on small boards would never reach.
    #[doc(hidden)]
    pub forces_all_techniques: bool,
}

impl Default for Request {
    fn default() -> Self {
        let time = Some(Duration::from_secs(60));
        let memory = 1 << 30;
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
            forces_all_techniques: false,
        }
    }
}

/// The results that the solver proved about a position. A result is `None` or empty if the budget
/// ran out before it was found.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The result with best play: a win for one side, or a draw.
    pub value: Option<Verdict>,
    /// A move that preserves the result with best play. It is `None` if the position was not
    /// solved, the game is over, or the side to move has no move.
    pub best: Option<Move>,
    /// An unproved move for a position that was not solved. It is chosen in the same way as by
    /// [`Solver::advise`](crate::Solver::advise).
    pub guess: Option<Move>,
    /// The number of positions that were searched.
    pub nodes: u64,
    /// Each legal move, with the result of best play after that move if it was proved.
    pub options: Vec<(Move, Option<Verdict>)>,
    /// The number of further moves that the winner needs against the best defence. If this is set,
    /// `best` is the fastest win or the slowest loss.
    pub moves_to_win: Option<u32>,
    /// A sequence of moves by both sides that preserves the result. It starts with `best`, unless
    /// `moves_to_win` was found and the budget ran out before a line of that length was found.
    pub line: Vec<Move>,
    /// Whether in `line` the winner wins as fast as possible and the loser loses as slowly as
    /// possible.
    pub is_line_shortest: bool,
    /// The proof of `value`, if one was requested and completed.
    pub proof: Option<Proof>,
    /// Whether the search or the proof failed for lack of memory, as opposed to time or nodes.
    pub out_of_memory: bool,
    /// Whether more memory might have given a different solution. The command checks this when it
    /// solves several boards in parallel, each with only a share of the memory.
    #[doc(hidden)]
    pub was_short_of_memory: bool,
}
