//! Detects whether a file is in the judge's format or holds pasted boards, and calls the matching
//! parser for each case.
//!
//! A file without headers may switch from the judge's format to pasted boards, as long as both
//! parsers would have read its earlier boards identically. That is so while every board has been
//! full, and directly after a first board whose marks are digits. No text is parsed twice.

use std::io::Read;

use super::advice::{SINGLE_MARKS, USE_REPLAY};
use super::assumptions::{report_assumptions, suggest_gravity};
use super::case::Header;
use super::detect::{
    Form, detect, error_if_game_record, is_header_ahead, pasted_after_bare_boards,
};
use super::judge::fast::repeat::BatchLocation;
use super::judge::grammar::Grammar;
use super::pasted::Pasted;
use super::pasted::syntax::Syntax;
use super::settings::Settings;
use super::warnings::Warnings;
use crate::grid::board::{Batch, Builder};
use crate::judge::rules::Rules;
use crate::text::cursor::Cursor;
use crate::text::error::Result;

pub(super) struct Source<R> {
    cursor: Cursor<R>,
    pub(super) settings: Settings,
    parser: ActiveParser,
    /// Holds the most recently read board, whichever parser read it.
    pub(super) builder: Builder,
    pub(super) warnings: Warnings,
    /// The number of cases read so far.
    pub(super) cases: u64,
}

/// The parser that will read the next case.
#[expect(clippy::large_enum_variant, reason = "boxing would slow down the judge's format")]
enum ActiveParser {
    /// Nothing has been read yet, so the form of the file is unknown.
    Undetected,
    Judge(Grammar),
    Pasted(Box<Pasted>),
}

impl<R: Read> Source<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            cursor: Cursor::new(source),
            settings: Settings::default(),
            parser: ActiveParser::Undetected,
            builder: Builder::new(),
            warnings: Warnings::default(),
            cases: 0,
        }
    }

    /// Consumes, as one batch, the buffered cases that differ from an earlier case only in their
    /// cells. Only the judge's format has this fast path.
    #[inline]
    pub(super) fn next_batch(&mut self) -> Option<(&Batch, Rules, BatchLocation)> {
        let ActiveParser::Judge(grammar) = &mut self.parser else { return None };
        let (batch, rules, location) = grammar.next_batch(&mut self.cursor)?;
        self.cases += batch.boards() as u64;
        Some((batch, rules, location))
    }

    /// Reads the next board into `self.builder` and returns its header, or `None` at the end of the
    /// input.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Header>> {
        let next = match &self.parser {
            ActiveParser::Undetected => self.read_first_case()?,
            ActiveParser::Judge(grammar) if grammar.may_still_be_pasted() => {
                self.recheck_form_and_read()?
            }
            ActiveParser::Judge(_) => self.read_judge_format()?,
            ActiveParser::Pasted(_) => self.read_pasted()?,
        };
        let Some(header) = next else { return Ok(None) };
        self.cases += 1;
        let is_pasted = matches!(self.parser, ActiveParser::Pasted(_));
        if is_pasted || self.settings.size.is_some() || self.settings.rules.is_some() {
            report_assumptions(header, is_pasted, &self.settings, &mut self.warnings);
        }
        Ok(Some(header))
    }

    #[cold]
    fn read_first_case(&mut self) -> Result<Option<Header>> {
        let Self { cursor, settings, warnings, .. } = self;
        let first = match detect(cursor, settings, warnings)? {
            Form::Judge => {
                let grammar = Grammar::start(cursor, settings, warnings)?;
                // If the file starts with a case count, `detect` has not checked whether its first
                // board is ambiguous, so that must be checked before the board is read.
                let is_first_board_unseen = grammar.is_counted() && grammar.may_still_be_pasted();
                self.parser = ActiveParser::Judge(grammar);
                if is_first_board_unseen {
                    self.recheck_form_and_read()
                } else {
                    self.read_judge_format()
                }
            }
            Form::Pasted(syntax) => self.read_first_pasted(syntax),
        }?;
        if let Some(header) = first.filter(|_| self.settings.suggests_gravity) {
            suggest_gravity(header, self.builder.board(), &self.settings, &mut self.warnings);
        }
        Ok(first)
    }

    /// Switches to the parser for pasted boards and reads the first board. Fails if the input
    /// contains no board.
    fn read_first_pasted(&mut self, syntax: Syntax) -> Result<Option<Header>> {
        let record_error = error_if_game_record(&mut self.cursor, &self.settings.legend)?;
        let has_header_and_long_marks =
            self.settings.legend.alphabet().is_none() && is_header_ahead(&mut self.cursor)?;
        self.parser = ActiveParser::Pasted(Box::new(Pasted::new(syntax, &self.settings, None)));
        let error = match self.read_pasted() {
            Ok(Some(header)) => return Ok(Some(header)),
            Ok(None) => {
                self.cursor.error("expected a board, found no cells").with_advice(USE_REPLAY)
            }
            Err(error) if has_header_and_long_marks => error.with_advice(SINGLE_MARKS),
            Err(error) => error,
        };
        let has_marks =
            matches!(&self.parser, ActiveParser::Pasted(pasted) if pasted.has_seen_marks());
        match record_error {
            Some(record_error) if !has_marks && error.io_error().is_none() => {
                // The input is a game record. Its lines were skipped as titles, and the warnings
                // about them would only distract from the error.
                self.warnings.pending.clear();
                Err(record_error)
            }
            _ => Err(error),
        }
    }

    /// Reads the next board of a file whose boards so far could be either bare boards in the
    /// judge's format, or pasted boards. Switches to the parser for pasted boards if the upcoming
    /// text requires it.
    #[cold]
    fn recheck_form_and_read(&mut self) -> Result<Option<Header>> {
        let is_counted =
            matches!(&self.parser, ActiveParser::Judge(grammar) if grammar.is_counted());
        let Self { cursor, settings, warnings, .. } = self;
        let Some(syntax) =
            pasted_after_bare_boards(cursor, is_counted, self.cases == 0, settings, warnings)?
        else {
            return self.read_judge_format();
        };
        // The parser for pasted boards takes over. It is told the size of the bare boards that were
        // already read, because the remaining boards must have the same size.
        self.parser = ActiveParser::Pasted(Box::new(Pasted::new(
            syntax,
            settings,
            Some(settings.bare_size()),
        )));
        self.read_pasted()
    }

    #[inline(always)]
    fn read_judge_format(&mut self) -> Result<Option<Header>> {
        let ActiveParser::Judge(grammar) = &mut self.parser else { return Ok(None) };
        grammar.next(&mut self.cursor, &self.settings, &mut self.warnings, &mut self.builder)
    }

    #[inline(never)]
    fn read_pasted(&mut self) -> Result<Option<Header>> {
        const STACK_LAYERS: &str =
            "a box is read as the rows of all its layers, one below the other";
        let ActiveParser::Pasted(pasted) = &mut self.parser else { return Ok(None) };
        let next =
            pasted.next(&mut self.cursor, &self.settings, &mut self.warnings, &mut self.builder);
        next.map_err(|error| {
            let error = error.within(format_args!("case {}", self.cases + 1));
            if self.settings.box_sides.is_some() { error.with_advice(STACK_LAYERS) } else { error }
        })
    }
}
