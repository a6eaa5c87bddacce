//! A game as a JSON list: `[[8,8],[7,9]]` or `["h8","i9"]`, and under gravity `[4,4,5]`.
//! Python's tuples and quotes do too.

use std::io::Read;

use super::entry::{Action, Entry, Numbers, Syntax};
use super::moves::PASSES;
use super::white_space::{skip_white, take};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

pub(super) struct Json {
    has_moves: bool,
}

impl Json {
    pub(super) fn open<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        take(cursor, b'[', "`[`, to start another game")?;
        Ok(Self { has_moves: false })
    }

    pub(super) fn next_action<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        if std::mem::replace(&mut self.has_moves, true) && skip_white(cursor)? != Some(b']') {
            take(cursor, b',', "`,` or `]` after a move")?;
        }
        let (next, line) = (skip_white(cursor)?, cursor.place().line);
        match next {
            Some(b']') => {
                cursor.advance(1);
                Ok(None)
            }
            Some(quote @ (b'"' | b'\'')) => {
                cursor.advance(1);
                let action = read_string(cursor, syntax)?;
                take(cursor, quote, "the closing quote").map(|()| Some(action))
            }
            Some(b'0'..=b'9') if syntax.columns.is_some() => {
                Ok(Some(Action::Move(Entry::column(cursor.number()?, line, syntax))))
            }
            _ => read_points(cursor, syntax).map(|entry| Some(Action::Move(entry))),
        }
    }
}

/// Reads what stands between quotes: a move such as `h8`, or a pass.
fn read_string<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Action> {
    let line = cursor.place().line;
    for pass in PASSES {
        if cursor.sees(pass.as_bytes())? {
            cursor.advance(pass.len());
            return Ok(Action::Pass { line });
        }
    }
    match cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        Some(letter) if syntax.numbers == 2 && cursor.symbol_at(1)?.0 == Symbol::Digit => {
            cursor.advance(1);
            Ok(Action::Move(Entry::lettered(letter, cursor.number()?, line, syntax)))
        }
        _ => Err(cursor.expected("a move such as `h8`")),
    }
}

/// Reads a point such as `[8,8]`, or for a stone that moves a list of two.
fn read_points<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Entry> {
    let line = cursor.place().line;
    let close = open(cursor, syntax)?;
    if !(syntax.may_move && matches!(skip_white(cursor)?, Some(b'[' | b'('))) {
        return Ok(Entry::of(None, point(cursor, syntax, close)?, line, syntax));
    }
    let from = open(cursor, syntax).and_then(|close| point(cursor, syntax, close))?;
    take(cursor, b',', "`,` and the point that the stone moves to")?;
    let to = open(cursor, syntax).and_then(|close| point(cursor, syntax, close))?;
    take(cursor, close, "the end of the move")?;
    Ok(Entry::of(Some(from), to, line, syntax))
}

/// Passes the bracket that starts a point, and returns the one that ends it.
fn open<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<u8> {
    let close = match skip_white(cursor)? {
        Some(b'[') => b']',
        Some(b'(') => b')',
        _ => return Err(cursor.expected(format_args!("a move as {}", shape(syntax)))),
    };
    cursor.advance(1);
    Ok(close)
}

fn point<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax, close: u8) -> Result<Numbers> {
    let mut numbers = Numbers::new();
    for index in 1..=syntax.numbers {
        let is_number = skip_white(cursor)?.is_some_and(|byte| byte.is_ascii_digit());
        numbers.push(syntax.counted_from_one(cursor.number()?));
        let end = if index == syntax.numbers { close } else { b',' };
        if !is_number || skip_white(cursor)? != Some(end) {
            return Err(cursor.expected(format_args!("a move as {}", shape(syntax))));
        }
        cursor.advance(1);
    }
    Ok(numbers)
}

fn shape(syntax: Syntax) -> String {
    format!(
        "`[{}]`",
        Syntax { must_move: false, columns: None, ..syntax }.words().replace(' ', ", ")
    )
}
