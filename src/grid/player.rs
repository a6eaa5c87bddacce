//! The two sides.

use std::fmt;

/// One of the two sides, and the colour of its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The side that starts, unless the rules say otherwise.
    X,
    /// The other side.
    O,
}

impl Player {
    /// In the order of every per-player array, so that `player as usize` indexes one.
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// Whose move it is, at the start of a game or on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    /// X moves.
    X,
    /// O moves.
    O,
    /// Either side may move.
    Either,
}

impl Turn {
    /// Whether `player` may make this move.
    pub fn allows(self, player: Player) -> bool {
        self == Self::Either || self == player.into()
    }
}

impl From<Player> for Turn {
    fn from(player: Player) -> Self {
        match player {
            Player::X => Self::X,
            Player::O => Self::O,
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
            Self::Either => "either",
        })
    }
}
