//! Parses games written as plain text, either as lines of moves or as a table. Moves may be numeric
//! coordinates, columns or Gomoku notation.

mod empty_fields;
mod heading;
mod move_reader;
pub(super) mod numbering;
mod roles;
mod titles;

use std::io::Read;

use super::entry::{Action, Syntax};
use super::metadata::{Metadata, Outcome};
use super::moves::{PASSES, starts_like_move};
use super::rows::row::Row;
use super::rows::{Rows, missing_move_error};
use super::whitespace::is_at_pgn_tag;
use crate::text::error::Result;
use crate::text::escape::quote;
use empty_fields::EmptyFields;
use heading::Heading;
use move_reader::MoveReader;
use numbering::{LINES_ADVICE, Numbering, Score};

/// How far the text of one game extends in the input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GameExtent {
    /// The game ends at the end of its line.
    Line,
    /// The game ends at the end of the file, or where the next saved game starts.
    File,
    /// The game is in PGN, and ends with its score or where the next game's tags start.
    Pgn {
        /// The score given in the game's `Result` tag, if any.
        score: Option<Score>,
        /// Whether the game's tags indicate a swap opening, in which a player chooses a colour.
        has_swap: bool,
    },
}

/// The parser for one game written as plain text.
pub(super) struct Plain {
    extent: GameExtent,
    heading: Option<Heading>,
    moves: MoveReader,
    numbering: Numbering,
    empty_fields: EmptyFields,
    /// The number of moves and passes read so far.
    turns: usize,
    turns_on_first_line: usize,
    first_line: Option<u64>,
    /// Whether this game's first line has been read. Until then, the line reader, which all games
    /// of a file share, still holds an earlier line that must be ignored.
    has_row: bool,
}

impl Plain {
    pub(super) fn new(extent: GameExtent) -> Self {
        Self {
            extent,
            heading: None,
            moves: MoveReader::default(),
            numbering: Numbering::default(),
            empty_fields: EmptyFields::default(),
            turns: 0,
            turns_on_first_line: 0,
            first_line: None,
            has_row: false,
        }
    }

    /// Returns the parser for the file's next game. If each line is a game, the new parser keeps
    /// the table's heading, which applies to all games of the file.
    pub(super) fn next_game(self, extent: GameExtent) -> Self {
        Self { heading: self.heading.filter(|_| extent == GameExtent::Line), ..Self::new(extent) }
    }

    /// Returns whether the user may have forgotten `--lines`, so that several games are being read
    /// as one. That is likely if the first line has several moves, more moves follow on later
    /// lines, and the text has no move numbers and no table heading.
    pub(super) fn may_be_several_games(&self) -> bool {
        (2..self.turns).contains(&self.turns_on_first_line)
            && !self.numbering.is_numbered()
            && self.heading.is_none()
    }

    pub(super) fn next_action<R: Read>(
        &mut self,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        if let Some(entry) = self.moves.next_in_word() {
            return Ok(Some(Action::Move(entry)));
        }
        while self.find_word(rows, metadata, syntax)? {
            if self.moves.was_one_word() {
                let expected = "the end of the game, since one word holds all of its columns";
                return self.trailing_text_error(&rows.row, expected);
            }
            if let Some(score) = self.read_score(&mut rows.row) {
                return self.end_with(score, rows, metadata, syntax);
            }
            rows.empty_row.map_or(Ok(()), |place| Err(missing_move_error(place)))?;
            self.empty_fields.count_move(&rows.row, self.numbering.is_numbered())?;
            if self.numbering.count_slot(&mut rows.row)? {
                self.find_word(rows, metadata, syntax)?;
                if self.turns > 0
                    && let Some(score) = self.read_score(&mut rows.row)
                {
                    return self.end_with(score, rows, metadata, syntax);
                }
            }
            if !self.numbering.skip_swap(&mut rows.row) {
                return self.read_action(&mut rows.row, syntax).map(Some);
            }
        }
        if let GameExtent::Pgn { score: Some(score), .. } = self.extent {
            let text = "the moves of this game do not end with its score: is it cut short?";
            if score != Score::Unknown {
                metadata.warn(metadata.start, text);
            }
            metadata.outcome = self.outcome(score);
        }
        Ok(None)
    }

    fn read_action(&mut self, row: &mut Row, syntax: Syntax) -> Result<Action> {
        let line = row.start.line;
        self.turns += 1;
        self.turns_on_first_line += usize::from(*self.first_line.get_or_insert(line) == line);
        if PASSES.iter().any(|pass| row.skip_word(pass)) {
            return self.moves.check_pass(row, syntax).map(|()| Action::Pass { line });
        }
        // Under gravity, a move is normally just a column number. But if a table has fields for
        // both the row and the column, both numbers are read.
        let has_coordinates = self.heading.as_ref().is_some_and(|it| it.has_coordinates);
        let syntax = Syntax { columns: syntax.columns.filter(|_| !has_coordinates), ..syntax };
        self.moves.read(row, syntax, self.numbering.is_numbered()).map(Action::Move)
    }

    /// Advances to the game's next word, reading more lines as needed. Returns false at the end of
    /// the game.
    fn find_word<R: Read>(
        &mut self,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<bool> {
        loop {
            if self.has_row {
                self.moves.skip_underscores(&mut rows.row);
                if !rows.row.is_at_end() {
                    return Ok(true);
                }
                rows.row.check_comment()?;
                if self.extent == GameExtent::Line {
                    return Ok(false);
                }
                self.empty_fields.end_row(&rows.row, self.numbering.is_numbered())?;
            }
            if !rows.find_text()? || self.is_pgn() && is_at_pgn_tag(&mut rows.cursor)? {
                return Ok(false);
            }
            rows.read()?;
            let is_first = !std::mem::replace(&mut self.has_row, true);
            if is_first && !self.is_pgn() && !self.read_preamble(rows, metadata, syntax)? {
                return Ok(false);
            }
            self.prepare_row(rows, metadata)?;
        }
    }

    /// Reads what may stand before a game's first move: title lines, a table heading, or a result
    /// such as `black`. Returns false if the game's text ends after the heading.
    fn read_preamble<R: Read>(
        &mut self,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<bool> {
        let row = &mut rows.row;
        if self.heading.is_some() || starts_like_move(row.rest_of_word()) {
            return Ok(true);
        }
        self.heading = match (self.extent, Outcome::named(row.rest_of_word())) {
            (GameExtent::Line, Some(outcome)) => {
                row.advance(row.rest_of_word().len());
                metadata.outcome = outcome;
                None
            }
            (GameExtent::Line, None) if metadata.is_first => Heading::read(rows)?,
            (GameExtent::Line, None) => None,
            (_, Some(_)) if row.words.get(1).is_some_and(|it| starts_like_move(row.text(it))) => {
                return Err(move_reader::no_first_move_error(row, syntax).with_advice(LINES_ADVICE));
            }
            _ => {
                let refusal = move_reader::no_first_move_error(row, syntax);
                titles::skip_titles(rows, metadata, refusal)?
            }
        };
        if self.heading.is_none() {
            return Ok(true);
        }
        let has_row = rows.next()? && (!rows.row.is_markdown_separator() || rows.next()?);
        if self.extent == GameExtent::Line {
            metadata.start = rows.row.start;
        }
        Ok(has_row)
    }

    /// Validates the line that was just read. In a table, also removes the fields that hold no
    /// moves.
    fn prepare_row<R: Read>(&mut self, rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<()> {
        let row = &mut rows.row;
        if row.has_open_quote {
            return Err(row.error("a quotation mark is not closed"));
        }
        if self.extent == GameExtent::Line {
            rows.empty_row = None;
        }
        let Some(heading) = &mut self.heading else { return Ok(()) };
        if self.extent == GameExtent::Line {
            let text = heading.winner(row).unwrap_or_default();
            let score = Score::parse_prefix(text).map(|(score, _)| score.outcome(Some(true)));
            metadata.outcome = Outcome::named(text).or(score).unwrap_or_else(|| {
                if !text.is_empty() {
                    let known = "black, white, draw, unknown or a score";
                    metadata.warn(row.start, format!("the result {} is not {known}", quote(text)));
                }
                Outcome::Unknown
            });
        } else {
            let black = metadata.black;
            let mover = if self.turns.is_multiple_of(2) { black } else { black.opponent() };
            heading.check_order(row, mover, black)?;
        }
        heading.keep_moves(row)?;
        if row.is_at_end() {
            rows.empty_row.get_or_insert(row.start);
        }
        Ok(())
    }

    fn is_pgn(&self) -> bool {
        matches!(self.extent, GameExtent::Pgn { .. })
    }

    /// Consumes a score such as `1-0`, if one comes next. Scores are recognised only in PGN and
    /// after numbered moves.
    fn read_score(&self, row: &mut Row) -> Option<Score> {
        let is_possible = self.numbering.is_numbered() || self.is_pgn();
        let (score, length) = is_possible.then(|| Score::parse_prefix(row.rest_of_word()))??;
        row.advance(length);
        Some(score)
    }

    /// Records the `score` that was just read, such as `1-0`, as the game's result. Fails if the
    /// game's text continues after the score.
    fn end_with<R: Read>(
        &mut self,
        score: Score,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        let in_tags = if let GameExtent::Pgn { score, .. } = self.extent { score } else { None };
        metadata.outcome =
            self.outcome(in_tags.filter(|_| score == Score::Unknown).unwrap_or(score));
        let has_more = match self.extent {
            GameExtent::File => self.find_word(rows, metadata, syntax)?,
            _ => !rows.row.is_at_end(),
        };
        match has_more {
            true => self.trailing_text_error(&rows.row, "the end of the game, after its result"),
            false => Ok(None),
        }
    }

    fn outcome(&self, score: Score) -> Outcome {
        // A score such as `1-0` refers to the first and second player. The first player is Black,
        // unless the opening rule lets the players swap colours.
        let has_swap = matches!(self.extent, GameExtent::Pgn { has_swap: true, .. });
        score.outcome(self.numbering.is_first_black.or((!has_swap).then_some(true)))
    }

    /// Returns the error for extra text after the end of the game. If the text starts a new line,
    /// the error suggests `--lines`.
    fn trailing_text_error<T>(&self, row: &Row, expected: &str) -> Result<T> {
        let error = row.expected(expected);
        let starts_line = !row.is_within_word() && row.surrounding_words().is_none();
        Err(if starts_line { error.with_advice(LINES_ADVICE) } else { error })
    }
}
