//! The choice of a game: its board, its goals, and how its stones come onto the board.

use std::fmt;
use std::sync::Arc;

use super::goals::Goals;
use super::judgment::{Judgment, Move};
use super::morris::Morris;
use super::placing;
use super::shape::Shape;
use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::{Player, Turn};
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::judge::ruling::{Reason, Ruling};
use crate::judge::scan::run_through;

/// Any game that the crate knows, on a board of one size. It is cheap to clone.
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
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    /// The flat judge has it.
    Flat,
    Box(Arc<Goals>),
    Shape(Arc<(Goals, Shape)>),
    Morris(Morris),
}

impl Variant {
    /// m in a row, on a flat board or in a box.
    pub fn in_a_row(sides: Sides, rules: Rules) -> Self {
        let lines = || Kind::Box(Arc::new(Goals::lines(sides, rules.run_length())));
        Self { sides, rules, kind: if sides.is_flat() { Kind::Flat } else { lines() } }
    }

    /// Harary's game: the first to make `shape` wins. X starts.
    pub fn shape(size: Size, shape: Shape) -> Self {
        let (sides, rules) = (size.into(), Rules::of_length(shape.cells()));
        Self { sides, rules, kind: Kind::Shape(Arc::new((Goals::shapes(sides, &shape), shape))) }
    }

    /// Three men's morris. X starts.
    pub fn morris(morris: Morris) -> Self {
        Self {
            sides: Size::TIC_TAC_TOE.into(),
            rules: Rules::of_length(3),
            kind: Kind::Morris(morris),
        }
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

    /// The shape that wins, in Harary's game.
    pub fn winning_shape(&self) -> Option<&Shape> {
        if let Kind::Shape(shaped) = &self.kind { Some(&shaped.1) } else { None }
    }

    /// How stones move, in morris.
    pub fn moving(&self) -> Option<Morris> {
        if let Kind::Morris(morris) = self.kind { Some(morris) } else { None }
    }

    /// Judges a board, and gives the evidence. One whose size is not [`Sides::stacked`] is
    /// impossible, for [`Reason::WrongSize`].
    pub fn judge(&self, board: &Board) -> Judgment {
        let first = self.rules.first();
        match &self.kind {
            _ if board.size() != self.sides.stacked() => {
                Ruling::Impossible { reason: Reason::WrongSize, runs: Vec::new() }.into()
            }
            Kind::Flat => self.rules.judge(board).into(),
            Kind::Box(goals) => placing::judge(goals, Some(self.rules.run_length()), first, board),
            Kind::Shape(shaped) => placing::judge(&shaped.0, None, first, board),
            Kind::Morris(morris) => morris.judge(first, board),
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
        let run = |direction| run_through(board, player, point, direction);
        match &self.kind {
            Kind::Box(goals) => goals.is_won_at(board, player, point),
            Kind::Shape(shaped) => shaped.0.is_won_at(board, player, point),
            Kind::Flat | Kind::Morris(_) => Direction::ALL
                .into_iter()
                .any(|direction| run(direction).length >= self.rules.run_length()),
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
        (self.sides, self.rules, self.winning_shape(), self.moving())
            == (other.sides, other.rules, other.winning_shape(), other.moving())
    }
}

impl Eq for Variant {}

/// As in `6×7, 4 in a row`, `5×5, shape Z4` or `3×3, morris`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}, ", self.sides)?;
        match &self.kind {
            Kind::Flat | Kind::Box(_) => write!(f, "{} in a row", self.rules.win_length()),
            Kind::Shape(shaped) => write!(f, "shape {}", shaped.1),
            Kind::Morris(Morris::Anywhere) => f.write_str("morris"),
            Kind::Morris(Morris::Adjacent) => f.write_str("morris-adjacent"),
        }
    }
}
