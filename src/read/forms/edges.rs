//! Finds the board within a block of rows: what at its edges is frame, label or padding.
//!
//! Each edge has a few possible readings. All are tried, the likeliest first, and those that give
//! a board of known marks remain. `--size` chooses among them, or else a square does.

use super::columns::{self, Columns};
use super::row::{Row, Split};
use super::stones;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::sides::Sides;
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

impl From<Board> for Reading {
    fn from(board: Board) -> Self {
        Self { board, numbered: false, headed: false, rival: None }
    }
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

/// The cells that one choice of rows and of columns leaves.
struct Candidate<'a> {
    rows: &'a [&'a Row],
    columns: Columns,
    drops_header: bool,
    /// How many columns the labels count.
    counted: Option<usize>,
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
        if let Some(board) = self.plain() {
            return Ok(board.into());
        }
        let (mut first, mut fault): (Option<Reading>, Option<ReadError>) = (None, None);
        for choice in self.row_choices() {
            let rows = self.rows_of(choice);
            for candidate in self.candidates(&rows, choice.header) {
                let mut reading = match self.reading(&candidate) {
                    Ok(reading) => reading,
                    Err(error) => {
                        // The reading that gets furthest is the one that was meant.
                        fault = fault.filter(|it| it.place() >= error.place()).or(Some(error));
                        continue;
                    }
                };
                if self.size.is_some() {
                    return Ok(reading);
                }
                if candidate.settles(reading.board.size(), first.is_some()) {
                    let is_literal = candidate.keeps_all(self.rows.len());
                    reading.rival = first.filter(|_| !is_literal).map(|it| it.board.size());
                    return Ok(reading);
                }
                match &mut first {
                    None => first = Some(reading),
                    Some(first) if candidate.is_rival(&reading.board) => {
                        first.rival.get_or_insert(reading.board.size());
                    }
                    Some(_) => {}
                }
            }
        }
        let no_cells = || ReadError::malformed(self.rows[0].place(0), "expected a row of cells");
        first.ok_or_else(|| fault.unwrap_or_else(no_cells))
    }

    /// Most blocks are a square of marks and nothing else, which has just one reading.
    fn plain(&self) -> Option<Board> {
        let (rows, side) = (self.rows, self.rows.len());
        let is_plain = |row: &Row| {
            row.len() == side
                && !matches!(row.split, Split::Bars | Split::Columns)
                && !row.has(|mark| matches!(mark, Mark::Unknown | Mark::Number(_)))
                && !row.is_dashes()
                && row.gap.rules == 0
        };
        let size = Size::square(side).ok().filter(|&size| self.size.is_none_or(|it| it == size))?;
        if side < 3 || self.columns.is_some() || !rows.iter().all(is_plain) {
            return None;
        }
        stones::board(size, |at| (&rows[at.row - 1], at.col - 1), self.legend).ok()
    }

    fn row_choices(&self) -> impl Iterator<Item = RowChoice> {
        let rows = self.rows;

        // Markdown needs a header above its rule, and people leave that empty.
        let is_set_off = rows[0].split != Split::Items
            && rows.get(2).is_some_and(|third| {
                (rows[1].gap.rules > 0 || rows[1].is_dashes()) && third.gap.rules == 0
            });
        let has_no_numbers =
            || !rows[1..].iter().any(|row| row.has(|mark| matches!(mark, Mark::Number(_))));
        let headers: &[bool] = match rows[0].labels.filter(|_| rows.len() > 1) {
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

    fn candidates<'a>(
        &self,
        rows: &'a [&'a Row],
        drops_header: bool,
    ) -> impl Iterator<Item = Candidate<'a>> + use<'a> {
        let counted = match drops_header {
            true => self.rows[0].labels.and_then(|labels| labels.columns),
            false => self.columns,
        };
        let mut choices = columns::choices(rows, self.size, self.columns.is_some());
        // Below labels, a reading of another width is sure to fail, and has no more to say.
        if choices.iter().any(|it| Some(it.count) == counted) {
            choices.retain(|it| Some(it.count) == counted);
        }
        choices.into_iter().map(move |columns| Candidate { rows, columns, drops_header, counted })
    }

    fn reading(&self, candidate: &Candidate<'_>) -> Result<Reading> {
        let Candidate { rows, columns, counted, .. } = *candidate;
        candidate.check_rows(self.legend)?;
        let size = Size::new(rows.len(), columns.count)
            .map_err(|limit| ReadError::malformed(rows[0].place(0), limit))?;
        let spot = |at: Point| (rows[at.row - 1], columns.start + (at.col - 1) * columns.step);
        let board = stones::board(size, spot, self.legend)?;
        let cause = match (self.size, counted) {
            (Some(wanted), _) if wanted != size => {
                let [wanted, found] = [wanted, size].map(Sides::from);
                format!("expected a board of {wanted:#}, found {found:#}")
            }
            (_, Some(labels)) if labels != size.cols() => {
                let expected = plural(labels, "cell");
                format!("expected {expected} under the labels, found {}", size.cols())
            }
            _ => {
                let (numbered, headed) = (columns.numbered, counted.is_some());
                return Ok(Reading { board, numbered, headed, rival: None });
            }
        };
        let last = rows[rows.len() - 1];
        Err(ReadError::malformed(last.place(last.len()), cause))
    }
}

impl Candidate<'_> {
    /// Whether a board of `size` ends the search, though another reading `has_come` before it.
    fn settles(&self, size: Size, has_come: bool) -> bool {
        // Within quotes, a space is a cell unless it cannot be.
        let is_stretch = self.columns.step > 1 && self.rows[0].enclosed && has_come;
        size.is_square() && size.rows() > 2 && !is_stretch
    }

    /// Whether it takes a block of so many `rows` as it stands.
    fn keeps_all(&self, rows: usize) -> bool {
        self.rows.len() == rows && !self.columns.numbered && !self.columns.guessed
    }

    /// Chance seldom makes such a square, so many labels, or such even spacing. Nor need an empty
    /// row within a frame be a header.
    fn is_rival(&self, board: &Board) -> bool {
        let (size, first) = (board.size(), self.rows[0]);
        size.is_square() && size.rows() > 2 && board.total() > 2
            || first.is_blank()
                && first.gap.rules > 0
                && !self.drops_header
                && !self.columns.guessed
            || self.drops_header && size.cols() > 2
            || self.columns.numbered && size.rows() > 2
            || self.columns.step > 1 && !first.enclosed
    }

    /// Sees that each row has known marks, and as many as the first.
    fn check_rows(&self, legend: &Legend) -> Result<()> {
        let (Columns { start, count, step, .. }, first) = (self.columns, self.rows[0]);
        let is_loose = self.rows.iter().any(|row| row.split == Split::Loose);
        for row in self.rows {
            // Text that is no cell may be why the rows differ in length.
            let mut inside = start..row.len().min(start + count);
            if let Some(index) = inside.find(|&at| row.cells[at].mark == Mark::Unknown) {
                return Err(stones::unknown((row, index), legend));
            }
            if step > 1 && (0..row.len()).any(|at| at % step != 0 && !row.is_empty_at(at)) {
                let cause = "the cells are not evenly spaced";
                return Err(ReadError::malformed(first.place(0), cause));
            }
            let may_be_short = is_loose && (!row.enclosed || step > 1);
            if row.len() != first.len() && !may_be_short {
                return Err(self.miscount(row));
            }
        }
        Ok(())
    }

    #[cold]
    fn miscount(&self, row: &Row) -> ReadError {
        let (width, count) = (self.rows[0].len(), self.columns.count);
        let found = row.len().saturating_sub(width.saturating_sub(count));
        let mut cause =
            format!("expected {}, as in the first row, found {found}", plural(count, "cell"));
        let is_bare = matches!(row.split, Split::Words | Split::Letters) && !row.enclosed;
        if is_bare && !self.rows.iter().any(|row| row.has(|mark| mark == Mark::Empty)) {
            cause += &format!("; {SPACE_FOR_EMPTY}");
        }
        ReadError::malformed(row.place(width), cause)
    }
}
