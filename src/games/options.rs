//! Builds a `Variant` from optional settings, and checks that the settings are compatible.

use super::rule::Rule;
use super::shape::Shape;
use super::variant::Variant;
use crate::grid::geometry::{LimitError, Size};
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// A partial description of a game. A setting that is `None` is taken from the game record, if one
/// is being read, and otherwise gets its default.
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
    /// The rule to play under. The default is freestyle.
    pub rule: Option<Rule>,
    /// The shape that wins instead of a line, for Harary's game.
    pub shape: Option<Shape>,
    /// The size of the board. The default is the rule's [usual size](Rule::usual_size), or 15×15 if
    /// the rule has none.
    pub sides: Option<Sides>,
    /// How many stones in a row win. The default is the length that the rule or the shape implies,
    /// or otherwise that of [`Rules::for_sides`], but at most 4 under gravity.
    pub win_length: Option<u64>,
    /// The player who starts. The default is X.
    pub first: Option<Turn>,
}

/// The reason why a set of [`VariantOptions`] does not describe a valid game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VariantError {
    /// A rule other than freestyle was combined with a box.
    #[error("{0} needs a flat board, and this is {1:#}")]
    RuleInBox(Rule, Sides),
    /// A shape was combined with a box, but shapes need a flat board.
    #[error("a shape needs a flat board, and this is {0:#}")]
    ShapeInBox(Sides),
    /// A shape was combined with a rule other than freestyle.
    #[error("--shape and {0} name two games: a shape is played under `--rule freestyle`")]
    ShapeUnderRule(Rule),
    /// Morris was combined with a board other than 3×3.
    #[error("morris is played on 3×3, and this is {0:#}")]
    MorrisSize(Sides),
    /// The given win length differs from the one that the rule or the shape requires.
    #[error("the win length is given as {given}, but this game is won with {needed} stones")]
    WinLength {
        /// The win length that the options give.
        given: u64,
        /// The win length that the rule or the shape requires.
        needed: u64,
    },
    /// The win length is 0.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl VariantOptions {
    /// Returns the game that these options describe, with defaults for the missing settings.
    ///
    /// # Errors
    ///
    /// Fails if the rule, shape, size and win length are incompatible, or if the win length is 0.
    pub fn variant(&self) -> Result<Variant, VariantError> {
        let rule = self.rule.unwrap_or_default();
        let sides = self.sides_or_usual();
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

    /// Returns the win length that the rule or the shape requires, or `None` if any length is
    /// allowed.
    pub fn implied_win_length(&self) -> Option<u64> {
        let of_rule = || self.rule?.fixed_win_length();
        self.shape.as_ref().map(Shape::cells).or_else(of_rule).map(|length| length as u64)
    }

    pub(crate) fn sides_or_usual(&self) -> Sides {
        self.sides.unwrap_or(self.rule.and_then(Rule::usual_size).unwrap_or(Size::GOMOKU).into())
    }
}
