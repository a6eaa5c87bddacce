//! The queue of rows that have been parsed but not yet used in a board. Everything else that the
//! parser finds, such as titles and stated win lengths, is handled here as the rows are read.

use std::io::Read;

use super::column_labels::{column_labels, may_be_labels};
use super::item::{EmptyMark, Item, StatedGame};
use super::limits::{Limit, MAX_CELLS, MAX_ROWS};
use super::row::Row;
use super::skipped::{Skipped, report_other_board, report_unused_cells};
use super::syntax::Parser;
use crate::read::marks::{Legend, Mark, MarkSet};
use crate::read::titles::{report_stated_size_and_rules, report_title};
use crate::read::warnings::Warnings;
use crate::text::cursor::Cursor;
use crate::text::error::{ReadError, Result};

/// The maximum number of used rows that are kept so that their allocations can be reused.
const MAX_REUSABLE_ROWS: usize = 1024;

const RESERVE_BYTES: usize = 64 * 1024;

/// The source of more text, the meaning of its marks, and the destination for warnings, bundled to
/// be passed around together.
pub(super) struct Input<'a, R> {
    pub(super) cursor: &'a mut Cursor<R>,
    pub(super) legend: &'a Legend,
    pub(super) warnings: &'a mut Warnings,
}

/// A point in the input that no board can extend across.
pub(super) enum Boundary {
    Break,
    /// A heading in inarow's own output, such as `6×7, 4 in a row`, or the end of a JSON object. A
    /// heading holds the size and win length of the boards that follow.
    Heading(Option<Box<StatedGame>>),
    End,
}

pub(super) struct Queue {
    parser: Parser,
    /// The first `count` elements are the queued rows. The rest are used rows, kept so that their
    /// allocations can be reused.
    rows: Vec<Row>,
    count: usize,
    /// The total number of cells in the queued rows.
    cells: usize,
    /// Whatever stopped the parser after the queued rows: text that ends a board, the end of the
    /// input, or an error. No more input is read until `take_boundary` has removed it.
    boundary: Option<Result<Boundary>>,
    /// Memory that is freed when a limit is hit, so that an out-of-memory error can still be
    /// formatted.
    reserve: Vec<u8>,
    /// Whether any row so far has had a stone or an empty-cell mark, and no unknown mark.
    pub(super) has_seen_marks: bool,
    pub(super) empty_mark: EmptyMark,
    /// The size and win length that the input has stated for the queued rows.
    pub(super) stated: StatedGame,
    pub(super) skipped: Skipped,
}

impl Queue {
    pub(super) fn new(parser: Parser, legend: &Legend) -> Self {
        let empty_mark = match legend.named_empty().map(|mark| legend.mark(mark)) {
            None => EmptyMark::Unseen,
            Some(Mark::Dash) => EmptyMark::Dash,
            Some(_) => EmptyMark::NotDash,
        };
        Self {
            parser,
            rows: Vec::new(),
            count: 0,
            cells: 0,
            boundary: None,
            reserve: Vec::with_capacity(RESERVE_BYTES),
            has_seen_marks: false,
            empty_mark,
            stated: StatedGame::default(),
            skipped: Skipped::default(),
        }
    }

    /// Returns the queued rows, oldest first.
    #[inline]
    pub(super) fn rows(&self) -> &[Row] {
        &self.rows[..self.count]
    }

    /// Returns the queued rows together with the record of skipped text, so that a caller can
    /// borrow both at once.
    pub(super) fn rows_and_skipped(&mut self) -> (&[Row], &mut Skipped) {
        (&self.rows[..self.count], &mut self.skipped)
    }

    /// Reads input until the queue has a row at `index`. Returns false if the parser first meets an
    /// error, the end of the input, or text that ends a board, such as a title.
    #[inline]
    pub(super) fn has_row<R: Read>(&mut self, index: usize, input: &mut Input<'_, R>) -> bool {
        while self.count <= index && self.boundary.is_none() {
            self.boundary = self.read_row(input).transpose();
        }
        index < self.count
    }

    /// Runs the parser until it has added one row to the queue, and then returns `None`. If
    /// something that ends a board comes first, such as a title, returns that instead.
    fn read_row<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<Option<Boundary>> {
        if self.count == self.rows.len() {
            if self.rows.try_reserve(1).is_err() {
                return Err(self.limit_error(Limit::Memory, input));
            }
            self.rows.push(Row::new());
        }
        self.rows[self.count].clear();
        loop {
            let item = self.parser.next(input.cursor, input.legend, &mut self.rows[self.count])?;
            let legend = input.legend;
            let ends_board = item.ends_board();
            match item {
                Item::Row => return self.add_row(input).map(|()| None),
                Item::Decoration | Item::Break => {}
                Item::Title(title) | Item::Remark(title) => {
                    report_title(&title.text, title.place, legend, input.warnings)?;
                }
                Item::OtherBoard(key) => report_other_board(&key, input.warnings),
                Item::IgnoredSizeOrWinLength(game) => {
                    report_stated_size_and_rules(&game.text, game.place, input.warnings)
                }
                Item::UnusedCells(cells) => report_unused_cells(&cells, input.warnings)?,
                Item::PossibleRow(possible_row) => self.skipped.add_possible_row(*possible_row),
                Item::GameHint(hint) => self.skipped.add_hint(*hint),
                Item::WinLength(rules) => self.stated.rules = Some(*rules),
                Item::Heading(game) => return Ok(Some(Boundary::Heading(game))),
                Item::End => return Ok(Some(Boundary::End)),
            }
            if ends_board {
                return Ok(Some(Boundary::Break));
            }
        }
    }

    /// Adds the row that the parser has just written to the queue, and records whether it may be
    /// labels and how it writes empty cells. Fails if a size limit is exceeded.
    #[inline]
    fn add_row<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<()> {
        let row = &mut self.rows[self.count];
        let exceeded = match row.exceeded {
            None if self.cells + row.len() > MAX_CELLS => Some(Limit::Cells),
            None if self.count == MAX_ROWS => Some(Limit::Rows),
            exceeded => exceeded,
        };
        if let Some(limit) = exceeded {
            return Err(self.limit_error(limit, input));
        }
        if row.may.have_labels && may_be_labels(row) {
            row.labels = column_labels(row);
        }
        if row.may.be_separator && self.empty_mark != EmptyMark::Dash {
            self.empty_mark = empty_mark_of(row).unwrap_or(self.empty_mark);
        }
        self.has_seen_marks |=
            row.marks.has_any(MarkSet::DEFINITE) && !row.marks.has(Mark::Unknown);
        self.count += 1;
        self.cells += row.len();
        Ok(())
    }

    /// Returns the error for a `limit` that was exceeded while reading the newest row.
    #[cold]
    fn limit_error<R: Read>(&mut self, limit: Limit, input: &Input<'_, R>) -> ReadError {
        let place = self.rows.get(self.count).map_or(input.cursor.place(), Row::start);
        // Free the memory that was set aside for this moment. Formatting the message needs memory,
        // and the rows may have used all the rest.
        drop(std::mem::take(&mut self.reserve));
        limit.error(place)
    }

    /// Removes and returns whatever stopped the parser after the queued rows: text that ends a
    /// board, the end of the input, or an error. Parsing can then continue.
    pub(super) fn take_boundary(&mut self) -> Result<Boundary> {
        self.boundary.take().unwrap_or(Ok(Boundary::End))
    }

    /// Fails if a read error directly follows the first `count` rows. The error may have cut the
    /// board short, so those rows must not get a verdict.
    #[inline]
    pub(super) fn check_no_error_after(&mut self, count: usize) -> Result<()> {
        match self.boundary {
            Some(Err(_)) if count == self.count => self.take_boundary().map(drop),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn remove_first(&mut self, count: usize) {
        self.remove(count, |_| true);
    }

    /// Removes each of the first `count` rows for whose index `is_removed` returns true.
    #[inline]
    pub(super) fn remove(&mut self, count: usize, is_removed: impl Fn(usize) -> bool) {
        let mut kept = 0;
        for index in 0..self.count {
            if index >= count || !is_removed(index) {
                self.rows.swap(kept, index);
                kept += 1;
                continue;
            }
            self.cells -= self.rows[index].len();
            if !self.rows[index].is_small() {
                self.rows[index] = Row::new();
            }
        }
        self.count = kept;
        self.rows.truncate(kept + MAX_REUSABLE_ROWS);
    }
}

/// Returns how a picture's `row` writes its empty cells. Returns `None` if it shows no empty cell,
/// or may be a separator or labels.
#[inline]
fn empty_mark_of(row: &Row) -> Option<EmptyMark> {
    const UNPRINTED: MarkSet = MarkSet::VALUELESS.with(MarkSet::of(&[Mark::Zero]));
    if row.is_dashes() || row.labels.is_some() {
        return None;
    }
    if row.marks.has(Mark::Dash) {
        return Some(EmptyMark::Dash);
    }
    // The first and last cells are ignored, because they may be labels or lie outside a frame.
    let mut inner = 1..row.len().saturating_sub(1);
    let has_other = row.marks.has(Mark::Empty) || inner.any(|at| UNPRINTED.has(row.mark(at)));
    has_other.then_some(EmptyMark::NotDash)
}
