//! The main loop of the reader for pasted boards. A parser adds rows of cells to a queue, and this
//! loop takes one board after another from its front. Every row is used in a board, dropped because
//! it is a frame or labels, or skipped with a warning.

use std::io::Read;

use super::choose::Choice;
use super::cut::{Context, QueueFront};
use super::damage::{check_halves, check_kept_rows, check_size_change, check_zero_for_o};
use super::doubts::{doubt_named_list, doubt_size};
use super::grid::Grid;
use super::guess::SizeGuess;
use super::item::EmptyMark;
use super::one_line::{OneLineBoards, one_line_size};
use super::padding::check_lone_tall_row;
use super::queue::{Boundary, Input, Queue};
use super::refusals::refuse_unclear_size;
use super::skipped::report_skipped_row;
use super::stones::{Notation, build};
use super::syntax::{Parser, Syntax};
use crate::grid::board::Builder;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::case::Header;
use crate::read::marks::Mark;
use crate::read::settings::Settings;
use crate::read::titles::Quantity;
use crate::read::warnings::{Topic, Warnings};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};

/// Reads the boards of a file that is written as pictures, tables or arrays.
pub(in crate::read) struct Pasted {
    queue: Queue,
    one_line_boards: OneLineBoards,
    /// The board size, if it is known in advance: from `--size`, from earlier boards of this file
    /// that were in the judge's format, or from the chosen game's default size.
    given_size: Option<Size>,
    /// The default size of the chosen game, such as 6×7 for Connect Four. If the file's first board
    /// is one line or list with exactly that many cells, this size is used as if `--size` had given
    /// it.
    usual_size: Option<Size>,
    /// The number of column labels that were read above the next board, if any were.
    labelled_columns: Option<usize>,
    last_board: Option<ParsedBoard>,
    /// Whether the next unused row directly follows the previous board, with no skipped row
    /// between.
    is_right_after_board: bool,
    /// The rules used for the previous board. It is reset to `None` at the end of a JSON object,
    /// and at a heading such as `6×7, 4 in a row`. It serves to detect a `win_length` key that
    /// comes after some of its object's boards have already been judged.
    rules_under_heading: Option<Rules>,
    /// Whether a board has shown that this file numbers its empty cells starting from 0. If so, a
    /// lone `0` is not a mistyped `O`.
    counts_cells_from_zero: bool,
}

/// A summary of a board whose stones have been written to the board builder.
#[derive(Clone, Copy)]
struct ParsedBoard {
    /// The number of queued rows that the board occupies, including its labels and frame.
    rows: usize,
    size: Size,
    notation: Notation,
    has_row_labels: bool,
}

impl Pasted {
    /// Creates a reader. If the file began with boards in the judge's format, `size_so_far` is
    /// their size, which the remaining boards must have too.
    pub(in crate::read) fn new(
        syntax: Syntax,
        settings: &Settings,
        size_so_far: Option<Size>,
    ) -> Self {
        let last_board = size_so_far.map(|size| ParsedBoard {
            rows: size.rows(),
            size,
            notation: Notation::Marks,
            has_row_labels: false,
        });
        Self {
            queue: Queue::new(Parser::new(syntax, settings.rules.is_some()), &settings.legend),
            one_line_boards: OneLineBoards::default(),
            given_size: size_so_far.or(settings.size),
            usual_size: settings.usual_game.map(|game| game.size),
            labelled_columns: None,
            last_board,
            is_right_after_board: false,
            rules_under_heading: None,
            counts_cells_from_zero: false,
        }
    }

    /// Reads the next board into `builder` and returns its header, or returns `None` at the end of
    /// the input.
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
                if !self.consume_boundary(input)? {
                    return Ok(None);
                }
            }
            let start = self.queue.rows()[0].start();
            let board = self.take_front(input, builder)?;
            self.is_right_after_board = board.is_some();
            if let Some(board) = board {
                return self.finish_board(board, start, settings, input).map(Some);
            }
        }
    }

    /// Returns whether any row so far has had a stone or an empty-cell mark, and no unknown mark.
    pub(in crate::read) fn has_seen_marks(&self) -> bool {
        self.queue.has_seen_marks
    }

    /// Moves past whatever stopped the parser after the last row, such as a title, a code fence or
    /// a closing bracket, and prints any warnings that were put off until then. Returns false at
    /// the end of the input.
    #[inline]
    fn consume_boundary<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<bool> {
        self.one_line_boards.report(input.cursor.place(), input.warnings)?;
        match self.queue.take_boundary()? {
            Boundary::Break => {}
            Boundary::Heading(game) => {
                self.queue.stated = game.map_or_else(Default::default, |game| *game);
                self.rules_under_heading = None;
                self.queue.skipped.forget_hints();
            }
            Boundary::End => {
                self.queue.skipped.finish(self.last_board.map(|last| last.size), input.warnings)?;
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
            follows_board: self.last_board.is_some(),
            follows_row_labels: self.last_board.is_some_and(|last| last.has_row_labels),
        }
    }

    /// Reads the next board from the queue of parsed rows into `builder`. If the first queued rows
    /// are labels, separators or spacing instead, removes them and returns `None`.
    fn take_front<R: Read>(
        &mut self,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<Option<ParsedBoard>> {
        if self.last_board.is_none() && self.given_size.is_none() {
            let fits_on_one_line =
                |&size: &Size| one_line_size(&self.queue.rows()[0], Some(size)).is_some();
            self.given_size = self.usual_size.filter(fits_on_one_line);
        }
        let row = &self.queue.rows()[0];
        let context = self.context();
        let labels = row.outer_labels();
        if let Some(labels) = labels {
            self.one_line_boards.note_column_labels(row);
            if labels.is_certain {
                self.take_labels(labels.count, input.warnings);
                return Ok(None);
            }
        }
        if let Some(size) = one_line_size(row, context.size)
            && !self.is_frame(size, input)
        {
            return self.take_one_line(size, input, builder);
        }
        let front = context.cut(&mut self.queue, input)?;
        let empty_mark = self.queue.empty_mark;
        let rows = self.queue.rows();
        let count = match front {
            QueueFront::Board(count, choice) => {
                return self.take_block(count, choice, input, builder).map(Some);
            }
            QueueFront::SurroundingRows(count) => count,
            QueueFront::TooFewTextlessRows(count) => {
                report_skipped_row(&rows[0], "spacing", input.warnings);
                count
            }
            QueueFront::Footer => {
                let marks = rows[0].marks;
                let follows_empty_line = rows[0].gap.empty_lines > 0;
                let may_be_cells = match self.last_board.map(|last| last.notation) {
                    Some(Notation::Numbers) => !marks.has(Mark::OtherNumber),
                    Some(Notation::NumberedCells) => follows_empty_line,
                    // The skipped row looks like column labels, such as `1 2 3`. But if the file
                    // has not yet used a mark for empty cells, the row may be empty cells that show
                    // their own numbers.
                    _ => {
                        follows_empty_line
                            && empty_mark == EmptyMark::Unseen
                            && !marks.has(Mark::Unknown)
                    }
                };
                if may_be_cells {
                    report_skipped_row(&rows[0], "labels", input.warnings);
                }
                1
            }
            // Three or more lines of dashes may be an empty board that uses `-` for its cells, so
            // they get a warning.
            QueueFront::Separators(count @ 3..) => {
                report_skipped_row(&rows[0], "a separator", input.warnings);
                count
            }
            QueueFront::Separators(count) => {
                let (rows, skipped) = self.queue.rows_and_skipped();
                skipped.add_separators(&rows[..count], empty_mark);
                count
            }
        };
        self.queue.remove_first(count);
        Ok(None)
    }

    /// Returns whether the next row is a line of dashes that belongs to a frame. Such a line could
    /// be mistaken for an empty board written on one line, if its length equals the number of cells
    /// in `size`.
    #[inline]
    fn is_frame<R: Read>(&mut self, size: Size, input: &mut Input<'_, R>) -> bool {
        match self.queue.empty_mark {
            _ if !self.queue.rows()[0].is_dashes() => false,
            EmptyMark::Dash => false,
            EmptyMark::NotDash if self.last_board.is_none_or(|last| last.rows > 1) => true,
            _ => self.queue.has_row(1, input) && self.queue.rows()[1].len() != size.cells(),
        }
    }

    /// Removes the first queued row, which is known to be column labels. `count` is their number if
    /// they form a series such as `a b c`, and `None` if they are arbitrary names.
    fn take_labels(&mut self, count: Option<usize>, warnings: &mut Warnings) {
        let (rows, skipped) = self.queue.rows_and_skipped();
        // Labels directly below a board belong to that board, and say nothing about the next
        // board's width.
        let is_footer = self.last_board.is_some() && rows[0].gap.empty_lines == 0;
        self.labelled_columns = count.filter(|_| !is_footer);
        if count.is_none() {
            skipped.add_names(&rows[0], warnings);
        }
        self.queue.remove_first(1);
    }

    /// Reads the next parsed row into `builder` as a whole board of `size`. If that row turns out
    /// to be the column labels of a table with one board per line, removes it and returns `None`.
    fn take_one_line<R: Read>(
        &mut self,
        size: Size,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<Option<ParsedBoard>> {
        let rows = [&self.queue.rows()[0]];
        let labels = rows[0].outer_labels();
        // A row such as `0 1 2` may be cells that are written as numbers. A row that counts through
        // more than three labels, such as `0 1 2 3`, can only be column labels.
        if labels.is_none_or(|labels| labels.count <= Some(3)) {
            if self.context().size.is_none() {
                self.one_line_boards.note_unsized(rows[0]);
            }
            match self.one_line_boards.read(&rows, size, input.legend) {
                Ok((grid, notation)) => {
                    write_board(
                        grid,
                        notation,
                        &mut self.counts_cells_from_zero,
                        input.warnings,
                        builder,
                    )?;
                    return Ok(Some(ParsedBoard {
                        rows: 1,
                        size,
                        notation,
                        has_row_labels: false,
                    }));
                }
                Err(error) if labels.is_none() => return Err(error.into_error(input.legend)),
                Err(_) => {}
            }
        }
        self.queue.remove_first(1);
        Ok(None)
    }

    /// Reads the next `count` parsed rows into `builder` as one board. `choice` says which of their
    /// rows and columns are cells. Warns or fails if the board looks damaged or its size is
    /// ambiguous.
    #[inline]
    fn take_block<R: Read>(
        &mut self,
        count: usize,
        choice: Choice,
        input: &mut Input<'_, R>,
        builder: &mut Builder,
    ) -> Result<ParsedBoard> {
        let block = self.context().block(&self.queue, count, input.legend);
        let reading = choice.reading;
        let mut kept = Vec::with_capacity(count);
        block.keep_rows(reading.rows, &mut kept);
        check_kept_rows(reading, &kept, input.warnings)?;
        if block.size.is_none() {
            if let Some(guess) = SizeGuess::new(choice, block.rows, &kept) {
                refuse_unclear_size(&guess, self.queue.skipped.lost_empty_mark())?;
                doubt_size(&guess, input.warnings)?;
            }
            if let Some(last_board) = self.last_board {
                check_size_change(reading.size, last_board.size, &block.rows[0], input.warnings)?;
                if self.is_right_after_board && reading.size == last_board.size {
                    check_halves(reading.size, &block.rows[0], input.warnings);
                }
            }
        }

        check_lone_tall_row(
            block.rows,
            self.is_right_after_board,
            self.queue.rows().get(count),
            input.warnings,
        );
        write_board(
            reading.grid(&kept),
            reading.notation,
            &mut self.counts_cells_from_zero,
            input.warnings,
            builder,
        )?;

        if kept.len() + usize::from(reading.rows.drops_column_labels) < count {
            let width = kept[0].len();
            let empty_mark = self.queue.empty_mark;
            let (rows, skipped) = self.queue.rows_and_skipped();
            // Some lines of dashes were dropped from this board as separators. Those whose length
            // differs from the board's rows may be damaged rows, so they are remembered for a
            // possible warning.
            let other_width_lines =
                rows[..count].iter().filter(|row| row.is_dashes() && row.len() != width);
            skipped.add_separators(other_width_lines, empty_mark);
        }
        let has_row_labels = reading.columns.drops_row_labels;
        Ok(ParsedBoard {
            rows: count,
            size: reading.size,
            notation: reading.notation,
            has_row_labels,
        })
    }

    /// Returns the header (size and rules) of the board that was just parsed, which begins at
    /// `start`. Also warns about skipped text near the board, and removes the board's rows from the
    /// queue.
    #[inline]
    fn finish_board<R: Read>(
        &mut self,
        board: ParsedBoard,
        start: Place,
        settings: &Settings,
        input: &mut Input<'_, R>,
    ) -> Result<Header> {
        let first = &self.queue.rows()[0];
        let is_size_known = self.context().size.is_some();
        let may_precede_win_length = first.may.precede_win_length;
        if !is_size_known {
            doubt_named_list(board.size, first, input.warnings)?;
        }
        if may_precede_win_length {
            // Read past the board's last row, because a `win_length` key may follow it.
            self.queue.has_row(board.rows, input);
            self.queue.check_no_error_after(board.rows)?;
        }

        let stated = self.queue.stated;
        let mut header = settings.assumed_header(start.line, board.size);
        if stated.size.is_some() {
            header.box_sides = None;
        }
        if let Some(rules) = stated.rules {
            header.rules = rules.with_first(settings.first);
            header.states_win_length = true;
            if self.rules_under_heading.is_some_and(|earlier| earlier != header.rules) {
                let text = "the win length comes after some of its boards: write it before them";
                input.warnings.doubt(Topic::WinLength, start, text.to_owned())?;
            }
        }

        let skipped = &mut self.queue.skipped;
        let may_lack_row = !is_size_known && !board.size.is_square();
        skipped.report_lines(board.size, may_lack_row, input.warnings)?;
        let is_win_length_sure = header.states_win_length
            || settings.rules.is_some_and(|rules| skipped.confirms_win_length(rules.win_length()));
        let is_assumed = |quantity| match quantity {
            Quantity::WinLength => !is_win_length_sure,
            Quantity::Rows | Quantity::Columns => board.rows < board.size.rows(),
        };
        skipped.report_hints(header, is_assumed, input.warnings);

        self.queue.remove_first(board.rows);
        self.last_board = Some(board);
        self.rules_under_heading = Some(header.rules);
        self.labelled_columns = None;
        Ok(header)
    }
}

/// Writes the stones of `grid` to `builder`, after checking for a `0` that may be a mistyped `O`.
#[inline]
fn write_board(
    grid: Grid<'_, '_>,
    notation: Notation,
    counts_cells_from_zero: &mut bool,
    warnings: &mut Warnings,
    builder: &mut Builder,
) -> Result<()> {
    check_zero_for_o(grid, notation, counts_cells_from_zero, warnings)?;
    build(grid, notation, builder).map_err(|full| ReadError::malformed(grid.rows[0].start(), full))
}
