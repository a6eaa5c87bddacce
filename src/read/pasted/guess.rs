//! A size that only the rows have given may not be the one that was meant. Where another is as likely,
//! `refusals` refuses the board. Where another is possible, `doubts` says so. Both ask the questions here.

use super::choose::Choice;
use super::row::{Row, WholeBoard};
use crate::grid::geometry::Size;

/// A board whose size is a guess, and the block that it was read from.
pub(super) struct Guess<'a> {
    pub(super) choice: Choice,
    pub(super) block: &'a [Row],
    /// The rows of the block that are rows of the board.
    pub(super) kept: &'a [&'a Row],
    pub(super) first: &'a Row,
    pub(super) last: &'a Row,
    pub(super) height: usize,
    pub(super) width: usize,
}

impl<'a> Guess<'a> {
    /// The guess that `choice` makes of `block`, of which it has `kept` some rows. A 3×3 board that has
    /// no rival is no guess.
    #[inline]
    pub(super) fn new(choice: Choice, block: &'a [Row], kept: &'a [&'a Row]) -> Option<Self> {
        let (first, last, size) = (block.first()?, block.last()?, choice.reading.size);
        let (height, width) = (size.rows(), size.cols());
        (size != Size::TIC_TAC_TOE || choice.rival.is_some()).then_some(Self {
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

    /// Whether labels or separators show that the rows belong together.
    pub(super) fn has_labels_or_separators(&self) -> bool {
        self.choice.reading.columns.drops_row_labels
            || self.choice.reading.has_column_labels
            || self.block.len() > self.height
            || self.first.gap.separators > 0
            || self.last.gap.separators > 0
    }

    /// Whether anything shows where the board starts and ends.
    pub(super) fn is_bounded(&self) -> bool {
        self.has_labels_or_separators() || self.first.is_enclosed
    }

    /// Whether each row may be a flat board: it has the cells of a whole square.
    pub(super) fn may_be_flat(&self) -> bool {
        let side = self.width.isqrt();
        side > 2
            && side * side == self.width
            && !self.has_labels_or_separators()
            && self.first.may.be_board != WholeBoard::Never
    }

    /// Whether the rows are written in a way that people also use for whole boards, such as `XOX.O.X..`.
    pub(super) fn is_often_flat(&self) -> bool {
        self.first.may.be_board == WholeBoard::Often
    }

    /// The flag that confirms the guess.
    pub(super) fn flag(&self) -> String {
        format!("`--size {}x{}`", self.height, self.width)
    }

    pub(super) fn flat_advice(&self) -> String {
        let (side, flag) = (self.width.isqrt(), self.flag());
        format!("use `--size {side}` if each line is a whole board, or {flag} if each is a row")
    }
}

/// The flags for the squarest board of so many `cells`, lying and upright, if it has three rows or more.
pub(super) fn likely_sizes(cells: usize) -> Option<String> {
    let rows = (3..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows))?;
    let cols = cells / rows;
    (rows != cols).then(|| format!("`--size {rows}x{cols}` or `--size {cols}x{rows}`"))
}
