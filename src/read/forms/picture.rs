//! Pictures: boards drawn in text, with any bars, rules, labels and titles.

use std::io::Read;
use std::ops::Range;

use super::labels::Header;
use super::lines::{Lines, heading, is_bar, is_fence, is_prose, is_rule, skip_title};
use super::row::{CROPPED, Gap, Next, Row, Split};
use super::split::{Piece, Splitter, words};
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
}

impl Picture {
    pub(super) fn new(barred: bool, knows_game: bool) -> Self {
        Self { canvas: Canvas { barred, knows_game, ..Canvas::default() }, ..Self::default() }
    }

    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        notes: &mut Notes,
        row: &mut Row,
    ) -> Result<Next> {
        while let Some((place, line)) = self.lines.next(cursor, legend)? {
            match self.canvas.take(line, Splitter { row, place, legend }, notes)? {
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
            self.own = true;
            return match (sides.is_flat(), rules.is_some() || self.knows_game) {
                (true, true) => Ok(Some(Next::Heading(sides.stacked(), rules))),
                (true, false) => Err(ReadError::malformed(
                    place,
                    "this is another game: name it with `--shape` or `--rule`",
                )),
                (false, _) => Err(ReadError::malformed(
                    place,
                    "a picture of a box is not read: give its rows under a header such as `4x4x4 4`",
                )),
            };
        }
        let has_bar = line.contains(is_bar);
        let line = match line.split_once('#').filter(|_| !legend.knows("#")) {
            Some((before, _)) if before.trim().is_empty() => return Ok(None),
            Some((before, _)) if !has_bar => before.trim_end(),
            _ => line,
        };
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
        let is_dashes = || line.bytes().all(|byte| b"-+_ ".contains(&byte));
        if is_rule(line, legend) || self.barred && is_dashes() {
            return Ok(self.take_rule(piece));
        }
        if is_fence(line) || !has_bar && is_prose(line, legend) {
            if !is_fence(line) {
                skip_title(line, place, legend, notes)?;
            }
            return Ok(Some(Next::Break));
        }
        if has_bar {
            cells.bars(piece);
            cells.row.walls[0] |= words(piece).next().is_some_and(|(column, first)| {
                column == self.rule_column && first.starts_with(is_bar)
            });
        } else if loose && legend.spells(line) {
            cells.characters(piece, Split::Loose);
        } else if !self.align(piece, &mut cells) {
            cells.words(piece);
            self.note_columns(piece, cells.row);
        }
        Ok(Some(Next::Row))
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
        self.rule_column = words(piece).next().map_or(0, |(column, _)| column);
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
            self.columns = match Header::of(row) {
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

fn spans(piece: Piece<'_>) -> Vec<Range<u64>> {
    words(piece).map(|(column, word)| column..column + word.chars().count() as u64).collect()
}

/// The columns of a ruler, unless a wider gap shows that an empty one has no dashes.
fn even_spans(piece: Piece<'_>) -> Vec<Range<u64>> {
    let spans = spans(piece);
    let is_even = spans.windows(2).all(|pair| pair[1].start - pair[0].end <= 2);
    if is_even && piece.1.starts_with(['-', '=']) { spans } else { Vec::new() }
}
