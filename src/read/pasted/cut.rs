//! Says how many rows at the front of the queue make the next board. These are tried in turn:
//!
//! 1. as many rows as the size asks for, if they are surely cells, so that no verdict waits;
//! 2. the whole block;
//! 3. with a size, the first rows of the block, since boards may follow each other without a gap;
//! 4. the block together with the next, if only the two make a whole board.

use std::io::Read;

use super::choose::{Choice, choose};
use super::extent::{are_surely_cells, block_end};
use super::padding::remove_padding;
use super::queue::{EmptyMark, Input, Queue};
use super::readings::Block;
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, Mark};
use crate::read::warnings::Topic;
use crate::text::error::Result;

/// The most rows of labels or frame that a board can have: one above it and one below.
const MAX_OUTER_ROWS: usize = 2;

/// What the first rows of the queue are.
pub(super) enum Front {
    /// So many rows are a board, with its labels and its frame.
    Board(usize, Choice),
    /// One row repeats the column labels below the last board.
    Footer,
    /// So many rows are lines of dashes between boards.
    Separators(usize),
    /// So many textless rows stand around a labelled board, as a spreadsheet leaves them.
    SpareRows(usize),
    /// So many textless rows are too few for a board.
    TooFewTextlessRows(usize),
}

/// What the text before the queue says of the next board.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) size: Option<Size>,
    /// How many columns the labels above it count.
    pub(super) labelled_columns: Option<usize>,
    pub(super) follows_board: bool,
    /// Whether the board before it had labels beside its rows.
    pub(super) follows_row_labels: bool,
}

impl Context {
    /// The first `count` rows of `queue`, as a block.
    #[inline]
    pub(super) fn block<'a>(self, queue: &'a Queue, count: usize, legend: &'a Legend) -> Block<'a> {
        let Self { size, labelled_columns, .. } = self;
        Block {
            rows: &queue.rows()[..count],
            size,
            labelled_columns,
            empty_mark: queue.empty_mark,
            legend,
        }
    }

    /// Finds out what the first rows of `queue` are. It must have one.
    #[inline]
    pub(super) fn cut<R: Read>(self, queue: &mut Queue, input: &mut Input<'_, R>) -> Result<Front> {
        let legend = input.legend;
        let was_padded = remove_padding(queue, self.size, input);
        let sized_rows = self.size.filter(|_| !queue.rows()[0].is_enclosed).map(Size::rows);
        if let Some(count) = sized_rows.and_then(|rows| self.rows_if_certain(queue, rows, input))
            && let Some(front) = self.board(queue, count, legend)
        {
            return Ok(front);
        }

        let count = block_end(queue, 0, self.size, input);
        queue.check_end_of(count)?;
        if !was_padded && let Some(front) = self.no_board(queue, count, legend) {
            return Ok(front);
        }
        let alone =
            choose(self.block(queue, count, legend)).map_err(|misfit| misfit.into_error(legend));
        let is_wide = |size: Size| size.rows() < size.cols();
        match alone {
            Ok(choice) if self.size.is_some() || !is_wide(choice.reading.size) => {
                return Ok(Front::Board(count, choice));
            }
            Ok(_) => {}
            Err(_) => {
                let counts = sized_rows.into_iter().flat_map(|rows| rows..=rows + MAX_OUTER_ROWS);
                let mut shorter = counts.take_while(|&rows| rows < count);
                if let Some(front) = shorter.find_map(|count| self.board(queue, count, legend)) {
                    return Ok(front);
                }
            }
        }

        match if was_padded { None } else { self.join_next(queue, count, input) } {
            // Two halves of a square may as well be two boards.
            Some((joined, _)) if joined == 2 * count && alone.is_ok() => {
                let advice =
                    format!("use `--size {count}x{joined}` if it is, or close it up if not");
                let text = format!("this gap was taken for the end of a board: {advice}");
                input.warnings.doubt(Topic::EmptyLine, queue.rows()[count].start(), text)?;
            }
            Some((joined, choice)) => return Ok(Front::Board(joined, choice)),
            None => {}
        }
        alone.map(|choice| Front::Board(count, choice))
    }

    /// The first `count` rows as a board, if they make one.
    #[inline]
    fn board(self, queue: &Queue, count: usize, legend: &Legend) -> Option<Front> {
        Some(Front::Board(count, choose(self.block(queue, count, legend)).ok()?))
    }

    /// How many rows of the queue a board of so many `rows` takes, if the next row cannot change that.
    #[inline]
    fn rows_if_certain<R: Read>(
        self,
        queue: &mut Queue,
        rows: usize,
        input: &mut Input<'_, R>,
    ) -> Option<usize> {
        let legend = input.legend;
        let mut are_sure = |queue: &mut Queue, count: usize| {
            queue.has_row(count - 1, input)
                && are_surely_cells(&queue.rows()[..count], queue.empty_mark)
        };
        if !are_sure(queue, rows) {
            return None;
        }
        if queue.rows()[0].outer_labels().is_none() {
            return Some(rows);
        }
        if self.board(queue, rows, legend).is_none() {
            return are_sure(queue, rows + 1).then_some(rows + 1);
        }
        // The first row counts up, as labels do. It is surely cells only if later rows count on, as in
        // `1 2 3 / 4 X 6`. A 3 does not show that, since it may be the label of a row.
        let counts_on = |row: &Row| {
            (0..row.len())
                .any(|index| row.mark(index) == Mark::OtherNumber && row.text(index) != b"3")
        };
        queue.rows()[1..rows].iter().any(counts_on).then_some(rows)
    }

    /// The block of `count` rows together with the next, if they make a square or a board of the size.
    fn join_next<R: Read>(
        self,
        queue: &mut Queue,
        count: usize,
        input: &mut Input<'_, R>,
    ) -> Option<(usize, Choice)> {
        // Among rows of spaces, an empty line may be a row that an editor has trimmed.
        let may_have_lost_row = queue.rows()[0].may.be_spaced && self.size.is_some();
        if may_have_lost_row || !queue.has_row(count, input) {
            return None;
        }
        let joined = block_end(queue, count, self.size, input);
        let choice = choose(self.block(queue, joined, input.legend)).ok()?;
        (self.size.is_some() || choice.reading.size.is_square()).then_some((joined, choice))
    }

    /// What the block of `count` rows is, if it is only separators, labels or textless rows.
    #[inline]
    fn no_board(self, queue: &Queue, count: usize, legend: &Legend) -> Option<Front> {
        let (block, next) = (&queue.rows()[..count], queue.rows().get(count));
        let first = &block[0];
        let may_be_separators =
            (queue.empty_mark == EmptyMark::NotDash || count == 1) && !legend.is_named();
        if may_be_separators && block.iter().all(Row::is_dashes) {
            return Some(Front::Separators(count));
        }
        if first.is_enclosed {
            return None;
        }
        if !block.iter().all(Row::is_textless) {
            let is_footer = self.follows_board && count == 1 && first.outer_labels().is_some();
            return is_footer.then_some(Front::Footer);
        }
        let is_above_labels = self.labelled_columns.is_none()
            && next.is_some_and(|row| row.outer_labels().is_some() && row.gap.empty_lines == 0);
        let is_below_labels = self.follows_row_labels && first.gap.empty_lines == 0;
        if first.may.have_spare_cells && (is_above_labels || is_below_labels) {
            return Some(Front::SpareRows(count));
        }
        let is_too_short = self.follows_board && self.size.is_some_and(|size| count < size.rows());
        (is_too_short || first.may.have_spare_cells && self.follows_row_labels)
            .then_some(Front::TooFewTextlessRows(count))
    }
}
