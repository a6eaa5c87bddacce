//! Which game is meant. A command decides it once, here, and then knows only a `Variant`.

use std::io::Read;

use anyhow::{Result, bail, ensure};
use inarow::{Morris, Reader, Rules, Shape, Sides, Size, Turn, Variant};

use super::flags::{GameFlags, MarksFlag, Usual, parsed};

// `--shape` and `--rule`. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct RelativeFlags {
    /// Win by this polyomino: a name such as tippy, or XX./.XX
    ///
    /// The names are I1 I2 I3 V3 I4 O4 L4 T4 Z4, the twelve pentominoes F5 to Z5, snaky, and
    /// Harary's own: elam domino tic el skinny fatty elly knobby tippy.
    #[arg(long, value_name = "SHAPE", value_parser = parsed::<Shape>)]
    shape: Option<Shape>,

    /// Play three men's morris: morris or morris-adjacent
    ///
    /// Under morris a stone moves to any free point, and under morris-adjacent one step along a
    /// line. The default, freestyle, is m or more in a row.
    #[arg(long, value_name = "RULE", hide_possible_values = true, ignore_case = true)]
    rule: Option<Rule>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Rule {
    Freestyle,
    Morris,
    MorrisAdjacent,
}

enum Family {
    InARow,
    Shape(Shape),
    Morris(Morris),
}

/// The game that the flags name, on whatever board the input brings.
pub struct Choice {
    family: Family,
    sides: Option<Sides>,
    /// The win length, if the flags settle it.
    rules: Option<Rules>,
    first: Turn,
}

impl Choice {
    pub fn new(game: &GameFlags, relative: &RelativeFlags) -> Result<Self> {
        let morris = match relative.rule {
            None | Some(Rule::Freestyle) => None,
            Some(Rule::Morris) => Some(Morris::Anywhere),
            Some(Rule::MorrisAdjacent) => Some(Morris::Adjacent),
        };
        let (family, length) = match (relative.shape.clone(), morris) {
            (None, None) => (Family::InARow, None),
            (Some(shape), None) => (Family::Shape(shape.clone()), Some(shape.cells() as u64)),
            (None, Some(morris)) => (Family::Morris(morris), Some(3)),
            (Some(_), Some(_)) => bail!("--shape and --rule name two games: give one of them"),
        };
        let rules = game.win_length.or(length.map(Rules::new).transpose()?);
        let choice = Self { family, sides: game.size, rules, first: game.first.unwrap_or(Turn::X) };
        if !choice.is_in_a_row() {
            choice.on_usual_board(Usual::TicTacToe)?;
        }
        Ok(choice)
    }

    pub fn is_in_a_row(&self) -> bool {
        matches!(self.family, Family::InARow)
    }

    /// The sides of `--size`, or else the game's own, or else the `usual` ones.
    pub fn sides_or(&self, usual: Usual) -> Result<Sides> {
        let usual = if let Family::Morris(_) = self.family { Usual::TicTacToe } else { usual };
        Ok(self.sides.unwrap_or(Size::square(usual as usize)?.into()))
    }

    pub fn on_usual_board(&self, usual: Usual) -> Result<Variant> {
        self.on(self.sides_or(usual)?, None)
    }

    /// The game on a board of `sides`, whose header may have given `rules`.
    pub fn on(&self, sides: Sides, rules: Option<Rules>) -> Result<Variant> {
        let rules = rules.or(self.rules).unwrap_or(Rules::for_sides(sides));
        let variant = match &self.family {
            Family::InARow => Variant::in_a_row(sides, rules),
            Family::Shape(shape) => {
                ensure!(sides.is_flat(), "a shape needs a flat board, and this is {sides:#}");
                Variant::shape(sides.stacked(), shape.clone())
            }
            Family::Morris(morris) => Variant::morris(*morris),
        };
        ensure!(variant.sides() == sides, "morris is played on 3×3, and this is {sides:#}");
        let (needed, given) = (variant.rules().win_length(), rules.win_length());
        ensure!(
            needed == given,
            "the win length is given as {given}, but this game is won with {needed} stones"
        );
        Ok(variant.with_first(self.first))
    }

    /// A reader of flat boards that follows the flags.
    pub fn flat_reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Result<Reader<R>> {
        let mut reader = Reader::new(source);
        if let Some(sides) = self.sides {
            ensure!(sides.is_flat(), "this command takes flat boards, and --size is {sides:#}");
            reader = reader.with_size(sides.stacked());
        }
        Ok(self.set_up(reader, marks))
    }

    /// A reader that takes boxes too.
    pub fn reader<R: Read>(&self, source: R, marks: &MarksFlag) -> Reader<R> {
        self.set_up(Reader::new(source).with_boxes(self.sides), marks)
    }

    fn set_up<R: Read>(&self, mut reader: Reader<R>, marks: &MarksFlag) -> Reader<R> {
        if let Some(rules) = self.rules {
            reader = reader.with_rules(rules);
        }
        if let Some(marks) = &marks.marks {
            reader = reader.with_marks(marks.clone());
        }
        reader.with_first(self.first)
    }
}
