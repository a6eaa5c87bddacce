//! The information in a game record other than its moves: the rules, the board size and the result.

use crate::games::options::VariantOptions;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;
use crate::text::error::{Place, Warning};

/// The maximum number of warnings kept for one record.
const MAX_WARNINGS: usize = 10;

/// Everything that a game record states besides its moves. The board size and rule are known before
/// the first move is played. The result and warnings may be added until the end of the record.
pub(super) struct Metadata {
    pub(super) start: Place,
    /// Whether this record is the first in its file.
    pub(super) is_first: bool,
    /// The board size and rules with which to replay the record. A size stated in the record
    /// overrides the user's `--size`, but the user's `--rule` overrides a rule stated in the
    /// record.
    pub(super) options: VariantOptions,
    /// The player, X or O, whom the record calls Black.
    pub(super) black: Player,
    /// The result that the record states.
    pub(super) outcome: Outcome,
    pub(super) warnings: Vec<Warning>,
}

/// The result of a game in terms of Black and White, before those colours are mapped to X and O.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    BlackWins,
    WhiteWins,
    Draw,
    /// The record states no result, or does not show which colour won.
    Unknown,
}

impl Outcome {
    /// Parses `black`, `white`, `draw` or `unknown`, in any letter case, as game archives write a
    /// result.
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

    /// Returns the result that the record states as a verdict, or `None` if the result is unknown.
    pub(super) fn recorded(&self) -> Option<Verdict> {
        match self.outcome {
            Outcome::BlackWins => Some(Verdict::win(self.black)),
            Outcome::WhiteWins => Some(Verdict::win(self.black.opponent())),
            Outcome::Draw => Some(Verdict::Draw),
            Outcome::Unknown => None,
        }
    }
}
