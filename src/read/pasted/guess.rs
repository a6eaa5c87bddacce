//! Tests on a board whose size was inferred from its rows alone, and so may not be the intended
//! size. `refusals.rs` uses the tests to reject a board if another size is equally likely, and
//! `doubts.rs` uses them to warn if another size is possible.

use super::choose::Choice;
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;

/// A board whose size was inferred rather than given, together with the rows it was read from.
pub(super) struct SizeGuess<'a> {
    pub(super) choice: Choice,
    pub(super) block: &'a [Row],
    /// The parsed rows that hold the board's cells, without column labels and separators.
    pub(super) kept: &'a [&'a Row],
    pub(super) first: &'a Row,
    pub(super) last: &'a Row,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl<'a> SizeGuess<'a> {
    /// Gathers the facts needed to check an inferred size. `block` is all of the board's parsed
    /// rows, and `kept` is those that hold cells. Returns `None` if the board is 3×3 and no other
    /// size is plausible, since nothing then needs checking.
    #[inline]
    pub(super) fn new(choice: Choice, block: &'a [Row], kept: &'a [&'a Row]) -> Option<Self> {
        let (first, last) = (block.first()?, block.last()?);
        let size = choice.reading.size;
        let (height, width) = (size.rows(), size.cols());
        (size != Size::TIC_TAC_TOE || choice.alternative_size.is_some()).then_some(Self {
            choice,
            block,
            kept,
            first,
            last,
            height,
            width,
        })
    }

    pub(super) fn is_square(&self) -> bool {
        self.height == self.width
    }

    pub(super) fn is_full(&self) -> bool {
        self.choice.reading.count_stones(self.kept) == self.height * self.width
    }

    /// Returns whether the board has labels or separator lines, which show that its rows belong
    /// together.
    pub(super) fn has_labels_or_separators(&self) -> bool {
        self.choice.reading.columns.drops_row_labels
            || self.choice.reading.has_column_labels
            || self.block.len() > self.height
            || self.first.gap.separators > 0
            || self.last.gap.separators > 0
    }

    /// Returns whether labels, separator lines, brackets or quotes show where the board starts and
    /// ends.
    pub(super) fn is_bounded(&self) -> bool {
        self.has_labels_or_separators() || self.first.is_enclosed
    }

    /// Returns whether each row could be a whole square board, of at least 3×3, written on one
    /// line.
    pub(super) fn may_be_one_line_boards(&self) -> bool {
        let side = self.width.isqrt();
        side > 2
            && side * side == self.width
            && !self.has_labels_or_separators()
            && self.first.may.be_board != WholeBoard::Never
    }

    /// Returns whether the rows are written in a style that people also use to put a whole board on
    /// one line, as in `XOX.O.X..`.
    pub(super) fn is_often_on_one_line(&self) -> bool {
        self.first.may.be_board == WholeBoard::Often
    }

    /// Returns the `--size` flag that would confirm the inferred size, quoted for use in a message.
    pub(super) fn flag(&self) -> String {
        format!("`--size {}x{}`", self.height, self.width)
    }

    pub(super) fn one_line_advice(&self) -> String {
        let side = self.width.isqrt();
        let flag = self.flag();
        format!("use `--size {side}` if each line is a whole board, or {flag} if each is a row")
    }
}

/// Suggests `--size` flags for a rectangular board with `cells` cells, such as `6x7` or `7x6` for
/// 42 cells. It picks the sides that are closest to each other, and returns `None` if they are
/// equal or one is shorter than 3.
pub(super) fn likely_sizes(cells: usize) -> Option<String> {
    let rows = (3..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows))?;
    let cols = cells / rows;
    (rows != cols).then(|| format!("`--size {rows}x{cols}` or `--size {cols}x{rows}`"))
}
