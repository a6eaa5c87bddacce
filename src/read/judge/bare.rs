//! Boards without headers. Only their rows show where one ends, so what stands between them, and
//! what goes missing from them, needs more care.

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

/// What the bare boards so far have shown of the file's habits.
pub(super) struct BareBoards {
    /// The marks that boards have used for an empty cell, as bits of [`Alphabet::mark_bit`].
    pub(super) seen_empty_marks: u8,
    /// The marks of the lines that were skipped as separators, and might have been rows.
    skipped_separator_marks: u8,
    /// The line after the first board, if its rows stood on consecutive lines.
    line_after_first: Option<u64>,
    /// The first board that has an empty line between some of its rows, and not between others.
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

    /// Notes the empty marks that the board of `header` has brought. Returns whether one is new.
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

    /// Notes how the rows of board number `case` are spread over lines. It has been read up to `end`.
    ///
    /// Without `--size`, a second board that follows the first at once, and then has an empty line,
    /// may be the last rows of a taller board and the first rows of another.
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
        let (lines, rows) = (next_line - header.line, header.size.rows() as u64);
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

    /// Adds to an `error` in a board's rows what may have caused it further up.
    #[cold]
    pub(super) fn explain(&self, error: ReadError) -> ReadError {
        match self.line_of_split_board {
            _ if self.has_skipped_separator() => error.with_advice(TAKEN_FOR_SEPARATOR),
            Some(line) => error.with_advice(format_args!(
                "the board on line {line} has an empty line in it, and may lack a row"
            )),
            None => error,
        }
    }
}

/// Passes the titles before a bare board other than the first.
#[inline]
pub(super) fn skip_later_titles<R: Read>(
    cursor: &mut Cursor<R>,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<()> {
    const MAX_BYTES: usize = 1024;
    while cursor.skip_space()? == Symbol::Other && cursor.is_line_unused {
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
