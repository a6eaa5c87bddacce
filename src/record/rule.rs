//! The names of the rules that Gomoku tournaments are played by.

/// What wins a game of m in a row. `games/referee.rs` applies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// m or more.
    Freestyle,
    /// Exactly m.
    Standard,
    /// Exactly m, unless the opponent's stones close both ends.
    Caro,
    /// Five, and the side that starts has forbidden moves.
    Renju,
}

impl Rule {
    pub(super) const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Caro, Self::Renju];

    /// As `--rule` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Caro => "caro",
            Self::Renju => "renju",
        }
    }

    /// Its number in Gomocup's protocol.
    pub(super) fn number(self) -> &'static str {
        match self {
            Self::Freestyle => "0",
            Self::Standard => "1",
            Self::Caro => "9",
            Self::Renju => "4",
        }
    }
}
