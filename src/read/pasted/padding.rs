//! Removes the padding from tall pictures, in which each row of the board is drawn as three lines:
//! padding, cells and padding. Separator lines stand between these tall rows:
//!
//! ```text
//!    |   |
//!  X | O |
//!    |   |
//! -----------
//! ```

use std::io::Read;

use super::queue::{Input, Queue};
use super::row::{Gap, Row};
use crate::grid::geometry::Size;
use crate::read::warnings::{Topic, Warnings};

const BETWEEN_TALL_ROWS: Gap = Gap { separators: 1, empty_lines: 0 };

/// One row of a board that is drawn as several lines: a line of padding such as `   |   |`, the
/// line of cells, and usually another line of padding. `start` is the index of the first of these
/// lines among the parsed rows.
#[derive(Clone, Copy)]
struct TallRow {
    start: usize,
    /// The number of lines that draw this row of the board. It is normally 3: padding, cells and
    /// padding. It is 2 if the lower padding is missing or is drawn as a separator.
    lines: usize,
}

/// Removes the lines of padding, such as `   |   |`, above and below each row of the picture at the
/// front of the queue. Returns false, and removes nothing, if the picture is not padded.
#[inline]
pub(super) fn remove_padding<R: Read>(
    queue: &mut Queue,
    size: Option<Size>,
    input: &mut Input<'_, R>,
) -> bool {
    let first = &queue.rows()[0];
    if !first.may.be_padding {
        return false;
    }
    let width = first.len().saturating_sub(if first.is_framed == [true; 2] { 2 } else { 0 });
    let mut tall_rows = Vec::new();
    let mut end = 0;
    while tall_rows.len() < size.map_or(usize::MAX, Size::rows)
        && let Some(tall_row) = tall_row_after(queue, end, input)
    {
        tall_rows.push(tall_row);
        end = tall_row.start + tall_row.lines;
    }
    // A picture counts as padded only if enough of its rows have blank lines such as `   |   |`
    // around them. If the size is known, all must. Otherwise three must, or two if the board is at
    // most two cells wide.
    let min_tall_rows = size.map_or(width.min(3), Size::rows).max(2);
    let rows = queue.rows();
    // Blank rows such as `   |   |` that alternate with lines of dashes are the rows of an empty
    // board with separators between them. They must not be removed as padding.
    let alternates_with_dashes = |pair: &[TallRow]| {
        pair[1].start > pair[0].start + pair[0].lines
            && pair.iter().all(|tall_row| rows[tall_row.start + 1].is_dashes())
    };
    if tall_rows.len() < min_tall_rows || tall_rows.windows(2).all(alternates_with_dashes) {
        return false;
    }

    // If other rows of the board are drawn as three lines (padding, cells, padding), a row drawn as
    // just two blank lines may have lost the line with its cells.
    let has_three_line_row =
        tall_rows[..tall_rows.len() - 1].iter().any(|tall_row| tall_row.lines == 3);
    let mut two_line_rows =
        tall_rows.iter().filter(|tall_row| has_three_line_row && tall_row.lines == 2);
    if let Some(tall_row) =
        two_line_rows.find(|tall_row| queue.rows()[tall_row.start + 1].is_textless())
    {
        input.warnings.warn_once(Topic::TallRows, queue.rows()[tall_row.start].start(), || {
            "this row of a tall picture has two lines, where others have three: is one missing?"
                .to_owned()
        });
    }
    queue.remove(end, |index| {
        tall_rows.binary_search_by_key(&index, |tall_row| tall_row.start + 1).is_err()
    });
    true
}

/// Looks after the first `end` parsed rows for one row of the board that is drawn as several lines:
/// padding such as `   |   |`, the cells, and perhaps more padding. Returns it if it is there.
fn tall_row_after<R: Read>(
    queue: &mut Queue,
    end: usize,
    input: &mut Input<'_, R>,
) -> Option<TallRow> {
    let mut row_with =
        |index: usize, gap: Gap| queue.has_row(index, input) && queue.rows()[index].gap == gap;
    let start = if end == 0 || row_with(end, BETWEEN_TALL_ROWS) { end } else { end + 1 };
    // A separator such as `_|_|_` could also be cells, so the parser has returned it as a row. Step
    // over it to reach the next row of the board.
    if start > end && !(row_with(end, Gap::default()) && row_with(start, Gap::default())) {
        return None;
    }
    let lines = 1 + (1..3).take_while(|line| row_with(start + line, Gap::default())).count();
    let is_tall_row = match &queue.rows()[start..start + lines] {
        [above, _, below @ ..] => {
            above.may.be_padding && below.iter().all(|row| row.may.be_padding)
        }
        _ => false,
    };
    (is_tall_row && queue.rows()[end..start].iter().all(Row::is_dashes))
        .then_some(TallRow { start, lines })
}

/// Warns if the lines in `block`, which were read as a whole board, may be just one row of a
/// damaged picture that draws each row as three lines: padding, cells and padding. `next` is the
/// parsed row after `block`, if it has been read.
#[inline]
pub(super) fn check_lone_tall_row(
    block: &[Row],
    is_right_after_board: bool,
    next: Option<&Row>,
    warnings: &mut Warnings,
) {
    let [first, _, .., last] = block else { return };
    // A separator line directly above a row suggests that the same picture continues. The exception
    // is two separators above a framed row: they are the bottom of one board and the top of the
    // next.
    let starts_tall_row = |row: &Row| {
        let has_frames = row.gap.separators > 1 && row.is_framed == [true; 2];
        row.gap.empty_lines == 0 && row.gap.separators > 0 && !has_frames
    };
    // A row of a board that is drawn with blank padding above and below it takes three lines, or
    // four if a line was duplicated by mistake.
    let is_tall_row = first.may.be_padding
        && last.may.be_padding
        && block[1].gap == Gap::default()
        && block.len() <= 4;
    if is_tall_row
        && (is_right_after_board && starts_tall_row(first) || next.is_some_and(starts_tall_row))
    {
        warnings.warn_once(Topic::TallRows, first.start(), || {
            "this was taken for a board, but it may be one row of a tall picture that is not whole".to_owned()
        });
    }
}
