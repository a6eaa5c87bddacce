//! Computes the neural network's input features for each cell.
//!
//! The goals through a cell are grouped into *bundles* of shifted copies, such as all the
//! horizontal goals through it. For each side, a bundle has a *pattern* of four counts: how many of
//! its goals lack two, three, four, and more than four stones. Patterns let the network tell an
//! open three from a blocked three, and from two crossing threes.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::grid::board::set_bits;
use crate::solve::cells::Cell;
use crate::solve::placing::board::{BLOCKED, SearchBoard};
use crate::solve::table::hash;

/// Each input feature of the network counts the goals through one cell in one direction, by how
/// many stones they lack. It counts at most this many goals, and ignores those that lack the most.
const MAX_GOALS: usize = 5;

/// The number of values that one input feature of the network can take. A feature consists of four
/// counts of goals, which add up to at most [`MAX_GOALS`].
pub(crate) const PATTERNS: usize = 126;

/// Four counts of goals, packed as octal digits. From the highest digit down, they count the goals
/// that lack two, three, four, and more than four stones. A count above seven overflows its digit,
/// which only makes the network's estimate less accurate.
type Tally = u16;
const TALLIES: usize = 1 << 12;

/// A [`Tally`] counts goals by how many stones they lack, with one octal digit for each count.
/// Entry k of this table is what a goal that lacks k stones adds to it. A goal that lacks one stone
/// adds nothing, because the next move is then forced and the network is not used.
static TALLY_OF: [Tally; 256] = {
    let mut tallies = [0o1; 256];
    (tallies[0], tallies[1], tallies[BLOCKED as usize]) = (0, 0, 0);
    (tallies[2], tallies[3], tallies[4]) = (0o1000, 0o100, 0o10);
    tallies
};

/// Maps each packed [`Tally`] of goal counts to the index of its embedding in the network's
/// weights.
static PATTERN_OF: [u8; TALLIES] = {
    let mut patterns = [0; TALLIES];
    let mut count = 0;
    let mut tally = 0;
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

/// The neural network's input features for every cell. They are updated lazily before each
/// evaluation, from only those goals whose number of missing stones has changed.
pub(crate) struct Patterns {
    /// The goals through a cell are grouped into bundles of shifted copies, such as all the
    /// horizontal ones. Entry `goal * goal_size + i` is the index of the bundle that `goal` belongs
    /// to at its `i`th cell.
    bundles: Vec<u32>,
    /// For each cell, the index of its first entry in `tallies`. A final element holds the total
    /// number of entries.
    starts: Vec<usize>,
    /// For each cell and each direction or orientation of a goal, the packed counts of the goals
    /// through that cell by how many stones they lack. Each entry holds X's counts and O's.
    tallies: Vec<[Tally; 2]>,
    /// A copy of `SearchBoard::needs` from the last update, used to find the goals that have
    /// changed since.
    needs: [Vec<u8>; 2],
}

impl Patterns {
    pub(crate) fn new<const W: usize>(board: &SearchBoard<W>) -> Self {
        // Hash the offsets of a goal's cells from its first cell, so that shifted copies of a goal
        // get the same hash.
        let form = |goal: usize| {
            let cells = board.cells_of(goal);
            cells
                .iter()
                .fold(1, |form, cell| hash([form as u64, cell.wrapping_sub(cells[0]).into()]))
        };
        let forms = Vec::from_iter((0..board.goals.len()).map(form));
        let size = usize::from(board.goal_size);
        let mut bundles = vec![0; forms.len() * size];
        let mut starts = vec![0];
        let mut count = 0;
        for (cell, goals) in board.goals_through.iter().enumerate() {
            let mut goals = Vec::from_iter(goals.iter().map(|&goal| goal as usize));
            goals.sort_by_key(|&goal| forms[goal]);
            for bundle in goals.chunk_by(|&a, &b| forms[a] == forms[b]) {
                for &goal in bundle {
                    let offset =
                        board.cells_of(goal).iter().position(|&it| usize::from(it) == cell);
                    bundles[goal * size + offset.unwrap_or(0)] = count as u32;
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
        let size = usize::from(board.goal_size);
        let tallies = &mut self.tallies[..];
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

    /// Returns the network's input features for `cell`, with one item for each direction or
    /// orientation of the goals through it. An item holds the indices of two embeddings, which
    /// describe how near X and O are to completing those goals.
    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> impl Iterator<Item = [usize; 2]> {
        let bundles = self.starts[usize::from(cell)]..self.starts[usize::from(cell) + 1];
        let pattern = |tally: Tally| usize::from(PATTERN_OF[usize::from(tally) % TALLIES]);
        self.tallies[bundles].iter().map(move |&[x, o]| [pattern(x), pattern(o)])
    }
}
