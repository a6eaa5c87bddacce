//! Which game is meant. A command decides it once, here, and then knows only a `Variant`.

use std::io::Read;

use anyhow::{Result, ensure};
use inarow::internals::{Dialect, ReaderSettings, Terms};
use inarow::{Case, Reader, Rule, Rules, Shape, Sides, Size, Turn, Variant, VariantOptions};

use super::flags::{GameFlags, MarksFlag, Usual, one_of, parsed};
use super::heading;

// `--shape` and `--rule`. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct RelativeFlags {
    /// Win by this polyomino: a name such as tippy, or XX./.XX
    ///
    /// The names are I1 I2 I3 V3 I4 O4 L4 T4 Z4, the twelve pentominoes F5 to Z5, snaky, and
    /// Harary's own: elam domino tic el skinny fatty elly knobby tippy.
    #[arg(long, value_name = "SHAPE", value_parser = parsed::<Shape>, help_heading = heading::GAME)]
    shape: Option<Shape>,

    /// Another rule: morris, morris-adjacent, standard, caro or renju
    ///
    /// The default, freestyle, is m or more in a row. In three men's morris a stone moves to any
    /// free point, and under morris-adjacent one step along a line.
    ///
    /// Only play and replay take the rest. Under standard exactly m win, and under caro only if
    /// the opponent has not closed both ends. Under renju the side that starts needs exactly five,
    /// and loses by an overline, a double four or a double three.
    #[arg(long, value_name = "RULE", hide_possible_values = true, ignore_case = true, help_heading = heading::GAME)]
    #[arg(value_parser = one_of(Rule::ALL, |rule| rule.name().into()))]
    rule: Option<Rule>,
}

/// The game that the flags name, on whatever board the input brings.
pub struct Choice {
    pub options: VariantOptions,
    /// The dialect that is named, for what the flags and the input leave open.
    dialect: Option<&'static Dialect>,
}

impl Choice {
    /// Fails if the flags contradict each other.
    pub fn new(game: &GameFlags, relative: &RelativeFlags) -> Result<Self> {
        let mut options = VariantOptions::default();
        (options.rule, options.shape) = (relative.rule, relative.shape.clone());
        (options.sides, options.first) = (game.size, game.first);
        options.win_length = game.win_length.map(Rules::win_length);
        let choice = Self { options, dialect: None };
        if !choice.is_freestyle() {
            choice.options.variant()?;
        }
        Ok(choice)
    }

    /// As [`Self::new`], for a command that sees boards, and not the moves that led to them.
    pub fn for_boards(game: &GameFlags, relative: &RelativeFlags) -> Result<Self> {
        let choice = Self::new(game, relative)?;
        choice.require_solvable("only play and replay take it")?;
        Ok(choice)
    }

    /// Takes from `dialect` what the flags leave open.
    pub fn in_dialect(mut self, dialect: Option<&'static Dialect>) -> Self {
        self.options.sides = self.options.sides.or_else(|| dialect?.size.map(Sides::from));
        Self { dialect, ..self }
    }

    /// Whether the game is the usual one: m or more in a row.
    pub fn is_freestyle(&self) -> bool {
        self.options.rule.unwrap_or_default() == Rule::Freestyle && self.options.shape.is_none()
    }

    /// Fails, with `consequence` in the message, if the solver does not take the game.
    pub fn require_solvable(&self, consequence: &str) -> Result<()> {
        if self.is_freestyle() {
            Ok(())
        } else {
            require_solvable(&self.options.variant()?, consequence)
        }
    }

    /// The game on the board of `--size`, or else on the rule's own, or else on the `usual` one.
    pub fn on_usual_board(&self, usual: Usual) -> Result<Variant> {
        let mut options = self.options.clone();
        let size = options.rule.and_then(Rule::usual_size).unwrap_or(Size::square(usual as usize)?);
        options.sides.get_or_insert(size.into());
        Ok(options.variant()?)
    }

    /// The game with the size and the win length of `case`.
    pub fn for_case(&self, case: &Case) -> Result<Variant> {
        let mut options = self.options.clone();
        (options.sides, options.win_length) = (Some(case.sides), Some(case.rules.win_length()));
        Ok(options.variant()?)
    }

    /// A reader of flat boards that follows the flags.
    pub fn flat_reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Result<Reader<R>> {
        let mut reader = Reader::new(source);
        if let Some(sides) = self.options.sides {
            ensure!(sides.is_flat(), "this command takes flat boards, and --size is {sides:#}");
            reader = reader.with_size(sides.stacked());
        }
        Ok(self.set_up(reader, marks))
    }

    /// A reader that takes boxes too.
    pub fn reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Reader<R> {
        self.set_up(Reader::new(source).with_boxes(self.options.sides), marks)
    }

    fn set_up<R: Read>(&self, mut reader: Reader<R>, marks: &MarksFlag) -> Reader<R> {
        let implied = self.options.implied_win_length();
        if let Some(Ok(rules)) = self.options.win_length.or(implied).map(Rules::new) {
            reader = reader.with_rules(rules);
        }
        if implied.is_some() {
            reader = reader.with_implied_win_length();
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

/// Fails, with `consequence` in the message, if the solver does not take `variant`.
pub fn require_solvable(variant: &Variant, consequence: &str) -> Result<()> {
    ensure!(
        variant.is_solvable(),
        "under {}, legality depends on the order of the moves, so {consequence}",
        variant.rule()
    );
    Ok(())
}
