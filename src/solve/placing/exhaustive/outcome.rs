//! What the exhaustive search finds of a position, and what its table keeps of that.

use crate::solve::cells::Cell;
use crate::solve::placing::win::Attempt;
use crate::solve::steps::Link;

/// The search has found no win.
#[derive(Clone, Copy)]
pub(in crate::solve::placing) struct Defence {
    /// The defender's strategy, if there is no win at all. Otherwise a limit has cut some lines short.
    pub(in crate::solve::placing) hold: Option<Link>,
    /// The defender's move, if it is that side's turn.
    pub(in crate::solve::placing) cell: Option<Cell>,
}

pub(in crate::solve::placing) type Outcome<const W: usize> = Attempt<W, Defence>;

impl Defence {
    /// A limit has cut the search short, and there is no move to name.
    pub(in crate::solve::placing) const NONE: Self = Self { hold: None, cell: None };
}

/// What the search's table says of a position.
#[derive(Clone, Copy, Default)]
pub(in crate::solve::placing) enum Entry {
    /// The table of wins has the win, unless it has forgotten it.
    #[default]
    Won,
    /// With the link to its step of the proof from the position's canonical image.
    Held(Link),
    /// No win was found within so many moves.
    Tried(u8),
}

impl Entry {
    pub(in crate::solve::placing) fn link(&mut self) -> Option<&mut Link> {
        if let Self::Held(link) = self { Some(link) } else { None }
    }
}
