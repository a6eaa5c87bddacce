//! Warns when a board's size had to be inferred from its text, and another size is possible though
//! less likely.

use super::guess::{SizeGuess, likely_sizes};
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;
use crate::read::marks::MarkSet;
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::Result;

/// The topic and message of a warning, or `None` if there is nothing to warn about.
type Doubt = Option<(Topic, String)>;

/// Warns about each other way to read a board whose size was inferred. Under `--expect`, the more
/// serious warnings are errors.
pub(super) fn doubt_size(guess: &SizeGuess<'_>, warnings: &mut Warnings) -> Result<()> {
    let doubts = [
        guess.alternative_size(),
        guess.one_line_boards(),
        guess.moves(),
        guess.surrounding_cells(),
        guess.separated_boards(),
    ];
    for (topic, text) in doubts.into_iter().flatten() {
        warnings.doubt(topic, guess.first.start(), text)?;
    }
    // The next three checks often fire on correctly read boards, so they remain warnings even under
    // `--expect`.
    let hints = [guess.long_rows(), guess.indented_frame(), guess.tall_board()];
    for (topic, text) in hints.into_iter().flatten() {
        warnings.warn_once(topic, guess.first.start(), || text);
    }
    Ok(())
}

/// Warns about an array of at most two columns whose name does not contain "board". It may be a
/// list of moves, such as `moves = [[0, 0], [1, 1]]`.
#[inline]
pub(super) fn doubt_named_list(size: Size, first: &Row, warnings: &mut Warnings) -> Result<()> {
    if !first.is_named_unlike_a_board || size.cols() > 2 {
        return Ok(());
    }
    let advice = format!("say so with `--size {size}`, or start its line with `#`");
    warnings.doubt(
        Topic::Moves,
        first.start(),
        format!("this list was taken for a board: {advice}"),
    )
}

impl SizeGuess<'_> {
    /// Returns a warning if the board could plausibly have another size, because some of its text
    /// may be labels, a frame or spacing. The warning names that size.
    fn alternative_size(&self) -> Doubt {
        let alternative_size = self.choice.alternative_size?;
        let size = self.choice.reading.size;
        let text = format!(
            "the board was taken as {}×{}, but some of it may be labels, a frame or spacing: say \
             so with `--size {size}`, or use `--size {}x{}`",
            self.height,
            self.width,
            alternative_size.rows(),
            alternative_size.cols()
        );
        Some((Topic::Margins, text))
    }

    /// Returns a warning if the board is not square and each of its rows may be a whole board.
    fn one_line_boards(&self) -> Doubt {
        // A line of a tic-tac-toe data set usually has ten fields: nine cells and a label.
        let may_be_data_set =
            self.width == 10 && self.first.may.have_extra_field && !self.has_labels_or_separators();
        ((self.may_be_one_line_boards() || may_be_data_set) && !self.is_square()).then(|| {
            (Topic::RowOrBoard, format!("this was taken for one board: {}", self.one_line_advice()))
        })
    }

    /// Returns a warning if the board is two columns of numbers, which may be a list of moves.
    fn moves(&self) -> Doubt {
        let has_numbers = self.first.marks.has_any(MarkSet::NUMBERS);
        (self.width == 2 && self.height > 2 && has_numbers && !self.has_labels_or_separators())
            .then(|| {
                let flag = self.flag();
                let advice = "use `inarow replay` if these are moves";
                (
                    Topic::Moves,
                    format!("this was taken for a board: say so with {flag}, or {advice}"),
                )
            })
    }

    /// Returns a warning if a table is a square with only empty fields to its right or below it. A
    /// spreadsheet may have added those fields.
    fn surrounding_cells(&self) -> Doubt {
        let side = self.height.min(self.width);
        let is_textless_outside = |(index, row): (usize, &Row)| {
            (if index < side { side } else { 0 }..row.len()).all(|at| row.is_textless_at(at))
        };
        let may_surround_board = self.first.may.have_surrounding_cells
            && !self.has_labels_or_separators()
            && !self.is_square();
        (may_surround_board && self.block.iter().enumerate().all(is_textless_outside)).then(|| {
            let advice = format!("say so with {}, or use `--size {side}`", self.flag());
            (
                Topic::EmptyFields,
                format!("the empty fields at the edge were taken for cells: {advice}"),
            )
        })
    }

    /// Returns a warning if a board that is not square may really be several boards of equal
    /// height, one above the other. The evidence is a comment or separator line just where the
    /// first of them would end.
    fn separated_boards(&self) -> Doubt {
        if self.is_square() || !self.may_be_stacked() {
            return None;
        }
        let lines_above = |at: usize| self.kept[at].start().line - self.kept[at - 1].start().line;
        let mut heights = (3..=self.height / 2).filter(|&rows| self.height.is_multiple_of(rows));
        let rows = heights.find(|&rows| lines_above(rows) > lines_above(rows - 1))?;
        Some(self.stacked_message(rows))
    }

    /// Returns a warning if the board is tall enough to be two square boards, one above the other.
    fn tall_board(&self) -> Doubt {
        (self.width > 2 && self.height >= 2 * self.width && self.may_be_stacked())
            .then(|| self.stacked_message(self.width))
    }

    /// Returns whether the rows may belong to several boards, one above the other. Enclosing
    /// brackets or quotes rule that out, and so does an unbroken series of row labels.
    fn may_be_stacked(&self) -> bool {
        !self.first.is_enclosed && !self.choice.reading.columns.drops_row_labels
    }

    /// Returns the warning that the board may really be several boards, each `rows` rows tall.
    fn stacked_message(&self, rows: usize) -> (Topic, String) {
        let flag = self.flag();
        let width = self.width;
        let advice = format!(
            "say so with {flag}, or give the size of one if they are several, as in `--size {rows}x{width}`"
        );
        (
            Topic::StackedBoards,
            format!("these {} rows were taken for one board: {advice}", self.height),
        )
    }

    /// Returns a warning if the first and last columns have no text and may be just the space
    /// outside an indented frame. At least three columns must remain between them.
    fn indented_frame(&self) -> Doubt {
        let may_be_framed =
            |row: &&Row| row.len() == self.width && row.is_framed[1] && row.is_textless_at(0);
        (!self.is_square() && self.width > 4 && self.kept.iter().all(may_be_framed)).then(|| {
            let flag = self.flag();
            let inside = format!("`--size {}x{}`", self.height, self.width - 2);
            let advice = format!("say so with {flag}, or use {inside} if they are outside a frame");
            (
                Topic::Margins,
                format!("the first and last columns were taken for empty cells: {advice}"),
            )
        })
    }

    /// Returns a warning if each row may be a whole board that is not square, such as the 42 cells
    /// of a 6×7 board.
    fn long_rows(&self) -> Doubt {
        /// The number of cells in a 4×5 board. A shorter line is more likely one row than a whole
        /// board.
        const MIN_CELLS: usize = 20;
        let are_usually_on_one_line =
            self.first.may.be_board == WholeBoard::Usually && !self.first.is_enclosed;
        let is_strip = self.width >= MIN_CELLS.max(6 * self.height)
            && !self.has_labels_or_separators()
            && self.first.may.be_board != WholeBoard::Never;
        let may_be_boards = (are_usually_on_one_line || is_strip) && !self.is_square();
        let sizes = likely_sizes(self.width).filter(|_| may_be_boards)?;
        let flag = self.flag();
        let text = format!(
            "each {} cells were taken for a row: say so with {flag}, or use {sizes} if they are a \
             whole board",
            self.width
        );
        Some((Topic::RowOrBoard, text))
    }
}
