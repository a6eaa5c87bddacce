//! Tracks the notation in which a user writes points, so that output can use the same notation.

use super::entry::{Entry, MoveStyle};
use crate::games::rule::Arrival;
use crate::games::variant::Variant;

/// The widest board whose columns can be named by the letters `a` to `z`.
const LETTERS: usize = 26;

/// A notation for points. The default is `row,column`, counted from 1 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// Whether points use Gomoku notation, as in `h8`: a column letter, and the row counted from
    /// the bottom.
    pub has_letters: bool,
    /// Whether rows and columns are numbered from 0 instead of 1.
    pub from_zero: bool,
}

impl Notation {
    /// Returns Gomoku notation if it can express every move of `variant`, and otherwise the default
    /// `row,column`.
    pub fn letters_for(variant: &Variant) -> Self {
        let has_letters = variant.sides().is_flat()
            && variant.sides().stacked().cols() <= LETTERS
            && variant.rule().arrival() == Arrival::Placed;
        Self { has_letters, from_zero: false }
    }

    /// Returns the notation for output after the user has written the move `entry`. Output uses
    /// Gomoku notation, such as `h8`, if `entry` did and if that notation can express every move of
    /// `variant`.
    pub fn after(self, entry: &Entry, variant: &Variant) -> Self {
        let is_lettered = matches!(entry.style, MoveStyle::LetterAndHeight(..));
        Self { has_letters: is_lettered && Self::letters_for(variant).has_letters, ..self }
    }

    /// Converts a coordinate counted from 1 to the number that this notation displays.
    pub fn number(self, number: usize) -> usize {
        number.saturating_sub(self.from_zero.into())
    }

    /// Returns the number that this notation displays for `row`, which is counted from 1 at the top
    /// of a board with `rows` rows.
    pub fn row(self, row: usize, rows: usize) -> usize {
        self.number(if self.has_letters { (rows + 1).saturating_sub(row) } else { row })
    }

    /// Returns the letter or number that this notation displays for the column `col`, which is
    /// counted from 1.
    pub fn column(self, col: usize) -> String {
        match ('a'..='z').nth(col.wrapping_sub(1)).filter(|_| self.has_letters) {
            Some(letter) => letter.to_string(),
            None => self.number(col).to_string(),
        }
    }
}
