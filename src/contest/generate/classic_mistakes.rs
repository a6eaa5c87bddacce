//! Generates one board for each classic mistake in solutions, so that even a short test file
//! catches these mistakes without relying on luck.

use super::rebalance::first_winning_runs;
use super::{Generator, Kind, Request};
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player::{self, O, X};
use crate::grid::run::Run;
use crate::judge::rules::Rules;
use crate::judge::ruling::Reason::{BothWin, MovedAfterWin, NoCommonMove, RunTooLong, TooMany};
use crate::read::case::Case;
use Kind::{Draw, Impossible, InProgress, Won};

/// Describes a test board that exposes one mistake in a solution. The board must have the given
/// kind, and must satisfy the given predicate.
type Requirement = (Kind, fn(&Candidate<'_>) -> bool);

/// Describes one test board for each classic mistake in solutions, with the most common mistakes
/// first.
const CLASSIC_MISTAKES: &[Requirement] = &[
    // These boards catch mistakes about the stone counts and about who moved last.
    (Impossible(MovedAfterWin), |it| it.board.lead() == 0),
    (Impossible(MovedAfterWin), |it| it.board.lead() == 1),
    (Impossible(BothWin), |it| it.board.lead() == 0 && it.runs.len() == 2),
    (Impossible(BothWin), |it| it.board.lead() == 1 && it.runs.len() == 2),
    (Impossible(TooMany(X)), |it| it.board.lead() == 2 && it.runs.is_empty()),
    (Impossible(TooMany(O)), |it| it.board.lead() == -1 && it.runs.is_empty()),
    // These boards catch mistakes about full and nearly full boards.
    (Won(X), |it| it.empty_cells() == 0 && it.m > 1),
    (Won(O), |it| it.empty_cells() == 0),
    (Draw, |_| true),
    (InProgress, |it| it.empty_cells() == 1 && it.m > 2),
    // These boards catch mistakes in deciding whether one move can have completed all winning runs.
    (Impossible(RunTooLong), |it| it.has_single_run_of(2 * it.m)),
    (Won(X), |it| it.m > 1 && it.has_single_run_of(2 * it.m - 1)),
    (Impossible(NoCommonMove), |it| it.runs.len() == 2 && !share_a_stone(it.runs.iter().copied())),
    (Impossible(NoCommonMove), |it| it.runs.len() == 2 && share_a_stone(it.runs.iter().copied())),
    (Impossible(NoCommonMove), |it| it.each_pair_shares_a_last_move()),
    (Won(O), |it| it.runs.len() == 2),
    (Won(X), |it| it.runs.len() == 4 && it.m > 2),
    (Won(X), |it| it.m == 1 && it.empty_cells() > 0),
    // These boards catch solutions whose search for a line misses a direction or stops short of an
    // edge.
    (Won(X), |it| {
        it.single_exact_run(Direction::Diagonal).is_some_and(|run| run.to() == it.bottom_right())
    }),
    (Won(O), |it| {
        it.single_exact_run(Direction::Diagonal).is_some_and(|run| run.from.row > run.from.col)
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Diagonal).is_some_and(|run| run.from.row < run.from.col)
    }),
    (Won(O), |it| {
        it.single_exact_run(Direction::Antidiagonal)
            .is_some_and(|run| run.to().col == 1 && run.to().row < it.bottom_right().row)
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Antidiagonal)
            .is_some_and(|run| run.from.col == it.bottom_right().col && run.from.row > 1)
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Diagonal).is_some_and(|run| run.from == Point::new(1, 1))
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Antidiagonal)
            .is_some_and(|run| run.to() == Point::new(it.bottom_right().row, 1))
    }),
    (Won(O), |it| {
        it.single_exact_run(Direction::Antidiagonal)
            .is_some_and(|run| run.from == Point::new(1, it.bottom_right().col))
    }),
    (Won(O), |it| {
        it.single_exact_run(Direction::Row).is_some_and(|run| run.to() == it.bottom_right())
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Column).is_some_and(|run| run.to() == it.bottom_right())
    }),
    (Won(X), |it| {
        it.single_exact_run(Direction::Row).is_some_and(|run| run.from == Point::new(1, 1))
    }),
    (Won(O), |it| {
        it.single_exact_run(Direction::Column).is_some_and(|run| run.from == Point::new(1, 1))
    }),
    // These boards have no win. They catch solutions whose search for a line wraps around an edge
    // or skips over an empty cell.
    (InProgress, |it| it.has_line_in_flat_array(1)),
    (InProgress, |it| it.has_line_in_flat_array(it.board.size().cols() + 1)),
    (InProgress, |it| it.has_broken_row()),
];

/// The maximum number of random boards to try in the search for one that exposes a given mistake in
/// solutions. Even for the rarest mistake, about one board in 100 does.
const MAX_BOARDS: usize = 4000;
/// The search for a board that exposes a given mistake stops after generating about this many cells
/// in total, so it tries fewer boards when they are large.
const MAX_CELLS: usize = 400_000;

impl Generator {
    /// Returns one test case for each classic mistake in solutions, with the small boards first. A
    /// mistake is left out if no board of the sizes and kinds in `request` is found to expose it.
    pub fn classic_mistake_cases(&mut self, request: &Request) -> Vec<Case> {
        [self.small_mistake_cases(request), self.large_mistake_cases(request)].concat()
    }

    fn small_mistake_cases(&mut self, request: &Request) -> Vec<Case> {
        let least = request
            .win_length
            .map_or(1, Rules::capped_win_length)
            .max(*request.sizes.sides().start());
        let Some(small) = request.narrowed_to(least..=(2 * least).max(7)) else {
            return Vec::new();
        };
        CLASSIC_MISTAKES
            .iter()
            .filter_map(|&requirement| self.find_case(&small, requirement))
            .collect()
    }

    /// Returns cases that expose mistakes which only show on large boards, such as an array that is
    /// too short or a counter that overflows.
    fn large_mistake_cases(&mut self, request: &Request) -> Vec<Case> {
        let mut cases = Vec::new();
        let lead_overflows: Requirement = (Impossible(TooMany(X)), |it| it.board.lead() == 256);
        cases.extend(
            request.narrowed_to(17..=20).and_then(|it| self.find_case(&it, lead_overflows)),
        );
        // On a full board of 363×363 or more, each player has too many stones for a 16-bit counter.
        if let Some(wide) = request.narrowed_to(363..=370).filter(|it| it.kinds.contains(&Draw)) {
            let games = std::iter::repeat_with(|| wide.pick_size_and_rules(&mut self.rng)).take(20);
            if let Some((size, rules)) = games.flatten().find(|(_, it)| it.capped_win_length() > 2)
            {
                cases.extend(self.board(Draw, size, rules).map(|board| Case::new(board, rules)));
            }
        }
        let size = request.sizes.largest();
        let side = size.rows().min(size.cols());
        let rules = request.win_length.unwrap_or(Rules::of_length(side));
        if rules.capped_win_length() <= side {
            let board = self.board_with_one_run(
                size,
                rules,
                Direction::Diagonal,
                rules.capped_win_length(),
            );
            let case = Case::new(board, rules.with_first(request.first));
            cases.extend(request.admits(&case).then_some(case));
        }
        cases
    }

    /// Generates random boards of `kind` until one satisfies `predicate`. Returns `None` if
    /// `request` excludes the kind or the attempts run out.
    fn find_case(&mut self, request: &Request, (kind, predicate): Requirement) -> Option<Case> {
        let attempts = (MAX_CELLS / request.sizes.largest().cells()).min(MAX_BOARDS);
        (0..attempts).filter(|_| request.kinds.contains(&kind)).find_map(|_| {
            let (size, rules) = request.pick_size_and_rules(&mut self.rng)?;
            let case = Case::new(self.board(kind, size, rules)?, rules);
            let runs = first_winning_runs(&case);
            let candidate =
                Candidate { board: &case.board, rules, m: rules.capped_win_length(), runs };
            predicate(&candidate).then_some(case)
        })
    }
}

/// A generated board with its rules and winning runs, which is tested for whether it exposes a
/// classic mistake.
struct Candidate<'a> {
    board: &'a Board,
    rules: Rules,
    m: usize,
    runs: Vec<Run>,
}

impl Candidate<'_> {
    fn empty_cells(&self) -> usize {
        self.board.size().cells() - self.board.total()
    }

    fn bottom_right(&self) -> Point {
        Point::new(self.board.size().rows(), self.board.size().cols())
    }

    fn has_single_run_of(&self, length: usize) -> bool {
        matches!(self.runs[..], [run] if run.length == length)
    }

    /// Returns the board's only winning run, if that run lies along `direction` and has exactly m
    /// stones. Returns `None` if the board has no such run, has several winning runs, or m is 1.
    fn single_exact_run(&self, direction: Direction) -> Option<Run> {
        let run = self.runs.first().copied();
        run.filter(|run| run.direction == direction && self.m > 1 && self.has_single_run_of(self.m))
    }

    /// Returns whether each pair of winning runs could have been completed by a single move. Runs
    /// of 2m or more stones are ignored, because no single move can complete them.
    fn each_pair_shares_a_last_move(&self) -> bool {
        let last_moves = || self.runs.iter().filter_map(|&run| self.rules.completing_stones(run));
        last_moves().all(|one| last_moves().all(|other| share_a_stone([one, other].into_iter())))
    }

    /// Returns whether m stones of one player lie `step` cells apart when the board is viewed as a
    /// flat row-major array.
    fn has_line_in_flat_array(&self, step: usize) -> bool {
        let cols = self.board.size().cols();
        let stone = |cell: usize| self.board.get(Point::new(cell / cols + 1, cell % cols + 1));
        let starts_line = |cell| (1..self.m).all(|n| stone(cell + n * step) == stone(cell));
        (0..self.board.size().cells()).any(|cell| stone(cell).is_some() && starts_line(cell))
    }

    /// Returns whether m + 1 consecutive cells of some row hold m stones of one player and no stone
    /// of the other.
    fn has_broken_row(&self) -> bool {
        let is_broken = |player: Player, from: Point| {
            let cells = (0..=self.m).map(|n| from.step(Direction::Row, n as isize));
            let stones = cells.filter_map(|point| self.board.get(point));
            stones.eq(std::iter::repeat_n(player, self.m))
        };
        Player::BOTH.iter().any(|&it| self.board.stones(it).any(|from| is_broken(it, from)))
    }
}

/// Returns whether some stone belongs to all of `runs`.
fn share_a_stone(mut runs: impl Iterator<Item = Run> + Clone) -> bool {
    runs.next().is_some_and(|first| {
        first.points().any(|point| runs.clone().all(|run| run.contains(point)))
    })
}
