//! The judge's own format: case after case, in whatever layout the first numbers tell.

use std::cmp::Ordering;
use std::io::Read;

use fearless_simd::Level;

use super::between::{skip_later_titles, skip_rules};
use super::fast::pack::Packer;
use super::fast::repeat::{Repeats, Span, Start};
use super::header::{Header, NOT_FLAT};
use super::layout::{Layout, Trailing};
use super::marks::Legend;
use super::notes::{Notes, Topic};
use super::row::RowReader;
use super::rows::read_rows;
use super::title::skip_titles;
use crate::grid::board::{Batch, Builder};
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::error::{Fault, Place, ReadError, Result};

const TAKEN_FOR_RULE: &str =
    "a line above was taken for a rule: if it is a row, name its mark, as in `--marks X,O,-`";

/// What a reader was told before it began.
pub(super) struct Settings {
    /// For a box, that of its stacked layers.
    pub(super) size: Option<Size>,
    /// The sides of bare boards, if they are boxes.
    pub(super) boxed: Option<Sides>,
    /// Whether the caller can tell a box from a flat board.
    pub(super) takes_boxes: bool,
    /// Only its win length counts.
    pub(super) rules: Option<Rules>,
    pub(super) first: Turn,
    pub(super) legend: Legend,
    pub(super) trailing: Trailing,
    /// With none, the plain reader does all the work.
    pub(super) level: Option<Level>,
}

impl Default for Settings {
    fn default() -> Self {
        let (legend, level) = (Legend::default(), Some(Level::new()));
        Self {
            size: None,
            boxed: None,
            takes_boxes: false,
            rules: None,
            first: Turn::X,
            legend,
            trailing: Trailing::Warn,
            level,
        }
    }
}

impl Settings {
    /// The rules on a board that came without any.
    pub(super) fn rules_for(&self, size: Size) -> Rules {
        self.rules.unwrap_or_else(|| Rules::for_sides(self.boxed.unwrap_or(size.into())))
    }
}

pub(super) struct Grammar {
    /// Known from the first case on.
    pub(super) layout: Option<Layout>,
    pub(super) cases: u64,
    /// The marks that bare boards have shown for an empty cell, as bits of [`Alphabet::cell`].
    pub(super) shown: u8,
    /// It holds the last board.
    pub(super) builder: Builder,
    packer: Packer,
    repeats: Repeats,
    /// The marks of lines that were passed as rules, and might have been rows.
    ruled: u8,
    /// The line after the first board, if its rows stood on consecutive lines.
    line_after_first: u64,
    /// The fast paths know only the usual marks.
    level: Option<Level>,
}

impl Grammar {
    pub(super) fn new(settings: &Settings) -> Self {
        let level = settings.level.filter(|_| settings.legend.0.is_none());
        Self {
            layout: None,
            cases: 0,
            shown: 0,
            builder: Builder::new(),
            packer: Packer::new(),
            repeats: Repeats::default(),
            ruled: 0,
            line_after_first: 0,
            level,
        }
    }

    pub(super) fn is_bare(&self) -> bool {
        self.layout.as_ref().is_some_and(Layout::is_bare)
    }

    /// Takes the cases that have arrived already and repeat a known pattern, if there are any.
    #[inline]
    pub(super) fn next_batch<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
    ) -> Option<(&Batch, Rules, Span)> {
        let layout = self.layout.as_ref()?;
        let taken = self.repeats.take(
            cursor,
            self.level?,
            self.cases + 1,
            layout.cases_left(self.cases),
        )?;
        self.cases += taken.0.boards() as u64;
        if layout.is_bare() && self.shown == 0 && !taken.0.is_full() {
            self.shown = Alphabet::DOT;
        }
        Some(taken)
    }

    /// Reads one case into memory that the next one will reuse.
    #[inline]
    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Result<Option<Header>> {
        let start = Start::here(cursor);
        let Some(header) = self.next_header(cursor, settings, notes)? else { return Ok(None) };
        let header = Header { rules: header.rules.with_first(settings.first), ..header };
        let (bare, case) = (self.is_bare(), self.cases + 1);
        if header.boxed.is_some() && !settings.takes_boxes {
            let place = Place { line: header.line, column: 1 };
            return Err(ReadError::malformed(place, NOT_FLAT).within(format_args!("case {case}")));
        }
        let first_row = RowReader {
            size: header.size,
            may_be_board: bare && settings.size.is_some(),
            size_in_doubt: bare && case == 1 && settings.size.is_none(),
        };
        let rows_before = (bare && case == 2 && settings.size.is_none() && self.ruled == 0)
            .then_some(header.size.rows());
        let packer = self.level.map(|level| (&mut self.packer, level));
        let regular = read_rows(cursor, &mut self.builder, first_row, rows_before, packer)
            .map_err(|(row, error)| {
                self.blame(error.within(format_args!("case {case}, {}", row_name(header, row))))
            })?;
        self.cases = case;
        if bare && case <= 2 && settings.size.is_none() {
            self.check_height(header, cursor.place(), notes)?;
        }

        let shown = cursor.marks_read & !(Alphabet::X | Alphabet::O);
        if bare && shown & !self.shown != 0 {
            if shown & !self.shown & self.ruled != 0 {
                notes.doubt(
                    Topic::Edges,
                    Place { line: header.line, column: 1 },
                    TAKEN_FOR_RULE.to_owned(),
                )?;
            }
            self.shown |= shown;
            // What a pattern passes as a rule may be a row from now on.
            self.repeats = Repeats::default();
        }
        self.repeats.note(
            cursor,
            header,
            start.filter(|_| regular && header.boxed.is_none()),
            &self.packer,
            bare.then_some(self.shown),
        );
        Ok(Some(header))
    }

    #[cold]
    fn blame(&self, error: ReadError) -> ReadError {
        if self.ruled != 0 && error.is(Fault::Miscount) {
            error.with_advice(TAKEN_FOR_RULE)
        } else {
            error
        }
    }

    /// A second board that follows the first at once, and then has a gap, may be the first's last
    /// rows and another board's first. It has been read up to `end`.
    #[cold]
    fn check_height(&mut self, header: Header, end: Place, notes: &mut Notes) -> Result<()> {
        let (next_line, rows) = (end.line + u64::from(end.column > 1), header.size.rows() as u64);
        match (self.cases, (next_line - header.line).cmp(&rows)) {
            (1, Ordering::Equal) => self.line_after_first = next_line,
            (2, Ordering::Greater) if header.line == self.line_after_first => {
                let text = "a gap within this board was passed over: say so with `--size 3`, or for taller boards use `--size Rx3`";
                notes.doubt(Topic::Gap, Place { line: header.line, column: 1 }, text.to_owned())?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads up to the first row of the next case, if there is one.
    #[inline]
    fn next_header<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        notes: &mut Notes,
    ) -> Result<Option<Header>> {
        let size = settings.size.unwrap_or(Size::TIC_TAC_TOE);
        let layout = match &self.layout {
            Some(layout) => layout,
            None => {
                if let Some(&[mark]) = settings.legend.empty().map(str::as_bytes) {
                    self.shown = cursor.alphabet.cell(mark) | Alphabet::DOT;
                    skip_rules(cursor, self.shown, size)?;
                }
                notes.warnings.extend(skip_titles(cursor)?);
                self.layout.insert(Layout::read(cursor, settings.trailing == Trailing::Unread)?)
            }
        };
        let is_last = layout.cases_left(self.cases) == 0;
        if layout.is_bare() && !(is_last && settings.trailing == Trailing::Unread) {
            self.ruled |= skip_rules(cursor, self.shown, size)?;
            if !is_last && self.cases > 0 {
                skip_later_titles(cursor, &settings.legend, notes)?;
            }
        }
        if is_last {
            notes.warnings.extend(settings.trailing.check(cursor, self.cases)?);
            return Ok(None);
        }
        let bare =
            |line| Header { line, size, rules: settings.rules_for(size), boxed: settings.boxed };
        layout.next_header(cursor, self.cases, bare)
    }
}

/// `row 5`, or in a box `layer 2, row 1`.
fn row_name(header: Header, row: usize) -> String {
    let numbers = header.boxed.into_iter().flat_map(|sides| sides.coordinates(Point::new(row, 1)));
    match &numbers.map(|number| number.to_string()).collect::<Vec<_>>()[..] {
        [layer @ .., row, _] => format!("layer {}, row {row}", layer.join(",")),
        _ => format!("row {row}"),
    }
}
