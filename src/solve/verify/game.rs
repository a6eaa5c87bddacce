//! The proof checker's own implementation of the game rules: open goals, legal moves and wins.

use std::fmt;

use super::error::Result;
pub(super) use super::goals::Cell;
use super::goals::{Goal, Goals};
use crate::games::morris::Morris;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// The maximum number of cells on the board of a proof, unless the game is already over.
pub(super) const MAX_CELLS: usize = 1024;

/// The number of stones that each side places in morris before it starts to move them.
const MORRIS_STONES: usize = 3;

/// The contents of each cell of a board, in reading order. `None` is a free cell.
pub(super) type Stones = Vec<Option<Player>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Move {
    /// The cell that a moving stone leaves in morris, or `None` if a new stone is placed.
    pub(super) from: Option<Cell>,
    pub(super) to: Cell,
}

/// A goal that one side can still complete.
#[derive(Clone, Copy)]
pub(super) struct OpenGoal<'a> {
    pub(super) goal: Goal<'a>,
    /// The number of the goal's cells that are still free.
    pub(super) lacks: usize,
}

pub(super) struct Game {
    pub(super) rule: Rule,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) goals: Goals,
    /// The player who can commit fouls. This is the starter in Renju, and `None` in every other
    /// game.
    pub(super) black: Option<Player>,
}

impl Game {
    pub(super) fn new(variant: &Variant) -> Result<Self> {
        let rule = variant.rule();
        let size = variant.sides().stacked();
        let sides = Vec::from_iter(variant.sides().lengths());
        let length = usize::try_from(variant.rules().win_length()).unwrap_or(usize::MAX);
        let goals = match variant.winning_shape() {
            Some(shape) => Goals::shapes(&sides, &shape.picture())?,
            None => Goals::lines(&sides, length, matches!(rule, Rule::Standard | Rule::Caro))?,
        };
        let black = (rule == Rule::Renju).then(|| variant.starter());
        Ok(Self { rule, rows: size.rows(), cols: size.cols(), goals, black })
    }

    /// Returns whether a stone may be placed on any free cell and never moves afterwards, which is
    /// true of every game except gravity and morris.
    pub(super) fn places_freely(&self) -> bool {
        !matches!(self.rule, Rule::Gravity | Rule::Morris(_))
    }

    /// Returns whether `player` would win by filling the free cells of `goal`, if no other stone
    /// were added.
    pub(super) fn is_open(&self, goal: Goal<'_>, stones: &Stones, player: Player) -> bool {
        let (own, other) = (Some(player), Some(player.opponent()));
        if goal.cells.iter().any(|&cell| stones[cell] == other) {
            return false;
        }
        let ends = || goal.ends.map(|end| stones[end?]);
        match self.rule {
            Rule::Standard => !ends().contains(&own),
            Rule::Caro => !ends().contains(&own) && ends() != [other; 2],
            Rule::Renju if own == self.black => !ends().contains(&own),
            _ => true,
        }
    }

    pub(super) fn open_goals(&self, stones: &Stones, player: Player) -> Vec<OpenGoal<'_>> {
        let lacks = |goal: Goal<'_>| goal.cells.iter().filter(|&&it| stones[it].is_none()).count();
        let open = self.goals.iter().filter(|&goal| self.is_open(goal, stones, player));
        open.map(|goal| OpenGoal { goal, lacks: lacks(goal) }).collect()
    }

    /// Returns the goals that `player` has filled and that count as a win under the game's rule.
    pub(super) fn made_goals(&self, stones: &Stones, player: Player) -> Vec<Goal<'_>> {
        let is_full = |goal: &Goal<'_>| goal.cells.iter().all(|&it| stones[it] == Some(player));
        self.goals.iter().filter(is_full).filter(|&it| self.is_open(it, stones, player)).collect()
    }

    pub(super) fn has_won(&self, stones: &Stones, player: Player) -> bool {
        !self.made_goals(stones, player).is_empty()
    }

    /// Returns whether a stone can be placed on `cell`. The cell must be free, and under gravity it
    /// must be in the bottom row or directly above a stone.
    pub(super) fn is_playable(&self, cell: Cell, stones: &Stones) -> bool {
        let is_floating = || stones.get(cell + self.cols) == Some(&None);
        stones[cell].is_none() && !(self.rule == Rule::Gravity && is_floating())
    }

    /// Returns all moves of `mover`, including any that are Renju fouls.
    pub(super) fn moves(&self, stones: &Stones, mover: Player) -> Vec<Move> {
        let targets = (0..stones.len()).filter(|&cell| self.is_playable(cell, stones));
        let own = (0..stones.len()).filter(|&cell| stones[cell] == Some(mover));
        match self.rule {
            Rule::Morris(morris) if own.clone().count() >= MORRIS_STONES => {
                let pairs = own.flat_map(|from| targets.clone().map(move |to| (from, to)));
                pairs
                    .filter(|&(from, to)| morris == Morris::Anywhere || self.are_adjacent(from, to))
                    .map(|(from, to)| Move { from: Some(from), to })
                    .collect()
            }
            _ => targets.map(|to| Move { from: None, to }).collect(),
        }
    }

    /// Returns whether the two cells are next to each other in some goal.
    fn are_adjacent(&self, first: Cell, second: Cell) -> bool {
        let pair = [first.min(second), first.max(second)];
        self.goals.iter().any(|goal| goal.cells.windows(2).any(|cells| cells == pair))
    }
}

impl Move {
    /// Returns a copy of `stones` in which `mover` has made this move.
    pub(super) fn applied_to(self, stones: &Stones, mover: Player) -> Stones {
        let mut stones = stones.clone();
        if let Some(from) = self.from {
            stones[from] = None;
        }
        stones[self.to] = Some(mover);
        stones
    }
}

/// Formats the move as in a proof: `TO` or `FROM-TO`, with cells numbered from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.map_or(Ok(()), |from| write!(f, "{}-", from + 1))?;
        write!(f, "{}", self.to + 1)
    }
}
