//! Lists the goals of a game, which are the sets of cells that a player can fill to win.

use std::collections::BTreeSet;

use super::error::{Result, out_of_memory};

/// The index of a cell on the board, counting from 0 in reading order.
pub(super) type Cell = usize;

/// A cell's position, as one coordinate from 0 for each dimension of the board. The same type holds
/// the offset from one cell to another.
type Coordinates = Vec<isize>;

#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    /// The goal's cells, in ascending order.
    pub(super) cells: &'a [Cell],
    /// The cells just past the two ends of a line. An end is `None` if it is off the board, or if
    /// the goal is a shape.
    pub(super) ends: [Option<Cell>; 2],
}

/// All goals of a game. A box can have 200,000 goals, so they share two flat vectors instead of
/// having one allocation each. Running out of memory can then be reported as an error.
pub(super) struct Goals {
    cells_per_goal: usize,
    cells: Vec<Cell>,
    ends: Vec<[Option<Cell>; 2]>,
}

impl Goals {
    /// Lists every line of `length` cells on a board with the dimensions `sides`. If `length` is 1,
    /// each cell is listed just once, unless `ends_matter` says that the rule looks at the cells
    /// beyond a line's ends. Each cell is then listed once for each direction.
    pub(super) fn lines(sides: &[usize], length: usize, ends_matter: bool) -> Result<Self> {
        let mut goals = Self { cells_per_goal: length, cells: Vec::new(), ends: Vec::new() };
        let mut directions = directions(sides.len());
        if length == 1 && !ends_matter {
            directions.truncate(1);
        }
        let last = isize::try_from(length - 1).unwrap_or(isize::MAX);
        for start in all_coordinates(sides) {
            for direction in &directions {
                let along = |steps: isize| {
                    let moved = start.iter().zip(direction);
                    cell_at(sides, moved.map(|(at, step)| at.saturating_add(step * steps)))
                };
                if along(last).is_some() {
                    goals.add((0..=last).filter_map(along), [along(-1), along(last + 1)])?;
                }
            }
        }
        Ok(goals)
    }

    /// Lists every placement of the shape that `picture` draws, in any rotation or reflection, on a
    /// flat board with the dimensions `sides`.
    pub(super) fn shapes(sides: &[usize], picture: &str) -> Result<Self> {
        let mut shape = Vec::new();
        for (text, row) in picture.split('/').zip(0..) {
            let stones = text.chars().zip(0..).filter(|&(mark, _)| mark == 'X');
            shape.extend(stones.map(|(_, col)| (row, col)));
        }
        let mut goals = Self { cells_per_goal: shape.len(), cells: Vec::new(), ends: Vec::new() };
        for orientation in orientations(shape) {
            for corner in all_coordinates(sides) {
                let cell = |&(row, col): &(isize, isize)| {
                    cell_at(sides, [corner[0] + row, corner[1] + col].into_iter())
                };
                if orientation.iter().all(|step| cell(step).is_some()) {
                    goals.add(orientation.iter().filter_map(cell), [None; 2])?;
                }
            }
        }
        Ok(goals)
    }

    fn add(&mut self, cells: impl Iterator<Item = Cell>, ends: [Option<Cell>; 2]) -> Result<()> {
        self.cells.try_reserve(self.cells_per_goal).map_err(out_of_memory)?;
        self.ends.try_reserve(1).map_err(out_of_memory)?;
        self.cells.extend(cells);
        self.ends.push(ends);
        Ok(())
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Goal<'_>> {
        let cells = self.cells.chunks_exact(self.cells_per_goal);
        cells.zip(&self.ends).map(|(cells, &ends)| Goal { cells, ends })
    }
}

/// Returns the cell at `coordinates` on a board with the dimensions `sides`, or `None` if the
/// coordinates are off the board.
pub(super) fn cell_at(sides: &[usize], coordinates: impl Iterator<Item = isize>) -> Option<Cell> {
    let mut cell = 0;
    for (&side, at) in sides.iter().zip(coordinates) {
        cell = cell * side + usize::try_from(at).ok().filter(|&at| at < side)?;
    }
    Some(cell)
}

/// Returns the coordinates of every cell of a board with the dimensions `sides`, in reading order.
fn all_coordinates(sides: &[usize]) -> Vec<Coordinates> {
    let mut all = vec![Coordinates::new()];
    for &side in sides {
        let longer =
            |outer: Coordinates| (0..side as isize).map(move |at| [&outer[..], &[at]].concat());
        all = all.into_iter().flat_map(longer).collect();
    }
    all
}

/// Returns the directions that a line can take, as an offset of -1, 0 or 1 in each dimension. Of
/// two opposite directions, only the one that leads to a later cell in reading order is included.
fn directions(dimensions: usize) -> Vec<Coordinates> {
    let steps = all_coordinates(&vec![3; dimensions]).into_iter();
    let steps = steps.map(|step| Coordinates::from_iter(step.iter().map(|number| number - 1)));
    steps.filter(|step| step.iter().find(|&&number| number != 0) == Some(&1)).collect()
}

/// Returns the distinct rotations and reflections of `shape`. Each is sorted in reading order, and
/// touches row 0 and column 0.
fn orientations(mut shape: Vec<(isize, isize)>) -> BTreeSet<Vec<(isize, isize)>> {
    let mut orientations = BTreeSet::new();
    // Transposing and then mirroring is a quarter turn. So alternating the two reflections four
    // times visits all four rotations of the shape and all four of its mirror image.
    for is_diagonal in [true, false].repeat(4) {
        let last_col = shape.iter().map(|&(_, col)| col).max().unwrap_or(0);
        for (row, col) in &mut shape {
            (*row, *col) = if is_diagonal { (*col, *row) } else { (*row, last_col - *col) };
        }
        shape.sort_unstable();
        orientations.insert(shape.clone());
    }
    orientations
}
