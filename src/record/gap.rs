//! What may stand between two moves: blanks, line ends and comments, but no trace of a lost move.

use std::io::Read;

use super::damage::{Slot, refuse_damage};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};

#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// A move stands before it on its line.
    pub(super) follows_move: bool,
    /// The game ends with its line.
    pub(super) one_line: bool,
    /// Tabs part the fields, as commas and semicolons do.
    pub(super) tabs: bool,
}

/// The blanks of one line that may part fields. Semicolons count as commas.
#[derive(Clone, Copy)]
pub(super) struct Separators {
    pub(super) place: Place,
    pub(super) commas: usize,
    pub(super) tabs: usize,
    /// The comment after them may be a spreadsheet's error.
    pub(super) may_be_error: bool,
}

/// What a gap held, and what follows it.
pub(super) struct Passed {
    pub(super) next: Symbol,
    /// An empty row or field. That is a lost move only if another move comes, since spreadsheets pad
    /// their tables.
    pub(super) hole: Option<Place>,
    /// The end of the last move's line, unless another move stands on it.
    pub(super) after_move: Option<Separators>,
    pub(super) before_next: Separators,
}

impl Separators {
    fn none(place: Place) -> Self {
        Self { place, commas: 0, tabs: 0, may_be_error: false }
    }
}

impl Gap {
    /// As [`Self::skip`], where anything but the end of the game is a move.
    pub(super) fn skip_to_move<R: Read>(self, cursor: &mut Cursor<R>) -> Result<Passed> {
        match self.skip(cursor)? {
            Passed { next, hole: Some(hole), .. } if !next.ends_line() => Err(lost_move(hole)),
            passed => Ok(passed),
        }
    }

    pub(super) fn skip<R: Read>(mut self, cursor: &mut Cursor<R>) -> Result<Passed> {
        let (mut hole, mut seen) = (None, Separators::none(cursor.place()));
        let mut after_move: Option<Separators> = None;
        loop {
            let (next, width) = cursor.symbol_at(0)?;
            if self.follows_move && next.ends_line() {
                after_move.get_or_insert(seen);
            }
            match next {
                Symbol::Blank => {
                    let byte = cursor.byte_at(0)?;
                    seen.commas += usize::from(matches!(byte, Some(b',' | b';')));
                    seen.tabs += usize::from(byte == Some(b'\t'));
                    cursor.advance(width);
                }
                Symbol::Comment => {
                    let may_be_error = refuse_damage(cursor, self.slot(seen))?;
                    if self.follows_move {
                        after_move = Some(Separators { may_be_error, ..seen });
                    }
                    cursor.skip_comment()?;
                    // The commas stood before a comment, so the row is not empty.
                    seen = Separators::none(seen.place);
                }
                Symbol::LineEnd if !self.one_line => {
                    if !self.follows_move && (seen.commas > 0 || self.tabs && seen.tabs > 0) {
                        hole.get_or_insert(seen.place);
                    }
                    cursor.advance(1);
                    (self.follows_move, seen) = (false, Separators::none(cursor.place()));
                }
                _ => {
                    let hole =
                        hole.or((self.follows_move && seen.commas > 1).then_some(seen.place));
                    return Ok(Passed { next, hole, after_move, before_next: seen });
                }
            }
        }
    }

    /// Where a comment stands that follows these separators.
    fn slot(self, seen: Separators) -> Slot {
        if !self.follows_move {
            Slot::Row
        } else if seen.commas + seen.tabs > 0 {
            Slot::Field
        } else {
            Slot::Margin
        }
    }
}

pub(super) fn lost_move(hole: Place) -> ReadError {
    ReadError::malformed(
        hole,
        "a move is missing: this field or row holds none, and the moves go on",
    )
}

/// Passes the white space of SGF and JSON, and returns the byte that follows.
pub(super) fn skip_white<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<u8>> {
    loop {
        match (cursor.symbol_at(0)?, cursor.byte_at(0)?) {
            ((Symbol::End, _), _) => return Ok(None),
            ((Symbol::Blank | Symbol::LineEnd, width), Some(byte)) if !b",;/".contains(&byte) => {
                cursor.advance(width);
            }
            (_, byte) => return Ok(byte),
        }
    }
}
