//! The two players, and whose turn it is.

use std::fmt;

/// One of the two players. It also stands for the colour of that player's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The player who starts, unless the rules say otherwise.
    X,
    /// The player who moves second, unless the rules say otherwise.
    O,
}

impl Player {
    /// Both players, in the order that every per-player array uses. `player as usize` is the index
    /// into such an array.
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::O];

    /// Returns the other player.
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
    /// It is X's turn.
    X,
    /// It is O's turn.
    O,
    /// It may be either player's turn.
    Either,
}

impl Turn {
    /// Returns whether `player` may move on this turn.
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
