//! How a person writes points, so that an answer can be written in the same way.

use super::entry::{Entry, Spelling};
use crate::games::rule::Arrival;
use crate::games::variant::Variant;

/// How many columns letters can name.
const LETTERS: usize = 26;

/// A way to write points. By default it is `row,column`, from 1 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// Whether it is Gomoku notation, as in `h8`: a letter for the column, and the row from the bottom.
    pub has_letters: bool,
    /// Whether the numbers count from 0.
    pub from_zero: bool,
}

impl Notation {
    /// Gomoku notation, if that can name every move of `variant`. Otherwise it is the default.
    pub fn letters_for(variant: &Variant) -> Self {
        let has_letters = variant.sides().is_flat()
            && variant.sides().stacked().cols() <= LETTERS
            && variant.rule().arrival() == Arrival::Placed;
        Self { has_letters, from_zero: false }
    }

    /// The notation to answer `entry` in, which is a move of `variant`.
    pub fn after(self, entry: &Entry, variant: &Variant) -> Self {
        let is_lettered = matches!(entry.spelling, Spelling::LetterAndHeight(..));
        Self { has_letters: is_lettered && Self::letters_for(variant).has_letters, ..self }
    }

    /// The number that is written for one that counts from 1.
    pub fn number(self, number: usize) -> usize {
        number.saturating_sub(self.from_zero.into())
    }

    /// The label of a `row`, which counts from 1 at the top, on a board whose height is `rows`.
    pub fn row(self, row: usize, rows: usize) -> usize {
        self.number(if self.has_letters { (rows + 1).saturating_sub(row) } else { row })
    }

    /// The label of column `col`, which counts from 1.
    pub fn column(self, col: usize) -> String {
        match ('a'..='z').nth(col.wrapping_sub(1)).filter(|_| self.has_letters) {
            Some(letter) => letter.to_string(),
            None => self.number(col).to_string(),
        }
    }
}
