//! The kinds of board. A legal board's kind is its verdict, and an impossible board's kind is the
//! reason why it is impossible.

use std::fmt;

use crate::grid::geometry::Size;
use crate::grid::player::Player;
use crate::judge::ruling::{Reason, Ruling};

/// The verdict of a legal board, or the reason why a board is impossible. It displays as the name
/// that `--kind` uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The given player has won.
    Won(Player),
    /// The board is full and nobody has won.
    Draw,
    /// The board has an empty cell and nobody has won.
    InProgress,
    /// No game reaches the board, for the given reason.
    Impossible(Reason),
}

impl Kind {
    /// All kinds that can occur under freestyle rules.
    pub const ALL: [Self; 10] = [
        Self::Won(Player::X),
        Self::Won(Player::O),
        Self::Draw,
        Self::InProgress,
        Self::Impossible(Reason::TooMany(Player::X)),
        Self::Impossible(Reason::TooMany(Player::O)),
        Self::Impossible(Reason::BothWin),
        Self::Impossible(Reason::MovedAfterWin),
        Self::Impossible(Reason::RunTooLong),
        Self::Impossible(Reason::NoCommonMove),
    ];

    /// Returns the kind of a board, given the judge's decision about that board.
    pub fn of(ruling: &Ruling) -> Self {
        match *ruling {
            Ruling::Won { winner, .. } => Self::Won(winner),
            Ruling::Draw => Self::Draw,
            Ruling::InProgress { .. } => Self::InProgress,
            Ruling::Impossible { reason, .. } => Self::Impossible(reason),
        }
    }

    /// Returns the kind that a board has after X and O are exchanged.
    pub(super) fn swapped(self) -> Self {
        match self {
            Self::Won(winner) => Self::Won(winner.opponent()),
            Self::Impossible(Reason::TooMany(player)) => {
                Self::Impossible(Reason::TooMany(player.opponent()))
            }
            other => other,
        }
    }

    /// Returns whether a board of this kind exists for `size` and win length `m` when X starts.
    /// Returns `None` if this cannot be told from those numbers by a simple formula.
    pub(super) fn fits(self, size: Size, m: usize) -> Option<bool> {
        let cells = size.cells();
        let short = size.rows().min(size.cols());
        let long = size.rows().max(size.cols());
        // If the winner moved second, or the loser moved after the win, the loser also has at least
        // m stones, and they must not form a line. That is impossible on a 2×m board, where the
        // winner fills one row and the loser would fill the other.
        let loser_has_room = m > 1 && m <= long && cells >= 2 * m && (short, long) != (2, m);
        match self {
            Self::InProgress | Self::Impossible(Reason::TooMany(Player::O)) => Some(true),
            Self::Impossible(Reason::TooMany(Player::X)) => Some(cells > 1),
            Self::Draw => Some(m > 2 || (m == 2 && short == 1)),
            Self::Won(Player::X) => Some(m <= long && cells >= 2 * m - 1),
            Self::Won(Player::O) | Self::Impossible(Reason::MovedAfterWin) if !loser_has_room => {
                Some(false)
            }
            Self::Impossible(Reason::BothWin) if m > long || cells < 2 * m => Some(false),
            Self::Impossible(Reason::RunTooLong) if m == 1 || 2 * m > long || cells < 4 * m => {
                Some(false)
            }
            Self::Impossible(Reason::NoCommonMove)
                if m == 1 || m > long || (m > 2 && cells < 4 * m - 1) =>
            {
                Some(false)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(Player::X) => f.pad("x-wins"),
            Self::Won(Player::O) => f.pad("o-wins"),
            Self::Draw => f.pad("draw"),
            Self::InProgress => f.pad("in-progress"),
            Self::Impossible(reason) => reason.fmt(f),
        }
    }
}
