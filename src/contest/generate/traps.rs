//! One board for each classic mistake, so that a short file need not be lucky to catch it.

use super::rework::first_runs;
use super::{Generator, Kind, Request};
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player::{self, O, X};
use crate::grid::run::Run;
use crate::judge::rules::Rules;
use crate::judge::ruling::Reason::{BothWin, MovedAfterWin, NoCommonMove, RunTooLong, TooMany};
use crate::read::case::Case;
use Kind::{Draw, Impossible, InProgress, Won};

/// A kind of board, and what else must hold of it.
type Trap = (Kind, fn(&Sight<'_>) -> bool);

/// The most common mistakes come first.
const TRAPS: &[Trap] = &[
    // The counts, and whose move it was.
    (Impossible(MovedAfterWin), |it| it.board.lead() == 0),
    (Impossible(MovedAfterWin), |it| it.board.lead() == 1),
    (Impossible(BothWin), |it| it.board.lead() == 0 && it.runs.len() == 2),
    (Impossible(BothWin), |it| it.board.lead() == 1 && it.runs.len() == 2),
    (Impossible(TooMany(X)), |it| it.board.lead() == 2 && it.runs.is_empty()),
    (Impossible(TooMany(O)), |it| it.board.lead() == -1 && it.runs.is_empty()),
    // A full board.
    (Won(X), |it| it.free() == 0 && it.m > 1),
    (Won(O), |it| it.free() == 0),
    (Draw, |_| true),
    (InProgress, |it| it.free() == 1 && it.m > 2),
    // Which move can have come last.
    (Impossible(RunTooLong), |it| it.is_lone(2 * it.m)),
    (Won(X), |it| it.m > 1 && it.is_lone(2 * it.m - 1)),
    (Impossible(NoCommonMove), |it| it.runs.len() == 2 && !meet(it.runs.iter().copied())),
    (Impossible(NoCommonMove), |it| it.runs.len() == 2 && meet(it.runs.iter().copied())),
    (Impossible(NoCommonMove), |it| it.last_moves_meet_in_pairs()),
    (Won(O), |it| it.runs.len() == 2),
    (Won(X), |it| it.runs.len() == 4 && it.m > 2),
    (Won(X), |it| it.m == 1 && it.free() > 0),
    // Each direction, and each edge.
    (Won(X), |it| it.lone(Direction::Diagonal).is_some_and(|run| run.to() == it.corner())),
    (Won(O), |it| it.lone(Direction::Diagonal).is_some_and(|run| run.from.row > run.from.col)),
    (Won(X), |it| it.lone(Direction::Diagonal).is_some_and(|run| run.from.row < run.from.col)),
    (Won(O), |it| {
        it.lone(Direction::Antidiagonal)
            .is_some_and(|run| run.to().col == 1 && run.to().row < it.corner().row)
    }),
    (Won(X), |it| {
        it.lone(Direction::Antidiagonal)
            .is_some_and(|run| run.from.col == it.corner().col && run.from.row > 1)
    }),
    (Won(X), |it| it.lone(Direction::Diagonal).is_some_and(|run| run.from == Point::new(1, 1))),
    (Won(X), |it| {
        it.lone(Direction::Antidiagonal)
            .is_some_and(|run| run.to() == Point::new(it.corner().row, 1))
    }),
    (Won(O), |it| {
        it.lone(Direction::Antidiagonal)
            .is_some_and(|run| run.from == Point::new(1, it.corner().col))
    }),
    (Won(O), |it| it.lone(Direction::Row).is_some_and(|run| run.to() == it.corner())),
    (Won(X), |it| it.lone(Direction::Column).is_some_and(|run| run.to() == it.corner())),
    (Won(X), |it| it.lone(Direction::Row).is_some_and(|run| run.from == Point::new(1, 1))),
    (Won(O), |it| it.lone(Direction::Column).is_some_and(|run| run.from == Point::new(1, 1))),
    // Lines that are none.
    (InProgress, |it| it.has_line_in_flat_array(1)),
    (InProgress, |it| it.has_line_in_flat_array(it.board.size().cols() + 1)),
    (InProgress, |it| it.has_broken_row()),
];

/// The search for one trap ends after so many boards or cells. The rarest is one board in about 100.
const MAX_BOARDS: usize = 4000;
const MAX_CELLS: usize = 400_000;

impl Generator {
    /// The traps that fit `request`, the small ones first.
    pub fn traps(&mut self, request: &Request) -> Vec<Case> {
        [self.small_traps(request), self.large_traps(request)].concat()
    }

    fn small_traps(&mut self, request: &Request) -> Vec<Case> {
        let least =
            request.win_length.map_or(1, Rules::run_length).max(*request.sizes.sides().start());
        let Some(small) = request.within(least..=(2 * least).max(7)) else { return Vec::new() };
        TRAPS.iter().filter_map(|&trap| self.find(&small, trap)).collect()
    }

    /// For mistakes of size: an array, a count or a length that is too small.
    fn large_traps(&mut self, request: &Request) -> Vec<Case> {
        let mut cases = Vec::new();
        let lead_overflows: Trap = (Impossible(TooMany(X)), |it| it.board.lead() == 256);
        cases.extend(request.within(17..=20).and_then(|it| self.find(&it, lead_overflows)));
        // From this side on, half of the cells overflow 16 bits.
        if let Some(wide) = request.within(363..=370).filter(|it| it.kinds.contains(&Draw)) {
            let games = std::iter::repeat_with(|| wide.pick_game(&mut self.dice)).take(20);
            if let Some((size, rules)) = games.flatten().find(|(_, it)| it.run_length() > 2) {
                cases.extend(self.board(Draw, size, rules).map(|board| Case::new(board, rules)));
            }
        }
        let size = request.sizes.largest();
        let side = size.rows().min(size.cols());
        let rules = request.win_length.unwrap_or(Rules::of_length(side));
        if rules.run_length() <= side {
            let board = self.lone_run(size, rules, Direction::Diagonal, rules.run_length());
            let case = Case::new(board, rules.with_first(request.first));
            cases.extend(request.admits(&case).then_some(case));
        }
        cases
    }

    fn find(&mut self, request: &Request, (kind, holds): Trap) -> Option<Case> {
        let attempts = (MAX_CELLS / request.sizes.largest().cells()).min(MAX_BOARDS);
        (0..attempts).filter(|_| request.kinds.contains(&kind)).find_map(|_| {
            let (size, rules) = request.pick_game(&mut self.dice)?;
            let case = Case::new(self.board(kind, size, rules)?, rules);
            let (board, m) = (&case.board, rules.run_length());
            holds(&Sight { board, rules, m, runs: first_runs(&case) }).then_some(case)
        })
    }
}

/// What a trap may ask about.
struct Sight<'a> {
    board: &'a Board,
    rules: Rules,
    m: usize,
    runs: Vec<Run>,
}

impl Sight<'_> {
    fn free(&self) -> usize {
        self.board.size().cells() - self.board.total()
    }

    fn corner(&self) -> Point {
        Point::new(self.board.size().rows(), self.board.size().cols())
    }

    fn is_lone(&self, length: usize) -> bool {
        matches!(self.runs[..], [run] if run.length == length)
    }

    /// The only run, if it goes that way and has no stone to spare.
    fn lone(&self, direction: Direction) -> Option<Run> {
        let run = self.runs.first().copied();
        run.filter(|run| run.direction == direction && self.m > 1 && self.is_lone(self.m))
    }

    fn last_moves_meet_in_pairs(&self) -> bool {
        let last_moves = || self.runs.iter().filter_map(|&run| self.rules.completing_stones(run));
        last_moves().all(|one| last_moves().all(|other| meet([one, other].into_iter())))
    }

    /// Whether m stones lie `step` apart when each row runs on into the next.
    fn has_line_in_flat_array(&self, step: usize) -> bool {
        let cols = self.board.size().cols();
        let stone = |cell: usize| self.board.get(Point::new(cell / cols + 1, cell % cols + 1));
        let starts_line = |cell| (1..self.m).all(|n| stone(cell + n * step) == stone(cell));
        (0..self.board.size().cells()).any(|cell| stone(cell).is_some() && starts_line(cell))
    }

    /// Whether a row has m of one side's stones, and between them only a free point.
    fn has_broken_row(&self) -> bool {
        let is_broken = |player: Player, from: Point| {
            let cells = (0..=self.m).map(|n| from.step(Direction::Row, n as isize));
            let stones = cells.filter_map(|point| self.board.get(point));
            stones.eq(std::iter::repeat_n(player, self.m))
        };
        Player::BOTH.iter().any(|&it| self.board.stones(it).any(|from| is_broken(it, from)))
    }
}

/// Whether one stone lies in all of `runs`.
fn meet(mut runs: impl Iterator<Item = Run> + Clone) -> bool {
    runs.next().is_some_and(|first| {
        first.points().any(|point| runs.clone().all(|run| run.contains(point)))
    })
}
