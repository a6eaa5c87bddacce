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

/// What a gap held, and what follows it.
pub(super) struct Passed {
    pub(super) next: Symbol,
    /// An empty row or field. That is a lost move only if another move comes, since spreadsheets pad
    /// their tables.
    pub(super) hole: Option<Place>,
    /// A separator that ends the last move's line, and one that starts the next move's.
    pub(super) open_edges: [Option<Place>; 2],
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
        let (mut hole, mut open_end, mut commas, mut has_tab) = (None, None, 0, false);
        let mut start = cursor.place();
        loop {
            let (next, width) = cursor.symbol_at(0)?;
            let separator = (commas > 0 || (has_tab && self.tabs)).then_some(start);
            open_end = open_end.or(separator.filter(|_| self.follows_move && next.ends_line()));
            match next {
                Symbol::Blank => {
                    commas += usize::from(matches!(cursor.byte_at(0)?, Some(b',' | b';')));
                    has_tab |= cursor.sees(b"\t")?;
                    cursor.advance(width);
                }
                Symbol::Comment => {
                    refuse_damage(cursor, !self.follows_move || commas > 0 || has_tab)?;
                    cursor.skip_comment()?;
                    // The commas stood before a comment, so the row is not empty.
                    (commas, has_tab) = (0, false);
                }
                Symbol::LineEnd if !self.one_line => {
                    hole = hole.or(separator.filter(|_| !self.follows_move));
                    cursor.advance(1);
                    (self.follows_move, commas, has_tab, start) = (false, 0, false, cursor.place());
                }
                _ => {
                    let hole = hole.or((self.follows_move && commas > 1).then_some(start));
                    let open_edges = [open_end, separator.filter(|_| !self.follows_move)];
                    return Ok(Passed { next, hole, open_edges });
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

/// A spreadsheet's error looks like a comment. Unless it starts a field or moves follow it, it must be
/// a plain one: `h8 #1` is a move and a remark.
fn refuse_damage<R: Read>(cursor: &mut Cursor<R>, starts_field: bool) -> Result<()> {
    const SEPARATORS: [char; 5] = [',', ';', '\t', ' ', '\x1A'];
    let length = cursor.line_length(0, LOOKAHEAD)?;
    let line = String::from_utf8_lossy(&cursor.buffer.unread()[..length]).into_owned();
    let (word, rest) = line.split_at(line.find(SEPARATORS).unwrap_or(line.len()));
    let name = word.trim_start_matches('#');
    let mut others = rest.split(SEPARATORS).filter(|it| !it.is_empty()).peekable();
    let is_alone = others.peek().is_none();
    let is_row = others.all(|it| it.starts_with('#') || it.contains(|c: char| c.is_ascii_digit()));
    let ends_field = rest.starts_with([',', ';']) || (rest.starts_with('\t') && word.len() > 2);

    let is_mark = |c: char| "/!?_¡¿".contains(c);
    let is_code = word.len() == name.len() + 1
        && name.chars().all(|c| c.is_uppercase() || c.is_ascii_digit() || is_mark(c));
    let is_word = name.chars().all(char::is_alphabetic);
    let is_damaged = match name.chars().count() {
        // A column too narrow for its numbers. Alone, it is a ruler.
        0 => ends_field && is_row && !is_alone,
        _ if !is_code => false,
        _ if name.contains(is_mark) && name.contains(char::is_alphabetic) => {
            is_row || (ends_field && !rest[1..].starts_with(' '))
        }
        ..4 if is_word => is_row && (starts_field || !is_alone),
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
