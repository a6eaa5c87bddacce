//! `Variant`, the description of a game: its board, what wins, how stones are played, and who
//! starts.

use std::fmt;
use std::sync::Arc;

use super::goals::Goals;
use super::morris::Morris;
use super::rule::Rule;
use super::shape::Shape;
use super::winning_runs::WinningRuns;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;

/// The description of any supported game, on a board of one size. It is cheap to clone.
///
/// Use [`VariantOptions`](crate::VariantOptions) to create a variant under any [`Rule`].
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
    pub(super) target: Target,
    is_as_is: bool,
}

/// The arrangement of stones that a player must make in order to win.
#[derive(Clone, Debug)]
pub(super) enum Target {
    /// A run on a flat board. Runs are found by scanning the bitboards, so this case needs no
    /// `Goals`.
    Run,
    /// A straight line in a box.
    Line(Arc<Goals>),
    /// A polyomino, as in Harary's game.
    Shape(Arc<(Goals, Shape)>),
}

impl Variant {
    /// Returns the freestyle game in which m or more in a row win, on a flat board or in a box.
    pub fn in_a_row(sides: Sides, rules: Rules) -> Self {
        Self::under(Rule::Freestyle, sides, rules)
    }

    /// Returns the m-in-a-row game under `rule`. The caller must have checked that the rule allows
    /// the board and the win length.
    pub(super) fn under(rule: Rule, sides: Sides, rules: Rules) -> Self {
        let lines = || Target::Line(Arc::new(Goals::lines(sides, rules.capped_win_length())));
        Self {
            sides,
            rules,
            rule,
            target: if sides.is_flat() { Target::Run } else { lines() },
            is_as_is: false,
        }
    }

    /// Returns Harary's game, in which the first player to make `shape` wins. X starts.
    pub fn shape(size: Size, shape: Shape) -> Self {
        let sides = size.into();
        let rules = Rules::of_length(shape.cells());
        let target = Target::Shape(Arc::new((Goals::shapes(sides, &shape), shape)));
        Self { sides, rules, rule: Rule::Freestyle, target, is_as_is: false }
    }

    /// Returns the game of three men's morris. X starts.
    pub fn morris(morris: Morris) -> Self {
        Self::under(Rule::Morris(morris), Size::TIC_TAC_TOE.into(), Rules::of_length(3))
    }

    /// Returns the same game with `first` as the player who starts. See [`Rules::with_first`].
    #[must_use]
    pub fn with_first(self, first: Turn) -> Self {
        Self { rules: self.rules.with_first(first), ..self }
    }

    /// Returns the same game for puzzles, which takes the stones of a board as they stand. The
    /// player who holds a goal has won, whatever the stone counts. Only
    /// [`BothWin`](crate::Reason::BothWin) and [`FloatingStone`](crate::Reason::FloatingStone)
    /// remain as reasons for an `ERROR`.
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

    /// Returns the same game with puzzle mode ([`Self::as_is`]) turned off, so that a board is
    /// legal only if some sequence of moves reaches it.
    pub(crate) fn as_played(&self) -> Self {
        Self { is_as_is: false, ..self.clone() }
    }

    /// Returns whether the variant judges boards as puzzles. See [`Self::as_is`].
    pub fn is_as_is(&self) -> bool {
        self.is_as_is
    }

    /// Returns the size of the board.
    pub fn sides(&self) -> Sides {
        self.sides
    }

    /// Returns the rules: how many stones make a goal, and who starts.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Returns the rule that the game is played under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the shape that wins in Harary's game, or `None` in any other game.
    pub fn winning_shape(&self) -> Option<&Shape> {
        if let Target::Shape(goals_and_shape) = &self.target {
            Some(&goals_and_shape.1)
        } else {
            None
        }
    }

    /// Returns how stones move in morris, or `None` in any other game.
    pub fn moving(&self) -> Option<Morris> {
        if let Rule::Morris(morris) = self.rule { Some(morris) } else { None }
    }

    /// Returns the player who starts, which is X if either may.
    #[doc(hidden)]
    pub fn starter(&self) -> Player {
        if self.rules.first() == Turn::O { Player::O } else { Player::X }
    }

    /// Returns whether the evidence for a win is a list of runs, as opposed to a list of goals.
    #[doc(hidden)]
    pub fn has_runs(&self) -> bool {
        matches!(self.target, Target::Run) && self.moving().is_none()
    }

    pub(crate) fn winning_runs(&self) -> WinningRuns {
        WinningRuns {
            rule: self.rule,
            length: self.rules.capped_win_length(),
            starter: self.starter(),
        }
    }

    /// Returns the player who started the game that reached `board`. `ruling` must be the ruling on
    /// that board, and must not be `Impossible`.
    #[doc(hidden)]
    pub fn starter_of(&self, board: &Board, ruling: &Ruling) -> Player {
        match self.rules.first() {
            Turn::Either if !self.is_as_is => self.rules.starter(board, ruling),
            _ => self.starter(),
        }
    }

    /// Returns whether the stone that `player` has just put on `point` wins the game.
    pub(super) fn is_won_at(&self, board: &Board, player: Player, point: Point) -> bool {
        match &self.target {
            Target::Run if board.count(player) < self.rules.capped_win_length() => false,
            Target::Run => self.winning_runs().through(board, player, point).next().is_some(),
            Target::Line(goals) => goals.is_won_at(board, player, point),
            Target::Shape(goals_and_shape) => goals_and_shape.0.is_won_at(board, player, point),
        }
    }

    /// Builds and returns the game's goals, the sets of cells that win. They are computed afresh,
    /// so this also works for m in a row on a flat board, where the variant does not store them.
    pub(super) fn goals(&self) -> Goals {
        match self.winning_shape() {
            Some(shape) => Goals::shapes(self.sides, shape),
            None => Goals::lines(self.sides, self.rules.capped_win_length()),
        }
    }
}

pub(crate) fn count_goals(variant: &Variant) -> usize {
    variant.goals().all().count()
}

/// Returns every goal of `variant` as a list of zero-based cell indexes in reading order. Use it
/// only on small boards, because a big one has millions of goals.
pub fn goal_cells(variant: &Variant) -> Vec<Vec<usize>> {
    let size = variant.sides.stacked();
    variant
        .goals()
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

/// Formats the variant as in `6×7, 4 in a row`, `15×15, 5 in a row, renju`, `5×5, shape Z4` or
/// `3×3, morris`.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides;
        let m = self.rules.win_length();
        match (self.winning_shape(), self.rule) {
            (Some(shape), _) => write!(f, "{sides:#}, shape {shape}"),
            (_, Rule::Freestyle) => write!(f, "{sides:#}, {m} in a row"),
            (_, rule @ Rule::Morris(_)) => write!(f, "{sides:#}, {rule}"),
            (_, rule) => write!(f, "{sides:#}, {m} in a row, {rule}"),
        }?;
        f.write_str(if self.is_as_is { ", as is" } else { "" })
    }
}
