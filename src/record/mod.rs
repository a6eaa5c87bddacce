//! Games written down move by move. `docs/games.md` describes the forms.
//!
//! A record yields a header and moves. Whether they are legal is the referee's business. Whatever
//! may have been a move is read or refused: one that is lost hands all later ones to the other side.

mod columns;
mod commands;
mod damage;
mod gap;
mod json;
mod list;
mod notation;
mod numbering;
mod psq;
mod rule;
mod sgf;
mod text;
mod tokens;

use std::io::Read;

pub use commands::{Command, Commands};
pub use rule::Rule;
pub use tokens::{Entry, Syntax};

use crate::grid::sides::Sides;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::{Decoded, decode};
use crate::text::error::{Place, Result};

/// What the user says of the records.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The board, unless a record gives its own.
    pub sides: Sides,
    /// The rule, whatever a record says.
    pub rule: Option<Rule>,
    /// Each line is a game.
    pub lines: bool,
    /// Rows and columns count from 0, where the form does not settle that.
    pub from_zero: bool,
}

/// What a record says besides its moves.
pub(crate) struct Header {
    pub(crate) start: Place,
    pub(crate) sides: Sides,
    pub(crate) rule: Rule,
    pub(crate) white_starts: bool,
}

/// Reads the records of one file, which are all of one form.
pub(crate) struct Records<R> {
    cursor: Cursor<Decoded<R>>,
    reading: Reading,
    record: Option<Record>,
}

enum Record {
    Text(text::Text),
    Json(json::Json),
    Psq(psq::Psq),
    Sgf(sgf::Sgf),
}

#[derive(Clone, Copy)]
enum Form {
    Text,
    Json,
    Psq,
    Sgf,
}

impl<R: Read> Records<R> {
    pub(crate) fn new(source: R, reading: Reading) -> Self {
        Self { cursor: Cursor::new(decode(source)), reading, record: None }
    }

    pub(crate) fn place(&self) -> Place {
        self.cursor.place()
    }

    /// Starts the next record, once the last has no move left. An empty file holds an empty one.
    pub(crate) fn next_header(&mut self) -> Result<Option<Header>> {
        let (cursor, reading) = (&mut self.cursor, self.reading);
        let gap = gap::Gap::default().skip_to_move(cursor)?;
        if gap.next == Symbol::End && self.record.is_some() {
            return Ok(None);
        }
        let form = match self.record {
            None => detect(cursor)?,
            Some(Record::Text(_)) => Form::Text,
            Some(Record::Json(_)) => Form::Json,
            Some(Record::Psq(_)) => Form::Psq,
            Some(Record::Sgf(_)) => Form::Sgf,
        };
        let (start, rule) = (cursor.place(), reading.rule.unwrap_or(Rule::Freestyle));
        let mut header = Header { start, sides: reading.sides, rule, white_starts: false };
        let takes_own_rule = reading.rule.is_none();
        self.record = Some(match form {
            Form::Text => Record::Text(text::Text::open(cursor, gap.before_next, reading.lines)?),
            Form::Json => Record::Json(json::Json::open(cursor)?),
            Form::Psq => Record::Psq(psq::Psq::read(cursor, &mut header, takes_own_rule)?),
            Form::Sgf => Record::Sgf(sgf::Sgf::open(cursor, &mut header, takes_own_rule)?),
        });
        Ok(Some(header))
    }

    pub(crate) fn next_move(&mut self, syntax: Syntax) -> Result<Option<Entry>> {
        let (cursor, syntax) =
            (&mut self.cursor, Syntax { from_zero: self.reading.from_zero, ..syntax });
        match &mut self.record {
            Some(Record::Text(text)) => text.next_move(cursor, syntax),
            Some(Record::Json(json)) => json.next_move(cursor, syntax),
            Some(Record::Psq(psq)) => Ok(psq.next_move()),
            Some(Record::Sgf(sgf)) => sgf.next_move(cursor),
            None => Ok(None),
        }
    }

    /// Another reading, under which `entry`, the last move read, may not be illegal.
    pub(crate) fn advice(&self, entry: &Entry) -> Option<&'static str> {
        match &self.record {
            _ if entry.has_zero() && !self.reading.from_zero => {
                Some("if rows and columns count from 0, add --from-zero")
            }
            Some(Record::Text(text)) if text.may_be_several_games() => {
                Some(numbering::LINES_ADVICE)
            }
            _ => None,
        }
    }
}

/// Tells the form from the first bytes, and names those that are known but not read.
fn detect<R: Read>(cursor: &mut Cursor<R>) -> Result<Form> {
    let mut offset = 1;
    while offset < 256 && cursor.byte_at(offset)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
        offset += 1;
    }
    let (name, remedy) = match (cursor.byte_at(0)?, cursor.byte_at(offset)?) {
        (Some(b'('), Some(b';')) => return Ok(Form::Sgf),
        (Some(b'['), Some(b'A'..=b'Z')) if cursor.symbol_at(offset + 1)?.0 != Symbol::Digit => {
            ("a game with PGN tags", "give only its numbered moves")
        }
        (Some(b'['), Some(b'[')) if matches!(cursor.byte_at(offset + 1)?, Some(b'"' | b'[')) => {
            ("a JSON list of games", "give each game's list, as `jq -c '.[]'` does")
        }
        (Some(b'['), _) => return Ok(Form::Json),
        (Some(b'{'), _) => ("a JSON object", "give its list of moves, as `jq -c .moves` does"),
        (Some(b'<'), _) => {
            ("XML, such as RenjuNet's database,", "give the text of each `<move>`, with --lines")
        }
        _ if cursor.sees(b"\xFFRenLib")? => ("a RenLib library", "save the game as SGF"),
        _ if cursor.sees(b"PK\x03\x04")? => ("a zip archive", "unpack it first"),
        _ => return Ok(if psq::has_header(cursor)? { Form::Psq } else { Form::Text }),
    };
    Err(cursor.error(format_args!("{name} is not read: {remedy}")))
}
