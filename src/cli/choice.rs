//! Which game is meant. A command decides it once, here, and then knows only a `Variant`.

use std::io::Read;

use anyhow::Result;
use inarow::internals::{Dialect, ReaderSettings};
use inarow::{Case, Reader, Rule, Rules, Sides, Size, Turn, Variant, VariantOptions};

use super::flags::MarksFlag;
use super::game_flags::{GameDefaults, GameFlags};
use super::puzzle::PuzzleFlags;

/// The game that the flags name, on whatever board the input brings.
pub struct Choice {
    pub options: VariantOptions,
    pub puzzle: PuzzleFlags,
    usual_side: usize,
    /// The dialect that is named, for what the flags and the input leave open.
    dialect: Option<&'static Dialect>,
}

impl Choice {
    /// Fails if the flags contradict each other.
    pub fn new<D: GameDefaults>(flags: &GameFlags<D>) -> Result<Self> {
        let (options, puzzle) = (flags.options(), PuzzleFlags::default());
        let choice = Self { options, puzzle, usual_side: D::USUAL_SIDE, dialect: None };
        if !choice.is_freestyle() {
            choice.options.variant()?;
        }
        Ok(choice)
    }

    pub fn with_puzzle(self, puzzle: PuzzleFlags) -> Self {
        Self { puzzle, ..self }
    }

    /// Takes from `dialect` what the flags leave open.
    pub fn in_dialect(mut self, dialect: Option<&'static Dialect>) -> Self {
        self.options.sides = self.options.sides.or_else(|| dialect?.size.map(Sides::from));
        Self { dialect, ..self }
    }

    /// Whether the game is the usual one: m or more in a row.
    fn is_freestyle(&self) -> bool {
        self.options.rule.unwrap_or_default() == Rule::Freestyle && self.options.shape.is_none()
    }

    /// Whether the quick judge, which knows only freestyle and gives only verdicts, has all the answers.
    pub fn suits_quick_judge(&self) -> bool {
        self.is_freestyle() && !self.puzzle.as_is && self.puzzle.to_move.is_none()
    }

    /// The game on the board of `--size`, or else on the rule's own, or else on the subcommand's.
    pub fn on_usual_board(&self) -> Result<Variant> {
        let mut options = self.options.clone();
        let size =
            options.rule.and_then(Rule::usual_size).unwrap_or(Size::square(self.usual_side)?);
        options.sides.get_or_insert(size.into());
        Ok(options.variant()?)
    }

    /// The game with the size and the win length of `case`.
    pub fn for_case(&self, case: &Case) -> Result<Variant> {
        let mut options = self.options.clone();
        (options.sides, options.win_length) = (Some(case.sides), Some(case.rules.win_length()));
        let variant = options.variant()?;
        Ok(if self.puzzle.as_is { variant.as_is() } else { variant })
    }

    /// The game that goes with the rule, if that has a board of its own.
    fn rules_own_game(&self) -> Option<Variant> {
        let mut options = VariantOptions::default();
        options.rule = Some(self.options.rule.filter(|rule| rule.usual_size().is_some())?);
        options.variant().ok()
    }

    /// A reader that follows the flags.
    pub fn reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Reader<R> {
        let mut reader = Reader::new(source).with_boxes(self.options.sides);
        let implied = self.options.implied_win_length();
        if let Some(Ok(rules)) = self.options.win_length.or(implied).map(Rules::new) {
            reader = reader.with_rules(rules);
        }
        if implied.is_some() {
            reader = reader.with_implied_win_length();
        } else if let Some(game) = self.rules_own_game() {
            reader = reader.with_usual_game(game.sides().stacked(), game.rules());
        } else if self.options.rule.is_none() {
            reader = reader.suggesting_gravity();
        }
        if let Some(marks) = marks.marks.clone().or_else(|| self.dialect?.marks()) {
            reader = reader.with_marks(marks);
        }
        if let Some(dialect) = self.dialect {
            reader = reader.with_leading_numbers(dialect.layout.leading_numbers());
        }
        reader.with_first(self.options.first.unwrap_or(Turn::X))
    }
}
