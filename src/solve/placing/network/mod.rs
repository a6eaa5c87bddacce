//! A small neural network that steers the best-first search. It estimates how much work a win will take, and
//! which moves matter. It cannot change a result, only how soon that is found.
//!
//! It knows nothing of rows and columns, only cells and goals, so it serves every board and shape. Each free cell
//! starts with a vector for its patterns. Each goal that is near to being made sends its cells a message about all
//! of them. A dense layer follows, and from the sum and the maximum over the cells come the estimates.
//!
//! | file | job |
//! |---|---|
//! | `patterns` | the input |
//! | `forward`, `vector` | the arithmetic |
//! | `weights` | the fitted numbers, and which of them a game gets |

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
    /// For X as the attacker, and for O.
    pub(super) weights: [Arc<WeightPair>; 2],
    patterns: Patterns,
    /// What it found when it was last asked.
    pub(super) found: Activations,
    level: Level,
}

impl Network {
    pub(super) fn new<const W: usize>(variant: &Variant, board: &SearchBoard<W>) -> Self {
        Self {
            weights: Player::BOTH.map(|attacker| weights::best_for(variant, attacker)),
            patterns: Patterns::new(board),
            found: Activations::default(),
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
        dispatch!(self.level, _simd => self.found.work_out(board, attacker, &self.patterns, weights));
        &self.found
    }
}

/// About 2 to the `power`. It is the same on every machine, which the standard library's is not.
#[inline]
pub(super) fn exp2(power: f32) -> f32 {
    f32::from_bits(((power.clamp(-60.0, 60.0) + 126.95) * (1 << 23) as f32) as i32 as u32)
}
