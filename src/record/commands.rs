//! What players type at the console, a line at a time.

use std::io::Read;

use super::entry::{Entry, Syntax};
use super::moves::{self, end_row};
use super::rows::Rows;
use super::rows::row::Row;
use crate::text::cursor::Symbol;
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
pub struct Commands<R>(Rows<R>);

impl<R: Read> Commands<R> {
    /// Reads from `source`, in any encoding that a board file may have.
    pub fn new(source: R) -> Self {
        Self(Rows::new(source))
    }

    /// The next line.
    ///
    /// # Errors
    ///
    /// Only if the source fails.
    pub fn read(&mut self, syntax: Syntax) -> Result<Command> {
        let rows = &mut self.0;
        rows.finish_line()?;
        if rows.cursor.peek()? == Symbol::End {
            return Ok(Command::End);
        }
        match rows.read().and_then(|()| parse(&mut rows.row, syntax)) {
            Err(error) if error.io_error().is_none() => {
                Ok(Command::Unreadable(error.cause().to_owned()))
            }
            result => result,
        }
    }
}

fn parse(row: &mut Row, syntax: Syntax) -> Result<Command> {
    if row.is_at_end() {
        return Ok(Command::Nothing);
    }
    let entries = if syntax.columns.is_some() && (row.is_at_digit() || row.rest().starts_with(b"["))
    {
        read_columns(row, syntax)?
    } else if row.is_at_digit() {
        vec![moves::read_numbers(row, syntax)?.0]
    } else if let Some(entry) = moves::read_letter_and_height(row, syntax)? {
        vec![entry]
    } else {
        return read_word(row);
    };
    end_row(row, syntax).map(|()| Command::Moves(entries))
}

fn read_word(row: &mut Row) -> Result<Command> {
    let command = match &row.rest().to_ascii_lowercase()[..] {
        b"undo" => Command::Undo,
        b"hint" => Command::Hint,
        b"help" | b"?" => Command::Help,
        b"quit" => Command::Quit,
        _ => return Err(row.expected("a move")),
    };
    row.advance(row.rest().len());
    if row.is_at_end() { Ok(command) } else { Err(row.expected("the end of the line")) }
}

/// Reads a line of columns: `4`, `4 4 5`, `4-4-5`, `445` or `[4,4,5]`.
fn read_columns(row: &mut Row, syntax: Syntax) -> Result<Vec<Entry>> {
    let is_list = row.skip(b"[");
    if !is_list && moves::is_word_of_columns(row, syntax) {
        return Ok(moves::read_word_of_columns(row, syntax).take(MAX_MOVES_A_LINE).collect());
    }
    let mut entries = vec![moves::read_column(row, syntax)?];
    while entries.len() < MAX_MOVES_A_LINE && (moves::skip_dash(row) || row.is_at_digit()) {
        entries.push(moves::read_column(row, syntax)?);
    }
    if is_list {
        row.skip(b"]");
    }
    Ok(entries)
}
