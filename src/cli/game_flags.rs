//! The flags that choose a game.

use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inarow::{Rule, Rules, Shape, Sides, Turn, VariantOptions};

use super::flags::{parsed, starter, win_length};
use super::heading;

/// What a subcommand makes of the flags that choose a game. Its help follows from this.
pub trait GameDefaults {
    /// The side of the board, if nothing else gives its size.
    const USUAL_SIDE: usize;
    /// Whether it reads boards, which may state their own size and win length.
    const READS_BOARDS: bool;
    /// The size of a box that the subcommand accepts, as an example for the help.
    const EXAMPLE_BOX: &str = "4x4x4";
    /// What `--first` takes.
    const STARTERS: &[Turn] = &[Turn::X, Turn::O];
}

// The game. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct GameFlags<D: GameDefaults> {
    #[arg(long, value_name = "SIZE", value_parser = parsed::<Sides>, help_heading = heading::GAME)]
    #[arg(help = size_help::<D>())]
    size: Option<Sides>,

    #[arg(short = 'm', long, value_name = "M", value_parser = win_length, help_heading = heading::GAME)]
    #[arg(help = WIN_LENGTH_HELP, long_help = win_length_long_help::<D>())]
    win_length: Option<Rules>,

    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = starter(D::STARTERS), help = first_help::<D>(), help_heading = heading::GAME)]
    first: Option<Turn>,

    /// Win by this polyomino: a name such as tippy, or XX./.XX
    ///
    /// The names are I1 I2 I3 V3 I4 O4 L4 T4 Z4, the twelve pentominoes F5 to Z5, snaky, and
    /// Harary's own: elam domino tic el skinny fatty elly knobby tippy.
    #[arg(long, value_name = "SHAPE", value_parser = parsed::<Shape>, help_heading = heading::GAME)]
    shape: Option<Shape>,

    /// Another rule: gravity, standard, caro, renju or morris
    ///
    /// The default, freestyle, is m or more in a row. Under gravity, also called connect-four, a stone
    /// falls down its column; the size is then 6x7 and m is at most 4, unless they are given.
    ///
    /// Under standard exactly m win, and under caro only if the opponent has not closed both ends. Under
    /// renju the side that starts needs exactly five, and loses by an overline, a double four or a double
    /// three.
    ///
    /// In three men's morris a stone moves to any free point, and under morris-adjacent one step along a
    /// line.
    #[arg(long, value_name = "RULE", hide_possible_values = true, ignore_case = true, help_heading = heading::GAME)]
    #[arg(value_parser = rule())]
    rule: Option<Rule>,

    #[arg(skip)]
    subcommand: PhantomData<D>,
}

impl<D: GameDefaults> GameFlags<D> {
    pub fn options(&self) -> VariantOptions {
        let mut options = VariantOptions::default();
        (options.rule, options.shape) = (self.rule, self.shape.clone());
        (options.sides, options.first) = (self.size, self.first);
        options.win_length = self.win_length.map(Rules::win_length);
        options
    }
}

fn rule() -> impl TypedValueParser<Value = Rule> {
    let value = |&rule: &Rule| {
        PossibleValue::new(rule.name()).aliases((rule == Rule::Gravity).then_some("connect-four"))
    };
    PossibleValuesParser::new(Rule::ALL.iter().map(value)).try_map(move |name| {
        Rule::ALL
            .iter()
            .find(|rule| value(rule).matches(&name, true))
            .copied()
            .ok_or("no such rule")
    })
}

const WIN_LENGTH_HELP: &str = "How many in a row win [default: shorter side, up to 5]";

fn size_help<D: GameDefaults>() -> String {
    let (drawn, side) = (if D::READS_BOARDS { "as drawn, or " } else { "" }, D::USUAL_SIDE);
    format!("Board size, as N, RxC or a box such as {} [default: {drawn}{side}]", D::EXAMPLE_BOX)
}

fn win_length_long_help<D: GameDefaults>() -> String {
    let header =
        if D::READS_BOARDS { " A header in the input overrides -m and --size." } else { "" };
    format!("{WIN_LENGTH_HELP}\n\nIn a box, the default is the shortest side above 1.{header}")
}

fn first_help<D: GameDefaults>() -> String {
    let choices = if D::STARTERS.contains(&Turn::Either) { "x, o or either" } else { "x or o" };
    format!("Who starts: {choices} [default: x]")
}
