//! Pictures: boards drawn in text, with any bars, rules, labels and titles.

use std::io::Read;
use std::ops::Range;

use super::labels::{column_labels, is_row_label};
use super::lines::{Lines, heading, is_bar, is_dashes, is_fence, is_prose, is_rule, skip_title};
use super::row::{CROPPED, Gap, Next, Row, Split};
use super::split::{Piece, Splitter, words};
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::read::marks::{Legend, Mark};
use crate::read::notes::Notes;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};

#[derive(Default)]
pub(super) struct Picture {
    lines: Lines,
    canvas: Canvas,
}

/// What the lines so far say of those to come.
#[derive(Default)]
struct Canvas {
    /// Cells stand between bars, so a line of dashes without any is a rule.
    barred: bool,
    /// This is the output of `--explain` or `play`, in which only a row starts with a number.
    own: bool,
    /// The reader was told which game it is.
    knows_game: bool,
    gap: Gap,
    /// How many rows there have been since the last break.
    rows: usize,
    /// The column where the last rule starts. A bar there is a wall of the frame.
    rule_column: u64,
    /// Where cells stand, by the labels or the ruler above them.
    columns: Vec<Range<u64>>,
    /// This board's rows are underlined, as in `_X_|___|_O_`, so a line of `___` is one too.
    underlined: bool,
    /// Such a line, if it has just come at a board's top. The next line tells whether it is a row.
    top_line: Option<(Place, String)>,
    passed_mark: Option<char>,
}

impl Picture {
    pub(super) fn new(barred: bool, knows_game: bool) -> Self {
        Self { canvas: Canvas { barred, knows_game, ..Canvas::default() }, ..Self::default() }
    }

    /// A mark that made a rule or a comment since the last call, and that some programs print for an
    /// empty cell.
    pub(super) fn take_passed_mark(&mut self) -> Option<char> {
        self.canvas.passed_mark.take()
    }

    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        notes: &mut Notes,
        row: &mut Row,
    ) -> Result<Next> {
        while let Some((place, line)) = self.lines.next(cursor, legend)? {
            let next = match self.canvas.top_line.take().filter(|_| is_underlined(line)) {
                Some((place, top_line)) => {
                    self.lines.put_back();
                    self.canvas.gap.rules = self.canvas.gap.rules.saturating_sub(1);
                    self.canvas.underlined = true;
                    self.canvas.take(&top_line, Splitter { row, place, legend }, notes)?
                }
                None => self.canvas.take(line, Splitter { row, place, legend }, notes)?,
            };
            match next {
                None => {}
                Some(Next::Row) => {
                    row.gap = std::mem::take(&mut self.canvas.gap);
                    self.canvas.rows += 1;
                    return Ok(Next::Row);
                }
                Some(other) => {
                    self.canvas.rows = 0;
                    self.canvas.columns.clear();
                    return Ok(other);
                }
            }
        }
        Ok(Next::End)
    }
}

impl Canvas {
    fn take(
        &mut self,
        line: &str,
        mut cells: Splitter<'_>,
        notes: &mut Notes,
    ) -> Result<Option<Next>> {
        let (place, legend) = (cells.place, cells.legend);
        if let Some((sides, rules)) = heading(line) {
            return self.take_heading(sides, rules, place).map(Some);
        }
        let has_bar = line.contains(is_bar);
        let Some(line) = self.uncommented(line, has_bar, legend) else { return Ok(None) };
        self.note_underlines(line, place);
        let piece = (place.column, line);
        let loose = legend.empty() == Some("") && !self.barred && self.columns.is_empty();
        if line.is_empty() || !loose && line.trim().is_empty() {
            self.gap.blanks = self.gap.blanks.saturating_add(1);
            return Ok(self.own.then_some(Next::Break));
        }
        if self.own {
            // Morris has lines between its rows and its cells.
            let unlinked = line.replace('─', " ");
            return if has_bar {
                Ok(None)
            } else {
                self.take_own((place.column, &unlinked), cells).map(Some)
            };
        }
        if has_bar && self.underlined {
            self.take_bars((place.column, &line.replace('_', " ")), cells);
            return Ok(Some(Next::Row));
        }
        if is_rule(line, legend) || self.barred && is_dashes(line) {
            return Ok(self.take_rule(piece));
        }
        if is_fence(line) || !has_bar && is_prose(line, legend) {
            if !is_fence(line) {
                skip_title(line, place, legend, notes)?;
            }
            return Ok(Some(Next::Break));
        }
        if has_bar {
            self.take_bars(piece, cells);
        } else if loose && legend.spells(line) {
            cells.characters(piece, Split::Loose);
        } else if !self.align(piece, &mut cells) {
            cells.words(piece);
            self.note_columns(piece, cells.row);
        }
        Ok(Some(Next::Row))
    }

    fn take_heading(&mut self, sides: Sides, rules: Option<Rules>, place: Place) -> Result<Next> {
        self.own = true;
        let cause = if !sides.is_flat() {
            "a picture of a box is not read: give its rows under a header such as `4x4x4 4`"
        } else if rules.is_none() && !self.knows_game {
            "this is another game: name it with `--shape` or `--rule`"
        } else {
            return Ok(Next::Heading(sides.stacked(), rules));
        };
        Err(ReadError::malformed(place, cause))
    }

    /// `line` without its comment, unless it is nothing else.
    fn uncommented<'a>(
        &mut self,
        line: &'a str,
        has_bar: bool,
        legend: &Legend,
    ) -> Option<&'a str> {
        let Some((before, comment)) = line.split_once('#').filter(|_| !legend.knows("#")) else {
            return Some(line);
        };
        if comment.split('#').all(|part| legend.spells(part)) {
            self.passed_mark = Some('#');
        }
        match before.trim_end() {
            "" => None,
            _ if has_bar => Some(line),
            before => Some(before),
        }
    }

    fn note_underlines(&mut self, line: &str, place: Place) {
        if self.underlined || !is_underlined(line) {
            self.underlined = self.underlined && line.contains('_');
        } else if line.contains(|it| it != '_' && it != ' ' && !is_bar(it)) {
            self.underlined = true;
        } else if self.rows == 0 || self.gap.blanks > 0 {
            self.top_line = Some((place, line.to_owned()));
        }
    }

    fn take_bars(&self, piece: Piece<'_>, mut cells: Splitter<'_>) {
        let Some(first @ (column, word)) = words(piece).next() else { return };
        if self.is_touching_label(first, piece.1, cells.legend) {
            cells.push(first);
            cells.bars((column + word.len() as u64, &piece.1.trim_start()[word.len()..]));
        } else {
            cells.bars(piece);
            cells.row.walls[0] |= column == self.rule_column && word.starts_with(is_bar);
        }
    }

    /// Whether the `first` word of `line` labels its row with no bar after it, as in `1 X|O|X`.
    fn is_touching_label(&self, (column, first): Piece<'_>, line: &str, legend: &Legend) -> bool {
        if !is_row_label(first, legend) {
            return false;
        }
        let Some(rest) = line.trim_start().strip_prefix(first) else { return false };
        let Some((cell, others)) = rest.split_once(is_bar) else { return false };
        let end = column + first.len() as u64;
        let holds_column =
            |first: &Range<u64>| (end + 1..end + cell.len() as u64).contains(&first.start);
        legend.mark(cell.trim()).is_letter()
            || self.columns.first().is_some_and(holds_column)
                && others.split(is_bar).count() + 1 == self.columns.len()
    }

    fn take_own(&mut self, piece: Piece<'_>, mut cells: Splitter<'_>) -> Result<Next> {
        match words(piece).next() {
            Some((column, "~")) => {
                Err(ReadError::malformed(Place { column, ..cells.place }, CROPPED))
            }
            Some((_, first)) if first.parse::<u32>().is_ok() => {
                cells.row.split = Split::Words;
                words(piece).for_each(|word| cells.push(word));
                Ok(Next::Row)
            }
            _ => Ok(Next::Break),
        }
    }

    /// The foot of a frame ends its board, and so does a second rule in a row.
    fn take_rule(&mut self, piece: Piece<'_>) -> Option<Next> {
        let ends = piece.1.trim_start().starts_with(['└', '╘', '╙', '╚', '┗', '┕', '╰'])
            || self.gap.rules > 0 && self.rows > 0;
        self.gap.rules = self.gap.rules.saturating_add(1);
        // A lone `╷` only starts a bar between cells.
        let first = words(piece).next().filter(|(_, word)| word.chars().nth(1).is_some());
        self.rule_column = first.map_or(0, |(column, _)| column);
        if piece.1.bytes().all(|byte| b"* ".contains(&byte)) {
            self.passed_mark = Some('*');
        }
        if !self.barred && words(piece).nth(1).is_some() {
            self.columns = if self.rows > 0 { spans(piece) } else { even_spans(piece) };
        }
        ends.then_some(Next::Break)
    }

    /// Labels tell where the cells below them stand, and so does a first line such as `-  -  -`.
    fn note_columns(&mut self, piece: Piece<'_>, row: &Row) {
        let starts_board = self.rows == 0 || self.gap.blanks > 0;
        if row.split == Split::Words && starts_board {
            let is_ruler = row.is_dashes() && piece.1.contains("-  ");
            self.columns = match column_labels(row) {
                Some(_) => spans(piece),
                None if is_ruler => even_spans(piece),
                None => Vec::new(),
            };
        }
    }

    /// Puts each word in the column that it stands in, if each stands in one and some are left out.
    fn align(&self, piece: Piece<'_>, cells: &mut Splitter<'_>) -> bool {
        let Some(first) = self.columns.first().filter(|_| self.gap.blanks == 0) else {
            return false;
        };
        let mut words = words(piece).peekable();
        let end = |&(column, word): &Piece<'_>| column + word.chars().count() as u64;
        if let Some(label) = words.next_if(|word| end(word) < first.start) {
            cells.push(label);
        }
        for column in &self.columns {
            let word = words.next_if(|word| word.0 < column.end && end(word) > column.start);
            // reStructuredText writes `..` for nothing.
            cells.push(word.filter(|word| word.1 != "..").unwrap_or((column.start, "")));
        }
        cells.row.split = Split::Columns;
        let fits = words.next().is_none()
            && cells.row.has(|mark| mark == Mark::Blank)
            && cells
                .row
                .cells
                .iter()
                .rev()
                .take(self.columns.len())
                .all(|cell| cell.mark != Mark::Unknown);
        if !fits {
            cells.row.clear();
        }
        fits
    }
}

/// Whether each cell of `line` stands between underscores and bars, as in `_X_|___|_O_`.
fn is_underlined(line: &str) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'_', _, .., b'_']);
    line.ends_with('_') && line.contains(is_bar) && line.trim().split(is_bar).all(is_cell)
}

fn spans(piece: Piece<'_>) -> Vec<Range<u64>> {
    words(piece).map(|(column, word)| column..column + word.chars().count() as u64).collect()
}

/// The columns of a ruler, unless a wider gap shows that an empty one has no dashes.
fn even_spans(piece: Piece<'_>) -> Vec<Range<u64>> {
    let spans = spans(piece);
    let is_even = spans.windows(2).all(|pair| pair[1].start - pair[0].end <= 2);
    if is_even && piece.1.starts_with(['-', '=']) { spans } else { Vec::new() }
}
