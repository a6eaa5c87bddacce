//! Takes one board after another from the queue of rows. Each row leaves the queue here: as part of a
//! board, as known decoration, or with a warning.

use std::io::Read;

use super::choose::Choice;
use super::cut::{Context, Front};
use super::damage::{check_halves, check_kept_rows, check_size_change};
use super::doubts::{doubt_named_list, doubt_size};
use super::flat::{FlatBoards, flat_size};
use super::grid::Grid;
use super::guess::Guess;
use super::padding::check_lone_band;
use super::queue::{Boundary, EmptyMark, Input, Queue};
use super::refusals::refuse_unclear_size;
use super::row::Row;
use super::skipped::{Skipped, report_spare_row};
use super::stones::{Notation, build};
use super::syntax::{Parser, Syntax};
use crate::grid::board::Builder;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::case::Header;
use crate::read::marks::{Mark, MarkSet};
use crate::read::settings::Settings;
use crate::read::titles::Quantity;
use crate::read::warnings::{Topic, Warnings};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};

/// Reads the boards of a file in one of the pasted forms.
pub(in crate::read) struct Pasted {
    queue: Queue,
    flat: FlatBoards,
    /// The size from `--size`, or that of boards that the judge's grammar has read already.
    given_size: Option<Size>,
    /// The size that goes with the game. It holds for a file whose first row has all its cells.
    usual_size: Option<Size>,
    /// How many columns the labels above the next board count.
    labelled_columns: Option<usize>,
    last: Option<Found>,
    /// Whether no row has been skipped since the last board.
    is_right_after_board: bool,
    /// The rules of the last board since the last heading.
    rules_under_heading: Option<Rules>,
    /// Whether a board has shown that the file numbers its free cells, starting from 0.
    counts_cells_from_zero: bool,
}

/// A board that has been written to the builder.
#[derive(Clone, Copy)]
struct Found {
    /// How many rows of the queue it takes, with its labels and its frame.
    rows: usize,
    size: Size,
    notation: Notation,
    has_row_labels: bool,
}

impl Pasted {
    /// A reader for a file, or for the rest of one that has had bare boards of `size_so_far`.
    pub(in crate::read) fn new(
        syntax: Syntax,
        settings: &Settings,
        size_so_far: Option<Size>,
    ) -> Self {
        let last = size_so_far.map(|size| Found {
            rows: size.rows(),
            size,
            notation: Notation::Marks,
            has_row_labels: false,
        });
        Self {
            queue: Queue::new(Parser::new(syntax, settings.rules.is_some()), &settings.legend),
            flat: FlatBoards::default(),
            given_size: size_so_far.or(settings.size),
            usual_size: settings.usual_game.map(|game| game.size),
            labelled_columns: None,
            last,
            is_right_after_board: false,
            rules_under_heading: None,
            counts_cells_from_zero: false,
        }
    }

    /// Reads the next board into `builder`, and returns its header.
    pub(in crate::read) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
        builder: &mut Builder,
    ) -> Result<Option<Header>> {
        let input = &mut Input { cursor, legend: &settings.legend, warnings };
        loop {
            while !self.queue.has_row(0, input) {
                if !self.pass_boundary(input)? {
                    return Ok(None);
                }
            }
            let start = self.queue.rows()[0].start();
            let found = self.take_front(input, builder)?;
            self.is_right_after_board = found.is_some();
            if let Some(found) = found {
                return self.finish(found, start, settings, input).map(Some);
            }
        }
    }

    /// Whether any row so far has looked like the row of a board.
    pub(in crate::read) fn has_seen_marks(&self) -> bool {
        self.queue.has_seen_marks
    }

    /// Passes what has come after the last row. Returns false if it is the end of the input.
    #[inline]
    fn pass_boundary<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<bool> {
        self.flat.report(input.cursor.place(), input.warnings)?;
        match self.queue.take_boundary()? {
            Boundary::Break => {}
            Boundary::Heading(game) => {
                (self.queue.stated, self.rules_under_heading) =
                    (game.map_or_else(Default::default, |game| *game), None);
                self.queue.skipped.forget_claims();
            }
            Boundary::End => {
                self.queue.skipped.finish(self.last.map(|last| last.size), input.warnings)?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline]
    fn context(&self) -> Context {
        Context {
            size: self.queue.stated.size.or(self.given_size),
            labelled_columns: self.labelled_columns,
            follows_board: self.last.is_some(),
            follows_row_labels: self.last.is_some_and(|last| last.has_row_labels),
        }
    }

    /// Builds the board at the front of the queue, or else removes the rows that are there instead.
    fn take_front<R: Read>(
        &mut self,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<Option<Found>> {
        if self.last.is_none() && self.given_size.is_none() {
            let is_flat = |&size: &Size| flat_size(&self.queue.rows()[0], Some(size)).is_some();
            self.given_size = self.usual_size.filter(is_flat);
        }
        let (row, context) = (&self.queue.rows()[0], self.context());
        let labels = row.outer_labels();
        if let Some(labels) = labels {
            self.flat.note_column_labels(row);
            if labels.is_certain {
                self.take_labels(labels.count, input.warnings);
                return Ok(None);
            }
        }
        if let Some(size) = flat_size(row, context.size)
            && !self.is_frame(size, input)
        {
            return self.take_flat(size, input, builder);
        }
        let front = context.cut(&mut self.queue, input)?;
        let (empty_mark, rows) = (self.queue.empty_mark, self.queue.rows());
        let count = match front {
            Front::Board(count, choice) => {
                return self.take_block(count, choice, input, builder).map(Some);
            }
            Front::SpareRows(count) => count,
            Front::TooFewTextlessRows(count) => {
                report_spare_row(&rows[0], "spacing", input.warnings);
                count
            }
            Front::Footer => {
                let (marks, is_set_off) = (rows[0].marks, rows[0].gap.empty_lines > 0);
                let may_be_cells = match self.last.map(|last| last.notation) {
                    Some(Notation::Numbers) => !marks.has(Mark::OtherNumber),
                    Some(Notation::NumberedCells) => is_set_off,
                    // Until a file has shown its empty mark, it may yet number its free cells.
                    _ => is_set_off && empty_mark == EmptyMark::Unseen && !marks.has(Mark::Unknown),
                };
                if may_be_cells {
                    report_spare_row(&rows[0], "labels", input.warnings);
                }
                1
            }
            // Three or more lines of dashes may be an empty board that writes `-` for its cells.
            Front::Separators(count @ 3..) => {
                report_spare_row(&rows[0], "a separator", input.warnings);
                count
            }
            Front::Separators(count) => {
                let (rows, skipped) = self.queue.rows_and_skipped();
                note_separators(&rows[..count], empty_mark, skipped);
                count
            }
        };
        self.queue.remove_first(count);
        Ok(None)
    }

    /// Whether the first row is a line of dashes that only happens to be as long as a board of `size`.
    #[inline]
    fn is_frame<R: Read>(&mut self, size: Size, input: &mut Input<'_, R>) -> bool {
        match self.queue.empty_mark {
            _ if !self.queue.rows()[0].is_dashes() => false,
            EmptyMark::Dash => false,
            EmptyMark::NotDash if self.last.is_none_or(|last| last.rows > 1) => true,
            _ => self.queue.has_row(1, input) && self.queue.rows()[1].len() != size.cells(),
        }
    }

    /// Removes the first row, which is surely labels. They are a series of `count`, or else names.
    fn take_labels(&mut self, count: Option<usize>, warnings: &mut Warnings) {
        let (rows, skipped) = self.queue.rows_and_skipped();
        // Labels right below a board say nothing of the next one.
        let is_footer = self.last.is_some() && rows[0].gap.empty_lines == 0;
        self.labelled_columns = count.filter(|_| !is_footer);
        if count.is_none() {
            skipped.add_names(&rows[0], warnings);
        }
        self.queue.remove_first(1);
    }

    /// Builds the first row as a whole board of `size`, or else removes it as the labels of a data set.
    fn take_flat<R: Read>(
        &mut self,
        size: Size,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<Option<Found>> {
        let rows = [&self.queue.rows()[0]];
        let labels = rows[0].outer_labels();
        // The series `0 1 2` may be the marks of a board of numbers. A longer one names the columns.
        if labels.is_none_or(|labels| labels.count <= Some(3)) {
            if self.context().size.is_none() {
                self.flat.note_unsized(rows[0]);
            }
            match self.flat.read(&rows, size, input.legend) {
                Ok((grid, notation)) => {
                    write(
                        grid,
                        notation,
                        &mut self.counts_cells_from_zero,
                        input.warnings,
                        builder,
                    )?;
                    return Ok(Some(Found { rows: 1, size, notation, has_row_labels: false }));
                }
                Err(misfit) if labels.is_none() => return Err(misfit.into_error(input.legend)),
                Err(_) => {}
            }
        }
        self.queue.remove_first(1);
        Ok(None)
    }

    /// Builds the board that `choice` makes of the first `count` rows, and reports any doubt of it.
    #[inline]
    fn take_block<R: Read>(
        &mut self,
        count: usize,
        choice: Choice,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<Found> {
        let (block, reading) =
            (self.context().block(&self.queue, count, input.legend), choice.reading);
        let mut kept = Vec::with_capacity(count);
        block.keep_rows(reading.rows, &mut kept);
        check_kept_rows(reading, &kept, input.warnings)?;
        if block.size.is_none() {
            if let Some(guess) = Guess::new(choice, block.rows, &kept) {
                refuse_unclear_size(&guess, self.queue.skipped.lost_empty_mark())?;
                doubt_size(&guess, input.warnings)?;
            }
            if let Some(last) = self.last {
                check_size_change(reading.size, last.size, &block.rows[0], input.warnings)?;
                if self.is_right_after_board && reading.size == last.size {
                    check_halves(reading.size, &block.rows[0], input.warnings);
                }
            }
        }

        check_lone_band(
            block.rows,
            self.is_right_after_board,
            self.queue.rows().get(count),
            input.warnings,
        );
        write(
            reading.grid(&kept),
            reading.notation,
            &mut self.counts_cells_from_zero,
            input.warnings,
            builder,
        )?;

        if kept.len() + usize::from(reading.rows.drops_column_labels) < count {
            let (width, empty_mark) = (kept[0].len(), self.queue.empty_mark);
            let (rows, skipped) = self.queue.rows_and_skipped();
            // Dashes of the rows' own width are dropped only as a frame, or between every two rows.
            let odd_lines =
                rows[..count].iter().filter(|row| row.is_dashes() && row.len() != width);
            note_separators(odd_lines, empty_mark, skipped);
        }
        let has_row_labels = reading.columns.drops_row_labels;
        Ok(Found { rows: count, size: reading.size, notation: reading.notation, has_row_labels })
    }

    /// Gives the board that was `found` at `start` its header, reports the text beside it, and removes its rows.
    #[inline]
    fn finish<R: Read>(
        &mut self,
        found: Found,
        start: Place,
        settings: &Settings,
        input: &mut Input<'_, R>,
    ) -> Result<Header> {
        let (first, is_size_known) = (&self.queue.rows()[0], self.context().size.is_some());
        let may_precede_win_length = first.may.precede_win_length;
        if !is_size_known {
            doubt_named_list(found.size, first, input.warnings)?;
        }
        if may_precede_win_length {
            self.queue.has_row(found.rows, input);
            self.queue.check_end_of(found.rows)?;
        }

        let (stated, mut header) =
            (self.queue.stated, settings.assumed_header(start.line, found.size));
        if stated.size.is_some() {
            header.box_sides = None;
        }
        if let Some(rules) = stated.rules {
            (header.rules, header.states_win_length) = (rules.with_first(settings.first), true);
            if self.rules_under_heading.is_some_and(|earlier| earlier != header.rules) {
                let text = "the win length comes after some of its boards: write it before them";
                input.warnings.doubt(Topic::WinLength, start, text.to_owned())?;
            }
        }

        let skipped = &mut self.queue.skipped;
        skipped.report_lines(
            found.size,
            !is_size_known && !found.size.is_square(),
            input.warnings,
        )?;
        let is_win_length_sure = header.states_win_length
            || settings.rules.is_some_and(|rules| skipped.claims_win_length(rules.win_length()));
        let is_assumed = |quantity| match quantity {
            Quantity::WinLength => !is_win_length_sure,
            Quantity::Rows | Quantity::Columns => found.rows < found.size.rows(),
        };
        skipped.report_claims(header, is_assumed, input.warnings);

        self.queue.remove_first(found.rows);
        (self.last, self.rules_under_heading, self.labelled_columns) =
            (Some(found), Some(header.rules), None);
        Ok(header)
    }
}

/// Notes `rows` of dashes that are skipped, unless the file's empty mark shows them to be separators.
fn note_separators<'a>(
    rows: impl IntoIterator<Item = &'a Row>,
    empty_mark: EmptyMark,
    skipped: &mut Skipped,
) {
    if empty_mark != EmptyMark::NotDash {
        rows.into_iter().for_each(|row| skipped.add_dashes(row, empty_mark == EmptyMark::Dash));
    }
}

/// Writes the stones of `grid` into `builder`. A `0` that is its only number may have been typed for an
/// `O`, unless the file `counts_cells_from_zero`.
#[inline]
fn write(
    grid: Grid<'_, '_>,
    notation: Notation,
    counts_cells_from_zero: &mut bool,
    warnings: &mut Warnings,
    builder: &mut Builder,
) -> Result<()> {
    if notation == Notation::NumberedCells
        && let Some((row, index)) = grid.find(MarkSet::of(&[Mark::Zero]))
    {
        *counts_cells_from_zero |= grid.count(MarkSet::NUMBERS) > 1;
        if !*counts_cells_from_zero {
            let advice = "if it is a stone, write the letter `O`, and if not, write `.`";
            let text = format!("this `0` was taken for the number of an empty cell: {advice}");
            warnings.doubt(Topic::Zero, row.place(index), text)?;
        }
    }
    build(grid, notation, builder).map_err(|full| ReadError::malformed(grid.rows[0].start(), full))
}
