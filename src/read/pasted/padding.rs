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

const BETWEEN_BANDS: Gap = Gap { separators: 1, empty_lines: 0 };

/// One row of a board that is drawn as several lines: a line of padding, the line of cells, and
/// usually another line of padding. `start` is the first line's index in the queue.
#[derive(Clone, Copy)]
struct Band {
    start: usize,
    /// The number of lines: normally 3, or 2 if the padding below the cells is missing or is drawn
    /// as a separator.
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
    let (mut bands, mut end) = (Vec::new(), 0);
    while bands.len() < size.map_or(usize::MAX, Size::rows)
        && let Some(band) = band_after(queue, end, input)
    {
        bands.push(band);
        end = band.start + band.lines;
    }
    // If the size is unknown, three padded rows are needed as evidence, or two if the board is at
    // most two cells wide.
    let least_bands = size.map_or(width.min(3), Size::rows).max(2);
    let rows = queue.rows();
    // Rows without text that alternate with rows of dashes are an empty board with separators, not
    // a padded picture.
    let alternates_with_dashes = |pair: &[Band]| {
        pair[1].start > pair[0].start + pair[0].lines
            && pair.iter().all(|band| rows[band.start + 1].is_dashes())
    };
    if bands.len() < least_bands || bands.windows(2).all(alternates_with_dashes) {
        return false;
    }

    // If other rows of the board have three lines, a row of just two lines without text may have
    // lost the line with its cells.
    let has_whole_band = bands[..bands.len() - 1].iter().any(|band| band.lines == 3);
    let mut short_bands = bands.iter().filter(|band| has_whole_band && band.lines == 2);
    if let Some(band) = short_bands.find(|band| queue.rows()[band.start + 1].is_textless()) {
        input.warnings.warn_once(Topic::Bands, queue.rows()[band.start].start(), || {
            "this row of a tall picture has two lines, where others have three: is one missing?"
                .to_owned()
        });
    }
    queue.remove(end, |index| bands.binary_search_by_key(&index, |band| band.start + 1).is_err());
    true
}

/// Returns the padded board row (padding, cells, and perhaps more padding) that follows the first
/// `end` rows of the queue, if there is one.
fn band_after<R: Read>(queue: &mut Queue, end: usize, input: &mut Input<'_, R>) -> Option<Band> {
    let mut row_with =
        |index: usize, gap: Gap| queue.has_row(index, input) && queue.rows()[index].gap == gap;
    let start = if end == 0 || row_with(end, BETWEEN_BANDS) { end } else { end + 1 };
    // A separator such as `_|_|_` could also be cells, so the parser has queued it as a row, which
    // must be stepped over.
    if start > end && !(row_with(end, Gap::default()) && row_with(start, Gap::default())) {
        return None;
    }
    let lines = 1 + (1..3).take_while(|line| row_with(start + line, Gap::default())).count();
    let is_band = match &queue.rows()[start..start + lines] {
        [above, _, below @ ..] => {
            above.may.be_padding && below.iter().all(|row| row.may.be_padding)
        }
        _ => false,
    };
    (is_band && queue.rows()[end..start].iter().all(Row::is_dashes))
        .then_some(Band { start, lines })
}

/// Warns if `block`, which was read as a whole board, may be just one row of a damaged picture that
/// has padding above and below each row. `next` is the queued row after `block`, if it has been
/// read.
#[inline]
pub(super) fn check_lone_band(
    block: &[Row],
    is_right_after_board: bool,
    next: Option<&Row>,
    warnings: &mut Warnings,
) {
    let [first, _, .., last] = block else { return };
    // Between framed rows, two consecutive separators are the bottom of one board and the top of
    // the next.
    let is_next_band = |row: &Row| {
        let has_frames = row.gap.separators > 1 && row.is_framed == [true; 2];
        row.gap.empty_lines == 0 && row.gap.separators > 0 && !has_frames
    };
    // A padded row of a board has three lines, or four if a line was duplicated by mistake.
    let is_band = first.may.be_padding
        && last.may.be_padding
        && block[1].gap == Gap::default()
        && block.len() <= 4;
    if is_band && (is_right_after_board && is_next_band(first) || next.is_some_and(is_next_band)) {
        warnings.warn_once(Topic::Bands, first.start(), || {
            "this was taken for a board, but it may be one row of a tall picture that is not whole".to_owned()
        });
    }
}
