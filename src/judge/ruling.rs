//! The results of judging a board: the verdict, its evidence, and the reasons for `ERROR`.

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
        /// The player who made the winning move.
        winner: Player,
        /// All of the winner's winning runs, of which there are one to four. A puzzle that is
        /// judged [as is](crate::Variant::as_is) may list up to 100. The list is empty if the
        /// evidence is in [`Judgment::goals`](crate::Judgment::goals) instead.
        runs: Vec<Run>,
        /// Every stone that can have been the winning move, in reading order. The list is empty for
        /// a puzzle (`--as-is`), which no game has to reach.
        last_moves: Vec<Point>,
    },
    /// The board is full, and nobody has won.
    Draw,
    /// Nobody has won, and a point is free.
    #[non_exhaustive]
    InProgress {
        /// The player who moves next.
        next: Turn,
    },
    /// No legal game reaches the board.
    #[non_exhaustive]
    Impossible {
        /// The first rule that the board breaks.
        reason: Reason,
        /// At most four runs that prove the board illegal. The list is empty if the stone counts
        /// are wrong.
        runs: Vec<Run>,
    },
}

impl Ruling {
    /// Returns the verdict without its evidence.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Won { winner, .. } => Verdict::win(*winner),
            Self::Draw => Verdict::Draw,
            Self::InProgress { .. } => Verdict::InProgress,
            Self::Impossible { .. } => Verdict::Error,
        }
    }

    /// Returns the runs that are the evidence for a win or an `ERROR`. The slice is empty for a
    /// draw and for a game in progress.
    pub fn runs(&self) -> &[Run] {
        match self {
            Self::Won { runs, .. } | Self::Impossible { runs, .. } => runs,
            Self::Draw | Self::InProgress { .. } => &[],
        }
    }
}

/// One of the five verdicts that a board can get. It displays as the judge's output line, such as
/// `X WINS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// `X WINS`: X has won the game.
    XWins,
    /// `O WINS`: O has won the game.
    OWins,
    /// `DRAW`: the game has ended without a winner.
    Draw,
    /// `IN PROGRESS`: the game is not over.
    InProgress,
    /// `ERROR`: no legal game reaches the board.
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

    /// Returns the line that the judge prints for this verdict, without a line end.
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

/// The reason why no legal game reaches a board. It displays as a code such as `both-win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The given player has more stones than alternating turns allow.
    TooMany(Player),
    /// Both players have a winning run.
    BothWin,
    /// The stone counts show that the loser moved last, after the game had been won.
    MovedAfterWin,
    /// A run is at least twice the win length, so the game was over before the run was complete.
    RunTooLong,
    /// No single move can have completed all of the winner's runs.
    NoCommonMove,
    /// The board's size differs from the size of the [`Variant`](crate::Variant) that judged it.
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
