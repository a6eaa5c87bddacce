//! A game as a JSON list: `[[8,8],[7,9]]` or `["h8","i9"]`, and under gravity `[4,4,5]`.
//! Python's tuples and quotes do too.

use std::io::Read;

use super::entry::{Action, Entry, Numbers, Syntax};
use super::moves::PASSES;
use super::white_space::{skip_white, take};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

#[derive(Default)]
pub(super) struct Json {
    has_moves: bool,
    /// How many brackets are open.
    depth: usize,
    first_line: u64,
    /// Whether a move has started below the line that the game starts on.
    has_several_lines: bool,
}

impl Json {
    pub(super) fn open<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        take(cursor, b'[', "`[`, to start another game")?;
        Ok(Self { depth: 1, first_line: cursor.place().line, ..Self::default() })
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
        self.has_several_lines |= line > self.first_line;
        match next {
            Some(b']') => self.close(cursor, b']', "`]`").map(|()| None),
            Some(quote @ (b'"' | b'\'')) => {
                cursor.advance(1);
                let action = read_string(cursor, syntax)?;
                take(cursor, quote, "the closing quote").map(|()| Some(action))
            }
            Some(b'0'..=b'9') if syntax.columns.is_some() => {
                Ok(Some(Action::Move(Entry::column(cursor.number()?, line, syntax))))
            }
            _ => self.read_points(cursor, syntax).map(|entry| Some(Action::Move(entry))),
        }
    }

    /// Skips what is left of a game that could not be read. Its brackets may not match, so this also stops
    /// at a line that plainly starts another.
    pub(super) fn skip_game<R: Read>(&self, cursor: &mut Cursor<R>) -> Result<()> {
        let mut depth = self.depth;
        while let Some(byte) = cursor.byte_at(0)? {
            let starts_line = byte == b'[' && cursor.place().column == 1;
            let starts_game = starts_line && (!self.has_several_lines || cursor.sees(b"[[")?);
            match byte {
                b'[' if depth == 0 || starts_game => break,
                b'[' | b'(' => depth += 1,
                b']' | b')' => depth = depth.saturating_sub(1),
                _ => {}
            }
            cursor.advance(1);
        }
        Ok(())
    }

    /// Reads a point such as `[8,8]`, or for a stone that moves a list of two.
    fn read_points<R: Read>(&mut self, cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Entry> {
        let line = cursor.place().line;
        let end = self.open_point(cursor, syntax)?;
        if !(syntax.may_move && matches!(skip_white(cursor)?, Some(b'[' | b'('))) {
            return Ok(Entry::of(None, self.read_numbers(cursor, syntax, end)?, line, syntax));
        }
        let from = self
            .open_point(cursor, syntax)
            .and_then(|end| self.read_numbers(cursor, syntax, end))?;
        take(cursor, b',', "`,` and the point that the stone moves to")?;
        let to = self
            .open_point(cursor, syntax)
            .and_then(|end| self.read_numbers(cursor, syntax, end))?;
        self.close(cursor, end, "the end of the move")?;
        Ok(Entry::of(Some(from), to, line, syntax))
    }

    /// Skips the bracket that starts a point, and returns the one that ends it.
    fn open_point<R: Read>(&mut self, cursor: &mut Cursor<R>, syntax: Syntax) -> Result<u8> {
        let end = match skip_white(cursor)? {
            Some(b'[') => b']',
            Some(b'(') => b')',
            _ => return Err(cursor.expected(format_args!("a move as {}", shape(syntax)))),
        };
        cursor.advance(1);
        self.depth += 1;
        Ok(end)
    }

    fn close<R: Read>(&mut self, cursor: &mut Cursor<R>, bracket: u8, what: &str) -> Result<()> {
        take(cursor, bracket, what).map(|()| self.depth -= 1)
    }

    /// Reads the numbers of a point, and the bracket at their `end`.
    fn read_numbers<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
        end: u8,
    ) -> Result<Numbers> {
        let mut numbers = Numbers::new();
        for index in 1..=syntax.numbers {
            let is_number = skip_white(cursor)?.is_some_and(|byte| byte.is_ascii_digit());
            numbers.push(syntax.counted_from_one(cursor.number()?));
            let next = if index == syntax.numbers { end } else { b',' };
            if !is_number || skip_white(cursor)? != Some(next) {
                return Err(cursor.expected(format_args!("a move as {}", shape(syntax))));
            }
            cursor.advance(1);
        }
        self.depth -= 1;
        Ok(numbers)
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

fn shape(syntax: Syntax) -> String {
    format!(
        "`[{}]`",
        Syntax { must_move: false, columns: None, ..syntax }.words().replace(' ', ", ")
    )
}
