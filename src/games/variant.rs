//! What a game is: its board, what wins, how a stone arrives, and who starts.

use std::fmt;
use std::sync::Arc;

use super::as_is;
use super::goals::Goals;
use super::judgment::{Judgment, Move};
use super::morris::{Morris, STONES};
use super::move_order::{self, Finding};
use super::placing;
use super::renju;
use super::rule::Rule;
use super::shape::Shape;
use super::steps::{MAX_CELLS, Steps, Unsettled};
use super::winning_runs::WinningRuns;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::judge::ruling::{Reason, Ruling};

/// Any game that the crate knows, on a board of one size. It is cheap to clone.
///
/// [`VariantOptions`](crate::VariantOptions) makes one under any [`Rule`].
///
/// ```
/// use inarow::{Board, Rules, Variant, Verdict};
///
/// let cube = Variant::in_a_row("2x2x2".parse()?, Rules::new(2)?);
/// let layers: Board = "X./.O/../.X".parse()?;
/// assert_eq!(cube.judge(&layers).verdict(), Verdict::XWins);
///
/// let tippy = Variant::shape("3".parse()?, "tippy".parse()?);
/// assert_eq!(tippy.judge(&"XX./OXX/OO.".parse()?).goals[0].points.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Variant {
    sides: Sides,
    rules: Rules,
    rule: Rule,
    aim: Aim,
    is_as_is: bool,
}

/// What a player has to make.
#[derive(Clone, Debug)]
enum Aim {
    /// A run on a flat board, which the scanner finds.
    Run,
    /// A line in a box.
    Line(Arc<Goals>),
    Shape(Arc<(Goals, Shape)>),
}

impl Variant {
    /// m or more in a row, on a flat board or in a box.
    pub fn in_a_row(sides: Sides, rules: Rules) -> Self {
        Self::under(Rule::Freestyle, sides, rules)
    }

    /// m in a row under `rule`, which is known to fit the board and the win length.
    pub(super) fn under(rule: Rule, sides: Sides, rules: Rules) -> Self {
        let lines = || Aim::Line(Arc::new(Goals::lines(sides, rules.run_length())));
        Self {
            sides,
            rules,
            rule,
            aim: if sides.is_flat() { Aim::Run } else { lines() },
            is_as_is: false,
        }
    }

    /// Harary's game: the first to make `shape` wins. X starts.
    pub fn shape(size: Size, shape: Shape) -> Self {
        let (sides, rules) = (size.into(), Rules::of_length(shape.cells()));
        let aim = Aim::Shape(Arc::new((Goals::shapes(sides, &shape), shape)));
        Self { sides, rules, rule: Rule::Freestyle, aim, is_as_is: false }
    }

    /// Three men's morris. X starts.
    pub fn morris(morris: Morris) -> Self {
        Self::under(Rule::Morris(morris), Size::TIC_TAC_TOE.into(), Rules::of_length(3))
    }

    /// The same game with another starter, as [`Rules::with_first`].
    #[must_use]
    pub fn with_first(self, first: Turn) -> Self {
        Self { rules: self.rules.with_first(first), ..self }
    }

    /// The same game for puzzles: it takes the stones of a board as they stand. The side that holds a
    /// goal has won, whatever the counts. Only [`Reason::BothWin`] and [`Reason::FloatingStone`] remain.
    ///
    /// ```
    /// use inarow::{Rules, Variant, Verdict};
    ///
    /// let game = Variant::in_a_row("3".parse()?, Rules::new(3)?);
    /// let board = "XXX/.../...".parse()?;
    /// assert_eq!(game.judge(&board).verdict(), Verdict::Error);
    /// assert_eq!(game.as_is().judge(&board).verdict(), Verdict::XWins);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn as_is(&self) -> Self {
        Self { is_as_is: true, ..self.clone() }
    }

    /// Whether it takes the stones of a board [as they stand](Self::as_is).
    pub fn is_as_is(&self) -> bool {
        self.is_as_is
    }

    /// The size of its board.
    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// How many stones make a goal, and who starts.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rule that it is played under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The shape that wins, in Harary's game.
    pub fn winning_shape(&self) -> Option<&Shape> {
        if let Aim::Shape(shaped) = &self.aim { Some(&shaped.1) } else { None }
    }

    /// How stones move, in morris.
    pub fn moving(&self) -> Option<Morris> {
        if let Rule::Morris(morris) = self.rule { Some(morris) } else { None }
    }

    /// The side that starts: X, if either may.
    pub(crate) fn starter(&self) -> Player {
        if self.rules.first() == Turn::O { Player::O } else { Player::X }
    }

    /// Whether the evidence of a win is a list of runs. Otherwise it is a list of goals.
    pub(super) fn is_won_by_runs(&self) -> bool {
        matches!(self.aim, Aim::Run) && self.moving().is_none()
    }

    /// Whether the solver and the proof format know this game.
    pub(crate) fn can_be_solved(&self) -> bool {
        !self.rule.depends_on_move_order() && !self.is_as_is
    }

    pub(super) fn winning_runs(&self) -> WinningRuns {
        WinningRuns { rule: self.rule, length: self.rules.run_length(), starter: self.starter() }
    }

    /// Judges a board, and gives the evidence. One whose size is not [`Sides::stacked`] is
    /// impossible, for [`Reason::WrongSize`].
    ///
    /// Under gravity, standard, caro and Renju this searches for an order of the moves, in bounded
    /// memory but with no limit on its time. For boards from outside, use [`Self::try_judge`].
    pub fn judge(&self, board: &Board) -> Judgment {
        match self.needs_search(board) {
            true => self.search_to_the_end(board).judgment,
            false => self.judge_at_sight(board),
        }
    }

    /// As [`Self::judge`], but any search is limited to a second or two.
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
        match self.needs_search(board) {
            true => Ok(self.search_within_limits(board)?.judgment),
            false => Ok(self.judge_at_sight(board)),
        }
    }

    fn needs_search(&self, board: &Board) -> bool {
        self.rule.depends_on_move_order() && !self.is_as_is && board.size() == self.sides.stacked()
    }

    fn search_within_limits(&self, board: &Board) -> Result<Finding, Unsettled> {
        if board.size().cells() > MAX_CELLS {
            return Err(Unsettled::TooBig(self.rule, board.size().cells()));
        }
        move_order::judge(board, self.winning_runs(), self.rules.first(), &mut Steps::limited())
    }

    fn search_to_the_end(&self, board: &Board) -> Finding {
        move_order::judge(board, self.winning_runs(), self.rules.first(), &mut Steps::unlimited())
            .expect("2^64 steps take centuries")
    }

    /// Judges a board that needs no search.
    fn judge_at_sight(&self, board: &Board) -> Judgment {
        let first = self.rules.first();
        match (&self.aim, self.rule) {
            _ if board.size() != self.sides.stacked() => {
                Ruling::Impossible { reason: Reason::WrongSize, runs: Vec::new() }.into()
            }
            _ if self.is_as_is => self.judge_as_is(board),
            (_, Rule::Morris(morris)) => morris.judge(first, board),
            (Aim::Run, _) => self.rules.judge(board).into(),
            (Aim::Line(goals), _) => {
                placing::judge(goals, Some(self.rules.run_length()), first, board)
            }
            (Aim::Shape(shaped), _) => placing::judge(&shaped.0, None, first, board),
        }
    }

    fn judge_as_is(&self, board: &Board) -> Judgment {
        let first = self.rules.first();
        match (&self.aim, self.rule) {
            (_, Rule::Morris(_)) => {
                // Once stones move, level counts do not tell whose turn it is.
                let first = if board.total() >= 2 * STONES { Turn::Either } else { first };
                as_is::judge_goals(board, &goals_of(self), first)
            }
            (Aim::Run, _) => as_is::judge_runs(board, self.winning_runs(), first),
            (Aim::Line(goals), _) => as_is::judge_goals(board, goals, first),
            (Aim::Shape(shaped), _) => as_is::judge_goals(board, &shaped.0, first),
        }
    }

    /// The moves of one game that reaches `board`, or none if it is impossible. It searches as
    /// [`Self::judge`] does.
    ///
    /// For a board that is taken as it is, there are moves only if [`Self::try_judge`] would find a game.
    pub fn moves<'a>(&self, board: &'a Board) -> Option<impl Iterator<Item = Move> + use<'a>> {
        let game = Self { is_as_is: false, ..self.clone() };
        // Where any order will do, the moves are not listed first: a board may have a billion.
        let (mut in_any_order, mut listed) = (None, Vec::new());
        if game.needs_search(board) {
            let finding = match self.is_as_is {
                true => game.search_within_limits(board).ok()?,
                false => game.search_to_the_end(board),
            };
            listed.extend(finding.moves(board)?.into_iter().map(Move::from));
        } else {
            match (game.judge(board).ruling, self.moving()) {
                (Ruling::Impossible { .. }, _) => return None,
                (_, Some(morris)) => listed = morris.witness(self.rules.first(), board)?,
                (ruling, None) => in_any_order = self.rules.moves_to(board, &ruling),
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
        if !self.rule.has_fouls() || !matches!(ruling, Ruling::InProgress { .. }) {
            return Ok(Vec::new());
        }
        renju::forbidden_points(board, self.starter_of(board, ruling), &mut Steps::limited())
    }

    /// Who started the game on `board`, which has this `ruling` and is not impossible.
    pub(super) fn starter_of(&self, board: &Board, ruling: &Ruling) -> Player {
        match self.rules.first() {
            Turn::Either if !self.is_as_is => self.rules.starter(board, ruling),
            _ => self.starter(),
        }
    }

    /// Whether the stone that `player` has just put on `point` wins.
    pub(super) fn is_won_at(&self, board: &Board, player: Player, point: Point) -> bool {
        match &self.aim {
            Aim::Run => self.winning_runs().through(board, player, point).next().is_some(),
            Aim::Line(goals) => goals.is_won_at(board, player, point),
            Aim::Shape(shaped) => shaped.0.is_won_at(board, player, point),
        }
    }
}

fn goals_of(variant: &Variant) -> Goals {
    match variant.winning_shape() {
        Some(shape) => Goals::shapes(variant.sides, shape),
        None => Goals::lines(variant.sides, variant.rules.run_length()),
    }
}

pub(crate) fn count_goals(variant: &Variant) -> usize {
    goals_of(variant).all().count()
}

/// Every goal, as the places of its cells in reading order, from 0. For small boards only.
pub fn goal_cells(variant: &Variant) -> Vec<Vec<usize>> {
    let size = variant.sides.stacked();
    goals_of(variant)
        .all()
        .map(|(pattern, first)| pattern.points(first).map(|point| size.index(point)).collect())
        .collect()
}

/// Two variants are equal if they are the same game, on the same board, with the same starter.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        (self.sides, self.rules, self.rule, self.is_as_is, self.winning_shape())
            == (other.sides, other.rules, other.rule, other.is_as_is, other.winning_shape())
    }
}

impl Eq for Variant {}

/// As in `6×7, 4 in a row`, `15×15, 5 in a row, renju`, `5×5, shape Z4` or `3×3, morris`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sides, m) = (self.sides, self.rules.win_length());
        match (self.winning_shape(), self.rule) {
            (Some(shape), _) => write!(f, "{sides:#}, shape {shape}"),
            (_, Rule::Freestyle) => write!(f, "{sides:#}, {m} in a row"),
            (_, rule @ Rule::Morris(_)) => write!(f, "{sides:#}, {rule}"),
            (_, rule) => write!(f, "{sides:#}, {m} in a row, {rule}"),
        }?;
        f.write_str(if self.is_as_is { ", as is" } else { "" })
    }
}
