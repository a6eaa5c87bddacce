//! A game of which only some parts are known, and the checks that the parts fit together.

use super::rule::Rule;
use super::shape::Shape;
use super::variant::Variant;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// What is known of a game. Whatever is left open comes from a record, or else is the usual one.
///
/// ```
/// use inarow::{Rule, VariantOptions};
///
/// let mut options = VariantOptions::default();
/// options.rule = Some(Rule::Renju);
/// assert_eq!(options.variant()?.to_string(), "15×15, 5 in a row, renju");
/// options.win_length = Some(4);
/// assert!(options.variant().is_err());
/// # Ok::<(), inarow::VariantError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariantOptions {
    /// By default, freestyle.
    pub rule: Option<Rule>,
    /// The shape that wins, in place of a line.
    pub shape: Option<Shape>,
    /// By default, the rule's [usual size](Rule::usual_size), or else 15×15.
    pub sides: Option<Sides>,
    /// By default, the one that the rule or the shape implies, or else that of [`Rules::for_sides`].
    /// Under gravity that is at most 4.
    pub win_length: Option<u64>,
    /// Who starts. By default, X.
    pub first: Option<Turn>,
}

/// Why some parts make no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// Boxes are played only under freestyle.
    #[error("{0} needs a flat board, and this is {1:#}")]
    RuleInBox(Rule, Sides),
    /// A shape is flat.
    #[error("a shape needs a flat board, and this is {0:#}")]
    ShapeInBox(Sides),
    /// Shapes are played only under freestyle.
    #[error("--shape and {0} name two games: a shape is played under `--rule freestyle`")]
    ShapeUnderRule(Rule),
    /// Morris has one board.
    #[error("morris is played on 3×3, and this is {0:#}")]
    MorrisSize(Sides),
    /// The rule or the shape implies another win length.
    #[error("the win length is given as {given}, but this game is won with {needed} stones")]
    WinLength {
        /// The one that was asked for.
        given: u64,
        /// The one that is implied.
        needed: u64,
    },
    /// The win length is 0.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl VariantOptions {
    /// The game that these options describe.
    ///
    /// # Errors
    ///
    /// If the parts do not fit together.
    pub fn variant(&self) -> Result<Variant, VariantError> {
        let (rule, sides) = (self.rule.unwrap_or_default(), self.sides_or_usual());
        match (&self.shape, rule) {
            (Some(_), Rule::Freestyle) if !sides.is_flat() => Err(VariantError::ShapeInBox(sides)),
            (_, Rule::Freestyle) => Ok(()),
            (Some(_), _) => Err(VariantError::ShapeUnderRule(rule)),
            (_, Rule::Morris(_)) if sides != Size::TIC_TAC_TOE.into() => {
                Err(VariantError::MorrisSize(sides))
            }
            _ if !sides.is_flat() => Err(VariantError::RuleInBox(rule, sides)),
            _ => Ok(()),
        }?;
        let rules = match (self.win_length, self.implied_win_length()) {
            (Some(given), Some(needed)) if given != needed => {
                return Err(VariantError::WinLength { given, needed });
            }
            (Some(length), _) | (_, Some(length)) => Rules::new(length)?,
            (None, None) => rule.usual_rules(sides),
        };
        let variant = match &self.shape {
            Some(shape) => Variant::shape(sides.stacked(), shape.clone()),
            None => Variant::under(rule, sides, rules),
        };
        Ok(variant.with_first(self.first.unwrap_or(Turn::X)))
    }

    /// The win length, if the rule or the shape allows only one.
    pub fn implied_win_length(&self) -> Option<u64> {
        let of_rule = || self.rule?.fixed_win_length();
        self.shape.as_ref().map(Shape::cells).or_else(of_rule).map(|length| length as u64)
    }

    pub(crate) fn sides_or_usual(&self) -> Sides {
        self.sides.unwrap_or(self.rule.and_then(Rule::usual_size).unwrap_or(Size::GOMOKU).into())
    }
}
