//! Selects which moves the attacker may try in the best-first search.
//!
//! The neural network was trained on ordinary games, and tends to miss the surprising wins in
//! composed puzzles. So the search has a second mode, which mostly ignores the network's estimates
//! and tries only threats. A move counts as a threat if, after a pass, the attacker could win at
//! once or by a series of forcing moves. Gomoku players call a win by such moves a VCT, a victory
//! by continuous threats.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllMoves,
    Threats,
}

impl Scope {
    /// Returns how far the search trusts the neural network in this mode. The network's cost
    /// estimates are raised to this power, so a value near 0 makes them all nearly equal.
    pub(super) fn trust(self) -> f32 {
        match self {
            Self::AllMoves => 1.0,
            Self::Threats => 0.1,
        }
    }
}
