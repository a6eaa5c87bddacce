//! Reads case after case, in the layout that the file's first numbers tell.

use std::io::Read;

use fearless_simd::Level;

use super::bare::{BareBoards, skip_later_titles};
use super::end::check_trailing_text;
use super::fast::pack::Packer;
use super::fast::repeat::{CaseStart, Repeats, Span};
use super::gaps::Gaps;
use super::header::{NOT_FLAT, read_clean_header};
use super::layout::Layout;
use super::row::{RowReader, SizeSource};
use super::rows::read_rows;
use super::title::skip_titles;
use crate::grid::board::{Batch, Builder};
use crate::grid::geometry::Point;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::read::case::Header;
use crate::read::settings::{Settings, Trailing};
use crate::read::warnings::Warnings;
use crate::text::alphabet::Alphabet;
use crate::text::cursor::Cursor;
use crate::text::error::{ReadError, Result};

pub(in crate::read) struct Grammar {
    layout: Layout,
    /// How many cases have been read.
    cases: u64,
    /// It is used only if the layout has no headers.
    bare: BareBoards,
    packer: Packer,
    repeats: Repeats,
    level: Option<Level>,
}

impl Grammar {
    /// Reads the titles and the numbers before the first row.
    pub(in crate::read) fn start<R: Read>(
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        warnings.waiting.extend(skip_titles(cursor)?);
        Ok(Self {
            layout: Layout::read(cursor, settings)?,
            cases: 0,
            bare: BareBoards::new(settings, &cursor.alphabet),
            packer: Packer::new(&settings.legend),
            repeats: Repeats::default(),
            level: settings.level,
        })
    }

    pub(in crate::read) fn has_headers(&self) -> bool {
        self.layout.has_headers()
    }

    pub(in crate::read) fn is_counted(&self) -> bool {
        self.layout.is_counted()
    }

    /// Whether a bare board is due, and a pasted form would have read the text so far alike. That holds
    /// while all boards are full, and after one uncounted board whose marks are digits.
    #[inline]
    pub(in crate::read) fn may_yet_be_pasted(&self) -> bool {
        let is_second_of_digits =
            || self.cases == 1 && !self.is_counted() && self.layout.has_clashing_marks;
        !self.has_headers()
            && (self.bare.seen_empty_marks == 0 || is_second_of_digits())
            && self.layout.cases_left(self.cases) > 0
    }

    /// Takes the cases that have arrived already and repeat a known pattern, if there are any.
    #[inline]
    pub(in crate::read) fn next_batch<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
    ) -> Option<(&Batch, Rules, Span)> {
        let limit = self.layout.cases_left(self.cases);
        let (batch, rules, span) = self.repeats.take(cursor, self.level?, self.cases + 1, limit)?;
        self.cases += batch.boards() as u64;
        // Until a mark for an empty cell has been seen, a pattern can only have `.` for it.
        if !self.layout.has_headers() && self.bare.seen_empty_marks == 0 && !batch.is_full() {
            self.bare.seen_empty_marks = Alphabet::DOT;
        }
        Some((batch, rules, span))
    }

    /// Reads the next case's rows into `builder`, and returns its header.
    #[inline(always)]
    pub(in crate::read) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
        builder: &mut Builder,
    ) -> Result<Option<Header>> {
        // The commonest case is read apart from all others, so that its header can stay in registers.
        let start = CaseStart::here(cursor);
        if self.has_headers()
            && self.cases > 0
            && self.layout.cases_left(self.cases) > 0
            && let Some(header) = read_clean_header(cursor, settings.first)
        {
            let is_regular = self.read_board(cursor, header, settings, builder, None)?;
            self.repeats.note(cursor, header, start.filter(|_| is_regular), &self.packer, None);
            return Ok(Some(header));
        }
        self.next_in_any_layout(cursor, settings, warnings, builder)
    }

    #[inline(never)]
    fn next_in_any_layout<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
        builder: &mut Builder,
    ) -> Result<Option<Header>> {
        let start = CaseStart::here(cursor);
        let Some(header) = self.next_header(cursor, settings, warnings)? else { return Ok(None) };
        let mut gaps = (!self.has_headers() && !self.is_counted()).then(Gaps::default);
        let is_regular = self.read_board(cursor, header, settings, builder, gaps.as_mut())?;
        if let Some(gaps) = gaps.filter(|_| !is_regular) {
            let in_case = |error: ReadError| error.within(format_args!("case {}", self.cases));
            gaps.report(header.size.rows(), cursor, warnings).map_err(in_case)?;
        }

        let mut seen_empty_marks = None;
        if !self.has_headers() {
            self.bare.note_lines(self.cases, header, cursor.place(), settings, warnings)?;
            if self.bare.note_marks(cursor.seen_marks, header, warnings)? {
                // A line that a pattern skips as a separator may be a row from now on.
                self.repeats = Repeats::default();
            }
            seen_empty_marks = Some(self.bare.seen_empty_marks);
        }
        let start = start.filter(|_| is_regular && header.box_sides.is_none());
        self.repeats.note(cursor, header, start, &self.packer, seen_empty_marks);
        Ok(Some(header))
    }

    /// Reads the rows below `header`, and says whether the packer took all of them at once.
    #[inline(always)]
    fn read_board<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        header: Header,
        settings: &Settings,
        builder: &mut Builder,
        gaps: Option<&mut Gaps>,
    ) -> Result<bool> {
        let first_row = RowReader { size: header.size, source: self.size_source(header, settings) };
        let packer = self.level.map(|level| (&mut self.packer, level));
        let is_regular = read_rows(cursor, builder, first_row, packer, gaps)
            .map_err(|(row, error)| self.locate(error, header.sides(), row))?;
        self.cases += 1;
        Ok(is_regular)
    }

    /// Reads up to the first row of the next case, if there is one.
    #[inline]
    fn next_header<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<Option<Header>> {
        let (is_bare, done) = (!self.has_headers(), self.cases);
        if self.layout.cases_left(done) == 0 {
            if is_bare && settings.trailing != Trailing::Unread {
                self.bare.skip_separators(cursor, settings)?;
            }
            let check = |cursor: &mut _| check_trailing_text(cursor, done, settings.trailing);
            warnings.waiting.extend(self.layout.between_boards(cursor, check)?);
            return Ok(None);
        }
        if is_bare {
            self.bare.skip_separators(cursor, settings)?;
            if done > 0 {
                skip_later_titles(cursor, settings, warnings)?;
            }
        }
        match self.layout.next_header(cursor, done, settings)? {
            Some(header) if header.box_sides.is_some() && !settings.takes_boxes => {
                let error = ReadError::malformed(header.place(), NOT_FLAT);
                Err(error.within(format_args!("case {}", done + 1)))
            }
            header => Ok(header),
        }
    }

    #[inline]
    fn size_source(&self, header: Header, settings: &Settings) -> SizeSource {
        match settings.known_size() {
            _ if self.has_headers() => SizeSource::Header(header.rules),
            Some(_) => SizeSource::Flag,
            None if self.bare.has_skipped_separator() => SizeSource::Default { cases_before: None },
            None => SizeSource::Default { cases_before: Some(self.cases) },
        }
    }

    /// Names the case and the `row` where `error` was met.
    #[cold]
    fn locate(&self, error: ReadError, sides: Sides, row: usize) -> ReadError {
        let numbers = sides.coordinates(Point::new(row, 1));
        let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
        let row = match &numbers[..] {
            [layer @ .., row, _] if !layer.is_empty() => {
                format!("layer {}, row {row}", layer.join(","))
            }
            _ => format!("row {row}"),
        };
        self.bare.explain(error.within(format_args!("case {}, {row}", self.cases + 1)))
    }
}
