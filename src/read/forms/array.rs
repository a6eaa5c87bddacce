//! Arrays: nested lists, rows as strings, flat lists, and an object's `board`.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use super::lexer::{Lexer, Token};
use super::lines::{is_bar, is_prose, is_rule, keep_seen};
use super::row::{
    CROPPED, MAX_CELL_BYTES, MAX_CELLS, Next, Row, Split, board_too_big, cell_too_long,
};
use super::seek::{Ahead, seek_value};
use super::split::Splitter;
use crate::read::marks::{Legend, Mark};
use crate::read::notes::Notes;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

const MAX_DEPTH: usize = 32;

/// Something that has been opened, and not yet closed.
struct Open {
    place: Place,
    closer: u8,
    kind: Kind,
    /// A value has come since the opening or the last comma.
    filled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A list that is still empty.
    List,
    /// A list of cells, which are all bare words that are no numbers, as Java prints them, or not.
    Cells { bare: bool },
    /// A list of rows as strings: how many so far.
    Strings(usize),
    /// A list of lists or objects.
    Nested,
    /// Only its first argument counts.
    Call,
    /// Only the value of `board` counts.
    Object { key_is_board: bool, in_board: bool, had_board: bool },
    /// Nothing in it counts.
    Ignored,
}

#[derive(Default)]
pub(super) struct Array {
    lexer: Lexer,
    stack: Vec<Open>,
    /// The lines of the last string that have not been given out.
    lines: VecDeque<(Place, Range<usize>)>,
    /// A break is due after them.
    closing: bool,
    /// Words stand before the outermost bracket, and `board` is not among them.
    has_other_name: bool,
}

impl Array {
    pub(super) fn next<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        legend: &Legend,
        notes: &mut Notes,
        row: &mut Row,
    ) -> Result<Next> {
        loop {
            row.has_other_name = self.has_other_name;
            if let Some((place, line)) = self.lines.pop_front() {
                split_string(&self.lexer.text[line], Splitter { row, place, legend });
                row.enclosed = true;
                return Ok(Next::Row);
            }
            if std::mem::take(&mut self.closing) {
                return Ok(Next::Break);
            }
            if self.stack.is_empty() {
                match seek_value(cursor, legend, notes)? {
                    Ahead::Value { has_other_name } => self.has_other_name = has_other_name,
                    Ahead::Break => return Ok(Next::Break),
                    Ahead::End => return Ok(Next::End),
                }
            }
            let (place, token) = self.lexer.next(cursor)?;
            if self.take(token, Splitter { row, place, legend })? {
                return Ok(Next::Row);
            }
        }
    }

    /// Whether `token` completes a row.
    fn take(&mut self, token: Token, mut cells: Splitter<'_>) -> Result<bool> {
        let place = cells.place;
        match token {
            Token::End => {
                let place = self.stack.last().map_or(place, |open| open.place);
                Err(ReadError::malformed(
                    place,
                    "this bracket is not closed: the input is cut short",
                ))
            }
            Token::Brace => {
                let kind = Kind::Object { key_is_board: false, in_board: false, had_board: false };
                self.open(place, b'}', kind)
            }
            Token::Open(closer) => self.open(place, closer, Kind::List),
            Token::Call => self.open(place, b')', Kind::Call),
            Token::Close(closer) => self.close(closer, cells),
            Token::Word | Token::Quoted => self.scalar(token == Token::Quoted, cells),
            Token::Comma | Token::Colon => {
                let Some(open) = self.stack.last_mut() else { return Ok(false) };
                let filled = std::mem::take(&mut open.filled);
                match (&mut open.kind, token == Token::Colon) {
                    (Kind::Object { key_is_board, in_board, had_board }, colon) => {
                        *in_board = colon && *key_is_board;
                        *had_board |= *in_board;
                    }
                    (Kind::Ignored, _) => {}
                    (Kind::Call, _) => open.kind = Kind::Ignored,
                    (_, false) if filled => {}
                    (Kind::List | Kind::Cells { bare: true }, false) => {
                        open.kind = Kind::Cells { bare: true };
                        push_cell(&mut cells, "")?;
                    }
                    _ => return Err(ReadError::malformed(place, "expected a cell or a row")),
                }
                Ok(false)
            }
        }
    }

    /// The innermost list or object: calls only wrap a value.
    fn holder(&mut self) -> Option<&mut Open> {
        self.stack.iter_mut().rfind(|open| open.kind != Kind::Call)
    }

    fn open(&mut self, place: Place, closer: u8, mut kind: Kind) -> Result<bool> {
        if self.stack.len() == MAX_DEPTH {
            let cause = format!("brackets are nested more than {MAX_DEPTH} deep");
            return Err(ReadError::malformed(place, cause));
        }
        if let Some(holder) = self.holder() {
            match holder.kind {
                Kind::Ignored | Kind::Object { in_board: false, .. } => kind = Kind::Ignored,
                _ if kind == Kind::Call => {}
                Kind::List | Kind::Nested => (holder.kind, holder.filled) = (Kind::Nested, true),
                Kind::Object { .. } => {}
                _ => return Err(ReadError::malformed(place, "expected a cell, found a bracket")),
            }
        }
        self.stack.push(Open { place, closer, kind, filled: false });
        Ok(false)
    }

    fn close(&mut self, closer: u8, mut cells: Splitter<'_>) -> Result<bool> {
        let Some(open) = self.stack.pop_if(|open| open.closer == closer) else {
            let cause = format!("{} closes nothing that is open", quote(&[closer]));
            return Err(ReadError::malformed(cells.place, cause));
        };
        let holder = self.holder().map(|holder| holder.kind);
        match open.kind {
            Kind::Call | Kind::Ignored => {}
            Kind::List => return Err(ReadError::malformed(open.place, "the list is empty")),
            Kind::Object { had_board: false, .. } => {
                let cause = "the object has no `board` (from pandas, write `orient=\"values\"`)";
                return Err(ReadError::malformed(open.place, cause));
            }
            Kind::Cells { bare } => {
                if bare && !open.filled {
                    push_cell(&mut cells, "")?;
                }
                (cells.row.split, cells.row.enclosed) =
                    (Split::Items, holder == Some(Kind::Nested));
                self.closing = matches!(holder, Some(Kind::Object { .. }));
                return Ok(true);
            }
            // In `[["XO."], ["..."], ["..."]]`, each list is a row.
            Kind::Strings(1) if holder == Some(Kind::Nested) => {}
            Kind::Strings(_) | Kind::Nested | Kind::Object { .. } => self.closing = true,
        }
        Ok(false)
    }

    fn scalar(&mut self, quoted: bool, mut cells: Splitter<'_>) -> Result<bool> {
        let (text, place, legend) = (&self.lexer.text, cells.place, cells.legend);
        let mark = legend.mark(text);
        let is_row = || match mark {
            _ if text.chars().nth(1).is_none() => false,
            // A word such as `true` is one mark.
            Mark::Unknown => text.contains(['\n', '/']) || !is_prose(text, legend),
            Mark::Number(_) => quoted && legend.spells(text),
            _ => false,
        };
        let Some(holder) = self.stack.iter_mut().rfind(|open| open.kind != Kind::Call) else {
            self.closing = text.contains(['\n', '/']);
            return self.queue_lines(place, legend);
        };
        holder.filled = true;
        match &mut holder.kind {
            Kind::Ignored => {}
            Kind::Object { in_board: false, key_is_board, .. } => *key_is_board = text == "board",
            Kind::Object { .. } if !quoted => {
                return Err(ReadError::malformed(
                    place,
                    format!("expected a board, found {}", quote(text.as_bytes())),
                ));
            }
            Kind::Object { .. } => {
                self.closing = true;
                return self.queue_lines(place, legend);
            }
            Kind::Nested | Kind::Cells { .. } if text == "..." => {
                return Err(ReadError::malformed(place, CROPPED));
            }
            Kind::Nested => {
                return Err(ReadError::malformed(place, "expected a row, found a cell"));
            }
            kind @ (Kind::List | Kind::Strings(_)) if *kind != Kind::List || is_row() => {
                let rows = if let Kind::Strings(rows) = *kind { rows } else { 0 };
                *kind = Kind::Strings(rows + 1);
                self.closing = !is_plain_row(text) && text.trim_end().contains(['\n', '/']);
                return self.queue_lines(place, legend);
            }
            kind => {
                let is_bare = !quoted && mark.is_letter();
                *kind = Kind::Cells { bare: is_bare && *kind != Kind::Cells { bare: false } };
                push_cell(&mut cells, text.trim())?;
            }
        }
        Ok(false)
    }

    /// The last string is one row, or several.
    fn queue_lines(&mut self, place: Place, legend: &Legend) -> Result<bool> {
        if is_plain_row(&self.lexer.text) {
            self.lines.push_back((place, 0..self.lexer.text.len()));
            return Ok(false);
        }
        keep_seen(&mut self.lexer.text);
        let text = &self.lexer.text;
        let has_bars = text.contains(is_bar);
        let is_row = |line: &&str| {
            !line.is_empty() && !is_rule(line, legend) && (!has_bars || line.contains(is_bar))
        };
        let rows = text.split(['\n', '\r', '/']).filter(is_row);
        let start = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
        self.lines.extend(rows.map(|line| (place, start(line)..start(line) + line.len())));
        if self.lines.is_empty() && !is_rule(text, legend) {
            return Err(ReadError::malformed(place, "expected a row, found an empty string"));
        }
        Ok(false)
    }
}

/// Most strings are one row of the commonest marks, and need no closer look.
fn is_plain_row(text: &str) -> bool {
    !text.is_empty()
        && text.bytes().all(|byte| matches!(byte, b'X' | b'O' | b'x' | b'o' | b'.' | b' '))
}

fn push_cell(cells: &mut Splitter<'_>, text: &str) -> Result<()> {
    if text.len() > MAX_CELL_BYTES {
        return Err(cell_too_long(cells.place));
    }
    if cells.row.len() == MAX_CELLS {
        return Err(board_too_big(cells.place));
    }
    cells.push((cells.place.column, text));
    Ok(())
}

/// Quotes show where a row ends, so a space in one may be a cell.
fn split_string(line: &str, mut cells: Splitter<'_>) {
    let piece = (cells.place.column + 1, line);
    if !is_plain_row(line) && line.contains(is_bar) {
        cells.bars(piece);
    } else {
        let is_loose = line.bytes().any(|byte| byte == b' ');
        cells.characters(piece, if is_loose { Split::Loose } else { Split::Letters });
    }
}
