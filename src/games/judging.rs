//! Hands a board to the judge that its variant calls for.

use super::as_is;
use super::judgment::{Judgment, Move};
use super::morris::STONES;
use super::move_order::{self, Finding};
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
    /// Judges a board, and gives the evidence. One whose size is not the variant's
    /// [stacked size](crate::Sides::stacked) is impossible, for [`Reason::WrongSize`].
    ///
    /// Under gravity, standard, caro and Renju this searches for an order of the moves, in bounded
    /// memory but with no limit on its time. For boards from outside, use [`Self::try_judge`].
    pub fn judge(&self, board: &Board) -> Judgment {
        match self.needs_search(board) {
            true => self.search_to_the_end(board).judgment,
            false => self.judge_at_sight(board),
        }
    }

    /// As [`Self::judge`], but any search is limited to a second or two. The search is the same each
    /// time, so a board that this settles is just as quick in [`Self::moves`] and
    /// [`Position::from_board`](crate::Position::from_board).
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
    /// If the board needs a search, and has over 2,500 cells or is not settled within the limit.
    #[inline]
    pub fn try_judge(&self, board: &Board) -> Result<Judgment, Unsettled> {
        if !self.needs_search(board) {
            return Ok(self.judge_at_sight(board));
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

    fn search_to_the_end(&self, board: &Board) -> Finding {
        move_order::judge(board, self.winning_runs(), self.rules().first(), &mut Steps::unlimited())
            .expect("2^64 steps take centuries")
    }

    /// Judges a board that needs no search.
    fn judge_at_sight(&self, board: &Board) -> Judgment {
        let first = self.rules().first();
        match (&self.target, self.rule()) {
            _ if board.size() != self.sides().stacked() => {
                Ruling::Impossible { reason: Reason::WrongSize, runs: Vec::new() }.into()
            }
            _ if self.is_as_is() => self.judge_as_is(board),
            (_, Rule::Morris(morris)) => morris.judge(first, board),
            (Target::Run, _) => self.rules().judge(board).into(),
            (Target::Line(goals), _) => {
                placing::judge(goals, Some(self.rules().run_length()), first, board)
            }
            (Target::Shape(shaped), _) => placing::judge(&shaped.0, None, first, board),
        }
    }

    fn judge_as_is(&self, board: &Board) -> Judgment {
        let first = self.rules().first();
        match (&self.target, self.rule()) {
            (_, Rule::Morris(_)) => {
                // Once stones move, level counts do not tell whose turn it is.
                let first = if board.total() >= 2 * STONES { Turn::Either } else { first };
                as_is::judge_goals(board, &self.goals(), first)
            }
            (Target::Run, _) => as_is::judge_runs(board, self.winning_runs(), first),
            (Target::Line(goals), _) => as_is::judge_goals(board, goals, first),
            (Target::Shape(shaped), _) => as_is::judge_goals(board, &shaped.0, first),
        }
    }

    /// The moves of one game that reaches `board`. There are none if it is impossible, or is taken
    /// [as it is](Self::as_is). This searches as [`Self::judge`] does.
    pub fn moves<'a>(&self, board: &'a Board) -> Option<impl Iterator<Item = Move> + use<'a>> {
        // Where any order will do, the moves are not listed first: a board may have a billion.
        let (mut in_any_order, mut listed) = (None, Vec::new());
        if self.needs_search(board) {
            listed.extend(self.search_to_the_end(board).moves(board)?.into_iter().map(Move::from));
        } else {
            match (self.judge(board).ruling, self.moving()) {
                (Ruling::Impossible { .. }, _) => return None,
                _ if self.is_as_is() => return None,
                (_, Some(morris)) => listed = morris.witness(self.rules().first(), board)?,
                (ruling, None) => in_any_order = self.rules().moves_to(board, &ruling),
            }
        }
        Some(in_any_order.into_iter().flatten().map(Move::from).chain(listed))
    }

    /// The free points that Renju forbids to the side that starts, in reading order, whoever is to move.
    /// There are none under another rule, or if the board's `ruling` is not that of a game in progress.
    ///
    /// # Errors
    ///
    /// If they are not settled within the limit of [`Self::try_judge`].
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
