//! What may stand between two moves: blanks, line ends and comments, but no trace of a lost move.

use std::io::Read;

use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// How much of a line is looked at, to tell what it is.
pub(super) const LOOKAHEAD: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// A move stands before it on its line.
    pub(super) follows_move: bool,
    /// The game ends with its line.
    pub(super) one_line: bool,
    /// Tabs part the fields, as commas and semicolons do.
    pub(super) tabs: bool,
}

impl Gap {
    /// As [`Self::skip`], where anything but the end of the game is a move.
    pub(super) fn skip_to_move<R: Read>(self, cursor: &mut Cursor<R>) -> Result<Symbol> {
        match self.skip(cursor)? {
            (next, Some(hole)) if !next.ends_line() => Err(lost_move(hole)),
            (next, _) => Ok(next),
        }
    }

    /// Returns what follows, and the place of any empty row or field. That is a lost move only if
    /// another move comes, since spreadsheets pad their tables.
    pub(super) fn skip<R: Read>(
        mut self,
        cursor: &mut Cursor<R>,
    ) -> Result<(Symbol, Option<Place>)> {
        let (mut hole, mut commas, mut has_tab) = (None, 0, false);
        let mut start = cursor.place();
        loop {
            match cursor.symbol_at(0)? {
                (Symbol::Blank, width) => {
                    commas += usize::from(matches!(cursor.byte_at(0)?, Some(b',' | b';')));
                    has_tab |= self.tabs && cursor.sees(b"\t")?;
                    cursor.advance(width);
                }
                (Symbol::Comment, _) => {
                    refuse_damage(cursor, !self.follows_move || commas > 0)?;
                    cursor.skip_comment()?;
                    // The commas stood before a comment, so the row is not empty.
                    (commas, has_tab) = (0, false);
                }
                (Symbol::LineEnd, _) if !self.one_line => {
                    let is_empty_row = !self.follows_move && (commas > 0 || has_tab);
                    hole = hole.or(is_empty_row.then_some(start));
                    cursor.advance(1);
                    (self.follows_move, commas, has_tab, start) = (false, 0, false, cursor.place());
                }
                (next, _) => {
                    let is_empty_field = self.follows_move && commas > 1;
                    return Ok((next, hole.or(is_empty_field.then_some(start))));
                }
            }
        }
    }
}

pub(super) fn lost_move(hole: Place) -> ReadError {
    ReadError::malformed(hole, "a move is missing: the field or row is empty, and the moves go on")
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

/// A spreadsheet's error looks like a comment. Unless it starts a field, it must be a plain one:
/// `h8 #1` is a move and a remark.
fn refuse_damage<R: Read>(cursor: &mut Cursor<R>, starts_field: bool) -> Result<()> {
    let length = cursor.line_length(0, LOOKAHEAD)?;
    let line = String::from_utf8_lossy(&cursor.buffer.unread()[..length]).into_owned();
    let (word, rest) =
        line.split_at(line.find([',', ';', ' ', '\t', '\x1A']).unwrap_or(line.len()));
    let name = word.trim_start_matches('#');
    let mut others =
        rest.split([',', ';', ' ', '\t', '\x1A']).filter(|it| !it.is_empty()).peekable();
    let is_alone = others.peek().is_none();
    let is_row = others.all(|it| it.starts_with('#') || it.contains(|c: char| c.is_ascii_digit()));
    let is_field = rest.starts_with([',', ';', '\t']) && !rest[1..].starts_with(' ');

    let is_mark = |c: char| "/!?_¡¿".contains(c);
    let is_code = word.len() == name.len() + 1
        && name.chars().all(|c| c.is_uppercase() || c.is_ascii_digit() || is_mark(c));
    let is_word = name.chars().all(char::is_alphabetic);
    let is_damaged = match name.chars().count() {
        // A column too narrow for its numbers. Alone, it is a ruler.
        0 => rest.starts_with([',', ';']) && is_row && !is_alone,
        _ if !is_code => false,
        _ if name.contains(is_mark) && name.contains(char::is_alphabetic) => is_row || is_field,
        ..4 if is_word => starts_field && (is_row || is_field),
        // With more on the line, as in `#8,8`, it is a move that was struck out.
        _ => starts_field && is_alone && !is_word,
    };
    match is_damaged {
        true => Err(cursor
            .error(format_args!("found the spreadsheet error {}", quote(word.as_bytes())))
            .with_advice("if it is a comment, write a space after the `#`")),
        false => Ok(()),
    }
}
