//! Combines the flags, the dialect and each case's header into the `Variant` that is played or
//! judged.

use std::io::Read;

use anyhow::Result;
use inarow::internals::{Dialect, ReaderSettings};
use inarow::{Case, Reader, Rule, Rules, Sides, Size, Turn, Variant, VariantOptions};

use super::flags::MarksFlag;
use super::game_flags::{GameDefaults, GameFlags};
use super::puzzle::PuzzleFlags;

/// The game that the flags select. The board size and win length may still be open, because each
/// case of the input can state its own.
pub struct GameChoice {
    pub options: VariantOptions,
    pub puzzle: PuzzleFlags,
    default_side: usize,
    /// The dialect that `--dialect` names, if any. It supplies defaults for what the flags and the
    /// input do not specify.
    dialect: Option<&'static Dialect>,
}

impl GameChoice {
    /// Reads which game is selected by `--size`, `-m`, `--first`, `--shape` and `--rule`. Fails if
    /// those flags contradict each other.
    pub fn new<D: GameDefaults>(flags: &GameFlags<D>) -> Result<Self> {
        let choice = Self {
            options: flags.options(),
            puzzle: PuzzleFlags::default(),
            default_side: D::DEFAULT_SIDE,
            dialect: None,
        };
        if !choice.is_freestyle() {
            choice.options.variant()?;
        }
        Ok(choice)
    }

    pub fn with_puzzle(self, puzzle: PuzzleFlags) -> Self {
        Self { puzzle, ..self }
    }

    /// Uses the board size, marks and layout of `dialect` where the flags do not specify them.
    pub fn in_dialect(mut self, dialect: Option<&'static Dialect>) -> Self {
        self.options.sides = self.options.sides.or_else(|| dialect?.size.map(Sides::from));
        Self { dialect, ..self }
    }

    /// Returns whether the game is won by m or more in a row, with no other rule and no shape.
    fn is_freestyle(&self) -> bool {
        self.options.rule.unwrap_or_default() == Rule::Freestyle && self.options.shape.is_none()
    }

    /// Returns whether the boards can go through `Reader::verdicts`, the fast path that judges them
    /// in batches. That path supports only freestyle, without `--as-is` or `--to-move`.
    pub fn supports_batch_judge(&self) -> bool {
        self.is_freestyle() && !self.puzzle.as_is && self.puzzle.to_move.is_none()
    }

    /// Returns the game for a command that has no board to read. The size is that of `--size`, or
    /// else the rule's default, or else the subcommand's default.
    pub fn variant_on_default_board(&self) -> Result<Variant> {
        let mut options = self.options.clone();
        let size =
            options.rule.and_then(Rule::usual_size).unwrap_or(Size::square(self.default_side)?);
        options.sides.get_or_insert(size.into());
        Ok(options.variant()?)
    }

    /// Returns the game with the size and the win length of `case`.
    pub fn variant_for_case(&self, case: &Case) -> Result<Variant> {
        let mut options = self.options.clone();
        options.sides = Some(case.sides);
        options.win_length = Some(case.rules.win_length());
        let variant = options.variant()?;
        Ok(if self.puzzle.as_is { variant.as_is() } else { variant })
    }

    /// If the rule named by `--rule` has a usual board size, such as 6×7 for gravity, returns the
    /// game on that board.
    fn default_variant_of_rule(&self) -> Option<Variant> {
        let mut options = VariantOptions::default();
        options.rule = Some(self.options.rule.filter(|rule| rule.usual_size().is_some())?);
        options.variant().ok()
    }

    /// Returns a reader of the cases in `source`, configured by the flags and the dialect.
    pub fn reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Reader<R> {
        let mut reader = Reader::new(source).with_boxes(self.options.sides);
        let implied = self.options.implied_win_length();
        if let Some(Ok(rules)) = self.options.win_length.or(implied).map(Rules::new) {
            reader = reader.with_rules(rules);
        }
        if implied.is_some() {
            reader = reader.with_implied_win_length();
        } else if let Some(game) = self.default_variant_of_rule() {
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
