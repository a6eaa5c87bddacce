//! What players type at the console, a line at a time.

use std::io::Read;

use super::list::{end_line, read_move};
use super::tokens::{Entry, Syntax};
use super::{drops, notation};
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::{Decoded, decode};
use crate::text::error::Result;

/// No game at the console has more moves than this.
const MAX_MOVES_A_LINE: usize = 2500;

/// One line from a player.
#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// A move, as `row column` or as many numbers as the game has. Under gravity, one column or several.
    Moves(Vec<Entry>),
    /// `undo`
    Undo,
    /// `hint`
    Hint,
    /// `help` or `?`
    Help,
    /// `quit`
    Quit,
    /// The end of the input.
    End,
    /// An empty line.
    Nothing,
    /// Anything else, with what is wrong with it.
    Unreadable(String),
}

/// Reads commands, and never past the end of the line that it is asked for.
pub struct Commands<R>(Cursor<Decoded<R>>);

impl<R: Read> Commands<R> {
    /// Reads from `source`, in any encoding that a board file may have.
    pub fn new(source: R) -> Self {
        Self(Cursor::new(decode(source)))
    }

    /// The next line.
    ///
    /// # Errors
    ///
    /// Only if the source fails.
    pub fn read(&mut self, syntax: Syntax) -> Result<Command> {
        self.0.finish_crlf()?;
        let command = match self.parse(syntax) {
            Err(error) if error.io_error().is_none() => {
                Command::Unreadable(error.cause().to_owned())
            }
            result => result?,
        };
        self.0.skip_to_line_end()?;
        if self.0.peek()? == Symbol::Comment {
            self.0.skip_comment()?;
        }
        if self.0.peek()? == Symbol::LineEnd {
            self.0.advance(1);
        }
        Ok(command)
    }

    fn parse(&mut self, syntax: Syntax) -> Result<Command> {
        let cursor = &mut self.0;
        match cursor.skip_blanks()? {
            Symbol::End => return Ok(Command::End),
            Symbol::LineEnd | Symbol::Comment => return Ok(Command::Nothing),
            next if syntax.columns.is_some() && (next == Symbol::Digit || cursor.sees(b"[")?) => {
                return read_columns(cursor, syntax).map(Command::Moves);
            }
            Symbol::Digit => {
                let (entry, _) = read_move(cursor, syntax)?;
                return end_line(cursor, syntax).map(|()| Command::Moves(vec![entry]));
            }
            _ => {}
        }
        if let Some(entry) = notation::read_move(cursor, syntax)? {
            return end_line(cursor, syntax).map(|()| Command::Moves(vec![entry]));
        }
        let word = cursor.word()?.to_ascii_lowercase();
        let command = match &word[..] {
            b"undo" => Command::Undo,
            b"hint" => Command::Hint,
            b"help" | b"?" => Command::Help,
            b"quit" => Command::Quit,
            _ => return Err(cursor.expected("a move")),
        };
        cursor.advance(word.len());
        if cursor.skip_blanks()?.ends_line() {
            Ok(command)
        } else {
            Err(cursor.expected("the end of the line"))
        }
    }
}

/// Reads a line of columns: `4`, `4 4 5`, `4-4-5`, `445` or `[4,4,5]`.
fn read_columns<R: Read>(cursor: &mut Cursor<R>, syntax: Syntax) -> Result<Vec<Entry>> {
    let is_list = cursor.skip_while(1, |byte| byte == b'[')? > 0;
    let (is_word, mut entries) = (!is_list && drops::is_word(cursor, syntax)?, Vec::new());
    while entries.len() < MAX_MOVES_A_LINE {
        let entry = if is_word {
            drops::read_digit(cursor, syntax)?
        } else if entries.is_empty()
            || drops::skip_dash(cursor)?
            || cursor.skip_blanks()? == Symbol::Digit
        {
            Some(drops::read_number(cursor, syntax)?)
        } else {
            None
        };
        let Some(entry) = entry else { break };
        entries.push(entry);
    }
    cursor.skip_while(is_list.into(), |byte| byte == b']')?;
    end_line(cursor, syntax).map(|()| entries)
}
