//! A small neural network that guides the best-first search. It estimates the cost of proving a
//! win, and scores the moves. It affects only how fast a result is found, never the result itself.
//!
//! The network sees only cells and goals, not rows and columns, so it works for every board and
//! shape. Each free cell starts with an embedding of the goals through it. Each nearly complete
//! goal then sums the embeddings of its cells, and sends a message back to each of them. A dense
//! layer follows, and the outputs are computed from the sum and the maximum over all cells.
//!
//! | file | job |
//! |---|---|
//! | `patterns` | the input features |
//! | `forward`, `vector` | the forward pass and its vector arithmetic |
//! | `weights` | the trained weights, and the choice of weights for a game |

pub(super) mod forward;
pub(super) mod patterns;
pub(super) mod vector;
pub(super) mod weights;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::board::SearchBoard;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use forward::Activations;
use patterns::Patterns;
use weights::WeightPair;

pub(super) struct Network {
    /// The weights to use when X is the attacker, and when O is.
    pub(super) weights: [Arc<WeightPair>; 2],
    patterns: Patterns,
    /// The activations and outputs of the most recent evaluation.
    pub(super) activations: Activations,
    level: Level,
}

impl Network {
    pub(super) fn new<const W: usize>(variant: &Variant, board: &SearchBoard<W>) -> Self {
        Self {
            weights: Player::BOTH.map(|attacker| weights::best_for(variant, attacker)),
            patterns: Patterns::new(board),
            activations: Activations::default(),
            level: Level::new(),
        }
    }

    pub(super) fn evaluate<const W: usize>(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        attacker_moves: bool,
    ) -> &Activations {
        let weights = &self.weights[attacker as usize][usize::from(attacker_moves)];
        dispatch!(self.level, simd => self.patterns.update(simd, board));
        dispatch!(self.level, _simd => self.activations.forward(board, attacker, &self.patterns, weights));
        &self.activations
    }
}

/// Approximates 2 raised to `power`. Unlike `f32::exp2`, it gives the same result on every machine.
#[inline]
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 126.95) * (1 << 23) as f32) as i32 as u32)
}
