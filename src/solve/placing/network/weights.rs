//! The numbers that the network is made of. `fit` finds them, and each file in `weights/` holds two networks, one
//! for each side to move.

use std::sync::{Arc, LazyLock};

use super::patterns::PATTERNS;
use super::vector::{LANES, Vector};
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// The goals that the network looks at: whether they are the attacker's, and how many stones they lack.
pub(crate) const GOAL_KINDS: [(bool, u8); 5] =
    [(true, 2), (true, 3), (true, 4), (false, 2), (false, 3)];

pub(crate) type Matrix = [Vector; LANES];

/// A goal's message is `relu(sum * scale + bias) * output_scale`, where `sum` is that of its cells.
#[derive(Clone, Copy)]
pub(crate) struct Message {
    pub(crate) scale: Vector,
    pub(crate) bias: Vector,
    pub(crate) output_scale: Vector,
}

/// A dense layer gives `input * matrix + bias`.
#[derive(Clone, Copy)]
pub(crate) struct Dense {
    pub(crate) matrix: Matrix,
    pub(crate) bias: Vector,
}

/// One network. `forward.rs` shows how each part is used.
#[derive(Clone)]
pub(crate) struct Weights {
    /// For the attacker's patterns, and for the defender's.
    pub(crate) patterns: [[Vector; PATTERNS]; 2],
    pub(crate) messages: [Message; GOAL_KINDS.len()],
    /// It gives each cell its output.
    pub(crate) cell: Dense,
    /// These two turn the sum and the maximum of the outputs into a summary of the position.
    pub(crate) from_sum: Dense,
    pub(crate) from_max: Dense,
    /// It turns the summary into the vector with which the cells are scored.
    pub(crate) query: Dense,
    /// Its dot product with the summary is the logarithm of the work.
    pub(crate) work: Vector,
}

/// The weights for a position with the defender to move, and for one with the attacker to move.
pub(crate) type WeightPair = [Weights; 2];

impl Dense {
    #[inline(always)]
    pub(crate) fn apply(&self, input: &Vector) -> Vector {
        input.times(&self.matrix) + self.bias
    }
}

impl Weights {
    pub(crate) const ZERO: Self = {
        let (zero, dense) =
            (Vector::ZERO, Dense { matrix: [Vector::ZERO; LANES], bias: Vector::ZERO });
        Self {
            patterns: [[zero; PATTERNS]; 2],
            messages: [Message { scale: zero, bias: zero, output_scale: zero }; GOAL_KINDS.len()],
            cell: dense,
            from_sum: dense,
            from_max: dense,
            query: dense,
            work: zero,
        }
    };

    /// All of the weights, in the order in which a file has them.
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
            .chain([&mut self.work])
    }
}

/// A pair that is read from its file when a search first needs it, and that all searches then share.
type SharedPair = LazyLock<Arc<WeightPair>>;

static FIVE: SharedPair = LazyLock::new(|| read(include_bytes!("weights/five.bin")));
static RENJU_BLACK: SharedPair = LazyLock::new(|| read(include_bytes!("weights/renju-black.bin")));
static RENJU_WHITE: SharedPair = LazyLock::new(|| read(include_bytes!("weights/renju-white.bin")));
static OTHER: SharedPair = LazyLock::new(|| read(include_bytes!("weights/other.bin")));

/// The pair in a `file`, which is a list of little-endian 32-bit floats.
fn read(file: &[u8]) -> Arc<WeightPair> {
    let mut pair = Arc::new([Weights::ZERO; 2]);
    let vectors = Arc::make_mut(&mut pair).iter_mut().flat_map(Weights::vectors);
    for (vector, numbers) in vectors.zip(file.as_chunks().0.as_chunks().0) {
        *vector = Vector(numbers.map(f32::from_le_bytes));
    }
    pair
}

/// The weights that suit `variant` best, with this `attacker`.
pub(super) fn best_for(variant: &Variant, attacker: Player) -> Arc<WeightPair> {
    let pair = match variant.rule().has_fouls() {
        true if attacker == variant.starter() => &RENJU_BLACK,
        true => &RENJU_WHITE,
        false if variant.has_runs() && variant.rules().run_length() >= 5 => &FIVE,
        false => &OTHER,
    };
    Arc::clone(pair)
}
