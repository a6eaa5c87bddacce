//! The checker's own rules: which goals are open, which moves there are, and which of them win.

use std::fmt;

use super::error::Result;
pub(super) use super::goals::Cell;
use super::goals::{Goal, Goals};
use crate::games::morris::Morris;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// The most cells of a board in progress.
pub(super) const MAX_CELLS: usize = 1024;

/// In morris, a side that has so many stones on the board moves one of them.
const MORRIS_STONES: usize = 3;

/// The stone on each cell.
pub(super) type Stones = Vec<Option<Player>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Move {
    /// The cell that the stone leaves, in morris.
    pub(super) from: Option<Cell>,
    pub(super) to: Cell,
}

/// A goal that a side may still make.
#[derive(Clone, Copy)]
pub(super) struct OpenGoal<'a> {
    pub(super) goal: Goal<'a>,
    /// How many of its cells are free.
    pub(super) lacks: usize,
}

pub(super) struct Game {
    pub(super) rule: Rule,
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) goals: Goals,
    /// The side that has fouls, which in Renju is the one that started.
    pub(super) black: Option<Player>,
}

impl Game {
    pub(super) fn new(variant: &Variant) -> Result<Self> {
        let (rule, size) = (variant.rule(), variant.sides().stacked());
        let sides = Vec::from_iter(variant.sides().lengths());
        let length = usize::try_from(variant.rules().win_length()).unwrap_or(usize::MAX);
        let goals = match variant.winning_shape() {
            Some(shape) => Goals::shapes(&sides, &shape.picture())?,
            None => Goals::lines(&sides, length, matches!(rule, Rule::Standard | Rule::Caro))?,
        };
        let black = (rule == Rule::Renju).then(|| variant.starter());
        Ok(Self { rule, rows: size.rows(), cols: size.cols(), goals, black })
    }

    /// Whether a stone may go on any free cell, and stays there.
    pub(super) fn places_freely(&self) -> bool {
        !matches!(self.rule, Rule::Gravity | Rule::Morris(_))
    }

    /// Whether `goal` wins for `player` once that side has filled it, if no other stone is added.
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

    /// The goals that `player` has made.
    pub(super) fn made_goals(&self, stones: &Stones, player: Player) -> Vec<Goal<'_>> {
        let is_full = |goal: &Goal<'_>| goal.cells.iter().all(|&it| stones[it] == Some(player));
        self.goals.iter().filter(is_full).filter(|&it| self.is_open(it, stones, player)).collect()
    }

    pub(super) fn has_won(&self, stones: &Stones, player: Player) -> bool {
        !self.made_goals(stones, player).is_empty()
    }

    /// Whether a stone can be put on `cell`. Under gravity it must rest on the floor or on a stone.
    pub(super) fn is_playable(&self, cell: Cell, stones: &Stones) -> bool {
        let is_floating = || stones.get(cell + self.cols) == Some(&None);
        stones[cell].is_none() && !(self.rule == Rule::Gravity && is_floating())
    }

    /// The moves of `mover`, with those that are fouls.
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

    /// Whether the two cells follow each other in some goal.
    fn are_adjacent(&self, first: Cell, second: Cell) -> bool {
        let pair = [first.min(second), first.max(second)];
        self.goals.iter().any(|goal| goal.cells.windows(2).any(|cells| cells == pair))
    }
}

impl Move {
    /// The stones once `mover` has made this move.
    pub(super) fn made_on(self, stones: &Stones, mover: Player) -> Stones {
        let mut stones = stones.clone();
        if let Some(from) = self.from {
            stones[from] = None;
        }
        stones[self.to] = Some(mover);
        stones
    }
}

/// As a proof writes it.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.from.map_or(Ok(()), |from| write!(f, "{}-", from + 1))?;
        write!(f, "{}", self.to + 1)
    }
}
