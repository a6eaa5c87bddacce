//! Handles bare boards, which have no headers. Only the row count shows where such a board ends, so
//! separator lines, titles and missing rows need extra checks.

use std::io::Read;

use super::separators::skip_separators;
use crate::read::case::Header;
use crate::read::settings::Settings;
use crate::read::titles::{is_title, report_title};
use crate::read::warnings::{Topic, Warnings};
use crate::text::alphabet::Alphabet;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};

const TAKEN_FOR_SEPARATOR: &str =
    "a line above was taken for a separator: if it is a row, name its mark, as in `--marks X,O,-`";

/// Facts collected from the bare boards read so far, used to tell rows from separator lines and to
/// explain errors.
pub(super) struct BareBoards {
    /// The set of marks, such as `.` and `-`, that the boards so far have used for an empty cell.
    /// Each mark has the bit that [`Alphabet::mark_bit`] gives it.
    pub(super) seen_empty_marks: u8,
    /// The set of marks, such as the `-` of `---`, that began a line which was skipped as a
    /// separator between boards. It has one bit for each mark. If a later board uses one of those
    /// marks for an empty cell, the skipped line may really have been a row.
    skipped_separator_marks: u8,
    /// The number of the line after the first board, if that board's rows were on consecutive
    /// lines.
    line_after_first: Option<u64>,
    /// The starting line of the first board that has empty lines between some of its rows, but not
    /// between all.
    line_of_split_board: Option<u64>,
}

impl BareBoards {
    pub(super) fn new(settings: &Settings, alphabet: &Alphabet) -> Self {
        let named = settings.legend.named_bytes();
        Self {
            seen_empty_marks: named
                .map_or(0, |[.., empty]| alphabet.mark_bit(empty) | Alphabet::DOT),
            skipped_separator_marks: 0,
            line_after_first: None,
            line_of_split_board: None,
        }
    }

    #[inline]
    pub(super) fn skip_separators<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        settings: &Settings,
    ) -> Result<()> {
        self.skipped_separator_marks |=
            skip_separators(cursor, self.seen_empty_marks, settings.bare_size())?;
        Ok(())
    }

    pub(super) fn has_skipped_separator(&self) -> bool {
        self.skipped_separator_marks != 0
    }

    /// Records which marks the boards have used for an empty cell, and returns whether any of them
    /// is new. `seen_marks` is the bit set of all marks read so far. If a new mark, such as `-`,
    /// began a line that was skipped earlier as a separator, this warns that the line may have been
    /// a row. Under `--expect`, the warning is an error.
    #[inline]
    pub(super) fn note_marks(
        &mut self,
        seen_marks: u8,
        header: Header,
        warnings: &mut Warnings,
    ) -> Result<bool> {
        let new_marks = seen_marks & !Alphabet::STONES & !self.seen_empty_marks;
        if new_marks & self.skipped_separator_marks != 0 {
            warnings.doubt(Topic::Dashes, header.place(), TAKEN_FOR_SEPARATOR.to_owned())?;
        }
        self.seen_empty_marks |= new_marks;
        Ok(new_marks != 0)
    }

    /// Records which input lines board number `case` occupies. The board ends at the position
    /// `end`.
    ///
    /// If no size was given, this also warns when the second board starts directly below the first
    /// and has an empty line inside it. The boards may then really be taller than was assumed.
    /// Under `--expect`, the warning is an error.
    #[inline]
    pub(super) fn note_lines(
        &mut self,
        case: u64,
        header: Header,
        end: Place,
        settings: &Settings,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let next_line = end.line + u64::from(end.column > 1);
        let lines = next_line - header.line;
        let rows = header.size.rows() as u64;
        if case == 1 && lines == rows {
            self.line_after_first = Some(next_line);
        }
        if rows < lines && lines < 2 * rows - 1 {
            self.line_of_split_board.get_or_insert(header.line);
        }
        if lines > rows
            && settings.known_size().is_none()
            && self.line_after_first == Some(header.line)
        {
            let advice = "say so with `--size 3`, or for taller boards use `--size Rx3`";
            let text = format!("a gap within this board was passed over: {advice}");
            warnings.doubt(Topic::EmptyLine, header.place(), text)?;
        }
        Ok(())
    }

    /// Adds a likely cause to `error`, which was found in the rows of a board. The cause is either
    /// an earlier line that was skipped as a separator but may have been a row, or an earlier board
    /// that has an empty line inside it and so may lack a row.
    #[cold]
    pub(super) fn add_likely_cause(&self, error: ReadError) -> ReadError {
        match self.line_of_split_board {
            _ if self.has_skipped_separator() => error.with_advice(TAKEN_FOR_SEPARATOR),
            Some(line) => error.with_advice(format_args!(
                "the board on line {line} has an empty line in it, and may lack a row"
            )),
            None => error,
        }
    }
}

/// Skips any titles between two bare boards, and warns about them.
#[inline]
pub(super) fn skip_later_titles<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<()> {
    const MAX_BYTES: usize = 1024;
    while cursor.skip_space()? == Symbol::Other && cursor.line_has_no_row {
        let length = cursor.line_length(0, MAX_BYTES)?;
        let line = as_text(&cursor.buffer.unread()[..length]);
        let is_end = line.trim().eq_ignore_ascii_case("end");
        if length == MAX_BYTES || is_end || !is_title(&line, &settings.legend) {
            break;
        }
        report_title(&line, cursor.place(), &settings.legend, warnings)?;
        cursor.advance(length);
    }
    Ok(())
}
