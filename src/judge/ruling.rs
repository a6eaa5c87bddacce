//! What the judge says of a board.

use std::fmt;

use crate::grid::geometry::Point;
use crate::grid::player::{Player, Turn};
use crate::grid::run::Run;

/// A verdict with its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The last move won the game.
    #[non_exhaustive]
    Won {
        /// Who made it.
        winner: Player,
        /// All of the winner's winning runs: one to four. Of stones that are taken
        /// [as they are](crate::Variant::as_is), up to 100.
        runs: Vec<Run>,
        /// Every stone that can have been that move, in reading order. Of stones that are taken as
        /// they are, none.
        last_moves: Vec<Point>,
    },
    /// The board is full, and nobody has won.
    Draw,
    /// Nobody has won, and a point is free.
    #[non_exhaustive]
    InProgress {
        /// Whose move it is.
        next: Turn,
    },
    /// No game passes through this board.
    #[non_exhaustive]
    Impossible {
        /// The first rule that it breaks.
        reason: Reason,
        /// At most four runs that prove it, and none for a wrong count.
        runs: Vec<Run>,
    },
}

impl Ruling {
    /// The verdict alone.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Won { winner, .. } => Verdict::win(*winner),
            Self::Draw => Verdict::Draw,
            Self::InProgress { .. } => Verdict::InProgress,
            Self::Impossible { .. } => Verdict::Error,
        }
    }

    /// The runs that decide the verdict, if any do.
    pub fn runs(&self) -> &[Run] {
        match self {
            Self::Won { runs, .. } | Self::Impossible { runs, .. } => runs,
            Self::Draw | Self::InProgress { .. } => &[],
        }
    }
}

/// One of the five answers. It displays as the judge's output line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// `X WINS`
    XWins,
    /// `O WINS`
    OWins,
    /// `DRAW`
    Draw,
    /// `IN PROGRESS`
    InProgress,
    /// `ERROR`: no game passes through the board.
    Error,
}

impl Verdict {
    /// Every verdict, in the order of declaration.
    pub const ALL: [Self; 5] =
        [Self::XWins, Self::OWins, Self::Draw, Self::InProgress, Self::Error];

    pub(crate) fn win(winner: Player) -> Self {
        match winner {
            Player::X => Self::XWins,
            Player::O => Self::OWins,
        }
    }

    /// The judge's output line, without a line end.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::XWins => "X WINS",
            Self::OWins => "O WINS",
            Self::Draw => "DRAW",
            Self::InProgress => "IN PROGRESS",
            Self::Error => "ERROR",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Why no game passes through a board. It displays as a code such as `both-win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// This player has more stones than taking turns allows.
    TooMany(Player),
    /// Both players have a winning run.
    BothWin,
    /// The counts say that the loser moved last.
    MovedAfterWin,
    /// A run is at least twice the win length.
    RunTooLong,
    /// No one stone completes all of the winner's runs.
    NoCommonMove,
    /// The board is not of the size of the [`Variant`](crate::Variant) that judged it.
    WrongSize,
    /// Under gravity, a stone has a free point below it.
    FloatingStone,
    /// No other reason applies, but the stones cannot have been played in any order.
    NoMoveOrder,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::TooMany(Player::X) => "too-many-x",
            Self::TooMany(Player::O) => "too-many-o",
            Self::BothWin => "both-win",
            Self::MovedAfterWin => "moved-after-win",
            Self::RunTooLong => "run-too-long",
            Self::NoCommonMove => "no-common-move",
            Self::WrongSize => "wrong-size",
            Self::FloatingStone => "floating-stone",
            Self::NoMoveOrder => "no-move-order",
        })
    }
}

impl std::error::Error for Reason {}
