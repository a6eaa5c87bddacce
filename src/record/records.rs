//! Splits a file into game records, and dispatches each to the parser for the file's format.

use std::io::Read;

use super::entry::{Action, Entry, Syntax};
use super::form::{self, Form};
use super::json::Json;
use super::metadata::Metadata;
use super::pgn;
use super::plain::numbering::LINES_ADVICE;
use super::plain::{GameExtent, Plain};
use super::psq::{self, Psq};
use super::rows::Rows;
use super::saved::SavedLine;
use super::sgf::{self, Sgf};
use super::whitespace::is_at_pgn_tag;
use crate::games::options::VariantOptions;
use crate::games::rule::Arrival;
use crate::text::error::{Place, Result};

/// A reader for the game records of one file, all of which must have the same format.
pub(super) struct Records<R> {
    rows: Rows<R>,
    /// Whether the user has said, with `--lines`, that each line of plain text is a separate game.
    pub(super) is_one_game_per_line: bool,
    /// Whether the user has said, with `--from-zero`, that rows and columns are numbered from 0.
    pub(super) counts_from_zero: bool,
    form: Option<Form>,
    /// The `# inarow replay ...` line of the current record, if the record is a saved game.
    saved_line: Option<SavedLine>,
    reader: Option<FormReader>,
    has_started: bool,
    /// The input position at which the current record began. After a parse error, it is used to
    /// check that skipping the record has consumed some input.
    record_start: Place,
}

/// The format-specific parser for the current record.
#[allow(clippy::large_enum_variant, reason = "only one value exists at a time")]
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
            is_one_game_per_line: false,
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

    fn plain_extent(&self) -> GameExtent {
        let has_flag = self.saved_line.as_ref().is_some_and(|it| it.has("--lines"));
        if self.is_one_game_per_line || has_flag { GameExtent::Line } else { GameExtent::File }
    }

    /// Starts the next record and returns its metadata, or `None` at the end of the file. All moves
    /// of the previous record must have been read. An empty file yields one record with no moves.
    pub(super) fn next_record(&mut self, given: &VariantOptions) -> Result<Option<Metadata>> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        self.record_start = self.place();
        let has_text = self.rows.find_text()?;
        if let Some(line) = self.rows.next_saved_game.take() {
            self.saved_line = Some(line);
            self.rows.empty_row = None;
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

    /// Creates the parser for the next record, and reads everything before the record's first move
    /// into `metadata`.
    fn open(&mut self, form: Form, metadata: &mut Metadata) -> Result<()> {
        let extent = self.plain_extent();
        let rows = &mut self.rows;
        let last = self.reader.take();
        self.reader = Some(match form {
            Form::Plain => {
                if extent == GameExtent::File && self.saved_line.is_none() {
                    let arrival = metadata.options.rule.unwrap_or_default().arrival();
                    form::refuse_unsupported_text(&mut rows.cursor, arrival == Arrival::Dropped)?;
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
        // An SGF game's first properties, such as its size, are read only now that the parser is
        // stored in `self.reader`. If they have an error, the code that skips the game needs that
        // parser's count of open parentheses.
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

    /// Skips the rest of a record after a parse error, and returns whether another record may
    /// follow.
    pub(super) fn skip_record(&mut self) -> Result<bool> {
        let extent = self.plain_extent();
        let rows = &mut self.rows;
        match (self.form, &self.reader) {
            (Some(Form::Pgn), _) => rows.skip_to_game(is_at_pgn_tag)?,
            (_, Some(FormReader::Json(reader))) => reader.skip_game(&mut rows.cursor)?,
            (Some(Form::Json), _) => Json::default().skip_game(&mut rows.cursor)?,
            (Some(Form::Psq), _) => rows.skip_to_game(psq::has_header)?,
            (_, Some(FormReader::Sgf(reader))) => sgf::skip_game(&mut rows.cursor, reader.depth)?,
            (Some(Form::Sgf), _) => sgf::skip_game(&mut rows.cursor, 0)?,
            // If each line is a game, there is nothing to skip, because the line with the error has
            // already been consumed.
            _ if extent == GameExtent::Line => {}
            _ if rows.is_saved == Some(true) => rows.skip_to_saved_game()?,
            _ => return Ok(false),
        }
        // If no input was consumed, trying again would repeat the same error forever.
        Ok(self.place() != self.record_start)
    }

    /// Suggests a flag, `--from-zero` or `--lines`, that might make the illegal move `entry` legal.
    /// `entry` must be the most recently read move.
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
