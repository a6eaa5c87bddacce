//! Decides how many of the parsed rows make up the next board. Spacing and labels divide the rows
//! into groups, called blocks. These candidates are tried in order:
//!
//! 1. exactly as many rows as the known size requires, if they can only be cells, so that the
//!    verdict does not wait for more input;
//! 2. the whole first block;
//! 3. if the size is known, the first rows of that block, since boards may follow each other
//!    without a gap;
//! 4. the first two blocks together, if the first is not a whole board by itself.

use std::io::Read;

use super::choose::{Choice, choose};
use super::extent::{are_surely_cells, block_end};
use super::item::EmptyMark;
use super::padding::remove_padding;
use super::queue::{Input, Queue};
use super::readings::Block;
use super::row::Row;
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, Mark};
use crate::read::warnings::Topic;
use crate::text::error::Result;

/// The maximum number of label or frame rows around a board: one above and one below.
const MAX_OUTER_ROWS: usize = 2;

/// What the next unused rows of the input turned out to be: a board, or something to skip.
pub(super) enum QueueFront {
    /// A board. The fields are the number of rows that it occupies, including labels and frame, and
    /// the choice of which rows and columns are its cells.
    Board(usize, Choice),
    /// One row that repeats the column labels below the previous board.
    Footer,
    /// The given number of lines of dashes, which separate two boards.
    Separators(usize),
    /// The given number of blank rows, such as `,,,`, that a spreadsheet has exported above or
    /// below a labelled board.
    SurroundingRows(usize),
    /// The given number of blank rows, such as `,,,`, that follow a board and are more likely
    /// spacing than an empty board. They are skipped with a warning.
    TooFewTextlessRows(usize),
}

/// What the flags and the text already consumed say about the next board.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) size: Option<Size>,
    /// The number of column labels that were read above the next board, if any were.
    pub(super) labelled_columns: Option<usize>,
    pub(super) follows_board: bool,
    /// Whether the previous board had row labels.
    pub(super) follows_row_labels: bool,
}

impl Context {
    /// Returns the first `count` rows of `queue`, bundled with what is known about their board.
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

    /// Decides whether the first rows of `queue` are a board or something to skip, reading more
    /// rows if needed. The queue must not be empty.
    #[inline]
    pub(super) fn cut<R: Read>(
        self,
        queue: &mut Queue,
        input: &mut Input<'_, R>,
    ) -> Result<QueueFront> {
        let legend = input.legend;
        let was_padded = remove_padding(queue, self.size, input);
        let sized_rows = self.size.filter(|_| !queue.rows()[0].is_enclosed).map(Size::rows);
        if let Some(count) = sized_rows.and_then(|rows| self.rows_if_certain(queue, rows, input))
            && let Some(front) = self.try_board(queue, count, legend)
        {
            return Ok(front);
        }

        let count = block_end(queue, 0, self.size, input);
        queue.check_no_error_after(count)?;
        if !was_padded && let Some(front) = self.classify_non_board(queue, count, legend) {
            return Ok(front);
        }
        let first_block =
            choose(self.block(queue, count, legend)).map_err(|error| error.into_error(legend));
        let is_wide = |size: Size| size.rows() < size.cols();
        match first_block {
            Ok(choice) if self.size.is_some() || !is_wide(choice.reading.size) => {
                return Ok(QueueFront::Board(count, choice));
            }
            Ok(_) => {}
            Err(_) => {
                let counts = sized_rows.into_iter().flat_map(|rows| rows..=rows + MAX_OUTER_ROWS);
                let mut shorter = counts.take_while(|&rows| rows < count);
                if let Some(front) = shorter.find_map(|count| self.try_board(queue, count, legend))
                {
                    return Ok(front);
                }
            }
        }

        let with_next = if was_padded { None } else { self.join_next(queue, count, input) };
        match with_next {
            // Two equal groups of rows that together form a square may just as well be two boards.
            // They are read as two, with a warning.
            Some((joined, _)) if joined == 2 * count && first_block.is_ok() => {
                let advice =
                    format!("use `--size {count}x{joined}` if it is, or close it up if not");
                let text = format!("this gap was taken for the end of a board: {advice}");
                input.warnings.doubt(Topic::EmptyLine, queue.rows()[count].start(), text)?;
            }
            Some((joined, choice)) => return Ok(QueueFront::Board(joined, choice)),
            None => {}
        }
        first_block.map(|choice| QueueFront::Board(count, choice))
    }

    /// Returns the first `count` rows of `queue` as a board, or `None` if they form no board,
    /// whichever labels and frame are removed.
    #[inline]
    fn try_board(self, queue: &Queue, count: usize, legend: &Legend) -> Option<QueueFront> {
        Some(QueueFront::Board(count, choose(self.block(queue, count, legend)).ok()?))
    }

    /// Returns how many parsed rows the next board occupies, including column labels, given that
    /// its height is `rows`. Returns `None` if later input could still change the answer.
    #[inline]
    fn rows_if_certain<R: Read>(
        self,
        queue: &mut Queue,
        rows: usize,
        input: &mut Input<'_, R>,
    ) -> Option<usize> {
        let legend = input.legend;
        let mut are_cells = |queue: &mut Queue, count: usize| {
            queue.has_row(count - 1, input)
                && are_surely_cells(&queue.rows()[..count], queue.empty_mark)
        };
        if !are_cells(queue, rows) {
            return None;
        }
        if queue.rows()[0].outer_labels().is_none() {
            return Some(rows);
        }
        if self.try_board(queue, rows, legend).is_none() {
            return are_cells(queue, rows + 1).then_some(rows + 1);
        }
        // The first row looks like column labels, such as `1 2 3`, but may be empty cells that show
        // their own numbers. It is certainly cells if a later row has a number above 3, as in
        // `1 2 3 / 4 X 6`. A smaller number could be a row label.
        let continues_numbering = |row: &Row| {
            (0..row.len())
                .any(|index| row.mark(index) == Mark::OtherNumber && row.text(index) != b"3")
        };
        queue.rows()[1..rows].iter().any(continues_numbering).then_some(rows)
    }

    /// Tries to read the first `count` rows and the group of rows after them as one board, in case
    /// the gap between them does not end a board. Succeeds if that board has the known size or,
    /// when no size is known, is square. Returns its number of rows and which of them are cells.
    fn join_next<R: Read>(
        self,
        queue: &mut Queue,
        count: usize,
        input: &mut Input<'_, R>,
    ) -> Option<(usize, Choice)> {
        // If empty cells are written as spaces, an empty line between two groups of rows may itself
        // be an empty row whose spaces an editor has trimmed. Joining the groups would lose that
        // row.
        let may_have_lost_row = queue.rows()[0].may.be_spaced && self.size.is_some();
        if may_have_lost_row || !queue.has_row(count, input) {
            return None;
        }
        let joined = block_end(queue, count, self.size, input);
        let choice = choose(self.block(queue, joined, input.legend)).ok()?;
        (self.size.is_some() || choice.reading.size.is_square()).then_some((joined, choice))
    }

    /// Classifies the first `count` rows if they are only separators, column labels or rows without
    /// text. Returns `None` if they may be a board.
    #[inline]
    fn classify_non_board(
        self,
        queue: &Queue,
        count: usize,
        legend: &Legend,
    ) -> Option<QueueFront> {
        let block = &queue.rows()[..count];
        let next = queue.rows().get(count);
        let first = &block[0];
        let may_be_separators =
            (queue.empty_mark == EmptyMark::NotDash || count == 1) && !legend.has_custom_marks();
        if may_be_separators && block.iter().all(Row::is_dashes) {
            return Some(QueueFront::Separators(count));
        }
        if first.is_enclosed {
            return None;
        }
        if !block.iter().all(Row::is_textless) {
            let is_footer = self.follows_board && count == 1 && first.outer_labels().is_some();
            return is_footer.then_some(QueueFront::Footer);
        }
        let is_above_labels = self.labelled_columns.is_none()
            && next.is_some_and(|row| row.outer_labels().is_some() && row.gap.empty_lines == 0);
        let is_below_labels = self.follows_row_labels && first.gap.empty_lines == 0;
        if first.may.have_surrounding_cells && (is_above_labels || is_below_labels) {
            return Some(QueueFront::SurroundingRows(count));
        }
        let is_too_short = self.follows_board && self.size.is_some_and(|size| count < size.rows());
        (is_too_short || first.may.have_surrounding_cells && self.follows_row_labels)
            .then_some(QueueFront::TooFewTextlessRows(count))
    }
}
