//! The network's input: the patterns of each cell.
//!
//! A *bundle* is those goals through one cell that are shifted copies of each other, such as the goals along one
//! line. Its *pattern* for a side is how many of them lack two, three, four and more stones. That tells an open
//! three from a closed one, and from two threes that cross.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::grid::board::set_bits;
use crate::solve::cells::Cell;
use crate::solve::placing::board::{BLOCKED, SearchBoard};
use crate::solve::table::hash;

/// A pattern has at most so many goals. Of any more, those that lack most are left out.
const MAX_GOALS: usize = 5;

/// There are so many ways to split up to [`MAX_GOALS`] into four counts.
pub(crate) const PATTERNS: usize = 126;

/// The four counts as the digits of an octal number. The first digit is for the goals that lack two stones. A
/// bundle of over seven goals may overflow it, and then merely misleads the network.
type Tally = u16;
const TALLIES: usize = 1 << 12;

/// What a goal adds to a tally, by the stones that it lacks. One that lacks a single stone leaves no choice of
/// move, so the network is not asked about it.
static TALLY_OF: [Tally; 256] = {
    let mut tallies = [0o1; 256];
    (tallies[0], tallies[1], tallies[BLOCKED as usize]) = (0, 0, 0);
    (tallies[2], tallies[3], tallies[4]) = (0o1000, 0o100, 0o10);
    tallies
};

/// The number of each tally's pattern.
static PATTERN_OF: [u8; TALLIES] = {
    let (mut patterns, mut count, mut tally) = ([0; TALLIES], 0, 0);
    while tally < TALLIES {
        if (tally >> 9) + (tally >> 6 & 7) + (tally >> 3 & 7) + (tally & 7) <= MAX_GOALS {
            patterns[tally] = count;
            count += 1;
        } else {
            let last_digit = 1 << (tally.trailing_zeros() / 3 * 3);
            patterns[tally] = patterns[tally - last_digit];
        }
        tally += 1;
    }
    assert!(count as usize == PATTERNS);
    patterns
};

/// It is brought up to date only when the network is asked, by the goals whose need has changed since.
pub(crate) struct Patterns {
    /// For each cell of each goal, one goal after another, the bundle that the goal is in there.
    bundles: Vec<u32>,
    /// Where the bundles of each cell start, and at last where all end.
    starts: Vec<usize>,
    /// For each bundle, the tally of each side.
    tallies: Vec<[Tally; 2]>,
    /// The board's needs, as the tallies have them.
    needs: [Vec<u8>; 2],
}

impl Patterns {
    pub(crate) fn new<const W: usize>(board: &SearchBoard<W>) -> Self {
        // Shifted copies of a goal have the same offsets from their first cells, and so the same hash.
        let form = |goal: usize| {
            let cells = board.cells_of(goal);
            cells
                .iter()
                .fold(1, |form, cell| hash([form as u64, cell.wrapping_sub(cells[0]).into()]))
        };
        let (forms, size) =
            (Vec::from_iter((0..board.goals.len()).map(form)), usize::from(board.goal_size));
        let (mut bundles, mut starts, mut count) = (vec![0; forms.len() * size], vec![0], 0);
        for (cell, goals) in board.through.iter().enumerate() {
            let mut goals = Vec::from_iter(goals.iter().map(|&goal| goal as usize));
            goals.sort_by_key(|&goal| forms[goal]);
            for bundle in goals.chunk_by(|&a, &b| forms[a] == forms[b]) {
                for &goal in bundle {
                    let place = board.cells_of(goal).iter().position(|&it| usize::from(it) == cell);
                    bundles[goal * size + place.unwrap_or(0)] = count as u32;
                }
                count += 1;
            }
            starts.push(count);
        }
        let needs = board.needs.each_ref().map(|needs| vec![BLOCKED; needs.len()]);
        Self { bundles, starts, tallies: vec![[0; 2]; count], needs }
    }

    #[inline(always)]
    pub(crate) fn update<S: Simd, const W: usize>(&mut self, simd: S, board: &SearchBoard<W>) {
        let (size, tallies) = (usize::from(board.goal_size), &mut self.tallies[..]);
        for (side, (old, new)) in self.needs.iter_mut().zip(&board.needs).enumerate() {
            let (old, new) = (old.as_chunks_mut::<64>().0, new.as_chunks().0);
            for (chunk, (old, new)) in old.iter_mut().zip(new).enumerate() {
                let same = u8x64::simd_from(simd, *old).simd_eq(u8x64::simd_from(simd, *new));
                for bit in set_bits(!same.to_bitmask()) {
                    let [before, after] = [old[bit], new[bit]].map(|it| TALLY_OF[usize::from(it)]);
                    let change = after.wrapping_sub(before);
                    for &bundle in &self.bundles[(64 * chunk + bit) * size..][..size] {
                        let tally = &mut tallies[bundle as usize][side];
                        *tally = tally.wrapping_add(change);
                    }
                }
                *old = *new;
            }
        }
    }

    /// For each bundle of `cell`, the patterns of X and of O.
    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> impl Iterator<Item = [usize; 2]> {
        let bundles = self.starts[usize::from(cell)]..self.starts[usize::from(cell) + 1];
        let pattern = |tally: Tally| usize::from(PATTERN_OF[usize::from(tally) % TALLIES]);
        self.tallies[bundles].iter().map(move |&[x, o]| [pattern(x), pattern(o)])
    }
}
