//! Chooses who reads a file: the judge's own grammar if it can, and else a pasted form.
//!
//! The grammar goes first, so it pays nothing for the forms and waits for no more input. If
//! it fails on the first board, or a review of that board's text finds it misread, the cursor goes
//! back and the text is read as a form.

use std::io::Read;

use super::fast::repeat::Span;
use super::forms::Pasted;
use super::forms::detect::{Form, detect, is_plainly_pasted};
use super::grammar::{Grammar, Settings};
use super::header::Header;
use super::notes::{Notes, Topic};
use super::review::{Finding, advise, lost_table, review};
use crate::grid::board::{Batch, Board};
use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::text::cursor::{Checkpoint, Cursor};
use crate::text::error::{Fault, Place, ReadError, Result};

const NO_CELLS: &str = "expected a board, found no cells";

const STACK_LAYERS: &str = "a box is read as the rows of all its layers, one below the other";

pub(super) struct Source<R> {
    cursor: Cursor<R>,
    pub(super) settings: Settings,
    /// Its builder holds the last board, whoever read it.
    pub(super) grammar: Grammar,
    /// Once it is here, it reads the rest.
    pasted: Option<Box<Pasted>>,
    /// What came of looking one board ahead, and that board.
    ahead: Option<(Result<Option<Header>>, Board)>,
    pub(super) notes: Notes,
    pub(super) cases: u64,
}

impl<R: Read> Source<R> {
    pub(super) fn new(source: R) -> Self {
        let (cursor, settings, notes) =
            (Cursor::new(source), Settings::default(), Notes::default());
        Self {
            cursor,
            grammar: Grammar::new(&settings),
            settings,
            pasted: None,
            ahead: None,
            notes,
            cases: 0,
        }
    }

    #[inline]
    pub(super) fn next_batch(&mut self) -> Option<(&Batch, Rules, Span)> {
        if self.pasted.is_some() {
            return None;
        }
        let taken = self.grammar.next_batch(&mut self.cursor)?;
        self.cases += taken.0.boards() as u64;
        Some(taken)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Header>> {
        // A file of full boards has not yet shown how it writes an empty cell.
        let is_settled = self.cases > 0 && (self.grammar.shown != 0 || !self.grammar.is_bare());
        let header = match self.pasted {
            None if is_settled && self.ahead.is_none() => self.next_in_grammar()?,
            None => self.next_on_trial()?,
            Some(_) => self.next_pasted()?,
        };
        self.cases += u64::from(header.is_some());
        Ok(header)
    }

    #[inline(never)]
    fn next_in_grammar(&mut self) -> Result<Option<Header>> {
        self.grammar.next(&mut self.cursor, &self.settings, &mut self.notes)
    }

    /// Reads a case by the grammar, ready to go back and read it as a pasted one.
    #[cold]
    fn next_on_trial(&mut self) -> Result<Option<Header>> {
        if let Some((ahead, board)) = self.ahead.take() {
            self.grammar.builder.adopt(board);
            return ahead;
        }

        if self.cases == 0 {
            self.grammar = Grammar::new(&self.settings);
            match self.settings.legend.alphabet() {
                Some(alphabet) => self.cursor.alphabet = alphabet,
                None => return self.begin_pasted(),
            }
        }
        let start = (self.cursor.checkpoint(), self.notes.clone());
        let result = self.try_grammar(&start);
        self.cursor.buffer.held = None;
        if let Ok(Some(header)) = result
            && self.pasted.is_none()
            && self.grammar.is_bare()
        {
            self.note_win_length(header, false);
        }
        result
    }

    fn try_grammar(&mut self, start: &Start) -> Result<Option<Header>> {
        let mut as_pasted = None;
        if self.cases == 0 && is_plainly_pasted(&mut self.cursor, &self.settings.legend)? {
            match self.try_pasted(start, None) {
                Some(Err(error)) if self.may_be_title(start, &error)? => as_pasted = Some(error),
                Some(result) => return result,
                None => {}
            }
        }
        let header = match (self.next_in_grammar(), as_pasted) {
            (Ok(Some(header)), _) => header,
            (Ok(None), _) => {
                if let Some(text) = lost_table(&self.cursor, start.0, &self.grammar) {
                    self.notes.doubt(Topic::Edges, start.0.place, text)?;
                }
                return Ok(None);
            }
            (Err(_), Some(as_pasted)) => return Err(as_pasted),
            (Err(error), None) => {
                let error = advise(error, &self.cursor, start.0, &self.grammar);
                return self.try_pasted(start, Some(&error)).unwrap_or(Err(error));
            }
        };
        let place = Place { line: header.line, column: 1 };
        match review(&mut self.cursor, start.0, &self.grammar, &self.settings)? {
            Finding::Sound => {}
            Finding::Pasted => return self.try_pasted(start, None).unwrap_or(Ok(Some(header))),
            Finding::Doubt(text) => self.notes.doubt(Topic::Edges, place, text)?,
            Finding::Warning(text) => self.notes.warn(Topic::Edges, place, || text),
            Finding::MayBeEdge(doubt) => {
                let board = self.grammar.builder.take();
                let ahead = self.next_in_grammar();
                if let Err(error) = &ahead {
                    match self.try_pasted(start, Some(error)) {
                        Some(Ok(found)) => return Ok(found),
                        Some(Err(error)) if self.settings.size.is_none() => return Err(error),
                        _ => {}
                    }
                }
                if let (Ok(Some(_)), Some(text)) = (&ahead, doubt) {
                    self.notes.doubt(Topic::Edges, place, text)?;
                }
                self.ahead = Some((ahead, self.grammar.builder.take()));
                self.grammar.builder.adopt(board);
            }
        }
        Ok(Some(header))
    }

    /// Goes back to `start` if what gave `error` as a pasted board may be a title after all.
    fn may_be_title(&mut self, start: &Start, error: &ReadError) -> Result<bool> {
        const LONGEST: usize = 1024;
        self.notes = start.1.clone();
        Ok(error.io_error().is_none()
            && self.cursor.rewind(start.0)
            && self.cursor.line_length(0, LONGEST)? < LONGEST)
    }

    /// Reads the text from `start` as a pasted form. There is no result if it is none, or if the
    /// grammar's `error` says more.
    fn try_pasted(
        &mut self,
        start: &Start,
        error: Option<&ReadError>,
    ) -> Option<Result<Option<Header>>> {
        if error.is_some_and(|error| error.io_error().is_some()) || !self.cursor.rewind(start.0) {
            return None;
        }
        let form = match detect(&mut self.cursor, &self.settings.legend) {
            Ok(Some(form)) if self.cases == 0 || matches!(form, Form::Table(_)) => form,
            Ok(_) if error.is_some() => return None,
            Ok(_) => Form::Bare,
            Err(error) => return Some(Err(error)),
        };
        // Boards that were judged already have settled the size.
        let size = self.settings.size.or((self.cases > 0).then_some(Size::TIC_TAC_TOE));
        self.pasted = Some(Box::new(Pasted::new(form, &self.settings, size)));
        let notes = std::mem::replace(&mut self.notes, start.1.clone());
        let result = self.next_pasted();
        let result = match result {
            Ok(None) if error.is_none() && self.cases == 0 => Err(self.cursor.error(NO_CELLS)),
            other => other,
        };
        let says_less = |error: &ReadError| match &result {
            Ok(found) => found.is_none(),
            Err(own) => {
                let settles = own.is(Fault::Ambiguous);
                form == Form::Bare
                    && own.io_error().is_none()
                    && !settles
                    && own.place() <= error.place()
            }
        };
        if result.is_err() || error.is_some_and(says_less) {
            self.pasted = None;
        }
        if error.is_some_and(says_less) {
            self.notes = notes;
            return None;
        }
        Some(result)
    }

    /// For marks that the grammar cannot spell.
    fn begin_pasted(&mut self) -> Result<Option<Header>> {
        let form = detect(&mut self.cursor, &self.settings.legend)?.unwrap_or(Form::Bare);
        self.pasted = Some(Box::new(Pasted::new(form, &self.settings, self.settings.size)));
        self.next_pasted()?.map(Some).ok_or_else(|| self.cursor.error(NO_CELLS))
    }

    #[inline(never)]
    fn next_pasted(&mut self) -> Result<Option<Header>> {
        let Some(pasted) = &mut self.pasted else { return Ok(None) };
        let found = pasted.next(&mut self.cursor, &mut self.notes);
        let found = found.map_err(|error| {
            let error = error.within(format_args!("case {}", self.cases + 1));
            if self.settings.boxed.is_some() { error.with_advice(STACK_LAYERS) } else { error }
        })?;
        Ok(found.map(|found| {
            let size = found.board.size();
            let rules = found.rules.unwrap_or(self.settings.rules_for(size));
            let header = Header {
                line: found.place.line,
                size,
                rules: rules.with_first(self.settings.first),
                boxed: self.settings.boxed.filter(|_| found.rules.is_none()),
            };
            if found.rules.is_none() {
                self.note_win_length(header, self.settings.size.is_none());
            }
            self.grammar.builder.adopt(found.board);
            header
        }))
    }

    /// Warns where the win length was assumed, and other games are as likely on such a board.
    fn note_win_length(
        &mut self,
        Header { line, size, rules, boxed }: Header,
        size_from_picture: bool,
    ) {
        let (rows, cols) = (size.rows(), size.cols());
        if self.settings.rules.is_none()
            && boxed.is_none()
            && (!size.is_square() || size_from_picture && (4..=14).contains(&rows))
        {
            self.notes.warn(Topic::WinLength, Place { line, column: 1 }, || {
                let length = rules.win_length();
                format!("{length} in a row is assumed to win on this {rows}×{cols} board: set that with `-m`")
            });
        }
    }
}

/// Where a case on trial began, and what had been said by then.
type Start = (Checkpoint, Notes);
