//! Checks that a proof's `symmetry` lines are true symmetries of the game, and applies them.

use std::collections::HashSet;

use super::error::{Result, out_of_memory, require};
use super::game::{Cell, Game, Stones};
use super::slack::Slack;
use crate::games::rule::Rule;

/// A verified symmetry of the game, stored as the image of each cell.
pub(super) struct Symmetry(Vec<Cell>);

impl Symmetry {
    pub(super) fn image_of(&self, stones: &Stones) -> Stones {
        let mut image = stones.clone();
        for (cell, &stone) in stones.iter().enumerate() {
            image[self.0[cell]] = stone;
        }
        image
    }

    /// Maps the `slack` of a transformed position back to the original position: each cell gets the
    /// slack of its image.
    pub(super) fn pull_back(&self, slack: &Slack) -> Slack {
        self.0.iter().map(|&image| slack.at(image)).collect()
    }
}

pub(super) enum SymmetryTest<'a> {
    /// In freestyle only the goals matter, so a proof's `symmetry` line may be any permutation of
    /// the cells that maps goals to goals.
    KeepsGoals { cells: usize, goals: HashSet<&'a [Cell]> },
    /// In every game but freestyle, it matters which cells are neighbours. So a proof's `symmetry`
    /// line must be one of the rotations and reflections of the board that this variant holds.
    OneOf(Vec<Vec<Cell>>),
}

impl<'a> SymmetryTest<'a> {
    pub(super) fn new(game: &'a Game) -> Result<Self> {
        if game.rule != Rule::Freestyle {
            return Ok(Self::OneOf(rotations_and_reflections(game)));
        }
        let mut goals = HashSet::new();
        goals.try_reserve(game.goals.iter().len()).map_err(out_of_memory)?;
        goals.extend(game.goals.iter().map(|goal| goal.cells));
        Ok(Self::KeepsGoals { cells: game.rows * game.cols, goals })
    }

    pub(super) fn check(&self, images: Vec<Cell>) -> Result<Symmetry> {
        match self {
            Self::OneOf(allowed) => {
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

/// Returns the rotations and reflections of a flat board, each as the image of every cell. Under
/// gravity, only the identity and the left-right mirror image are included.
fn rotations_and_reflections(game: &Game) -> Vec<Vec<Cell>> {
    let Game { rows, cols, .. } = *game;
    let add_reflections =
        |all: &mut Vec<Vec<Cell>>, reflect: &dyn Fn(usize, usize) -> (usize, usize)| {
            let image = |&cell: &Cell| {
                let (row, col) = reflect(cell / cols, cell % cols);
                row * cols + col
            };
            let reflected =
                Vec::from_iter(all.iter().map(|images| images.iter().map(image).collect()));
            all.extend(reflected);
        };
    let mut all = vec![Vec::from_iter(0..rows * cols)];
    add_reflections(&mut all, &|row, col| (row, cols - 1 - col));
    if game.rule != Rule::Gravity {
        add_reflections(&mut all, &|row, col| (rows - 1 - row, col));
        if rows == cols {
            add_reflections(&mut all, &|row, col| (col, row));
        }
    }
    all
}
