//! The configuration of a board reader, and the defaults derived from it.

use fearless_simd::Level;

use super::case::Header;
use super::marks::Legend;
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// How to handle text that follows the last case promised by the case count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Ignores the trailing text, with a warning.
    Warn,
    /// Reports the trailing text as malformed input.
    Refuse,
    /// Stops reading after the last case, so that a user at a terminal need not signal the end of
    /// the input.
    Unread,
}

/// The default board size and win length of a game, such as 6×7 and 4 for Connect Four.
#[derive(Clone, Copy)]
pub(super) struct UsualGame {
    /// The size assumed for a board when the input does not show one.
    pub(super) size: Size,
    /// The default win length. If a board's shorter side is less than this, the length of that side
    /// is used instead.
    pub(super) win_length: usize,
}

pub(super) struct Settings {
    /// The board size given by `--size`. A box is stored as one tall board with its layers one
    /// below the other, so 4×4×4 has 16 rows of 4 cells.
    pub(super) size: Option<Size>,
    /// The side lengths given by `--size` if they describe a box, and otherwise `None`.
    pub(super) box_sides: Option<Sides>,
    /// Whether the caller supports boxes. If not, a header such as `4x4x4 4` is an error.
    pub(super) takes_boxes: bool,
    /// The rules that supply the win length for boards that do not state one. Only their win length
    /// is used. The player who starts comes from the field `first`.
    pub(super) rules: Option<Rules>,
    /// Whether the win length is fixed by the chosen `--rule` or `--shape`, so that the user did
    /// not have to give it with `-m`.
    pub(super) is_win_length_implied: bool,
    /// The game's default size and win length. If this is `None`, the default board is 3×3, and the
    /// default win length is the shorter side, at most 5.
    pub(super) usual_game: Option<UsualGame>,
    /// Whether to suggest `--rule gravity` if the first board looks like Connect Four.
    pub(super) suggests_gravity: bool,
    pub(super) first: Turn,
    pub(super) legend: Legend,
    /// How many numbers at the start of the input are known to be a case count or header, even if
    /// their digits are also marks.
    pub(super) leading_numbers: usize,
    pub(super) trailing: Trailing,
    /// The SIMD instruction set of the fast paths, or `None` to disable the fast paths.
    pub(super) level: Option<Level>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: None,
            box_sides: None,
            takes_boxes: false,
            rules: None,
            is_win_length_implied: false,
            usual_game: None,
            suggests_gravity: false,
            first: Turn::X,
            legend: Legend::USUAL,
            leading_numbers: 0,
            trailing: Trailing::Warn,
            level: Some(Level::new()),
        }
    }
}

impl Settings {
    /// Returns the size of bare boards (boards without a header) in the judge's format. The default
    /// is 3×3.
    pub(super) fn bare_size(&self) -> Size {
        self.known_size().unwrap_or(Size::TIC_TAC_TOE)
    }

    /// Returns the board size given by `--size`, or else by the game's default. Only when the size
    /// is known in this way may a board be written as one word of all its cells.
    pub(super) fn known_size(&self) -> Option<Size> {
        self.size.or(self.usual_game.map(|game| game.size))
    }

    /// Returns the `Header` (line, size and rules) for a board that has no `n m` line in the input.
    /// The board has the given `size` and starts on `line`. Its rules come from these settings.
    pub(super) fn assumed_header(&self, line: u64, size: Size) -> Header {
        let usual_rules = || match self.usual_game {
            Some(game) => Rules::for_size_up_to(size, game.win_length),
            None => Rules::for_sides(self.box_sides.unwrap_or(size.into())),
        };
        let rules = self.rules.unwrap_or_else(usual_rules).with_first(self.first);
        Header { line, size, rules, states_win_length: false, box_sides: self.box_sides }
    }
}
