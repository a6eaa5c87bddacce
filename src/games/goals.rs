//! Finds goals, the sets of points that win: lines in a box, or rotations and reflections of a
//! shape.
//!
//! Goals are not stored one by one, because there may be millions. Instead, each goal is a
//! `Pattern` (a list of cell offsets) placed on some point of the board.
//!
//! A box is stored as one flat board, with its layers one below the other. Each row of that board
//! ends in unused zero bits, which keep a pattern from wrapping around the left and right edges.
//! For the box's other axes, each row has a bit mask of the directions in which a line would stay
//! inside the box.

use super::shape::{Offset, Shape};
use crate::grid::board::{Board, MARGIN, Word, set_bits};
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::sides::Sides;

/// All goals (winning sets of cells) of one game. It stores each distinct form of goal once, and
/// not every place on the board where that form fits.
#[derive(Debug)]
pub(super) struct Goals {
    pub(super) sides: Sides,
    patterns: Vec<Pattern>,
    /// For each row of a box, a mask of the directions in which a winning line that starts in that
    /// row stays inside the box. Each axis has one bit for forward and one for backward, except the
    /// axis along the row. The vector is empty in Harary's game.
    room_by_row: Vec<u16>,
}

/// The form of a goal, independent of where on the board it lies.
#[derive(Debug)]
pub(super) struct Pattern {
    /// The offset of each cell from the pattern's first cell, in reading order. The first offset is
    /// `(0, 0)`.
    offsets: Vec<Offset>,
    /// The directions in which this pattern extends through a box, as a mask of [`room_bit`]
    /// values. The pattern fits only where the box has room in all of them.
    needed_room: u16,
}

/// The direction of a line in a box. A box is stored as one flat board with its layers one below
/// the other, and `down` and `right` give one step of the line on that board. `needed_room` has a
/// [`room_bit`] for each axis that the line moves along, except the axis along a row.
#[derive(Clone, Copy, Default, PartialEq)]
struct LineDirection {
    down: isize,
    right: isize,
    needed_room: u16,
}

impl Pattern {
    /// Returns the pattern's points when its first cell is on `first`. Points may be off the board,
    /// and a negative coordinate wraps around to a huge one.
    pub(super) fn points(&self, first: Point) -> impl DoubleEndedIterator<Item = Point> {
        self.offsets.iter().map(move |&step| shifted(first, step))
    }
}

fn shifted(point: Point, (down, right): Offset) -> Point {
    Point::new(point.row.wrapping_add_signed(down), point.col.wrapping_add_signed(right))
}

/// Returns the mask bit that means "a line has room to run forward along `axis`", or backward if
/// `forward` is false.
fn room_bit(axis: usize, forward: bool) -> u16 {
    1 << (2 * axis + usize::from(!forward))
}

/// Returns every direction in which a line of `length` fits in the box. Of two opposite directions,
/// only one is included.
fn line_directions(sides: Sides, length: usize) -> Vec<LineDirection> {
    let last_axis = sides.lengths().len() - 1;
    let mut directions = vec![LineDirection::default()];
    for (axis, _) in sides.lengths().enumerate().filter(|&(_, side)| side >= length && length > 1) {
        // A box is stored as one flat board, with its layers one below the other. One step along
        // `axis` moves this many rows on that board. The value is not used for the last axis, which
        // runs along a row.
        let rows = sides.lengths().take(last_axis).skip(axis + 1).product::<usize>() as isize;
        let along = |direction: LineDirection, sign: isize| match axis == last_axis {
            true => LineDirection { right: sign, ..direction },
            false => LineDirection {
                down: direction.down + sign * rows,
                needed_room: direction.needed_room | room_bit(axis, sign > 0),
                ..direction
            },
        };
        // A direction's first nonzero component is always forward, so that no line is counted from
        // both ends.
        let forward = directions.iter().map(|&direction| along(direction, 1));
        let back = directions[1..].iter().map(|&direction| along(direction, -1));
        directions.extend(Vec::from_iter(forward.chain(back)));
    }
    // Drop the direction that moves along no axis, unless the win length is 1. In that case a
    // single cell is a line.
    directions.retain(|&direction| direction != LineDirection::default() || length == 1);
    directions
}

/// Returns the directions in which a line of `length` cells stays inside the box if it starts in
/// `row`, as a mask of [`room_bit`] values. Rows are numbered consecutively through all layers.
fn room_in_row(sides: Sides, length: usize, row: usize) -> u16 {
    let outer = sides.lengths().take(sides.lengths().len() - 1);
    let bits = |(axis, (coordinate, side)): (usize, (usize, usize))| {
        let bit = |forward, fits: bool| u16::from(fits) * room_bit(axis, forward);
        bit(true, coordinate + length <= side + 1) | bit(false, coordinate >= length)
    };
    sides.coordinates(Point::new(row, 1)).zip(outer).enumerate().map(bits).sum()
}

impl Goals {
    /// Returns the goals that are straight lines of `length` cells. A box of d dimensions has up to
    /// (3^d - 1) / 2 directions, and those in which no such line fits are left out.
    pub(super) fn lines(sides: Sides, length: usize) -> Self {
        let pattern = |LineDirection { down, right, needed_room }: LineDirection| Pattern {
            offsets: (0..length as isize).map(|index| (down * index, right * index)).collect(),
            needed_room,
        };
        Self {
            sides,
            patterns: line_directions(sides, length).into_iter().map(pattern).collect(),
            room_by_row: (1..=sides.stacked().rows())
                .map(|row| room_in_row(sides, length, row))
                .collect(),
        }
    }

    /// Returns the goals that are rotations and reflections of `shape`.
    pub(super) fn shapes(sides: Sides, shape: &Shape) -> Self {
        let cols = sides.stacked().cols();
        let fitting = shape
            .images
            .iter()
            .filter(|offsets| offsets.iter().all(|step| step.1.unsigned_abs() < cols));
        let patterns = fitting.map(|offsets| Pattern { offsets: offsets.clone(), needed_room: 0 });
        Self { sides, patterns: patterns.collect(), room_by_row: Vec::new() }
    }

    /// Returns whether `pattern` stays inside the box when its first cell is on `first`. The left
    /// and right edges are not checked. In Harary's game nothing is checked, and the result is
    /// true.
    fn has_room(&self, pattern: &Pattern, first: Point) -> bool {
        let room = || self.room_by_row.get(first.row.wrapping_sub(1)).copied().unwrap_or(0);
        pattern.needed_room == 0 || pattern.needed_room & !room() == 0
    }

    /// Returns every goal on the board, as its pattern and its first point.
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

    /// Returns whether `player`'s stone on `point` is part of a goal that `player` has completed.
    pub(super) fn is_won_at(&self, board: &Board, player: Player, point: Point) -> bool {
        let is_own = |point| board.get(point) == Some(player);
        self.patterns.iter().filter(|it| it.offsets.len() <= board.count(player)).any(|pattern| {
            let mut first_points =
                pattern.offsets.iter().map(|&(down, right)| shifted(point, (-down, -right)));
            first_points.any(|first| {
                is_own(first)
                    && self.has_room(pattern, first)
                    && pattern.points(first).rev().all(is_own)
            })
        })
    }

    /// Calls `on_goal` with the owner, the pattern and the first point of each completed goal.
    /// `on_goal` returns, for each player, whether more of that player's goals are wanted.
    ///
    /// The search is bit-parallel: ANDing the board with itself, shifted by each offset of a
    /// pattern, leaves the first points of that pattern's goals.
    pub(super) fn find(
        &self,
        board: &Board,
        mut on_goal: impl FnMut(Player, &Pattern, Point) -> [bool; 2],
    ) {
        const CHUNK_WORDS: usize = 64;
        let words = board.words();
        let stride = board.stride() as isize;
        let mut wanted = [true; 2];
        let mut scratch = [[0; 2]; CHUNK_WORDS];
        let is_small = words.len() <= 2 * MARGIN + 2;
        for start in (MARGIN..words.len() - MARGIN).step_by(CHUNK_WORDS) {
            let chunk = &words[start..(words.len() - MARGIN).min(start + CHUNK_WORDS)];
            for pattern in &self.patterns {
                let first_points = &mut scratch[..chunk.len()];
                let mut shifts = pattern.offsets[1..]
                    .iter()
                    .map(|(down, right)| (down * stride + right) as usize);
                let has_any = if is_small {
                    and_shifts_on_small_board(
                        first_points,
                        [words[MARGIN], words[MARGIN + 1]],
                        shifts,
                    )
                } else {
                    first_points.copy_from_slice(chunk);
                    shifts.all(|shift| and_with_bits_from(first_points, words, start * 64 + shift))
                };
                if !has_any {
                    continue;
                }
                for (lane, &bits) in first_points.as_flattened().iter().enumerate() {
                    for first in
                        set_bits(bits).map(|bit| board.point((start + lane / 2) * 64 + bit))
                    {
                        if !wanted[lane % 2] {
                            break;
                        }
                        if self.has_room(pattern, first) {
                            wanted = on_goal(Player::BOTH[lane % 2], pattern, first);
                        }
                    }
                }
                if wanted == [false; 2] {
                    return;
                }
            }
        }
    }

    /// Returns whether the goal that `pattern` forms at `first` lies in the middle of a longer run,
    /// that is, whether `player` also has a stone just past each of its ends. The goal must be a
    /// line.
    pub(super) fn is_inside_run(
        &self,
        board: &Board,
        player: Player,
        pattern: &Pattern,
        first: Point,
    ) -> bool {
        let (down, right) = pattern.offsets[1];
        [(-down, -right), (down, right)].into_iter().all(|step| {
            let first = shifted(first, step);
            let ends = [first, shifted(first, pattern.offsets[pattern.offsets.len() - 1])];
            self.has_room(pattern, first) && ends.iter().all(|&end| board.get(end) == Some(player))
        })
    }
}

/// Finds where a player has filled a pattern, on a board whose bitboards fit in a `u128`, such as
/// Qubic's. `shifts` are the bit offsets of the pattern's other cells from its first cell. Returns
/// whether there is a match, and if so, marks the first cell of each match in `target`.
#[inline]
fn and_shifts_on_small_board(
    target: &mut [Word],
    [low, high]: [Word; 2],
    shifts: impl Iterator<Item = usize>,
) -> bool {
    let planes = [0, 1].map(|player| u128::from(high[player]) << 64 | u128::from(low[player]));
    let mut remaining = planes;
    for shift in shifts {
        remaining =
            [0, 1].map(|player| remaining[player] & planes[player].unbounded_shr(shift as u32));
    }
    if remaining == [0; 2] {
        return false;
    }
    for (word, offset) in target.iter_mut().zip([0, 64]) {
        *word = remaining.map(|plane| (plane >> offset) as u64);
    }
    true
}

/// ANDs `target` with the bits of `words` that start at bit index `bit`. Returns whether any bit of
/// `target` remains set.
#[inline]
fn and_with_bits_from(target: &mut [Word], words: &[Word], bit: usize) -> bool {
    let source = words.get(bit / 64..).unwrap_or_default();
    let offset = bit % 64;
    // If `target` reaches past the end of `words`, the missing bits count as 0. So that part of
    // `target`, `beyond`, is simply cleared.
    let (within, beyond) = target.split_at_mut(target.len().min(source.len().saturating_sub(1)));
    beyond.iter_mut().for_each(|word| *word = [0; 2]);
    let mut remaining = 0;
    for (word, pair) in within.iter_mut().zip(source.windows(2)) {
        for player in 0..2 {
            word[player] &= pair[0][player] >> offset | pair[1][player] << 1 << (63 - offset);
            remaining |= word[player];
        }
    }
    remaining != 0
}
