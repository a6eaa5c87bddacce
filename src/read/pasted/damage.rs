//! Detects signs that a board which can be parsed is nevertheless damaged: it has lost or gained a
//! row, a cell or a separator, or has a typo.

use super::grid::Grid;
use super::readings::Reading;
use super::row::{Row, WholeBoard};
use super::stones::Notation;
use crate::grid::geometry::Size;
use crate::read::advice::{EMPTY_LINE_IN_BOARD, name_mark};
use crate::read::marks::{Mark, MarkSet};
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{ReadError, Result};

/// Checks a board's `rows` for signs of damage: empty lines or separators between only some of the
/// rows, a `#` comment that may really be cells, and missing cells. `reading` says which columns
/// are cells.
#[inline]
pub(super) fn check_kept_rows(
    reading: Reading,
    rows: &[&Row],
    warnings: &mut Warnings,
) -> Result<()> {
    check_empty_lines(rows)?;
    check_separators(rows, warnings);
    check_comment_signs(reading, rows, warnings);
    check_trimmed_rows(rows, warnings);
    Ok(())
}

/// Fails if there are empty lines between some of a board's `rows` but not between all. Such a line
/// normally ends a board, so the rows below it may belong to the next board.
#[inline]
fn check_empty_lines(rows: &[&Row]) -> Result<()> {
    let has_gap_above = |row: &&&Row| row.gap.empty_lines > 0;
    match rows[1..].iter().find(has_gap_above) {
        Some(row) if !rows[1..].iter().all(|row| has_gap_above(&row)) => {
            Err(ReadError::malformed(row.start(), EMPTY_LINE_IN_BOARD))
        }
        _ => Ok(()),
    }
}

/// Warns if there are separator lines between some of a board's `rows` but not between all, since
/// the rows below a separator may belong to another board. A separator directly below a first row
/// that has text is allowed, as in a Markdown table.
#[inline]
fn check_separators(rows: &[&Row], warnings: &mut Warnings) {
    let has_gap_above = |row: &&&Row| row.gap.separators > 0;
    let header_rows = usize::from(!rows[0].is_textless() && rows.len() > 1);
    if let Some(row) = rows[1 + header_rows..].iter().find(has_gap_above)
        && row.may.be_separator
        && !rows[1..].iter().all(|row| has_gap_above(&row))
    {
        warnings.warn_once(Topic::UnevenSeparators, row.start(), || {
            "the separator above this row was taken to be within a board, though not all of its rows have one: is a line missing or doubled?".to_owned()
        });
    }
}

/// Warns if a `#` after a row's cells was treated as the start of a comment but may be a cell. That
/// is possible if the row has spaces for cells, or the board has no empty cell.
#[inline]
fn check_comment_signs(reading: Reading, rows: &[&Row], warnings: &mut Warnings) {
    let has_room = |row: &Row| {
        row.may.be_spaced
            || row.marks.has(Mark::Space)
            || reading.count_stones(rows) == reading.size.cells()
    };
    if let Some((row, sign)) = rows.iter().find_map(|row| Some((row, row.comment_sign?)))
        && has_room(row)
    {
        warnings.warn_once(Topic::CommentSign, row.start(), || {
            let advice = name_mark(sign);
            format!("skipped the end of this row from its `{sign}`, as a comment: {advice}")
        });
    }
}

/// Warns if a board's `rows`, written as quoted strings, differ in length although one of them ends
/// in a space. That space shows that the shorter rows have not merely had their trailing spaces
/// trimmed.
#[inline]
fn check_trimmed_rows(rows: &[&Row], warnings: &mut Warnings) {
    let ends_in_space = |row: &&Row| row.may.be_spaced && row.is_textless_at(row.len() - 1);
    if rows[0].is_enclosed
        && let Some(uneven_row) = rows.iter().find(|row| row.len() != rows[0].len())
        && rows.iter().any(ends_in_space)
    {
        warnings.warn_once(Topic::ShortRow, uneven_row.start(), || {
            "this row is not as long as the first, and missing cells were taken for empty ones"
                .to_owned()
        });
    }
}

/// Warns if a board's `size` differs from the size of the board `before` it, unless both are
/// squares of at least 3×3. A board that has lost or gained a row is seldom square. `first` is the
/// board's first row.
#[inline]
pub(super) fn check_size_change(
    size: Size,
    before: Size,
    first: &Row,
    warnings: &mut Warnings,
) -> Result<()> {
    // Two squares of different sizes get no warning, unless one is smaller than 3×3: so small a
    // square may be a fragment of a damaged board.
    let are_squares = size.is_square() && before.is_square() && size.rows().min(before.rows()) > 2;
    if size == before || are_squares {
        return Ok(());
    }
    let text = format!(
        "this board is {}×{}, and the one before it {}×{}: is a row or a column missing or doubled? \
         If not, give each size a file of its own",
        size.rows(),
        size.cols(),
        before.rows(),
        before.cols()
    );
    let shows_its_end = first.is_enclosed || first.may.be_board == WholeBoard::Usually;
    if !size.is_square() && !shows_its_end {
        return warnings.doubt(Topic::SizeChange, first.start(), text);
    }
    // Brackets or quotes show clearly where a board ends. Such a board gets a warning only if it
    // has the previous board's width and exactly one row more or fewer.
    if !first.is_enclosed
        || size.cols() == before.cols() && size.rows().abs_diff(before.rows()) == 1
    {
        warnings.warn_once(Topic::SizeChange, first.start(), || text);
    }
    Ok(())
}

/// Warns if two consecutive boards of `size`, with only separator lines between them, may be the
/// halves of one square board that has lost or gained a row. `first` is the first row of the second
/// board.
#[inline]
pub(super) fn check_halves(size: Size, first: &Row, warnings: &mut Warnings) {
    let is_about_half = !size.is_square() && size.cols().abs_diff(2 * size.rows()) == 1;
    if is_about_half && !first.is_enclosed && first.gap.empty_lines == 0 && first.gap.separators > 0
    {
        warnings.warn_once(Topic::SizeChange, first.start(), || {
            let advice =
                format!("say so with `--size {size}`, or look for a missing or doubled row");
            format!("a second board was taken to start here: {advice}")
        });
    }
}

/// Warns if a board of marks such as `X` has just one number, a `0`, which may be a mistyped `O`. A
/// board with a `0` and other numbers shows instead that the file numbers its empty cells from 0.
/// That sets `counts_cells_from_zero`, which turns the warning off for later boards.
#[inline]
pub(super) fn check_zero_for_o(
    grid: Grid<'_, '_>,
    notation: Notation,
    counts_cells_from_zero: &mut bool,
    warnings: &mut Warnings,
) -> Result<()> {
    if notation == Notation::NumberedCells
        && let Some((row, index)) = grid.find(MarkSet::of(&[Mark::Zero]))
    {
        *counts_cells_from_zero |= grid.count(MarkSet::NUMBERS) > 1;
        if !*counts_cells_from_zero {
            let advice = "if it is a stone, write the letter `O`, and if not, write `.`";
            let text = format!("this `0` was taken for the number of an empty cell: {advice}");
            warnings.doubt(Topic::ZeroForO, row.place(index), text)?;
        }
    }
    Ok(())
}
