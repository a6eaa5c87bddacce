//! A size that came from the picture alone may not be the one that was meant.

use super::edges::Reading;
use super::row::{Row, Split};
use crate::read::marks::Mark;
use crate::read::notes::{Notes, Topic};
use crate::read::stray::SPACE_FOR_EMPTY;
use crate::text::error::{Fault, ReadError, Result};

/// Refuses the `reading` of `rows` where another is as likely, and notes a doubt where another is
/// possible.
pub(super) fn vet(reading: &Reading, rows: &[Row], notes: &mut Notes) -> Result<()> {
    let (size, first, last) = (reading.board.size(), &rows[0], &rows[rows.len() - 1]);
    let (height, width, side) = (size.rows(), size.cols(), size.cols().isqrt());
    let is_square = height == width;
    if is_square && width == 3 && reading.rival.is_none() {
        return Ok(());
    }
    let is_marked_out = reading.numbered
        || reading.headed
        || rows.len() > height
        || first.gap.rules > 0
        || last.gap.rules > 0;
    let is_bounded = is_marked_out || first.enclosed;
    let may_be_flat = side > 2
        && side * side == width
        && !is_marked_out
        && !matches!(first.split, Split::Words | Split::Bars);
    let is_word = matches!(first.split, Split::Letters | Split::Loose);
    let refuse =
        |place, cause: String| Err(ReadError::malformed(place, cause).of_kind(Fault::Ambiguous));
    let flat = || {
        format!(
            "use `--size {side}` if each line is a whole board, or `--size {height}x{width}` if each is a row"
        )
    };

    if may_be_flat
        && (is_word
            && (width == 9 && (!first.enclosed || height == 1) || !is_square && !first.enclosed)
            || height == 1 && !first.enclosed)
    {
        return refuse(last.place(last.len()), format!("the size is not plain: {}", flat()));
    }
    if height == 1 && !is_bounded && first.walls != [true; 2] {
        let cause = format!("one row is no board, unless you use `--size 1x{width}`");
        let whole = if width == 4 && is_word { ", or `--size 2` for all of one" } else { "" };
        return refuse(first.place(0), cause + whole);
    }
    if width > 2 && height > width && height % width == 0 && !is_bounded {
        let cause = format!(
            "a second board may start here: use `--size {width}` if it does, or `--size {height}x{width}` if not"
        );
        return refuse(rows[width].place(0), cause);
    }
    let is_full = reading.board.total() == size.cells();
    let is_undelimited =
        matches!(first.split, Split::Words | Split::Letters | Split::Columns) && !first.enclosed;
    if is_undelimited
        && !reading.headed
        && (width == 1 || is_full && (width == 2 || height > width))
    {
        return refuse(
            last.place(last.len()),
            format!(
                "the size is not plain: {SPACE_FOR_EMPTY}, or else use `--size {height}x{width}`"
            ),
        );
    }
    let has_blanks =
        rows.iter().any(|row| row.split == Split::Columns) || height == 1 && last.gap.blanks > 0;
    if has_blanks && !(is_square || reading.numbered && reading.headed) {
        let cause = "blank cells hide the size: use `--size`, or print a mark such as `.` in them";
        return refuse(last.place(last.len()), cause.to_owned());
    }
    let place = first.place(0);
    if let Some(rival) = reading.rival {
        let text = format!(
            "the board was taken as {height}×{width}, but some of it may be labels, a frame or spacing: say so with `--size {size}`, or use `--size {}x{}`",
            rival.rows(),
            rival.cols()
        );
        notes.doubt(Topic::Edges, place, text)?;
    }
    if may_be_flat && !is_square {
        notes.doubt(Topic::Flat, place, format!("this was taken for one board: {}", flat()))?;
    }
    if width == 2
        && height > 2
        && !is_marked_out
        && first.has(|mark| matches!(mark, Mark::Number(_)))
    {
        let text = format!(
            "this was taken for a board: say so with `--size {size}`, or use `inarow replay` if these are moves"
        );
        notes.doubt(Topic::Moves, place, text)?;
    }
    let shorter = height.min(width);
    let is_stray = |at: usize, row: &Row| {
        row.texts().skip(if at < shorter { shorter } else { 0 }).all(str::is_empty)
    };
    if !is_square
        && first.split == Split::Fields
        && !is_marked_out
        && rows.iter().enumerate().all(|(at, row)| is_stray(at, row))
    {
        let text = format!(
            "the separators at the edge were taken for empty cells: say so with `--size {size}`, or use `--size {shorter}`"
        );
        notes.doubt(Topic::Edges, place, text)?;
    }
    Ok(())
}
