//! Checks that a permutation of the cells leaves the game as it is.

use std::collections::HashSet;

use super::error::{Result, out_of_memory, require};
use super::game::{Cell, Game, Stones};
use super::slack::Slack;
use crate::games::rule::Rule;

/// The image of each cell.
pub(super) struct Symmetry(Vec<Cell>);

impl Symmetry {
    pub(super) fn image_of(&self, stones: &Stones) -> Stones {
        let mut image = stones.clone();
        for (cell, &stone) in stones.iter().enumerate() {
            image[self.0[cell]] = stone;
        }
        image
    }

    /// Gives each cell the slack that its image has.
    pub(super) fn carry_back(&self, slack: &Slack) -> Slack {
        self.0.iter().map(|&image| slack.at(image)).collect()
    }
}

pub(super) enum SymmetryTest<'a> {
    /// In freestyle only the goals matter, so any permutation will do that takes goals to goals.
    KeepsGoals { cells: usize, goals: HashSet<&'a [Cell]> },
    /// The other games depend on which cells are neighbours, so it must be one of these.
    IsRigid(Vec<Vec<Cell>>),
}

impl<'a> SymmetryTest<'a> {
    pub(super) fn new(game: &'a Game) -> Result<Self> {
        if game.rule != Rule::Freestyle {
            return Ok(Self::IsRigid(turns_and_mirrors(game)));
        }
        let mut goals = HashSet::new();
        goals.try_reserve(game.goals.iter().len()).map_err(out_of_memory)?;
        goals.extend(game.goals.iter().map(|goal| goal.cells));
        Ok(Self::KeepsGoals { cells: game.rows * game.cols, goals })
    }

    pub(super) fn symmetry(&self, images: Vec<Cell>) -> Result<Symmetry> {
        match self {
            Self::IsRigid(allowed) => {
                let is_allowed = allowed.contains(&images);
                require(is_allowed, || "this is no turn or mirror image that keeps the game")?;
            }
            Self::KeepsGoals { cells, goals } => {
                let is_permutation = sorted(images.iter().copied()).into_iter().eq(0..*cells);
                require(is_permutation, || "this is no permutation of the cells")?;
                let image = |goal: &[Cell]| sorted(goal.iter().map(|&cell| images[cell]));
                let keeps_goals = goals.iter().all(|goal| goals.contains(&image(goal)[..]));
                require(keeps_goals, || "this permutation does not take goals to goals")?;
            }
        }
        Ok(Symmetry(images))
    }
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

/// The rotations and reflections of a flat board. Under gravity the floor must stay where it is.
fn turns_and_mirrors(game: &Game) -> Vec<Vec<Cell>> {
    let Game { rows, cols, .. } = *game;
    let then = |all: &mut Vec<Vec<Cell>>, reflect: &dyn Fn(usize, usize) -> (usize, usize)| {
        let image = |&cell: &Cell| {
            let (row, col) = reflect(cell / cols, cell % cols);
            row * cols + col
        };
        let reflected = Vec::from_iter(all.iter().map(|images| images.iter().map(image).collect()));
        all.extend(reflected);
    };
    let mut all = vec![Vec::from_iter(0..rows * cols)];
    then(&mut all, &|row, col| (row, cols - 1 - col));
    if game.rule != Rule::Gravity {
        then(&mut all, &|row, col| (rows - 1 - row, col));
        if rows == cols {
            then(&mut all, &|row, col| (col, row));
        }
    }
    all
}
