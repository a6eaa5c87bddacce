//! Raises a doubt if another size is possible, though less likely than the one that a board's rows give.

use super::guess::{Guess, likely_sizes};
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;
use crate::read::marks::MarkSet;
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::Result;

/// The topic and the text of a doubt, if there is one.
type Doubt = Option<(Topic, String)>;

/// Reports the other sizes that `guess` may have.
pub(super) fn doubt_size(guess: &Guess<'_>, warnings: &mut Warnings) -> Result<()> {
    let doubts = [
        guess.rival(),
        guess.flat_boards(),
        guess.moves(),
        guess.spare_cells(),
        guess.parted_boards(),
    ];
    for (topic, text) in doubts.into_iter().flatten() {
        warnings.doubt(topic, guess.first.start(), text)?;
    }
    // The next three signs often show on whole boards, so they only warn, even under `--expect`.
    let hints = [guess.long_rows(), guess.indented_frame(), guess.tall_board()];
    for (topic, text) in hints.into_iter().flatten() {
        warnings.warn_once(topic, guess.first.start(), || text);
    }
    Ok(())
}

/// Doubts a narrow list whose name is not `board`. It may be moves, as `moves = [[0, 0], [1, 1]]` is.
#[inline]
pub(super) fn doubt_named_list(size: Size, first: &Row, warnings: &mut Warnings) -> Result<()> {
    if !first.has_other_name || size.cols() > 2 {
        return Ok(());
    }
    let advice = format!("say so with `--size {size}`, or start its line with `#`");
    warnings.doubt(
        Topic::Moves,
        first.start(),
        format!("this list was taken for a board: {advice}"),
    )
}

impl Guess<'_> {
    /// Doubts a reading that has a rival.
    fn rival(&self) -> Doubt {
        let (rival, size) = (self.choice.rival?, self.choice.reading.size);
        let text = format!(
            "the board was taken as {}×{}, but some of it may be labels, a frame or spacing: say \
             so with `--size {size}`, or use `--size {}x{}`",
            self.height,
            self.width,
            rival.rows(),
            rival.cols()
        );
        Some((Topic::Margins, text))
    }

    /// Doubts a board that is not square, and whose rows may each be a whole board.
    fn flat_boards(&self) -> Doubt {
        // Nine cells and a label are the usual line of a data set.
        let may_be_data_set =
            self.width == 10 && self.first.may.have_extra_field && !self.has_labels_or_separators();
        ((self.may_be_flat() || may_be_data_set) && !self.is_square()).then(|| {
            (Topic::RowOrBoard, format!("this was taken for one board: {}", self.flat_advice()))
        })
    }

    /// Doubts a board of two columns of numbers, which may be a list of moves.
    fn moves(&self) -> Doubt {
        let has_numbers = self.first.marks.has_any(MarkSet::NUMBERS);
        (self.width == 2 && self.height > 2 && has_numbers && !self.has_labels_or_separators())
            .then(|| {
                let (flag, advice) = (self.flag(), "use `inarow replay` if these are moves");
                (
                    Topic::Moves,
                    format!("this was taken for a board: say so with {flag}, or {advice}"),
                )
            })
    }

    /// Doubts a square that has only textless cells beside it or below it, which may be spare ones.
    fn spare_cells(&self) -> Doubt {
        let side = self.height.min(self.width);
        let is_textless_outside = |(index, row): (usize, &Row)| {
            (if index < side { side } else { 0 }..row.len()).all(|at| row.is_textless_at(at))
        };
        let may_be_spare = self.first.may.have_spare_cells
            && !self.has_labels_or_separators()
            && !self.is_square();
        (may_be_spare && self.block.iter().enumerate().all(is_textless_outside)).then(|| {
            let advice = format!("say so with {}, or use `--size {side}`", self.flag());
            (
                Topic::EmptyFields,
                format!("the empty fields at the edge were taken for cells: {advice}"),
            )
        })
    }

    /// Doubts a board that is not square, if a comment or a separator cuts it into equal parts.
    fn parted_boards(&self) -> Doubt {
        if self.is_square() || !self.may_be_stacked() {
            return None;
        }
        let lines_above = |at: usize| self.kept[at].start().line - self.kept[at - 1].start().line;
        let mut heights = (3..=self.height / 2).filter(|&rows| self.height.is_multiple_of(rows));
        let rows = heights.find(|&rows| lines_above(rows) > lines_above(rows - 1))?;
        Some(self.stacked_message(rows))
    }

    /// Warns of a board that is tall enough to be two squares.
    fn tall_board(&self) -> Doubt {
        (self.width > 2 && self.height >= 2 * self.width && self.may_be_stacked())
            .then(|| self.stacked_message(self.width))
    }

    /// Whether the rows may be those of several boards. Row labels would start again.
    fn may_be_stacked(&self) -> bool {
        !self.first.is_enclosed && !self.choice.reading.columns.drops_row_labels
    }

    /// Says that the board may be several, of so many `rows` each.
    fn stacked_message(&self, rows: usize) -> (Topic, String) {
        let (flag, width) = (self.flag(), self.width);
        let advice = format!(
            "say so with {flag}, or give the size of one if they are several, as in `--size {rows}x{width}`"
        );
        (
            Topic::StackedBoards,
            format!("these {} rows were taken for one board: {advice}", self.height),
        )
    }

    /// Warns of textless first and last columns, which may lie outside an indented frame, if three
    /// columns or more are left between them.
    fn indented_frame(&self) -> Doubt {
        let may_be_framed =
            |row: &&Row| row.len() == self.width && row.is_framed[1] && row.is_textless_at(0);
        (!self.is_square() && self.width > 4 && self.kept.iter().all(may_be_framed)).then(|| {
            let (flag, inside) =
                (self.flag(), format!("`--size {}x{}`", self.height, self.width - 2));
            let advice = format!("say so with {flag}, or use {inside} if they are outside a frame");
            (
                Topic::Margins,
                format!("the first and last columns were taken for empty cells: {advice}"),
            )
        })
    }

    /// Warns of a few long rows, which may each be a whole board that is not square.
    fn long_rows(&self) -> Doubt {
        /// The cells of a 4×5 board. Shorter rows are likelier to be just rows.
        const LEAST_CELLS: usize = 20;
        let are_usually_flat =
            self.first.may.be_board == WholeBoard::Usually && !self.first.is_enclosed;
        let is_strip = self.width >= LEAST_CELLS.max(6 * self.height)
            && !self.has_labels_or_separators()
            && self.first.may.be_board != WholeBoard::Never;
        let may_be_boards = (are_usually_flat || is_strip) && !self.is_square();
        let (sizes, flag) = (likely_sizes(self.width).filter(|_| may_be_boards)?, self.flag());
        let text = format!(
            "each {} cells were taken for a row: say so with {flag}, or use {sizes} if they are a \
             whole board",
            self.width
        );
        Some((Topic::RowOrBoard, text))
    }
}
