//! The one place that knows what is legal. `docs/rules.md` proves it exact.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::grid::board::Board;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;
use crate::grid::sides::Sides;
use crate::judge::ruling::{Reason, Ruling, Verdict};
use crate::judge::scan::{Found, Scanner};

/// Which game is played: how many in a row win, and who starts.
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

/// All that the rules ask about a board.
#[derive(Clone, Copy)]
pub(crate) struct Facts {
    /// X's stones less O's.
    pub(crate) lead: isize,
    pub(crate) full: bool,
    pub(crate) lines: [Lines; 2],
}

/// What one player's winning runs amount to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lines {
    None,
    /// One stone completes them all.
    Joined,
    /// Each has stones that complete it, but no stone completes them all.
    Apart,
    /// One of them has no stone that completes it.
    TooLong,
}

/// Where a possible game stands.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    Won(Player),
    Draw,
    InProgress(Turn),
}

impl Facts {
    pub(crate) fn of(board: &Board, lines: [Lines; 2]) -> Self {
        Self { lead: board.lead(), full: board.total() == board.size().cells(), lines }
    }

    /// The table of rules: the first that a board breaks is the reason.
    #[inline]
    pub(crate) fn decide(self, first: Turn) -> Result<Standing, Reason> {
        let lead = |player| if player == Player::X { self.lead } else { -self.lead };
        let lines = |player: Player| self.lines[player as usize];

        // Only the side that started can be ahead, and only by one.
        for player in Player::BOTH {
            if lead(player) > isize::from(first.allows(player)) {
                return Err(Reason::TooMany(player));
            }
        }
        let next = match self.lead {
            0 => first,
            1 => Turn::O,
            _ => Turn::X,
        };
        let winner = match self.lines {
            [Lines::None, Lines::None] if self.full => return Ok(Standing::Draw),
            [Lines::None, Lines::None] => return Ok(Standing::InProgress(next)),
            [_, Lines::None] => Player::X,
            [Lines::None, _] => Player::O,
            _ => return Err(Reason::BothWin),
        };
        if !next.allows(winner.opponent()) {
            return Err(Reason::MovedAfterWin);
        }
        match lines(winner) {
            Lines::TooLong => Err(Reason::RunTooLong),
            Lines::Apart => Err(Reason::NoCommonMove),
            _ => Ok(Standing::Won(winner)),
        }
    }

    #[inline]
    pub(crate) fn verdict(self, first: Turn) -> Verdict {
        match self.decide(first) {
            Ok(Standing::Won(winner)) => Verdict::win(winner),
            Ok(Standing::Draw) => Verdict::Draw,
            Ok(Standing::InProgress(_)) => Verdict::InProgress,
            Err(_) => Verdict::Error,
        }
    }
}

impl Rules {
    /// `win_length` or more in a row win, and X starts. The length may exceed the board.
    ///
    /// # Errors
    ///
    /// If `win_length` is 0.
    pub fn new(win_length: u64) -> Result<Self, LimitError> {
        if win_length == 0 {
            return Err(LimitError::WinLength);
        }
        Ok(Self { win_length, first: Turn::X })
    }

    /// The usual game on a board of `size`: the shorter side wins, or five if that is fewer.
    pub fn for_size(size: Size) -> Self {
        Self::for_size_up_to(size, 5)
    }

    /// The shorter side of `size` wins, or `longest` if that is fewer.
    pub(crate) fn for_size_up_to(size: Size, longest: usize) -> Self {
        Self::of_length(size.rows().min(size.cols()).min(longest))
    }

    /// As [`Self::for_size`] on a flat board. In a box, the shortest side above 1 wins.
    pub fn for_sides(sides: Sides) -> Self {
        match sides.is_flat() {
            true => Self::for_size(sides.stacked()),
            false => Self::of_length(sides.lengths().filter(|&side| side > 1).min().unwrap_or(1)),
        }
    }

    /// For a length that is known not to be 0.
    pub(crate) fn of_length(length: usize) -> Self {
        Self { win_length: length.max(1) as u64, first: Turn::X }
    }

    /// The same game with another starter. Under [`Turn::Either`], a board is possible if a game
    /// that one side or the other started reaches it.
    #[must_use]
    pub fn with_first(self, first: Turn) -> Self {
        Self { first, ..self }
    }

    /// How many in a row win.
    pub fn win_length(self) -> u64 {
        self.win_length
    }

    /// Who starts.
    pub fn first(self) -> Turn {
        self.first
    }

    /// The win length, capped where no board can tell the difference.
    pub(crate) fn run_length(self) -> usize {
        self.win_length.min(Size::MAX_SIDE as u64 + 1) as usize
    }

    /// The stones of a winning run that can have come last: without any one of them, what is left
    /// on either side is too short to win. A run of twice the win length or more has none.
    pub fn completing_stones(self, run: Run) -> Option<Run> {
        let positions = run.length.checked_sub(self.run_length())?..self.run_length();
        (!positions.is_empty()).then(|| run.part(positions))
    }

    /// Judges a board, and gives the evidence.
    pub fn judge(self, board: &Board) -> Ruling {
        self.judge_by(board, |_| true)
    }

    /// As [`Self::judge`], where a run of the win length or more counts only if it `wins`.
    pub(crate) fn judge_by(self, board: &Board, wins: impl Fn(Run) -> bool) -> Ruling {
        let mut findings = Findings::new(self, board);
        // A later run may break an earlier rule, unless one of the first two is broken already.
        let is_final = |reason| matches!(reason, Reason::TooMany(_) | Reason::BothWin);
        let scan = |found: &mut Found<'_>| {
            Scanner::default().find_runs(board, self.run_length(), &mut |run| {
                if wins(run) { found(run) } else { ControlFlow::Continue(()) }
            })
        };
        findings.gather(scan, is_final);
        findings.ruling()
    }

    /// The verdict alone, which is known as soon as any rule is broken: no run mends a board.
    #[inline]
    pub(crate) fn verdict(
        self,
        board: &Board,
        scan: impl FnOnce(&mut Found<'_>) -> ControlFlow<()>,
    ) -> Verdict {
        let mut findings = Findings::new(self, board);
        findings.gather(scan, |_| true);
        findings.facts.verdict(self.first)
    }
}

/// The facts of one board, gathered a run at a time in constant memory.
pub(crate) struct Findings {
    rules: Rules,
    facts: Facts,
    /// For each player: all runs while they are joined, and after that the fewest that prove why
    /// not.
    runs: [ArrayVec<Run, 4>; 2],
    /// For each player whose runs are joined: the stones that complete them all.
    last_moves: [Option<Run>; 2],
}

impl Findings {
    /// Starts from the counts, as if nobody had a winning run.
    pub(crate) fn new(rules: Rules, board: &Board) -> Self {
        let facts = Facts::of(board, [Lines::None; 2]);
        Self { rules, facts, runs: Default::default(), last_moves: [None; 2] }
    }

    /// Adds the runs that `scan` finds, until a reason turns up that is `enough`.
    #[inline]
    fn gather(
        &mut self,
        scan: impl FnOnce(&mut Found<'_>) -> ControlFlow<()>,
        enough: impl Fn(Reason) -> bool,
    ) {
        let rules = self.rules;
        let check = |facts: Facts| match facts.decide(rules.first) {
            Err(reason) if enough(reason) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        if check(self.facts).is_continue() {
            let _ = scan(&mut |run| {
                self.add(run);
                check(self.facts)
            });
        }
    }

    /// Adds a whole, winning run that has not been added before.
    pub(crate) fn add(&mut self, run: Run) {
        debug_assert!(run.length >= self.rules.run_length());
        let side = run.player as usize;
        let (lines, runs) = (&mut self.facts.lines[side], &mut self.runs[side]);
        let last_moves = &mut self.last_moves[side];
        match (*lines, self.rules.completing_stones(run)) {
            (Lines::TooLong, _) | (Lines::Apart, Some(_)) => return,
            (_, None) => {
                *lines = Lines::TooLong;
                runs.clear();
            }
            (Lines::None, stones) => (*lines, *last_moves) = (Lines::Joined, stones),
            (Lines::Joined, Some(stones)) => {
                *last_moves = last_moves.and_then(|so_far| so_far.crossing(stones));
                if last_moves.is_none() {
                    *lines = Lines::Apart;
                    keep_conflict(runs, stones, self.rules);
                }
            }
        }
        runs.push(run);
    }

    pub(crate) fn ruling(&self) -> Ruling {
        let [x_runs, o_runs] = &self.runs;
        let mut runs: Vec<Run> = x_runs.iter().chain(o_runs).copied().collect();
        runs.sort_unstable();
        match self.facts.decide(self.rules.first) {
            Ok(Standing::Won(winner)) => {
                let stones = self.last_moves[winner as usize].into_iter();
                Ruling::Won { winner, runs, last_moves: stones.flat_map(Run::points).collect() }
            }
            Ok(Standing::Draw) => Ruling::Draw,
            Ok(Standing::InProgress(next)) => Ruling::InProgress { next },
            Err(reason) => {
                if matches!(reason, Reason::BothWin | Reason::MovedAfterWin) {
                    runs.dedup_by_key(|run| run.player);
                }
                Ruling::Impossible { reason, runs }
            }
        }
    }
}

/// Cuts joined `runs` down to the fewest that have no last move among `stones`: one that misses
/// them outright, or else any two, since two runs cross in one stone only.
fn keep_conflict(runs: &mut ArrayVec<Run, 4>, stones: Run, rules: Rules) {
    let crossing = |run: Run| rules.completing_stones(run)?.crossing(stones);
    match runs.iter().position(|&run| crossing(run).is_none()) {
        Some(index) => {
            runs.swap(0, index);
            runs.truncate(1);
        }
        None => runs.truncate(2),
    }
}
