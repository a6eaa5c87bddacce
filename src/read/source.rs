//! Hands a file to the judge's grammar or to the pasted forms, as `detect` says.
//!
//! The choice is final, unless the boards so far are bare and would read the same in both. That holds
//! while they are all full, and after a first board whose marks are digits. No text is read twice.

use std::io::Read;

use super::advice::{SINGLE_MARKS, USE_REPLAY};
use super::assumptions::{report_assumptions, suggest_gravity};
use super::case::Header;
use super::detect::{Form, detect, is_header_ahead, pasted_after_bare_boards, record_ahead};
use super::judge::fast::repeat::Span;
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
    stage: Stage,
    /// It holds the last board, whoever read it.
    pub(super) builder: Builder,
    pub(super) warnings: Warnings,
    /// How many cases have been read.
    pub(super) cases: u64,
}

/// Who reads the next case.
#[expect(clippy::large_enum_variant, reason = "the main job should pay for no indirection")]
enum Stage {
    /// Nothing has been read, so the form is not known.
    Start,
    Judge(Grammar),
    Pasted(Box<Pasted>),
}

impl<R: Read> Source<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            cursor: Cursor::new(source),
            settings: Settings::default(),
            stage: Stage::Start,
            builder: Builder::new(),
            warnings: Warnings::default(),
            cases: 0,
        }
    }

    /// Takes the cases that have arrived already and repeat a known pattern, if there are any.
    #[inline]
    pub(super) fn next_batch(&mut self) -> Option<(&Batch, Rules, Span)> {
        let Stage::Judge(grammar) = &mut self.stage else { return None };
        let (batch, rules, span) = grammar.next_batch(&mut self.cursor)?;
        self.cases += batch.boards() as u64;
        Some((batch, rules, span))
    }

    /// Reads the next board into the builder, and returns its header.
    #[inline(always)]
    pub(super) fn next(&mut self) -> Result<Option<Header>> {
        let next = match &self.stage {
            Stage::Start => self.read_first_case()?,
            Stage::Judge(grammar) if grammar.may_yet_be_pasted() => self.read_unsettled()?,
            Stage::Judge(_) => self.read_in_grammar()?,
            Stage::Pasted(_) => self.read_pasted()?,
        };
        let Some(header) = next else { return Ok(None) };
        self.cases += 1;
        let is_pasted = matches!(self.stage, Stage::Pasted(_));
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
                // `detect` has looked at the first board only if no count stands above it.
                let is_first_board_unseen = grammar.is_counted() && grammar.may_yet_be_pasted();
                self.stage = Stage::Judge(grammar);
                if is_first_board_unseen { self.read_unsettled() } else { self.read_in_grammar() }
            }
            Form::Pasted(syntax) => self.read_first_pasted(syntax),
        }?;
        if let Some(header) = first.filter(|_| self.settings.suggests_gravity) {
            suggest_gravity(header, self.builder.board(), &self.settings, &mut self.warnings);
        }
        Ok(first)
    }

    /// Reads the first board of a pasted form. A text that has none is malformed.
    fn read_first_pasted(&mut self, syntax: Syntax) -> Result<Option<Header>> {
        let as_record = record_ahead(&mut self.cursor, &self.settings.legend)?;
        let has_header_and_long_marks =
            self.settings.legend.alphabet().is_none() && is_header_ahead(&mut self.cursor)?;
        self.stage = Stage::Pasted(Box::new(Pasted::new(syntax, &self.settings, None)));
        let error = match self.read_pasted() {
            Ok(Some(header)) => return Ok(Some(header)),
            Ok(None) => {
                self.cursor.error("expected a board, found no cells").with_advice(USE_REPLAY)
            }
            Err(error) if has_header_and_long_marks => error.with_advice(SINGLE_MARKS),
            Err(error) => error,
        };
        let has_marks = matches!(&self.stage, Stage::Pasted(pasted) if pasted.has_seen_marks());
        match as_record {
            Some(as_record) if !has_marks && error.io_error().is_none() => {
                // The record's lines were skipped as titles, which would only distract.
                self.warnings.waiting.clear();
                Err(as_record)
            }
            _ => Err(error),
        }
    }

    /// Reads the next board, after bare boards that a pasted form would have read alike.
    #[cold]
    fn read_unsettled(&mut self) -> Result<Option<Header>> {
        let is_counted = matches!(&self.stage, Stage::Judge(grammar) if grammar.is_counted());
        let Self { cursor, settings, warnings, .. } = self;
        let Some(syntax) =
            pasted_after_bare_boards(cursor, is_counted, self.cases == 0, settings, warnings)?
        else {
            return self.read_in_grammar();
        };
        // The boards that have been judged already have settled the size.
        self.stage =
            Stage::Pasted(Box::new(Pasted::new(syntax, settings, Some(settings.bare_size()))));
        self.read_pasted()
    }

    #[inline(always)]
    fn read_in_grammar(&mut self) -> Result<Option<Header>> {
        let Stage::Judge(grammar) = &mut self.stage else { return Ok(None) };
        grammar.next(&mut self.cursor, &self.settings, &mut self.warnings, &mut self.builder)
    }

    #[inline(never)]
    fn read_pasted(&mut self) -> Result<Option<Header>> {
        const STACK_LAYERS: &str =
            "a box is read as the rows of all its layers, one below the other";
        let Stage::Pasted(pasted) = &mut self.stage else { return Ok(None) };
        let next =
            pasted.next(&mut self.cursor, &self.settings, &mut self.warnings, &mut self.builder);
        next.map_err(|error| {
            let error = error.within(format_args!("case {}", self.cases + 1));
            if self.settings.box_sides.is_some() { error.with_advice(STACK_LAYERS) } else { error }
        })
    }
}
