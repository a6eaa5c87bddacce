//! The rules that a game can be played under.

use std::fmt;

use super::morris::Morris;
use crate::grid::geometry::Size;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;

/// What wins, and how a stone arrives. It displays as its [name](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// m or more in a row win.
    #[default]
    Freestyle,
    /// Exactly m in a row win. A longer run is legal, and does not win.
    Standard,
    /// Exactly m in a row win, unless the opponent's stones close both ends.
    Caro,
    /// Five in a row win. The side that starts needs exactly five, and loses by a
    /// [`Foul`](crate::Foul).
    Renju,
    /// A stone falls to the lowest free point of its column, as in Connect Four. m or more in a row
    /// win.
    Gravity,
    /// Three men's morris.
    Morris(Morris),
}

/// How a stone comes to its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It is put on any free point.
    Placed,
    /// It falls down a column.
    Dropped,
    /// It is placed while its side has stones in hand, and after that it moves on the board.
    Moved(Morris),
}

impl Rule {
    /// Every rule.
    pub const ALL: &'static [Self] = &[
        Self::Freestyle,
        Self::Standard,
        Self::Caro,
        Self::Renju,
        Self::Gravity,
        Self::Morris(Morris::Anywhere),
        Self::Morris(Morris::Adjacent),
    ];

    /// Its name on the command line and in JSON, such as `morris-adjacent`.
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

    /// The board that goes with this rule, if one does.
    pub fn usual_size(self) -> Option<Size> {
        match self {
            Self::Gravity => Some(Size::CONNECT_FOUR),
            Self::Morris(_) => Some(Size::TIC_TAC_TOE),
            _ => None,
        }
    }

    /// The win length on a board of `sides`, if nothing gives one.
    pub(crate) fn usual_rules(self, sides: Sides) -> Rules {
        match self {
            Self::Gravity => Rules::for_size_up_to(sides.stacked(), 4),
            _ => Rules::for_sides(sides),
        }
    }

    /// The win length, if the rule allows only one.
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

    /// Whether some moves are forbidden to the side that starts.
    pub(crate) fn has_fouls(self) -> bool {
        self == Self::Renju
    }

    /// Whether a board can look right and still be one that no order of moves reaches.
    pub(crate) fn depends_on_move_order(self) -> bool {
        matches!(self, Self::Standard | Self::Caro | Self::Renju | Self::Gravity)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
