//! The neural network's weights, which the `fit` module trains. Each file in `weights/` holds two
//! networks: one for the defender to move, and one for the attacker to move.

use std::sync::{Arc, LazyLock};

use super::patterns::PATTERNS;
use super::vector::{LANES, Vector};
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// The kinds of goal that the network considers. Each entry says whether the goal is the
/// attacker's, and how many stones it lacks.
pub(crate) const GOAL_KINDS: [(bool, u8); 5] =
    [(true, 2), (true, 3), (true, 4), (false, 2), (false, 3)];

pub(crate) type Matrix = [Vector; LANES];

/// The weights of the network's message-passing layer, in which a goal adds a vector to each of its
/// cells. That vector is `relu(sum * scale + bias) * output_scale`, where `sum` is the sum of those
/// cells' embeddings.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    pub(crate) scale: Vector,
    pub(crate) bias: Vector,
    pub(crate) output_scale: Vector,
}

/// A dense layer, which computes `input * matrix + bias`.
#[derive(Clone, Copy)]
pub(crate) struct Dense {
    pub(crate) matrix: Matrix,
    pub(crate) bias: Vector,
}

/// All weights of one network. `forward.rs` shows how each field is used.
#[derive(Clone)]
pub(crate) struct Weights {
    /// The embedding of each value of an input feature. Index 0 is for the features that describe
    /// the attacker's goals, and index 1 for the defender's.
    pub(crate) patterns: [[Vector; PATTERNS]; 2],
    pub(crate) messages: [Message; GOAL_KINDS.len()],
    /// The dense layer that is applied to each cell's vector after the message-passing layer.
    pub(crate) cell: Dense,
    /// The layer applied to the sum of all cells' outputs. Its result is added to that of
    /// `from_max` to form a summary of the position.
    pub(crate) from_sum: Dense,
    pub(crate) from_max: Dense,
    /// The layer that turns the position's summary into the vector with which moves are scored.
    pub(crate) query: Dense,
    /// The weights of the cost output. Their dot product with the position's summary estimates log2
    /// of the cost of proving a win.
    pub(crate) cost: Vector,
}

/// The weights of two networks: index 0 for positions with the defender to move, and index 1 for
/// positions with the attacker to move.
pub(crate) type WeightPair = [Weights; 2];

impl Dense {
    #[inline(always)]
    pub(crate) fn apply(&self, input: &Vector) -> Vector {
        input.times(&self.matrix) + self.bias
    }
}

impl Weights {
    pub(crate) const ZERO: Self = {
        let zero = Vector::ZERO;
        let dense = Dense { matrix: [Vector::ZERO; LANES], bias: Vector::ZERO };
        Self {
            patterns: [[zero; PATTERNS]; 2],
            messages: [Message { scale: zero, bias: zero, output_scale: zero }; GOAL_KINDS.len()],
            cell: dense,
            from_sum: dense,
            from_max: dense,
            query: dense,
            cost: zero,
        }
    };

    /// Returns all weight vectors, in the order in which a weights file stores them.
    pub(crate) fn vectors(&mut self) -> impl Iterator<Item = &mut Vector> {
        let messages = self
            .messages
            .iter_mut()
            .flat_map(|it| [&mut it.scale, &mut it.bias, &mut it.output_scale]);
        let layers = [&mut self.cell, &mut self.from_sum, &mut self.from_max, &mut self.query];
        let layers = layers.into_iter().flat_map(|it| it.matrix.iter_mut().chain([&mut it.bias]));
        self.patterns
            .as_flattened_mut()
            .iter_mut()
            .chain(messages)
            .chain(layers)
            .chain([&mut self.cost])
    }
}

/// A pair of networks that is parsed from its embedded file on first use, and then shared by all
/// searches.
type SharedPair = LazyLock<Arc<WeightPair>>;

static FIVE: SharedPair = LazyLock::new(|| read(include_bytes!("weights/five.bin")));
static RENJU_BLACK: SharedPair = LazyLock::new(|| read(include_bytes!("weights/renju-black.bin")));
static RENJU_WHITE: SharedPair = LazyLock::new(|| read(include_bytes!("weights/renju-white.bin")));
static OTHER: SharedPair = LazyLock::new(|| read(include_bytes!("weights/other.bin")));

/// Parses a weights file, which is a sequence of little-endian 32-bit floats.
fn read(file: &[u8]) -> Arc<WeightPair> {
    let mut pair = Arc::new([Weights::ZERO; 2]);
    let vectors = Arc::make_mut(&mut pair).iter_mut().flat_map(Weights::vectors);
    for (vector, numbers) in vectors.zip(file.as_chunks().0.as_chunks().0) {
        *vector = Vector(numbers.map(f32::from_le_bytes));
    }
    pair
}

/// Returns the built-in weights that best suit `variant` when `attacker` is the attacking side.
pub(super) fn best_for(variant: &Variant, attacker: Player) -> Arc<WeightPair> {
    let pair = match variant.rule().has_fouls() {
        true if attacker == variant.starter() => &RENJU_BLACK,
        true => &RENJU_WHITE,
        false if variant.has_runs() && variant.rules().capped_win_length() >= 5 => &FIVE,
        false => &OTHER,
    };
    Arc::clone(pair)
}
