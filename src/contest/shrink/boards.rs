//! Shrinks a failing input that consists of boards.

use std::ops::ControlFlow;

use super::halving_sizes;
use crate::contest::generate::Request;
use crate::contest::generate::rebalance::{reduced_to_runs, with_lead};
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;
use crate::read::case::Case;

/// On boards up to this side, running the solution is so cheap that the shrinker tries removing
/// every combination of one row and one column.
const SMALL_SIDE: usize = 8;

/// Shrinks a failing input by removing cases, then reducing sizes and win lengths, then removing
/// stones, and repeats until nothing changes. Every changed case has a size, win length and kind
/// that `request` allows. Shrinking never makes a win length exceed its board's side.
pub(super) fn shrink(
    cases: Vec<Case>,
    request: &Request,
    fails: impl FnMut(&[Case]) -> ControlFlow<(), bool>,
) -> Vec<Case> {
    let mut shrinker = Shrinker { cases, request, fails, changes: 0 };
    let _ = shrinker.run();
    shrinker.cases
}

struct Shrinker<'a, F> {
    /// The smallest input found so far on which the solution fails.
    cases: Vec<Case>,
    request: &'a Request,
    fails: F,
    /// How many smaller inputs have been accepted so far.
    changes: usize,
}

impl<F: FnMut(&[Case]) -> ControlFlow<(), bool>> Shrinker<'_, F> {
    fn run(&mut self) -> ControlFlow<()> {
        loop {
            let before = self.changes;
            self.drop_cases()?;
            for index in 0..self.cases.len() {
                let case = &self.cases[index];
                let reduced =
                    Some(reduced_to_runs(case)).filter(|it| it.board.total() < case.board.total());
                self.replace_with_first_failing(index, reduced)?;
                while self
                    .replace_with_first_failing(index, smaller_boards(self.cases[index].clone()))?
                {
                }
                self.drop_stones(index)?;
            }
            if self.changes == before {
                return ControlFlow::Continue(());
            }
        }
    }

    /// Tests `cases`, and adopts them as the smallest input if the solution still fails. Returns
    /// whether it failed.
    fn keep_if_failing(&mut self, cases: Vec<Case>) -> ControlFlow<(), bool> {
        let failed = (self.fails)(&cases)?;
        if failed {
            self.cases = cases;
            self.changes += 1;
        }
        ControlFlow::Continue(failed)
    }

    /// Replaces the case at `index` with the first of `candidates` on which the solution still
    /// fails. Returns whether there was one.
    fn replace_with_first_failing(
        &mut self,
        index: usize,
        candidates: impl IntoIterator<Item = Case>,
    ) -> ControlFlow<(), bool> {
        let request = self.request;
        for candidate in candidates.into_iter().filter(|case| request.admits(case)) {
            let mut cases = self.cases.clone();
            cases[index] = candidate;
            if self.keep_if_failing(cases)? {
                return ControlFlow::Continue(true);
            }
        }
        ControlFlow::Continue(false)
    }

    /// Tries to remove blocks of cases, largest blocks first. It works backwards, because later
    /// cases are the least likely to matter to the failure.
    fn drop_cases(&mut self) -> ControlFlow<()> {
        for block in halving_sizes(self.cases.len().div_ceil(2)) {
            let mut end = self.cases.len();
            while end > 0 {
                let start = end.saturating_sub(block);
                if end - start < self.cases.len() {
                    self.keep_if_failing([&self.cases[..start], &self.cases[end..]].concat())?;
                }
                end = start;
            }
        }
        ControlFlow::Continue(())
    }

    /// Tries to remove groups of stones from the case at `index`, largest groups first, and keeps
    /// each removal after which the solution still fails. It first tries to remove X and O stones
    /// together, which tends to keep the stone counts legal, and then stones of one colour.
    fn drop_stones(&mut self, index: usize) -> ControlFlow<()> {
        let larger_count =
            |case: &Case| case.board.count(Player::X).max(case.board.count(Player::O));
        for block in halving_sizes(larger_count(&self.cases[index])) {
            let mut start = 0;
            while start < larger_count(&self.cases[index]) {
                let case = self.cases[index].clone();
                let [x, o] = Player::BOTH.map(|player| {
                    case.board.stones(player).skip(start).take(block).collect::<Vec<_>>()
                });
                let choices =
                    [[&x[..], &o].concat(), x, o].into_iter().filter(|stones| !stones.is_empty());
                if !self.replace_with_first_failing(
                    index,
                    choices.map(|stones| without(&case, &stones)),
                )? {
                    start += block;
                }
            }
        }
        while self.replace_with_first_failing(index, without_pairs(self.cases[index].clone()))? {}
        ControlFlow::Continue(())
    }
}

fn without(case: &Case, stones: &[Point]) -> Case {
    let mut smaller = case.clone();
    stones.iter().for_each(|&stone| smaller.board.put(stone, None));
    smaller
}

/// Returns a copy of `case` for each way of removing one X and one O, or nothing if there are too
/// many pairs to try.
fn without_pairs(case: Case) -> Vec<Case> {
    const MAX_PAIRS: usize = 200;
    if case.board.count(Player::X).saturating_mul(case.board.count(Player::O)) > MAX_PAIRS {
        return Vec::new();
    }
    let pairs = case
        .board
        .stones(Player::X)
        .flat_map(|x| case.board.stones(Player::O).map(move |o| [x, o]));
    pairs.map(|pair| without(&case, &pair)).collect()
}

/// Returns smaller variants of `case` for the shrinker to try. The first variants lack some
/// adjacent rows and equally many adjacent columns, with the largest removals first. The remaining
/// variants keep the board and have a shorter win length.
fn smaller_boards(case: Case) -> impl Iterator<Item = Case> {
    let size = case.board.size();
    let m = case.rules.capped_win_length();
    let side = size.rows().min(size.cols());
    let mut cuts = Vec::new();
    for width in halving_sizes(side / 2) {
        let rest = side - width;
        let offsets: Vec<usize> =
            if width == 1 && side <= SMALL_SIDE { (0..=rest).collect() } else { vec![rest, 0] };
        // Removing `width` rows and columns shortens any run that crosses them, so smaller win
        // lengths are tried as well. Reducing m by `width` keeps such a run winning. Reducing m by
        // half of `width` preserves a run that is about twice the win length, which is where
        // `run-too-long` begins.
        let mut lengths = vec![m, m.saturating_sub(width / 2), m.saturating_sub(width)];
        lengths.retain(|&length| length <= rest);
        lengths.dedup();
        for win_length in lengths {
            for &rows_before in &offsets {
                for &cols_before in &offsets {
                    cuts.push(Cut { width, rows_before, cols_before, win_length });
                }
            }
        }
    }
    for reduction in halving_sizes(m / 2) {
        cuts.push(Cut { width: 0, rows_before: 0, cols_before: 0, win_length: m - reduction });
    }
    let lead = case.board.lead();
    let cut_cases = cuts.into_iter().filter_map(move |cut| cut.apply(&case));
    // Removing rows and columns may leave one player with too many stones, and such a board rarely
    // triggers the solution's bug. So if the difference between the stone counts has changed, a
    // copy of the board with that difference restored is tried first.
    cut_cases.flat_map(move |case| {
        let rebalanced = (case.board.lead() != lead).then(|| with_lead(&case, lead));
        let also_try_unbalanced = rebalanced.is_none() || side <= SMALL_SIDE;
        rebalanced.into_iter().chain(also_try_unbalanced.then_some(case))
    })
}

/// The removal of `width` adjacent rows and `width` adjacent columns from a board.
struct Cut {
    width: usize,
    rows_before: usize,
    cols_before: usize,
    /// The win length that the case has after rows and columns have been removed from its board.
    win_length: usize,
}

impl Cut {
    /// Returns a copy of `case` without the chosen rows and columns and with the new win length, or
    /// `None` if the resulting size or win length would be invalid.
    fn apply(&self, case: &Case) -> Option<Case> {
        let rules = Rules::new(self.win_length as u64).ok()?;
        let old_size = case.board.size();
        let size = Size::new(old_size.rows() - self.width, old_size.cols() - self.width).ok()?;
        let old_line =
            |line: usize, before: usize| if line > before { line + self.width } else { line };
        let board = Board::from_fn(size, |point| {
            let row = old_line(point.row, self.rows_before);
            let col = old_line(point.col, self.cols_before);
            case.board.get(Point::new(row, col))
        });
        Some(Case::new(board, rules))
    }
}
