//! What a game is: its board, what wins, how a stone arrives, and who starts.

use std::fmt;
use std::sync::Arc;

use super::goals::Goals;
use super::judgment::{Judgment, Move};
use super::morris::Morris;
use super::placing;
use super::rule::Rule;
use super::shape::Shape;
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
        Self { sides, rules, rule, aim: if sides.is_flat() { Aim::Run } else { lines() } }
    }

    /// Harary's game: the first to make `shape` wins. X starts.
    pub fn shape(size: Size, shape: Shape) -> Self {
        let (sides, rules) = (size.into(), Rules::of_length(shape.cells()));
        let aim = Aim::Shape(Arc::new((Goals::shapes(sides, &shape), shape)));
        Self { sides, rules, rule: Rule::Freestyle, aim }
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
        !self.rule.depends_on_move_order()
    }

    pub(super) fn winning_runs(&self) -> WinningRuns {
        WinningRuns { rule: self.rule, length: self.rules.run_length(), starter: self.starter() }
    }

    /// Judges a board, and gives the evidence. One whose size is not [`Sides::stacked`] is
    /// impossible, for [`Reason::WrongSize`].
    pub fn judge(&self, board: &Board) -> Judgment {
        let first = self.rules.first();
        match (&self.aim, self.rule) {
            _ if board.size() != self.sides.stacked() => {
                Ruling::Impossible { reason: Reason::WrongSize, runs: Vec::new() }.into()
            }
            (_, Rule::Morris(morris)) => morris.judge(first, board),
            (Aim::Run, _) => self.rules.judge(board).into(),
            (Aim::Line(goals), _) => {
                placing::judge(goals, Some(self.rules.run_length()), first, board)
            }
            (Aim::Shape(shaped), _) => placing::judge(&shaped.0, None, first, board),
        }
    }

    /// The moves of one game that reaches `board`, or none if it is impossible.
    pub fn moves<'a>(&self, board: &'a Board) -> Option<impl Iterator<Item = Move> + use<'a>> {
        let ruling = self.judge(board).ruling;
        let (placed, moved) = match (self.moving(), &ruling) {
            (_, Ruling::Impossible { .. }) => return None,
            (Some(morris), _) => (None, morris.witness(self.rules.first(), board)),
            (None, _) => (self.rules.moves_to(board, &ruling), None),
        };
        Some(placed.into_iter().flatten().map(Move::from).chain(moved.into_iter().flatten()))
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
        (self.sides, self.rules, self.rule, self.winning_shape())
            == (other.sides, other.rules, other.rule, other.winning_shape())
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
        }
    }
}
