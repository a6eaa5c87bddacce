//! The symmetries of a game, as permutations of its cells in reading order.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::rule::Rule;
use super::variant::{Variant, goal_cells};
use crate::grid::sides::Sides;

/// For each cell, the cell that it goes to.
pub(crate) type Permutation = Vec<u16>;

/// A group with more images of cells than this costs more to try than it saves, so a part of it
/// stands in.
const MAX_IMAGES: usize = 1 << 15;

/// Only a board whose longest side is this is tried inside out.
const INSIDE_OUT_SIDE: usize = 4;

/// The rotations and reflections of a small board, the identity first.
pub(crate) fn geometric(sides: Sides) -> Vec<Permutation> {
    closure(sides, turns_and_mirrors(sides))
}

/// The symmetries of a game whose stones are not dropped, the identity first. In freestyle they include
/// those that turn a board inside out, if they take goals to goals. Qubic has 192.
pub fn symmetries(variant: &Variant) -> Vec<Vec<u16>> {
    let sides = variant.sides();
    if variant.rule() != Rule::Freestyle || sides.lengths().max() != Some(INSIDE_OUT_SIDE) {
        return geometric(sides);
    }
    let goals: HashSet<Vec<usize>, RandomState> = goal_cells(variant).into_iter().collect();
    let keeps_goals = |generator: &Permutation| {
        goals.iter().all(|goal| {
            let mut image: Vec<usize> = goal.iter().map(|&cell| generator[cell].into()).collect();
            image.sort_unstable();
            goals.contains(&image)
        })
    };
    let mut generators = turns_and_mirrors(sides);
    generators.extend(inside_out(sides).into_iter().filter(keeps_goals));
    closure(sides, generators)
}

/// Lines across a cube of side 4 survive if every side swaps the same numbers: 1 with 2 and 3 with 4, or
/// just 2 with 3.
fn inside_out(sides: Sides) -> [Permutation; 2] {
    [[2, 1, 4, 3], [1, 3, 2, 4]].map(|images: [usize; INSIDE_OUT_SIDE]| {
        permutation(sides, |numbers| {
            let long = numbers.iter_mut().zip(sides.lengths());
            let long = long.filter(|&(_, side)| side == INSIDE_OUT_SIDE);
            long.for_each(|(number, _)| *number = images[*number - 1]);
        })
    })
}

pub(crate) fn inverse(symmetry: &Permutation) -> Permutation {
    let mut inverse = vec![0; symmetry.len()];
    symmetry.iter().zip(0..).for_each(|(&image, cell)| inverse[usize::from(image)] = cell);
    inverse
}

fn turns_and_mirrors(sides: Sides) -> Vec<Permutation> {
    let lengths: Vec<usize> = sides.lengths().collect();
    let mirrors = lengths
        .iter()
        .enumerate()
        .map(|(axis, side)| permutation(sides, |at| at[axis] = side + 1 - at[axis]));
    let pairs = (0..lengths.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let swaps = pairs
        .filter(|&(a, b)| lengths[a] == lengths[b])
        .map(|(a, b)| permutation(sides, |at| at.swap(a, b)));
    mirrors.chain(swaps).collect()
}

/// The permutation that makes `change` to each cell's coordinates.
fn permutation(sides: Sides, change: impl Fn(&mut [usize])) -> Permutation {
    let size = sides.stacked();
    let image = |point| {
        let mut coordinates: Vec<usize> = sides.coordinates(point).collect();
        change(&mut coordinates);
        size.index(sides.point(&coordinates).unwrap_or(point)) as u16
    };
    size.points().map(image).collect()
}

/// The group that `generators` make, or that as many of the first ones make as keep it small.
fn closure(sides: Sides, mut generators: Vec<Permutation>) -> Vec<Permutation> {
    let mut group: Vec<Permutation> = vec![(0..sides.stacked().cells() as u16).collect()];
    let (mut known, mut done) = (HashSet::from([group[0].clone()]), 0);
    while done < group.len() {
        for generator in &generators {
            let product: Permutation =
                group[done].iter().map(|&cell| generator[usize::from(cell)]).collect();
            if known.insert(product.clone()) {
                group.push(product);
            }
        }
        if group.len() > 1 && group.len() * group[0].len() > MAX_IMAGES {
            generators.pop();
            return closure(sides, generators);
        }
        done += 1;
    }
    group
}
