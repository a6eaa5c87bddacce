//! Resolves plain rows, which may be the judge's bare boards or a pasted form. They are bare boards if
//! the first board fits its size, and the judge's format would lose nothing by dropping its blanks.
//!
//! While all boards are full, nothing shows how the file writes an empty cell. The next board may turn
//! out to be a table with empty fields, so each such board is checked as the first was. So is the second
//! board of a file whose marks are digits, since labels below its first look just like a row.

use std::io::Read;

use super::numbers::is_at_end;
use crate::grid::geometry::Size;
use crate::read::advice::SPACE_FOR_EMPTY;
use crate::read::judge::gaps::is_row_next;
use crate::read::judge::preview::pass_board;
use crate::read::marks::{Legend, MarkSet};
use crate::read::pasted::lines::without_quotation;
use crate::read::pasted::picture::frame::is_dashes;
use crate::read::pasted::syntax::Syntax;
use crate::read::pasted::table::delimiters::{EmptyFields, find_delimiter, find_empty_fields};
use crate::read::settings::Settings;
use crate::read::warnings::{Topic, Warnings};
use crate::text::buffer::MAX_LOOKAHEAD;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;
use crate::text::lookahead::Lookahead;

/// Whether the file at the cursor, which starts with plain rows, is bare boards.
pub(super) fn are_bare_boards<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<bool> {
    // Rows of spaces get trimmed, which only a picture allows. Rows of digits are a picture of any size.
    let has_odd_marks = settings.legend.is_named() && cursor.alphabet.clashes_with_headers();
    if settings.legend.is_space_empty() || has_odd_marks && settings.size.is_none() {
        return Ok(false);
    }
    let ahead = &mut Lookahead::new(cursor);
    if !pass_bare_board(ahead, settings)? {
        return Ok(false);
    }
    if ahead.is_at_limit() {
        return Ok(true);
    }
    let board = BoardText::passed(ahead, settings);
    board.refuse_row_of_spaces()?;
    if board.is_table(ahead, warnings)? {
        return Ok(false);
    }
    board.report_blank_rows_above(warnings);
    // A first line of dashes may be the top of a frame. It is a row if the next board fits too.
    if board.rows().next().is_some_and(|(row, _)| is_dashes(row) && !row.contains('_')) {
        let named = settings.legend.named_bytes();
        pass_separators(ahead, named.as_ref().map_or(board.text.as_bytes(), |marks| marks))?;
        if is_at_end(ahead)? {
            return Ok(true);
        }
        if !pass_bare_board(ahead, settings)? {
            return Ok(false);
        }
        board.doubt_dashes(warnings)?;
    }
    Ok(true)
}

/// Looks at the next board of a file that a pasted form would have read alike so far. Returns the
/// syntax of the rest, if that is not bare boards. Below a count, the first board is always bare.
pub(in crate::read) fn pasted_after_bare_boards<R: Read>(
    cursor: &mut Cursor<R>,
    is_counted: bool,
    is_first: bool,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<Option<Syntax>> {
    if settings.bare_size().cells() >= MAX_LOOKAHEAD {
        return Ok(None);
    }
    let ahead = &mut Lookahead::new(cursor);
    if ahead.skip_space()? == Symbol::End {
        return BoardText::passed(ahead, settings).report_blank_rows_below(warnings).map(|()| None);
    }
    let fits = pass_bare_board(ahead, settings)?;
    let board = BoardText::passed(ahead, settings);
    if fits {
        board.refuse_row_of_spaces()?;
    }
    if fits && (is_counted || !board.is_table(ahead, warnings)?) {
        return if is_first { Ok(None) } else { board.doubt_dashes(warnings).map(|()| None) };
    }
    let syntax = if is_first { None } else { Syntax::of_text(cursor, &settings.legend)? };
    Ok(syntax.filter(|it| matches!(it, Syntax::Table { .. }) || settings.legend.is_named()))
}

/// Passes a bare board, and says whether it fits its size.
fn pass_bare_board<R: Read>(ahead: &mut Lookahead<'_, R>, settings: &Settings) -> Result<bool> {
    if let Some(named) = settings.legend.named_bytes() {
        pass_separators(ahead, &named)?;
    }
    pass_board(ahead, settings.bare_size(), settings.size.is_some())
}

/// Passes the lines of dashes that are separators, because rows are known to have other `marks`.
fn pass_separators<R: Read>(ahead: &mut Lookahead<'_, R>, marks: &[u8]) -> Result<()> {
    let is_separator = |byte| byte == b' ' || b"-+_".contains(&byte) && !marks.contains(&byte);
    loop {
        ahead.skip_space()?;
        let start = ahead.offset;
        let length = ahead.skip_while(is_separator)?;
        if length == 0 || !ahead.peek()?.ends_line() {
            ahead.offset = start;
            return Ok(());
        }
    }
}

/// The text from the cursor to the end of a bare board.
struct BoardText<'a> {
    text: String,
    start: Place,
    settings: &'a Settings,
}

impl<'a> BoardText<'a> {
    /// The text that `ahead` has passed.
    fn passed<R: Read>(ahead: &Lookahead<'_, R>, settings: &'a Settings) -> Self {
        let mut text = as_text(ahead.passed()).replace("\r\n", "\n");
        if ahead.cursor.is_within_crlf() && text.starts_with('\n') {
            text.remove(0);
        }
        Self { text, start: ahead.cursor.place(), settings }
    }

    fn legend(&self) -> &Legend {
        &self.settings.legend
    }

    fn size(&self) -> Size {
        self.settings.bare_size()
    }

    /// Each line without its comment, with its place. A line that is all comment is left out.
    fn lines(&self) -> impl Iterator<Item = (&str, Place)> + Clone {
        let is_syntax =
            |it: char, syntax: &str| syntax.starts_with(it) && !self.legend().knows(syntax);
        let is_kept = move |&(line, number): &(&str, u64)| {
            let is_rest_of_row = number == self.start.line && self.start.column > 1;
            is_rest_of_row || !line.trim_start().starts_with(|it| is_syntax(it, "#"))
        };
        let lines = self.text.split(['\n', '\r']).zip(self.start.line..).filter(is_kept);
        lines.flat_map(move |(line, number)| {
            let line = line.split(|it| is_syntax(it, "#")).next().unwrap_or_default();
            let place = Place { line: number, column: 1 };
            line.split(move |it| is_syntax(it, "/"))
                .map(move |it| (without_quotation(it, self.legend()), place))
        })
    }

    /// The lines that are not empty.
    fn rows(&self) -> impl Iterator<Item = (&str, Place)> + Clone {
        self.lines().filter(|(line, _)| !line.trim().is_empty())
    }

    fn first_place(&self) -> Place {
        self.rows().next().map_or(self.start, |(_, place)| place)
    }

    /// Whether neither this board nor `--marks` shows a mark for an empty cell.
    fn is_full(&self) -> bool {
        let is_empty_mark = |byte| MarkSet::EMPTY.has(self.legend().byte(byte));
        !self.legend().is_named() && !self.rows().any(|(row, _)| row.bytes().any(is_empty_mark))
    }

    /// Refuses a full board that has a line of spaces as long as its rows.
    fn refuse_row_of_spaces(&self) -> Result<()> {
        let cols = self.size().cols();
        // The text may start with the blanks after the last row of the board before.
        let mut lines = self.lines().skip(usize::from(self.start.column > 1));
        let spaces =
            lines.find(|(line, _)| line.len() == cols && line.bytes().all(|it| it == b' '));
        match spaces {
            Some((_, place)) if self.is_full() && self.rows().all(|(row, _)| row.len() == cols) => {
                let advice = format!("{SPACE_FOR_EMPTY}, or else `--marks X,O,.`");
                Err(ReadError::malformed(
                    place,
                    format_args!("this line of spaces may be a row: {advice}"),
                ))
            }
            _ => Ok(()),
        }
    }

    /// Whether the judge's format would misread this board as a table: by dropping its empty fields, or
    /// by taking rows from the next board. `ahead` is at its end.
    fn is_table<R: Read>(
        &self,
        ahead: &mut Lookahead<'_, R>,
        warnings: &mut Warnings,
    ) -> Result<bool> {
        let lines = self.lines().map(|(line, _)| line);
        if find_delimiter([&*self.text].into_iter()).is_none() || self.legend().knows(";") {
            return Ok(false);
        }
        match find_empty_fields(lines, self.size().cols()) {
            Some(EmptyFields::Elsewhere) if self.is_full() => return Ok(true),
            Some(EmptyFields::AtEdges { fields, is_tsv }) if self.settings.size.is_none() => {
                self.report_edges(fields, is_tsv, warnings)?;
            }
            _ => {}
        }
        Ok(self.has_uneven_gaps() && is_row_next(ahead, false)?)
    }

    /// Whether the rows have delimiters, and an empty line parts some of them but not all.
    fn has_uneven_gaps(&self) -> bool {
        let lines = self.lines().skip_while(|(line, _)| line.trim().is_empty());
        let is_empty = lines.map(|(line, _)| line.trim().is_empty());
        let pairs = is_empty.clone().zip(is_empty.skip(1));
        self.rows().all(|(row, _)| find_delimiter([row.trim()].into_iter()).is_some())
            && pairs.clone().any(|pair| pair == (false, true))
            && pairs.clone().any(|pair| pair == (false, false))
    }

    /// Reports that each row has empty fields at its edge, and `fields` fields in all.
    fn report_edges(&self, fields: usize, is_tsv: bool, warnings: &mut Warnings) -> Result<()> {
        let (size, place) = (self.size(), self.first_place());
        let text = format!(
            "the empty fields at the end or the start of each row were passed over: say so with `--size {size}`, \
             or use `--size {}x{fields}` if they hold empty cells",
            size.rows()
        );
        if self.is_full() {
            return warnings.doubt(Topic::EmptyFields, place, text);
        }
        // A tab at the edge of a row is only indentation.
        if !is_tsv {
            warnings.warn_once(Topic::EmptyFields, place, || text);
        }
        Ok(())
    }

    /// Doubts a first row of dashes, if the other rows have dots for their empty cells.
    fn doubt_dashes(&self, warnings: &mut Warnings) -> Result<()> {
        let mut rows = self.rows().map(|(row, _)| row);
        let is_odd_one_out = rows.next().is_some_and(is_dashes)
            && rows.clone().any(|row| row.contains('.'))
            && !rows.any(|row| row.contains(['-', '+', '_']));
        if !is_odd_one_out || self.legend().is_named() {
            return Ok(());
        }
        let advice = "use `--marks X,O,.` if it is a separator, or `--marks X,O,-` if not";
        let text = format!("this line of dashes was taken for a row: {advice}");
        warnings.doubt(Topic::Dashes, self.first_place(), text)
    }

    /// The lines of only delimiters before the first row, which may be rows of empty cells.
    fn blank_rows(&self) -> impl Iterator<Item = (&str, Place)> {
        let lines = self.lines().skip(usize::from(self.start.column > 1));
        let blank =
            lines.take_while(|(line, _)| line.trim_matches([' ', '\t', ',', ';']).is_empty());
        let blank = blank.filter(|(line, _)| line.contains([',', ';']) || line.starts_with("\t\t"));
        blank.filter(|_| !self.legend().knows(";"))
    }

    /// Reports the blank rows above the first board, if there are enough of them for another.
    fn report_blank_rows_above(&self, warnings: &mut Warnings) {
        if let Some((first, place)) =
            self.blank_rows().next().filter(|_| self.blank_rows().count() >= self.size().rows())
        {
            warnings.warn_once(Topic::SkippedCells, place, || skipped_board(first));
        }
    }

    /// Reports the blank rows after the last board.
    fn report_blank_rows_below(&self, warnings: &mut Warnings) -> Result<()> {
        let Some((first, place)) = self.blank_rows().next() else { return Ok(()) };
        if self.blank_rows().count() >= self.size().rows() {
            return warnings.doubt(Topic::SkippedCells, place, skipped_board(first));
        }
        warnings.warn_once(Topic::SkippedCells, place, || {
            format!(
                "skipped {} as spacing, but it may be a row of a board",
                quote(first.as_bytes())
            )
        });
        Ok(())
    }
}

/// The warning for blank rows that may be a whole board, of which `first` is the first.
fn skipped_board(first: &str) -> String {
    format!(
        "skipped {} and the like: if they are a board, use `--marks X,O,`",
        quote(first.as_bytes())
    )
}
