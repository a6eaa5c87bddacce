//! Orders all boards of a very small game so that the most useful tests come first. This matters
//! when a solution must be started once for every board.
//!
//! Boards that the rules treat alike tend to trigger the same bugs. The boards are therefore
//! divided into equivalence classes in several ways, and one board of each class is moved to the
//! front.

use std::collections::HashSet;
use std::hash::Hash;

use super::rebalance::first_winning_runs;
use super::{Generator, Kind, Request, all_boards};
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::read::case::Case;

impl Generator {
    /// Returns every board of the size and kinds that `request` allows. The list starts with a
    /// varied selection that is likely to expose bugs in a solution. The size must have at most
    /// nine cells.
    pub(crate) fn all_boards_by_priority(&mut self, request: &Request) -> Vec<Case> {
        let (size, rules) = request.size_and_rules();
        let cases = all_boards(size).map(|board| Case::new(board, rules));
        let mut rest: Vec<JudgedCase> =
            cases.filter(|it| request.admits(it)).map(JudgedCase::of).collect();
        self.rng.shuffle(&mut rest);
        // Boards whose numbers of X and O stones cannot occur in a game are tested last. They are
        // the majority, and solutions rarely get them wrong.
        rest.sort_by_key(|it| !it.has_legal_counts());

        let mut selection = Selection { chosen: Vec::new(), rest };
        // Choose one test board for each combination of these properties: its kind, the difference
        // between the stone counts, whether it is full, and whether each player has no, one or
        // several winning runs.
        selection.choose_one_per_class(|it| {
            let run_counts = Player::BOTH.map(|player| it.run_count(player).min(2));
            Some((it.kind, it.case.board.lead().clamp(-2, 3), it.is_full(), run_counts))
        });
        // Among boards with legal stone counts, choose one test board for each combination of a
        // kind and a set of winning runs.
        selection
            .choose_one_per_class(|it| it.has_legal_counts().then(|| (it.kind, it.runs.clone())));
        // Choose test boards in which each row and each column in turn is empty. A faulty solution
        // may take three equal empty cells for a win, or stop there and miss a real win.
        selection.choose_one_per_class(|it| it.is_legal().then(|| (it.kind, it.empty_lines())));
        // Choose a test board for each total number of stones, because solutions use that number to
        // work out whose turn it is.
        selection.choose_one_per_class(|it| {
            it.has_legal_counts().then(|| (it.kind, it.case.board.total()))
        });
        // Choose every drawn board as a test. If a solution wrongly treats some three cells as a
        // line, it will report a win on one of these boards.
        selection.choose_one_per_class(|it| (it.kind == Kind::Draw).then(|| it.case.board.clone()));
        selection.chosen.into_iter().chain(selection.rest).map(|it| it.case).collect()
    }
}

/// The boards chosen so far for the front of the test order, and the remaining boards.
struct Selection {
    chosen: Vec<JudgedCase>,
    rest: Vec<JudgedCase>,
}

impl Selection {
    /// Groups the boards by the key that `class` returns, and moves one board of each group to the
    /// list of chosen tests, unless that list already has one. Boards whose key is `None` are
    /// skipped.
    fn choose_one_per_class<C: Hash + Eq>(&mut self, class: impl Fn(&JudgedCase) -> Option<C>) {
        let mut seen: HashSet<C> = self.chosen.iter().filter_map(&class).collect();
        let is_new = |board: &mut JudgedCase| class(board).is_some_and(|class| seen.insert(class));
        self.chosen.extend(self.rest.extract_if(.., is_new));
    }
}

/// A case together with its kind and winning runs, which are used to classify it.
struct JudgedCase {
    case: Case,
    kind: Kind,
    /// The board's winning runs, sorted so that equal sets of runs compare equal.
    runs: Vec<Run>,
}

impl JudgedCase {
    fn of(case: Case) -> Self {
        let mut runs = first_winning_runs(&case);
        runs.sort_unstable();
        Self { kind: Kind::of(&case.rules.judge(&case.board)), runs, case }
    }

    fn is_legal(&self) -> bool {
        !matches!(self.kind, Kind::Impossible(_))
    }

    fn has_legal_counts(&self) -> bool {
        matches!(self.case.board.lead(), 0 | 1)
    }

    fn is_full(&self) -> bool {
        self.case.board.total() == self.case.board.size().cells()
    }

    fn run_count(&self, player: Player) -> usize {
        self.runs.iter().filter(|run| run.player == player).count()
    }

    /// Returns the numbers of the first empty row and the first empty column, where they exist.
    fn empty_lines(&self) -> [Option<usize>; 2] {
        let board = &self.case.board;
        let size = board.size();
        let is_empty = |row, col| board.get(Point::new(row, col)).is_none();
        [
            (1..=size.rows()).find(|&row| (1..=size.cols()).all(|col| is_empty(row, col))),
            (1..=size.cols()).find(|&col| (1..=size.rows()).all(|row| is_empty(row, col))),
        ]
    }
}
