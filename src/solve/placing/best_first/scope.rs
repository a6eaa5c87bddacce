//! Which moves the attacker may try.
//!
//! The network has learnt from ordinary games, and takes the position of a good puzzle for hopeless. So the search
//! also runs with little trust in it, and only on moves that threaten a forced win. Gomoku players call a win by such
//! moves a VCT, a victory by continuous threats.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllMoves,
    Threats,
}

impl Scope {
    /// The network's estimates are raised to this power.
    pub(super) fn trust(self) -> f32 {
        match self {
            Self::AllMoves => 1.0,
            Self::Threats => 0.1,
        }
    }
}
