//! The sets of points that win: lines in a box, or the images of a shape.
//!
//! They are never listed, since there may be millions. Each is a pattern of steps on the stacked
//! board, laid with its first cell on some point. The board's spare bits stop a pattern at the left
//! and right edges, and `room` stops a line at the faces between layers.

use super::shape::{Offset, Shape};
use crate::grid::board::{Board, MARGIN, Word, set_bits};
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::sides::Sides;

#[derive(Debug)]
pub(super) struct Goals {
    pub(super) sides: Sides,
    patterns: Vec<Pattern>,
    /// For each row of a box, the ways in which a line from there stays inside: for each outer
    /// side, a bit for forward and one for back.
    room: Vec<u16>,
}

#[derive(Debug)]
pub(super) struct Pattern {
    /// In reading order, from `(0, 0)`.
    steps: Vec<Offset>,
    /// The bits of `room` that it needs.
    needs: u16,
}

/// One step of a line on the stacked board, and the bits of `room` that the line needs.
#[derive(Clone, Copy, Default, PartialEq)]
struct Way {
    down: isize,
    right: isize,
    needs: u16,
}

impl Pattern {
    /// Its points from `first`. They are wrapped round if they are off the board.
    pub(super) fn points(&self, first: Point) -> impl DoubleEndedIterator<Item = Point> {
        self.steps.iter().map(move |&step| shifted(first, step))
    }
}

fn shifted(point: Point, (down, right): Offset) -> Point {
    Point::new(point.row.wrapping_add_signed(down), point.col.wrapping_add_signed(right))
}

/// The bit of `room` for a line that goes forward along `axis`, or else back.
fn room_bit(axis: usize, forward: bool) -> u16 {
    1 << (2 * axis + usize::from(!forward))
}

/// The directions in which a line of `length` fits, each from one of its ends.
fn ways(sides: Sides, length: usize) -> Vec<Way> {
    let last_axis = sides.lengths().len() - 1;
    let mut ways = vec![Way::default()];
    for (axis, _) in sides.lengths().enumerate().filter(|&(_, side)| side >= length && length > 1) {
        // One step along an outer axis passes so many rows of the stacked board.
        let rows = sides.lengths().take(last_axis).skip(axis + 1).product::<usize>() as isize;
        let along = |way: Way, sign: isize| match axis == last_axis {
            true => Way { right: sign, ..way },
            false => Way {
                down: way.down + sign * rows,
                needs: way.needs | room_bit(axis, sign > 0),
                ..way
            },
        };
        // The first step other than 0 is forward, so that no line is counted from both ends.
        let forward = ways.iter().map(|&way| along(way, 1));
        let back = ways[1..].iter().map(|&way| along(way, -1));
        ways.extend(Vec::from_iter(forward.chain(back)));
    }
    // Standing still makes a line only of a single stone.
    ways.retain(|&way| way != Way::default() || length == 1);
    ways
}

/// The ways in which a line of `length` from `row` stays inside the box.
fn room(sides: Sides, length: usize, row: usize) -> u16 {
    let outer = sides.lengths().take(sides.lengths().len() - 1);
    let bits = |(axis, (at, side)): (usize, (usize, usize))| {
        let bit = |forward, fits: bool| u16::from(fits) * room_bit(axis, forward);
        bit(true, at + length <= side + 1) | bit(false, at >= length)
    };
    sides.coordinates(Point::new(row, 1)).zip(outer).enumerate().map(bits).sum()
}

impl Goals {
    /// Lines of `length`, in each of the (3^d - 1) / 2 directions in which they fit.
    pub(super) fn lines(sides: Sides, length: usize) -> Self {
        let pattern = |Way { down, right, needs }: Way| Pattern {
            steps: (0..length as isize).map(|index| (down * index, right * index)).collect(),
            needs,
        };
        Self {
            sides,
            patterns: ways(sides, length).into_iter().map(pattern).collect(),
            room: (1..=sides.stacked().rows()).map(|row| room(sides, length, row)).collect(),
        }
    }

    pub(super) fn shapes(sides: Sides, shape: &Shape) -> Self {
        let cols = sides.stacked().cols();
        let fitting = shape
            .images
            .iter()
            .filter(|steps| steps.iter().all(|step| step.1.unsigned_abs() < cols));
        let patterns = fitting.map(|steps| Pattern { steps: steps.clone(), needs: 0 });
        Self { sides, patterns: patterns.collect(), room: Vec::new() }
    }

    fn has_room(&self, pattern: &Pattern, first: Point) -> bool {
        let room = || self.room.get(first.row.wrapping_sub(1)).copied().unwrap_or(0);
        pattern.needs == 0 || pattern.needs & !room() == 0
    }

    /// Every goal, as its pattern and its first point.
    pub(super) fn all(&self) -> impl Iterator<Item = (&Pattern, Point)> {
        let size = self.sides.stacked();
        let all = self
            .patterns
            .iter()
            .flat_map(move |pattern| size.points().map(move |first| (pattern, first)));
        all.filter(move |&(pattern, first)| {
            self.has_room(pattern, first)
                && pattern.points(first).rev().all(|point| size.contains(point))
        })
    }

    /// Whether the stone that `player` has on `point` lies in a goal of that player's.
    pub(super) fn is_won_at(&self, board: &Board, player: Player, point: Point) -> bool {
        let is_own = |point| board.get(point) == Some(player);
        self.patterns.iter().filter(|it| it.steps.len() <= board.count(player)).any(|pattern| {
            let mut firsts =
                pattern.steps.iter().map(|&(down, right)| shifted(point, (-down, -right)));
            firsts.any(|first| {
                is_own(first)
                    && self.has_room(pattern, first)
                    && pattern.points(first).rev().all(is_own)
            })
        })
    }

    /// Calls `found` with each goal that a player holds. It answers whose goals are still wanted.
    ///
    /// A word of the board, ANDed with itself shifted by each step of a pattern, leaves the first
    /// points of that pattern's goals.
    pub(super) fn find(
        &self,
        board: &Board,
        mut found: impl FnMut(Player, &Pattern, Point) -> [bool; 2],
    ) {
        const CHUNK: usize = 64;
        let (words, stride) = (board.words(), board.stride() as isize);
        let (mut wanted, mut space) = ([true; 2], [[0; 2]; CHUNK]);
        let is_small = words.len() <= 2 * MARGIN + 2;
        for start in (MARGIN..words.len() - MARGIN).step_by(CHUNK) {
            let chunk = &words[start..(words.len() - MARGIN).min(start + CHUNK)];
            for pattern in &self.patterns {
                let firsts = &mut space[..chunk.len()];
                let mut shifts =
                    pattern.steps[1..].iter().map(|(down, right)| (down * stride + right) as usize);
                let has_any = if is_small {
                    and_all(firsts, [words[MARGIN], words[MARGIN + 1]], shifts)
                } else {
                    firsts.copy_from_slice(chunk);
                    shifts.all(|shift| and_from(firsts, words, start * 64 + shift))
                };
                if !has_any {
                    continue;
                }
                for (lane, &bits) in firsts.as_flattened().iter().enumerate() {
                    for first in
                        set_bits(bits).map(|bit| board.point((start + lane / 2) * 64 + bit))
                    {
                        if !wanted[lane % 2] {
                            break;
                        }
                        if self.has_room(pattern, first) {
                            wanted = found(Player::BOTH[lane % 2], pattern, first);
                        }
                    }
                }
                if wanted == [false; 2] {
                    return;
                }
            }
        }
    }

    /// Whether the line of `pattern` from `first` goes on at both ends, in stones of `player`.
    pub(super) fn is_inside_run(
        &self,
        board: &Board,
        player: Player,
        pattern: &Pattern,
        first: Point,
    ) -> bool {
        let (down, right) = pattern.steps[1];
        [(-down, -right), (down, right)].into_iter().all(|step| {
            let first = shifted(first, step);
            let ends = [first, shifted(first, pattern.steps[pattern.steps.len() - 1])];
            self.has_room(pattern, first) && ends.iter().all(|&end| board.get(end) == Some(player))
        })
    }
}

/// For a board of at most two words, such as Qubic's, whose planes fit in a number each: ANDs them
/// with all their `shifts`, and says whether anything is left for `target`.
#[inline]
fn and_all(
    target: &mut [Word],
    [low, high]: [Word; 2],
    shifts: impl Iterator<Item = usize>,
) -> bool {
    let planes = [0, 1].map(|side| u128::from(high[side]) << 64 | u128::from(low[side]));
    let mut left = planes;
    for shift in shifts {
        left = [0, 1].map(|side| left[side] & planes[side].unbounded_shr(shift as u32));
    }
    if left == [0; 2] {
        return false;
    }
    for (word, offset) in target.iter_mut().zip([0, 64]) {
        *word = left.map(|plane| (plane >> offset) as u64);
    }
    true
}

/// ANDs `target` with the planes from `bit` on, and says whether anything is left.
#[inline]
fn and_from(target: &mut [Word], words: &[Word], bit: usize) -> bool {
    let (source, offset) = (words.get(bit / 64..).unwrap_or_default(), bit % 64);
    // The margin is empty, and so is all beyond it.
    let (within, beyond) = target.split_at_mut(target.len().min(source.len().saturating_sub(1)));
    beyond.iter_mut().for_each(|word| *word = [0; 2]);
    let mut left = 0;
    for (word, pair) in within.iter_mut().zip(source.windows(2)) {
        for side in 0..2 {
            word[side] &= pair[0][side] >> offset | pair[1][side] << 1 << (63 - offset);
            left |= word[side];
        }
    }
    left != 0
}
