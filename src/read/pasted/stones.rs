//! The one place that turns a grid of marks into stones.

use super::grid::{Grid, Spot};
use super::misfit::{Cause, Misfit};
use crate::grid::board::{Builder, OutOfMemory, PendingBits, low_bits};
use crate::grid::geometry::Point;
use crate::read::marks::{Legend, Mark, MarkSet, whole_number};

/// How a board writes its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// It has marks for the stones, and no numbers.
    Marks,
    /// It has marks for the stones, and each free cell shows its own number, as in a console game.
    NumberedCells,
    /// 1 is X, 2 or -1 is O, and 0 is empty.
    Numbers,
}

/// How many cells are turned into bits at a time.
const CHUNK: usize = 32;

impl Notation {
    /// The marks that are stones.
    pub(super) fn stones(self) -> MarkSet {
        const OF_NUMBERS: MarkSet = MarkSet::of(&[Mark::One, Mark::Two, Mark::MinusOne]);
        if self == Self::Numbers { OF_NUMBERS } else { MarkSet::STONES }
    }

    /// For each mark, the lowest bit if it is X's stone, or the bit [`CHUNK`] places up if it is O's.
    fn stone_bits(self) -> &'static [u64; 16] {
        const fn table(x: Mark, o: Mark, other_o: Mark) -> [u64; 16] {
            let mut bits = [0; 16];
            (bits[x as usize], bits[o as usize], bits[other_o as usize]) =
                (1, 1 << CHUNK, 1 << CHUNK);
            bits
        }
        match self {
            Self::Marks | Self::NumberedCells => &const { table(Mark::X, Mark::O, Mark::O) },
            Self::Numbers => &const { table(Mark::One, Mark::Two, Mark::MinusOne) },
        }
    }
}

/// Finds the notation in which every cell of `grid` is a stone or empty.
#[inline]
pub(super) fn notation<'r>(grid: Grid<'_, 'r>, legend: &Legend) -> Result<Notation, Misfit<'r>> {
    let marks = grid.marks();
    let blame_any =
        |marks, cause| Err(Misfit { spot: grid.find(marks).unwrap_or(grid.row_start(0)), cause });
    let blame = |mark, cause| blame_any(MarkSet::of(&[mark]), cause);
    if marks.has(Mark::Unknown) {
        return blame(Mark::Unknown, Cause::UnknownMark);
    }
    if marks.has(Mark::Space) && marks.has_any(MarkSet::EMPTY.with(MarkSet::NUMBERS)) {
        return blame(Mark::Space, Cause::MissingCell);
    }
    if !marks.has_any(MarkSet::NUMBERS) {
        return Ok(Notation::Marks);
    }
    if marks.has_any(MarkSet::DEFINITE) || marks.has(Mark::OtherNumber) || legend.is_named() {
        return check_numbered_cells(grid, marks).map(|()| Notation::NumberedCells);
    }
    // Beside cells without a value, a 0 may be a player. Beside -1, a 2 may be anything.
    if marks.has(Mark::Zero) && marks.has_any(MarkSet::VALUELESS) {
        let [holes, zeros] =
            [MarkSet::VALUELESS, MarkSet::of(&[Mark::Zero])].map(|marks| grid.count(marks));
        return match (1..=zeros).contains(&holes) {
            true => blame_any(MarkSet::VALUELESS, Cause::EmptyAmongZeros),
            false => blame(Mark::Zero, Cause::UnknownMark),
        };
    }
    if marks.has(Mark::Two) && marks.has(Mark::MinusOne) {
        return blame(Mark::Two, Cause::UnknownMark);
    }
    Ok(Notation::Numbers)
}

/// Checks that each number is that of its own cell. A console game counts from 1, from 0, or from
/// the bottom row up, as a keypad does.
fn check_numbered_cells<'r>(grid: Grid<'_, 'r>, marks: MarkSet) -> Result<(), Misfit<'r>> {
    let (rows, cols) = (grid.size.rows(), grid.size.cols());
    let schemes: [&dyn Fn(Point) -> usize; 3] =
        [&|at| (at.row - 1) * cols + at.col, &|at| (at.row - 1) * cols + at.col - 1, &|at| {
            (rows - at.row) * cols + at.col
        }];
    // With no other number and no O on the board, a 0 has been typed for an O.
    let is_zero_for_o = marks.has_only(MarkSet::of(&[Mark::X, Mark::Zero]));
    let has_other_empty_cells = marks.has_any(MarkSet::EMPTY.with(MarkSet::VALUELESS));
    let numbers = grid.cells().filter(|&(.., mark)| MarkSet::NUMBERS.has(mark));
    let number = |(row, index): Spot<'_>| usize::try_from(whole_number(row.text(index))?).ok();
    let first_misfit = |own_number: &dyn Fn(Point) -> usize| {
        numbers.clone().find(|&(point, spot, _)| {
            is_zero_for_o || has_other_empty_cells || number(spot) != Some(own_number(point))
        })
    };
    let [Some(a), Some(b), Some(c)] = schemes.map(first_misfit) else { return Ok(()) };
    // A board with no stone marks was meant to be numbers, so a number above 2 is at fault. Otherwise
    // the scheme that gets furthest was the one that was meant.
    let large = grid.find(MarkSet::of(&[Mark::OtherNumber]));
    let (_, furthest, _) = [b, c].into_iter().fold(a, |a, b| if b.0 > a.0 { b } else { a });
    let spot = large.filter(|_| !marks.has_any(MarkSet::STONES)).unwrap_or(furthest);
    Err(Misfit { spot, cause: Cause::UnknownMark })
}

/// Writes the stones of `grid` into `builder`.
pub(super) fn build(
    grid: Grid<'_, '_>,
    notation: Notation,
    builder: &mut Builder,
) -> Result<(), OutOfMemory> {
    let stone_bits = notation.stone_bits();
    let (cols, step) = (grid.size.cols(), grid.columns.step);
    builder.start(grid.size, cols + 1);
    builder.reserve(grid.size.rows() * (cols + 1))?;
    let mut pending = PendingBits::default();
    for index in 0..grid.size.rows() {
        let (row, mut at) = grid.row_start(index);
        // The cells that a short row lacks stay empty, and so does the bit that ends each row.
        let cells = &row.cells()[..row.len().min(at + cols * step)];
        let mut bits_left = cols + 1;
        while bits_left > 0 {
            let (mut stones, mut bit) = (0, 0);
            while bit < CHUNK && at < cells.len() {
                stones |= stone_bits[cells[at].mark as usize] << bit;
                (at, bit) = (at + step, bit + 1);
            }
            let bits = bits_left.min(CHUNK);
            pending.add([stones & low_bits(CHUNK), stones >> CHUNK], bits, builder);
            bits_left -= bits;
        }
    }
    pending.flush(builder);
    builder.finish();
    Ok(())
}
