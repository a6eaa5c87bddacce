//! The flags that select a game: `--size`, `-m`, `--first`, `--shape` and `--rule`.

use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inarow::{Rule, Rules, Shape, Sides, Turn, VariantOptions};

use super::flags::{parse_value, starter, win_length};
use super::heading;

/// A subcommand's defaults and limits for the flags that select a game. The help text of those
/// flags is built from these constants.
pub trait GameDefaults {
    /// The side length of the square board that is used when neither the flags nor the input give a
    /// size.
    const DEFAULT_SIDE: usize;
    /// Whether the subcommand reads boards, which may state their own size and win length.
    const READS_BOARDS: bool;
    /// A size with three or more dimensions that the subcommand accepts, as an example for the
    /// help.
    const EXAMPLE_BOX: &str = "4x4x4";
    /// The values that the subcommand accepts for `--first`.
    const FIRST_VALUES: &[Turn] = &[Turn::X, Turn::O];
}

// The flags that select a game. This is not a doc comment, because clap would show a doc comment in
// place of each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct GameFlags<D: GameDefaults> {
    #[arg(long, value_name = "SIZE", value_parser = parse_value::<Sides>, help_heading = heading::GAME)]
    #[arg(help = size_help::<D>())]
    size: Option<Sides>,

    #[arg(short = 'm', long, value_name = "M", value_parser = win_length)]
    #[arg(help = WIN_LENGTH_HELP, long_help = win_length_long_help::<D>())]
    #[arg(help_heading = heading::GAME)]
    win_length: Option<Rules>,

    #[arg(long, value_name = "WHO", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = starter(D::FIRST_VALUES), help = first_help::<D>())]
    #[arg(help_heading = heading::GAME)]
    first: Option<Turn>,

    /// Win by making this polyomino: a name such as tippy, or rows such as XX./.XX
    ///
    /// The names are I1, I2, I3, V3, I4, O4, L4, T4, Z4, the twelve pentominoes F5 to Z5, and
    /// snaky. Harary's names work too: elam, domino, tic, el, skinny, fatty, elly, knobby and
    /// tippy.
    #[arg(long, value_name = "SHAPE", value_parser = parse_value::<Shape>, help_heading = heading::GAME)]
    shape: Option<Shape>,

    /// Use another rule: connect-four, standard, caro, renju or morris
    ///
    /// The default rule is freestyle, where m or more in a row win. Under gravity, also called
    /// connect-four, a stone falls down its column. The default size is then 6x7, and the default m
    /// is at most 4.
    ///
    /// Under standard, exactly m in a row win. Under caro, they win only if the opponent has not
    /// blocked both ends. Under renju, the side that starts needs exactly five, and loses by making
    /// an overline, a double four or a double three.
    ///
    /// Under morris (three men's morris), each side places three stones and then moves one to any
    /// free point. Under morris-adjacent, a stone moves one step along a line.
    #[arg(long, value_name = "RULE", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = rule_parser(), help_heading = heading::GAME)]
    rule: Option<Rule>,

    #[arg(skip)]
    subcommand: PhantomData<D>,
}

impl<D: GameDefaults> GameFlags<D> {
    pub fn options(&self) -> VariantOptions {
        let mut options = VariantOptions::default();
        options.rule = self.rule;
        options.shape = self.shape.clone();
        options.sides = self.size;
        options.first = self.first;
        options.win_length = self.win_length.map(Rules::win_length);
        options
    }
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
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
    let drawn = if D::READS_BOARDS { "as drawn, or " } else { "" };
    let side = D::DEFAULT_SIDE;
    format!("Board size, as N, RxC or a box such as {} [default: {drawn}{side}]", D::EXAMPLE_BOX)
}

fn win_length_long_help<D: GameDefaults>() -> String {
    let header =
        if D::READS_BOARDS { " A header in the input overrides -m and --size." } else { "" };
    format!("{WIN_LENGTH_HELP}\n\nIn a box, the default is the shortest side above 1.{header}")
}

fn first_help<D: GameDefaults>() -> String {
    let choices = if D::FIRST_VALUES.contains(&Turn::Either) { "x, o or either" } else { "x or o" };
    format!("Who starts: {choices} [default: x]")
}
