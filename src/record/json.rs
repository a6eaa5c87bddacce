//! Parses a game written as a JSON list: `[[8,8],[7,9]]`, `["h8","i9"]`, or under gravity
//! `[4,4,5]`. Python's tuples and single quotes are accepted too.

use std::io::Read;

use super::entry::{Action, Entry, Numbers, Syntax};
use super::moves::PASSES;
use super::whitespace::{expect_byte, skip_whitespace};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;
use crate::text::lookahead::Lookahead;

#[derive(Default)]
pub(super) struct Json {
    has_moves: bool,
    /// The number of currently open brackets, including the game's outer list.
    depth: usize,
    first_line: u64,
    /// Whether any move has started on a later line than the game's opening bracket.
    has_several_lines: bool,
}

impl Json {
    pub(super) fn open<R: Read>(cursor: &mut Cursor<R>) -> Result<Self> {
        expect_byte(cursor, b'[', "`[`, to start another game")?;
        Ok(Self { depth: 1, first_line: cursor.place().line, ..Self::default() })
    }

    pub(super) fn next_action<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        if std::mem::replace(&mut self.has_moves, true) && skip_whitespace(cursor)? != Some(b']') {
            expect_byte(cursor, b',', "`,` or `]` after a move")?;
        }
        let next = skip_whitespace(cursor)?;
        let line = cursor.place().line;
        self.has_several_lines |= line > self.first_line;
        match next {
            Some(b']') => self.close(cursor, b']', "`]`").map(|()| None),
            Some(quote @ (b'"' | b'\'')) => {
                cursor.advance(1);
                let action = read_string(cursor, syntax)?;
                expect_byte(cursor, quote, "the closing quote").map(|()| Some(action))
            }
            Some(b'0'..=b'9') if syntax.columns.is_some() => {
                Ok(Some(Action::Move(Entry::column(cursor.number()?, line, syntax))))
            }
            _ => self.read_points(cursor, syntax).map(|entry| Some(Action::Move(entry))),
        }
    }

    /// Skips the rest of a game after a parse error. The game's brackets may be unbalanced, so
    /// skipping also stops at a line that clearly starts another game.
    pub(super) fn skip_game<R: Read>(&self, cursor: &mut Cursor<R>) -> Result<()> {
        let mut depth = self.depth;
        while let Some(byte) = cursor.byte_at(0)? {
            let starts_line = byte == b'[' && cursor.place().column == 1;
            let starts_game =
                starts_line && (!self.has_several_lines || cursor.starts_with(b"[[")?);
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

    /// Reads a move that is written as one point, such as `[8,8]`. In morris, a move may also be a
    /// list of two points: where a stone comes from, and where it goes.
    fn read_points<R: Read>(&mut self, cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Entry> {
        let line = cursor.place().line;
        let end = self.open_point(cursor, syntax)?;
        if !(syntax.may_move && matches!(skip_whitespace(cursor)?, Some(b'[' | b'('))) {
            return Ok(Entry::from_numbers(
                None,
                self.read_numbers(cursor, syntax, end)?,
                line,
                syntax,
            ));
        }
        let from = self.read_point(cursor, syntax)?;
        expect_byte(cursor, b',', "`,` and the point that the stone moves to")?;
        let to = self.read_point(cursor, syntax)?;
        self.close(cursor, end, "the end of the move")?;
        Ok(Entry::from_numbers(Some(from), to, line, syntax))
    }

    fn read_point<R: Read>(&mut self, cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Numbers> {
        let end = self.open_point(cursor, syntax)?;
        self.read_numbers(cursor, syntax, end)
    }

    /// Consumes the `[` or `(` that opens a point, and returns the matching closing bracket.
    fn open_point<R: Read>(&mut self, cursor: &mut Cursor<R>, syntax: Syntax) -> Result<u8> {
        let end = match skip_whitespace(cursor)? {
            Some(b'[') => b']',
            Some(b'(') => b')',
            _ => return Err(cursor.expected(format_args!("a move as {}", point_form(syntax)))),
        };
        cursor.advance(1);
        self.depth += 1;
        Ok(end)
    }

    fn close<R: Read>(&mut self, cursor: &mut Cursor<R>, bracket: u8, what: &str) -> Result<()> {
        expect_byte(cursor, bracket, what).map(|()| self.depth -= 1)
    }

    /// Reads the comma-separated coordinates of a point, followed by the closing bracket `end`.
    fn read_numbers<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
        end: u8,
    ) -> Result<Numbers> {
        let mut numbers = Numbers::new();
        for index in 1..=syntax.numbers {
            let is_number = skip_whitespace(cursor)?.is_some_and(|byte| byte.is_ascii_digit());
            numbers.push(syntax.counted_from_one(cursor.number()?));
            let next = if index == syntax.numbers { end } else { b',' };
            if !is_number || skip_whitespace(cursor)? != Some(next) {
                return Err(cursor.expected(format_args!("a move as {}", point_form(syntax))));
            }
            cursor.advance(1);
        }
        self.depth -= 1;
        Ok(numbers)
    }
}

/// Reads the contents of a quoted string, which must be a move such as `h8`, or a pass.
fn read_string<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Action> {
    let line = cursor.place().line;
    for pass in PASSES {
        if Lookahead::new(cursor).skip_in_any_case(pass.as_bytes())? {
            cursor.advance(pass.len());
            return Ok(Action::Pass { line });
        }
    }
    match cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        Some(letter) if syntax.numbers == 2 && cursor.symbol_at(1)?.0 == Symbol::Digit => {
            cursor.advance(1);
            Ok(Action::Move(Entry::from_letter_and_height(letter, cursor.number()?, line, syntax)))
        }
        _ => Err(cursor.expected("a move such as `h8`")),
    }
}

/// Returns the form of a point in JSON, such as `[row, column]`, for error messages.
fn point_form(syntax: Syntax) -> String {
    let one_point = Syntax { must_move: false, columns: None, ..syntax };
    format!("`[{}]`", one_point.words().replace(' ', ", "))
}
