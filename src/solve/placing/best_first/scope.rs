//! Selects which moves the attacker may try in the best-first search.
//!
//! The neural network was trained on ordinary games, and tends to rate the position of a good
//! puzzle as hopeless. So the search also runs in a mode that mostly ignores the network's
//! estimates, and tries only moves that threaten to win at once or by a sequence of immediate
//! threats. Gomoku players call a win by such moves a VCT, a victory by continuous threats.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    AllMoves,
    Threats,
}

impl Scope {
    /// Returns the exponent that is applied to the neural network's cost estimates. An exponent
    /// near 0 makes all estimates nearly equal.
    pub(super) fn trust(self) -> f32 {
        match self {
            Self::AllMoves => 1.0,
            Self::Threats => 0.1,
        }
    }
}
