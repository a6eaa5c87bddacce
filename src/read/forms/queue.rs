//! The rows that a parser has given, and that no board has used yet.

use std::io::Read;

use super::array::Array;
use super::detect::Form;
use super::labels::column_labels;
use super::picture::Picture;
use super::row::{MAX_CELLS, Next, Row, Split, board_too_big};
use super::table::Table;
use crate::grid::geometry::Size;
use crate::read::grammar::Settings;
use crate::read::marks::{Legend, Mark};
use crate::read::notes::Notes;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

/// Where more rows come from, and where remarks on them go.
pub(super) struct Input<'a, R> {
    pub(super) cursor: &'a mut Cursor<R>,
    pub(super) notes: &'a mut Notes,
}

enum Parser {
    Picture(Picture),
    Table(Box<Table>),
    Array(Array),
}

pub(super) struct Queue {
    parser: Parser,
    pub(super) legend: Legend,
    pub(super) rows: Vec<Row>,
    cells: usize,
    /// What came after them, if it was no row.
    stop: Option<Result<Next>>,
    /// Used rows, for their memory.
    spare: Vec<Row>,
    /// Rows other than rules have shown a dash for an empty cell.
    pub(super) shows_dash: bool,
    /// They have shown some other mark for one.
    shows_other: bool,
}

impl Queue {
    pub(super) fn new(form: Form, settings: &Settings) -> Self {
        let knows_game = settings.rules.is_some();
        let named = settings.legend.empty().map(is_dash);
        Self {
            parser: match form {
                Form::Bare => Parser::Picture(Picture::new(false, knows_game)),
                Form::Picture { barred } => Parser::Picture(Picture::new(barred, knows_game)),
                Form::Table(separator) => Parser::Table(Box::new(Table::new(separator))),
                Form::Array => Parser::Array(Array::default()),
            },
            legend: settings.legend.clone(),
            rows: Vec::new(),
            cells: 0,
            stop: None,
            spare: Vec::new(),
            shows_dash: named == Some(true),
            shows_other: named == Some(false),
        }
    }

    pub(super) fn dashes_are_rules(&self) -> bool {
        self.shows_other && !self.shows_dash
    }

    /// See [`Picture::take_passed_mark`].
    pub(super) fn take_passed_mark(&mut self) -> Option<char> {
        match &mut self.parser {
            Parser::Picture(picture) => picture.take_passed_mark(),
            _ => None,
        }
    }

    /// Reads up to the row at `index`, unless something else comes first.
    #[inline]
    pub(super) fn has_row<R: Read>(&mut self, index: usize, input: &mut Input<'_, R>) -> bool {
        while self.rows.len() <= index && self.stop.is_none() {
            self.read_row(input);
        }
        index < self.rows.len()
    }

    fn read_row<R: Read>(&mut self, Input { cursor, notes }: &mut Input<'_, R>) {
        let mut row = self.spare.pop().unwrap_or_default();
        row.clear();
        let next = match &mut self.parser {
            Parser::Picture(parser) => parser.next(cursor, &self.legend, notes, &mut row),
            Parser::Table(parser) => parser.next(cursor, &self.legend, notes, &mut row),
            Parser::Array(parser) => parser.next(cursor, &self.legend, notes, &mut row),
        };
        if !matches!(next, Ok(Next::Row)) {
            self.stop = Some(next);
            self.spare.push(row);
        } else if self.cells + row.len() > MAX_CELLS || self.rows.len() > Size::MAX_SIDE {
            self.stop = Some(Err(board_too_big(row.place(0))));
        } else {
            row.labels = if row.split == Split::Items { None } else { column_labels(&row) };
            self.note_marks(&row);
            self.cells += row.len();
            self.rows.push(row);
        }
    }

    fn note_marks(&mut self, row: &Row) {
        let is_picture = !matches!(row.split, Split::Fields | Split::Items) && !row.enclosed;
        if self.shows_dash || !is_picture || row.is_dashes() || row.labels.is_some() {
            return;
        }
        // A label or a frame may stand at either end.
        let inner = 1..row.len() - 1;
        for (index, cell) in row.cells.iter().enumerate() {
            match cell.mark {
                Mark::Empty if is_dash(row.text(index)) => self.shows_dash = true,
                Mark::Empty => self.shows_other = true,
                Mark::Blank | Mark::Number(0) => self.shows_other |= inner.contains(&index),
                _ => {}
            }
        }
    }

    /// What came after the last row. The parser goes on from there.
    pub(super) fn take_stop(&mut self) -> Result<Next> {
        self.stop.take().unwrap_or(Ok(Next::End))
    }

    /// A fault in the text may have cut the first `count` rows short, and then comes before any
    /// verdict on them.
    pub(super) fn check_stop(&mut self, count: usize) -> Result<()> {
        match self.stop {
            Some(Err(_)) if count == self.rows.len() => self.take_stop().map(drop),
            _ => Ok(()),
        }
    }

    /// Drops the rows that are `unwanted`, of the first `count`.
    pub(super) fn discard(&mut self, count: usize, unwanted: impl Fn(usize) -> bool) {
        let mut indices = 0..;
        for row in self.rows.extract_if(..count, |_| indices.next().is_some_and(&unwanted)) {
            self.cells -= row.len();
            self.spare.push(row);
        }
    }
}

fn is_dash(mark: &str) -> bool {
    matches!(mark, "-" | "_" | "+")
}
