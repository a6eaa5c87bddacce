//! Makes boards of the rows of a pasted form.

use std::io::Read;

use super::detect::Form;
use super::edges::{Block, Reading};
use super::extent::{are_plain, drop_padding, piece_end};
use super::flat::{FlatBoards, flat_size};
use super::queue::{Input, Queue};
use super::row::{Next, Row, Split};
use super::vet::{vet, vet_name};
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::grammar::Settings;
use crate::read::marks::Mark;
use crate::read::notes::{Notes, Topic};
use crate::text::cursor::Cursor;
use crate::text::error::{Place, Result};

/// A board as it was pasted.
pub(crate) struct Found {
    pub(crate) place: Place,
    pub(crate) board: Board,
    /// From its heading, if it has one.
    pub(crate) rules: Option<Rules>,
}

/// Reads the boards of a file in one of the pasted forms.
pub(crate) struct Pasted {
    queue: Queue,
    flat: FlatBoards,
    /// From `--size`, or from the last heading.
    size: Option<Size>,
    rules: Option<Rules>,
    /// How many columns the labels above the next board count.
    columns: Option<usize>,
    has_boards: bool,
    /// The last board had labels beside its rows.
    was_numbered: bool,
}

/// What so many rows at the front of the queue are.
enum Taken {
    Board(Reading, usize),
    /// Labels, rules or stray separators.
    Trimmings(usize),
}

impl Pasted {
    pub(crate) fn new(form: Form, settings: &Settings, size: Option<Size>) -> Self {
        Self {
            queue: Queue::new(form, settings),
            flat: FlatBoards::default(),
            size,
            rules: None,
            columns: None,
            has_boards: false,
            was_numbered: false,
        }
    }

    pub(crate) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        notes: &mut Notes,
    ) -> Result<Option<Found>> {
        let input = &mut Input { cursor, notes };
        loop {
            if !self.queue.has_row(0, input) {
                self.flat.end_run(input.cursor.place(), input.notes)?;
                match self.queue.take_stop()? {
                    Next::End => return Ok(None),
                    Next::Heading(size, rules) => (self.size, self.rules) = (Some(size), rules),
                    Next::Row | Next::Break => {}
                }
                continue;
            }
            let place = self.queue.rows[0].place(0);
            match self.take(input)? {
                Taken::Trimmings(count) => self.queue.discard(count, |_| true),
                Taken::Board(Reading { board, numbered, .. }, count) => {
                    if self.size.is_none() {
                        vet_name(&board, &self.queue.rows[0], input.notes)?;
                    }
                    self.queue.discard(count, |_| true);
                    (self.columns, self.has_boards, self.was_numbered) = (None, true, numbered);
                    return Ok(Some(Found { place, board, rules: self.rules }));
                }
            }
        }
    }

    /// Reads what starts with the first row: labels, a whole board, or a block of rows.
    fn take<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<Taken> {
        let row = &self.queue.rows[0];
        let labels = row.heads();
        if let Some(labels) = labels {
            self.flat.note_header(row);
            if labels.certain {
                // Labels below a board say nothing of the next.
                let is_foot = self.has_boards && row.gap.blanks == 0;
                self.columns = labels.columns.filter(|_| !is_foot);
                return Ok(Taken::Trimmings(1));
            }
        }
        let Some(size) = flat_size(row, self.size) else { return self.block(input) };
        if labels.is_some_and(|labels| labels.columns > Some(3)) {
            return Ok(Taken::Trimmings(1));
        }
        match self.flat.board(row, size, self.size.is_some(), &self.queue.legend) {
            Ok(board) => Ok(Taken::Board(board.into(), 1)),
            Err(_) if labels.is_some() => Ok(Taken::Trimmings(1)),
            Err(error) => Err(error),
        }
    }

    fn block<R: Read>(&mut self, input: &mut Input<'_, R>) -> Result<Taken> {
        let was_padded = drop_padding(&mut self.queue, self.size, input);
        if let Some(taken) = self.plain_board(input) {
            return Ok(taken);
        }
        let count = piece_end(&mut self.queue, 0, self.size, input);
        self.queue.check_stop(count)?;
        if self.are_trimmings(count) {
            return Ok(Taken::Trimmings(count));
        }
        let reading = self.read(count);
        if reading.is_err()
            && let Some(taken) = self.first_of_several(count)
        {
            return Ok(taken);
        }
        // An empty line within a board must not make two of it.
        let is_wide = |size: Size| size.rows() < size.cols() && self.size.is_none();
        if !was_padded
            && reading.as_ref().map_or(true, |it| is_wide(it.board.size()))
            && let Some((whole, joined)) = self.joined_board(count, input)
        {
            if joined != 2 * count || reading.is_err() {
                return self.vetted(whole, joined, input.notes);
            }
            let text = format!(
                "this gap was taken for the end of a board: use `--size {count}x{joined}` if it \
                 is, or `--size {joined}` if not"
            );
            input.notes.doubt(Topic::Gap, self.queue.rows[count].place(0), text)?;
        }
        self.vetted(reading?, count, input.notes)
    }

    fn vetted(&mut self, reading: Reading, count: usize, notes: &mut Notes) -> Result<Taken> {
        let passed_mark = self.queue.take_passed_mark();
        if self.size.is_none() {
            vet(&reading, &self.queue.rows[..count], passed_mark, notes)?;
        }
        Ok(Taken::Board(reading, count))
    }

    /// The board in the first `count` rows.
    fn read(&self, count: usize) -> Result<Reading> {
        let block = Block {
            rows: &self.queue.rows[..count],
            size: self.size,
            columns: self.columns,
            dashes_are_rules: self.queue.dashes_are_rules(),
            legend: &self.queue.legend,
        };
        block.read()
    }

    fn try_take(&self, count: usize) -> Option<Taken> {
        Some(Taken::Board(self.read(count).ok()?, count))
    }

    /// With a size, plain rows need no look at what follows them.
    fn plain_board<R: Read>(&mut self, input: &mut Input<'_, R>) -> Option<Taken> {
        let count = self.size.filter(|_| !self.queue.rows[0].enclosed)?.rows();
        if !self.queue.has_row(count - 1, input) || !are_plain(&self.queue, count) {
            return None;
        }
        let (rows, taken) = (&self.queue.rows, self.try_take(count));
        if rows[0].heads().is_none() {
            return taken;
        }
        if taken.is_some() {
            // The first row counts up. It is surely cells only if later rows count on.
            let counts_on = |row: &Row| row.has(|mark| matches!(mark, Mark::Number(4..)));
            return taken.filter(|_| rows[1..count].iter().any(counts_on));
        }
        let has_more = self.queue.has_row(count, input) && are_plain(&self.queue, count + 1);
        has_more.then(|| self.try_take(count + 1))?
    }

    /// With a size, boards may follow each other without a gap, under labels or a rule.
    fn first_of_several(&self, count: usize) -> Option<Taken> {
        let least = self.size.filter(|_| !self.queue.rows[0].enclosed)?.rows();
        (least..count.min(least + 3)).find_map(|count| self.try_take(count))
    }

    /// The first `count` rows together with the next piece, if that makes a whole board.
    fn joined_board<R: Read>(
        &mut self,
        count: usize,
        input: &mut Input<'_, R>,
    ) -> Option<(Reading, usize)> {
        // Among rows of spaces, an empty line may be a row that an editor has trimmed.
        let may_be_trimmed = self.queue.rows[0].split == Split::Loose && self.size.is_some();
        if may_be_trimmed || !self.queue.has_row(count, input) {
            return None;
        }
        let joined = piece_end(&mut self.queue, count, self.size, input);
        let reading = self.read(joined).ok()?;
        (self.size.is_some() || reading.board.size().is_square()).then_some((reading, joined))
    }

    /// Whether the first `count` rows are only rules, labels or stray separators.
    fn are_trimmings(&self, count: usize) -> bool {
        let (piece, next) = (&self.queue.rows[..count], self.queue.rows.get(count));
        let are_rules = (self.queue.dashes_are_rules() || count == 1)
            && self.queue.legend.0.is_none()
            && piece.iter().all(Row::is_dashes);
        if are_rules || piece[0].enclosed {
            return are_rules;
        }
        if !piece.iter().all(Row::is_blank) {
            return self.has_boards && count == 1 && piece[0].heads().is_some();
        }
        let is_too_short = self.has_boards && self.size.is_some_and(|size| count < size.rows());
        let is_above_labels = self.columns.is_none()
            && next.is_some_and(|row| row.heads().is_some() && row.gap.blanks == 0);
        is_too_short || piece[0].split == Split::Fields && (self.was_numbered || is_above_labels)
    }
}
