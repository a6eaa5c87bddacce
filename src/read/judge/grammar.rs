//! The top-level parser for the judge's format, which reads one case after another.

use std::io::Read;

use fearless_simd::Level;

use super::bare::{BareBoards, skip_later_titles};
use super::end::check_trailing_text;
use super::fast::pack::Packer;
use super::fast::repeat::{BatchLocation, CaseStart, Repeats};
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

/// The state of the parser for a file in the judge's format.
pub(in crate::read) struct Grammar {
    layout: Layout,
    /// The number of cases read so far.
    cases: u64,
    /// Facts about the boards read so far, used only if the file's cases have no headers.
    bare: BareBoards,
    packer: Packer,
    repeats: Repeats,
    level: Option<Level>,
}

impl Grammar {
    /// Creates the parser, consuming any titles, case count and header before the first row.
    pub(in crate::read) fn start<R: Read>(
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<Self> {
        warnings.pending.extend(skip_titles(cursor)?);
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

    /// Returns whether the file could still turn out to hold pasted boards, so that the format must
    /// be checked again before the next board. That is possible only in a file without headers, in
    /// two situations. Either every board so far has been full, or the next board is the second in
    /// a file that has digits as marks and no case count.
    #[inline]
    pub(in crate::read) fn may_still_be_pasted(&self) -> bool {
        let is_second_board_of_digits =
            || self.cases == 1 && !self.is_counted() && self.layout.has_clashing_marks;
        !self.has_headers()
            && (self.bare.seen_empty_marks == 0 || is_second_board_of_digits())
            && self.layout.cases_left(self.cases) > 0
    }

    /// Consumes, as one batch, the buffered cases that differ from an earlier case only in their
    /// cells. Returns the boards, their shared rules and their location in the input.
    #[inline]
    pub(in crate::read) fn next_batch<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
    ) -> Option<(&Batch, Rules, BatchLocation)> {
        let limit = self.layout.cases_left(self.cases);
        let (batch, rules, location) =
            self.repeats.take(cursor, self.level?, self.cases + 1, limit)?;
        self.cases += batch.boards() as u64;
        // Until some bare board has had an empty cell, cases are read in batches only if `.` is the
        // expected mark for one. So any empty cell in this batch was written as `.`.
        if !self.layout.has_headers() && self.bare.seen_empty_marks == 0 && !batch.is_full() {
            self.bare.seen_empty_marks = Alphabet::DOT;
        }
        Some((batch, rules, location))
    }

    /// Reads the next case's rows into `builder` and returns its header, or `None` at the end of
    /// the input.
    #[inline(always)]
    pub(in crate::read) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
        builder: &mut Builder,
    ) -> Result<Option<Header>> {
        // Most cases start with a short `n m` header on its own line. They have a separate code
        // path, so that the parsed header can stay in registers.
        let start = CaseStart::here(cursor);
        if self.has_headers()
            && self.cases > 0
            && self.layout.cases_left(self.cases) > 0
            && let Some(header) = read_clean_header(cursor, settings.first)
        {
            let was_packed_whole = self.read_board(cursor, header, settings, builder, None)?;
            self.repeats.note(
                cursor,
                header,
                start.filter(|_| was_packed_whole),
                &self.packer,
                None,
            );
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
        let was_packed_whole = self.read_board(cursor, header, settings, builder, gaps.as_mut())?;
        if let Some(gaps) = gaps.filter(|_| !was_packed_whole) {
            let in_case = |error: ReadError| error.within(format_args!("case {}", self.cases));
            gaps.report(header.size.rows(), cursor, warnings).map_err(in_case)?;
        }

        let mut seen_empty_marks = None;
        if !self.has_headers() {
            self.bare.note_lines(self.cases, header, cursor.place(), settings, warnings)?;
            if self.bare.note_marks(cursor.seen_marks, header, warnings)? {
                // The board used a new mark for an empty cell, such as `-`, so a line such as `---`
                // may now be a row. The pattern for reading cases in batches may still skip such a
                // line as a separator, so it is discarded.
                self.repeats = Repeats::default();
            }
            seen_empty_marks = Some(self.bare.seen_empty_marks);
        }
        let start = start.filter(|_| was_packed_whole && header.box_sides.is_none());
        self.repeats.note(cursor, header, start, &self.packer, seen_empty_marks);
        Ok(Some(header))
    }

    /// Reads the rows of the case with the given `header` into `builder`. Returns whether the SIMD
    /// fast path read the whole board in one step.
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
        let was_packed_whole = read_rows(cursor, builder, first_row, packer, gaps)
            .map_err(|(row, error)| self.add_case_and_row(error, header.sides(), row))?;
        self.cases += 1;
        Ok(was_packed_whole)
    }

    /// Consumes everything before the next case's first row and returns the case's header, or
    /// `None` if no case is left.
    #[inline]
    fn next_header<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<Option<Header>> {
        let is_bare = !self.has_headers();
        let done = self.cases;
        if self.layout.cases_left(done) == 0 {
            if is_bare && settings.trailing != Trailing::Unread {
                self.bare.skip_separators(cursor, settings)?;
            }
            let check = |cursor: &mut _| check_trailing_text(cursor, done, settings.trailing);
            warnings.pending.extend(self.layout.between_boards(cursor, check)?);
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

    /// Adds the case number and the `row` to the message of `error`. For a box, `row` is converted
    /// to a layer and a row within that layer.
    #[cold]
    fn add_case_and_row(&self, error: ReadError, sides: Sides, row: usize) -> ReadError {
        let numbers = sides.coordinates(Point::new(row, 1));
        let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
        let row = match &numbers[..] {
            [layer @ .., row, _] if !layer.is_empty() => {
                format!("layer {}, row {row}", layer.join(","))
            }
            _ => format!("row {row}"),
        };
        self.bare.add_likely_cause(error.within(format_args!("case {}, {row}", self.cases + 1)))
    }
}
