//! A game as plain text: numbers, columns or Gomoku notation, perhaps with move numbers among them.

use std::io::Read;

use super::columns::Columns;
use super::damage::LOOKAHEAD;
use super::gap::{Gap, Separators};
use super::numbering::{LINES_ADVICE, Numbering};
use super::tokens::{Entry, Syntax};
use super::{drops, list, notation};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::error::Result;

const AFTER_RESULT: &str = "the end of the game, after its result";
const AFTER_WORD: &str = "the end of the game, since one word holds all of its columns";
const GRAVITY_ADVICE: &str = "if the digits are columns, as in Connect Four, add `--rule gravity`";

pub(super) struct Text {
    gap: Gap,
    columns: Columns,
    numbering: Numbering,
    /// Whether the moves are in Gomoku notation. The first one decides.
    has_letters: Option<bool>,
    /// Whether the moves are one word of columns, such as `4453`.
    is_one_word: bool,
    /// Whether dashes have parted all columns so far, as in `4-4-5-3`.
    has_dashes: bool,
    first_line: u64,
    last_line: u64,
    moves_on_first_line: usize,
}

impl Text {
    pub(super) fn open<R: Read>(
        cursor: &mut Cursor<R>,
        before: Separators,
        one_line: bool,
    ) -> Result<Self> {
        let (length, line) = (cursor.line_length(0, LOOKAHEAD)?, cursor.place().line);
        let tabs = cursor.buffer.unread()[..length]
            .windows(2)
            .any(|pair| pair[0] == b'\t' && pair[1].is_ascii_alphanumeric());
        Ok(Self {
            gap: Gap { one_line, tabs, ..Gap::default() },
            columns: Columns::new(before),
            numbering: Numbering::default(),
            has_letters: None,
            is_one_word: false,
            has_dashes: false,
            first_line: line,
            last_line: line,
            moves_on_first_line: 0,
        })
    }

    pub(super) fn may_be_several_games(&self) -> bool {
        self.moves_on_first_line > 1 && self.last_line > self.first_line && !self.numbering.is_on()
    }

    pub(super) fn next_move<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
    ) -> Result<Option<Entry>> {
        if self.is_one_word {
            return self.next_in_word(cursor, syntax);
        }
        let mut next = self.skip_gap(cursor)?;
        if next.ends_line() || self.numbering.skip_result(cursor)? {
            return self.end(cursor, AFTER_RESULT);
        }
        if self.numbering.read(cursor)? {
            next = self.skip_gap(cursor)?;
            if self.has_letters.is_some() && self.numbering.skip_result(cursor)? {
                return self.end(cursor, AFTER_RESULT);
            }
        }
        let may_have_letters = syntax.numbers == 2 && !syntax.must_move;
        let is_first = self.has_letters.is_none();
        if is_first && !self.numbering.is_on() && drops::is_word(cursor, syntax)? {
            (self.is_one_word, self.gap.follows_move) = (true, true);
            return self.next_in_word(cursor, syntax);
        }
        let entry = if *self.has_letters.get_or_insert(may_have_letters && next != Symbol::Digit) {
            notation::read_move(cursor, syntax)?.ok_or_else(|| {
                cursor.expected(match is_first {
                    true if syntax.columns.is_some() => "a column such as `4`, or a JSON list",
                    true => {
                        "a move such as `8 8` or `h8`, SGF, a JSON list or a `Piskvorky` header"
                    }
                    false => "a move such as `h8`",
                })
            })?
        } else if syntax.columns.is_some() {
            let entry = drops::read_number(cursor, syntax)?;
            // Unless the first move has a dash after it, a dash may be part of a score, such as `1-0`.
            if is_first || self.has_dashes {
                self.has_dashes = drops::skip_dash(cursor)?;
            }
            entry
        } else {
            let may_be_columns = is_first && is_long_number(cursor)?;
            let (entry, is_word) = list::read_move(cursor, syntax)
                .map_err(|it| if may_be_columns { it.with_advice(GRAVITY_ADVICE) } else { it })?;
            // In `8,8,120` and `8 8 9 9`, nothing shows that the rest is a move.
            if list::runs_on(cursor)? || !is_word && !self.numbering.is_on() {
                list::end_line(cursor, syntax)?;
            }
            if !is_word && cursor.peek()? == Symbol::Comment {
                cursor.skip_comment()?;
            }
            entry
        };
        self.columns.count_move();

        (self.gap.follows_move, self.last_line) = (true, entry.line);
        self.moves_on_first_line += usize::from(entry.line == self.first_line);
        Ok(Some(entry))
    }

    fn next_in_word<R: Read>(
        &mut self,
        cursor: &mut Cursor<R>,
        syntax: Syntax,
    ) -> Result<Option<Entry>> {
        match drops::read_digit(cursor, syntax)? {
            None => self.end(cursor, AFTER_WORD),
            entry => Ok(entry),
        }
    }

    /// Fails, saying what was `expected`, unless the game ends here.
    fn end<R: Read>(&mut self, cursor: &mut Cursor<R>, expected: &str) -> Result<Option<Entry>> {
        if self.gap.skip_to_move(cursor)?.next.ends_line() {
            return Ok(None);
        }
        let error = cursor.expected(expected);
        Err(if cursor.place().line > self.last_line {
            error.with_advice(LINES_ADVICE)
        } else {
            error
        })
    }

    fn skip_gap<R: Read>(&mut self, cursor: &mut Cursor<R>) -> Result<Symbol> {
        loop {
            let gap = self.gap.skip_to_move(cursor)?;
            // Numbers show a missing move by themselves.
            if self.gap.follows_move && !self.numbering.is_on() {
                self.columns.pass(&gap)?;
            }
            // As in `h8_i9`.
            if self.has_letters == Some(false)
                || cursor.skip_while(usize::MAX, |it| it == b'_')? == 0
            {
                return Ok(gap.next);
            }
        }
    }
}

/// Whether the word at the cursor is a number of three digits or more.
fn is_long_number<R: Read>(cursor: &mut Cursor<R>) -> Result<bool> {
    let word = cursor.word()?;
    Ok(word.len() >= 3 && word.iter().all(u8::is_ascii_digit))
}
