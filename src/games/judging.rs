//! The methods of `Variant` that judge a board. Each dispatches to the module that knows the
//! variant's game.

use super::as_is;
use super::judgment::{Judgment, Move};
use super::morris::STONES_PER_PLAYER;
use super::move_order::{self, SearchResult};
use super::placing;
use super::renju;
use super::rule::Rule;
use super::steps::{MAX_CELLS, Steps, Unsettled};
use super::variant::{Target, Variant};
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Turn;
use crate::judge::ruling::{Reason, Ruling};

impl Variant {
    /// Judges a board, and returns the verdict with its evidence. A board of the wrong size is
    /// impossible, with [`Reason::WrongSize`]. A box must be given as one flat board, with its
    /// layers [one below the other](crate::Sides::stacked).
    ///
    /// Under gravity, standard, caro and Renju, judging searches for an order of the moves, in
    /// bounded memory but with no time limit. For untrusted boards, use [`Self::try_judge`].
    pub fn judge(&self, board: &Board) -> Judgment {
        match self.needs_search(board) {
            true => self.search_without_limit(board).judgment,
            false => self.judge_without_search(board),
        }
    }

    /// Judges a board like [`Self::judge`], but limits the search for a move order to a number of
    /// steps that takes a second or two. The search is deterministic, so if this method succeeds,
    /// [`Self::moves`] and [`Position::from_board`](crate::Position::from_board) are just as fast
    /// on the same board.
    ///
    /// ```
    /// use inarow::{Rule, VariantOptions, Verdict};
    ///
    /// let mut options = VariantOptions::default();
    /// (options.rule, options.sides) = (Some(Rule::Gravity), Some("3x4".parse()?));
    /// let game = options.variant()?;
    /// assert_eq!(game.try_judge(&"..../.O../.X..".parse()?)?.verdict(), Verdict::InProgress);
    /// // X starts, so it cannot have landed on the only O.
    /// assert_eq!(game.try_judge(&"..../.X../.O..".parse()?)?.verdict(), Verdict::Error);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the board needs a search for a move order, and either has more than 2,500 cells or
    /// takes more than ten million steps.
    #[inline]
    pub fn try_judge(&self, board: &Board) -> Result<Judgment, Unsettled> {
        if !self.needs_search(board) {
            return Ok(self.judge_without_search(board));
        }
        if board.size().cells() > MAX_CELLS {
            return Err(Unsettled::TooBig(self.rule(), board.size().cells()));
        }
        let steps = &mut Steps::limited();
        Ok(move_order::judge(board, self.winning_runs(), self.rules().first(), steps)?.judgment)
    }

    fn needs_search(&self, board: &Board) -> bool {
        self.rule().depends_on_move_order()
            && !self.is_as_is()
            && board.size() == self.sides().stacked()
    }

    fn search_without_limit(&self, board: &Board) -> SearchResult {
        move_order::judge(board, self.winning_runs(), self.rules().first(), &mut Steps::unlimited())
            .expect("2^64 steps take centuries")
    }

    /// Judges a board that needs no search for a move order.
    fn judge_without_search(&self, board: &Board) -> Judgment {
        let first = self.rules().first();
        match (&self.target, self.rule()) {
            _ if board.size() != self.sides().stacked() => {
                Ruling::Impossible { reason: Reason::WrongSize, runs: Vec::new() }.into()
            }
            _ if self.is_as_is() => self.judge_as_is(board),
            (_, Rule::Morris(morris)) => morris.judge(first, board),
            (Target::Run, _) => self.rules().judge(board).into(),
            (Target::Line(goals), _) => {
                placing::judge(goals, Some(self.rules().capped_win_length()), first, board)
            }
            (Target::Shape(goals_and_shape), _) => {
                placing::judge(&goals_and_shape.0, None, first, board)
            }
        }
    }

    fn judge_as_is(&self, board: &Board) -> Judgment {
        let first = self.rules().first();
        match (&self.target, self.rule()) {
            (_, Rule::Morris(_)) => {
                // Once all six morris stones are placed, each player always has three, so the board
                // does not tell whose turn it is.
                let first =
                    if board.total() >= 2 * STONES_PER_PLAYER { Turn::Either } else { first };
                as_is::judge_goals(board, &self.goals(), first)
            }
            (Target::Run, _) => as_is::judge_runs(board, self.winning_runs(), first),
            (Target::Line(goals), _) => as_is::judge_goals(board, goals, first),
            (Target::Shape(goals_and_shape), _) => {
                as_is::judge_goals(board, &goals_and_shape.0, first)
            }
        }
    }

    /// Returns the moves of one game that reaches `board`. Returns `None` if no game does, or if
    /// the variant judges boards [as is](Self::as_is). Like [`Self::judge`], this may search with
    /// no time limit.
    pub fn moves<'a>(&self, board: &'a Board) -> Option<impl Iterator<Item = Move> + use<'a>> {
        // At most one of these two variables is filled. Where stones can be placed in any order,
        // `in_any_order` generates the moves lazily, because a board may have a billion stones. For
        // the other games, the moves are collected in `listed`.
        let mut in_any_order = None;
        let mut listed = Vec::new();
        if self.needs_search(board) {
            listed
                .extend(self.search_without_limit(board).moves(board)?.into_iter().map(Move::from));
        } else {
            match (self.judge(board).ruling, self.moving()) {
                (Ruling::Impossible { .. }, _) => return None,
                _ if self.is_as_is() => return None,
                (_, Some(morris)) => listed = morris.moves_reaching(self.rules().first(), board)?,
                (ruling, None) => in_any_order = self.rules().moves_for_ruling(board, &ruling),
            }
        }
        Some(in_any_order.into_iter().flatten().map(Move::from).chain(listed))
    }

    /// Returns the empty points that Renju forbids to the player who started, in reading order,
    /// whoever is to move. The list is empty under any other rule, and if `ruling` says that the
    /// game is not in progress.
    ///
    /// # Errors
    ///
    /// Fails if finding the forbidden points takes more than ten million steps.
    pub fn forbidden_points(
        &self,
        board: &Board,
        ruling: &Ruling,
    ) -> Result<Vec<Point>, Unsettled> {
        if !self.rule().has_fouls() || !matches!(ruling, Ruling::InProgress { .. }) {
            return Ok(Vec::new());
        }
        renju::forbidden_points(board, self.starter_of(board, ruling), &mut Steps::limited())
    }
}
