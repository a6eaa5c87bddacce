//! Converts a grid of marks to the stones of a board. All pasted boards go through this code.

use super::grid::{CellRef, Grid};
use super::reading_error::{Cause, ReadingError};
use crate::grid::board::{Builder, OutOfMemory, PendingBits, low_bits};
use crate::grid::geometry::Point;
use crate::read::marks::{Legend, Mark, MarkSet, whole_number};

/// The way in which a board writes its stones and empty cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// Stones are marks such as `X` and `O`, and no cell is a number.
    Marks,
    /// Stones are marks such as `X` and `O`, and each empty cell shows its own number, as in a
    /// console game.
    NumberedCells,
    /// Cells are numbers: 1 is X, 2 or -1 is O, and 0 is empty.
    Numbers,
}

/// The number of cells converted to bits at a time, so that the bits of both players fit in one
/// `u64`.
const CHUNK: usize = 32;

impl Notation {
    /// Returns the marks that are stones in this notation.
    pub(super) fn stones(self) -> MarkSet {
        const OF_NUMBERS: MarkSet = MarkSet::of(&[Mark::One, Mark::Two, Mark::MinusOne]);
        if self == Self::Numbers { OF_NUMBERS } else { MarkSet::STONES }
    }

    /// Returns a lookup table indexed by mark. The entry is 1 for an X stone, `1 << CHUNK` for an O
    /// stone, and 0 for anything else.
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

/// Works out how `grid` writes its cells: as marks, as numbers, or as marks with numbered empty
/// cells. If none of these fits every cell, returns the cell at fault and the reason.
#[inline]
pub(super) fn notation<'r>(
    grid: Grid<'_, 'r>,
    legend: &Legend,
) -> Result<Notation, ReadingError<'r>> {
    let marks = grid.marks();
    let blame_any = |marks, cause| {
        Err(ReadingError { cell_ref: grid.find(marks).unwrap_or(grid.row_start(0)), cause })
    };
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
    if marks.has_any(MarkSet::DEFINITE) || marks.has(Mark::OtherNumber) || legend.has_custom_marks()
    {
        return check_numbered_cells(grid, marks).map(|()| Notation::NumberedCells);
    }
    // If some cells are `null` or have no text, `0` may be a player rather than an empty cell, so
    // the board is rejected as ambiguous.
    if marks.has(Mark::Zero) && marks.has_any(MarkSet::VALUELESS) {
        let [valueless, zeros] =
            [MarkSet::VALUELESS, MarkSet::of(&[Mark::Zero])].map(|marks| grid.count(marks));
        return match (1..=zeros).contains(&valueless) {
            true => blame_any(MarkSet::VALUELESS, Cause::EmptyAmongZeros),
            false => blame(Mark::Zero, Cause::UnknownMark),
        };
    }
    // Both 2 and -1 can stand for O, so a board that has both is ambiguous.
    if marks.has(Mark::Two) && marks.has(Mark::MinusOne) {
        return blame(Mark::Two, Cause::UnknownMark);
    }
    Ok(Notation::Numbers)
}

/// Checks that each number on the board is the number of its own cell. Cells may be numbered row by
/// row from 1, from 0, or from 1 starting at the bottom row, as on a keypad.
fn check_numbered_cells<'r>(grid: Grid<'_, 'r>, marks: MarkSet) -> Result<(), ReadingError<'r>> {
    let (rows, cols) = (grid.size.rows(), grid.size.cols());
    let from_one = |at: Point| (at.row - 1) * cols + at.col;
    let from_zero = |at: Point| (at.row - 1) * cols + at.col - 1;
    let like_keypad = |at: Point| (rows - at.row) * cols + at.col;
    let schemes: [&dyn Fn(Point) -> usize; 3] = [&from_one, &from_zero, &like_keypad];
    // If the board has nothing but `X` and `0`, the `0` is a mistyped `O`.
    let is_zero_for_o = marks.has_only(MarkSet::of(&[Mark::X, Mark::Zero]));
    let has_other_empty_cells = marks.has_any(MarkSet::EMPTY.with(MarkSet::VALUELESS));
    let numbers = grid.cells().filter(|&(.., mark)| MarkSet::NUMBERS.has(mark));
    let number = |(row, index): CellRef<'_>| usize::try_from(whole_number(row.text(index))?).ok();
    let first_wrong_number = |own_number: &dyn Fn(Point) -> usize| {
        numbers.clone().find(|&(point, cell_ref, _)| {
            is_zero_for_o || has_other_empty_cells || number(cell_ref) != Some(own_number(point))
        })
    };
    let [Some(a), Some(b), Some(c)] = schemes.map(first_wrong_number) else { return Ok(()) };
    // None of the three ways to number the cells fits, so choose the cell to report. If the board
    // has no `X` or `O`, it was meant to be all numbers, and the first number outside -1 to 2 is at
    // fault. Otherwise report the first wrong number under the numbering that matched longest.
    let large = grid.find(MarkSet::of(&[Mark::OtherNumber]));
    let (_, furthest, _) = [b, c].into_iter().fold(a, |a, b| if b.0 > a.0 { b } else { a });
    let cell_ref = large.filter(|_| !marks.has_any(MarkSet::STONES)).unwrap_or(furthest);
    Err(ReadingError { cell_ref, cause: Cause::UnknownMark })
}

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
        // Cells that are missing from a short row stay empty, and so does the padding bit after
        // each row of the bitboard.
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
