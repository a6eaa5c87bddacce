//! Gathers rows into boards: finds where each ends.

use std::io::Read;

use super::array::Array;
use super::detect::Form;
use super::edges::{Block, Reading};
use super::labels::Header;
use super::picture::Picture;
use super::row::{Gap, MAX_CELLS, Next, Row, Split, board_too_big};
use super::stones;
use super::table::Table;
use super::vet::vet;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::grammar::Settings;
use crate::read::marks::{Legend, Mark};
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

enum Parser {
    Picture(Picture),
    Table(Box<Table>),
    Array(Array),
}

/// Reads the boards of a file in one of the pasted forms.
pub(crate) struct Pasted {
    parser: Parser,
    legend: Legend,
    /// From `--size`, or from the last heading.
    size: Option<Size>,
    rules: Option<Rules>,
    /// The rows that have been read and not used.
    rows: Vec<Row>,
    cells: usize,
    /// What came after them, if it was no row.
    stop: Option<Result<Next>>,
    /// Used rows, for their memory.
    spare: Vec<Row>,
    shown: Shown,
    boards: u64,
    /// How many flat lists have come in a row, and the length of the last.
    flat_lists: usize,
    flat_length: usize,
    /// A header with an empty corner has shown that a line's label comes first.
    label_first: bool,
}

/// The marks for an empty cell that rows other than rules have shown.
#[derive(Clone, Copy)]
struct Shown {
    dash: bool,
    other: bool,
}

impl Shown {
    fn dashes_are_rules(self) -> bool {
        self.other && !self.dash
    }
}

/// What reading needs besides the state of the form.
struct Text<'a, R> {
    cursor: &'a mut Cursor<R>,
    notes: &'a mut Notes,
}

impl Pasted {
    pub(crate) fn new(form: Form, settings: &Settings, size: Option<Size>) -> Self {
        let (legend, knows_game) = (settings.legend.clone(), settings.rules.is_some());
        let parser = match form {
            Form::Bare => Parser::Picture(Picture::new(false, knows_game)),
            Form::Picture { barred } => Parser::Picture(Picture::new(barred, knows_game)),
            Form::Table(separator) => Parser::Table(Box::new(Table::new(separator))),
            Form::Array => Parser::Array(Array::default()),
        };
        let named = legend.empty().map(is_dash);
        let shown = Shown { dash: named == Some(true), other: named == Some(false) };
        let (rows, spare) = Default::default();
        Self {
            parser,
            legend,
            size,
            rules: None,
            rows,
            cells: 0,
            stop: None,
            spare,
            shown,
            boards: 0,
            flat_lists: 0,
            flat_length: 0,
            label_first: false,
        }
    }

    pub(crate) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        notes: &mut Notes,
    ) -> Result<Option<Found>> {
        let input = &mut Text { cursor, notes };
        let mut columns = None;
        loop {
            if !self.has_row(0, input) {
                self.end_flat_run(input)?;
                match self.stop.take().unwrap_or(Ok(Next::End))? {
                    Next::End => return Ok(None),
                    Next::Heading(size, rules) => (self.size, self.rules) = (Some(size), rules),
                    _ => {}
                }
                continue;
            }
            let place = self.rows[0].place(0);
            let header = self.header(0);
            self.label_first |= header.is_some() && self.rows[0].is_empty_at(0);
            let (board, used) = match (header, self.flat_board()) {
                (Some(Header { certain: true, columns: counted }), _) => {
                    // Labels below a board say nothing of the next.
                    let is_foot = self.boards > 0 && self.rows[0].gap.blanks == 0;
                    columns = counted.filter(|_| !is_foot);
                    (None, 1)
                }
                (Some(Header { columns: Some(4..), .. }), Some(_)) => (None, 1),
                (_, Some(Ok(board))) => (Some(board), 1),
                (Some(_), Some(Err(_))) => (None, 1),
                (None, Some(Err(error))) => return Err(error),
                (_, None) => self.block(columns, input)?,
            };
            self.cells -= self.rows[..used].iter().map(Row::len).sum::<usize>();
            self.spare.extend(self.rows.drain(..used));
            if let Some(board) = board {
                self.boards += 1;
                return Ok(Some(Found { place, board, rules: self.rules }));
            }
        }
    }

    /// Reads up to the row at `index`, unless something else comes first.
    fn has_row<R: Read>(&mut self, index: usize, Text { cursor, notes }: &mut Text<'_, R>) -> bool {
        while self.rows.len() <= index && self.stop.is_none() {
            let mut row = self.spare.pop().unwrap_or_default();
            row.clear();
            let next = match &mut self.parser {
                Parser::Picture(parser) => parser.next(cursor, &self.legend, notes, &mut row),
                Parser::Table(parser) => parser.next(cursor, &self.legend, notes, &mut row),
                Parser::Array(parser) => parser.next(cursor, &self.legend, notes, &mut row),
            };
            match next {
                Ok(Next::Row)
                    if self.cells + row.len() > MAX_CELLS || self.rows.len() > Size::MAX_SIDE =>
                {
                    self.stop = Some(Err(board_too_big(row.place(0))));
                }
                Ok(Next::Row) => {
                    self.note_marks(&row);
                    self.cells += row.len();
                    self.rows.push(row);
                }
                other => {
                    self.stop = Some(other);
                    self.spare.push(row);
                }
            }
        }
        index < self.rows.len()
    }

    fn note_marks(&mut self, row: &Row) {
        let is_known =
            self.shown.dash || matches!(row.split, Split::Fields | Split::Items) || row.enclosed;
        if is_known || row.is_dashes() || Header::of(row).is_some() {
            return;
        }
        // A label or a frame may stand at either end.
        let inner = 1..row.len() - 1;
        for (index, cell) in row.cells.iter().enumerate() {
            if cell.mark == Mark::Empty {
                *if is_dash(row.text(index)) {
                    &mut self.shown.dash
                } else {
                    &mut self.shown.other
                } = true;
            }
            self.shown.other |=
                matches!(cell.mark, Mark::Blank | Mark::Number(0)) && inner.contains(&index);
        }
    }

    fn header(&self, index: usize) -> Option<Header> {
        Some(&self.rows[index])
            .filter(|row| row.split != Split::Items && !row.enclosed)
            .and_then(Header::of)
    }

    /// The first row as a whole board, if it is one: by `--size`, or as a list of a square number.
    fn flat_board(&mut self) -> Option<Result<Board>> {
        let row = &self.rows[0];
        let size = match self.size {
            Some(size) => Some(size)
                .filter(|size| size.rows() > 1 && size.cols() > 1 || row.split == Split::Items)?,
            None if row.split == Split::Items && !row.enclosed => {
                Size::square(row.len().isqrt()).ok()?
            }
            None => return None,
        };
        let may_have_label = row.split == Split::Fields;
        let is_flat =
            matches!(row.split, Split::Fields | Split::Items | Split::Letters | Split::Loose)
                && (row.len() == size.cells() || may_have_label && row.len() == size.cells() + 1)
                && !(row.split == Split::Loose && size.cells() < 3 * size.cols() && !row.enclosed);
        if is_flat && self.size.is_none() {
            (self.flat_lists, self.flat_length) = (self.flat_lists + 1, row.len());
        }
        let first = usize::from(self.label_first && row.len() > size.cells());
        is_flat.then(|| {
            stones::board(size, (0..size.cells()).map(|index| (row, first + index)), &self.legend)
        })
    }

    fn end_flat_run<R: Read>(&mut self, Text { cursor, notes }: &mut Text<'_, R>) -> Result<()> {
        let (lists, length) = (std::mem::take(&mut self.flat_lists), self.flat_length);
        if lists > 1 && (lists == length || length == 4) {
            let text = format!(
                "each of these {lists} lists was taken for a board: say so with `--size {}`, or use \
                 `--size {lists}x{length}` if they are rows",
                length.isqrt()
            );
            notes.doubt(Topic::Flat, cursor.place(), text)?;
        }
        Ok(())
    }

    /// The board that starts with the first row, unless those rows are only padding or labels, and
    /// how many rows it takes.
    fn block<R: Read>(
        &mut self,
        columns: Option<usize>,
        input: &mut Text<'_, R>,
    ) -> Result<(Option<Board>, usize)> {
        self.drop_padding(input);
        if let Some((board, count)) = self.plain_board(columns, input) {
            return Ok((Some(board), count));
        }
        let count = self.piece_end(0, input);
        self.check_stop(count)?;
        if self.is_leftover(count) {
            return Ok((None, count));
        }
        let reading = self.read(count, columns);
        if let (Some(size), Err(_), false) = (self.size, &reading, self.rows[0].enclosed) {
            // Boards may follow each other without a gap, under a header or a rule.
            let mut counts = size.rows()..count.min(size.rows() + 3);
            if let Some(found) =
                counts.find_map(|count| Some((Some(self.read(count, columns).ok()?.board), count)))
            {
                return Ok(found);
            }
        }
        // An empty line within a board must not make two of it.
        let is_wide =
            |it: &Reading| it.board.size().rows() < it.board.size().cols() && self.size.is_none();
        if reading.as_ref().map_or(true, is_wide)
            && let Some((board, joined)) = self.joined_board(count, columns, input)
        {
            if joined != 2 * count || reading.is_err() {
                return Ok((Some(board), joined));
            }
            let text = format!(
                "this gap was taken for the end of a board: use `--size {count}x{joined}` if it is, or `--size {joined}` if not"
            );
            input.notes.doubt(Topic::Gap, self.rows[count].place(0), text)?;
        }
        let reading = reading?;
        if self.size.is_none() {
            vet(&reading, &self.rows[..count], input.notes)?;
        }
        Ok((Some(reading.board), count))
    }

    /// The board in the first `count` rows, under labels for so many `columns`.
    fn read(&self, count: usize, columns: Option<usize>) -> Result<Reading> {
        let (rows, dashes_are_rules) = (&self.rows[..count], self.shown.dashes_are_rules());
        Block { rows, size: self.size, columns, dashes_are_rules, legend: &self.legend }.read()
    }

    /// With a size, plain rows need no look at what follows them.
    fn plain_board<R: Read>(
        &mut self,
        columns: Option<usize>,
        input: &mut Text<'_, R>,
    ) -> Option<(Board, usize)> {
        let count = self.size.filter(|_| !self.rows[0].enclosed)?.rows();
        (self.has_row(count - 1, input) && self.is_plain(count)).then_some(())?;
        let has_own_numbers =
            self.rows[1..count].iter().any(|row| row.has(|mark| matches!(mark, Mark::Number(4..))));
        let may_be_header = self.header(0).is_some();
        match self.read(count, columns) {
            Ok(reading) => (!may_be_header || has_own_numbers).then_some((reading.board, count)),
            Err(_) if may_be_header && self.has_row(count, input) && self.is_plain(count + 1) => {
                Some((self.read(count + 1, columns).ok()?.board, count + 1))
            }
            Err(_) => None,
        }
    }

    /// The first `count` rows together with the next piece, if that makes a whole board.
    fn joined_board<R: Read>(
        &mut self,
        count: usize,
        columns: Option<usize>,
        input: &mut Text<'_, R>,
    ) -> Option<(Board, usize)> {
        // Among rows of spaces, an empty line may be a row that an editor has trimmed.
        let may_be_trimmed = self.rows[0].split == Split::Loose && self.size.is_some();
        let joined = (!may_be_trimmed && self.has_row(count, input))
            .then(|| self.piece_end(count, input))?;
        let board = self.read(joined, columns).ok()?.board;
        (self.size.is_some() || board.size().rows() == board.size().cols())
            .then_some((board, joined))
    }

    /// Whether the first `count` rows are only rules, or labels or stray separators below a board.
    fn is_leftover(&self, count: usize) -> bool {
        let piece = &self.rows[..count];
        let are_rules = (self.shown.dashes_are_rules() || count == 1)
            && self.legend.0.is_none()
            && piece.iter().all(Row::is_dashes);
        let is_foot = count == 1 && self.header(0).is_some()
            || self.size.is_some_and(|size| count < size.rows()) && piece.iter().all(Row::is_blank);
        are_rules || is_foot && self.boards > 0 && !piece[0].enclosed
    }

    /// A fault in the text may have cut the piece short, and then comes before any verdict on it.
    fn check_stop(&mut self, count: usize) -> Result<()> {
        let is_last = count == self.rows.len();
        self.stop.take_if(|stop| is_last && stop.is_err()).map_or(Ok(()), |stop| stop.map(drop))
    }

    /// Whether the first `count` rows can only be rows of cells.
    fn is_plain(&self, count: usize) -> bool {
        let rows = &self.rows[..count];
        let may_be_header = rows[0].is_blank() && rows.get(1).is_some_and(|row| row.gap.rules > 0);
        let is_broken =
            rows[0].split == Split::Loose && rows[1..].iter().any(|row| row.gap.blanks > 0);
        !may_be_header
            && !is_broken
            && (self.shown.dash && !rows[0].is_dashes() || !rows.iter().any(Row::is_dashes))
    }

    /// Where the rows from `start` on end: at a break, at labels, or at a wider gap than the one
    /// between their first two.
    fn piece_end<R: Read>(&mut self, start: usize, input: &mut Text<'_, R>) -> usize {
        // With a size, no board is longer than its rows, a rule beside each, and labels.
        let longest = self
            .size
            .filter(|_| !self.rows[start].enclosed)
            .map_or(usize::MAX, |size| 2 * size.rows() + 3);
        let lead = usize::from(self.header(start).is_some() || self.rows[start].is_dashes());
        let (mut end, mut spacing) = (start + 1, Gap::default());
        while end - start < longest && self.has_row(end, input) {
            let (row, before) = (&self.rows[end], &self.rows[end - 1]);
            let is_rule = |row: &Row| row.is_dashes() && self.shown.dashes_are_rules();
            let is_ruled = self.rows[start..].iter().take(2 + lead).skip(1).any(is_rule);
            if end - start <= 1 + lead && row.split != Split::Loose {
                spacing = Gap {
                    rules: spacing.rules.max(row.gap.rules),
                    blanks: spacing.blanks.max(row.gap.blanks),
                };
            }
            let has_letters = before.has(Mark::is_letter);
            let is_labels = self.header(end).is_some_and(|header| {
                header.certain
                    || header.columns.is_some_and(|count| count > 3 || count > 1 && has_letters)
            });
            let is_wider = row.gap.rules > spacing.rules || row.gap.blanks > spacing.blanks;
            // Where a rule stands between every two rows, one that is missing parts two boards.
            let is_unruled = end - start > 2 + lead
                && row.gap.rules == 0
                && self.rows[end - 2..end].iter().all(|row| row.gap.rules > 0);
            if is_wider
                || is_unruled
                || is_labels && !is_numbered_row(row, before)
                || is_rule(before) && !is_ruled && end - start > 1
            {
                break;
            }
            end += 1;
        }
        end
    }

    /// Drops the lines of only bars that make each cell three lines high.
    fn drop_padding<R: Read>(&mut self, input: &mut Text<'_, R>) {
        let is_padding = |row: &Row| row.split == Split::Bars && row.is_blank();
        if !is_padding(&self.rows[0]) {
            return;
        }
        let walls = self.rows[0].walls.iter().filter(|&&wall| wall).count() / 2 * 2;
        let bands = self.size.map_or(self.rows[0].len().saturating_sub(walls), Size::rows);
        let (mut kept, mut index) = (Vec::new(), 0);
        while kept.len() < bands
            && self.has_row(index, input)
            && (index == 0 || self.rows[index].gap == Gap { rules: 1, blanks: 0 })
        {
            let start = index;
            index += 1;
            while index - start < 3
                && self.has_row(index, input)
                && self.rows[index].gap == Gap::default()
            {
                index += 1;
            }
            if index - start == 1
                || !(start..index).all(|at| at == start + 1 || is_padding(&self.rows[at]))
            {
                return;
            }
            kept.push(start + 1);
        }
        if kept.len() == bands && bands > 1 {
            for at in (0..index).rev().filter(|at| kept.binary_search(at).is_err()) {
                self.cells -= self.rows.remove(at).len();
            }
        }
    }
}

fn is_dash(mark: &str) -> bool {
    mark == "-" || mark == "_" || mark == "+"
}

/// Whether `row`, which counts as labels do, is a row of numbers whose label follows the last.
fn is_numbered_row(row: &Row, before: &Row) -> bool {
    matches!((before.cells[0].mark, row.cells[0].mark), (Mark::Number(last), Mark::Number(next @ 3..)) if last.abs_diff(next) == 1)
}
