//! What a reader is told before it starts.

use fearless_simd::Level;

use super::case::Header;
use super::marks::Legend;
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// What to do about text after the last counted case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    /// Give a warning.
    Warn,
    /// Call the input malformed.
    Refuse,
    /// Do not look, so that a person at a terminal need not end the input.
    Unread,
}

/// The board and the win length that go with a rule, such as Connect Four's.
#[derive(Clone, Copy)]
pub(super) struct UsualGame {
    /// The size of boards that do not show theirs.
    pub(super) size: Size,
    /// The win length on a board whose sides are no shorter.
    pub(super) win_length: usize,
}

pub(super) struct Settings {
    /// The size from `--size`. For a box, it is the size of its stacked layers.
    pub(super) size: Option<Size>,
    /// The sides from `--size`, if they are those of a box.
    pub(super) box_sides: Option<Sides>,
    /// Whether the caller can tell a box from a flat board.
    pub(super) takes_boxes: bool,
    /// The win length of boards that state none. Who starts is in `first`.
    pub(super) rules: Option<Rules>,
    /// Whether that win length follows from the game, such as a shape, and not from `-m`.
    pub(super) is_win_length_implied: bool,
    /// With none, a board that does not show its size is 3×3, and at most five in a row win.
    pub(super) usual_game: Option<UsualGame>,
    /// Whether a first board that looks like one of Connect Four gets a warning.
    pub(super) suggests_gravity: bool,
    pub(super) first: Turn,
    pub(super) legend: Legend,
    /// So many numbers at the start are known to be a count or a header, even if they are also marks.
    pub(super) leading_numbers: usize,
    pub(super) trailing: Trailing,
    /// The vector instructions of the fast paths. With none, the plain reader does all the work.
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
    /// The size of bare boards in the judge's format.
    pub(super) fn bare_size(&self) -> Size {
        self.known_size().unwrap_or(Size::TIC_TAC_TOE)
    }

    /// The size that `--size` or the game gives. A board of that size may be one word of all its cells.
    pub(super) fn known_size(&self) -> Option<Size> {
        self.size.or(self.usual_game.map(|game| game.size))
    }

    /// The header of a board of `size` that starts on `line` and has no header of its own.
    pub(super) fn assumed_header(&self, line: u64, size: Size) -> Header {
        let usual_rules = || match self.usual_game {
            Some(game) => Rules::for_size_up_to(size, game.win_length),
            None => Rules::for_sides(self.box_sides.unwrap_or(size.into())),
        };
        let rules = self.rules.unwrap_or_else(usual_rules).with_first(self.first);
        Header { line, size, rules, states_win_length: false, box_sides: self.box_sides }
    }
}
