//! Computes the neural network's input features for each cell.
//!
//! A *bundle* is a group of goals through one cell that are shifted copies of each other, such as
//! the goals along one line. A bundle's *pattern* for a side counts how many of those goals lack
//! two, three, four, and more than four stones. This distinguishes an open three from a closed
//! three, and from two crossing threes.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::grid::board::set_bits;
use crate::solve::cells::Cell;
use crate::solve::placing::board::{BLOCKED, SearchBoard};
use crate::solve::table::hash;

/// The maximum number of goals that one input pattern counts. If there are more, the goals that
/// lack the most stones are ignored.
const MAX_GOALS: usize = 5;

/// The number of distinct input patterns. A pattern is four counts of goals whose sum is at most
/// [`MAX_GOALS`].
pub(crate) const PATTERNS: usize = 126;

/// Four counts packed as octal digits, from the highest: the goals that lack two, three, four, and
/// more than four stones. A count above seven overflows its digit, which only makes the network's
/// estimate less accurate.
type Tally = u16;
const TALLIES: usize = 1 << 12;

/// The amount that one goal adds to a packed [`Tally`], indexed by the number of stones that the
/// goal lacks. A goal that lacks one stone adds nothing, because it forces the next move and the
/// network is not used in such positions.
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
    /// Maps a goal and one of its cells, at `goal * goal_size + offset`, to the index of their
    /// bundle. A bundle groups the goals through one cell that are shifted copies of each other.
    bundles: Vec<u32>,
    /// For each cell, the index of its first entry in `tallies`. A final element holds the total
    /// number of entries.
    starts: Vec<usize>,
    /// The packed goal counts of X and O for each bundle, which is a group of goals through one
    /// cell that are shifted copies of each other.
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

    /// Returns the input features of `cell`: X's and O's pattern index for each group of goals
    /// through the cell, such as each direction of a line.
    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> impl Iterator<Item = [usize; 2]> {
        let bundles = self.starts[usize::from(cell)]..self.starts[usize::from(cell) + 1];
        let pattern = |tally: Tally| usize::from(PATTERN_OF[usize::from(tally) % TALLIES]);
        self.tallies[bundles].iter().map(move |&[x, o]| [pattern(x), pattern(o)])
    }
}
