//! The symmetries of a game, as permutations of its cells in reading order.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::rule::Rule;
use super::variant::{Variant, goal_cells};
use crate::grid::sides::Sides;

/// A permutation of the cells, which are numbered in reading order. Element i is the cell that cell
/// i is mapped to.
pub(crate) type Permutation = Vec<u16>;

/// The limit on the number of symmetries multiplied by the number of cells. A bigger symmetry group
/// costs more time to apply than it saves, so a subgroup is used instead.
const MAX_GROUP_ENTRIES: usize = 1 << 15;

/// A board whose longest side has this length, such as 4×4×4, may have symmetries besides rotations
/// and reflections. [`inside_out`] returns the candidates, which reorder the layers along each
/// axis.
const INSIDE_OUT_SIDE: usize = 4;

/// Returns the rotations and reflections of a board, with the identity first. Only a subgroup is
/// returned if the whole group would exceed [`MAX_GROUP_ENTRIES`].
pub(crate) fn geometric(sides: Sides) -> Vec<Permutation> {
    generated_group(sides, geometric_generators(sides))
}

/// Returns the symmetries of a game without gravity, as permutations of its cells, with the
/// identity first. These are the rotations and reflections. In freestyle on a board whose longest
/// side is 4, they also include reorderings of the rows, columns and layers that map every goal to
/// a goal. That gives Qubic (4×4×4) 192 symmetries.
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
    let mut generators = geometric_generators(sides);
    generators.extend(inside_out(sides).into_iter().filter(keeps_goals));
    generated_group(sides, generators)
}

/// Returns two permutations of the cells that map the lines of a 4×4×4 cube to lines, although they
/// are not rotations or reflections. Along every axis of length 4, the first swaps coordinate 1
/// with 2 and 3 with 4, which turns the cube inside out. The second swaps only 2 with 3.
fn inside_out(sides: Sides) -> [Permutation; 2] {
    [[2, 1, 4, 3], [1, 3, 2, 4]].map(|images: [usize; INSIDE_OUT_SIDE]| {
        permutation(sides, |coordinates| {
            let on_long_sides = coordinates.iter_mut().zip(sides.lengths());
            let on_long_sides = on_long_sides.filter(|&(_, side)| side == INSIDE_OUT_SIDE);
            on_long_sides.for_each(|(coordinate, _)| *coordinate = images[*coordinate - 1]);
        })
    })
}

pub(crate) fn inverse(symmetry: &Permutation) -> Permutation {
    let mut inverse = vec![0; symmetry.len()];
    symmetry.iter().zip(0..).for_each(|(&image, cell)| inverse[usize::from(image)] = cell);
    inverse
}

/// Returns generators for all rotations and reflections: a mirror along each axis, and a swap of
/// each pair of equally long axes.
fn geometric_generators(sides: Sides) -> Vec<Permutation> {
    let lengths: Vec<usize> = sides.lengths().collect();
    let mirrors = lengths.iter().enumerate().map(|(axis, side)| {
        permutation(sides, |coordinates| coordinates[axis] = side + 1 - coordinates[axis])
    });
    let pairs = (0..lengths.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let swaps = pairs
        .filter(|&(a, b)| lengths[a] == lengths[b])
        .map(|(a, b)| permutation(sides, |coordinates| coordinates.swap(a, b)));
    mirrors.chain(swaps).collect()
}

/// Returns the permutation that applies `change` to the coordinates of each cell.
fn permutation(sides: Sides, change: impl Fn(&mut [usize])) -> Permutation {
    let size = sides.stacked();
    let image = |point| {
        let mut coordinates: Vec<usize> = sides.coordinates(point).collect();
        change(&mut coordinates);
        size.index(sides.point(&coordinates).unwrap_or(point)) as u16
    };
    size.points().map(image).collect()
}

/// Returns the group that `generators` generate. If the group would exceed [`MAX_GROUP_ENTRIES`],
/// generators are dropped from the end of the list until it fits.
fn generated_group(sides: Sides, mut generators: Vec<Permutation>) -> Vec<Permutation> {
    let mut group: Vec<Permutation> = vec![(0..sides.stacked().cells() as u16).collect()];
    let mut known = HashSet::from([group[0].clone()]);
    let mut expanded = 0;
    while expanded < group.len() {
        for generator in &generators {
            let product: Permutation =
                group[expanded].iter().map(|&cell| generator[usize::from(cell)]).collect();
            if known.insert(product.clone()) {
                group.push(product);
            }
        }
        if group.len() > 1 && group.len() * group[0].len() > MAX_GROUP_ENTRIES {
            generators.pop();
            return generated_group(sides, generators);
        }
        expanded += 1;
    }
    group
}
