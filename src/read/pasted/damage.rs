//! Signs that a board has lost or gained a row, a cell or a line, though what is there can be read.

use super::readings::Reading;
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;
use crate::read::advice::{EMPTY_LINE_IN_BOARD, name_mark};
use crate::read::marks::Mark;
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{ReadError, Result};

/// Looks for damage in the `rows` that `reading` keeps.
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

/// Refuses a board if an empty line parts some of its `rows` but not all. That line ends a board, and
/// the rows below it may belong to the next.
#[inline]
fn check_empty_lines(rows: &[&Row]) -> Result<()> {
    let is_parted = |row: &&&Row| row.gap.empty_lines > 0;
    match rows[1..].iter().find(is_parted) {
        Some(row) if !rows[1..].iter().all(|row| is_parted(&row)) => {
            Err(ReadError::malformed(row.start(), EMPTY_LINE_IN_BOARD))
        }
        _ => Ok(()),
    }
}

/// Warns if a separator parts some of a board's `rows` but not all, since those below it may belong to
/// another board. One right below a first row that has text may only set that row off.
#[inline]
fn check_separators(rows: &[&Row], warnings: &mut Warnings) {
    let is_parted = |row: &&&Row| row.gap.separators > 0;
    let may_be_set_off = usize::from(!rows[0].is_textless() && rows.len() > 1);
    if let Some(row) = rows[1 + may_be_set_off..].iter().find(is_parted)
        && row.may.be_separator
        && !rows[1..].iter().all(|row| is_parted(&row))
    {
        warnings.warn_once(Topic::UnevenSeparators, row.start(), || {
            "the separator above this row was taken to be within a board, though not all of its rows have one: is a line missing or doubled?".to_owned()
        });
    }
}

/// Warns of a sign after a row's cells that was taken to start a comment, if the board leaves room for it to
/// be a cell. `reading` has kept these `rows`.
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

/// Warns of enclosed `rows` that differ in length, unless only the spaces at their ends are trimmed.
#[inline]
fn check_trimmed_rows(rows: &[&Row], warnings: &mut Warnings) {
    let ends_in_space = |row: &&Row| row.may.be_spaced && row.is_textless_at(row.len() - 1);
    if rows[0].is_enclosed
        && let Some(odd) = rows.iter().find(|row| row.len() != rows[0].len())
        && rows.iter().any(ends_in_space)
    {
        warnings.warn_once(Topic::ShortRow, odd.start(), || {
            "this row is not as long as the first, and missing cells were taken for empty ones"
                .to_owned()
        });
    }
}

/// Compares the `size` of the board that starts with `first` with that of the board `before` it. A
/// board that has lost or gained a row is seldom square, and differs from its neighbours.
#[inline]
pub(super) fn check_size_change(
    size: Size,
    before: Size,
    first: &Row,
    warnings: &mut Warnings,
) -> Result<()> {
    // Below 3×3, what is left of a board after a fault may be square by chance.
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
    // An enclosed board cannot have lost its end, so only a change by one row looks like damage.
    if !first.is_enclosed
        || size.cols() == before.cols() && size.rows().abs_diff(before.rows()) == 1
    {
        warnings.warn_once(Topic::SizeChange, first.start(), || text);
    }
    Ok(())
}

/// Warns if the board of `size` that starts with `first`, and the one of that size right before it, may
/// be one square that has lost or gained a row. Between separators, that cuts a board in two.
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
