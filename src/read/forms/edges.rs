//! Finds the board within a block of rows: what at its edges is frame, label or padding.
//!
//! Each edge has a few possible readings. All are tried, the likeliest first, and those that give
//! a board of known marks remain. `--size` chooses among them, or else a square does.

use arrayvec::ArrayVec;

use super::labels::{Header, are_labels};
use super::row::{Row, Split};
use super::stones;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::read::marks::{Legend, Mark};
use crate::read::stray::SPACE_FOR_EMPTY;
use crate::text::error::{ReadError, Result};
use crate::text::plural::plural;

pub(super) struct Reading {
    pub(super) board: Board,
    /// Labels number its rows, so none of them can belong to another board.
    pub(super) numbered: bool,
    /// Labels count its columns.
    pub(super) headed: bool,
    /// The size under another reading that is about as likely.
    pub(super) rival: Option<Size>,
}

/// One way to take the rows of a block.
#[derive(Clone, Copy)]
struct RowChoice {
    /// The first row names the columns.
    header: bool,
    dashes: Dashes,
}

/// Which lines of dashes are rules.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Dashes {
    None,
    FirstAndLast,
    All,
}

/// One way to take the columns: `count` of them, from `start`, `step` apart.
#[derive(Clone, Copy)]
struct ColumnChoice {
    start: usize,
    count: usize,
    step: usize,
    numbered: bool,
    /// It drops an empty column that may be one of cells.
    guessed: bool,
}

/// A block of rows, and what is known of its board.
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row],
    pub(super) size: Option<Size>,
    /// How many columns the labels above it count.
    pub(super) columns: Option<usize>,
    /// The file has shown a mark for an empty cell, and it is no dash.
    pub(super) dashes_are_rules: bool,
    pub(super) legend: &'a Legend,
}

impl Block<'_> {
    pub(super) fn read(&self) -> Result<Reading> {
        if let Some(reading) = self.plain() {
            return Ok(reading);
        }
        let (mut first, mut fault): (Option<Reading>, Option<ReadError>) = (None, None);
        for choice in self.row_choices() {
            let rows = self.rows_of(choice);
            let counted = match choice.header {
                true => Header::of(&self.rows[0]).and_then(|header| header.columns),
                false => self.columns,
            };
            let choices = self.column_choices(&rows);
            for &columns in &choices {
                // Below labels, a reading of another width is sure to fail, and has no more to say.
                if counted.is_some_and(|count| count != columns.count)
                    && choices.iter().any(|it| Some(it.count) == counted)
                {
                    continue;
                }
                match self.board(&rows, columns, counted) {
                    Ok(board) => {
                        let size = board.size();
                        let mut reading = Reading {
                            board,
                            numbered: columns.numbered,
                            headed: counted.is_some(),
                            rival: None,
                        };
                        let is_square = size.rows() == size.cols() && size.rows() > 2;
                        // Within quotes, a space is a cell unless it cannot be.
                        let is_stretch = columns.step > 1 && rows[0].enclosed && first.is_some();
                        if self.size.is_some() || is_square && !is_stretch {
                            let is_literal = rows.len() == self.rows.len()
                                && !columns.numbered
                                && !columns.guessed;
                            let rival = first.filter(|_| self.size.is_none() && !is_literal);
                            reading.rival = rival.map(|rival| rival.board.size());
                            return Ok(reading);
                        }
                        match &mut first {
                            None => first = Some(reading),
                            // Chance seldom makes such a square, or so many labels.
                            Some(first)
                                if is_square && reading.board.total() > 2
                                    || choice.header && size.cols() > 2
                                    || columns.numbered && size.rows() > 2 =>
                            {
                                first.rival.get_or_insert(size);
                            }
                            Some(_) => {}
                        }
                    }
                    // The reading that gets furthest is the one that was meant.
                    Err(error) if fault.as_ref().is_none_or(|it| it.place() < error.place()) => {
                        fault = Some(error);
                    }
                    Err(_) => {}
                }
            }
        }
        let no_cells = || ReadError::malformed(self.rows[0].place(0), "expected a row of cells");
        first.ok_or_else(|| fault.unwrap_or_else(no_cells))
    }

    /// Most blocks are a square of marks and nothing else, which has just one reading.
    fn plain(&self) -> Option<Reading> {
        let (rows, side) = (self.rows, self.rows.len());
        let is_plain = |row: &Row| {
            row.len() == side
                && !matches!(row.split, Split::Bars | Split::Columns)
                && !row.has(|mark| matches!(mark, Mark::Unknown | Mark::Number(_)))
                && !row.is_dashes()
                && row.gap.rules == 0
        };
        let size = Size::square(side).ok().filter(|&size| self.size.is_none_or(|it| it == size))?;
        (side > 2 && self.columns.is_none() && rows.iter().all(is_plain)).then_some(())?;
        let spots = rows.iter().flat_map(|row| (0..side).map(move |col| (row, col)));
        let board = stones::board(size, spots, self.legend).ok()?;
        Some(Reading { board, numbered: false, headed: false, rival: None })
    }

    fn row_choices(&self) -> impl Iterator<Item = RowChoice> {
        let rows = self.rows;
        let may_be_header = rows.len() > 1 && rows[0].split != Split::Items;
        // Markdown needs a header above its rule, and people leave that empty.
        let is_set_off = may_be_header
            && rows.get(2).is_some_and(|third| {
                (rows[1].gap.rules > 0 || rows[1].is_dashes()) && third.gap.rules == 0
            });
        let has_no_numbers =
            || !rows[1..].iter().any(|row| row.has(|mark| matches!(mark, Mark::Number(_))));
        let headers: &[bool] = match may_be_header.then(|| Header::of(&rows[0])).flatten() {
            None if is_set_off && rows[0].is_blank() => &[true, false],
            None => &[false],
            // Own numbers are seldom on a wide board, and then not in its first row alone.
            Some(header) if (is_set_off || header.columns > Some(3)) && has_no_numbers() => &[true],
            Some(_)
                if is_set_off
                    || rows[1].has(Mark::is_letter)
                    || rows[0].split == Split::Fields && rows[0].is_empty_at(0) =>
            {
                &[true, false]
            }
            Some(_) => &[false, true],
        };
        let dashes: &[Dashes] = match rows.iter().any(Row::is_dashes) {
            false => &[Dashes::None],
            true if self.dashes_are_rules => &[Dashes::All, Dashes::None],
            true => &[Dashes::None, Dashes::FirstAndLast, Dashes::All],
        };
        headers
            .iter()
            .flat_map(|&header| dashes.iter().map(move |&dashes| RowChoice { header, dashes }))
    }

    fn rows_of(&self, choice: RowChoice) -> Vec<&Row> {
        let rows = &self.rows[usize::from(choice.header)..];
        let is_framed = || rows[0].is_dashes() && rows[rows.len() - 1].is_dashes();
        let is_edge = |index: usize| match choice.header || self.columns.is_some() {
            true => index == 0 || index + 1 == rows.len() && is_framed(),
            false => (index == 0 || index + 1 == rows.len()) && is_framed(),
        };
        // Rules that are not known as such stand between every two rows.
        let alternate = || {
            rows.len() % 2 == 1
                && rows.windows(2).all(|pair| {
                    pair[0].is_dashes() != pair[1].is_dashes() && pair[1].gap.rules == 0
                })
        };
        let all = choice.dashes == Dashes::All && (self.dashes_are_rules || alternate());
        let width =
            rows.iter().find(|row| !row.is_dashes() && row.split != Split::Loose).map(Row::len);
        let is_rule = |index: usize, row: &Row| {
            row.is_dashes()
                && (all
                    || width.is_some_and(|width| width != row.len())
                    || choice.dashes == Dashes::FirstAndLast && is_edge(index))
        };
        rows.iter().enumerate().filter(|&(at, row)| !is_rule(at, row)).map(|(_, row)| row).collect()
    }

    fn column_choices(&self, rows: &[&Row]) -> ArrayVec<ColumnChoice, 24> {
        let mut choices = ArrayVec::new();
        let Some(first) = rows.first() else { return choices };
        let mut push = |start: usize, end: usize, step, numbered, guessed| {
            let count = end.saturating_sub(start).div_ceil(step);
            choices.push(ColumnChoice { start, count, step, numbered, guessed });
        };
        if rows.iter().any(|row| row.split == Split::Loose) {
            let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
            for step in 1..=3 {
                // Editors trim the spaces at the ends of lines.
                let least = self.size.map_or(0, |size| (size.cols() - 1) * step + 1);
                push(0, width.max(least), step, false, false);
            }
            return choices;
        }
        let (width, split) = (first.len(), first.split);
        let column = |index: usize| {
            move |row: usize| if index < rows[row].len() { rows[row].text(index) } else { "" }
        };
        let is_blank = |index: usize| {
            rows.iter().all(|row| {
                index >= row.len()
                    || (row.is_empty_at(index) && row.cells[index].mark == Mark::Blank)
            })
        };
        let has_labels = |index: usize| {
            split != Split::Items
                && first
                    .cells
                    .get(index)
                    .is_some_and(|cell| matches!(cell.mark, Mark::Number(_) | Mark::Unknown))
                && are_labels(rows.len(), column(index))
        };
        let [left_wall, right_wall] = [0, 1].map(|side| rows.iter().any(|row| row.walls[side]));
        let has_edges = matches!(split, Split::Bars | Split::Fields) && width > 1;
        let (left, right) = (has_edges && is_blank(0), has_edges && is_blank(width - 1));
        let shows_empty = || rows.iter().any(|row| row.has(|mark| mark == Mark::Empty));
        let is_free = self.size.is_some() || self.columns.is_some();
        // How many empty columns to drop at the left and at the right.
        let margins: &[(usize, usize)] = match (left, right) {
            (false, false) => &[(0, 0)],
            // The size or the labels will choose.
            (true, true) if is_free && left_wall => &[(1, 1), (1, 0), (0, 0)],
            (true, true) if is_free => &[(0, 0), (1, 1), (0, 1), (1, 0)],
            (true, false) if is_free => &[(1, 0), (0, 0)],
            // `| X | O |`, and `| X |   ` with a wall at the left alone.
            (true, true) if left_wall && right_wall => &[(1, 1)],
            (true, true) if left_wall => &[(1, 0), (1, 1)],
            (true, false) if left_wall => &[(1, 0)],
            // `,X,.,`: a board that marks its empty cells has no blank ones.
            _ if shows_empty() && !is_free => &[(usize::from(left), usize::from(right))],
            // `  | X | O |` may be indented, or have lost its last spaces.
            (true, true) if right_wall => &[(0, 0), (1, 1)],
            // `1 | X | O |`, and `X|O|X|` with a bar after each cell.
            (false, true) if right_wall && has_labels(0) => &[(0, 1), (0, 0)],
            (false, true) if right_wall || is_free || has_labels(0) => &[(0, 0), (0, 1)],
            _ => &[(0, 0)],
        };
        for &(start, dropped) in margins {
            let end = width - dropped;
            push(start, end, 1, false, margins[0] == (0, 0) && start + dropped > 0);
            let (at_start, at_end) = (has_labels(start), end > 0 && has_labels(end - 1));
            // Labels beside a frame have a bar between them and the cells.
            for (left, right) in
                [(at_start, false), (false, at_end), (at_start && at_end, at_start && at_end)]
            {
                if left || right {
                    push(start + usize::from(left), end - usize::from(right), 1, true, false);
                }
            }
        }
        choices
    }

    fn board(&self, rows: &[&Row], columns: ColumnChoice, counted: Option<usize>) -> Result<Board> {
        let ColumnChoice { start, count, step, .. } = columns;
        let first = rows[0];
        let fault =
            |row: &Row, index: usize, cause: String| ReadError::malformed(row.place(index), cause);
        let is_loose = rows.iter().any(|row| row.split == Split::Loose);
        let unknown = |row: &Row| {
            (start..row.len().min(start + count)).find(|&at| row.cells[at].mark == Mark::Unknown)
        };
        for row in rows {
            // Text that is no cell may be why the rows differ in length.
            if let Some(index) = unknown(row) {
                return Err(stones::unknown((row, index), self.legend));
            }
            let between = |&index: &usize| index % step != 0 && !row.is_empty_at(index);
            if step > 1 && (0..row.len()).any(|index| between(&index)) {
                return Err(fault(first, 0, "the cells are not evenly spaced".to_owned()));
            }
            let may_be_short = is_loose && (!row.enclosed || step > 1);
            if row.len() != first.len() && !may_be_short {
                let extra = first.len().saturating_sub(count);
                let (expected, found) = (plural(count, "cell"), row.len().saturating_sub(extra));
                let is_bare = matches!(row.split, Split::Words | Split::Letters) && !row.enclosed;
                let has_marks = rows.iter().any(|row| row.has(|mark| mark == Mark::Empty));
                let hint = if is_bare && !has_marks {
                    format!("; {SPACE_FOR_EMPTY}")
                } else {
                    String::new()
                };
                let cause =
                    format!("expected {expected}, as in the first row, found {found}{hint}");
                return Err(fault(row, first.len(), cause));
            }
        }
        let size =
            Size::new(rows.len(), count).map_err(|limit| fault(first, 0, limit.to_string()))?;
        let spots =
            rows.iter().flat_map(|&row| (0..count).map(move |col| (row, start + col * step)));
        let board = stones::board(size, spots, self.legend)?;
        let last = rows[rows.len() - 1];
        match (self.size, counted) {
            (Some(wanted), _) if wanted != size => {
                let ([a, b], [c, d]) = ([wanted.rows(), wanted.cols()], [size.rows(), size.cols()]);
                Err(fault(last, last.len(), format!("expected a board of {a}×{b}, found {c}×{d}")))
            }
            (_, Some(labels)) if labels != count => {
                let cause =
                    format!("expected {} under the labels, found {count}", plural(labels, "cell"));
                Err(fault(last, last.len(), cause))
            }
            _ => Ok(board),
        }
    }
}
