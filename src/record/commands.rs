//! Parses the moves and commands that players type at the console, one line at a time.

use std::io::Read;

use super::entry::{Entry, Syntax};
use super::moves::{self, end_row};
use super::rows::Rows;
use super::rows::row::Row;
use crate::text::cursor::Symbol;
use crate::text::error::Result;

/// The maximum number of moves accepted on one line. A console game has at most 2,500 cells, so no
/// more can be played.
const MAX_MOVES_PER_LINE: usize = 2500;

/// The meaning of one line that a player typed at the console.
#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    /// A move, such as `row column` or `h8`. Under gravity, a line may hold several moves, each
    /// given as a column.
    Moves(Vec<Entry>),
    /// The player typed `undo`.
    Undo,
    /// The player typed `hint`.
    Hint,
    /// The player typed `help` or `?`.
    Help,
    /// The player typed `quit`.
    Quit,
    /// The input has ended.
    End,
    /// The line was empty.
    Nothing,
    /// The line is neither a move nor a command. The string explains what is wrong with it.
    Unreadable(String),
}

/// A reader of console commands, which never waits for input beyond the end of the current line.
pub struct Commands<R>(Rows<R>);

impl<R: Read> Commands<R> {
    /// Creates a command reader for `source`, which may use any encoding that a board file may use.
    pub fn new(source: R) -> Self {
        Self(Rows::new(source))
    }

    /// Reads and parses the next line. `syntax` says how the game's next move is written.
    ///
    /// # Errors
    ///
    /// Fails only on an I/O error. An invalid line is returned as [`Command::Unreadable`].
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
    let entries = if syntax.columns.is_some()
        && (row.is_at_digit() || row.rest_of_word().starts_with(b"["))
    {
        read_columns(row, syntax)?
    } else if row.is_at_digit() {
        vec![moves::read_numbers(row, syntax)?.0]
    } else if let Some(entry) = moves::read_gomoku_notation(row, syntax)? {
        vec![entry]
    } else {
        return read_word(row);
    };
    end_row(row, syntax).map(|()| Command::Moves(entries))
}

fn read_word(row: &mut Row) -> Result<Command> {
    let command = match &row.rest_of_word().to_ascii_lowercase()[..] {
        b"undo" => Command::Undo,
        b"hint" => Command::Hint,
        b"help" | b"?" => Command::Help,
        b"quit" => Command::Quit,
        _ => return Err(row.expected("a move")),
    };
    row.advance(row.rest_of_word().len());
    if row.is_at_end() { Ok(command) } else { Err(row.expected("the end of the line")) }
}

/// Reads a line of moves under gravity, each given as a column: `4`, `4 4 5`, `4-4-5`, `445` or
/// `[4,4,5]`.
fn read_columns(row: &mut Row, syntax: Syntax) -> Result<Vec<Entry>> {
    let is_list = row.skip(b"[");
    if !is_list && moves::is_word_of_columns(row, syntax) {
        return Ok(moves::read_word_of_columns(row, syntax).take(MAX_MOVES_PER_LINE).collect());
    }
    let mut entries = vec![moves::read_column(row, syntax)?];
    while entries.len() < MAX_MOVES_PER_LINE && (moves::skip_dash(row) || row.is_at_digit()) {
        entries.push(moves::read_column(row, syntax)?);
    }
    if is_list {
        row.skip(b"]");
    }
    Ok(entries)
}
