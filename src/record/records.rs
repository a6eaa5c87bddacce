//! Hands each record of a file to the reader of the file's form.

use std::io::Read;

use super::entry::{Action, Entry, Syntax};
use super::form::{self, Form};
use super::json::Json;
use super::metadata::Metadata;
use super::pgn;
use super::plain::numbering::LINES_ADVICE;
use super::plain::{Extent, Plain};
use super::psq::{self, Psq};
use super::rows::Rows;
use super::saved::SavedLine;
use super::sgf::{self, Sgf};
use super::white_space::sees_tag;
use crate::games::options::VariantOptions;
use crate::games::rule::Arrival;
use crate::text::error::{Place, Result};

/// Reads the records of one file, which are all of one form.
pub(super) struct Records<R> {
    rows: Rows<R>,
    /// Whether the user has said that each line of plain text is a game.
    pub(super) is_one_game_a_line: bool,
    /// Whether the user has said that rows and columns count from 0.
    pub(super) counts_from_zero: bool,
    form: Option<Form>,
    /// The first line of the saved game that is being read.
    saved_line: Option<SavedLine>,
    reader: Option<FormReader>,
    has_started: bool,
    /// Where the reading of the current record began.
    record_start: Place,
}

/// The reader of the current record.
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum FormReader {
    Plain(Plain),
    Json(Json),
    Psq(Psq),
    Sgf(Sgf),
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            rows: Rows::new(source),
            is_one_game_a_line: false,
            counts_from_zero: false,
            form: None,
            saved_line: None,
            reader: None,
            has_started: false,
            record_start: Place::START,
        }
    }

    pub(super) fn place(&self) -> Place {
        self.rows.cursor.place()
    }

    pub(super) fn is_from_zero(&self) -> bool {
        self.counts_from_zero || self.saved_line.as_ref().is_some_and(|it| it.has("--from-zero"))
    }

    fn plain_extent(&self) -> Extent {
        let has_flag = self.saved_line.as_ref().is_some_and(|it| it.has("--lines"));
        if self.is_one_game_a_line || has_flag { Extent::Line } else { Extent::File }
    }

    /// Starts the next record, once the last has no move left. An empty file holds an empty one.
    pub(super) fn next_record(&mut self, given: &VariantOptions) -> Result<Option<Metadata>> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        self.record_start = self.place();
        let has_text = self.rows.find_text()?;
        if let Some(line) = self.rows.next_saved_game.take() {
            (self.saved_line, self.rows.empty_row) = (Some(line), None);
            self.rows.find_text()?;
        } else if !has_text && !is_first {
            return Ok(None);
        }
        self.record_start = self.place();
        let form = match self.form {
            Some(form) => form,
            None => form::detect(&mut self.rows.cursor)?,
        };
        self.form = Some(form);
        if form != Form::Plain {
            self.rows.cursor.skip_blanks()?;
        }
        let options = match &self.saved_line {
            Some(line) => line.complete(given)?,
            None => given.clone(),
        };
        let mut metadata = Metadata::new(self.place(), options, is_first);
        self.open(form, &mut metadata)?;
        self.rows.cells = metadata.options.sides_or_usual().stacked().cells();
        Ok(Some(metadata))
    }

    /// Reads what a record says before its first move.
    fn open(&mut self, form: Form, metadata: &mut Metadata) -> Result<()> {
        let (extent, rows) = (self.plain_extent(), &mut self.rows);
        let last = self.reader.take();
        self.reader = Some(match form {
            Form::Plain => {
                if extent == Extent::File && self.saved_line.is_none() {
                    let arrival = metadata.options.rule.unwrap_or_default().arrival();
                    form::refuse_unread_text(&mut rows.cursor, arrival == Arrival::Dropped)?;
                }
                FormReader::Plain(match last {
                    Some(FormReader::Plain(last)) => last.next_game(extent),
                    _ => Plain::new(extent),
                })
            }
            Form::Pgn => {
                rows.empty_row = None;
                FormReader::Plain(Plain::new(pgn::read_tags(&mut rows.cursor, metadata)?))
            }
            Form::Json => FormReader::Json(Json::open(&mut rows.cursor)?),
            Form::Psq => FormReader::Psq(Psq::read(rows, metadata)?),
            Form::Sgf => FormReader::Sgf(Sgf::open(&mut rows.cursor)?),
        });
        // This comes last, so that after an error the reader still knows which brackets are open.
        match &mut self.reader {
            Some(FormReader::Sgf(sgf)) => sgf.read_start(&mut rows.cursor, metadata),
            _ => Ok(()),
        }
    }

    pub(super) fn next_action(
        &mut self,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        let rows = &mut self.rows;
        match &mut self.reader {
            Some(FormReader::Plain(plain)) => plain.next_action(rows, metadata, syntax),
            Some(FormReader::Json(json)) => json.next_action(&mut rows.cursor, syntax),
            Some(FormReader::Psq(psq)) => Ok(psq.next_move().map(Action::Move)),
            Some(FormReader::Sgf(sgf)) => sgf.next_action(&mut rows.cursor, metadata),
            None => Ok(None),
        }
    }

    /// Skips the rest of a record that could not be read, and says whether another may follow.
    pub(super) fn skip_record(&mut self) -> Result<bool> {
        let (extent, rows) = (self.plain_extent(), &mut self.rows);
        match (self.form, &self.reader) {
            (Some(Form::Pgn), _) => rows.skip_to_game(sees_tag)?,
            (_, Some(FormReader::Json(reader))) => reader.skip_game(&mut rows.cursor)?,
            (Some(Form::Json), _) => Json::default().skip_game(&mut rows.cursor)?,
            (Some(Form::Psq), _) => rows.skip_to_game(psq::has_header)?,
            (_, Some(FormReader::Sgf(reader))) => sgf::skip_game(&mut rows.cursor, reader.depth)?,
            (Some(Form::Sgf), _) => sgf::skip_game(&mut rows.cursor, 0)?,
            // A line that is a game has been read whole.
            _ if extent == Extent::Line => {}
            _ if rows.is_saved == Some(true) => rows.skip_to_saved_game()?,
            _ => return Ok(false),
        }
        // An error that skipped no text would only come again.
        Ok(self.place() != self.record_start)
    }

    /// Another reading, under which `entry`, the last move read, may not be illegal.
    pub(super) fn advice(&self, entry: &Entry) -> Option<&'static str> {
        match &self.reader {
            _ if entry.has_zero() && !self.is_from_zero() => {
                Some("if rows and columns count from 0, add --from-zero")
            }
            Some(FormReader::Plain(plain)) if plain.may_be_several_games() => Some(LINES_ADVICE),
            _ => None,
        }
    }
}
