//! Games as plain text: numbers, columns or Gomoku notation, in lines or in a table.

mod empty_fields;
mod heading;
pub(super) mod numbering;
mod roles;
mod spelling;
mod titles;

use std::io::Read;

use super::entry::{Action, Syntax};
use super::metadata::{Metadata, Outcome};
use super::moves::{PASSES, starts_like_move};
use super::rows::row::Row;
use super::rows::{Rows, lost_move};
use super::white_space::sees_tag;
use crate::text::error::Result;
use crate::text::escape::quote;
use empty_fields::EmptyFields;
use heading::Heading;
use numbering::{LINES_ADVICE, Numbering, Score};
use spelling::MoveReader;

/// Where the text of a game ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extent {
    /// With its line.
    Line,
    /// With the file, or where the next saved game starts.
    File,
    /// With its score, or where the tags of the next game start.
    Pgn {
        /// The score in its tags.
        score: Option<Score>,
        /// Whether its tags say that the colours are chosen in a swap.
        has_swap: bool,
    },
}

/// The reader of one game.
pub(super) struct Plain {
    extent: Extent,
    heading: Option<Heading>,
    moves: MoveReader,
    numbering: Numbering,
    empty_fields: EmptyFields,
    /// How many moves and passes have been read, and how many of them on the first line.
    turns: usize,
    turns_on_first_line: usize,
    first_line: Option<u64>,
    /// Whether the current row is this game's. It is not before the first row.
    has_row: bool,
}

impl Plain {
    pub(super) fn new(extent: Extent) -> Self {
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

    /// The reader of the next game of the file. Where each line is a game, one heading serves all.
    pub(super) fn next_game(self, extent: Extent) -> Self {
        Self { heading: self.heading.filter(|_| extent == Extent::Line), ..Self::new(extent) }
    }

    pub(super) fn may_be_several_games(&self) -> bool {
        (2..self.turns).contains(&self.turns_on_first_line)
            && !self.numbering.is_on()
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
                return self.refuse_more(&rows.row, expected);
            }
            if let Some(score) = self.read_score(&mut rows.row) {
                return self.end_with(score, rows, metadata, syntax);
            }
            rows.empty_row.map_or(Ok(()), |place| Err(lost_move(place)))?;
            self.empty_fields.count_move(&rows.row, self.numbering.is_on())?;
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
        if let Extent::Pgn { score: Some(score), .. } = self.extent {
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
        // A table that gives rows and columns has points even under gravity.
        let has_coordinates = self.heading.as_ref().is_some_and(|it| it.has_coordinates);
        let syntax = Syntax { columns: syntax.columns.filter(|_| !has_coordinates), ..syntax };
        self.moves.read(row, syntax, self.numbering.is_on()).map(Action::Move)
    }

    /// Reads on to the next word of this game, and says whether there is one.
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
                if self.extent == Extent::Line {
                    return Ok(false);
                }
                self.empty_fields.end_row(&rows.row, self.numbering.is_on())?;
            }
            if !rows.find_text()? || self.is_pgn() && sees_tag(&mut rows.cursor)? {
                return Ok(false);
            }
            rows.read()?;
            let is_first = !std::mem::replace(&mut self.has_row, true);
            if is_first && !self.is_pgn() && !self.open(rows, metadata, syntax)? {
                return Ok(false);
            }
            self.prepare_row(rows, metadata)?;
        }
    }

    /// Reads what stands before the first move: titles, a heading or a result. It says whether a row of
    /// this game is left.
    fn open<R: Read>(
        &mut self,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<bool> {
        let row = &mut rows.row;
        if self.heading.is_some() || starts_like_move(row.rest()) {
            return Ok(true);
        }
        self.heading = match (self.extent, Outcome::named(row.rest())) {
            (Extent::Line, Some(outcome)) => {
                row.advance(row.rest().len());
                metadata.outcome = outcome;
                None
            }
            (Extent::Line, None) if metadata.is_first => Heading::read(rows)?,
            (Extent::Line, None) => None,
            (_, Some(_)) if row.words.get(1).is_some_and(|it| starts_like_move(row.text(it))) => {
                return Err(spelling::no_first_move(row, syntax).with_advice(LINES_ADVICE));
            }
            _ => {
                let refusal = spelling::no_first_move(row, syntax);
                titles::skip_titles(rows, metadata, refusal)?
            }
        };
        if self.heading.is_none() {
            return Ok(true);
        }
        let has_row = rows.next()? && (!rows.row.is_markdown_separator() || rows.next()?);
        if self.extent == Extent::Line {
            metadata.start = rows.row.start;
        }
        Ok(has_row)
    }

    /// Checks the row that was just read, and leaves in it only what may be moves.
    fn prepare_row<R: Read>(&mut self, rows: &mut Rows<R>, metadata: &mut Metadata) -> Result<()> {
        let row = &mut rows.row;
        if row.has_open_quote {
            return Err(row.error("a quotation mark is not closed"));
        }
        if self.extent == Extent::Line {
            rows.empty_row = None;
        }
        let Some(heading) = &mut self.heading else { return Ok(()) };
        if self.extent == Extent::Line {
            let text = heading.winner(row).unwrap_or_default();
            let score = Score::starting(text).map(|(score, _)| score.outcome(Some(true)));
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
        matches!(self.extent, Extent::Pgn { .. })
    }

    /// Reads a score such as `1-0`, which game sites write after numbered moves.
    fn read_score(&self, row: &mut Row) -> Option<Score> {
        let is_possible = self.numbering.is_on() || self.is_pgn();
        let (score, length) = is_possible.then(|| Score::starting(row.rest()))??;
        row.advance(length);
        Some(score)
    }

    /// Ends the game with the `score` that was just read.
    fn end_with<R: Read>(
        &mut self,
        score: Score,
        rows: &mut Rows<R>,
        metadata: &mut Metadata,
        syntax: Syntax,
    ) -> Result<Option<Action>> {
        let in_tags = if let Extent::Pgn { score, .. } = self.extent { score } else { None };
        metadata.outcome =
            self.outcome(in_tags.filter(|_| score == Score::Unknown).unwrap_or(score));
        let has_more = match self.extent {
            Extent::File => self.find_word(rows, metadata, syntax)?,
            _ => !rows.row.is_at_end(),
        };
        match has_more {
            true => self.refuse_more(&rows.row, "the end of the game, after its result"),
            false => Ok(None),
        }
    }

    fn outcome(&self, score: Score) -> Outcome {
        // Without a swap, the seat that starts keeps the black stones.
        let has_swap = matches!(self.extent, Extent::Pgn { has_swap: true, .. });
        score.outcome(self.numbering.is_first_black.or((!has_swap).then_some(true)))
    }

    /// The error for text after the end of the game.
    fn refuse_more<T>(&self, row: &Row, expected: &str) -> Result<T> {
        let error = row.expected(expected);
        let starts_line = !row.is_within_word() && row.neighbours().is_none();
        Err(if starts_line { error.with_advice(LINES_ADVICE) } else { error })
    }
}
