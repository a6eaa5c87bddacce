//! What a record says besides its moves.

use crate::games::options::VariantOptions;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;
use crate::text::error::{Place, Warning};

/// No record gets more warnings than this.
const MAX_WARNINGS: usize = 10;

/// The reader of a record fills this in. The game is settled before the first move, and the rest by
/// the last.
pub(super) struct Metadata {
    pub(super) start: Place,
    /// Whether it is the first record of its file.
    pub(super) is_first: bool,
    /// The game. A size that the record states replaces the user's, and a rule does not.
    pub(super) options: VariantOptions,
    /// Who has the black stones.
    pub(super) black: Player,
    /// The result that the record states.
    pub(super) outcome: Outcome,
    pub(super) warnings: Vec<Warning>,
}

/// A result, by the colours of the stones.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    BlackWins,
    WhiteWins,
    Draw,
    /// The record states none, or does not tell which colour won.
    Unknown,
}

impl Outcome {
    /// The outcome that an archive names by `word`.
    pub(super) fn named(word: &[u8]) -> Option<Self> {
        let names = [
            ("black", Self::BlackWins),
            ("white", Self::WhiteWins),
            ("draw", Self::Draw),
            ("unknown", Self::Unknown),
        ];
        names
            .into_iter()
            .find(|(name, _)| word.eq_ignore_ascii_case(name.as_bytes()))
            .map(|it| it.1)
    }
}

impl Metadata {
    pub(super) fn new(start: Place, options: VariantOptions, is_first: bool) -> Self {
        let black = if options.first == Some(Turn::O) { Player::O } else { Player::X };
        Self { start, is_first, options, black, outcome: Outcome::Unknown, warnings: Vec::new() }
    }

    pub(super) fn warn(&mut self, place: Place, text: impl Into<String>) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning { place, text: text.into() });
        }
    }

    /// The outcome as a verdict.
    pub(super) fn recorded(&self) -> Option<Verdict> {
        match self.outcome {
            Outcome::BlackWins => Some(Verdict::win(self.black)),
            Outcome::WhiteWins => Some(Verdict::win(self.black.opponent())),
            Outcome::Draw => Some(Verdict::Draw),
            Outcome::Unknown => None,
        }
    }
}
