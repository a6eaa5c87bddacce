//! The results of the exhaustive search, and the entries of its transposition table.

use crate::solve::cells::Cell;
use crate::solve::placing::win::Attempt;
use crate::solve::steps::Link;

/// The result of the exhaustive search when it finds no win for the attacker.
#[derive(Clone, Copy)]
pub(in crate::solve::placing) struct Defence {
    /// A link to the defender's strategy if the attacker has no win at all. It is `None` if a move
    /// or depth limit cut some lines short.
    pub(in crate::solve::placing) hold: Option<Link>,
    /// The move that stops the attack, if the defender is to move.
    pub(in crate::solve::placing) cell: Option<Cell>,
}

pub(in crate::solve::placing) type Outcome<const W: usize> = Attempt<W, Defence>;

impl Defence {
    /// The result when the search found no win, but a move or depth limit cut it short. It does not
    /// prove that the defender avoids losing, and it names no move.
    pub(in crate::solve::placing) const NONE: Self = Self { hold: None, cell: None };
}

/// An entry of the exhaustive search's transposition table.
#[derive(Clone, Copy, Default)]
pub(in crate::solve::placing) enum Entry {
    /// The attacker wins. The details are in the separate table `Search::wins`, unless they have
    /// been evicted.
    #[default]
    Won,
    /// The attacker cannot win. The payload links to the first proof step of the defender's
    /// strategy.
    Held(Link),
    /// No win was found within the given number of attacking moves.
    Tried(u8),
}

impl Entry {
    pub(in crate::solve::placing) fn link(&mut self) -> Option<&mut Link> {
        if let Self::Held(link) = self { Some(link) } else { None }
    }
}
