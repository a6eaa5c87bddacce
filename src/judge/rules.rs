//! Decides whether a board is legal in freestyle. No other module knows these rules, and
//! `docs/reference/rules.md` proves that they are exact.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::grid::board::Board;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;
use crate::grid::sides::Sides;
use crate::judge::ruling::{Reason, Ruling, Verdict};
use crate::judge::scan::{OnRun, Scanner};

/// The parameters of a freestyle game: how many stones in a row win, and who starts.
///
/// ```
/// use inarow::{Board, Rules, Turn, Verdict};
///
/// let board: Board = "O../.../...".parse()?;
/// let rules = Rules::new(3)?;
/// assert_eq!(rules.judge(&board).verdict(), Verdict::Error);
/// assert_eq!(rules.with_first(Turn::O).judge(&board).verdict(), Verdict::InProgress);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    win_length: u64,
    first: Turn,
}

/// A summary of a board that holds everything needed to decide its verdict.
#[derive(Clone, Copy)]
pub(crate) struct BoardSummary {
    /// The number of X's stones minus the number of O's stones.
    pub(crate) x_lead: isize,
    pub(crate) is_full: bool,
    /// For each player, whether the player has winning lines, and whether one move can have
    /// completed them all. The array is indexed by `Player as usize`.
    pub(crate) lines: [WinningLines; 2],
}

/// Whether a player has winning lines, and whether a single last move can have completed them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WinningLines {
    /// The player has no winning line.
    None,
    /// The player has one or more winning lines, and a single move can have completed them all.
    CommonMove,
    /// Each winning line can have been completed by some move, but no single move completes them
    /// all.
    NoCommonMove,
    /// A run is at least twice the win length, so the player had already won before its last stone
    /// was placed.
    TooLong,
}

/// The state of the game on a legal board.
#[derive(Clone, Copy)]
pub(crate) enum GameState {
    Won(Player),
    Draw,
    /// Nobody has won yet. The value says who moves next.
    InProgress(Turn),
}

impl BoardSummary {
    pub(crate) fn of(board: &Board, lines: [WinningLines; 2]) -> Self {
        Self { x_lead: board.lead(), is_full: board.total() == board.size().cells(), lines }
    }

    /// Applies the rules of freestyle in order, and returns the state of the game or the first rule
    /// that the board breaks. `first` says who may have started.
    #[inline]
    pub(crate) fn decide(self, first: Turn) -> Result<GameState, Reason> {
        let lead_of = |player| if player == Player::X { self.x_lead } else { -self.x_lead };
        let lines_of = |player: Player| self.lines[player as usize];

        // Only the player who started can have more stones than the other, and only one more.
        for player in Player::BOTH {
            if lead_of(player) > isize::from(first.allows(player)) {
                return Err(Reason::TooMany(player));
            }
        }
        let next = match self.x_lead {
            0 => first,
            1 => Turn::O,
            _ => Turn::X,
        };
        let winner = match self.lines {
            [WinningLines::None, WinningLines::None] if self.is_full => return Ok(GameState::Draw),
            [WinningLines::None, WinningLines::None] => return Ok(GameState::InProgress(next)),
            [_, WinningLines::None] => Player::X,
            [WinningLines::None, _] => Player::O,
            _ => return Err(Reason::BothWin),
        };
        if !next.allows(winner.opponent()) {
            return Err(Reason::MovedAfterWin);
        }
        match lines_of(winner) {
            WinningLines::TooLong => Err(Reason::RunTooLong),
            WinningLines::NoCommonMove => Err(Reason::NoCommonMove),
            _ => Ok(GameState::Won(winner)),
        }
    }

    #[inline]
    pub(crate) fn verdict(self, first: Turn) -> Verdict {
        match self.decide(first) {
            Ok(GameState::Won(winner)) => Verdict::win(winner),
            Ok(GameState::Draw) => Verdict::Draw,
            Ok(GameState::InProgress(_)) => Verdict::InProgress,
            Err(_) => Verdict::Error,
        }
    }
}

impl Rules {
    /// Returns the rules under which `win_length` or more stones in a row win, and X starts. The
    /// win length may exceed the size of the board.
    ///
    /// # Errors
    ///
    /// Fails if `win_length` is 0.
    pub fn new(win_length: u64) -> Result<Self, LimitError> {
        if win_length == 0 {
            return Err(LimitError::WinLength);
        }
        Ok(Self { win_length, first: Turn::X })
    }

    /// Returns the default rules for a board of `size`. The win length is the board's shorter side,
    /// but at most 5.
    pub fn for_size(size: Size) -> Self {
        Self::for_size_up_to(size, 5)
    }

    /// Returns the rules whose win length is the shorter side of `size`, but at most `longest`.
    pub(crate) fn for_size_up_to(size: Size, longest: usize) -> Self {
        Self::of_length(size.rows().min(size.cols()).min(longest))
    }

    /// Returns the default rules for a flat board or a box. A flat board gets those of
    /// [`Self::for_size`]. In a box, the win length is the shortest side that is longer than 1.
    pub fn for_sides(sides: Sides) -> Self {
        match sides.is_flat() {
            true => Self::for_size(sides.stacked()),
            false => Self::of_length(sides.lengths().filter(|&side| side > 1).min().unwrap_or(1)),
        }
    }

    /// Returns the rules with the win length `length`, under which X starts. Unlike [`Self::new`]
    /// it cannot fail, because it treats a length of 0 as 1.
    pub(crate) fn of_length(length: usize) -> Self {
        Self { win_length: length.max(1) as u64, first: Turn::X }
    }

    /// Returns these rules with `first` as the player who starts. Under [`Turn::Either`], a board
    /// is legal if a game started by either player reaches it.
    #[must_use]
    pub fn with_first(self, first: Turn) -> Self {
        Self { first, ..self }
    }

    /// Returns how many stones in a row win.
    pub fn win_length(self) -> u64 {
        self.win_length
    }

    /// Returns who makes the first move.
    pub fn first(self) -> Turn {
        self.first
    }

    /// Returns the win length as a `usize`, capped at one more than the longest side that a board
    /// may have. The cap changes no verdict, because no run can be that long.
    pub(crate) fn capped_win_length(self) -> usize {
        self.win_length.min(Size::MAX_SIDE as u64 + 1) as usize
    }

    /// Returns the stones of a winning run that can have been the winning move. If any one of them
    /// is removed, both remaining parts of the run are too short to win. Returns `None` if the run
    /// is shorter than the win length, or at least twice as long.
    pub fn completing_stones(self, run: Run) -> Option<Run> {
        let positions = run.length.checked_sub(self.capped_win_length())?..self.capped_win_length();
        (!positions.is_empty()).then(|| run.part(positions))
    }

    /// Judges a board, and returns the verdict with its evidence.
    pub fn judge(self, board: &Board) -> Ruling {
        self.judge_with_run_filter(board, |_| true)
    }

    /// Judges a board like [`Self::judge`], but ignores each run for which `is_winning` returns
    /// false. `is_winning` is called only for runs of at least the win length.
    pub(crate) fn judge_with_run_filter(
        self,
        board: &Board,
        is_winning: impl Fn(Run) -> bool,
    ) -> Ruling {
        let mut collector = RunCollector::new(self, board);
        // The ruling must give the first reason for `ERROR` that applies, in a fixed order of
        // reasons. A run that is found later may bring up a reason that comes earlier in that
        // order. So the scan for runs stops early only for the first two reasons: wrong stone
        // counts, and two winners.
        let is_final_reason = |reason| matches!(reason, Reason::TooMany(_) | Reason::BothWin);
        let scan = |on_run: &mut OnRun<'_>| {
            Scanner::default().find_runs(board, self.capped_win_length(), &mut |run| {
                if is_winning(run) { on_run(run) } else { ControlFlow::Continue(()) }
            })
        };
        collector.add_runs_from(scan, is_final_reason);
        collector.ruling()
    }

    /// Returns the verdict of `board` without its evidence. `scan` must pass each winning run of
    /// the board to the callback that it is given. That callback stops the scan as soon as the
    /// board is known to be illegal, because no further run can make it legal again.
    #[inline]
    pub(crate) fn verdict(
        self,
        board: &Board,
        scan: impl FnOnce(&mut OnRun<'_>) -> ControlFlow<()>,
    ) -> Verdict {
        let mut collector = RunCollector::new(self, board);
        collector.add_runs_from(scan, |_| true);
        collector.summary.verdict(self.first)
    }
}

/// Collects the winning runs of one board, one at a time and in constant memory, and makes a ruling
/// from them.
pub(crate) struct RunCollector {
    rules: Rules,
    summary: BoardSummary,
    /// The runs kept as evidence for each player. While one move can have completed all of a
    /// player's winning runs, all are kept, and there are at most four. Otherwise only the fewest
    /// runs that prove the board illegal are kept.
    runs: [ArrayVec<Run, 4>; 2],
    /// For each player, the stones that can have completed all of the winning runs found so far. An
    /// entry is meaningful only while `summary.lines` is `WinningLines::CommonMove` for that
    /// player.
    last_moves: [Option<Run>; 2],
}

impl RunCollector {
    /// Creates a collector that knows the stone counts of `board`, and has no runs yet.
    pub(crate) fn new(rules: Rules, board: &Board) -> Self {
        let summary = BoardSummary::of(board, [WinningLines::None; 2]);
        Self { rules, summary, runs: Default::default(), last_moves: [None; 2] }
    }

    /// Adds the runs that `scan` finds, and stops as soon as the board is illegal for a reason that
    /// `should_stop` accepts. If the stone counts already give such a reason, `scan` is not called.
    #[inline]
    fn add_runs_from(
        &mut self,
        scan: impl FnOnce(&mut OnRun<'_>) -> ControlFlow<()>,
        should_stop: impl Fn(Reason) -> bool,
    ) {
        let rules = self.rules;
        let continue_or_stop = |summary: BoardSummary| match summary.decide(rules.first) {
            Err(reason) if should_stop(reason) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        if continue_or_stop(self.summary).is_continue() {
            let _ = scan(&mut |run| {
                self.add(run);
                continue_or_stop(self.summary)
            });
        }
    }

    /// Adds a winning run. The run must be maximal (no stone extends it), and must not have been
    /// added before.
    pub(crate) fn add(&mut self, run: Run) {
        debug_assert!(run.length >= self.rules.capped_win_length());
        let player_index = run.player as usize;
        let lines = &mut self.summary.lines[player_index];
        let runs = &mut self.runs[player_index];
        let last_moves = &mut self.last_moves[player_index];
        match (*lines, self.rules.completing_stones(run)) {
            (WinningLines::TooLong, _) | (WinningLines::NoCommonMove, Some(_)) => return,
            (_, None) => {
                *lines = WinningLines::TooLong;
                runs.clear();
            }
            (WinningLines::None, stones) => {
                (*lines, *last_moves) = (WinningLines::CommonMove, stones)
            }
            (WinningLines::CommonMove, Some(stones)) => {
                *last_moves = last_moves.and_then(|so_far| so_far.crossing(stones));
                if last_moves.is_none() {
                    *lines = WinningLines::NoCommonMove;
                    keep_conflicting_runs(runs, stones, self.rules);
                }
            }
        }
        runs.push(run);
    }

    /// Returns the ruling for the runs that have been added so far.
    pub(crate) fn ruling(&self) -> Ruling {
        let [x_runs, o_runs] = &self.runs;
        let mut runs: Vec<Run> = x_runs.iter().chain(o_runs).copied().collect();
        runs.sort_unstable();
        match self.summary.decide(self.rules.first) {
            Ok(GameState::Won(winner)) => {
                let stones = self.last_moves[winner as usize].into_iter();
                Ruling::Won { winner, runs, last_moves: stones.flat_map(Run::points).collect() }
            }
            Ok(GameState::Draw) => Ruling::Draw,
            Ok(GameState::InProgress(next)) => Ruling::InProgress { next },
            Err(reason) => {
                // One run for each player is enough to prove `both-win` or `moved-after-win`.
                if matches!(reason, Reason::BothWin | Reason::MovedAfterWin) {
                    runs.dedup_by_key(|run| run.player);
                }
                Ruling::Impossible { reason, runs }
            }
        }
    }
}

/// Cuts `runs` down to the fewest that are needed to prove `no-common-move`. One move can have
/// completed all of `runs`, but not also a newly found run. `new_stones` are the stones that can
/// have completed that new run.
///
/// If some run cannot have been completed by any of `new_stones`, that run is enough. Otherwise any
/// two runs will do: they cross in only one stone, and that stone is not in `new_stones`.
fn keep_conflicting_runs(runs: &mut ArrayVec<Run, 4>, new_stones: Run, rules: Rules) {
    let crossing = |run: Run| rules.completing_stones(run)?.crossing(new_stones);
    match runs.iter().position(|&run| crossing(run).is_none()) {
        Some(index) => {
            runs.swap(0, index);
            runs.truncate(1);
        }
        None => runs.truncate(2),
    }
}
