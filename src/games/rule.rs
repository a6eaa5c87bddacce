//! The rules that a game can be played under.

use std::fmt;

use super::morris::Morris;
use crate::grid::geometry::Size;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// The rule of a game, which says what wins and how stones are played. It displays as its
/// [name](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A run of m or more stones wins.
    #[default]
    Freestyle,
    /// Exactly m in a row win. A longer run is legal, and does not win.
    Standard,
    /// Exactly m in a row win, unless the opponent's stones close both ends.
    Caro,
    /// Five in a row win. The player who starts needs exactly five, and loses by making a
    /// [`Foul`](crate::Foul).
    Renju,
    /// A stone falls to the lowest free point of its column, as in Connect Four. m or more in a row
    /// win.
    Gravity,
    /// Three men's morris, in which each player places three stones and then moves them.
    Morris(Morris),
}

/// The way in which a move brings a stone to its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The stone is placed on any empty point.
    Placed,
    /// The stone falls to the lowest empty point of a column.
    Dropped,
    /// Stones are placed until the player has none left, and after that they move on the board.
    Moved(Morris),
}

impl Rule {
    /// A list of all rules.
    pub const ALL: &'static [Self] = &[
        Self::Freestyle,
        Self::Standard,
        Self::Caro,
        Self::Renju,
        Self::Gravity,
        Self::Morris(Morris::Anywhere),
        Self::Morris(Morris::Adjacent),
    ];

    /// Returns the rule's name on the command line and in JSON, such as `morris-adjacent`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Caro => "caro",
            Self::Renju => "renju",
            Self::Gravity => "gravity",
            Self::Morris(Morris::Anywhere) => "morris",
            Self::Morris(Morris::Adjacent) => "morris-adjacent",
        }
    }

    /// Returns the board size that the rule implies: 6×7 for gravity and 3×3 for morris. Returns
    /// `None` for the other rules.
    pub fn usual_size(self) -> Option<Size> {
        match self {
            Self::Gravity => Some(Size::CONNECT_FOUR),
            Self::Morris(_) => Some(Size::TIC_TAC_TOE),
            _ => None,
        }
    }

    /// Returns `Rules` with the default win length for this rule on a board of `sides`.
    pub(crate) fn usual_rules(self, sides: Sides) -> Rules {
        match self {
            Self::Gravity => Rules::for_size_up_to(sides.stacked(), 4),
            _ => Rules::for_sides(sides),
        }
    }

    /// Returns the win length that the rule requires, or `None` if any length is allowed.
    pub(crate) fn fixed_win_length(self) -> Option<usize> {
        match self {
            Self::Renju => Some(5),
            Self::Morris(_) => Some(3),
            _ => None,
        }
    }

    pub(crate) fn arrival(self) -> Arrival {
        match self {
            Self::Morris(morris) => Arrival::Moved(morris),
            Self::Gravity => Arrival::Dropped,
            _ => Arrival::Placed,
        }
    }

    /// Returns whether the rule forbids some moves to the player who starts, as Renju does.
    pub(crate) fn has_fouls(self) -> bool {
        self == Self::Renju
    }

    /// Returns whether judging a board under this rule needs a search for an order of its moves.
    /// Under such a rule, a board may be impossible although its stone counts and winning runs are
    /// valid.
    pub(crate) fn depends_on_move_order(self) -> bool {
        matches!(self, Self::Standard | Self::Caro | Self::Renju | Self::Gravity)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
