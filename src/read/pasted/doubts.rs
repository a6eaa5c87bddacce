//! A size that only the rows have given may not be the one that was meant. Where another is as likely,
//! the board is refused. Where another is possible, that raises a doubt.

use super::choose::Choice;
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;
use crate::read::advice::SPACE_FOR_EMPTY;
use crate::read::marks::{Mark, MarkSet};
use crate::read::warnings::{Topic, Warnings};
use crate::text::error::{Place, ReadError, Result};

/// A board whose size is a guess, and the block that it was read from.
struct Guess<'a> {
    choice: Choice,
    block: &'a [Row],
    /// The rows of the block that are rows of the board.
    kept: &'a [&'a Row],
    first: &'a Row,
    last: &'a Row,
    height: usize,
    width: usize,
}

/// The place and the cause of an error, if there is one.
type Refusal = Option<(Place, String)>;

/// The topic and the text of a doubt, if there is one.
type Doubt = Option<(Topic, String)>;

/// Checks the size that `choice` has given to `block`, of which it has `kept` some rows. Text made of
/// `lost_mark` was taken for a separator or a comment beside it.
#[inline]
pub(super) fn check_size(
    choice: Choice,
    block: &[Row],
    kept: &[&Row],
    lost_mark: Option<char>,
    warnings: &mut Warnings,
) -> Result<()> {
    let (first, last, size) = (&block[0], &block[block.len() - 1], choice.reading.size);

    if size == Size::TIC_TAC_TOE && choice.rival.is_none() {
        return Ok(());
    }
    let lost_mark = lost_mark.or_else(|| block.iter().find_map(|row| row.comment_sign));
    let guess = Guess { choice, block, kept, first, last, height: size.rows(), width: size.cols() };
    let refusal = lost_mark
        .and_then(|mark| guess.lost_empty_cells(mark))
        .or_else(|| guess.rows_or_boards())
        .or_else(|| guess.lone_row())
        .or_else(|| guess.stacked_boards())
        .or_else(|| guess.lost_spaces())
        .or_else(|| guess.hidden_size());
    if let Some((place, cause)) = refusal {
        return Err(ReadError::malformed(place, cause));
    }
    let doubts = [guess.rival(), guess.flat_boards(), guess.moves(), guess.spare_cells()];
    for (topic, text) in doubts.into_iter().flatten() {
        warnings.doubt(topic, first.start(), text)?;
    }
    if let Some((topic, text)) = guess.long_rows() {
        warnings.warn_once(topic, first.start(), || text);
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

/// The flags for the squarest board of so many `cells`, lying and upright, if it has three rows or more.
fn likely_sizes(cells: usize) -> Option<String> {
    let rows = (3..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows))?;
    let cols = cells / rows;
    (rows != cols).then(|| format!("`--size {rows}x{cols}` or `--size {cols}x{rows}`"))
}

impl Guess<'_> {
    fn is_square(&self) -> bool {
        self.height == self.width
    }

    fn is_full(&self) -> bool {
        self.choice.reading.count_stones(self.kept) == self.height * self.width
    }

    /// Whether labels or separators show that the rows belong together.
    fn has_labels_or_separators(&self) -> bool {
        self.choice.reading.columns.drops_row_labels
            || self.choice.reading.has_column_labels
            || self.block.len() > self.height
            || self.first.gap.separators > 0
            || self.last.gap.separators > 0
    }

    /// Whether anything shows where the board starts and ends.
    fn is_bounded(&self) -> bool {
        self.has_labels_or_separators() || self.first.is_enclosed
    }

    /// Whether each row has the cells of a whole square board.
    fn may_be_flat(&self) -> bool {
        let side = self.width.isqrt();
        side > 2
            && side * side == self.width
            && !self.has_labels_or_separators()
            && self.first.may.be_board != WholeBoard::Never
    }

    /// Whether rows that are written as these are, are whole boards as often as not.
    fn is_often_flat(&self) -> bool {
        self.first.may.be_board == WholeBoard::Often
    }

    /// The flag that confirms the guess.
    fn flag(&self) -> String {
        format!("`--size {}x{}`", self.height, self.width)
    }

    fn flat_advice(&self) -> String {
        let (side, flag) = (self.width.isqrt(), self.flag());
        format!("use `--size {side}` if each line is a whole board, or {flag} if each is a row")
    }

    /// Refuses a full board that is not square, if `mark` may have been its empty cells.
    fn lost_empty_cells(&self, mark: char) -> Refusal {
        let is_usual = self.is_square() && self.width > 2;
        (self.first.may.have_lost_cells && !is_usual && self.is_full()).then(|| {
            let advice = format!("use `--marks 'X,O,{mark}'`, or else {}", self.flag());
            (self.last.end(), format!("`{mark}` was passed over: if it is an empty cell, {advice}"))
        })
    }

    /// Refuses rows that are just as likely to be one whole board each.
    fn rows_or_boards(&self) -> Refusal {
        let is_unclear = match self.first.is_enclosed {
            true => self.is_often_flat() && (self.height, self.width) == (1, 9),
            false => {
                self.height == 1 || self.is_often_flat() && (self.width == 9 || !self.is_square())
            }
        };
        (is_unclear && self.may_be_flat())
            .then(|| (self.last.end(), format!("the size is not plain: {}", self.flat_advice())))
    }

    /// Refuses one row that nothing shows to be all of a board.
    fn lone_row(&self) -> Refusal {
        // A lone label, as in `0,,,`, shows nothing if no cell beside it has any text.
        let is_only_label = self.block.len() == 1
            && !self.choice.reading.has_column_labels
            && self.first.may.have_spare_cells
            && self.choice.reading.grid(self.kept).marks().has_only(MarkSet::TEXTLESS);
        let is_shown = self.is_bounded() && !is_only_label || self.first.is_framed == [true; 2];
        (self.height == 1 && !is_shown).then(|| {
            let flag = self.flag();
            let sizes = likely_sizes(self.width).filter(|_| self.first.may.be_board != WholeBoard::Never);
            let cause = match sizes {
                Some(sizes) => format!(
                    "{} cells in one row make no square: use {sizes} for a whole board, or {flag} for \
                     one row",
                    self.width
                ),
                None if self.width == 4 && self.is_often_flat() => {
                    format!("one row is no board, unless you use {flag}, or `--size 2` for all of one")
                }
                None => format!("one row is no board, unless you use {flag}"),
            };
            (self.first.start(), cause)
        })
    }

    /// Refuses a tall board that may be several square ones with no gap between them.
    fn stacked_boards(&self) -> Refusal {
        let Self { height, width, .. } = *self;
        (width > 2 && height > width && height % width == 0 && !self.is_bounded()).then(|| {
            let advice = format!("use `--size {width}` if it does, or {} if not", self.flag());
            (self.block[width].start(), format!("a second board may start here: {advice}"))
        })
    }

    /// Refuses a narrow, full board, which may be what is left of one with spaces for empty cells.
    fn lost_spaces(&self) -> Refusal {
        let is_narrow = self.width.min(self.height) == 2 || self.height > self.width;
        let may_have_lost =
            self.first.may.have_lost_cells && !self.choice.reading.has_column_labels;
        (may_have_lost && (self.width == 1 || is_narrow && self.is_full())).then(|| {
            let advice = format!("{SPACE_FOR_EMPTY}, or else use {}", self.flag());
            (self.last.end(), format!("the size is not plain: {advice}"))
        })
    }

    /// Refuses a board whose textless cells at the end of a row, or whole rows of them, may be missing.
    fn hidden_size(&self) -> Refusal {
        let hides_cells = |row: &Row| match row.may.be_spaced {
            true => row.len() != self.first.len(),
            false => row.marks.has(Mark::Space),
        };
        let may_hide =
            self.block.iter().any(hides_cells) || self.height == 1 && self.last.gap.empty_lines > 0;
        let reading = self.choice.reading;
        let is_plain = self.is_square() && (self.width > 2 || reading.has_column_labels)
            || reading.columns.drops_row_labels && reading.has_column_labels
            || self.first.is_enclosed;
        let cause = "blank cells hide the size: use `--size`, or print a mark such as `.` in them";
        (may_hide && !is_plain).then(|| (self.last.end(), cause.to_owned()))
    }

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
