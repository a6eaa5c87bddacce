//! Checks that an input file matches a problem's format byte for byte, and reads such files.

use std::io::Read;
use std::ops::{Range, RangeInclusive};

use super::format::{BoardFormat, Format};
use super::generate::Sizes;
use super::layout::Framing;
use super::problem::Problem;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;
use crate::read::case::Case;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;
use crate::text::plural::plural;

/// The position, size and rules of one case. The size and rules come from the case's `n m` line, or
/// from the problem if its layout has no headers.
pub struct Header {
    /// The line on which the case starts, counted from 1.
    pub line: u64,
    /// The size of the case's board.
    pub size: Size,
    /// The case's win length and starting player.
    pub rules: Rules,
}

/// Checks that `source` matches the format of `problem` byte for byte, in constant memory. Calls
/// `on_case` with the header of each valid case.
///
/// # Errors
///
/// Fails at the first format violation, or if `source` cannot be read.
pub fn validate(
    source: impl Read,
    problem: &Problem,
    mut on_case: impl FnMut(Header),
) -> Result<()> {
    let mut reader = StrictReader::new(source, problem)?;
    while let Some(header) = reader.next_header()? {
        reader.read_board(&header, None)?;
        on_case(header);
    }
    Ok(())
}

/// A reader of cases that rejects any deviation from a problem's exact input format.
pub struct StrictReader<'a, R> {
    cursor: Cursor<R>,
    problem: &'a Problem,
    format: &'a BoardFormat,
    /// The number of cases read so far, including the current one.
    cases_started: u64,
    /// The total number of cases in the file, if the layout makes it known in advance.
    total_cases: Option<u64>,
}

impl<'a, R: Read> StrictReader<'a, R> {
    /// Creates a reader, and reads the case count if the layout has one.
    ///
    /// # Errors
    ///
    /// Fails if the case count is unreadable, malformed or out of range, or if the problem's input
    /// is moves instead of boards.
    pub fn new(source: R, problem: &'a Problem) -> Result<Self> {
        let Format::Boards(format) = &problem.format else {
            return Err(ReadError::malformed(Place::START, "expected a problem with boards"));
        };
        let mut reader = Self {
            cursor: Cursor::new(source),
            problem,
            format,
            cases_started: 0,
            total_cases: None,
        };
        match format.layout().framing {
            Framing::Count => {
                reader.total_cases =
                    Some(reader.read_number("the case count", 1..=problem.max_cases())?);
                reader.expect_line_feed()?;
            }
            Framing::One => reader.total_cases = Some(1),
            Framing::EndLine | Framing::EndOfFile => {}
        }
        Ok(reader)
    }

    /// Reads the next case. Returns `None` after the last case, and must not be called again after
    /// that.
    ///
    /// # Errors
    ///
    /// Fails at the first format violation, if the source cannot be read, or if the board does not
    /// fit in memory.
    pub fn next_case(&mut self) -> Result<Option<Case>> {
        let Some(header) = self.next_header()? else { return Ok(None) };
        let mut board = Board::try_new(header.size).map_err(|full| self.cursor.error(full))?;
        self.read_board(&header, Some(&mut board))?;
        let Header { line, size, rules } = header;
        Ok(Some(Case { number: self.cases_started, line, board, rules, sides: size.into() }))
    }

    /// Reads everything before the first cell of the next case. Returns `None` if the file has no
    /// more cases.
    fn next_header(&mut self) -> Result<Option<Header>> {
        if self.cases_started > 0 && self.skip_ending()? {
            return Ok(None);
        }
        if self.cases_started == self.problem.max_cases() {
            let most = plural(self.cases_started, "case");
            return Err(self.cursor.error(format_args!("a file may hold only {most}")));
        }
        self.cases_started += 1;
        self.read_header()
            .map(Some)
            .map_err(|fault| fault.within(format_args!("case {}", self.cases_started)))
    }

    /// Returns whether all cases of the file have been read. If so, it also consumes the final
    /// `end` line, where the layout has one, and fails if anything else follows.
    fn skip_ending(&mut self) -> Result<bool> {
        let is_over = match self.format.layout().framing {
            Framing::Count | Framing::One => Some(self.cases_started) == self.total_cases,
            Framing::EndLine => self.skip_end_line()?,
            Framing::EndOfFile => self.is_at_end()?,
        };
        if is_over && !self.is_at_end()? {
            return Err(self.expected_error("the end of the file after the last case")?);
        }
        Ok(is_over)
    }

    /// Reads the empty line before a case and the case's `n m` line, where the layout has them.
    fn read_header(&mut self) -> Result<Header> {
        let layout = self.format.layout();
        let request = &self.problem.request;
        if layout.has_gaps && self.cases_started > 1 {
            self.expect_text("\n", "an empty line between boards")?;
        }
        let line = self.cursor.place().line;
        let (size, rules) =
            if layout.has_headers { self.read_size_and_rules()? } else { request.size_and_rules() };
        Ok(Header { line, size, rules: rules.with_first(request.first) })
    }

    /// Reads an `n m` line and checks both numbers against the problem's limits. Unless the problem
    /// fixes the win length, it must satisfy `1 ≤ m ≤ n`.
    fn read_size_and_rules(&mut self) -> Result<(Size, Rules)> {
        let request = &self.problem.request;
        let (least, most) = request.sizes.sides().into_inner();
        let size = match request.sizes {
            Sizes::One(size) if !size.is_square() => {
                self.expect_text(&size.to_string(), &format!("the size {size}"))?;
                size
            }
            _ => {
                let side = self.read_number("the side n", least as u64..=most as u64)?;
                Size::from_numbers(side, side).map_err(|limit| self.cursor.error(limit))?
            }
        };
        self.expect_text(" ", "one space")?;
        let lengths = match request.win_length.map(Rules::win_length) {
            Some(only) => only..=only,
            None => 1..=size.rows().max(size.cols()) as u64,
        };
        let win_length = self.read_number("the win length m", lengths)?;
        let rules = Rules::new(win_length).map_err(|limit| self.cursor.error(limit))?;
        self.expect_line_feed()?;
        Ok((size, rules))
    }

    /// Reads the cells of the case that `header` describes. If `board` is given, places the stones
    /// on it.
    fn read_board(&mut self, header: &Header, mut board: Option<&mut Board>) -> Result<()> {
        let size = header.size;
        let case = self.cases_started;
        if self.format.layout().is_one_line {
            let line = self.read_line_of_cells(0..size.cells(), board);
            return line.map_err(|fault| fault.within(format_args!("case {case}")));
        }
        for row in 1..=size.rows() {
            let cells = (row - 1) * size.cols()..row * size.cols();
            let line = self.read_line_of_cells(cells, board.as_deref_mut());
            line.map_err(|fault| fault.within(format_args!("case {case}, row {row}")))?;
        }
        Ok(())
    }

    /// Reads one line, which must hold exactly the given range of `cells`. A board's cells are
    /// numbered from 0 in row-major order.
    fn read_line_of_cells(
        &mut self,
        cells: Range<usize>,
        mut board: Option<&mut Board>,
    ) -> Result<()> {
        let marks = self.format.marks();
        let is_spaced = self.format.layout().is_spaced;
        let count = cells.len();
        let mut skipped = 0;
        if let [&[x], &[o], &[empty]] = marks.map(str::as_bytes)
            && !is_spaced
            && board.is_none()
        {
            // This is a fast path for validation, which skips a whole sequence of valid one-byte
            // marks at once. It accepts the same bytes as reading the cells one by one would.
            let is_mark = |byte| (byte == x) | (byte == o) | (byte == empty);
            skipped = self.cursor.skip_while(count, is_mark)?;
        }
        for (number, cell) in (1..).zip(cells).skip(skipped) {
            if is_spaced && number > 1 && !self.skip(" ")? {
                return Err(
                    self.expected_error(&format!("one space before cell {number} of {count}"))?
                );
            }
            let Some(mark) = self.read_mark()? else {
                let [x, o, empty] = marks.map(|mark| quote(mark.as_bytes()));
                let what = format!("{x}, {o} or {empty} as cell {number} of {count}");
                return Err(self.expected_error(&what)?);
            };
            if let (Some(board), Some(&player)) = (&mut board, Player::BOTH.get(mark)) {
                let cols = board.size().cols();
                board.put(Point::new(cell / cols + 1, cell % cols + 1), Some(player));
            }
        }
        if !self.skip("\n")? {
            return Err(
                self.expected_error(&format!("a line feed after {}", plural(count, "cell")))?
            );
        }
        Ok(())
    }

    /// Consumes the mark of one cell, and returns 0 for X, 1 for O and 2 for an empty cell, or
    /// `None` if no mark comes next. One mark may be a prefix of another, so the longest match is
    /// taken.
    fn read_mark(&mut self) -> Result<Option<usize>> {
        let (mut found, mut longest) = (None, 0);
        for (index, mark) in self.format.marks().into_iter().enumerate() {
            if mark.len() > longest && self.cursor.starts_with(mark.as_bytes())? {
                (found, longest) = (Some(index), mark.len());
            }
        }
        self.cursor.advance(longest);
        Ok(found)
    }

    /// Consumes the line `end` if it comes next, and returns whether it did. Fails at the end of
    /// the file, because the `end` line is required.
    fn skip_end_line(&mut self) -> Result<bool> {
        if self.is_at_end()? {
            return Err(self.expected_error("another case or the line `end`")?);
        }
        let is_here = self.skip("end")?;
        if is_here {
            self.expect_line_feed()?;
        }
        Ok(is_here)
    }

    /// Reads a number, which must be in `range` and have no sign or leading zero. `name` describes
    /// the number in error messages.
    fn read_number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let place = self.cursor.place();
        let Some(first @ b'0'..=b'9') = self.cursor.byte_at(0)? else {
            return Err(self.expected_error(name)?);
        };
        if first == b'0' && self.cursor.byte_at(1)?.is_some_and(|next| next.is_ascii_digit()) {
            return Err(self.cursor.error(format_args!("{name} has a leading zero")));
        }
        let found = self.cursor.number()?;
        let (least, most) = range.into_inner();
        let wanted = match found {
            _ if (least..=most).contains(&found) => return Ok(found),
            _ if least == most => least.to_string(),
            0 => format!("at least {least}"),
            _ => format!("from {least} to {most}"),
        };
        Err(ReadError::malformed(place, format_args!("{name} must be {wanted}, found {found}")))
    }

    fn expect_line_feed(&mut self) -> Result<()> {
        self.expect_text("\n", "a line feed")
    }

    /// Consumes `text`, or fails with a message that says `name` was expected.
    fn expect_text(&mut self, text: &str, name: &str) -> Result<()> {
        if self.skip(text)? { Ok(()) } else { Err(self.expected_error(name)?) }
    }

    /// Consumes `text` if it comes next, and returns whether it did.
    fn skip(&mut self, text: &str) -> Result<bool> {
        let is_here = self.cursor.starts_with(text.as_bytes())?;
        if is_here {
            self.cursor.advance(text.len());
        }
        Ok(is_here)
    }

    fn is_at_end(&mut self) -> Result<bool> {
        Ok(self.cursor.byte_at(0)?.is_none())
    }

    /// Builds the error "expected `what`, found ...". Whitespace and byte order marks are named in
    /// words, because they would be invisible if quoted.
    fn expected_error(&mut self, what: &str) -> Result<ReadError> {
        let cursor = &mut self.cursor;
        let found = match cursor.byte_at(0)? {
            None => "the end of the file".to_owned(),
            Some(b'\n') => "a line feed".to_owned(),
            Some(b'\r') => "a carriage return (lines must end in LF alone)".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(b'\t') => "a tab".to_owned(),
            Some(_) if cursor.starts_with("\u{FEFF}".as_bytes())? => "a byte order mark".to_owned(),
            Some(_) if cursor.starts_with(b"\xFF\xFE")? || cursor.starts_with(b"\xFE\xFF")? => {
                "a UTF-16 byte order mark".to_owned()
            }
            Some(_) if cursor.starts_with("\u{A0}".as_bytes())? => "a no-break space".to_owned(),
            Some(byte) if byte.is_ascii() => quote(&[byte]),
            Some(_) => cursor.describe()?,
        };
        Ok(cursor.error(format_args!("expected {what}, found {found}")))
    }
}
