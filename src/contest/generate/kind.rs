//! The kinds of board: the four verdicts of a legal one, and the reasons for an impossible one.

use std::fmt;

use crate::grid::geometry::Size;
use crate::grid::player::Player;
use crate::judge::ruling::{Reason, Ruling};

/// A ruling without its evidence. It displays as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Won by this player.
    Won(Player),
    /// Full, and not won.
    Draw,
    /// Neither full nor won.
    InProgress,
    /// Impossible for this reason.
    Impossible(Reason),
}

impl Kind {
    /// Every kind that freestyle has.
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

    /// The kind of a judged board.
    pub fn of(ruling: &Ruling) -> Self {
        match *ruling {
            Ruling::Won { winner, .. } => Self::Won(winner),
            Ruling::Draw => Self::Draw,
            Ruling::InProgress { .. } => Self::InProgress,
            Ruling::Impossible { reason, .. } => Self::Impossible(reason),
        }
    }

    /// The kind with the colours exchanged.
    pub(super) fn swapped(self) -> Self {
        match self {
            Self::Won(winner) => Self::Won(winner.opponent()),
            Self::Impossible(Reason::TooMany(player)) => {
                Self::Impossible(Reason::TooMany(player.opponent()))
            }
            other => other,
        }
    }

    /// Whether a board of this kind fits `size` when X starts and `m` win, if arithmetic can tell.
    pub(super) fn fits(self, size: Size, m: usize) -> Option<bool> {
        let (cells, short, long) =
            (size.cells(), size.rows().min(size.cols()), size.rows().max(size.cols()));
        // On two lines of m, a win on one leaves the loser just the other, which wins too.
        let loser_keeps_up = m > 1 && m <= long && cells >= 2 * m && (short, long) != (2, m);
        match self {
            Self::InProgress | Self::Impossible(Reason::TooMany(Player::O)) => Some(true),
            Self::Impossible(Reason::TooMany(Player::X)) => Some(cells > 1),
            Self::Draw => Some(m > 2 || (m == 2 && short == 1)),
            Self::Won(Player::X) => Some(m <= long && cells >= 2 * m - 1),
            Self::Won(Player::O) | Self::Impossible(Reason::MovedAfterWin) if !loser_keeps_up => {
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
