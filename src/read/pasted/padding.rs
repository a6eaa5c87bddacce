//! Settles which rows are padding, of those that a parser has said may be. They are if each row of a
//! board makes a band with the padding above and below it, and a separator parts the bands:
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

/// A band among the rows of the queue. Its cells are in its second row.
#[derive(Clone, Copy)]
struct Band {
    start: usize,
    /// It is 2 if the padding below the cells is missing, or is drawn as a separator.
    lines: usize,
}

/// Removes the padding of a tall picture at the front of the queue. Returns whether there was one.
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
    // Without a size, it takes three bands to show a tall picture, or two if it is only two cells wide.
    let least_bands = size.map_or(width.min(3), Size::rows).max(2);
    let rows = queue.rows();
    // Textless rows that alternate with rows of dashes are an empty board with separators, not bands.
    let alternates_with_dashes = |pair: &[Band]| {
        pair[1].start > pair[0].start + pair[0].lines
            && pair.iter().all(|band| rows[band.start + 1].is_dashes())
    };
    if bands.len() < least_bands || bands.windows(2).all(alternates_with_dashes) {
        return false;
    }

    // Among bands of three lines, one of two textless lines may have lost its cells.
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

/// The band that follows the first `end` rows of the queue, if one does.
fn band_after<R: Read>(queue: &mut Queue, end: usize, input: &mut Input<'_, R>) -> Option<Band> {
    let mut row_with =
        |index: usize, gap: Gap| queue.has_row(index, input) && queue.rows()[index].gap == gap;
    let start = if end == 0 || row_with(end, BETWEEN_BANDS) { end } else { end + 1 };
    // The separator may be a row of the queue, as `_|_|_` is.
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

/// Warns if `block`, which is taken for a board, may be one band of a tall picture that is not whole.
/// `next` is the row after it, if that has been read.
#[inline]
pub(super) fn check_lone_band(
    block: &[Row],
    is_right_after_board: bool,
    next: Option<&Row>,
    warnings: &mut Warnings,
) {
    let [first, _, .., last] = block else { return };
    // Two separators in a row are the frames of two boards, if the boards have frames.
    let is_next_band = |row: &Row| {
        let has_frames = row.gap.separators > 1 && row.is_framed == [true; 2];
        row.gap.empty_lines == 0 && row.gap.separators > 0 && !has_frames
    };
    // A band has three lines, or four if one of them is doubled.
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
