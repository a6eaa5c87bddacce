//! Tells the form of a file of records, and hands each record to the reader of that form.

use std::io::Read;

use super::tokens::{Entry, Syntax};
use super::{Header, gap, json, numbering, psq, sgf, text};
use crate::games::options::VariantOptions;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::decode::{Decoded, decode};
use crate::text::error::{Place, Result};

/// Reads the records of one file, which are all of one form.
pub(super) struct Records<R> {
    cursor: Cursor<Decoded<R>>,
    /// Whether each line of plain text is a game.
    pub(super) is_one_game_a_line: bool,
    /// Whether rows and columns count from 0, where the form does not settle that.
    pub(super) counts_from_zero: bool,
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
    pub(super) fn new(source: R) -> Self {
        let cursor = Cursor::new(decode(source));
        Self { cursor, is_one_game_a_line: false, counts_from_zero: false, record: None }
    }

    pub(super) fn place(&self) -> Place {
        self.cursor.place()
    }

    /// Starts the next record, once the last has no move left. An empty file holds an empty one.
    ///
    /// The size that a record states overrides that of `options`. The rule that it states does not.
    pub(super) fn next_header(&mut self, options: &VariantOptions) -> Result<Option<Header>> {
        let cursor = &mut self.cursor;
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
        let (start, rule) = (cursor.place(), options.rule.unwrap_or_default());
        let mut header =
            Header { start, sides: options.sides_or_usual(), rule, white_starts: false };
        let takes_own_rule = options.rule.is_none();
        self.record = Some(match form {
            Form::Text => {
                Record::Text(text::Text::open(cursor, gap.before_next, self.is_one_game_a_line)?)
            }
            Form::Json => Record::Json(json::Json::open(cursor)?),
            Form::Psq => Record::Psq(psq::Psq::read(cursor, &mut header, takes_own_rule)?),
            Form::Sgf => Record::Sgf(sgf::Sgf::open(cursor, &mut header, takes_own_rule)?),
        });
        Ok(Some(header))
    }

    pub(super) fn next_move(&mut self, syntax: Syntax) -> Result<Option<Entry>> {
        let (cursor, syntax) =
            (&mut self.cursor, Syntax { from_zero: self.counts_from_zero, ..syntax });
        match &mut self.record {
            Some(Record::Text(text)) => text.next_move(cursor, syntax),
            Some(Record::Json(json)) => json.next_move(cursor, syntax),
            Some(Record::Psq(psq)) => Ok(psq.next_move()),
            Some(Record::Sgf(sgf)) => sgf.next_move(cursor),
            None => Ok(None),
        }
    }

    /// Another reading, under which `entry`, the last move read, may not be illegal.
    pub(super) fn advice(&self, entry: &Entry) -> Option<&'static str> {
        match &self.record {
            _ if entry.has_zero() && !self.counts_from_zero => {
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
